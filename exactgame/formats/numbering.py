"""Numbers in a table that may be no payoffs: a numbering of the lines, or half of a 1,000."""

import re
from collections.abc import Sequence
from itertools import pairwise

from exactgame.errors import InputError
from exactgame.formats.cells import is_payoff
from exactgame.formats.grid import Line
from exactgame.numbers import describe, rational

# A shorter column that counts up below a heading may well hold payoffs.
_COUNTED_BELOW_HEADING = 3
# Fewer cells than this often count up, or all have a decimal mark, in a game typed by hand.
_BEYOND_CHANCE = 6
# In games such as |i - j|, max(i, j) or (i + j) mod n, a line moves by at most two kinds of step.
_PATTERN_STEPS = 2
_INDEX_HEADING = re.compile(r"index|unnamed: 0|id|no\.|#|row|player|strategy|action", re.I)
_GROUP = re.compile(r"0[0-9]{2}(\.[0-9]+)?")
_LEADING_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2}")


def counts_up(cells: Sequence[str], start: int = 0) -> bool:
    return all(cell.strip() == str(number) for number, cell in enumerate(cells, start))


def refuse_bare_numbering(lines: list[Line]) -> None:
    """pandas writes 0, 1, ... above or beside a table, but many games begin that way too."""
    rows = [line.cells for line in lines]
    if counts_up(rows[0]) and _unlike_numbering(rows[1:]):
        raise InputError(
            f"line {lines[0].number} is ambiguous, since 0, 1, ... may be payoffs or the numbers "
            "that pandas gives to columns; delete the line if it numbers them (header=False), or "
            "else put a line of labels above it"
        )
    if counts_up([row[0] for row in rows]) and _unlike_numbering(list(zip(*rows))[1:]):
        raise InputError(
            "the first column is ambiguous, since 0, 1, ... may be payoffs or the numbers that "
            "pandas gives to rows; delete the column if it numbers them (index=False), or "
            "else put a column of labels before it"
        )


def _unlike_numbering(others: Sequence[Sequence[str]]) -> bool:
    """Whether the lines beside one that counts up are of another kind than it."""
    if not others or len(others[0]) == 1:
        return False
    beside = others[0]
    floats = all("." in cell or "," in cell for line in others for cell in line)
    if floats and len(others) * len(beside) >= _BEYOND_CHANCE:
        return True
    if len(beside) < _BEYOND_CHANCE:
        return False
    try:
        steps = {later - earlier for earlier, later in pairwise(map(rational, beside))}
    except InputError:
        return True
    return len(steps) > _PATTERN_STEPS


def refuse_numbered_rows(heading: str, column: list[str], corner: str) -> None:
    """The first column of a table that is about to be read with column labels alone."""
    if (_INDEX_HEADING.fullmatch(heading) and all(map(is_payoff, column))) or (
        len(column) >= _COUNTED_BELOW_HEADING and (counts_up(column) or counts_up(column, 1))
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
