"""A gamble's least expectation, as evidence for a certificate."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgame.beliefs.sets.constraints import Solution
from exactgame.beliefs.sets.kinds import Kind
from exactgame.certificates import Json
from exactgame.numbers import normalised, numerals, scaled


class Least(NamedTuple):
    """A gamble's least expectation over a set, found in units of 1 / `unit`."""

    solution: Solution
    unit: int

    @staticmethod
    def of(M: Kind, gamble: Sequence[Fraction]) -> "Least":
        payoffs, denominator = scaled(gamble)
        (row,), scale = M.expectations([payoffs])
        return Least(M.constraints.least(row), scale * denominator)

    def to_json(self) -> Json:
        _, _, plan, belief = self.solution
        multipliers = (Fraction(m, plan.weights[0] * self.unit) for m in plan.multipliers)
        return {"belief": numerals(normalised(belief)), "multipliers": numerals(multipliers)}
