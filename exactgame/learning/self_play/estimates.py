"""Vectors known exactly or to a stated error, and the sums and payoffs that follow from them."""

from fractions import Fraction
from itertools import chain
from math import lcm
from operator import add
from typing import NamedTuple

from exactgame.enclosures import Enclosure
from exactgame.matrices import Matrix
from exactgame.numbers import dot

_SUM_BITS = 2**13  # a sum with a longer denominator is rounded


class Estimate(NamedTuple):
    """Entry k is within `slack / scale` of `numerators[k] / scale`.

    In a mixture, or a sum of them, a numerator of 0 is exact.
    """

    numerators: tuple[int, ...]
    scale: int
    slack: int = 0

    def over(self, scale: int) -> "Estimate":
        if scale == self.scale:
            return self
        # Rounding up keeps a positive weight apart from 0.
        *numerators, slack = (-(-k * scale // self.scale) for k in (*self.numerators, self.slack))
        return Estimate(tuple(numerators), scale, slack + bool(scale % self.scale))

    def plus(self, other: "Estimate", grid: int) -> "Estimate":
        """Exact while that is short, and otherwise over the denominator `grid`."""
        scale = grid if self.slack or other.slack else lcm(self.scale, other.scale)
        if scale.bit_length() > _SUM_BITS:
            scale = grid
        left, right = self.over(scale), other.over(scale)
        sums = tuple(map(add, left.numerators, right.numerators))
        return Estimate(sums, scale, left.slack + right.slack)

    def mean(self, rounds: int) -> "Estimate":
        return self._replace(scale=self.scale * rounds)

    def ends(self, k: int) -> tuple[int, int]:
        """The numerators between which weight k of a mixture lies."""
        middle = self.numerators[k]
        if not middle:
            return 0, 0
        return max(middle - self.slack, 0), min(middle + self.slack, self.scale)

    def mixture(self) -> tuple[Enclosure, ...]:
        ends = map(self.ends, range(len(self.numerators)))
        return tuple(Enclosure(Fraction(a, self.scale), Fraction(b, self.scale)) for a, b in ends)


class Payoffs:
    """One player's own payoffs, with the errors that estimated mixtures leave in them."""

    def __init__(self, U: Matrix) -> None:
        self.rows, self.scale = U.integers, U.scale
        self.largest = max(map(abs, chain(*self.rows)))

    def against(self, opposing: Estimate) -> Estimate:
        """What each move earns."""
        payoffs = tuple([dot(row, opposing.numerators) for row in self.rows])
        slack = self.largest * len(opposing.numerators) * opposing.slack
        return Estimate(payoffs, self.scale * opposing.scale, slack)

    def earned(self, own: Estimate, opposing: Estimate) -> Estimate:
        """What one mixture earns against another, as a vector of one entry."""
        payoffs, scale, slack = self.against(opposing)
        # The true mixture averages the payoffs' errors, and its own errors meet the estimates.
        slack = slack * own.scale + own.slack * sum(map(abs, payoffs))
        return Estimate((dot(own.numerators, payoffs),), scale * own.scale, slack)

    def regret(self, opposing: Estimate, earned: Estimate) -> Enclosure:
        """How much more than was earned the best move would have."""
        best = self.against(opposing)
        middle = Fraction(max(best.numerators), best.scale)
        middle -= Fraction(earned.numerators[0], earned.scale)
        error = Fraction(best.slack, best.scale) + Fraction(earned.slack, earned.scale)
        return Enclosure(middle - error, middle + error)
