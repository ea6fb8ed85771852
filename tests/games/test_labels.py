"""Whatever carries labels is matched by them, or refused; never read by position in silence."""

import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import exactgame as eg
from tests.support import verified

pd = pytest.importorskip("pandas")

ROWS, COLUMNS = ["up", "down"], ["left", "right"]
A, B = [[3, 0], [5, 1]], [[3, 5], [0, 2]]  # down and right are dominant
GAME = eg.Game(A, B, row_labels=ROWS, column_labels=COLUMNS)
FRAME_A, FRAME_B = (pd.DataFrame(cells, ROWS, COLUMNS) for cells in (A, B))
DOWN = [{"down": 1}, Counter(["down"]), pd.Series({"down": 1, "up": 0}), pd.Series([0, 1]), [0, 1]]


@pytest.mark.parametrize("down", DOWN)
def test_mixtures(down):
    assert eg.check_equilibrium(GAME, down, pd.Series({"right": 1, "left": 0})).strict
    for U in (FRAME_A, GAME.A, GAME.own_payoffs("row"), pickle.loads(pickle.dumps(GAME)).A):
        assert verified(eg.check_admissible(U, down)).claim["admissible"]
        assert not eg.check_dominated(U, down)


def test_the_column_players_own_payoffs():
    U = GAME.own_payoffs("column")
    assert eg.check_dominated(U, "left").dominating == (0, 1)
    assert not eg.check_dominated(U, pd.Series({"right": 1, "left": 0}))


def test_an_unlabelled_game_takes_indices_and_default_labels():
    game = eg.Game(A, B)
    assert (game.labels("row"), GAME.labels("row")) == (None, ("up", "down"))
    assert eg.check_equilibrium(game, {"r2": 1}, pd.Series({1: 1, 0: 0}))
    assert (game.strategy("column", "c2", "s"), GAME.strategy("row", 1, "s")) == (1, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: eg.check_equilibrium(GAME, {"left": 1}, [0, 1]), "p: .* not include 'left'"),
        (lambda: eg.check_equilibrium(eg.Game(A), DOWN[2], [0, 1]), "not include 'down', 'up'"),
        (lambda: eg.check_admissible(A, DOWN[2]), "rows of U have none"),
        (lambda: eg.check_dominated(FRAME_A, "middle"), "not include 'middle'"),
        (lambda: eg.check_dominated(pd.DataFrame(A, [1, 2]), 1), "label of one row"),
        (lambda: eg.check_admissible(pd.DataFrame(A, ["a", "a"]), [1, 0]), "'a' names 2 rows"),
        (lambda: eg.Game(FRAME_A, FRAME_B.rename(index={"up": "top"})), "B: .* 'top'"),
        (lambda: eg.Game([{"a": 1, "b": 2}, {"a": 1}]), r"A\[1\]: has no entry for 'b'"),
        (lambda: eg.Game(FRAME_A, row_labels=["down", "top"]), "row_labels: .* 'top'"),
        (lambda: eg.Game(FRAME_A, symmetric=True), "symmetric: .* 'left'"),
        (lambda: eg.Game(A, B, symmetric=True), "leave B or symmetric out"),
        (lambda: eg.Game([[1, 2]], symmetric=True), "must be square"),
        (lambda: eg.Game([[None, 2]], diagonal=0), "not square"),
        (lambda: eg.Game([[None, None], [1, None]], diagonal=0), r"A\[0\]\[1\]"),
        (
            lambda: eg.one_equilibrium(eg.Game(A, symmetric=True, row_labels=ROWS), label="up"),
            "both",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()


def test_every_way_to_give_the_same_game():
    turned_a, turned_b = FRAME_A.iloc[::-1, ::-1], FRAME_B.iloc[::-1, ::-1]
    for game in (
        eg.Game(FRAME_A, turned_b),
        eg.Game(GAME.A, turned_b),
        eg.Game(A, FRAME_B),
        eg.Game(pd.DataFrame(A), FRAME_B),
        eg.Game(turned_a, turned_b, row_labels=ROWS, column_labels=COLUMNS),
        eg.Game([FRAME_A.loc["up"], turned_a.loc["down"]], [turned_b.iloc[0], FRAME_B.iloc[0]]),
        eg.Game([{"left": 3, "right": 0}, {"right": 1, "left": 5}], B, row_labels=ROWS),
    ):
        assert game == GAME
    assert eg.Game(pd.DataFrame(A), pd.DataFrame(B).iloc[::-1]) == eg.Game(A, B)
    assert eg.Game(FRAME_A, row_labels=["x", "y"]).A == GAME.A
    assert eg.Game([{0: 3, 1: 0}, {1: 1, 0: 5}]) == eg.Game(A)
    assert eg.Game(GAME.A, GAME.B) == eg.Game(A, B)


@pytest.mark.parametrize("empty", [None, np.nan, "", pd.NA])
def test_a_symmetric_table_with_an_empty_diagonal(empty):
    wins = pd.DataFrame({"b": [0.75, empty], "a": [empty, 0.25]}, ["a", "b"])
    game = eg.Game(wins, symmetric=True, diagonal="1/2")
    assert game.A.to_json() == [["1/2", "3/4"], ["1/4", "1/2"]]
    assert (game.constant_sum, game.column_labels) == (1, ("a", "b"))
    assert eg.Game([[empty, 1], [2, 7]], diagonal=0) == eg.Game([[0, 1], [2, 7]])


def test_a_narrow_float_keeps_its_decimal_beside_a_filled_diagonal():
    wins = np.array([[np.nan, 0.1], [0.9, np.nan]], np.float32)
    for table in (wins, pd.DataFrame(wins)):
        assert eg.Game(table, diagonal=0, floats="decimal").A[0][1] == Fraction(1, 10)


def test_results_show_labels():
    assert eg.one_equilibrium(GAME, label="right").label == 3
    zero_sum = eg.Game(FRAME_A)
    for result in (
        eg.minimax(zero_sum),
        eg.optimal_strategies(zero_sum),
        eg.security_levels(GAME),
        eg.equilibria(GAME),
        eg.one_equilibrium(GAME),
        eg.eliminate_dominated(GAME),
        eg.check_admissible(FRAME_A, [1, 0]),
        eg.check_dominated(GAME.A, "up"),
    ):
        for shown in (repr(result), result._repr_html_(), eg.to_latex(result)):
            assert "down" in shown
    assert repr(eg.minimax(zero_sum)) == "Minimax(value=1, row={'down': 1}, column={'right': 1})"


def test_sums_that_differ_by_rounding_are_called_so():
    W = np.array([[0.5, 0.7], [0.3, 0.5]])  # 1 - 0.7 prints as 0.30000000000000004
    game = eg.Game(W, 1 - W, floats="decimal")
    remark = r"differ by only 4e-17; if that is rounding, use Game\(A\)"
    for solve in (eg.minimax, eg.optimal_strategies, eg.value_program):
        with pytest.raises(eg.InputError, match=remark):
            solve(game)
    assert "only 4e-17" in repr(game)
    assert repr(GAME) == "<Game: 2x2, general-sum>"
