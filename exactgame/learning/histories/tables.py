"""A history held as a pandas table or as a dict of lists, whose columns go by their names."""

from numbers import Integral
from typing import Any

from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game
from exactgame.labels import axis_labels, distinct_labels, listed
from exactgame.numbers import describe, is_frame, natural, numeral, sequence

_HEADINGS = {*PLAYERS, "times", "round"}


def table_runs(table: Any, game: Game | None) -> list[tuple[tuple[Any, Any], int]]:
    """The profile and the length of each line. The moves are left as they were given."""
    if is_frame(table) and axis_labels(table.columns) is None and table.shape[1] == 2:
        names: tuple[str, ...] = PLAYERS
    else:
        names = distinct_labels((str(key).strip().lower() for key in table), "history", "columns")
    if not set(PLAYERS) <= set(names) <= _HEADINGS:
        raise InputError.at(
            "history",
            f"its columns are {listed(names) or 'missing'}",
            "call them 'row' and 'column', and add only 'times' or 'round'",
        )
    columns: dict[str, Any] = {}
    size = None
    for name, (_, cells) in zip(names, table.items()):
        columns[name] = sequence(cells, f"history[{name!r}]", size)
        size = len(columns[name])
    if not is_frame(table):
        _require_one_index(table)
    if game is not None:
        _refuse_numbers_that_are_labels(columns, game)
    runs, played = [], 0
    for line, profile in enumerate(zip(columns["row"], columns["column"])):
        place = f"history[{line}]"
        if "round" in columns and natural(columns["round"][line], place) != played + 1:
            raise InputError.at(
                place,
                f"expected round {numeral(played + 1)}, got {describe(columns['round'][line])}",
                "list every round in order, from 1",
            )
        times = natural(columns["times"][line], place) if "times" in columns else 1
        runs.append((profile, times))
        played += times
    return runs


def _require_one_index(table: Any) -> None:
    indices = [cells.index for cells in table.values() if hasattr(cells, "iloc")]
    if not all(index.equals(indices[0]) for index in indices):
        raise InputError.at(
            "history", "its columns differ in their index", "join them in one DataFrame"
        )


def _refuse_numbers_that_are_labels(columns: dict[str, Any], game: Game) -> None:
    """pandas reads the label "1" from a file as the number 1, which is also an index."""
    for player, labels in zip(PLAYERS, (game.row_labels, game.column_labels)):
        index = {label: move for move, label in enumerate(labels)}
        numbers = {int(cell) for cell in columns[player] if isinstance(cell, Integral)}
        moves = [index.get(numeral(number)) for number in numbers]
        if None not in moves and moves != list(numbers):
            raise InputError.at(
                f"history[{player!r}]",
                "its numbers may be labels or indices",
                "give labels as text, with astype(str), or indices as a list of pairs",
            )
