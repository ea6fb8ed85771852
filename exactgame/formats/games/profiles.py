"""A game as a list: a line for each profile, with the two moves and then the payoffs."""

import re
from collections.abc import Hashable, Sequence
from itertools import product

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.games.table import GameTable, common_width, is_text, is_word
from exactgame.formats.tables.cells import payoffs
from exactgame.formats.tables.grid import DelimitedText, Line
from exactgame.formats.tables.layout import Layout
from exactgame.formats.tables.numbering import counts_up
from exactgame.matrices import Matrix
from exactgame.numbers import describe

_ROW_HEADING = re.compile(r"\b(row|(player|payoff|p|u) ?1)\b", re.IGNORECASE)
_COLUMN_HEADING = re.compile(r"\b(col|column|(player|payoff|p|u) ?2)\b", re.IGNORECASE)
# A list may lack a few profiles by mistake. Payoffs rarely pair up in so many of the possible ways.
_MOST = 0.75


def profile_table(grid: DelimitedText, layout: Layout) -> GameTable | None:
    """None if the lines are no list of profiles."""
    top = grid.lines[0]
    is_pandas = _heads_two_indexes(grid.lines)
    has_header = layout.labels in ("header", "labelled")
    if layout.labels is None:
        has_header = is_pandas or is_text(top)
    header, body = (top if has_header else None), grid.lines[has_header:]
    is_indexed = has_header and not top.cells[0].strip() and counts_up([c[0] for _, c in body])
    start = int(is_indexed or layout.labels in ("index", "labelled"))
    if not body or any(len(cells) < start + 2 for _, cells in body) or len(top.cells) < start + 3:
        if layout.form == "profiles":
            raise InputError("each line of a list of profiles needs two moves and a payoff")
        return None
    pairs = [(cells[start].strip(), cells[start + 1].strip()) for _, cells in body]
    if layout.form != "profiles":
        if "\\" in top.cells[0] or (header and not is_pandas and not top.cells[start].strip()):
            return None
        rows, columns = map(set, zip(*pairs))
        is_named = any(columns) and all(map(is_word, columns - {""})) and len(rows) < len(pairs)
        is_one_column = len(columns) == 1 and header and all(map(is_word, rows | columns))
        if not (is_named or is_one_column):
            if not resembles_profiles(pairs):
                return None
            is_complete = len(set(pairs)) == len(pairs) == len(rows) * len(columns)
            if not (is_complete and header) and not all(map(is_word, rows)):
                reason = "its first two columns may hold payoffs, or the moves of each profile"
                raise layout.ambiguous("the table", reason, "profiles", "single")
    return _table(header, body, pairs, start + 2, grid.delimiter, layout)


def _heads_two_indexes(lines: list[Line]) -> bool:
    """Whether pandas saved this with two levels of index: both unnamed, or above a column 0."""
    (_, top), *body = lines
    names = [cell.strip() for cell in top[:2]]
    if (
        len(top) < 3
        or not body
        or (any(names) and not (all(map(is_word, names)) and top[2] == "0"))
    ):
        return False
    pairs = [tuple(cells[:2]) for _, cells in body]
    return all(len(pair) == 2 and all(pair) for pair in pairs) and resembles_profiles(pairs)


def resembles_profiles(pairs: Sequence[tuple[Hashable, ...]]) -> bool:
    """Whether the pairs list every profile once, or most of them, numbered and in order."""
    rows, columns = map(set, zip(*pairs))
    profiles, distinct = len(rows) * len(columns), len(set(pairs))
    if min(len(rows), len(columns)) < 2 or distinct < _MOST * profiles:
        return False
    if distinct == len(pairs) == profiles:
        return True
    if not all(re.fullmatch("[0-9]{1,9}", str(move)) for move in rows | columns):
        return False
    numbers = [[int(str(move)) for move in pair] for pair in pairs]
    return numbers == sorted(numbers)


def _column_player_first(headings: Sequence[str]) -> bool:
    roles = [
        [bool(role.search(heading.replace("_", " "))) for role in (_ROW_HEADING, _COLUMN_HEADING)]
        for heading in headings
    ]
    return roles == [[False, True], [True, False]]


def _in_order(moves: Sequence[str]) -> list[str]:
    """The distinct moves: by size if they are numbered, or else as they first appear."""
    distinct = list(dict.fromkeys(moves))
    if all(map(str.isdecimal, distinct)):
        distinct.sort(key=lambda move: (len(move), move))
    return distinct


def _table(
    header: Line | None,
    body: list[Line],
    pairs: list[tuple[str, str]],
    skipped: int,
    delimiter: str,
    layout: Layout,
) -> GameTable:
    place: dict[tuple[str, str], int] = {}
    for index, pair in enumerate(pairs):
        checkpoint("lines read", index)
        if not all(pair):
            raise InputError.at(f"line {body[index].number}", "a move is empty", "fill it in")
        if (first := place.setdefault(pair, index)) != index:
            raise InputError.at(
                f"line {body[index].number}",
                f"the profile {describe(pair)} is also on line {body[first].number}",
                "list each profile of two players once",
            )
    rows, columns = map(_in_order, zip(*pairs))
    if missing := next((pair for pair in product(rows, columns) if pair not in place), None):
        raise InputError(f"the profile {describe(missing)} has no line", "add it")
    kept = [Line(number, cells[: skipped + 2]) for number, cells in body]
    common_width(kept)
    listed, paired = payoffs(kept, skipped, delimiter, layout)
    if paired is not None and listed.shape[1] > 1:
        raise InputError.at(f"line {body[0].number}", "give two payoffs, or one cell with the pair")
    each = [*listed.transposed(), *([] if paired is None else paired.transposed())]
    A, *B = (Matrix.of([[paid[place[r, c]] for c in columns] for r in rows]) for paid in each)
    headings = header.cells if header else []
    names = headings[skipped : skipped + 2]
    are_moves_reversed = _column_player_first(headings[skipped - 2 : skipped])
    if are_moves_reversed:
        A, *B = (matrix.transposed() for matrix in (A, *B))
        rows, columns = columns, rows
    if B and _column_player_first(names):
        A, B, names = B[0], [A], names[::-1]
    title = ""
    is_chosen = any(len(cells) > skipped + 2 for _, cells in body)
    if is_chosen or (are_moves_reversed and len(names) == 2):
        if len(names) < 2:
            names = [f"column {skipped + 1}", f"column {skipped + 2}"]
        title = f"Payoffs: {names[0]} to the row player, {names[1]} to the column player"
    return GameTable(A, B[0] if B else None, rows, columns, title)
