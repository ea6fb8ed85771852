import json
import os

import pytest

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.games.files import read_game
from exactgame.formats.text.files import write_text
from exactgame.games.game import Game

HEADER = 'NFG 1 R "" { "One" "Two" } '


def test_json_decimals_are_exact_and_integers_may_be_long(saved):
    text = '{"a": [[0.1, "1/3", 1%s]], "B": null, "Row_Labels": ["x"], "title": "T"}' % ("0" * 5000)
    expected = Game([["1/10", "1/3", 10**5000]], row_labels=["x"], title="T")
    assert read_game(saved("game.json", text)) == expected


def test_nfg_payoffs_run_down_the_columns(saved):
    game = read_game(saved("game.nfg", HEADER + '{3 2} "note" 1 -1 2 -2 3 -3 4. .5 1e1 1/2 6 0'))
    assert game == Game([[1, 4], [2, 10], [3, 6]], [[-1, "1/2"], [-2, "1/2"], [-3, 0]])


def test_nfg_outcomes_and_awkward_labels(saved):
    text = r"""NFG 1 D "a {\"b\"}" {"" ""} {{"x" "x"} {"" "y"}} {{"}" 1, 2,} {"" 3 4}} 2 0 1 2"""
    assert read_game(saved("game.nfg", text)) == Game(
        [[3, 1], [0, 3]],
        [[4, 2], [0, 4]],
        row_labels=["x (r1)", "x (r2)"],
        column_labels=["c1", "y"],
        title='a {"b"}',
    )


@pytest.mark.parametrize("text", ["[[1, 2]]", "1 2", HEADER + "{1 2} 1 -1 2 -2"])
def test_an_unknown_suffix_goes_by_the_contents(saved, text):
    assert read_game(saved("game.txt", text)) == Game([[1, 2]])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.json", "[[1, 1/2]]", "line 1, column 7: not valid JSON"),
        ("g.json", "[[1, NaN]]", r"A\[0\]\[1\]: 'NaN'"),
        ("g.json", "[[1, true]]", "not a rational number"),
        ("g.json", '{"A": [[1]], "A": [[2]]}', "given twice"),
        ("g.json", '{"A": [[1]], "C": 1}', "unknown key 'C'"),
        ("g.json", "{}", "'A' is missing"),
        pytest.param("g.json", "[" * 100_000, "nested too deeply", id="deep"),
        ("g.nfg", "EFG 2 R", "extensive form"),
        ("g.nfg", "NFX 1 R", "line 1: expected 'NFG'"),
        ("g.nfg", 'NFG 1 R "open', "expected text in double quotes"),
        ("g.nfg", 'NFG 1 R "" {"a" "b" "c"} {1 1 1} 0 0 0', "3 players"),
        ("g.nfg", HEADER + "{100000000 2} 1", "from 1 to 1,000,000 strategies"),
        ("g.nfg", HEADER + "{100000 100000} 1", "limit of 25,000,000 cells"),
        ("g.nfg", HEADER + "{1 2} 1 2 3", "call for 4 payoffs, but the file has 3"),
        ("g.nfg", HEADER + "{1 1} 1 2 3", "call for 2 payoffs, but the file has 3"),
        ("g.nfg", HEADER + "{1 1} 1 2/0", "zero denominator"),
        ("g.nfg", HEADER + '{1 1} {{"" 1 2}} 2', "2 is out of range"),
        ("g.nfg", HEADER + '{1 1}\n{{"" 1}} 1', "line 2: expected a finite number"),
        ("g.xlsx", "PK", "not an .xlsx workbook"),
        ("g.ods", "PK", "save it as .xlsx"),
    ],
)
def test_refusals(saved, name, text, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_game(saved(name, text))


def test_a_file_beyond_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3)
    with pytest.raises(InputError, match="larger than the limit"):
        read_game(saved("game.csv", "1,2\n"))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = saved("proof.json", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="cannot be written: No space"):
        write_text(path, json.dumps("new"))
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_writing_keeps_links_and_permissions(saved):
    path = saved("proof.json", "old")
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    write_text(link, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
