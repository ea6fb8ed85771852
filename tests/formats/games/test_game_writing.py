import csv
import gzip
import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import Game, InputError, limits, read_game, spaces
from exactgame.formats.games.files import GAME_FORMATS, write_game
from exactgame.formats.games.table_game import parse_table

AWKWARD = [
    *["1", "-2", "1/2", "1-Feb", "Mar 3", "TRUE", "nan", "e1", "(1, 2)", "Total", "Game 1 2"],
    *["=1+1", "+A1", "@SUM(A1)", "# note", "sep=;", "NFG 1 R", "{ x }", "[", "row\\column"],
    *['say "hi"', '"', "'", "'1", "'a", "a\\", 'a\\"', "a\\\\b", "a\\nb", "a,b", "a;b", "a\tb"],
    *[
        "a\nb",
        "a\r\n# b",
        " a",
        "a ",
        "a\0",
        "\ufeffa",
        "é→\U0001d538",
        "a\u2028",
        "a\U000e0001",
        "(a",
        "// a",
        "|-|",
        "<gte>",
        "EFG 2 R",
        "\\begin{a}",
    ],
]
TEXTS = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=5).filter(str.strip)
VALUES = [0, 1, "1/3", "-9/8", "1.125", 10**11, -(10**20), f"1/{2**60}", "1e-7", 1000]


def suits_gambit(game):
    """By Gambit's rule for labels, and its reader's treatment of backslashes."""
    labels = (*game.row_labels, *game.column_labels)
    return all(
        label.isascii() and label.isprintable() and all(label.split(" ")) for label in labels
    ) and not any(pair in text + '"' for text in (game.title, *labels) for pair in ("\\\\", '\\"'))


def saved_and_read(game, folder):
    for suffix in GAME_FORMATS:
        if suffix == "nfg" and not suits_gambit(game):
            with pytest.raises(InputError, match=r"Gambit.*names=False"):
                write_game(game, folder / "game.nfg")
            continue
        write_game(game, folder / f"game.{suffix}")
        yield read_game(folder / f"game.{suffix}")


def test_nfg_escapes_only_quotes_and_can_drop_the_names(tmp_path):
    write_game(Game([[1]], row_labels=['a\\b "c"']), tmp_path / "a.nfg")
    assert r'{ "a\b \"c\"" }' in (tmp_path / "a.nfg").read_text()
    write_game(Game([[1]], row_labels=["Café"], title="\\"), tmp_path / "a.nfg", names=False)
    assert read_game(tmp_path / "a.nfg") == Game([[1]])


@pytest.mark.parametrize(
    "A",
    [
        [[0, 1, 2], [1, 0, 1], [2, 1, 0]],
        [[0, 0, 7, 3], [0, 1, 1, 0], [1, 0, 2, 1], [1, 1, 4, 6]],
        [[2, 2], [7, 1], [2, 4], [3, 0], [1, 6]],
    ],
)
def test_payoffs_that_resemble_another_layout_read_back(tmp_path, A):
    assert set(saved_and_read(Game(A), tmp_path)) == {Game(A)}


@given(game=spaces.games(values=VALUES).strategy(), data=st.data())
def test_games_read_back(tmp_path_factory, game, data):
    rows, columns = (
        data.draw(st.lists(TEXTS, min_size=size, max_size=size, unique=True)) for size in game.shape
    )
    title = data.draw(TEXTS | st.sampled_from(["", " "]))
    game = Game(game.A, game.B, row_labels=rows, column_labels=columns, title=title)
    assert set(saved_and_read(game, tmp_path_factory.getbasetemp())) == {game}


@pytest.mark.parametrize("text", AWKWARD)
@pytest.mark.parametrize("payoff", [0, "1/3"])
def test_any_text_is_a_label_and_a_title(tmp_path, text, payoff):
    game = Game([[payoff]], row_labels=[text], column_labels=[text], title=text)
    assert set(saved_and_read(game, tmp_path)) == {game}


def test_a_spreadsheet_finds_no_formula_date_or_long_number(tmp_path):
    labels = ["=1+1", "1-2", "Mar 3", "Up"]
    write_game(Game([["1/3", 10**11, "-1/8", 7]], column_labels=labels), tmp_path / "a.csv")
    assert list(csv.reader((tmp_path / "a.csv").read_text().splitlines())) == [
        ["row\\column", "'=1+1", "'1-2", "'Mar 3", "Up"],
        ["r1", "'1/3", "'100000000000", "-0.125", "7"],
    ]


def test_no_formula_appears_where_semicolons_split_the_line(tmp_path):
    game = Game([[1, 2]], column_labels=["a;=1+1;", 'b; "@x'])
    write_game(game, tmp_path / "g.csv")
    pieces = (tmp_path / "g.csv").read_text().split(";")
    assert not any(piece.lstrip(' "').startswith(("=", "@")) for piece in pieces)
    assert read_game(tmp_path / "g.csv") == game


def test_typed_apostrophes_and_backslashes_stay():
    game = parse_table("row\\column,'t Hooft,up\\right,'a\\q\nx,1,2,3")
    assert game.column_labels == ("'t Hooft", "up\\right", "'a\\q")


def test_nfg_lists_the_first_player_fastest(tmp_path):
    write_game(Game([[1, 2], [3, "0.5"]], [[5, 6], [7, 8]]), tmp_path / "a.nfg")
    assert (tmp_path / "a.nfg").read_text().endswith("\n1 5 3 7\n2 6 1/2 8\n")


def test_json_numbers_survive_a_reader_of_doubles(tmp_path):
    write_game(Game([[-3, 2**53 + 1, "0.1"]]), tmp_path / "a.json.gz")
    data = json.loads(gzip.decompress((tmp_path / "a.json.gz").read_bytes()), parse_int=float)
    assert data["A"] == [[-3, "9007199254740993", "1/10"]]


@pytest.mark.parametrize("format", GAME_FORMATS)
def test_a_named_format_reads_back_under_any_name(tmp_path, format):
    game = Game([[Fraction(10**5000, 3), 1]], title="NFG 1 R")
    write_game(game, tmp_path / "game.txt", format)
    assert read_game(tmp_path / "game.txt") == game


@pytest.mark.parametrize(
    ("game", "name", "format", "message"),
    [
        (Game([[10**140_000]]), "a.csv", None, "does not fit in a cell.*use JSON"),
        (Game([[1]], title="x" * 140_000), "a.tsv", None, "does not fit in a cell"),
        (Game([[1 << 4 * limits.DIGITS]]), "a.json", None, "at most 1,000,000 digits"),
        (Game([[1]], row_labels=["\ud800"]), "a.nfg", None, "surrogate"),
        (Game([[1]]), "a.xlsx", None, "end the name with"),
        (Game([[1]]), "a.csv", "json", "would be read as csv"),
        (Game([[1]]), "a.csv", "xml", "unknown"),
        ([[1]], "a.csv", None, "expected a Game"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, game, name, format, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=message):
        write_game(game, tmp_path / name, format)
    assert (tmp_path / name).read_text() == "old"


def test_a_file_too_large_to_read_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        write_game(Game([[1]]), tmp_path / "a.nfg.gz")
    assert not list(tmp_path.iterdir())


def test_the_corner_may_be_retyped():
    game = parse_table("Game 1 2\nRow \\ Column,a,b\nx,'1/3,'1/7")
    assert game == Game(
        [["1/3", "1/7"]], row_labels=["x"], column_labels=["a", "b"], title="Game 1 2"
    )
