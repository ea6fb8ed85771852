"""Read the gains of experts from a table: a line for each round, a column for each expert."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from exactgame.errors import InputError
from exactgame.formats.games.bare import bare_game
from exactgame.formats.games.table import game_from_grid
from exactgame.formats.tables.cells import is_label
from exactgame.formats.tables.grid import DelimitedText, parse_grid
from exactgame.formats.tables.layout import Layout
from exactgame.formats.text.files import FilePath, is_workbook, read_text, reading
from exactgame.games.game import Game
from exactgame.learning.experts.gain_table import ROUND_WORD
from exactgame.matrices import Matrix
from exactgame.numbers import describe, rational
from exactgame.records import Record

_CORNER = "round\\expert"


@dataclass(frozen=True, repr=False)
class Gains(Record):
    """`gains[round][expert]`, and the experts' labels."""

    gains: Matrix
    experts: tuple[str, ...]


def read_gains(path: FilePath, *, sheet: str | None = None, layout: str | None = None) -> Gains:
    """The gains in a CSV, TSV, plain text or .xlsx file. Experts with no label are c1, c2, ..."""
    with reading(path):
        if is_workbook(path, sheet):
            from exactgame.formats.tables.workbook import read_sheet

            return _gains(read_sheet(path, sheet), Layout.of(layout))
        return parse_gains(read_text(path), layout)


def parse_gains(text: str, layout: str | None = None) -> Gains:
    """A first column headed round, step, period, day, date or time labels the rounds.

    >>> parse_gains("round,Ann,Bo\\n1,0,5\\n2,1/2,3")
    Gains(gains=Matrix.of([['0', '5'], ['1/2', '3']]), experts=('Ann', 'Bo'))
    """
    bare = bare_game(text) if layout is None else None
    return (
        Gains(bare.A, bare.column_labels) if bare else _gains(parse_grid(text), Layout.of(layout))
    )


def _gains(grid: DelimitedText, stated: Layout) -> Gains:
    if stated.form not in (None, "single"):
        raise InputError.at("layout", f"gains are one table, so {stated.form} does not apply")
    heading = None if stated.labels else _declare_rounds(grid)
    table = game_from_grid(grid, _CORNER, stated)
    if "B" in vars(table):  # a second matrix was read, not derived
        raise InputError("the cells are pairs, as in a game", "give each expert one gain a round")
    if heading and _labels_may_be_gains(table):
        column = f"the column {describe(heading)}"
        raise stated.ambiguous(column, "its numbers do not ascend", "header", "labelled")
    for i, label in enumerate(() if stated.labels else table.column_labels[1:], 1):
        if ROUND_WORD.fullmatch(label) and _ascend([row[i] for row in table.A]):
            raise InputError(
                f"the column {describe(label)} seems to label the rounds",
                "make it the first column, or rename it if it is an expert",
            )
    return Gains(table.A, table.column_labels)


def _declare_rounds(grid: DelimitedText) -> str | None:
    """Replace the word above the rounds' labels by the corner, and return it."""
    for _, cells in grid.lines[:-1]:
        word = cells[0].strip()
        if ROUND_WORD.fullmatch(word) and len(cells) > 1:
            if not all(map(is_label, cells[1:])):
                return None
            cells[0] = _CORNER
            return word
    return None


def _labels_may_be_gains(table: Game) -> bool:
    try:
        numbers = list(map(rational, table.row_labels))
    except InputError:
        return False
    return not _ascend(numbers)


def _ascend(numbers: list[Fraction]) -> bool:
    return all(earlier < later for earlier, later in pairwise(numbers))
