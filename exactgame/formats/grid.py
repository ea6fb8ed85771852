"""Delimited text as lines of cells. Nothing here knows what a cell means."""

import csv
import io
import re
from typing import NamedTuple

from exactgame.errors import InputError

_QUOTED = re.compile(r'"[^"]*"')
_QUOTED_OR_BRACKETED = re.compile(r'"[^"]*"|(?<![^,\s])(\([^()"\n;\t]*\))(?= *(?:[,(\t]|$))')
_DECLARATION = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_COMMENT = re.compile(r'"?#(\s|$)')


class Line(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    lines: list[Line]
    delimiter: str


def parse_grid(text: str) -> Grid:
    """The lines that hold something, without blank cells on their right or a blank margin.

    >>> parse_grid("# made by hand\\n;1;2;\\n;;;\\n;3;4;").lines
    [Line(number=2, cells=['1', '2']), Line(number=4, cells=['3', '4'])]
    """
    if "\0" in text:
        raise InputError('the file is not UTF-8 text; save it as UTF-8 or "CSV UTF-8"')
    texts = ["\n" if _COMMENT.match(line) else line for line in io.StringIO(text, newline=None)]
    if texts and (declared := _DECLARATION.fullmatch(texts[0])):
        delimiter, texts[0] = declared[1], "\n"
    else:
        delimiter = _delimiter(texts)
    if delimiter == " ":
        texts = [line.replace("\t", " ").strip() + "\n" for line in texts]
    if delimiter in ", " and "(" in text:
        texts = [_QUOTED_OR_BRACKETED.sub(_quote, line) for line in texts]
    lines = _split(texts, delimiter)
    if not lines:
        raise InputError("the file holds no table")
    margin = min(next(i for i, cell in enumerate(cells) if cell.strip()) for _, cells in lines)
    if margin:
        lines = [Line(number, cells[margin:]) for number, cells in lines]
    return Grid(lines, delimiter)


def _delimiter(texts: list[str]) -> str:
    """Judged by the last two lines, which a title or a stray mark in one label cannot sway."""
    last = [_bare(line) for line in [line for line in texts if line.strip()][-2:]]
    for agree in (all, any):
        for delimiter in "\t;,":
            if agree(_separates(delimiter, line) for line in last):
                return delimiter
    return " "


def _bare(line: str) -> str:
    return re.sub(r"\([^()]*\)", "x", _QUOTED.sub("x", line)).strip()


def _separates(delimiter: str, line: str) -> bool:
    # In "1,<tab>2" the tab only aligns the columns.
    return delimiter in re.sub(r"([,;])\s+", r"\1", line)


def _quote(match: re.Match[str]) -> str:
    """Keep a bracketed cell such as (3, 1) in one piece."""
    return f'"{match[1]}"' if match[1] else match[0]


def _split(texts: list[str], delimiter: str) -> list[Line]:
    if delimiter == '"':
        raise InputError("line 1: a quotation mark cannot separate cells; use a comma")
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    lines = []
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                lines.append(Line(reader.line_num, cells))
    except csv.Error as error:
        raise InputError(
            f"line {reader.line_num}: {error}; close any open quote, and use JSON for numbers "
            "this long"
        ) from None
    return lines
