"""Every route to a saddle point, held to the definition."""

import random
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.budget import progress, time_limit
from exactgame.errors import OutOfTime
from exactgame.lp.hints.parametric import Kernel, ParametricTableau
from exactgame.lp.linear import lifting, words
from exactgame.lp.linear.words import integers, product_is_nonnegative
from exactgame.lp.matrix_games import large_game
from exactgame.lp.matrix_games.large_game import solve_large_game
from exactgame.lp.matrix_games.precise_game import propose_precisely
from exactgame.lp.matrix_games.solve import is_small, solve_matrix_game, solve_on_tableau
from exactgame.numbers import dot


def assert_saddle(saddle, rows, scales=None):
    value, row, column, denominator = saddle
    A = [[Fraction(a, s) for a in line] for line, s in zip(rows, scales)] if scales else rows
    assert {type(number) for number in [value, *row, *column, denominator]} == {int}
    assert min(row + column) >= 0
    assert sum(row) == sum(column) == denominator > 0
    assert min(dot(row, line) for line in zip(*A)) == value == max(dot(column, line) for line in A)


@st.composite
def games(draw):
    m, n = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    size = draw(st.sampled_from([1, 100, 2**53, 2**63, 10**400]))
    line = st.lists(st.integers(-size, size), min_size=n, max_size=n)
    scales = st.none() | st.lists(st.integers(1, 10**20), min_size=m, max_size=m)
    return draw(st.lists(line, min_size=m, max_size=m)), draw(scales)


@pytest.mark.parametrize("solve", [solve_on_tableau, solve_large_game])
@given(games())
def test_cold_and_hinted(solve, game):
    assert_saddle(solve(*game), *game)


@pytest.mark.parametrize("size", [1, 3, 100, 2**30])
def test_packed_equations_take_the_pivots_of_the_tableau(size):
    draw = random.Random(size)
    shapes = [(draw.randint(1, 9), draw.randint(1, 9)) for _ in range(60)]
    tables = [[[draw.randint(-size, size) for _ in range(n)] for _ in range(m)] for m, n in shapes]
    # Sylvester's matrix has the largest minors that its entries allow.
    tables.append([[size * (-1) ** (i & j).bit_count() for j in range(8)] for i in range(8)])
    for rows in tables:
        saddle = solve_on_tableau(rows)
        assert_saddle(saddle, rows)
        with patch("exactgame.lp.matrix_games.packed.PATIENCE", 0):
            assert solve_on_tableau(rows) == saddle


@given(games(), st.randoms(use_true_random=False))
def test_any_hint_gives_a_right_answer(game, draw):
    m, n = len(game[0]), len(game[0][0])
    size = draw.randint(0, min(m, n))
    kernel = Kernel(draw.sample(range(m), size), draw.sample(range(n), size))
    assert_saddle(solve_large_game(*game, propose=lambda *_: [kernel]), *game)


def uniform(m, n, size=100):
    draw = random.Random(m + n)
    return [[draw.randint(-size, size) for _ in range(n)] for _ in range(m)]


def blotto(troops, fields):
    plans = np.array([p for p in product(range(troops + 1), repeat=fields) if sum(p) == troops])
    return np.sign(plans[:, None] - plans).sum(axis=2).tolist()


def tournament(n):
    wins = np.triu(np.where(np.array(uniform(n, n)) > 0, 1, -1), 1)
    return (wins - wins.T).tolist()


def blurred(rows):
    """A degenerate game whose ties are broken far below the precision of doubles."""
    draw = random.Random(1)
    return [[a * 10**40 + draw.randint(-9, 9) for a in line] for line in rows]


FAMILIES = {
    "blurred Blotto": blurred(blotto(4, 4)),
    "blurred low rank": blurred((np.array(uniform(20, 3)) @ np.array(uniform(3, 25))).tolist()),
    "outliers": [[a * 10**10 if a % 20 == 0 else a for a in line] for line in uniform(40, 40)],
    "tall zeros and ones": [[int(a > 0) for a in line] for line in uniform(900, 12)],
    "wide and constant": [[7] * 900] * 4,
    "square": uniform(90, 90),
    "wide": uniform(10, 700),
    "tall": uniform(700, 10),
    "53 bits": uniform(40, 40, 2**53),
    "200 bits": uniform(90, 90, 2**200),
    "nearly constant": [[10**30 + a for a in line] for line in uniform(30, 30)],
    "huge": [[10**400 * a for a in line] for line in uniform(30, 30)],
    "penalties": [[-(10**30) if a == 0 else a for a in line] for line in uniform(120, 120)],
    "constant": [[7] * 20] * 20,
    "identity": np.eye(40, dtype=int).tolist(),
    "repeated": [line * 2 for line in uniform(20, 20)] * 2,
    "low rank": (np.array(uniform(50, 4)) @ np.array(uniform(4, 51))).tolist(),
    "large, of low rank": (np.array(uniform(140, 6)) @ np.array(uniform(6, 131))).tolist(),
    "Blotto": blotto(6, 4),
    "tournament": tournament(60),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_large_games_need_no_exact_pivot(family, monkeypatch):
    monkeypatch.delattr(large_game, "_pivot_from")
    assert_saddle(solve_matrix_game(FAMILIES[family]), FAMILIES[family])


def test_repeated_strategies_do_not_spoil_the_starting_kernel(monkeypatch):
    pivots, exchange = [], ParametricTableau._exchange
    monkeypatch.setattr(ParametricTableau, "_exchange", lambda *a: pivots.append(exchange(*a)))
    rows = [line * 2 for line in uniform(70, 70)] * 2
    saddle = solve_matrix_game(rows)
    assert_saddle(saddle, rows)
    # From the slack basis, each strategy that is played takes a pivot of its own.
    assert len(pivots) < sum(map(bool, saddle.row))


def test_doubles_suffice_for_a_game_near_a_low_rank(monkeypatch):
    monkeypatch.setattr("exactgame.lp.matrix_games.precise_game.ATTEMPTS", 0)
    monkeypatch.delattr(large_game, "_pivot_from")
    draw = np.random.default_rng(0).integers
    product = draw(-99, 99, (200, 5)) @ draw(-99, 99, (5, 200))
    rows = (1000 * product + draw(-2, 3, (200, 200))).tolist()
    assert_saddle(solve_matrix_game(rows), rows)


@given(games())
def test_long_fixed_point_numbers_alone_find_the_kernel(game):
    def propose(payoffs, units):
        return propose_precisely(payoffs, units, Kernel([0], [0]))

    with patch.object(large_game, "_pivot_from", None):
        assert_saddle(solve_large_game(*game, propose=propose), *game)


@pytest.mark.parametrize("family", ["square", "tall", "blurred Blotto"])
def test_large_games_keep_to_a_time_limit(family):
    with time_limit(0), pytest.raises(OutOfTime):
        solve_matrix_game(FAMILIES[family])


def test_each_long_stage_reports_progress():
    units = set()
    with progress(lambda unit, _: units.add(unit)):
        solve_matrix_game(FAMILIES["blurred Blotto"])
        solve_matrix_game(FAMILIES["tall"])
        solve_matrix_game(FAMILIES["square"])
    assert units == {"steps", "strategies", "fixed-point pivots", "guesses", "bits of the solution"}


@pytest.mark.parametrize("family", ["square", "53 bits", "200 bits", "identity", "tournament"])
def test_lifting_solves_regular_systems_unaided(family, monkeypatch):
    monkeypatch.delattr(lifting, "_solve_with_flint")
    rows = FAMILIES[family]
    side = [0] * (len(rows) - 1) + [3]
    x, y, denominator = lifting.solve_sides(integers(rows), side, side)
    target = [0] * (len(rows) - 1) + [3 * denominator]
    assert [dot(line, x) for line in rows] == [dot(line, y) for line in zip(*rows)] == target


@settings(max_examples=200)
@given(st.data(), st.sampled_from([3, 2**16, 2**53, 2**70, 2**500]), st.integers(-1, 1))
def test_the_sign_of_a_product_that_nearly_cancels(data, size, total):
    line = data.draw(st.lists(st.integers(-size, size), min_size=4, max_size=4))
    vector = data.draw(st.lists(st.integers(-(2**200), 2**200), min_size=4, max_size=4))
    vector.append(total - dot(line, vector))
    for few in (0, 5):
        with patch("exactgame.lp.linear.words.FEW_WORDS", few):
            assert product_is_nonnegative(integers([[*line, 1]]), vector) == (total >= 0)


def test_long_payoffs_in_any_row_keep_a_middling_game_off_the_tableau():
    assert is_small(15, 15, uniform(15, 15))
    assert not is_small(15, 15, [[0] * 15, *uniform(14, 15, 2**200)])


@pytest.mark.parametrize("kind", [int, float])
def test_a_pure_saddle_point_of_a_large_game_needs_no_search(kind, monkeypatch):
    payoffs = np.maximum(np.array(uniform(40, 50)) - 90, 0) + 3
    payoffs[:, 17] = 3
    searches = []
    monkeypatch.setattr(large_game, "propose_kernels", searches.append)
    assert_saddle(solve_large_game(payoffs.astype(kind)), payoffs.tolist())
    assert not searches


def test_a_product_with_more_terms_than_doubles_can_add_exactly():
    count = 2**21 + 2**10 + 1
    row = np.full((1, count), 2**16 - 1)
    assert words.product(row, [2**16 - 1] * count) == [count * (2**16 - 1) ** 2]
