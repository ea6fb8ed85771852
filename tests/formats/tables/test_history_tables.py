"""Histories written as CSV."""

import csv

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.formats.tables.history import read_history, write_history
from exactgame.games.game import Game
from exactgame.learning.histories.history import History

LABELS = st.text("aB1 '\"=,;#()\\\t\n\x00é", min_size=1, max_size=4).filter(str.strip)


def game_with(labels):
    return Game([[0] * len(labels)] * len(labels), row_labels=labels, column_labels=labels)


@given(labels=st.lists(LABELS, min_size=1, max_size=4, unique=True))
@example(labels=["row", "column", "times"])
@example(labels=["=a", "'=a", "a", "a ", "# b"])
def test_any_labels_and_counts_read_back(tmp_path_factory, labels):
    path, game = tmp_path_factory.getbasetemp() / "runs.csv", game_with(labels)
    history = History.from_runs(((k, 0), 10 ** (k * 1500) + 1) for k in range(len(labels)))
    write_history(path, history, game)
    assert read_history(path, game) == history


@pytest.mark.parametrize(
    "text",
    [
        "What we saw\nUp,Down\nUp,Down\n",
        ",row,column\n0,Up,Down\n1,Up,Down\n",
        "Row;Column;Times\rup;down;2,00\r",
    ],
)
def test_ways_to_save_rounds(saved, text):
    assert read_history(saved("h.csv", text), game_with(["Up", "Down"])).runs == (((0, 1), 2),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("row;column;times\nUp;Down;2.000\n", "line 2: '2.000' is ambiguous"),
        ("Up.Down\nUp,Down\nUp,Up\n", "line 1: expected the 2 cells"),
        ("Down\nUp,Down\nUp,Up\n", "line 1: expected the 2 cells"),
    ],
)
def test_no_round_is_lost(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_history(saved("h.csv", text), game_with(["Up", "Down"]))


def test_a_spreadsheet_sees_text(tmp_path):
    risky = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "1/2", "007", "TRUE", "Mar-1"]
    history = History.from_runs(((k, len(risky)), 10**15 + 1) for k in range(len(risky)))
    write_history(tmp_path / "runs.csv", history, game_with([*risky, "Up"]))
    _, *records = csv.reader((tmp_path / "runs.csv").read_text().splitlines())
    assert records == [[f"'{label}", "Up", "'1000000000000001"] for label in risky]
