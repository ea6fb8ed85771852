"""The sizes and the symbolic terms that the theorems on the models share."""

from collections.abc import Sequence
from typing import Any, Final

from exactgame import symbolic as sym

Terms = Sequence[Any]

OUTCOMES: Final = range(2, 6)
HULLS: Final = [(size, count) for size in (2, 3, 4) for count in (2, 3)]


def points(size: int, count: int) -> list[Terms]:
    return [sym.unknowns(name, size) for name in "vwz"[:count]]


def dot(first: Terms, second: Terms) -> Any:
    return sum(x * y for x, y in zip(first, second, strict=True))


def mixed(vectors: Sequence[Terms], weights: Terms) -> list[Any]:
    return [dot(column, weights) for column in zip(*vectors)]


def updated(b: Any, mean: Terms, counts: Terms) -> list[Any]:
    """Equation 6: the mean after some counts. The strength becomes b + sum(counts)."""
    return [(b * v + n) / (b + sum(counts)) for v, n in zip(mean, counts)]


def equal(first: Terms, second: Terms) -> Any:
    """The equations stay as written, so that the checker judges them, and not SymPy."""
    from sympy import And, Eq

    return And(*(Eq(x, y, evaluate=False) for x, y in zip(first, second, strict=True)))
