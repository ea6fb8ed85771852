"""Histories in labels: a table with a line for each round, or for each run of equal rounds."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.files import FilePath, check_path, located, read_text, write_text
from exactgame.formats.grid import Line, parse_grid
from exactgame.formats.labels import Names
from exactgame.formats.spreadsheet import MARK, SHOWN_CHARACTERS, as_text, quoted
from exactgame.games.game import Game, require_game
from exactgame.learning.history import History, history_in
from exactgame.numbers import describe, natural, numeral, sequence

Run: TypeAlias = tuple[tuple[int, int], int]

_HEADINGS = Names(["row", "column", "times", "round"], "heading")


def history_from_lists(entries: Any, game: Game, place: str) -> History:
    """Each entry is [row, column] for one round, or [row, column, times] for a run."""
    rows, columns = Names(game.row_labels, "row"), Names(game.column_labels, "column")
    runs: list[Run] = []
    for number, entry in enumerate(sequence(entries, place), 1):
        here = f"{place}, entry {number}"
        if not isinstance(entry, list) or len(entry) not in (2, 3):
            raise InputError(
                f"{here}: expected [row, column] or [row, column, times], got {describe(entry)}"
            )
        profile = rows.index(entry[0], here), columns.index(entry[1], here)
        runs.append((profile, _times(entry[2], here) if entry[2:] else 1))
    return History.from_runs(runs)


def read_history(path: FilePath, game: Game) -> History:
    """The history in a table whose cells are the game's labels."""
    rows, columns = Names(game.row_labels, "row"), Names(game.column_labels, "column")
    check_path(path)
    with located(path):
        headings, lines = _headings(parse_grid(read_text(path)).lines, rows, columns)
        row_of, column_of = _Moves(rows), _Moves(columns)
        runs: list[Run] = []
        played = 0
        for number, cells in lines:
            place = f"line {number}"
            if len(cells) != len(headings):
                raise InputError(
                    f"{place}: expected the {len(headings)} cells {', '.join(headings)}, got "
                    f"{len(cells)}; a first line such as row,column,times names the cells"
                )
            cell = dict(zip(headings, cells))
            if "round" in cell and natural(cell["round"], place) != played + 1:
                raise InputError(
                    f"{place}: expected round {numeral(played + 1)}, got "
                    f"{describe(cell['round'])}; list every round in order, from 1"
                )
            times = _times(cell["times"].removeprefix(MARK), place) if "times" in cell else 1
            profile = row_of(cell["row"], place), column_of(cell["column"], place)
            runs.append((profile, times))
            played += times
        return History.from_runs(runs)


def write_history(path: FilePath, history: Any, game: Game) -> None:
    """Save the runs as CSV, which `read_history` reads back and a spreadsheet leaves unchanged."""
    check_path(path)
    checked = history_in(require_game(game).shape, history)
    write_text(path, "".join(f"{line}\n" for line in history_lines(checked, game)))


def history_lines(history: History, game: Game) -> Iterator[str]:
    """The CSV records of the runs. An apostrophe marks a cell that a spreadsheet would alter."""
    rows = [quoted(as_text(label)) for label in game.row_labels]
    columns = [quoted(as_text(label)) for label in game.column_labels]
    yield "row,column,times"
    for (r, c), length in history.runs:
        mark = MARK if length >= 10**SHOWN_CHARACTERS else ""
        yield f"{rows[r]},{columns[c]},{mark}{numeral(length)}"


class _Moves:
    """Finds a move by its label, as people type it or as `history_lines` writes it."""

    def __init__(self, labels: Names) -> None:
        self._labels = labels
        self._written = {as_text(label): move for move, label in enumerate(labels.names)}

    def __call__(self, cell: str, place: str) -> int:
        if cell in self._written:
            return self._written[cell]
        return self._labels.index(cell.strip(), place)


def _headings(lines: list[Line], rows: Names, columns: Names) -> tuple[list[str], list[Line]]:
    """What each cell holds, and the lines of play. Only a title may come before the headings."""
    for position, (number, cells) in enumerate(lines):
        named = {0, 1} <= set(map(_HEADINGS.find, cells))
        moves = any(rows.find(cell) is not None or columns.find(cell) is not None for cell in cells)
        # Two cells may be a round between strategies called "row" and "column"; three may not.
        if moves and not (named and len(cells) > 2):
            break
        if named:
            headings = [_HEADINGS.choose(cell, f"line {number}") for cell in cells]
            if len(set(headings)) < len(headings):
                raise InputError(f"line {number}: a heading is given twice; keep one")
            return headings, lines[position + 1 :]
    return ["row", "column"], lines


def _times(value: Any, place: str) -> int:
    if times := natural(value, place):
        return times
    raise InputError(f"{place}: a run lasts at least one round; remove it or give its length")
