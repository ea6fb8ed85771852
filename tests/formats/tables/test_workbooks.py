import datetime
import io
import zipfile
from fractions import Fraction

import pytest

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.gains import read_gains
from exactgame.formats.games.files import read_game
from exactgame.formats.tables.history import read_history
from exactgame.games.game import Game
from exactgame.studies.reading import read_study

openpyxl = pytest.importorskip("openpyxl")


def book(*sheets, formats=(), hidden=()):
    """The bytes of a workbook whose sheets are called S0, S1, ..."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell, number_format in formats:
            sheet[cell].number_format = number_format
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def edited(data, *replacements):
    """The workbook with bytes replaced in its parts."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        parts = {name: source.read(name) for name in source.namelist()}
        for old, new in replacements:
            assert any(old in part for part in parts.values())
            parts = {name: part.replace(old, new) for name, part in parts.items()}
        for name, part in parts.items():
            target.writestr(name, part)
    return result.getvalue()


def test_a_labelled_game_with_a_title_and_margins(saved):
    rows = [[], [None, "Bets"], [None, None, "L", "Café"], [None, "U", 0.1, "1/3"]]
    rows += [[None, "D", 1.234, -2e-20]]
    assert read_game(saved("g.XLSX", book(rows))) == Game(
        [["1/10", "1/3"], ["1.234", "-2e-20"]],
        row_labels=["U", "D"],
        column_labels=["L", "Café"],
        title="Bets",
    )


def test_a_format_never_rounds_a_number(saved):
    formats = [("A1", "# ?/?"), ("B1", "# ?/?"), ("C1", "0.0"), ("D1", "0%")]
    data = book([[4 / 3, 0.33, 0.125, 0.25, "=2/7"]], formats=formats)
    assert read_game(saved("g.xlsx", data)) == Game([["4/3", "0.33", "1/8", "1/4", "2/7"]])


def test_a_formula_gives_its_saved_value_only_if_that_was_calculated(saved):
    bare = book([[0.1, "=A1+0.2"]])
    valued = edited(bare, (b"</f><v />", b"</f><v>0.30000000000000004</v>"))
    calculated = (b' fullCalcOnLoad="1"', b"")
    assert read_game(saved("g.xlsx", edited(valued, calculated))) == Game([["0.1", "0.3"]])
    for data in (bare, valued, edited(bare, calculated)):
        with pytest.raises(InputError, match="cell B1: the formula has no saved value"):
            read_game(saved("g.xlsx", data))


def test_a_date_is_named_as_a_converted_fraction(saved):
    with pytest.raises(InputError, match="line 2, cell 2: '2024-01-03' is a date, perhaps a frac"):
        read_game(saved("g.xlsx", book([[1, 2], [3, datetime.date(2024, 1, 3)]])))


def test_one_sheet_among_several(saved):
    path = saved("g.xlsx", book([[1]], [], [[2]]))
    with pytest.raises(InputError, match=r"several sheets, \['S0', 'S2'\]"):
        read_game(path)
    assert read_game(path, sheet="s2") == Game([[2]])
    assert read_study(saved("s.toml", '[game]\rfile="g.xlsx"\rsheet="S2"')).game == Game([[2]])
    assert read_game(saved("h.xlsx", book([["Read me"]], [[1]], [[2]], hidden=[2]))) == Game([[1]])


def test_a_wrong_dimension_loses_no_cell(saved):
    data = edited(book([[1, 2], [3, 4]]), (b'ref="A1:B2"', b'ref="A1:A1"'))
    assert read_game(saved("g.xlsx", data)) == Game([[1, 2], [3, 4]])


def test_histories_and_gains(saved):
    runs = saved("h.xlsx", book([["row", "column", "times"], ["r1", "c2", 2000]]))
    assert read_history(runs, Game([[1, 2]])).runs == (((0, 1), 2000),)
    days = [[datetime.date(2024, 1, day), day, 0.5] for day in (1, 2)]
    gains = read_gains(saved("e.xlsx", book([["Date", "Ann", "Bo"], *days])))
    assert gains.experts == ("Ann", "Bo")
    assert list(gains.gains) == [(1, Fraction(1, 2)), (2, Fraction(1, 2))]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b" " * 2**17 + b"<sheetData>", "bytes in the unpacked workbook"),
        (b'<row r="1"', b'<row r="999999999"', "limit of 1,000 lines"),
        (b"<worksheet ", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet ', "damaged"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["packed", "far row", "entity", "broken"],
)
def test_bombs_and_damage(saved, monkeypatch, old, new, message):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 2**17)
    monkeypatch.setattr(limits, "TABLE_LINES", 1000)
    with pytest.raises(InputError, match=message):
        read_game(saved("g.xlsx", edited(book([[1]]), (old, new))))
