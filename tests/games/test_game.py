import pickle
from dataclasses import FrozenInstanceError
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.games.game import Game
from tests.games.strategies import tables

ENTRIES = st.sampled_from([-1, 0, Fraction(1, 2), Fraction(1, 3**200)])


@given(tables(ENTRIES, (2, 3)), ENTRIES, tables(st.sampled_from([0] * 5 + [1]), (2, 3)))
def test_constant_sum_is_that_of_the_definition(A, total, noise):
    B = [[total - a + extra for a, extra in zip(*rows)] for rows in zip(A, noise)]
    sums = {a + b for rows in zip(A, B) for a, b in zip(*rows)}
    game = Game(A, B)
    assert game.constant_sum == (min(sums) if len(sums) == 1 else None)
    assert ("B" in game.to_json()) == (sums != {0})


def test_each_player_has_own_strategies_as_rows():
    game = Game([[1, 2, 3]], [[4, 5, 6]])
    assert game.own_payoffs("row").integers == ((1, 2, 3),)
    assert game.own_payoffs("column").integers == ((4,), (5,), (6,))
    assert Game([[1, 2]]).own_payoffs("column").integers == ((-1,), (-2,))
    with pytest.raises(InputError, match="player: 'col' is unknown"):
        game.own_payoffs("col")


def test_a_game_is_a_frozen_value():
    game = Game([[1, "1/2"]])
    spelled_out = Game([[1, 0.5]], [[-1, "-1/2"]], row_labels=["r1"], column_labels=["c1", "c2"])
    for same in (spelled_out, pickle.loads(pickle.dumps(game))):
        assert (same, hash(same)) == (game, hash(game))
    assert game != Game([[1, "1/2"]], row_labels=["up"])
    assert game != Game([[1, "1/2"]], [[0, 0]])
    for name in ("A", "B", "row_labels", "title"):
        with pytest.raises(FrozenInstanceError):
            setattr(game, name, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"B": [[1], [2]]}, "B: is 2x1 but A is 1x2"),
        ({"B": [[1, "x"]]}, r"B\[0\]\[1\]"),
        ({"row_labels": ["a", "b"]}, "row_labels: expected 1 entries"),
        ({"column_labels": "ab"}, "column_labels: expected a list"),
        ({"column_labels": ["a", "a"]}, "'a' names 2 strategies"),
        ({"column_labels": ["a", " "]}, r"column_labels\[1\]"),
        ({"column_labels": ["a", 2]}, r"column_labels\[1\]"),
        ({"title": 3}, "title: expected text"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        Game([[1, 2]], **arguments)


def test_a_pandas_table_gives_its_cells_and_labels():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"x": [2**53 + 1, 3], "y": [0.5, 4]}, index=["a", "b"])
    cells = [[2**53 + 1, "1/2"], [3, 4]]
    assert Game(table, -table) == Game(cells, row_labels=["a", "b"], column_labels=["x", "y"])
    assert Game(pandas.DataFrame([[1, 2]])) == Game([[1, 2]])
    assert Game(pandas.DataFrame({(7, 8): [1], (9, 10): [2]})).A[0] == (1, 2)
    assert Game(table, table.loc[["b", "a"], ["y", "x"]]) == Game(table, table)
