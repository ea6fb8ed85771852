"""What each pure strategy earns against a mixture, exactly and quickly."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import NamedTuple

from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import dot

# Below this many cells, plain Python is done before NumPy has started.
_ARRAY_CELLS = 2500
# Weights are cut into digits of 16 bits, which leaves 37 of a double for the payoffs and their sum.
_DIGIT_BYTES, _SPARE_BITS = 2, 37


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


def earnings(game: Game, row: Sequence[int], column: Sequence[int]) -> tuple[Earnings, Earnings]:
    """The row player's against the weights `column`, and the column player's against `row`."""
    return against(game.A, column), against(game.own_payoffs("column"), row)


def against(U: Matrix, weights: Sequence[int]) -> Earnings:
    total, scale = sum(weights), U.short_scale
    if scale is not None and len(U) * len(weights) >= _ARRAY_CELLS:
        amounts = _product_by_digits(U, weights)
        if amounts is not None:
            return Earnings(amounts, scale * total)
    used = list(filter(None, weights))
    rows = map(U.scaled_row, range(len(U)))
    sums = [(dot(compress(row, weights), used), below) for row, below in rows]
    if scale is None:
        return Earnings([Fraction(amount, below) for amount, below in sums], total)
    return Earnings([amount for amount, _ in sums], scale * total)


def _product_by_digits(U: Matrix, weights: Sequence[int]) -> list[int] | None:
    """None unless every sum of payoffs times 16-bit digits is below 2**53, and so exact."""
    import numpy as np

    from exactgame.lp.linear.words import integers, joined, limbs

    words = integers(U.integers if U.array is None else U.array)
    if max(int(words.max()), -int(words.min())) * len(weights) >= 2**_SPARE_BITS:
        return None
    places = limbs(weights, _DIGIT_BYTES).astype(float) @ words.T.astype(float)
    return joined(places.astype(np.int64), _DIGIT_BYTES)
