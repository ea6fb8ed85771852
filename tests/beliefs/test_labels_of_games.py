"""The labels of a game, and of counts, reach every result that is made from them."""

import pickle
from collections import Counter
from fractions import Fraction

import pandas as pd
import pytest

import exactgame as eg

GAME = eg.Game([[1, 0], [0, 1]], row_labels=["up", "v"], column_labels=["a", "b"])


def test_a_games_payoffs_meet_a_set_by_label():
    M = eg.CredalSet([{"b": 1, "a": 0}])
    assert eg.maximin(GAME.A, M).strategy == (0, 1)
    assert eg.best_replies(GAME.A, M).pure == (1,)
    assert eg.bayes_strategies(GAME.A, {"b": 1}).pure == (1,)
    assert eg.maximin(GAME.own_payoffs("column"), [{"v": 1, "up": 0}]).strategy == (1, 0)
    with pytest.raises(eg.InputError, match="'z'"):
        eg.maximin(GAME.A, eg.CredalSet([{"z": 1, "a": 0}]))


def test_a_games_payoffs_as_gambles_and_points():
    M = eg.CredalSet.from_previsions(GAME.A, {"v": "3/4", "up": 0}, labels=["b", "a"])
    assert M.lower({"b"}) == Fraction(3, 4)
    assert eg.CredalSet(GAME.A, labels=["b", "a"]).points == ((0, 1), (1, 0))
    found = eg.admissible_supports(GAME.A)
    assert (found.options, found.outcomes) == (("up", "v"), ("a", "b"))


@pytest.mark.parametrize(
    ("counts", "categories"),
    [
        ({1: 3, 2: 1}, [1, 2, 3]),
        (pd.Series([1, 1, 1, 2]).value_counts(), [1, 2, 3]),
        (Counter([0, 1, 1]), [-1, 0, 1]),
    ],
)
def test_categories_are_not_taken_for_indices(counts, categories):
    model = eg.IDM(2, eg.CredalSet.vacuous(3)).update(counts)
    with pytest.raises(eg.InputError, match="labels differ"):
        eg.maximin(pd.DataFrame([[1, 0, 0]], columns=categories), model)
    by_index = Fraction(int(counts[1]), 2 + int(sum(dict(counts).values())))
    assert eg.maximin(pd.DataFrame([[0, 1, 0]]), model).value == model.lower({1}) == by_index


@pytest.mark.parametrize("weight", [-1, "much"])
def test_a_bad_weight_is_named_by_its_label(weight):
    with pytest.raises(eg.InputError, match=r"\['b'\]"):
        eg.check_equilibrium(GAME, [1, 0], {"b": weight, "a": 2})
    with pytest.raises(eg.InputError, match=r"\['b'\]"):
        eg.CredalSet([{"a": 2, "b": weight}])


def test_the_value_program_and_the_state_show_labels():
    program = eg.value_program(GAME)
    assert tuple(program.column_names) == ("up", "v", "v_")
    assert tuple(program.row_names) == ("a", "b", "total")
    state = eg.state_at(GAME, [(0, 1)])
    assert "column_counts={'a': 0, 'b': 1}" in repr(pickle.loads(pickle.dumps(state)))
    assert "_sides" not in vars(state)


@pytest.mark.parametrize("kind", [str, float])
def test_a_time_limit_stops_a_long_conversion(kind):
    rows = [[kind(200 * i + j + 0.5) for j in range(200)] for i in range(100)]
    with pytest.raises(eg.Undecided, match="numbers read"), eg.time_limit(0):
        eg.Game(rows, floats="binary")


def test_negated_and_transposed_payoffs_keep_their_labels():
    assert eg.maximin(-GAME.A, eg.CredalSet([{"b": 1, "a": 0}])).strategy == (1, 0)
    assert eg.maximin(GAME.A.transposed(), [{"v": 1, "up": 0}]).strategy == (0, 1)


def test_the_rows_of_a_matrix_are_matched_by_label():
    rows = [pd.Series({"x": 1, "y": 0}), pd.Series({"y": 0, "x": 2})]
    assert eg.Matrix.of(rows) == eg.Matrix.of([[1, 0], [2, 0]])
