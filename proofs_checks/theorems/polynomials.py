"""Polynomials with rational coefficients in named unknowns."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from proofs_checks.reading import require

MAX_PRODUCT_COST = 30_000_000  # the sizes of two factors multiplied, summed over one product

Monomial: TypeAlias = tuple[str, ...]  # sorted, with repeats: x^2 y is ("x", "x", "y")


class Polynomial:
    """`terms` maps each monomial to its coefficient, which is never zero."""

    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, Fraction]] = ()) -> None:
        sums: dict[Monomial, Fraction] = {}
        for monomial, coefficient in terms:
            sums[monomial] = sums[monomial] + coefficient if monomial in sums else coefficient
        self.terms = {monomial: value for monomial, value in sums.items() if value}

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return total([self, other])

    def __neg__(self) -> "Polynomial":
        return Polynomial((monomial, -value) for monomial, value in self.terms.items())

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + -other

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial(
            (tuple(sorted(left + right)), a * b)
            for left, a in self.terms.items()
            for right, b in other.terms.items()
        )


def constant(value: Fraction | int) -> Polynomial:
    return Polynomial([((), Fraction(value))])


def unknown(name: str) -> Polynomial:
    return Polynomial([((name,), Fraction(1))])


ZERO, ONE = constant(0), constant(1)


def total(summands: Iterable[Polynomial]) -> Polynomial:
    return Polynomial(term for summand in summands for term in summand.terms.items())


def product(factors: Iterable[Polynomial]) -> Polynomial:
    remaining = iter(factors)
    result, cost = next(remaining, ONE), 0
    for factor in remaining:
        cost += _size(result) * _size(factor)
        require(cost <= MAX_PRODUCT_COST, "too large to check: a product is too long")
        result = result * factor
    return result


def _size(p: Polynomial) -> int:
    """Its unknowns, with repeats, and the 64-bit words of its coefficients."""
    return sum(
        len(monomial) + 1 + (c.numerator.bit_length() + c.denominator.bit_length()) // 64
        for monomial, c in p.terms.items()
    )


def dot(left: Sequence[Polynomial], right: Sequence[Polynomial]) -> Polynomial:
    return total(map(product, zip(left, right, strict=True)))
