"""Degenerate and ill-conditioned families: right by the checker, and with no exact pivot."""

from fractions import Fraction
from math import comb

import pytest

from benchmarks.families import FAMILIES
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax
from exactgame.lp.matrix_games import large_game
from tests.support import verified


@pytest.fixture(autouse=True)
def _no_exact_pivot(monkeypatch):
    monkeypatch.delattr(large_game, "_pivot_from")


@pytest.mark.parametrize("step", [0, 1])
@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_at_an_odd_and_an_even_size(family, step):
    build, sizes = FAMILIES[family]
    verified(minimax(Game(build(sizes[0] + step))))


@pytest.mark.parametrize("n", [15, 40])
def test_the_checkerboard_hilbert_game_is_completely_mixed(n):
    # Choi, "Tricks or Treats with the Hilbert Matrix", gives the inverse. The checkerboard takes
    # its signs away, and a game with a positive inverse has the value 1 / sum(inverse).
    factors = [(i + 1) * comb(n, i + 1) * comb(n + i, i) for i in range(n)]
    total = sum(
        Fraction(a * b, i + j + 1) for i, a in enumerate(factors) for j, b in enumerate(factors)
    )
    result = minimax(Game(FAMILIES["hilbert-checkerboard"][0](n)))
    assert result.value == 1 / total
    assert all(result.row + result.column)


@pytest.mark.parametrize("shape", [(24, 18), (18, 24)])
def test_hilbert_games_that_are_not_square(shape):
    m, n = shape
    verified(minimax(Game([row[:n] for row in FAMILIES["hilbert-checkerboard"][0](24)[:m]])))
