"""A game as a table: which lines and cells are a title, labels and payoffs.

A line or column counts as labels only on good evidence. In doubt it stays with the payoffs, where
a cell that is no number is an error, so a typo never costs the game a strategy.
"""

from itertools import pairwise

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats import numbering
from exactgame.formats.cells import is_date, is_label, is_payoff, large_integer_matrix, payoffs
from exactgame.formats.grid import Grid, Line, parse_grid, text_lines
from exactgame.formats.sizes import check_count
from exactgame.formats.spreadsheet import MARK, from_text, names_total
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import describe

CORNER = "row\\column"

_DECLARE = f"if the first line and column are labels, put {CORNER} in the top left cell"
_TOTALS = "these are the totals of the payoffs; remove them, or rename them if they are a strategy"


def parse_table(text: str) -> Game:
    """The game in comma-, semicolon-, tab- or space-separated text.

    >>> parse_table(",Left,Right\\nUp,1,2\\nDown,0,3").row_labels
    ('Up', 'Down')
    """
    return bare_game(text) or game_from_grid(parse_grid(text))


def bare_game(text: str) -> Game | None:
    """A short cut for many integers between commas, since splitting them is the slow part."""
    rows = text_lines(text.rstrip("\r\n"))
    width = rows[0].count(",") + 1
    if width > limits.STRATEGIES or text.count(",") != len(rows) * (width - 1):
        return None
    check_count(len(rows) * width, limits.FILE_VALUES, "cells")
    bare = large_integer_matrix(rows, width, ",")
    if bare is None or numbering.may_split_thousands(text, ","):
        return None
    top, left = rows[0].split(","), [row.partition(",")[0] for row in rows]
    if numbering.counts_up(top) or numbering.counts_up(left):
        numbering.refuse_bare_numbering([Line(n, row.split(",")) for n, row in enumerate(rows, 1)])
    return Game(bare)


def game_from_grid(grid: Grid, corner: str = CORNER) -> Game:
    """`corner` is what messages advise for the top left cell."""
    title, lines = _title(*grid)
    header, body, skipped = _layout(lines)
    numbering.refuse_split_thousands(body, skipped, grid.delimiter)
    width = _width(body)
    if width == skipped:
        raise InputError(f"line {body[0].number}: no payoffs found; separate cells with commas")
    _refuse_text(body, skipped)
    if not skipped and not header:
        numbering.refuse_bare_numbering(body)
    elif not skipped and header and width > 1:
        heading = header.cells[0].strip()
        numbering.refuse_numbered_rows(heading, [line.cells[0] for line in body], corner)
    if header and _is_declared(header):
        body = list(map(_unmarked, body))
    A, B = payoffs(body, skipped, grid.delimiter)
    game = Game(
        A,
        B,
        row_labels=[_label(line, 0) for line in body] if skipped else None,
        column_labels=_column_labels(header, width - skipped, skipped) if header else None,
        title=title,
    )
    if skipped and _is_total(body[-1].cells[0], game.A):
        raise InputError(f"line {body[-1].number}: {_TOTALS}")
    if header and _is_total(header.cells[-1], game.A, across=True):
        raise InputError(f"line {header.number}, cell {len(header.cells)}: {_TOTALS}")
    return game


def _width(body: list[Line]) -> int:
    width = len(body[0].cells)
    last = body[-1]
    if width > 2 and len(last.cells) == 1 and is_label(last.cells[0]):
        raise InputError(
            f"line {last.number}: {describe(last.cells[0])} stands alone below the table; give it "
            "its payoffs, or if it is a note, begin it with # and a space"
        )
    for number, cells in body:
        if len(cells) != width:
            raise InputError(
                f"line {number} has {len(cells)} cell{'s' * (len(cells) != 1)}, "
                f"but line {body[0].number} has {width}; "
                "give every row one payoff for each column"
            )
    return width


def _refuse_text(body: list[Line], skipped: int) -> None:
    """A whole line or column of text among the payoffs is no typo, and has another remedy."""
    top = body[0]
    if len(body) == 1:
        if len(top.cells) > 1 and all(map(_is_word, top.cells)):
            raise InputError(f"line {top.number} has labels, but no payoffs follow; add them")
        return
    for j in range(max(skipped, 1), len(top.cells)):
        if all(_is_word(cells[j]) or is_date(cells[j]) for _, cells in body):
            dates = is_date(top.cells[j])
            raise InputError(
                f"line {top.number}, cell {j + 1}: {describe(top.cells[j])} begins a column of "
                f"{'dates' if dates else 'text'}; move the column to the far left if it labels the "
                "rows, or else remove it"
                + ("; if a spreadsheet converted fractions, type them again as text" * dates)
            )


def _is_word(cell: str) -> bool:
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


def _title(lines: list[Line], delimiter: str) -> tuple[str, list[Line]]:
    """Leading lines of text that stand alone in a cell, or above another line of text."""
    wide = any(len(line.cells) > 1 for line in lines[-2:])
    titles = []
    for line, below in pairwise(lines):
        if _is_declared(line):
            break
        filled = [cell.strip() for cell in line.cells if cell.strip()]
        alone = wide and len(line.cells) == 1 and any(map(str.isalpha, line.cells[0]))
        if not (is_label(filled[0]) and (alone or (_is_text(line) and _is_text(below)))):
            break
        if delimiter != " " and not _is_declared(below) and _is_row_with_other_delimiter(filled[0]):
            break
        if delimiter != " " and _heads_each_column(line, lines[-1]) and not _is_declared(below):
            break
        titles.append((" " if delimiter == " " else ", ").join(filled))
    return (from_text(titles[0]) if titles else ""), lines[len(titles) :]


def _is_text(line: Line) -> bool:
    return all(is_label(cell) or not cell.strip() for cell in line.cells)


def _heads_each_column(line: Line, last: Line) -> bool:
    """Such a line is no title, even above a row whose every payoff is text, such as ? or -."""
    return len(line.cells) == len(last.cells) > 2 and all(map(str.strip, line.cells[1:]))


def _is_row_with_other_delimiter(cell: str) -> bool:
    pieces = cell.replace(";", " ").replace(",", " ").split()
    return len(pieces) > 2 and all(map(is_payoff, pieces[1:]))


def _layout(lines: list[Line]) -> tuple[Line | None, list[Line], int]:
    """The line of column labels, the lines of payoffs, and how many labels begin each of those."""
    top, *rest = lines
    corner, *heads = top.cells
    starts = [line.cells[0] for line in rest]
    labelled_rows = bool(rest) and all(map(is_label, starts))
    labelled_columns = bool(heads) and all(map(is_label, heads))
    if rest and "\\" in corner:
        return top, rest, 1
    if rest and not corner.strip():
        if labelled_rows or labelled_columns:
            return top, rest, 1
        raise InputError(
            f"line {top.number}: the first cell is empty and numbers lie beside and below it, "
            f"which is ambiguous; {_DECLARE}, or else fill in the missing payoff"
        )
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
                raise InputError(
                    f"line {number}: {describe(cell)} is ambiguous, since it may be a label or "
                    f"a mistyped payoff; {_DECLARE}"
                )
            return top, rest, int(labelled_rows)
        if labelled_rows:
            return None, lines, 1
    if is_label(corner) and all(map(is_payoff, [*heads, *starts])) and len(lines) + len(heads) > 1:
        raise InputError(
            f"line {top.number}, cell 1: {describe(corner)} is not a number; correct it or, "
            f"{_DECLARE}"
        )
    return None, lines, 0


def _column_labels(header: Line, count: int, skipped: int) -> list[str]:
    # R and aligned text leave out the cell above the row labels.
    corner = len(header.cells) - count
    declared = not header.cells[0].strip() or "\\" in header.cells[0]
    if corner not in ((1,) if declared else (0, skipped)):
        raise InputError(
            f"line {header.number}: the labels do not match the {count} columns of payoffs "
            "below; give each column one label"
        )
    return [_label(header, position) for position in range(corner, len(header.cells))]


def _label(line: Line, position: int) -> str:
    if label := line.cells[position].strip():
        return from_text(label)
    raise InputError(f"line {line.number}, cell {position + 1}: the label is empty; fill it in")
