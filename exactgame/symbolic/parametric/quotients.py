"""Vectors of rational functions, over one denominator and in lowest terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from flint import fmpz_poly

from exactgame.precision import working_precision
from exactgame.symbolic.parametric.reals import Polynomial, Real

_PLOT_BITS = 512  # enough to outlast the cancellation in a long polynomial


@dataclass(frozen=True, order=True)
class Quotients:
    """The coefficients of the denominator, then of each numerator. Equal functions are equal."""

    coefficients: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, numerators: Iterable[Polynomial], denominator: Polynomial) -> "Quotients":
        parts = [denominator, *numerators]
        common = reduce(fmpz_poly.gcd, parts)
        if denominator.leading_coefficient() < 0:
            common = -common
        return cls(tuple(tuple(map(int, (part // common).coeffs())) for part in parts))

    @cached_property
    def denominator(self) -> Polynomial:
        return fmpz_poly(list(self.coefficients[0]))

    @cached_property
    def numerators(self) -> list[Polynomial]:
        return [fmpz_poly(list(part)) for part in self.coefficients[1:]]

    def __reduce__(self) -> tuple[Any, ...]:
        return Quotients, (self.coefficients,)

    def at(self, number: Real) -> list[Any] | None:
        """The values in the number's field, or None at a pole."""
        if not number.sign(self.denominator):
            return None
        return [number.quotient(part, self.denominator) for part in self.numerators]

    def floats(self, number: Real) -> list[float]:
        """The values, rounded for a plot. At a pole they are NaN."""
        with working_precision(_PLOT_BITS):
            ball = number.ball(_PLOT_BITS)
            return [float(part(ball) / self.denominator(ball)) for part in self.numerators]


def dot(left: Sequence[Polynomial], right: Sequence[Polynomial]) -> Polynomial:
    return sum((a * b for a, b in zip(left, right) if a and b), fmpz_poly())
