"""Numbers in a table that may be no payoffs: a numbering of the lines, or half of a 1,000."""

import re
from collections.abc import Iterable

from exactgame.errors import InputError
from exactgame.formats.cells import is_payoff
from exactgame.formats.grid import Line
from exactgame.numbers import describe

# A shorter column that counts up may well hold payoffs. A heading makes a numbering likelier.
_COUNTED_BELOW_HEADING = 3
_COUNTED_BARE = 4
_INDEX_HEADING = re.compile(r"index|unnamed: 0|id|no\.|#|row|player|strategy|action", re.I)
_GROUP = re.compile(r"0[0-9]{2}(\.[0-9]+)?")
_LEADING_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2}")


def _counts_up(cells: Iterable[str], start: int) -> bool:
    return all(cell.strip() == str(number) for number, cell in enumerate(cells, start))


def refuse_numbered_columns(top: Line, height: int) -> None:
    """pandas writes 0,1,2 above a table without labels. A 2x2 table is taken as it stands."""
    width = len(top.cells)
    if min(height, width) > 1 and (height, width) != (2, 2) and _counts_up(top.cells, 0):
        raise InputError(
            f"line {top.number} is ambiguous, since 0, 1, ... may be payoffs or the numbers that "
            "pandas gives to columns; delete the line if it numbers them (header=False), or else "
            "put a line of labels above it"
        )


def refuse_numbered_rows(heading: str | None, column: list[str], corner: str) -> None:
    """The first column of a table that is about to be read without row labels."""
    if heading is None:
        if len(column) >= _COUNTED_BARE and _counts_up(column, 0):
            raise InputError(
                "the first column is ambiguous, since 0, 1, ... may be payoffs or the numbers that "
                "pandas gives to rows; delete the column if it numbers them (index=False), or "
                "else put a column of labels before it"
            )
    elif (_INDEX_HEADING.fullmatch(heading) and all(map(is_payoff, column))) or (
        len(column) >= _COUNTED_BELOW_HEADING and (_counts_up(column, 0) or _counts_up(column, 1))
    ):
        raise InputError(
            f"the column {describe(heading)} is ambiguous, since it may number the rows; head it "
            f"{corner} if it does, or else put a column of labels before it"
        )


def may_split_thousands(text: str, delimiter: str) -> bool:
    return delimiter in ", " and bool(re.search(delimiter + "0[0-9]{2}", text))


def refuse_split_thousands(lines: list[Line], skipped: int, delimiter: str) -> None:
    """Without quotes 1,000 is two cells, and only the leading zero gives it away."""
    for number, cells in lines:
        if not may_split_thousands(delimiter.join(cells), delimiter):
            continue
        for position in range(skipped + 1, len(cells)):
            left, right = cells[position - 1 : position + 1]
            if _GROUP.fullmatch(right) and _LEADING_GROUP.fullmatch(left):
                raise InputError(
                    f"line {number}, cell {position}: {describe(left + delimiter + right)} is "
                    "ambiguous, since it may be two payoffs or one with a thousands separator; "
                    "remove the separator, or the leading zero"
                )
