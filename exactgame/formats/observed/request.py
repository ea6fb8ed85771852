"""What a user says about a file of observations, and is told about a guess."""

from typing import Any, NamedTuple

from exactgame.formats.tables.grid import Line
from exactgame.numbers import describe

COUNT_HEADINGS = ("count", "counts", "n", "freq", "frequency")


class OptionNames(NamedTuple):
    """How the caller's user writes each option, for the remedies."""

    column: str = "column="
    header: str = "header=True"
    no_header: str = "header=False"
    categories: str = "categories="
    crosstab: str = "crosstab=True"


class Request(NamedTuple):
    """The arguments of `read_observations`."""

    column: str | None = None
    by: str | None = None
    header: bool | None = None
    categories: Any = None
    crosstab: bool = False
    sheet: str | None = None
    words: OptionNames = OptionNames()


def assumed(first: Line, header: bool, words: OptionNames) -> str:
    taken, other = ("a header", words.no_header) if header else ("data", words.header)
    line = describe(",".join(first.cells))
    return f"Line {first.number}, {line}, is read as {taken}; if it is not, use {other}."
