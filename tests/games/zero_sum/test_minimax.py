import pickle
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax, security_levels
from exactgame.lp.hints.parametric import Kernel
from exactgame.lp.matrix_games.large_game import solve_large_game
from tests.support import assert_rejected, cases, verified


@pytest.mark.parametrize(("case", "expected"), cases("pitfalls", "zero_sum"))
def test_games_that_other_solvers_got_wrong(case, expected):
    game, value = Game(case["A"]), Fraction(expected["value"])
    result = minimax(game)
    assert result.value == value
    verified(result)
    for hint in ({}, {"propose": lambda *_: [Kernel([0], [0])]}):
        saddle = solve_large_game(game.A.integers, **hint)
        assert Fraction(saddle.value, saddle.denominator * game.A.scale) == value


@given(st.lists(st.tuples(*[st.fractions(-3, 3, max_denominator=4)] * 2), min_size=1, max_size=6))
def test_two_columns_against_the_lowest_point_of_the_upper_envelope(A):
    crossings = {(d - b) / (a - b - c + d) for a, b in A for c, d in A if a - b != c - d}
    mixtures = [t for t in crossings | {0, 1} if 0 <= t <= 1]
    result = minimax(Game(A))
    assert result.value == min(max(a * t + b * (1 - t) for a, b in A) for t in mixtures)
    verified(result)


@pytest.mark.parametrize("size", [5, 20])
def test_unrelated_denominators(size):
    draw = random.Random(size)
    A = [
        [Fraction(draw.randint(-(10**6), 10**6), draw.randint(10**5, 10**6)) for _ in range(size)]
        for _ in range(size + 1)
    ]
    verified(minimax(Game(A)))


@pytest.mark.parametrize("size", [3, 40])
@pytest.mark.parametrize("bound", [50, 2**61])
def test_arrays_give_plain_fractions(size, bound):
    A = np.random.default_rng(size).integers(-bound, bound, (size, size))
    result = minimax(Game(A))
    assert result == minimax(Game(A.tolist())) == pickle.loads(pickle.dumps(result))
    assert result.certificate["problem"]["A"] == A.astype(str).tolist()
    assert {type(x.numerator) for x in (result.value, *result.row, *result.column)} == {int}
    verified(result)


def test_numbers_past_the_digit_limit():
    result = minimax(Game([["1e-5000", 0], [0, "1e-5000"]]))
    assert result.value == Fraction(1, 2 * 10**5000)
    assert "5.00000e-5001" in repr(result)
    assert "0" * 5000 in verified(result).statement


def test_constant_sum():
    assert minimax(Game([[1, 0], [0, 1]], [[2, 3], [3, 2]])).value == Fraction(1, 2)


def test_general_sum_games_have_security_levels():
    game = Game([[3, 0, 5], [0, 2, 5]], [[1, 0, -1], [0, 3, -1]])
    with pytest.raises(InputError, match=r"constant sum.*security_levels"):
        minimax(game)
    levels = security_levels(game)
    assert (levels.row.value, levels.column.value) == (Fraction(6, 5), Fraction(3, 4))
    assert levels.column.row == (Fraction(3, 4), Fraction(1, 4), 0)
    verified(levels)


@pytest.mark.parametrize("solve", [minimax, security_levels])
def test_a_bare_matrix_is_refused(solve):
    with pytest.raises(InputError, match=r"Game\(A\)"):
        solve([[1]])


def test_a_small_game_loads_no_numeric_library():
    script = (
        "import sys; from exactgame.games.zero_sum.minimax import Game, minimax; "
        "minimax(Game([[1, 0], [0, 1]])); print({'numpy', 'flint'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"claim.value": "1/1000000000000000000000000"}, "earns less"),
        ({"claim.value": "-1/1000000000000000000000000"}, "concedes more"),
        ({"claim.row": ["1", "0", "0"]}, "earns less.*column 1"),
        ({"claim.column": ["1", "0", "0"]}, "concedes more.*row 0"),
        ({"problem.A.0.2": "-1/7"}, "earns less.*column 2"),
        ({"problem.A.2.0": "1/7"}, "concedes more.*row 2"),
        ({"claim.row": ["1", "1", "0"]}, "row: the weights do not sum"),
        ({"claim.column": ["0", "0", "0"]}, "column: the weights do not sum"),
        ({"claim.row": ["1", "1", "-1"]}, "row: a weight is negative"),
        ({"claim.column": ["1", "1", "-1"]}, "column: a weight is negative"),
        ({"claim.row": ["1/2", "1/2"]}, "expected 3 entries"),
        ({"problem.B": [["0"]]}, "exactly the keys"),
        ({"claim.unique": True}, "exactly the keys"),
        ({"evidence.note": ""}, "exactly the keys"),
    ],
)
def test_forgeries(changes, message):
    certificate = minimax(Game([[1, -1, 0], [-1, 1, 0], [0, 0, 0]])).certificate
    half = ["1/2", "1/2", "0"]
    certificate["claim"].update(row=half, column=half)
    assert_rejected(certificate, changes, message)


@pytest.mark.parametrize("unit", [1, Fraction(1, 7)])
@pytest.mark.parametrize(("sign", "message"), [(1, "earns less"), (-1, "concedes more")])
@pytest.mark.parametrize("bits", [10, 25, 30, 35, 500])
def test_a_value_forged_in_any_place_of_long_numbers(unit, sign, message, bits):
    draw = random.Random(0)
    result = minimax(Game([[unit * draw.randint(-99, 99) for _ in range(25)] for _ in range(25)]))
    forged = str(result.value + Fraction(sign, 2**bits))
    assert_rejected(result.certificate, {"claim.value": forged}, message)
