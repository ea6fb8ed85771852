"""Which parts of a result speak of strategies or variables, and those parts in the user's labels.

A part's name means the same in every result, so these tables serve them all.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from exactgame.display.grid import AxisLabels, Label
from exactgame.numbers import is_long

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


class Amounts(dict[str, Any]):
    """A number for each name."""


class Mixture(dict[str, Fraction]):
    """The weight of each strategy that is used."""

    def __init__(self, weights: Iterable[tuple[str, Fraction]]) -> None:
        super().__init__(played(weights))


def played(weights: Iterable[tuple[str, Fraction]]) -> list[tuple[str, Fraction]]:
    """The names with a weight, in their own order or, if some will be rounded, heaviest first."""
    used = [(name, weight) for name, weight in weights if weight]
    if any(is_long(weight) for _, weight in used):
        # Leading bits come first, since comparing two long fractions takes two long products.
        used.sort(key=lambda x: ((x[1].numerator << 64) // x[1].denominator, x[1]), reverse=True)
    return used


def labelled(name: str, value: Any, labels: AxisLabels, player: object = None) -> object:
    """The part called `name`, with labels in the place of positions wherever they are known."""
    if name in _AMOUNTS and type(value) is tuple and (names := labels[_AMOUNTS[name]]):
        return Amounts(zip(names, value, strict=True))
    if name in _STRATEGIES:
        return named(value, labels[_STRATEGIES[name]], Mixture)
    if name in _OWN_STRATEGIES and isinstance(player, str):
        return named(value, labels[_PLAYERS[player]], Mixture)
    if name in _IN_A_TABLE and player is None:
        return named(value, labels[_IN_A_TABLE[name]], Mixture)
    if name in _PAIRS and type(value) is tuple:
        return tuple(named(own, names, Mixture) for own, names in zip(value, labels))
    return value


def named(value: Any, names: Sequence[str] | None, weights: type[dict[str, Any]] = dict) -> Any:
    """Indices as labels, and vectors as a dict of that type, however deep in tuples they are.

    >>> named(((1,), (Fraction(1), Fraction(0))), ("Up", "Down"), Mixture)
    (('Down',), {'Up': Fraction(1, 1)})
    """
    if names is None:
        return value
    if type(value) is int:
        return Label(names[value])
    if type(value) is not tuple:
        return value
    if value and type(value[0]) is Fraction:
        return weights(zip(names, value, strict=True))
    return tuple(named(entry, names, weights) for entry in value)
