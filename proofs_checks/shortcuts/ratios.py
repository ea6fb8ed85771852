"""Fractions (numerator, positive denominator) that are not brought to lowest terms."""

from collections.abc import Iterable
from functools import reduce
from math import gcd
from typing import TypeAlias

Ratio: TypeAlias = tuple[int, int]


def add(left: Ratio, right: Ratio) -> Ratio:
    """`left + right`"""
    (a, b), (c, d) = left, right
    if b == d:
        return a + c, b
    shared = gcd(b, d)
    b_only, d_only = b // shared, d // shared
    return a * d_only + c * b_only, b * d_only


def compare(left: Ratio, right: Ratio) -> int:
    """A number with the sign of `left - right`."""
    return left[0] * right[1] - right[0] * left[1]


def sum_of_products(terms: Iterable[tuple[Ratio, Ratio]]) -> Ratio:
    """`sum(x * y for x, y in terms)`

    The second factors are the long ones and often share a denominator, so they are grouped by it.
    """
    groups: dict[int, Ratio] = {}
    for (a, b), (p, q) in terms:
        if a and p:
            groups[q] = add(groups[q], (a * p, b)) if q in groups else (a * p, b)
    return reduce(add, [(p, b * q) for q, (p, b) in groups.items()], (0, 1))
