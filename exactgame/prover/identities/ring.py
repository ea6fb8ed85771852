"""Polynomials in a form that is quick to multiply.

Each unknown stands for a prime, so a monomial is a positive integer, and monomials multiply and
divide as integers do. A coefficient is an int wherever it can be.
"""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import count, islice
from typing import TypeAlias, TypeVar

from exactgame import limits
from exactgame.numbers import numeral
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.polynomials import Polynomial

Number: TypeAlias = int | Fraction
Terms: TypeAlias = dict[int, Number]
Key = TypeVar("Key")


class TooLarge(Exception):
    """The work would pass a limit, so this way to an identity is given up."""


class Ring:
    """The unknowns of some polynomials."""

    def __init__(self, polynomials: Iterable[Polynomial]) -> None:
        names = sorted({name for p in polynomials for monomial in p.terms for name in monomial})
        self._primes = dict(zip(names, _primes(len(names))))
        self._names = {prime: name for name, prime in self._primes.items()}
        self._factors: dict[int, tuple[int, ...]] = {1: ()}

    def terms(self, polynomial: Polynomial) -> Terms:
        prime = self._primes.__getitem__
        return {math.prod(map(prime, m)): plain(c) for m, c in polynomial.terms.items()}

    def unknowns(self, monomial: int) -> tuple[int, ...]:
        """Its prime factors, with repeats."""
        if monomial not in self._factors:
            rest, found = monomial, []
            for prime in self._names:
                while rest % prime == 0:
                    found.append(prime)
                    rest //= prime
                if rest in self._factors:
                    break
            self._factors[monomial] = (*found, *self._factors[rest])
        return self._factors[monomial]

    def degree(self, monomial: int) -> int:
        return len(self.unknowns(monomial))

    def syntax(self, terms: Terms) -> Syntax:
        parts = [
            ["*", numeral(c), *(self._names[x] for x in self.unknowns(m))] if m > 1 else numeral(c)
            for m, c in terms.items()
        ]
        return parts[0] if len(parts) == 1 else ["+", *parts]


@cache
def _primes(how_many: int) -> tuple[int, ...]:
    primes = (n for n in count(2) if all(n % d for d in range(2, math.isqrt(n) + 1)))
    return tuple(islice(primes, how_many))


def plain(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def primitive(terms: Mapping[Key, Number]) -> tuple[dict[Key, int], Number]:
    """A positive multiple with coprime integer coefficients, and the factor that gives it."""
    common = math.lcm(*[c.denominator for c in terms.values()])
    whole = {m: c.numerator * (common // c.denominator) for m, c in terms.items()}
    divisor = math.gcd(*whole.values())
    if divisor <= 1:
        return whole, common
    return {m: c // divisor for m, c in whole.items()}, Fraction(common, divisor)


Coefficient = TypeVar("Coefficient", int, Number)


def times(
    left: Mapping[int, Coefficient], right: Mapping[int, Coefficient]
) -> dict[int, Coefficient]:
    if len(left) > len(right):
        left, right = right, left
    if len(left) == 1:
        [(u, a)] = left.items()
        return {u * v: a * b for v, b in right.items()}
    if len(left) * len(right) > limits.PROOF_TERMS:
        raise TooLarge
    sums: dict[int, Coefficient] = {}
    for u, a in left.items():
        for v, b in right.items():
            sums[u * v] = sums.get(u * v, 0) + a * b
    return {m: c for m, c in sums.items() if c}


def add(target: Terms, terms: Mapping[int, Number], weight: Number = 1) -> None:
    """Add a multiple of the terms to the target, in place."""
    for m, c in terms.items():
        if value := target.get(m, 0) + weight * c:
            target[m] = value
        else:
            target.pop(m, None)
