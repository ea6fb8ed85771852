"""Observations in a CSV file or a workbook: one a line, or counted in a table.

A text file is streamed, so memory follows the categories and not the lines.
"""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from exactgame.beliefs.chances.categories import Categories, warn
from exactgame.beliefs.chances.observations import Observations
from exactgame.errors import InputError
from exactgame.formats.observed.columns import TOP_LINES, Tally
from exactgame.formats.observed.crosstabs import read_crosstab
from exactgame.formats.observed.request import Request
from exactgame.formats.tables.grid import Line, is_comment, parse_grid, take_delimiter
from exactgame.formats.text.files import FilePath, is_workbook, read_text, reading, text_blocks
from exactgame.numbers import flag


def read_observations(
    path: FilePath,
    column: str | None = None,
    *,
    by: str | None = None,
    header: bool | None = None,
    categories: Any = None,
    crosstab: bool = False,
    sheet: str | None = None,
) -> Observations:
    """Count a column of a CSV or .xlsx file that has one observation a line.

    `column` and `by` are headings or, with `header=False`, numbers from 1. `by` and `categories`
    are as in `Observations`. A file of one column needs no `column`; if `header` is left out too,
    a warning says how its first line was read, or an error that it is ambiguous.

    With `crosstab=True` the file is a labelled table of counts, or a column of them beside one or
    two columns of categories.
    """
    stated = None if header is None else flag(header, "header")
    request = Request(column, by, stated, categories, flag(crosstab, "crosstab"), sheet)
    observations, notes = observations_in(path, request)
    warn(notes)
    return observations


def observations_in(path: FilePath, request: Request) -> tuple[Observations, list[str]]:
    """The observations, and notes on whatever was assumed in reading them."""
    values = Categories(request.categories, request.words.categories)
    with reading(path):
        sheet = None
        if is_workbook(path, request.sheet):
            from exactgame.formats.tables.workbook import read_sheet

            sheet = read_sheet(path, request.sheet, lists=True).lines
        if request.crosstab:
            table = read_crosstab(sheet or parse_grid(read_text(path)).lines, values, request)
            return table, values.notes
        rows = csv.reader(_sheet_text(sheet)) if sheet else _text_rows(path)
        try:
            return Tally(rows, values, request).read()
        except csv.Error as error:
            place = f"line {rows.line_num}"
            raise InputError.at(place, str(error), "close any open quote") from None


def _text_rows(path: FilePath) -> Any:
    lines = chain.from_iterable(io.StringIO(block, newline="") for block in text_blocks(path))
    top = list(islice(lines, TOP_LINES))
    sample = ["" if is_comment(line) else line.rstrip("\r\n") for line in top] or [""]
    delimiter = take_delimiter(sample)
    if delimiter == '"':
        raise InputError.at("line 1", "a quotation mark cannot separate cells", "use a comma")
    if top and not sample[0]:
        top[0] = "\n"
    # Spaces belong to the categories, so a file without another delimiter has one column.
    delimiter = delimiter.replace(" ", ",")
    return csv.reader(chain(top, lines), delimiter=delimiter, skipinitialspace=True, strict=True)


def _sheet_text(lines: Sequence[Line]) -> Iterator[str]:
    """One line of CSV for each row, blank ones too, so that the numbers stay the sheet's."""
    written = 0
    for number, cells in lines:
        yield from ["\n"] * (number - written - 1)
        yield ",".join('"' + " ".join(c.splitlines()).replace('"', '""') + '"' for c in cells)
        written = number
