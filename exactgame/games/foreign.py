"""The games of Nashpy, QuantEcon and Gambit, known by their attributes and never imported."""

from collections import Counter
from typing import Any, NamedTuple

from exactgame.errors import InputError


class Parts(NamedTuple):
    A: Any
    B: Any
    row_labels: list[str] | None = None
    column_labels: list[str] | None = None
    title: str = ""


def foreign_parts(game: Any) -> Parts | None:
    """Both matrices as [row][column], in the library's own numbers; None for anything else."""
    if hasattr(game, "payoff_matrices"):  # Nashpy
        return Parts(*game.payoff_matrices)
    if not hasattr(game, "players"):
        return None
    players = list(game.players)
    if len(players) != 2:
        raise InputError.at("A", f"the game has {len(players)} players", "only two are supported")
    first, second = players
    if hasattr(first, "payoff_array"):  # QuantEcon puts each player's own strategy first
        return Parts(first.payoff_array, second.payoff_array.T)
    if hasattr(game, "to_arrays"):  # Gambit, whose payoffs are rationals already
        A, B = game.to_arrays()
        rows, columns = _gambit_labels(game, first), _gambit_labels(game, second)
        return Parts(A, B, disambiguated(rows, "r"), disambiguated(columns, "c"), game.title)
    return None


def _gambit_labels(game: Any, player: Any) -> list[str]:
    if hasattr(game, "get_strategies"):  # from version 17, labels stand for their objects
        return list(game.get_strategies(getattr(player, "label", player)))
    return [strategy.label for strategy in player.strategies]


def disambiguated(labels: list[str], prefix: str) -> list[str]:
    """Gambit allows empty and repeated labels; their position tells them apart."""
    uses = Counter(labels)
    return [
        f"{prefix}{number}"
        if not label.strip()
        else (f"{label} ({prefix}{number})" if uses[label] > 1 else label)
        for number, label in enumerate(labels, 1)
    ]
