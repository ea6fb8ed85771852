"""Histories in labels: a table with a line for each round, or for each run of equal rounds."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.tables.cells import refuse_thousands_mark
from exactgame.formats.tables.grid import Line, parse_grid
from exactgame.formats.tables.spreadsheet import MARK, SHOWN_CHARACTERS, as_text, quoted
from exactgame.formats.text.files import (
    FilePath,
    check_path,
    is_workbook,
    located,
    read_text,
    reading,
    write_readable,
)
from exactgame.formats.text.names import Names, folded
from exactgame.formats.text.sizes import check_running_totals
from exactgame.games.game import Game, require_game
from exactgame.learning.histories.history import History, history_in
from exactgame.numbers import describe, natural, numeral, sequence

RunLine: TypeAlias = tuple[tuple[int, int], int]

_HEADINGS = Names(["row", "column", "times", "round"], "heading")
_INDEX = "index"  # the column without a heading in which pandas numbers the lines


def history_from_lists(entries: Any, game: Game, place: str) -> History:
    """Each entry is [row, column] for one round, or [row, column, times] for a run."""
    rows, columns = Names(game.row_labels, "row"), Names(game.column_labels, "column")
    runs: list[RunLine] = []
    for number, entry in enumerate(sequence(entries, place), 1):
        here = f"{place}, entry {number}"
        if not isinstance(entry, list) or len(entry) not in (2, 3):
            raise InputError.at(
                here, f"expected [row, column] or [row, column, times], got {describe(entry)}"
            )
        profile = rows.index(entry[0], here), columns.index(entry[1], here)
        runs.append((profile, _times(entry[2], here) if entry[2:] else 1))
    with located(place):
        check_running_totals(len(runs), max((times for _, times in runs), default=0))
    return History.from_runs(runs)


def read_history(path: FilePath, game: Game, *, sheet: str | None = None) -> History:
    """The history in a table (CSV, TSV, plain text or .xlsx) whose cells are the game's labels."""
    require_game(game)
    with reading(path):
        if is_workbook(path, sheet):
            from exactgame.formats.tables.workbook import read_sheet

            return _history(read_sheet(path, sheet).lines, game)
        return _history(parse_grid(read_text(path)).lines, game)


def _history(lines: list[Line], game: Game) -> History:
    rows, columns = Names(game.row_labels, "row"), Names(game.column_labels, "column")
    headings, lines = _headings(lines, rows, columns)
    row_of, column_of = _Moves(rows), _Moves(columns)
    runs: list[RunLine] = []
    played = 0
    for number, cells in lines:
        place = f"line {number}"
        if len(cells) != len(headings):
            raise InputError.at(
                place,
                f"expected the {len(headings)} cells {', '.join(headings)}, got {len(cells)}",
                "a first line such as row,column,times names the cells",
            )
        cell = dict(zip(headings, cells))
        if "round" in cell and natural(_count(cell["round"], place), place) != played + 1:
            raise InputError.at(
                place,
                f"expected round {numeral(played + 1)}, got {describe(cell['round'])}",
                "list every round in order, from 1",
            )
        times = _times(_count(cell["times"], place), place) if "times" in cell else 1
        runs.append(((row_of(cell["row"], place), column_of(cell["column"], place)), times))
        played += times
        check_running_totals(len(lines), played)
    return History.from_runs(runs)


def write_history(path: FilePath, history: Any, game: Game) -> None:
    """Save the runs as CSV, which `read_history` reads back and a spreadsheet leaves unchanged."""
    check_path(path)
    checked = history_in(game, history)
    write_readable(path, "".join(f"{line}\n" for line in history_lines(checked, game)))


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
            index = [] if cells[0].strip() else [_INDEX]
            headings = [_HEADINGS.choose(cell, f"line {number}") for cell in cells[len(index) :]]
            if len(set(headings)) < len(headings):
                raise InputError.at(f"line {number}", "a heading is given twice", "keep one")
            return index + headings, lines[position + 1 :]
    titled = len(lines) > 1 and _is_title(lines[0].cells, rows, columns)
    return ["row", "column"], lines[titled:]


def _is_title(cells: list[str], rows: Names, columns: Names) -> bool:
    """A lone cell that is no round with a wrong or missing delimiter."""
    text = folded(cells[0])
    begins, ends = (tuple(map(folded, moves.names)) for moves in (rows, columns))
    return len(cells) == 1 and not text.startswith(begins) and not text.endswith(ends)


def _count(cell: str, place: str) -> str:
    """The numeral in a cell, where 2.000 must not pass for two."""
    cell = cell.strip().removeprefix(MARK)
    refuse_thousands_mark(cell, place)
    return cell.replace(",", ".")


def _times(value: Any, place: str) -> int:
    if times := natural(value, place):
        return times
    raise InputError.at(place, "a run lasts at least one round", "remove it or give its length")
