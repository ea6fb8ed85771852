"""The weights w with C w >= 0, and the matrix game whose column player may use only those.

Every question about a credal set comes down to this game: the columns are the set's generators.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from exactgame.beliefs.sets.weights import Weights, generator_weights, negated
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrix_input import Rows
from exactgame.numbers import dot, scaled
from exactgame.polytopes.simplex_slices import slice_vertices

# From this many payoffs on, exact pivots cost more than a fresh solve that floats guide.
LARGE = 1000


def is_large(table: Rows, constraints: Rows = ()) -> bool:
    return (len(table) + len(constraints)) * len(table[0]) >= LARGE


class Plan(NamedTuple):
    """A mixed strategy p and multipliers m >= 0, both to be divided by the sum of the weights.

    Since C w >= 0, the strategy earns at least the least entry of p G - m C at every allowed w.
    """

    weights: Weights
    multipliers: Sequence[int] = ()

    @property
    def support(self) -> tuple[int, ...]:
        return tuple([row for row, weight in enumerate(self.weights) if weight])


class Solution(NamedTuple):
    """`plan` secures value / denominator, and at `belief` (unnormalised) no row earns more."""

    value: int
    denominator: int
    plan: Plan
    belief: Weights


class Reach(NamedTuple):
    """k = reach / denominator is attained at `belief`, whose weights sum to the denominator."""

    reach: int
    denominator: int
    belief: Weights
    duals: Sequence[int]


class AboveFloor(NamedTuple):
    """The allowed w in terms of x = scale * w - floor: x >= 0, sum x = slack, walls x <= limits."""

    floor: Sequence[int]
    scale: int
    slack: int
    walls: Rows
    limits: Sequence[int]


class Constraints(tuple[tuple[int, ...], ...]):
    """The rows C of `C w >= 0`, for probability vectors w of length `size`. Some w must be allowed.

    These methods serve any rows. A subclass overrides those for which it knows a shorter way.
    """

    size: int

    def __new__(cls, rows: Iterable[Sequence[int]], size: int) -> Self:
        made = super().__new__(cls, map(tuple, rows))
        made.size = size
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self), self.size)

    @property
    def greedy(self) -> bool:
        """Whether a least expectation is found without a linear program."""
        return not self

    def solve(self, rows: Rows) -> Solution:
        """The game in which one player mixes these rows, and the other picks allowed weights."""
        if self:
            return self._solve_constrained(rows)
        saddle = solve_matrix_game(rows)
        return Solution(saddle.value, saddle.denominator, Plan(saddle.row), saddle.column)

    def _solve_constrained(self, rows: Rows) -> Solution:
        # With positive payoffs, y = w / value is the largest y with G y <= 1 in the cone C y >= 0.
        lift = 1 - min(map(min, rows))
        program = [[payoff + lift for payoff in row] for row in rows] + negated(self)
        optimum = maximize([1] * self.size, program, [1] * len(rows) + [0] * len(self))
        assert isinstance(optimum, Optimum)
        plan = Plan(optimum.dual[: len(rows)], optimum.dual[len(rows) :])
        value = optimum.denominator - lift * optimum.value
        return Solution(value, optimum.value, plan, optimum.primal)

    def least(self, gamble: Sequence[int]) -> Solution:
        """The least expectation of a gamble, with a belief and multipliers."""
        if self:
            return self._solve_constrained([gamble])
        least = min(gamble)
        return Solution(least, 1, Plan([1]), generator_weights(gamble.index(least), self.size))

    def worst_weights(self, gamble: Sequence[int]) -> Weights:
        return self.least(gamble).belief

    def quick_bound(self, gamble: Sequence[int]) -> tuple[int, int]:
        """A weight, and at most that times the least expectation: exactly that, if `greedy`."""
        return 1, min(gamble)

    def least_ratio(self, gamble: Sequence[int]) -> tuple[int, int]:
        """The least expectation alone, as a numerator and a denominator."""
        if self.greedy:
            weight, value = self.quick_bound(gamble)
        else:
            value, weight, _, _ = self.least(gamble)
        return value, weight

    def corners(self) -> Iterable[Weights]:
        """The vertices of the allowed weights."""
        if not self:
            return (generator_weights(k, self.size) for k in range(self.size))
        return (scaled(vertex)[0] for vertex in slice_vertices(self, dimension=self.size))

    @cached_property
    def above_floor(self) -> AboveFloor:
        """The form that gives the smallest linear programs."""
        return AboveFloor([0] * self.size, 1, 1, negated(self), [0] * len(self))

    def binding(self, solution: Solution) -> list[bool]:
        """For each wall of `above_floor`, whether an optimal basis is likely to hold it tight."""
        return list(map(bool, solution.plan.multipliers))

    def furthest_belief(self, rows: Rows, rates: Sequence[int]) -> Reach:
        """The greatest k with `row . w + k * rate <= 0` in every row, over the allowed beliefs w.

        Some k >= 0 must be possible, and some rate positive.
        """
        floor, scale, slack, walls, limits = self.above_floor
        program = [[1] * self.size + [0], *([*row, rate] for row, rate in zip(rows, rates))]
        program += [[*wall, 0] for wall in walls]
        sides = [slack, *(-dot(row, floor) for row in rows), *limits]
        optimum = maximize([0] * self.size + [1], program, sides, 1)
        assert isinstance(optimum, Optimum)
        belief = [x + optimum.denominator * low for x, low in zip(optimum.primal, floor)]
        duals = optimum.dual[1 : len(rows) + 1]
        return Reach(optimum.value, optimum.denominator * scale, belief, duals)
