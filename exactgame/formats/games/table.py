"""A game as a table: which lines and cells are a title, labels and payoffs.

A line or column counts as labels only on good evidence. In doubt it stays with the payoffs, where
a cell that is no number is an error, so a typo never costs the game a strategy.
"""

from itertools import pairwise
from typing import NamedTuple

from exactgame.errors import InputError
from exactgame.formats.games.diagonal import filled, has_open_diagonal, stopped_gaps
from exactgame.formats.tables import numbering
from exactgame.formats.tables.cells import is_date, is_label, is_payoff, payoffs
from exactgame.formats.tables.grid import MARKDOWN, DelimitedText, Line
from exactgame.formats.tables.layout import UNSTATED, Layout
from exactgame.formats.tables.spreadsheet import MARK, from_text, names_total
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import describe

CORNER = "row\\column"

TOTALS = (
    "these are the totals of the payoffs",
    "remove them, or rename them if they are a strategy",
)


class GameTable(NamedTuple):
    """What a file gives of a game. `rows` and `columns` are the labels, if it has any."""

    A: Matrix
    B: Matrix | None = None
    rows: list[str] | None = None
    columns: list[str] | None = None
    title: str = ""
    is_numbered: bool = False  # by pandas, whose 0, 1, ... stand for no labels at all

    def game(self) -> Game:
        rows, columns = (None, None) if self.is_numbered else (self.rows, self.columns)
        return Game(self.A, self.B, row_labels=rows, column_labels=columns, title=self.title)


def game_from_grid(grid: DelimitedText, corner: str = CORNER, layout: Layout = UNSTATED) -> Game:
    """The grid as one matrix. `corner` is what messages advise for the top left cell."""
    if layout.marks == "thousands":
        grid = grid._replace(lines=list(map(numbering.joined_thousands, grid.lines)))
    return read_table(grid, layout, corner=corner).game()


def read_table(
    grid: DelimitedText, layout: Layout, diagonal: str | None = None, corner: str = CORNER
) -> GameTable:
    title, lines = split_title(*grid)
    if layout.labels is None:
        header, body, skipped = _evident_parts(lines, grid.delimiter, layout, corner)
    else:
        header = lines[0] if layout.labels in ("header", "labelled") else None
        body, skipped = lines[bool(header) :], int(layout.labels in ("index", "labelled"))
        if not body:
            raise InputError(
                f"line {lines[0].number} has labels, but no payoffs follow", "add them"
            )
    if layout.marks is None:
        numbering.refuse_split_thousands(body, skipped, grid.delimiter, layout)
    body, gaps = stopped_gaps(header, body, skipped, diagonal)
    width = common_width(body)
    if width == skipped:
        raise InputError.at(
            f"line {body[0].number}", "no payoffs found", "separate cells with commas"
        )
    _refuse_text(body, skipped)
    if layout.labels is None:
        numbering.refuse_numbering(header, body, skipped, layout)
    if header and _is_declared(header):
        body = list(map(_unmarked, body))
    A, B = payoffs(body, skipped, grid.delimiter, layout)
    if gaps:
        A, B = filled(A, gaps, diagonal), None if B is None else filled(B, gaps, diagonal)
    rows = [_label(line, 0) for line in body] if skipped else None
    columns = _column_labels(header, width - skipped, skipped) if header else None
    if skipped and _is_total(body[-1].cells[0], A):
        raise InputError.at(f"line {body[-1].number}", *TOTALS)
    if header and _is_total(header.cells[-1], A, across=True):
        raise InputError.at(f"line {header.number}, cell {len(header.cells)}", *TOTALS)
    is_numbered = not (header and _is_declared(header)) and all(
        numbering.counts_up(labels) for labels in (rows, columns) if labels
    )
    return GameTable(A, B, rows, columns, title, is_numbered)


def common_width(body: list[Line]) -> int:
    width = len(body[0].cells)
    last = body[-1]
    if width > 2 and len(last.cells) == 1 and is_label(last.cells[0]):
        raise InputError.at(
            f"line {last.number}",
            f"{describe(last.cells[0])} stands alone below the table",
            "give it its payoffs, or if it is a note, begin it with # and a space",
        )
    for number, cells in body:
        if len(cells) != width:
            raise InputError(
                f"line {number} has {len(cells)} cell{'s' * (len(cells) != 1)}, but line "
                f"{body[0].number} has {width}",
                "give every row one payoff for each column",
            )
    return width


def _refuse_text(body: list[Line], skipped: int) -> None:
    """A whole line or column of text among the payoffs is no typo, and has another remedy."""
    top = body[0]
    if len(body) == 1:
        if len(top.cells) > 1 and all(map(is_word, top.cells)):
            raise InputError(f"line {top.number} has labels, but no payoffs follow", "add them")
        return
    for j in range(max(skipped, 1), len(top.cells)):
        if all(is_word(cells[j]) or is_date(cells[j]) for _, cells in body):
            dates = is_date(top.cells[j])
            raise InputError.at(
                f"line {top.number}, cell {j + 1}",
                f"{describe(top.cells[j])} begins a column of {'dates' if dates else 'text'}",
                "move the column to the far left if it labels the rows, or else remove it"
                + ("; if a spreadsheet converted fractions, type them again as text" * dates),
            )


def is_word(cell: str) -> bool:
    return not cell.startswith(MARK) and is_label(cell)


def _is_declared(line: Line) -> bool:
    return len(line.cells) > 1 and "".join(line.cells[0].lower().split()) == CORNER


def _unmarked(line: Line) -> Line:
    label, *cells = line.cells
    return Line(line.number, [label, *(cell.removeprefix(MARK) for cell in cells)])


def _is_total(label: str, A: Matrix, across: bool = False) -> bool:
    """Whether the last row, or with `across` the last column, is named and filled as a total."""
    if not names_total(label):
        return False
    return all(sum(line[:-1]) == line[-1] for line in (A if across else A.transposed()))


def split_title(lines: list[Line], delimiter: str) -> tuple[str, list[Line]]:
    """Leading lines of text that stand alone in a cell, or above another line of text."""
    wide = any(len(line.cells) > 1 for line in lines[-2:])
    titles = []
    for line, below in pairwise(lines):
        if _is_declared(line):
            break
        texts = [cell.strip() for cell in line.cells if cell.strip()]
        alone = wide and len(line.cells) == 1 and any(map(str.isalpha, line.cells[0]))
        if not (is_label(texts[0]) and (alone or (is_text(line) and is_text(below)))):
            break
        if delimiter != " " and not _is_declared(below) and _is_row_with_other_delimiter(texts[0]):
            break
        if delimiter != " " and _heads_each_column(line, lines[-1]) and not _is_declared(below):
            break
        titles.append((" " if delimiter == " " else ", ").join(texts))
    return (from_text(titles[0]) if titles else ""), lines[len(titles) :]


def is_text(line: Line) -> bool:
    return all(is_label(cell) or not cell.strip() for cell in line.cells)


def _heads_each_column(line: Line, last: Line) -> bool:
    """Such a line is no title, even above a row whose every payoff is text, such as ? or -."""
    return len(line.cells) == len(last.cells) > 2 and all(map(str.strip, line.cells[1:]))


def _is_row_with_other_delimiter(cell: str) -> bool:
    pieces = cell.replace(";", " ").replace(",", " ").split()
    return len(pieces) > 2 and all(map(is_payoff, pieces[1:]))


def _evident_parts(
    lines: list[Line], delimiter: str, layout: Layout, declared: str
) -> tuple[Line | None, list[Line], int]:
    """The line of column labels, the lines of payoffs, and how many labels begin each of those."""
    top, *rest = lines
    corner, *heads = top.cells
    starts = [line.cells[0] for line in rest]
    labelled_rows = bool(rest) and all(map(is_label, starts))
    labelled_columns = bool(heads) and all(map(is_label, heads))
    is_chart = len(top.cells) == len(lines) > 1 and has_open_diagonal(lines)
    is_numbered = numbering.counts_up(heads) and numbering.counts_up(starts)
    if is_chart and not (labelled_rows or labelled_columns or heads == starts):
        return None, lines, 0
    if rest and "\\" in corner:
        return top, rest, 1
    is_ruled = delimiter == MARKDOWN and bool(rest) and rest[0].number > top.number + 1
    if rest and not corner.strip():
        if labelled_rows or labelled_columns or is_numbered or is_ruled:
            return top, rest, 1
        raise layout.ambiguous(
            "the empty first cell",
            "the numbers beside and below it may be labels, or a payoff may be missing",
            "labelled",
            *["bare"] * is_chart,
            at=f"line {top.number}",
        )
    if is_ruled and not labelled_columns and not (is_label(corner) and not heads):
        readings = ("index", "labelled") if labelled_rows else ("bare", "header", "labelled")
        raise layout.ambiguous(f"line {top.number}", "its headings are numbers", *readings)
    if rest and is_label(corner):
        if labelled_columns:
            if (
                labelled_rows
                and len(top.cells) == len(rest[0].cells)
                and 1 in (len(rest), len(heads))
            ):
                number, cell = (
                    (rest[0].number, starts[0]) if len(rest) == 1 else (top.number, heads[0])
                )
                raise layout.ambiguous(
                    describe(cell),
                    "it may be a label or a mistyped payoff",
                    "labelled",
                    at=f"line {number}",
                )
            return top, rest, int(labelled_rows)
        if labelled_rows:
            return None, lines, 1
    if is_label(corner) and all(map(is_payoff, [*heads, *starts])) and len(lines) + len(heads) > 1:
        raise InputError.at(
            f"line {top.number}, cell 1",
            f"{describe(corner)} is not a number",
            f"correct it or, if it heads labels, write {declared} there or "
            + layout.advice("labelled" if heads else "header"),
        )
    return None, lines, 0


def _column_labels(header: Line, count: int, skipped: int) -> list[str]:
    # R and aligned text leave out the cell above the row labels.
    corner = len(header.cells) - count
    declared = not header.cells[0].strip() or "\\" in header.cells[0]
    if corner not in ((1,) if declared else (0, skipped)):
        raise InputError.at(
            f"line {header.number}",
            f"the labels do not match the {count} columns of payoffs below",
            "give each column one label",
        )
    return [_label(header, position) for position in range(corner, len(header.cells))]


def _label(line: Line, position: int) -> str:
    if label := line.cells[position].strip():
        return from_text(label)
    raise InputError.at(
        f"line {line.number}, cell {position + 1}", "the label is empty", "fill it in"
    )
