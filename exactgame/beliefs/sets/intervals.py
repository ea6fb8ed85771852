"""Probability intervals, for which most linear programs have a greedy solution.

See de Campos, Huete and Moral, "Probability intervals: a tool for uncertain reasoning".
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from operator import add, ge, le
from typing import Any, Self

from exactgame import limits
from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.constraints import AboveFloor, Plan, Solution
from exactgame.beliefs.sets.interval_vertices import interval_vertices
from exactgame.beliefs.sets.kinds import Kind, Printout
from exactgame.beliefs.sets.weights import Weights, combination, generator_weights
from exactgame.errors import InputError
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, dot, scaled, unscaled


class Intervals(Bounded):
    """The distributions with lower <= q <= upper, for `bounds` that allow some q.

    First comes a row for each lower bound above 0, then one for each upper bound below 1. In units
    of 1 / `scale`, outcome j holds `floor[j]` and up to `room[j]` of the `slack` that is left.
    """

    bounds: tuple[Vector, Vector]
    scale: int
    floor: list[int]
    room: list[int]
    slack: int
    _floored: list[int]
    _capped: list[int]

    def __new__(cls, lower: Vector, upper: Vector) -> Self:
        size = len(lower)
        bounds, scale = scaled([*lower, *upper])
        floor, ceiling = bounds[:size], bounds[size:]
        floored = [j for j in range(size) if floor[j] > 0]
        capped = [j for j in range(size) if ceiling[j] < scale]
        if size * (len(floored) + len(capped)) > limits.CELLS:
            raise InputError.at(
                "credal set", f"intervals on {size:,} outcomes are too many to hold", "group them"
            )
        rows = [_row(size, j, scale - floor[j], -floor[j]) for j in floored]
        rows += [_row(size, j, ceiling[j] - scale, ceiling[j]) for j in capped]
        made = super().__new__(cls, rows, size)
        made.bounds, made.scale = (lower, upper), scale
        made.floor, made.room = floor, [high - low for low, high in zip(floor, ceiling)]
        made.slack, made._floored, made._capped = scale - sum(floor), floored, capped
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.bounds

    @property
    def greedy(self) -> bool:
        return True

    @cached_property
    def lower_probabilities(self) -> Vector:
        spare = sum(self.room) - self.slack
        least = [floor + max(room - spare, 0) for floor, room in zip(self.floor, self.room)]
        return unscaled(least, self.scale)

    @cached_property
    def upper_probabilities(self) -> Vector:
        greatest = [floor + min(room, self.slack) for floor, room in zip(self.floor, self.room)]
        return unscaled(greatest, self.scale)

    def _filled(self, gamble: Sequence[int]) -> tuple[list[int], int]:
        """`scale` times a belief of least expectation, and the last payoff to be given slack."""
        belief, left = list(self.floor), self.slack
        for j in sorted(range(len(belief)), key=gamble.__getitem__):
            if left <= self.room[j]:
                break
            belief[j] += self.room[j]
            left -= self.room[j]
        belief[j] += left
        return belief, gamble[j]

    def worst_weights(self, gamble: Sequence[int]) -> Weights:
        return self._filled(gamble)[0]

    def quick_bound(self, gamble: Sequence[int]) -> tuple[int, int]:
        return self.scale, dot(gamble, self._filled(gamble)[0])

    def _solve_constrained(self, rows: Rows) -> Solution:
        """A program finds the strategy; its value and multipliers then follow greedily."""
        weights: Weights = [1]
        gamble, belief = rows[0], None
        if len(rows) > 1:
            top = max(map(max, rows))
            shortfalls = [[payoff - top for payoff in row] for row in rows]
            _, _, belief, weights = self.furthest_belief(shortfalls, [1] * len(rows))
            gamble = combination(weights, rows)
        worst, threshold = self._filled(gamble)
        multipliers = [max(gamble[j] - threshold, 0) for j in self._floored]
        multipliers += [max(threshold - gamble[j], 0) for j in self._capped]
        plan = Plan([self.scale * weight for weight in weights], multipliers)
        return Solution(dot(gamble, worst), sum(plan.weights), plan, belief or worst)

    @cached_property
    def _tight_caps(self) -> list[int]:
        """The outcomes that cannot take all of the slack."""
        return [j for j, room in enumerate(self.room) if room < self.slack]

    @cached_property
    def above_floor(self) -> AboveFloor:
        """Lower bounds need no wall, and upper bounds a wall of one entry."""
        walls = [generator_weights(j, self.size) for j in self._tight_caps]
        rooms = [self.room[j] for j in self._tight_caps]
        return AboveFloor(self.floor, self.scale, self.slack, walls, rooms)

    def binding(self, solution: Solution) -> list[bool]:
        belief, upper, mass = solution.belief, self.bounds[1], sum(solution.belief)
        return [belief[j] == mass * upper[j] for j in self._tight_caps]

    def corners(self) -> Iterator[list[int]]:
        """`scale` times each vertex."""
        return interval_vertices(self.floor, list(map(add, self.floor, self.room)), self.scale)

    def _constrained_vertices(self) -> tuple[Vector, ...]:
        found = []
        for vertex in self.corners():
            found.append(vertex)
            if len(found) * self.size > limits.CELLS:
                raise InputError.at(
                    "credal set",
                    f"its vertices, more than {len(found) - 1:,}, are too many to list",
                    "previsions, comparisons and decisions do not need them",
                )
        return tuple(unscaled(vertex, self.scale) for vertex in sorted(found))

    def interval_bounds(self) -> tuple[Vector, Vector]:
        return self.bounds

    def includes(self, part: Kind) -> bool:
        lower, upper = self.bounds
        above = all(map(ge, part.lower_probabilities, lower))
        return above and all(map(le, part.upper_probabilities, upper))

    def permuted(self, order: Sequence[int]) -> Kind:
        return Intervals(*(tuple([ends[j] for j in order]) for ends in self.bounds))

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> Kind:
        moved = ([factor * end + x for end, x in zip(ends, shift)] for ends in self.bounds)
        return Intervals(*map(tuple, moved))

    def printout(self) -> Printout:
        parts = {"lower": self.lower_probabilities, "upper": self.upper_probabilities}
        code = "CredalSet.from_intervals({}, {}{labels})"
        caption = "the distributions within these bounds"
        return Printout(parts, code, caption, list(parts.values()), list(parts))


def _row(size: int, place: int, there: int, elsewhere: int) -> tuple[int, ...]:
    return (elsewhere,) * place + (there,) + (elsewhere,) * (size - place - 1)
