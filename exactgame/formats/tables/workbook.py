"""A sheet of an .xlsx workbook as lines of cells, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from fractions import Fraction
from typing import Any

from exactgame import extras, limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError, OutOfTime
from exactgame.formats.tables.cells import is_label
from exactgame.formats.tables.grid import DelimitedText, Line, is_comment, trimmed, without_margin
from exactgame.formats.text.files import FilePath, read_bytes
from exactgame.formats.text.names import Names
from exactgame.formats.text.sizes import check_count, check_exponents
from exactgame.numbers import describe, numeral

_QUOTIENT = re.compile(r"=\s*([-+]?[0-9]+)\s*/\s*([0-9]+)\s*")
_FRACTION_FORMAT = re.compile(r"[?#0]/(\?+|[1-9][0-9]*)")
# Libraries that compute nothing set this, and some of them store 0 as every formula's value.
_UNCALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
_SHOWN_DIGITS = 15  # the most that a spreadsheet shows; beyond them lies its rounding error


def read_sheet(path: FilePath, sheet: str | None, *, lists: bool = False) -> DelimitedText:
    """The named sheet, or else the only visible one that holds more than notes.

    With `lists`, one column of text is no note.
    """
    extras.require("openpyxl", "xlsx")
    data = read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and other parts that it skips
            lines = _Workbook(data).lines(sheet, lists)
    except (InputError, MemoryError, OutOfTime):
        raise
    except Exception:  # openpyxl lets through whatever a damaged part causes
        raise InputError(
            "the file is not an .xlsx workbook, or is damaged or locked by a password",
            'save it again, or save the sheet as "CSV UTF-8"',
        ) from None
    check_exponents("\t".join("\t".join(cells) for _, cells in lines))
    return DelimitedText(without_margin(lines), "\t")


def _unpacked(data: bytes) -> bytes:
    """The same archive without compression, so that no part can outgrow the size that it states."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as archive:
        parts = packed.infolist()
        size = sum(part.file_size for part in parts)
        check_count(size, limits.WORKBOOK_BYTES, "bytes in the unpacked workbook; use CSV")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as file:
                contents = file.read(part.file_size)
            if b"<!ENTITY" in contents.replace(b"\0", b""):  # they expand; no workbook has any
                raise zipfile.BadZipFile
            archive.writestr(part.filename, contents)
    return plain.getvalue()


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = _unpacked(data)
        self._cells = self._characters = 0

    def _open(self, values: bool) -> Any:
        """openpyxl gives either the formulas or their values."""
        from openpyxl import load_workbook

        file = io.BytesIO(self._data)
        return load_workbook(file, read_only=True, data_only=values, keep_links=False)

    def _rows(self, sheet: Any) -> Iterator[tuple[Any, ...]]:
        sheet.reset_dimensions()  # a wrong size in the file would cut the table short
        for number, row in enumerate(sheet.iter_rows(), 1):
            checkpoint("lines read", number)
            self._cells += len(row) or 1
            # Any number of cells may point at one long text.
            self._characters += sum(len(cell.value) for cell in row if type(cell.value) is str)
            check_count(self._characters, limits.FILE_BYTES, "characters")
            check_count(number, limits.TABLE_LINES, "lines")
            check_count(self._cells, limits.FILE_VALUES, "cells")
            yield row

    def _chosen(self, name: str | None, lists: bool) -> Any:
        sheets = self._open(values=False).worksheets
        if name is not None:
            return sheets[Names((sheet.title for sheet in sheets), "sheet").index(name, "sheet")]
        visible = (sheet for sheet in sheets if sheet.sheet_state == "visible")
        is_empty = _is_blank if lists else _is_note
        filled = [sheet for sheet in visible if not all(map(is_empty, self._rows(sheet)))]
        if len(filled) > 1:
            raise InputError(
                f"the workbook has several sheets, {describe([sheet.title for sheet in filled])}",
                "hide all but one, or name one with "
                + ("--sheet or sheet=" if lists else "sheet= in a study or in Python"),
            )
        if not filled:
            raise InputError("the file holds no table")
        return filled[0]

    def lines(self, name: str | None, lists: bool) -> list[Line]:
        sheet = self._chosen(name, lists)
        table: list[list[str]] = []
        formulas: dict[tuple[int, int], str] = {}
        for i, row in enumerate(self._rows(sheet)):
            table.append([])
            for j, cell in enumerate(row):
                if cell.data_type != "f":
                    table[i].append(_text(cell))
                elif quotient := _QUOTIENT.fullmatch(str(cell.value)):
                    table[i].append(f"{quotient[1]}/{quotient[2]}")
                else:
                    table[i].append("")
                    formulas[i, j] = cell.coordinate
            trimmed(table[i])
        if formulas:
            self._fill_in(table, formulas, sheet.title)
        lines = (Line(number, cells) for number, cells in enumerate(map(trimmed, table), 1))
        return [line for line in lines if line.cells and not is_comment(line.cells[0])]

    def _fill_in(
        self, table: list[list[str]], formulas: dict[tuple[int, int], str], title: str
    ) -> None:
        """Put in the value that the spreadsheet saved with each formula."""
        calculated = not _UNCALCULATED.search(self._data)
        for i, row in enumerate(self._rows(self._open(values=True)[title])):
            for j, cell in enumerate(row):
                if (i, j) not in formulas:
                    continue
                if not calculated or (cell.value is None and cell.data_type != "str"):
                    raise InputError.at(
                        f"cell {formulas[i, j]}",
                        "the formula has no saved value",
                        "recalculate the workbook in a spreadsheet and save it, or write the "
                        "number",
                    )
                table[i] += [""] * (j + 1 - len(table[i]))
                table[i][j] = _text(cell, computed=True)


def _is_blank(row: tuple[Any, ...]) -> bool:
    return all(cell.value is None for cell in row)


def _is_note(row: tuple[Any, ...]) -> bool:
    """Whether the row is blank, or holds one cell of plain text."""
    filled = [cell for cell in row if cell.value is not None]
    return len(filled) < 2 and all(c.data_type != "f" and is_label(_text(c)) for c in filled)


def _text(cell: Any, computed: bool = False) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        shown = _shown_fraction(value, cell.number_format)
        return shown or (f"{value:.{_SHOWN_DIGITS}g}" if computed else repr(value))
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return str(value)


def _shown_fraction(value: float, number_format: str) -> str | None:
    """The fraction that a format such as ?/? shows, if it is the stored number and no rounding."""
    if "/" in number_format and (found := _FRACTION_FORMAT.search(number_format)):
        with suppress(OverflowError, ValueError):  # of an infinity, which is refused as text
            fraction = Fraction(value).limit_denominator(10 ** len(found[1]))
            if f"{float(fraction):.{_SHOWN_DIGITS}g}" == f"{value:.{_SHOWN_DIGITS}g}":
                return numeral(fraction)
    return None
