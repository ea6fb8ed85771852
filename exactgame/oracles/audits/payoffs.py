"""What each pure strategy earns against a mixture, exactly and quickly."""

from collections.abc import Sequence

from exactgame.games.game import Game
from exactgame.games.nash.earnings import Earnings, earnings_against
from exactgame.matrices import Matrix

# Below this many cells, plain Python is done before NumPy has started.
_ARRAY_CELLS = 2500
# Weights are cut into digits of 16 bits, which leaves 37 of a double for the payoffs and their sum.
_DIGIT_BYTES, _SPARE_BITS = 2, 37


def earnings(game: Game, row: Sequence[int], column: Sequence[int]) -> tuple[Earnings, Earnings]:
    """The row player's against the weights `column`, and the column player's against `row`."""
    return against(game.A, column), against(game.own_payoffs("column"), row)


def against(U: Matrix, weights: Sequence[int]) -> Earnings:
    large = len(U) * len(weights) >= _ARRAY_CELLS
    if large and (scale := U.short_scale) and (amounts := _product_by_digits(U, weights)):
        return Earnings(amounts, scale * sum(weights))
    return earnings_against(U, weights)


def _product_by_digits(U: Matrix, weights: Sequence[int]) -> list[int] | None:
    """None unless every sum of payoffs times 16-bit digits is below 2**53, and so exact."""
    import numpy as np

    from exactgame.lp.linear.words import integers, joined, limbs

    words = integers(U.integers if U.array is None else U.array)
    if max(int(words.max()), -int(words.min())) * len(weights) >= 2**_SPARE_BITS:
        return None
    places = limbs(weights, _DIGIT_BYTES).astype(float) @ words.T.astype(float)
    return joined(places.astype(np.int64), _DIGIT_BYTES)
