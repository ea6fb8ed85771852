"""Real algebraic numbers, and the signs of integer polynomials at them.

Zero is decided by division. Arb's balls only tell apart numbers that are known to differ, so more
precision always succeeds in the end.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count
from math import inf, nextafter
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpq_poly, fmpz_poly

from exactgame.budget import checkpoint
from exactgame.numbers import approximate
from exactgame.precision import working_precision

Polynomial: TypeAlias = Any  # an fmpz_poly

_FIRST_BITS = 96
_REMEMBERED = 2**14  # polynomials whose roots are kept; neighbouring pieces share most of theirs


@dataclass(frozen=True)
class Real:
    """The real root with this `index`, from the left, of an irreducible polynomial.

    The `coefficients` rise in degree, are coprime and end in a positive one, so that equal numbers
    are equal objects. Without any, the number is infinite and `index` is its sign.
    """

    coefficients: tuple[int, ...]
    index: int = 0

    @classmethod
    def of(cls, number: Fraction) -> "Real":
        return cls((-number.numerator, number.denominator))

    @property
    def is_finite(self) -> bool:
        return bool(self.coefficients)

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    @property
    def fraction(self) -> Fraction:
        """The number, whose degree must be 1."""
        constant, leading = self.coefficients
        return Fraction(-constant, leading)

    @cached_property
    def polynomial(self) -> Any:
        return fmpq_poly(list(self.coefficients))

    @cached_property
    def _balls(self) -> dict[int, Any]:
        return {}

    def ball(self, bits: int = _FIRST_BITS) -> Any:
        if bits not in self._balls:
            self._balls[bits] = _isolated(self.coefficients, bits)[self.index]
        return self._balls[bits]

    @cached_property
    def _doubles(self) -> tuple[float, float]:
        """Bounds, rounded outwards, which settle most comparisons."""
        ball = self.ball() if self.is_finite else None
        low, high = (self, self) if ball is None else (ball.lower(), ball.upper())
        return nextafter(float(low), -inf), nextafter(float(high), inf)

    def __reduce__(self) -> tuple[Any, ...]:
        return Real, (self.coefficients, self.index)

    def __float__(self) -> float:
        return float(self.ball()) if self.is_finite else self.index * float("inf")

    @property
    def decimal(self) -> str:
        """A few digits of a finite number, for reading only."""
        return approximate(_ends(self.ball())[0])

    def __lt__(self, other: "Real") -> bool:
        if self._doubles[1] < other._doubles[0]:
            return True
        if other._doubles[1] < self._doubles[0]:
            return False
        if self.coefficients == other.coefficients:
            return self.index < other.index
        if not (self.coefficients and other.coefficients):
            return other.index > 0 if self.coefficients else self.index < 0
        own, others = self.ball(), other.ball()
        if own.overlaps(others):
            own, others = _apart(self, other)
        return bool(own < others)

    def sign(self, polynomial: Polynomial) -> int:
        """The sign of the polynomial at this number."""
        if polynomial.degree() < 1 or self.degree == 1:
            value = polynomial[0] if polynomial.degree() < 1 else polynomial(self._rational)
            return 1 if value > 0 else -1 if value < 0 else 0
        # A ball holds the true value at any precision, so the caller's is good for a first try.
        value = polynomial(self.ball())
        if 0 in value and not fmpq_poly(polynomial) % self.polynomial:
            return 0
        precisions = _precisions()
        while 0 in value:
            with working_precision(bits := next(precisions)):
                value = polynomial(self.ball(bits))
        return 1 if value > 0 else -1

    def quotient(self, numerator: Polynomial, denominator: Polynomial) -> Any:
        """The quotient at this number, as the one `fmpq_poly` of lower degree with that value."""
        _, inverse, _ = (fmpq_poly(denominator) % self.polynomial).xgcd(self.polynomial)
        return fmpq_poly(numerator) * inverse % self.polynomial

    @cached_property
    def _rational(self) -> Any:
        return fmpq(-self.coefficients[0], self.coefficients[1])


MINUS_INFINITY, INFINITY = Real((), -1), Real((), 1)


def roots(polynomial: Polynomial) -> tuple[Real, ...]:
    """The distinct real roots, in no order. The zero polynomial is given none."""
    return _roots(tuple(map(int, polynomial.coeffs()))) if polynomial.degree() > 0 else ()


@lru_cache(_REMEMBERED)
def _roots(coefficients: tuple[int, ...]) -> tuple[Real, ...]:
    _, factors = fmpz_poly(list(coefficients)).factor()
    irreducible = [tuple(map(int, factor.coeffs())) for factor, _ in factors]
    return tuple(Real(f, k) for f in irreducible for k in range(len(_isolated(f, _FIRST_BITS))))


@lru_cache(_REMEMBERED)
def _isolated(coefficients: tuple[int, ...], bits: int) -> list[Any]:
    """Disjoint balls around the real roots, from left to right."""
    with working_precision(bits):
        if len(coefficients) == 2:
            return [arb(fmpq(-coefficients[0], coefficients[1]))]
        # Arb gives an imaginary part of exactly zero to the real roots, and to no others.
        found: Any = fmpz_poly(list(coefficients)).complex_roots()
        return sorted(root.real for root, _ in found if root.imag.is_zero())


def _precisions() -> Iterator[int]:
    for doublings in count():
        if doublings > 1:
            checkpoint("bits", _FIRST_BITS << doublings)
        yield _FIRST_BITS << doublings


def _apart(one: Real, other: Real) -> tuple[Any, Any]:
    balls = ((one.ball(bits), other.ball(bits)) for bits in _precisions())
    return next(pair for pair in balls if not pair[0].overlaps(pair[1]))


def between(low: Real, high: Real) -> Real:
    """A short rational number near the middle of an open interval."""
    if not (low.is_finite or high.is_finite):
        return Real.of(Fraction(0))
    if not (low.is_finite and high.is_finite):
        end, direction = (low, 1) if low.is_finite else (high, -1)
        bound = _ends(end.ball())[direction > 0]
        return Real.of(Fraction(int(bound) + direction * (int(abs(bound)) + 2)))
    below, above = _apart(low, high)
    left, right = _ends(below)[1], _ends(above)[0]
    scale = 1 << int(4 / (right - left)).bit_length()
    return Real.of(Fraction(round((left + right) / 2 * scale), scale))


def _ends(ball: Any) -> tuple[Fraction, Fraction]:
    parts = (ball.mid().man_exp(), ball.rad().man_exp())
    middle, radius = (int(mantissa) * Fraction(2) ** int(power) for mantissa, power in parts)
    return middle - radius, middle + radius
