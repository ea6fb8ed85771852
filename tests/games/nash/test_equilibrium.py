import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame import testing
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.games.nash.equilibrium import Deviation, check_equilibrium
from tests.games.strategies import payoffs, tables
from tests.support import assert_rejected, verified

COORDINATION = Game([[2, 0], [0, 1]], [[1, 0], [0, 2]])
STRICT = ([1, 0], [1, 0])
MIXED = (["2/3", "1/3"], ["1/3", "2/3"])
UNSTABLE = ([1, 0], ["1/4", "3/4"])

# The last entry makes a common denominator too long to be kept.
ENTRIES = st.sampled_from([-1, 0, 0, 1, 2, Fraction(1, 2), Fraction(1, 3**200)])


@settings(max_examples=150)
@given(st.data())
def test_verdict_is_that_of_the_definition(data):
    A = data.draw(tables(ENTRIES))
    B = data.draw(st.none() | tables(ENTRIES, (len(A), len(A[0]))))
    p, q = (data.draw(testing.mixed_strategies(size)) for size in (len(A), len(A[0])))
    result = check_equilibrium(Game(A, B), p, q)
    B = B or [[-x for x in row] for row in A]
    gains = {}
    for player, values, own in (("row", payoffs(A, q), p), ("column", payoffs(zip(*B), p), q)):
        gains[player] = [value - payoffs([values], own)[0] for value in values]
    assert (result.row_regret, result.column_regret) == tuple(map(max, gains.values()))
    most = max(gains["row"] + gains["column"])
    assert result.holds is bool(result) is (most == 0)
    others_lose = all(g < 0 or w == 1 for g, w in zip(gains["row"] + gains["column"], p + q))
    assert result.strict is others_lose
    if move := result.deviation:
        assert gains[move.player][move.strategy] == move.gain == most
    assert verified(result).claim["equilibrium"] is result.holds


def test_coordination_has_strict_and_mixed_equilibria():
    assert check_equilibrium(COORDINATION, *STRICT).strict
    mixed = check_equilibrium(COORDINATION, *MIXED)
    assert (mixed.holds, mixed.strict, mixed.deviation) == (True, False, None)


def test_paying_the_value_does_not_make_an_equilibrium():
    result = check_equilibrium(Game([[1, 0], [0, 1]]), [1, 0], [0.5, 0.5])
    assert result.deviation == Deviation("column", 1, Fraction(1, 2))


def test_products_of_array_entries_do_not_overflow():
    game = Game(np.array([[2**61, 2**61], [0, 0]]))
    result = check_equilibrium(game, [0, 1], ["999/1000", "1/1000"])
    assert result.row_regret == 2**61
    assert type(result.row_regret.numerator) is int


@pytest.mark.parametrize(
    ("profile", "changes", "message"),
    [
        (STRICT, {"claim.row_regret": "1"}, "row_regret: this is not the most"),
        (STRICT, {"claim.column_regret": "-1"}, "column_regret: this is not the most"),
        (STRICT, {"claim.equilibrium": False}, "regrets say otherwise"),
        (STRICT, {"claim.strict": False}, "best replies say otherwise"),
        (STRICT, {"problem.game.A.1.0": "2"}, "best replies say otherwise"),
        (STRICT, {"problem.game.B.0.1": "1"}, "best replies say otherwise"),
        (STRICT, {"claim.deviation": {}}, "no profitable deviation"),
        (STRICT, {"evidence.note": "proved"}, "exactly the keys"),
        (STRICT, {"problem.row": ["2", "0"]}, "do not sum to 1"),
        (STRICT, {"problem.column": ["2", "-1"]}, "negative"),
        (MIXED, {"claim.strict": True}, "best replies say otherwise"),
        (UNSTABLE, {"claim.equilibrium": True}, "regrets say otherwise"),
        (UNSTABLE, {"claim.strict": True}, "best replies say otherwise"),
        (UNSTABLE, {"claim.deviation": None}, "exactly the keys"),
        (UNSTABLE, {"claim.deviation.gain": "1"}, "gains another amount"),
        (UNSTABLE, {"claim.deviation.strategy": -2}, "expected an index"),
        (UNSTABLE, {"claim.deviation.player": "both"}, "expected one of"),
        (
            UNSTABLE,
            {"claim.deviation": {"player": "row", "strategy": 1, "gain": "1/4"}},
            "another deviation gains more",
        ),
    ],
)
def test_forgeries(profile, changes, message):
    assert_rejected(check_equilibrium(COORDINATION, *profile).certificate, changes, message)


@pytest.mark.parametrize(
    ("game", "p", "q", "message"),
    [
        ([[1]], [1], [1], r"use Game\(A\)"),
        (COORDINATION, [1], [1, 0], "p: expected 2 entries"),
        (COORDINATION, [1, 0], [2, -1], r"q\[1\].*negative"),
    ],
)
def test_bad_input(game, p, q, message):
    with pytest.raises(InputError, match=message):
        check_equilibrium(game, p, q)


def test_long_numbers_print_pickle_and_verify():
    result = check_equilibrium(Game([[0], [10**5000]], row_labels=["stay", "go"]), [1, 0], [1])
    for text in (repr(result), repr(result.deviation), verified(result).statement):
        assert "1" + "0" * 5000 in text
    assert "'go'" in repr(result)
    assert pickle.loads(pickle.dumps(result)) == result
