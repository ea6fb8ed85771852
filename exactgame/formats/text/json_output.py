"""Results as JSON that every parser reads without rounding."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

from exactgame.numbers import numeral

if TYPE_CHECKING:
    from exactgame.certificates import Json
    from exactgame.games.game import Game
    from exactgame.learning.histories.history import History

# Many parsers read each number as a double, which tells whole numbers apart only below this.
_ROUNDED_FROM = 2**53
_BATCH = 4096


class WrittenList:
    """A member of a result, held as its text, which is far smaller than a million objects.

    >>> json_text({"none": WrittenList([]), "all": WrittenList(range(9000))}) == json_text(
    ...     {"none": [], "all": list(range(9000))}
    ... )
    True
    """

    def __init__(self, entries: Iterable[Any]) -> None:
        rest = iter(entries)
        self.pieces = ["["]
        while batch := list(islice(rest, _BATCH)):
            self.pieces.append(", " * (len(self.pieces) > 1) + json_text(batch)[1:-1])
        self.pieces.append("]")


def json_text(value: Any) -> str:
    """Fractions become strings "p/q", and so do whole numbers that a double might round.

    >>> print(json_text({"value": Fraction(1, 3), "counts": (2**53 - 1, 2**53)}))
    {"value": "1/3", "counts": [9007199254740991, "9007199254740992"]}
    """
    if not isinstance(value, dict) or WrittenList not in map(type, value.values()):
        return json.dumps(_plain(value))
    pieces: list[str] = []
    for key, member in value.items():
        pieces += (", " if pieces else "{", json.dumps(key), ": ")
        pieces += member.pieces if isinstance(member, WrittenList) else [json_text(member)]
    return "".join([*pieces, "}"])


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind is int:
        return value if abs(value) < _ROUNDED_FROM else numeral(value)
    if kind is str:
        return value
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(member) for key, member in value.items()}
    return numeral(value) if isinstance(value, Fraction) else value


def labels_data(game: Game | None) -> Json:
    if game is None:
        return {}
    labels = {"row_labels": game.row_labels, "column_labels": game.column_labels}
    # The title names the payoff columns that were chosen from a list of profiles.
    return {**labels, "game_title": game.title} if game.title else labels


def runs_data(history: History, game: Game) -> list[tuple[str, str, int]]:
    return list(labelled_runs(history, game))


def labelled_runs(history: History, game: Game) -> Iterator[tuple[str, str, int]]:
    rows, columns = game.row_labels, game.column_labels
    return ((rows[r], columns[c], length) for (r, c), length in history.runs)
