"""Read the gains of experts from a table: a line for each round, a column for each expert."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from exactgame.errors import InputError
from exactgame.formats.cells import is_label
from exactgame.formats.files import FilePath, check_path, located, read_text
from exactgame.formats.grid import parse_grid
from exactgame.formats.table import parse_table
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import describe, rational
from exactgame.records import Record

_CORNER = "round\\expert"
_ROUND_WORD = re.compile("rounds?|step|period|day|date|time", re.I)
# A line that begins with such a word and has something below it.
_ROUND_HEADING = re.compile(
    rf'(?:^|(?<=\r))[ ,;\t]*+"?({_ROUND_WORD.pattern})\b[^\r\n]*+(?=\s+\S)', re.I | re.M
)
_NUMBERED = 3  # a column that counts up for fewer rounds than this may well hold gains


@dataclass(frozen=True, repr=False)
class Gains(Record):
    """`gains[round][expert]`, and the experts' labels."""

    gains: Matrix
    experts: tuple[str, ...]


def read_gains(path: FilePath) -> Gains:
    """The gains in a CSV, TSV or plain text file. Experts with no label are c1, c2, ..."""
    check_path(path)
    with located(path):
        if Path(path).suffix.lower() in (".xls", ".xlsx", ".ods"):
            raise InputError('workbooks cannot be read; save the sheet as "CSV UTF-8"')
        return parse_gains(read_text(path))


def parse_gains(text: str) -> Gains:
    """A first column headed round, step, period, day, date or time labels the rounds.

    >>> parse_gains("round,Ann,Bo\\n1,0,5\\n2,1/2,3")
    Gains(gains=Matrix.of([['0', '5'], ['1/2', '3']]), experts=('Ann', 'Bo'))
    """
    heading = _round_heading(text)
    if heading:
        text = text[: heading.start(1)] + _CORNER + text[heading.end(1) :]
    table = parse_table(text)
    if "B" in vars(table):  # a second matrix was read, not derived
        raise InputError("the cells are pairs, as in a game; give each expert one gain a round")
    if heading and _labels_may_be_gains(table):
        raise InputError(
            f"the column {describe(heading[1])} is ambiguous, since its numbers do not ascend; "
            f"head it {_CORNER} if it labels the rounds, or rename it if it is an expert"
        )
    if _first_expert_counts_rounds(table):
        raise InputError(
            f"the column {describe(table.column_labels[0])} is ambiguous, since it counts up as "
            "rounds do; head it round if it numbers them, or else add such a column before it"
        )
    for i, label in enumerate(table.column_labels[1:], 1):
        if _ROUND_WORD.fullmatch(label) and _ascend([row[i] for row in table.A]):
            raise InputError(
                f"the column {describe(label)} seems to label the rounds; make it the first "
                "column, or rename it if it is an expert"
            )
    return Gains(table.A, table.column_labels)


def _round_heading(text: str) -> re.Match[str] | None:
    """The word above the rounds' labels, if it fills the first cell of a line of labels."""
    match = _ROUND_HEADING.search(text)
    if match is None:
        return None
    first, *others = parse_grid(match[0]).lines[0].cells
    return match if first.strip() == match[1] and others and all(map(is_label, others)) else None


def _labels_may_be_gains(table: Game) -> bool:
    try:
        numbers = list(map(rational, table.row_labels))
    except InputError:
        return False
    return not _ascend(numbers)


def _ascend(numbers: list[Fraction]) -> bool:
    return all(earlier < later for earlier, later in pairwise(numbers))


def _first_expert_counts_rounds(table: Game) -> bool:
    rounds, experts = table.shape
    if rounds < _NUMBERED or experts == 1 or table.column_labels[0] == "c1":
        return False
    start = table.A[0][0]
    unlabelled = table.row_labels[0] == "r1"
    return unlabelled and start in (0, 1) and all(r[0] == start + t for t, r in enumerate(table.A))
