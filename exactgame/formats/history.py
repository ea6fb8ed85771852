"""Histories in labels: a table with a line for each round, or for each run of equal rounds."""

from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.files import FilePath, check_path, located, read_text
from exactgame.formats.grid import Line, parse_grid
from exactgame.formats.labels import Names
from exactgame.games.game import Game
from exactgame.learning.history import History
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
        runs: list[Run] = []
        played = 0
        for number, cells in lines:
            place = f"line {number}"
            if len(cells) != len(headings):
                raise InputError(
                    f"{place}: expected the {len(headings)} cells {', '.join(headings)}, got "
                    f"{len(cells)}; a first line such as row,column,times names the cells"
                )
            cell = dict(zip(headings, map(str.strip, cells)))
            if "round" in cell and natural(cell["round"], place) != played + 1:
                raise InputError(
                    f"{place}: expected round {numeral(played + 1)}, got "
                    f"{describe(cell['round'])}; list every round in order, from 1"
                )
            times = _times(cell["times"], place) if "times" in cell else 1
            runs.append(
                ((rows.index(cell["row"], place), columns.index(cell["column"], place)), times)
            )
            played += times
        return History.from_runs(runs)


def _headings(lines: list[Line], rows: Names, columns: Names) -> tuple[list[str], list[Line]]:
    """What each cell holds, and the lines of play. Only a title may come before the headings."""
    for position, (number, cells) in enumerate(lines):
        if any(rows.find(cell) is not None or columns.find(cell) is not None for cell in cells):
            break
        if {0, 1} <= set(map(_HEADINGS.find, cells)):
            headings = [_HEADINGS.choose(cell, f"line {number}") for cell in cells]
            if len(set(headings)) < len(headings):
                raise InputError(f"line {number}: a heading is given twice; keep one")
            return headings, lines[position + 1 :]
    return ["row", "column"], lines


def _times(value: Any, place: str) -> int:
    if times := natural(value, place):
        return times
    raise InputError(f"{place}: a run lasts at least one round; remove it or give its length")
