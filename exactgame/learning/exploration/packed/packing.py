"""A pair of count vectors as one integer, which also shows the linear conditions that it meets.

The lowest digits are the row player's counts, then the column player's. Above them each condition
f(n) >= 0 has a digit that holds f(n) + 2^w, where |f| < 2^w up to the horizon: its top bit is set
exactly when the condition holds. All digits are affine in the counts, so a move is one addition.
"""

from collections.abc import Iterable, Sequence
from math import gcd
from typing import NamedTuple, TypeAlias

from exactgame.learning.histories.history import Counts
from exactgame.numbers import dot

# Arrays hold one player's counts, and a kind, in a machine word.
WORD_BITS = 62

Pair: TypeAlias = tuple[Counts, Counts]
# constant + rates . counts >= 0, on one player's counts
CountInequality: TypeAlias = tuple[int, Sequence[int]]


class Code(NamedTuple):
    """The integer before any round, and what each row and each column adds to it."""

    origin: int
    steps: tuple[tuple[int, ...], ...]

    def of(self, pair: Pair) -> int:
        return self.origin + dot(self.steps[0], pair[0]) + dot(self.steps[1], pair[1])


class Packing:
    """Digits are only ever added on top, so a bit keeps its meaning when `code` is replaced."""

    def __init__(self, shape: tuple[int, int], horizon: int) -> None:
        self._horizon = horizon
        self.width = width = max(horizon.bit_length(), 1)
        self.digit = (1 << width) - 1
        self.bits = width * sum(shape)
        places = range(0, self.bits, width)
        self.places = places[: shape[0]], places[shape[0] :]
        self.code = Code(0, tuple([tuple([1 << p for p in side]) for side in self.places]))
        self._flags: dict[tuple[int, ...], int] = {}

    def counts(self, state: int, side: int) -> Counts:
        return tuple([state >> place & self.digit for place in self.places[side]])

    def pair(self, state: int) -> Pair:
        return self.counts(state, 0), self.counts(state, 1)

    def flags(self, side: int, conditions: Iterable[CountInequality]) -> int:
        """The bits that are all set exactly when one side's counts meet all the conditions."""
        flags, origin, steps = 0, self.code.origin, self.code.steps[side]
        for constant, rates in conditions:
            if constant + self._horizon * min(0, *rates) >= 0:
                continue
            if (common := gcd(*rates)) > 1:
                constant, rates = constant // common, [rate // common for rate in rates]
            if (key := (side, constant, *rates)) not in self._flags:
                width = (abs(constant) + self._horizon * max(map(abs, rates))).bit_length()
                self._flags[key] = flag = 1 << (self.bits + width)
                origin += flag + (constant << self.bits)
                steps = tuple([step + (rate << self.bits) for step, rate in zip(steps, rates)])
                self.bits += width + 1
            flags |= self._flags[key]
        if origin != self.code.origin:
            rows, columns = self.code.steps
            self.code = Code(origin, (rows, steps) if side else (steps, columns))
        return flags

    def upgraded(self, states: Iterable[int], old: Code) -> list[int]:
        """States in an earlier code, with the digits that were added since."""
        added, digit = self.code.origin - old.origin, self.digit
        upgraded = [state + added for state in states]
        for places, before, now in zip(self.places, old.steps, self.code.steps):
            for place, old_step, step in zip(places, before, now):
                if change := step - old_step:
                    upgraded = [state + (state >> place & digit) * change for state in upgraded]
        return upgraded
