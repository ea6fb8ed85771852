"""Stand-ins have the libraries' attributes. The real ones are tried where they are installed."""

from fractions import Fraction
from types import SimpleNamespace as Object

import numpy as np
import pytest

from exactgame import Game, InputError, read_game
from exactgame.formats.games.files import write_game

A, B = np.array([[1, 2, 3], [4, 5, 6]]), np.array([[7, 8, 9], [10, 11, 0.5]])


def quantecon(A, B):
    module = pytest.importorskip("quantecon.game_theory")
    return module.NormalFormGame(np.stack([A, B], axis=-1))


MAKERS = {
    "nashpy": lambda A, B: pytest.importorskip("nashpy").Game(A, B),
    "quantecon": quantecon,
    "like nashpy": lambda A, B: Object(payoff_matrices=(A, B)),
    "like quantecon": lambda A, B: Object(players=[Object(payoff_array=U) for U in (A, B.T)]),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_arrays_are_row_by_column_and_floats_follow_the_rule(make):
    assert Game(make(A, B)) == Game(A, B)
    assert Game(make(A[:, :2], B[:, :2])) == Game(A[:, :2], B[:, :2])
    with pytest.raises(InputError, match=r"B\[0\]\[0\]: the float 0.7 is ambiguous"):
        Game(make(A, B / 10))
    assert Game(make(A, B / 10), floats="decimal").B[0][0] == Fraction(7, 10)
    assert Game(make(A, B / 10), floats="binary").B[0][0] == Fraction(0.7)
    with pytest.raises(InputError, match="leave B out"):
        Game(make(A, B), B)


def test_gambit_gives_labels_and_a_title():
    labels = {"1": ["x", "x"], "2": ["L", "", "R"]}
    players = [Object(strategies=[Object(label=x) for x in own]) for own in labels.values()]
    common = {"title": "Entry", "to_arrays": lambda: [A, B]}
    old = Object(players=players, **common)
    new = Object(players=list(labels), get_strategies=labels.get, **common)
    names = {"row_labels": ["x (r1)", "x (r2)"], "column_labels": ["L", "c2", "R"]}
    assert Game(old) == Game(new) == Game(A, B, title="Entry", **names)
    assert Game(old, row_labels=["a", "b"], title="Mine").title == "Mine"


def test_gambit_reads_what_is_written(tmp_path):
    pygambit = pytest.importorskip("pygambit")
    rows = ['say "hi"', "a\\b {é}"]
    game = Game(A, [["1/3", 10**30, "-0.1"], [1, 2, 3]], row_labels=rows, title="A\ntitle")
    write_game(game, tmp_path / "a.nfg")
    theirs = pygambit.read_nfg(str(tmp_path / "a.nfg"))
    assert Game(theirs) == game
    (tmp_path / "b.nfg").write_text(theirs.to_nfg())
    assert read_game(tmp_path / "b.nfg") == game


def test_three_players_are_refused():
    with pytest.raises(InputError, match="3 players"):
        Game(Object(players=[Object(payoff_array=np.zeros((2, 2, 2)))] * 3))


def test_frames_of_other_types():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"players": [2**60 + 1, 1]}, index=[10, 20], dtype="Int64")
    assert Game(frame) == Game(
        [[2**60 + 1], [1]], row_labels=["10", "20"], column_labels=["players"]
    )
    mixed = pandas.DataFrame({"a": np.array([0.1], "float32"), "b": ["1/3"]})
    assert Game(mixed, floats="decimal").A[0] == (Fraction(1, 10), Fraction(1, 3))
    with pytest.raises(InputError, match=r"A\[1\]\[0\]"):
        Game(pandas.DataFrame({"a": [1, None]}, dtype="Int64"))
