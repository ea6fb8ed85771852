"""What each pure strategy earns against a mixture, and the equilibria that need no mixing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import NamedTuple

from exactgame.matrices import Matrix
from exactgame.numbers import dot


class Earnings(NamedTuple):
    """Pure strategy a earns `amounts[a] / scale`."""

    amounts: Sequence[int | Fraction]
    scale: int

    @property
    def best(self) -> Fraction:
        return Fraction(max(self.amounts), self.scale)

    @property
    def best_replies(self) -> list[int]:
        most = max(self.amounts)
        return [a for a, amount in enumerate(self.amounts) if amount == most]

    def of(self, weights: Sequence[int]) -> Fraction:
        return Fraction(sum(map(mul, weights, self.amounts)), self.scale * sum(weights))

    def regret(self, weights: Sequence[int]) -> Fraction:
        """`best` less what the mixture with these weights earns."""
        total = sum(weights)
        shortfall = max(self.amounts) * total - sum(map(mul, weights, self.amounts))
        return Fraction(shortfall, self.scale * total)


def earnings_against(U: Matrix, weights: Sequence[int]) -> Earnings:
    """The mixture is in proportion to the weights."""
    total, scale, used = sum(weights), U.short_scale, list(filter(None, weights))
    rows = map(U.scaled_row, range(len(U)))
    sums = [(dot(compress(row, weights), used), below) for row, below in rows]
    if scale is None:
        return Earnings([Fraction(amount, below) for amount, below in sums], total)
    return Earnings([amount for amount, _ in sums], scale * total)


def pure_equilibria(A: Matrix, B: Matrix) -> Iterator[tuple[int, int]]:
    """In order, for payoffs that are both indexed [row][column]."""
    best_rows = list(map(set, _row_maxima(A.transposed())))
    for r, best_columns in enumerate(_row_maxima(B)):
        yield from ((r, c) for c in best_columns if r in best_rows[c])


def _row_maxima(matrix: Matrix) -> Iterator[list[int]]:
    return (Earnings(*matrix.scaled_row(r)).best_replies for r in range(len(matrix)))
