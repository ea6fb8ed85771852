"""A forgery for each rule of docs/certificates/correlated.md."""

import pytest

import exactgame as eg
from proofs_checks import verify
from tests.checker.by_hand import certificate
from tests.support import assert_rejected

CHICKEN = {"A": [["6", "2"], ["7", "0"]], "B": [["6", "7"], ["2", "0"]]}
BEST = [["1/2", "1/4"], ["1/4", "0"]]


def checked(x, coarse, row_regret, column_regret, deviation=None):
    claim = {"row_regret": row_regret, "column_regret": column_regret, "deviation": deviation}
    problem = {"game": CHICKEN, "coarse": coarse, "distribution": x}
    return certificate("correlated", problem, {**claim, "equilibrium": not deviation}, {})


def optimum(coarse, direction, objective, x, value, row, column):
    problem = {"game": CHICKEN, "coarse": coarse, "direction": direction, "objective": objective}
    claim = {"distribution": x, "value": value}
    return certificate("correlated", problem, claim, {"row": row, "column": column})


OBEYED = checked(BEST, False, "0", "0")
COMMITTED = checked([["0", "1/2"], ["1/2", "0"]], True, "-1/2", "-1/2")
UNEVEN = [["1/2", "1/8"], ["0", "3/8"]]
SWAPPED = checked(UNEVEN, False, "1", "9/8", {"player": "column", "plays": [1, 0], "gain": "9/8"})
FIXED = checked(UNEVEN, True, "3/4", "5/8", {"player": "row", "plays": [0], "gain": "3/4"})
PRICES, FREE = [["0", "3/4"], ["0", "0"]], [["0", "0"], ["0", "0"]]
WELFARE = optimum(False, "maximise", "welfare", BEST, "21/2", PRICES, PRICES)
WORST = optimum(True, "minimise", "row", [["0", "1"], ["0", "0"]], "2", [["1", "0"]], [["0", "0"]])
COLUMN = optimum(False, "maximise", "column", [["0", "1"], ["0", "0"]], "7", FREE, FREE)
TABLE = optimum(False, "maximise", [["12", "9"], ["9", "0"]], BEST, "21/2", PRICES, PRICES)


@pytest.mark.parametrize(
    ("genuine", "words"),
    [
        (OBEYED, "is a correlated equilibrium."),
        (COMMITTED, "is a coarse correlated equilibrium."),
        (SWAPPED, "not a correlated equilibrium: the column player can gain 9/8."),
        (FIXED, "not a coarse correlated equilibrium: the row player can gain 3/4."),
        (WELFARE, "greatest expected sum of payoffs in a correlated equilibrium is 21/2."),
        (WORST, "least expected payoff of the row player in a coarse correlated equilibrium is 2."),
        (COLUMN, "payoff of the column player in a correlated equilibrium is 7."),
        (TABLE, "value of the stated table"),
    ],
)
def test_the_statement(genuine, words):
    assert words in verify(genuine).statement


@pytest.mark.parametrize(
    ("genuine", "changes", "reason"),
    [
        (OBEYED, {"problem.distribution.1": ["1/2", "-1/4"]}, "negative"),
        (OBEYED, {"problem.distribution.1.1": "1/4"}, "sum to 1"),
        (OBEYED, {"problem.distribution.1.0": "0"}, "sum to 1"),
        (OBEYED, {"problem.distribution": [["1", "0"]]}, "expected 2 entries"),
        (OBEYED, {"problem.distribution": [["1"], ["0"]]}, "expected 2 entries"),
        (OBEYED, {"evidence": {"row": []}}, "exactly the keys"),
        (OBEYED, {"claim.row_regret": "-1"}, "not the most"),
        (OBEYED, {"claim.column_regret": "1"}, "not the most"),
        (OBEYED, {"claim.equilibrium": False}, "say otherwise"),
        (OBEYED, {"claim.deviation": SWAPPED["claim"]["deviation"]}, "no profitable"),
        (COMMITTED, {"problem.coarse": False}, "not the most"),
        (SWAPPED, {"claim.equilibrium": True}, "say otherwise"),
        (SWAPPED, {"claim.deviation.gain": "2"}, "another amount"),
        (SWAPPED, {"claim.deviation.gain": "1"}, "another amount"),
        (SWAPPED, {"claim.deviation.plays.1": 1, "claim.deviation.gain": "1/2"}, "gains more"),
        (SWAPPED, {"claim.deviation.plays.1": 2}, "expected an index"),
        (FIXED, {"claim.deviation.plays": [1, 0]}, "expected 1 entries"),
        (WELFARE, {"claim.distribution": [["1", "0"], ["0", "0"]], "claim.value": "12"}, "gains"),
        (WELFARE, {"claim.distribution": [["1/2", "1/2"], ["0", "0"]]}, "gains"),
        (WORST, {"evidence.row.0.0": "1/2"}, "room"),
        (WELFARE, {"claim.value": "11"}, "another value"),
        (WELFARE, {"claim.value": "10"}, "another value"),
        (WELFARE, {"claim.distribution": [["0", "1"], ["0", "0"]], "claim.value": "9"}, "room"),
        (WELFARE, {"problem.direction": "minimise"}, "room"),
        (WELFARE, {"evidence.row": FREE}, "room"),
        (WELFARE, {"evidence.column": FREE}, "room"),
        (WELFARE, {"evidence.row.0.0": "-1/2"}, "price is negative"),
        (WELFARE, {"evidence.row": PRICES[:1]}, "expected 2 entries"),
        (WELFARE, {"evidence.row": [["0"], ["0"]]}, "expected 2 entries"),
        (WORST, {"evidence.row": PRICES}, "expected 1 entries"),
        (TABLE, {"problem.objective": [["12", "9"]]}, "expected 2 entries"),
        (TABLE, {"problem.objective": [["12"], ["9"]]}, "expected 2 entries"),
    ],
)
def test_a_forgery(genuine, changes, reason):
    assert_rejected(genuine, changes, reason)


@pytest.mark.parametrize("coarse", [False, True])
def test_games_that_are_not_square(coarse):
    A, B = [[3, 0, 1], [0, 2, 1]], [[0, 3, 2], [4, 0, 3]]
    for game in (eg.Game(A, B), eg.Game(list(zip(*B)), list(zip(*A))), eg.Game([[1, 2]])):
        verify(eg.correlated_equilibrium(game, game.A, coarse).certificate)
        verify(eg.check_correlated_equilibrium(game, {(0, 1): 1}, coarse).certificate)
