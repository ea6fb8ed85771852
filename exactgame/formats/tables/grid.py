"""Delimited text as lines of cells. Nothing here knows what a cell means."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.text.files import NOT_UTF8, with_line_feeds
from exactgame.formats.text.sizes import check_count, check_exponents, word_count

_QUOTED = re.compile(r'"[^"]*"')
_QUOTED_OR_BRACKETED = re.compile(r'"[^"]*"|(?<![^,\s])(\([^()"\n;\t]*\))(?= *(?:[,(\t]|$))')
_DECLARATION = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_COMMENT = re.compile(r'"?#(\s|$)|\s*//')
_RULE = re.compile(r"(?=.*\|)[ \t|:+]*+-[- \t|:+]*+")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|__|[*`$])(.+?)\1")
_SAMPLE = 2**18  # characters of a line; more than the longest cell, so it shows the delimiter
_SHARED = 2**16  # tables repeat their cells, so this many different ones are held only once

MARKDOWN = "|"


class Line(NamedTuple):
    number: int
    cells: list[str]


class DelimitedText(NamedTuple):
    lines: list[Line]
    delimiter: str


def parse_grid(text: str) -> DelimitedText:
    """The lines that hold something, without blank cells on their right or a blank margin.

    >>> parse_grid("# made by hand\\n;1;2;\\n;;;\\n;3;4;").lines
    [Line(number=2, cells=['1', '2']), Line(number=4, cells=['3', '4'])]
    """
    if "\0" in text:
        raise InputError(*NOT_UTF8)
    check_exponents(text)
    texts = ["" if _COMMENT.match(line) else line for line in text_lines(text)]
    if "|" in text and any(map(_RULE.fullmatch, texts)):
        check_count(text.count("|"), limits.FILE_VALUES, "cells")
        return DelimitedText(without_margin(_markdown(texts)), MARKDOWN)
    delimiter = take_delimiter(texts)
    check_count(_separators(text, delimiter), limits.FILE_VALUES, "cells")
    if delimiter == " ":
        texts = [line.replace("\t", " ").strip() for line in texts]
    return DelimitedText(without_margin(_split(texts, delimiter)), delimiter)


def take_delimiter(texts: list[str]) -> str:
    """The delimiter that the lines show, or that the first declares, which is then blanked."""
    if declared := _DECLARATION.fullmatch(texts[0]):
        texts[0] = ""
        return declared[1]
    return _delimiter(texts)


def text_lines(text: str) -> list[str]:
    text = with_line_feeds(text)
    check_count(text.count("\n"), limits.TABLE_LINES, "lines")
    return text.split("\n")


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def trimmed(cells: list[str]) -> list[str]:
    """The same list, once the blank cells on its right are removed."""
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def without_margin(lines: list[Line]) -> list[Line]:
    if not lines:
        raise InputError("the file holds no table")
    margin = min(next(i for i, cell in enumerate(cells) if cell.strip()) for _, cells in lines)
    return [Line(number, cells[margin:]) for number, cells in lines] if margin else lines


def _markdown(texts: list[str]) -> list[Line]:
    """The lines down to the last of the table, without its rules, outer bars and emphasis."""
    while "|" not in texts[-1]:
        texts.pop()
    lines = []
    for number, text in enumerate(map(str.strip, texts), 1):
        checkpoint("lines read", number)
        if _RULE.fullmatch(text) or text.startswith(("#", "```")):
            continue
        check_count(text.count("|"), limits.LINE_CELLS, "cells in one line")
        cells = _BAR.split(text.removeprefix("|"))
        if cells := trimmed([_unmarked(cell.strip()) for cell in cells]):
            lines.append(Line(number, cells))
    return lines


def _unmarked(cell: str) -> str:
    """Emphasis goes, unless it stands inside a word or a number."""

    def inner(found: re.Match[str]) -> str:
        beside = cell[: found.start()][-1:] + cell[found.end() :][:1]
        return found[0] if any(map(str.isalnum, beside)) else found[2]

    return _EMPHASIS.sub(inner, cell[:_SAMPLE]).replace("\\|", "|") + cell[_SAMPLE:]


def _separators(text: str, delimiter: str) -> int:
    return word_count(text) if delimiter == " " else text.count(delimiter)


def _delimiter(texts: list[str]) -> str:
    """Judged by the last two lines, which a title or a stray mark in one label cannot sway."""
    last = [_bare(line[:_SAMPLE]) for line in [line for line in texts if line.strip()][-2:]]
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
        raise InputError.at("line 1", "a quotation mark cannot separate cells", "use a comma")
    lines: list[Line] = []
    known: dict[str, str] = {}
    width = 0

    def source() -> Iterator[str]:
        """A quoted cell may join many lines of text into one line of cells."""
        nonlocal width
        for text in texts:
            width += len(text) if len(text) < _SAMPLE else _separators(text, delimiter)
            check_count(width, limits.LINE_CELLS, "cells in one line")
            if delimiter in ", " and "(" in text:
                text = _QUOTED_OR_BRACKETED.sub(_quote, text)
            yield text + "\n"

    reader = csv.reader(source(), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            width = 0
            checkpoint("lines read", reader.line_num)
            if trimmed(cells):
                share = known.setdefault if len(known) < _SHARED else known.get
                lines.append(Line(reader.line_num, list(map(share, cells, cells))))
    except csv.Error as error:
        raise InputError.at(
            f"line {reader.line_num}",
            str(error),
            "close any open quote, and use JSON for numbers this long",
        ) from None
    return lines
