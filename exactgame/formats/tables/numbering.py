"""Numbers in a table that may be no payoffs: a numbering of the lines, or half of a 1,000."""

import re
from collections.abc import Sequence

from exactgame.formats.tables.grid import Line
from exactgame.formats.tables.layout import Layout
from exactgame.numbers import describe

_INDEX_HEADING = re.compile(r"index|unnamed: 0|id|no\.|#|row|player|strategy|action", re.I)
_GROUP = re.compile(r"[0-9]{3}(\.[0-9]+)?")
_LEADING_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})*")
_PANDAS = "0, 1, ... may be payoffs or the numbers that pandas gives to"


def counts_up(cells: Sequence[str], start: int = 0) -> bool:
    return all(cell.strip() == str(number) for number, cell in enumerate(cells, start))


def refuse_numbering(header: Line | None, body: list[Line], skipped: int, layout: Layout) -> None:
    """Payoffs larger than 2x2 whose first line or column is 0, 1, 2, ... are ambiguous.

    A side that has labels is not in doubt. Below a heading, people also count from 1.
    """
    top, left = body[0].cells[skipped:], [cells[0] for _, cells in body]
    is_larger = min(len(top), len(left)) >= 2 and max(len(top), len(left)) > 2
    across = not header and is_larger and counts_up(top)
    down = not skipped and is_larger and counts_up(left)
    if across:
        readings = ["index", "labelled"] if skipped else ["bare", "header", *["index"] * down]
        raise layout.ambiguous(f"line {body[0].number}", f"{_PANDAS} columns", *readings)
    if down and not header:
        raise layout.ambiguous("the first column", f"{_PANDAS} rows", "bare", "index")
    if header and not skipped and len(top) > 1:
        heading = header.cells[0].strip()
        if down or (len(left) > 2 and counts_up(left, 1)) or _INDEX_HEADING.fullmatch(heading):
            column = f"the column {describe(heading)}"
            raise layout.ambiguous(column, "it may number the rows", "header", "labelled")


def may_split_thousands(text: str, delimiter: str) -> bool:
    return delimiter in ", " and bool(re.search(delimiter + "0[0-9]{2}", text))


def refuse_split_thousands(lines: list[Line], skipped: int, delimiter: str, layout: Layout) -> None:
    """Without quotes 1,000 is two cells, and only the leading zero gives it away."""
    for number, cells in lines:
        if not may_split_thousands(delimiter.join(cells), delimiter):
            continue
        for position in range(skipped + 1, len(cells)):
            left, right = cells[position - 1 : position + 1]
            if right.startswith("0") and _continues(left, right):
                raise layout.ambiguous(
                    describe(left + delimiter + right),
                    "it may be two payoffs or one with a thousands separator",
                    "decimal-point",
                    "thousands",
                    at=f"line {number}, cell {position}",
                )


def joined_thousands(line: Line) -> Line:
    """
    >>> joined_thousands(Line(1, ["1", "000", "2"])).cells
    ['1,000', '2']
    """
    cells: list[str] = []
    for cell in line.cells:
        cells.append(f"{cells.pop()},{cell}" if cells and _continues(cells[-1], cell) else cell)
    return Line(line.number, cells)


def _continues(left: str, right: str) -> bool:
    return bool(_GROUP.fullmatch(right) and _LEADING_GROUPS.fullmatch(left))
