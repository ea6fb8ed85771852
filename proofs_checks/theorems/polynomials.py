"""Polynomials with rational coefficients in named unknowns."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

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
    result = next(remaining, ONE)
    for factor in remaining:
        result = result * factor
    return result


def dot(left: Sequence[Polynomial], right: Sequence[Polynomial]) -> Polynomial:
    return total(a * b for a, b in zip(left, right, strict=True))
