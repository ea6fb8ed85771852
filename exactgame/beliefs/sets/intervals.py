"""Probability intervals, for which most linear programs have a greedy solution.

See de Campos, Huete and Moral, "Probability intervals: a tool for uncertain reasoning".
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd
from typing import Self

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.numbers import Vector, scaled, unscaled


class Intervals(tuple[tuple[int, ...], ...]):
    """The rows C of `C q >= 0` that say lower <= q <= upper, for bounds that allow some q.

    First comes a row for each lower bound above 0, then one for each upper bound below 1. In units
    of 1 / `scale`, outcome j holds `floor[j]` and up to `room[j]` of the `slack` that is left.
    """

    lower: Vector
    upper: Vector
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
                "credal set", f"intervals on {size:,} outcomes are too many to hold"
            )
        rows = [_row(size, j, scale - floor[j], -floor[j]) for j in floored]
        rows += [_row(size, j, ceiling[j] - scale, ceiling[j]) for j in capped]
        made = super().__new__(cls, rows)
        made.lower, made.upper, made.scale = lower, upper, scale
        made.floor, made.room = floor, [high - low for low, high in zip(floor, ceiling)]
        made.slack, made._floored, made._capped = scale - sum(floor), floored, capped
        return made

    def __reduce__(self) -> tuple[type[Self], tuple[Vector, Vector]]:
        return type(self), (self.lower, self.upper)

    def reached(self) -> tuple[Vector, Vector]:
        """The least and the greatest probability that each outcome can really have."""
        spare = sum(self.room) - self.slack
        pairs = list(zip(self.floor, self.room))
        least = [floor + max(room - spare, 0) for floor, room in pairs]
        greatest = [floor + min(room, self.slack) for floor, room in pairs]
        return unscaled(least, self.scale), unscaled(greatest, self.scale)

    def worst(self, gamble: Sequence[int]) -> tuple[list[int], int]:
        """`scale` times a belief of least expectation, and the last payoff to be given slack."""
        belief, left = list(self.floor), self.slack
        for j in sorted(range(len(belief)), key=gamble.__getitem__):
            if left <= self.room[j]:
                break
            belief[j] += self.room[j]
            left -= self.room[j]
        belief[j] += left
        return belief, gamble[j]

    def multipliers(self, gamble: Sequence[int]) -> list[int]:
        """The m for which the least entry of `scale * gamble - m C` is its least expectation."""
        _, threshold = self.worst(gamble)
        above = [max(gamble[j] - threshold, 0) for j in self._floored]
        return above + [max(threshold - gamble[j], 0) for j in self._capped]

    def vertices(self) -> Iterator[list[int]]:
        """`scale` times each vertex, once: at most one outcome lies strictly within its bounds."""
        free = [j for j, room in enumerate(self.room) if room]
        free.sort(key=self.room.__getitem__, reverse=True)
        # What the outcomes from some place on can take: at most `later`, in multiples of `step`.
        later, step = [0] * (len(free) + 1), [0] * (len(free) + 1)
        for place in reversed(range(len(free))):
            later[place] = later[place + 1] + self.room[free[place]]
            step[place] = gcd(step[place + 1], self.room[free[place]])
        pending: list[tuple[int, int, tuple[int, ...], int | None]] = [(0, self.slack, (), None)]
        found = 0
        while pending:
            checkpoint("vertices", found)
            place, left, full, inner = pending.pop()
            # Room is counted in whole units, so "strictly within" means from 1 to room - 1.
            least, most = (0, 0) if inner is None else (1, self.room[inner] - 1)
            if not least <= left <= most + later[place]:
                continue
            if inner is not None and step[place] and (left - 1) % step[place] >= most:
                continue
            if place < len(free):
                j = free[place]
                pending.append((place + 1, left, full, inner))
                pending.append((place + 1, left - self.room[j], (*full, j), inner))
                if inner is None and self.room[j] > 1:
                    pending.append((place + 1, left, full, j))
                continue
            vertex = list(self.floor)
            for j in full:
                vertex[j] += self.room[j]
            if inner is not None:
                vertex[inner] += left
            found += 1
            yield vertex

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> "Intervals":
        """The image under q -> factor q + shift."""
        lower, upper = (
            tuple([factor * bound + add for bound, add in zip(bounds, shift)])
            for bounds in (self.lower, self.upper)
        )
        return Intervals(lower, upper)


def _row(size: int, place: int, there: int, elsewhere: int) -> tuple[int, ...]:
    return (elsewhere,) * place + (there,) + (elsewhere,) * (size - place - 1)
