from itertools import product
from random import Random

import pytest

from exactgame import Game, check_dominated, eliminate_dominated
from proofs_checks import verify


@pytest.mark.parametrize("strict", [True, False])
def test_travellers_dilemma_unravels_to_the_least_claim(strict):
    """Basu, "The Traveler's Dilemma". Strictly, only mixtures with steep weights dominate."""
    A = [[min(a, b) + 2 * ((a < b) - (a > b)) for b in range(40)] for a in range(40)]
    reduced = eliminate_dominated(Game(A, list(zip(*A))), strict)
    assert (reduced.rows, reduced.columns) == ((0,), (0,))
    verify(reduced.certificate)


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_a_tall_table_loses_the_rows_that_are_dominated(seed, strict):
    random = Random(seed)
    size = random.choice([2, 4, 50])
    points = [(random.randint(0, size), random.randint(0, size)) for _ in range(30)]
    A = [[x, y, random.randint(0, 2) - x - y] for x, y in points]
    reduced = eliminate_dominated(Game(A, [[0] * 3] * 30), strict)
    assert list(reduced.rows) == [a for a in range(30) if not check_dominated(A, a, strict)]
    assert all(sum(removal.by) == 1 for removal in reduced.trace)
    verify(reduced.certificate)


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("unit", [1, 2**10, 2**26, 2**58, 10**30])
def test_sums_of_games_lose_the_rows_that_are_dominated(unit, strict):
    """As in poker, a strategy is a choice at each of several places, so one witness serves many."""
    random = Random(unit)
    parts = [[random.choices(range(-7, 8), k=2) for _ in range(3)] for _ in range(3)]
    A = [[unit * sum(terms) for terms in product(*plan)] for plan in product(*parts)]
    reduced = eliminate_dominated(Game(A, [[0] * 8] * 27), strict)
    assert list(reduced.rows) == [a for a in range(27) if not check_dominated(A, a, strict)]
    assert not any(removal.by[removal.strategy] for removal in reduced.trace)
    verify(reduced.certificate)
