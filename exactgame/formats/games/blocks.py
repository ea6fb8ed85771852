"""A game as two matrices in one table: A above B, or A beside B."""

import re
from collections.abc import Sequence
from itertools import pairwise

from exactgame.errors import InputError
from exactgame.formats.games.table import GameTable, is_text, read_table, split_title
from exactgame.formats.tables.cells import is_label
from exactgame.formats.tables.grid import DelimitedText, Line, trimmed, without_margin
from exactgame.formats.tables.layout import Layout
from exactgame.matrices import Matrix
from exactgame.numbers import describe

Blocks = tuple[list[Line], list[Line]]

_ROW_PLAYER = re.compile(r"\b(row|first|player ?(1|i|a))\b|^A\W*$", re.IGNORECASE)
_COLUMN_PLAYER = re.compile(r"\b(column|second|player ?(2|ii|b))\b|^B\W*$", re.IGNORECASE)


def two_block_table(grid: DelimitedText, layout: Layout, diagonal: str | None) -> GameTable | None:
    """None if the table is one block. Two are A and B if their labels or the layout say so."""
    data = [line for line in grid.lines if not is_text(line)]
    for form, cut in ("side-by-side", _beside), ("stacked", _above):
        is_stated = layout.form == form
        if layout.form not in (None, form) or len(data) < 2 - is_stated:
            continue
        if not (blocks := cut(grid.lines, data, is_stated)):
            continue
        is_bare = not any(map(_has_labels, split_title(blocks[1], grid.delimiter)[1]))
        if is_stated or not is_bare:
            first, second = (
                read_table(DelimitedText(without_margin(lines), grid.delimiter), layout, diagonal)
                for lines in blocks
            )
            is_adjacent = blocks[1][0].number == blocks[0][-1].number + 1
            is_parted = second.columns or second.title or not is_adjacent
            if is_stated or (is_parted and _share_labels(first, second)):
                return _joined(first, second)
            if _share_labels(first, second):
                raise layout.ambiguous("the table", "its labels come twice", form)
            if form == "stacked" and first.rows and first.columns and not second.columns:
                return None  # new strategies under the same headings
        # A caption between the blocks can be no row of one matrix.
        can_be_one = form == "side-by-side" or not any(map(is_text, blocks[1]))
        reason = "it has two blocks of one shape"
        raise layout.ambiguous("the table", reason, form, *["single"] * can_be_one)
    if layout.form in ("stacked", "side-by-side"):
        raise InputError.at("layout", f"the table does not part into two {layout.form} matrices")
    if layout.form is None and not any(map(_has_labels, data)):
        _refuse_more_blocks(data, layout)
    return None


def without_blank_columns(lines: list[Line]) -> list[Line]:
    filled = {j for _, cells in lines for j, cell in enumerate(cells) if cell.strip()}
    return [Line(n, [cell for j, cell in enumerate(cells) if j in filled]) for n, cells in lines]


def _has_labels(line: Line) -> bool:
    return is_label(line.cells[0]) or not line.cells[0].strip()


def _steps(lines: list[Line]) -> list[int]:
    return [below.number - above.number for above, below in pairwise(lines)]


def _above(lines: list[Line], data: list[Line], is_stated: bool) -> Blocks | None:
    """The halves, if blank lines or text part them, or the second repeats the first's labels."""
    half, odd = divmod(len(data), 2)
    if odd or (half < 2 and not is_stated):
        return None
    steps = _steps(data)
    starts = [cells[0] for _, cells in data]
    repeats = starts[:half] == starts[half:] and _has_labels(data[0]) and len(set(starts)) == half
    if not (is_stated or repeats or steps[half - 1] > min(steps)):
        return None
    cut = lines.index(data[half - 1]) + 1
    return lines[:cut], lines[cut:]


def _beside(lines: list[Line], data: list[Line], is_stated: bool) -> Blocks | None:
    """The parts left and right of a blank column, if they are as wide but for the labels."""
    width = max(len(cells) for _, cells in data)
    blank = [j for j, cell in enumerate(data[0].cells) if not cell.strip()]
    blank = [j for j in blank if not any("".join(cells[j : j + 1]).strip() for _, cells in data)]
    blank = [j for j in blank if j > 0]
    if blank and (is_stated or blank[0] - (width - blank[-1] - 1) in (0, _has_labels(data[-1]))):
        if blank[0] == 1 and is_label(data[-1].cells[0]):
            return None
        cut = blank[0]
    elif is_stated and width > 1:
        cut = (width + 1) // 2
    else:
        return None
    left, right = (
        [Line(number, part) for number, cells in lines if (part := trimmed(cells[side]))]
        for side in (slice(cut), slice(cut, None))
    )
    return left, without_margin(right)


def _refuse_more_blocks(data: list[Line], layout: Layout) -> None:
    steps = _steps(data)
    least = min(steps, default=0)
    ends = [0, *(i for i, step in enumerate(steps, 1) if step > least), len(data)]
    heights = {end - start for start, end in pairwise(ends)}
    if len(ends) > 3 and len(heights) == 1:
        raise layout.ambiguous("the table", f"it has {len(ends) - 1} blocks of one shape", "single")


def _share_labels(first: GameTable, second: GameTable) -> bool:
    own = [set(labels) for labels in (first.rows, first.columns) if labels]
    return any(set(labels) in own for labels in (second.rows, second.columns) if labels)


def _joined(first: GameTable, second: GameTable) -> GameTable:
    """The second matrix is matched to the first by its labels, if both have any."""
    if first.B is not None or second.B is not None:
        raise InputError("the table has two blocks of pairs, which are two games", "keep one")
    is_reversed = _COLUMN_PLAYER.search(first.title) and _ROW_PLAYER.search(second.title)
    if is_reversed and not _ROW_PLAYER.search(first.title):
        first, second = second, first
    B, rows, columns = second.A, second.rows, second.columns
    if rows and first.columns and set(rows) == set(first.columns) != set(first.rows or ()):
        B, rows, columns = B.transposed(), columns, rows
    if B.shape != first.A.shape:
        shapes = ("{}x{}".format(*matrix.shape) for matrix in (first.A, B))
        raise InputError("the first matrix is {}, but the second is {}".format(*shapes))
    B = columns_in_order(B.transposed(), rows, first.rows).transposed()
    B = columns_in_order(B, columns, first.columns)
    title = "" if second.title else first.title  # two captions name the matrices, not the game
    return first._replace(
        B=B, rows=first.rows or rows, columns=first.columns or columns, title=title
    )


def columns_in_order(
    matrix: Matrix, labels: Sequence[str] | None, wanted: Sequence[str] | None
) -> Matrix:
    if not labels or not wanted or labels == wanted:
        return matrix
    if differing := sorted(set(labels) ^ set(wanted)):
        raise InputError(
            f"only one matrix has the label {describe(differing[0])}", "give both the same labels"
        )
    position = {label: i for i, label in enumerate(labels)}
    return Matrix.of([[row[position[label]] for label in wanted] for row in matrix])
