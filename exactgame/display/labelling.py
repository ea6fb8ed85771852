"""Which parts of a result speak of strategies or variables, and those parts in the user's labels.

A part's name means the same in every result, so these tables serve them all.
"""

from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.display.grid import AxisLabels, Label, Terms

_ROW, _COLUMN = 0, 1
_PLAYERS = {"row": _ROW, "column": _COLUMN}

# Strategies, as weights or as indices, alone or in tuples.
_STRATEGIES = {
    **dict.fromkeys(("row", "rows", "row_vertices", "row_frequencies"), _ROW),
    **dict.fromkeys(("column", "columns", "column_vertices", "column_frequencies"), _COLUMN),
}
# The same, of the player whom the result's part `player` names.
_OWN_STRATEGIES = ("strategy", "move", "playable", "better", "by")
# In a result on one table of payoffs, which names no player.
_IN_A_TABLE = {**dict.fromkeys(("strategy", "dominating", "supports"), _ROW), "belief": _COLUMN}
# The row player's strategies, and then the column player's.
_PAIRS = ("profile", "playable")
# A number for each row, or for each column.
_AMOUNTS = {
    **dict.fromkeys(("row_counts", "duals", "farkas"), _ROW),
    **dict.fromkeys(("column_counts", "x", "point", "ray", "reduced_costs"), _COLUMN),
}


class Amounts(NamedTuple):
    """A number for each name."""

    amounts: list[tuple[str, Fraction | int]]


def labelled(name: str, value: Any, labels: AxisLabels, player: object = None) -> object:
    """The part called `name`, with labels in the place of positions wherever they are known."""
    if name in _AMOUNTS and type(value) is tuple and (names := labels[_AMOUNTS[name]]):
        return Amounts(list(zip(names, value, strict=True)))
    if name in _STRATEGIES:
        return _strategies(value, labels[_STRATEGIES[name]])
    if name in _OWN_STRATEGIES and isinstance(player, str):
        return _strategies(value, labels[_PLAYERS[player]])
    if name in _IN_A_TABLE and player is None:
        return _strategies(value, labels[_IN_A_TABLE[name]])
    if name in _PAIRS and type(value) is tuple:
        return tuple(map(_strategies, value, labels))
    return value


def plain(value: object) -> object:
    """What `labelled` gives, as the dicts and text in which a user would type it."""
    match value:
        case Label():
            return str(value)
        case Terms(terms):
            return {name: weight for weight, name in terms}
        case Amounts(amounts):
            return dict(amounts)
    return tuple(map(plain, value)) if type(value) is tuple else value


def _strategies(value: Any, names: Any) -> object:
    if names is None:
        return value
    if type(value) is int:
        return Label(names[value])
    if type(value) is not tuple:
        return value
    if value and type(value[0]) is Fraction:
        return Terms([term for term in zip(value, names, strict=True) if term[0]])
    return tuple(_strategies(entry, names) for entry in value)
