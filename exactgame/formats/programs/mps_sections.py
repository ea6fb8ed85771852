"""The layout of an MPS file: its sections, and the fields of a line."""

import re
from collections.abc import Callable, Container, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.numbers import describe

_DATA = ("ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA")
# These may have their value on the header's own line.
_SETTINGS = ("NAME", "OBJSENSE", "OBJNAME")
_SECTIONS = len(_DATA + _SETTINGS)
_NOT_LINEAR = {
    **dict.fromkeys(("QUADOBJ", "QMATRIX", "QSECTION", "QCMATRIX"), "quadratic terms"),
    **dict.fromkeys(("SOS", "SETS"), "special ordered sets (SOS)"),
    "CSECTION": "cones",
    "INDICATORS": "indicator constraints",
}

# A leading newline is found much faster than ^ is.
_COMMENT_LINE = re.compile(r"\n\*.*")
_TRAILING_COMMENT = re.compile(r"[ \t]\$(?!\S).*")
_DOLLAR_WORD = re.compile(r"(?<=\s)\$\S*")
_TWO_WORDS = re.compile(r"\s*\S+\s+\S+")
_LINES_BETWEEN_REPORTS = 10_000
_UNINDENTED = re.compile(r"\n(\S+)(.*)")

_FIELDS = itemgetter(
    slice(1, 3), slice(4, 12), slice(14, 22), slice(24, 36), slice(39, 47), slice(49, 61)
)
# Columns 73 to 80 held a card's serial number.
_GAPS = itemgetter(
    slice(1), slice(3, 4), slice(12, 14), slice(22, 24), slice(36, 39), slice(47, 49), slice(61, 72)
)


class Section(NamedTuple):
    """`lines[0]` is the rest of the header, which is line number `start` of the file."""

    start: int
    lines: list[str]


class NotFixedForm(InputError):
    """A line has text between the fields of the fixed form."""


def fixed_fields(line: str) -> list[str]:
    """The fields of a fixed-form line that are not blank."""
    if "".join(_GAPS(line)).strip():
        raise NotFixedForm("text lies outside columns 2-3, 5-12, 15-22, 25-36, 40-47 and 50-61")
    return list(filter(None, map(str.strip, _FIELDS(line))))


def column_fields() -> Callable[[str], list[str]]:
    """`fixed_fields` for the lines of COLUMNS in turn, where a blank name means the last one."""
    column = ""

    def split(line: str) -> list[str]:
        nonlocal column
        fields = fixed_fields(line)
        if line[:12].strip():
            column = fields[0]
        elif column and len(fields) in (2, 4):
            return [column, *fields]
        return fields

    return split


def uncommented(line: str, rows: Container[str], columns: Container[str]) -> str:
    """From the third word on, one that starts with $ and is no known name opens a comment."""
    if opening := _TWO_WORDS.match(line):
        for word in _DOLLAR_WORD.finditer(line, opening.end()):
            if word[0] not in rows and word[0] not in columns:
                return line[: word.start()]
    return line


def watched(lines: Iterator[str], start: int, count: int) -> Iterator[str]:
    """The `count` lines from number `start` on, with reports of progress. None is read ahead."""

    def batch(done: int) -> Iterator[str]:
        if done:
            checkpoint("lines of the file", start + done - 1)
        return islice(lines, _LINES_BETWEEN_REPORTS)

    return chain.from_iterable(map(batch, range(0, count, _LINES_BETWEEN_REPORTS)))


def split_sections(text: str) -> dict[str, Section]:
    """The sections by name, with comments blanked."""
    text = _COMMENT_LINE.sub("\n", "\n" + text)
    if "$" in text:
        text = _TRAILING_COMMENT.sub("", text)
    # One header more than there are sections is sure to be refused.
    headers = list(islice(filter(_is_header, _UNINDENTED.finditer(text)), _SECTIONS + 1))
    ends = [*(header.start() for header in headers), len(text)]
    preamble = Section(0, text[: ends[0]].split("\n"))
    _require_blank(preamble, "expected a section such as NAME or ROWS, starting in column 1")

    sections: dict[str, Section] = {}
    start = len(preamble.lines)
    for header, end in zip(headers, ends[1:]):
        name = header[1].upper()
        if name in _NOT_LINEAR:
            raise InputError.at(
                f"line {start}",
                f"{_NOT_LINEAR[name]} are not part of a linear program",
                f"remove the {name} section",
            )
        if name not in _DATA + _SETTINGS:
            raise InputError.at(
                f"line {start}",
                f"{describe(header[1])} is not a section",
                f"use one of {', '.join(_DATA)}",
            )
        if "ENDATA" in sections:
            raise InputError.at(f"line {start}", "text follows ENDATA", "remove it")
        if name in sections:
            raise InputError.at(f"line {start}", f"a second {name} section", "merge the two")
        sections[name] = Section(start, text[header.end(1) : end].split("\n"))
        start += len(sections[name].lines)

    if "ENDATA" not in sections:
        last = max(1, text.rstrip().count("\n"))
        raise InputError.at(f"line {last}", "the file ends without ENDATA, so it may be cut short")
    _require_blank(sections["ENDATA"], "text follows ENDATA", "remove it")
    for name in ("ROWS", "COLUMNS"):
        if name not in sections:
            raise InputError.at(f"line {sections['ENDATA'].start}", f"there was no {name} section")
    if "NAME" in sections:
        title = sections["NAME"]
        _require_blank(Section(title.start + 1, title.lines[1:]), "expected ROWS in column 1")
    return sections


def _is_header(line: re.Match[str]) -> bool:
    """Free-form data may start in column 1 too, even with a set that is called RHS."""
    word, rest = line[1].upper(), line[2].split(maxsplit=1)
    if not rest:
        return word not in ("MAX", "MIN", "MAXIMIZE", "MINIMIZE", "MAXIMISE", "MINIMISE")
    return word in _SETTINGS or (word in _NOT_LINEAR and (len(rest) == 1 or word == "CSECTION"))


def _require_blank(section: Section, problem: str, remedy: str | None = None) -> None:
    for number, line in enumerate(section.lines, section.start):
        if line.strip():
            raise InputError.at(f"line {number}", problem, remedy)
