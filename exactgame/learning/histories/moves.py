"""Moves and profiles as users give them. Text is always a label, and a number always an index."""

from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS as PLAYERS
from exactgame.games.game import Game, Player
from exactgame.labels import aligned, listed
from exactgame.numbers import natural, sequence

Move: TypeAlias = int | str
Beliefs = TypeVar("Beliefs", CredalSet, IDM)


def opponent(player: Player) -> Player:
    return "column" if player == "row" else "row"


def read_move(value: Any, place: str) -> Move:
    """A move of a game that is not yet known."""
    return str(value) if isinstance(value, str) else natural(value, place)


def read_profile(value: Any, place: str) -> tuple[Move, Move]:
    """A pair, or a dict or a Series with the keys "row" and "column"."""
    if isinstance(value, Mapping) or hasattr(value, "iloc"):
        value = aligned(value, PLAYERS, 2, place, "players")
    row, column = sequence(value, place, 2)
    return read_move(row, f"{place}[0]"), read_move(column, f"{place}[1]")


def profile_in(game: Game, value: Any, place: str) -> tuple[int, int]:
    row, column = read_profile(value, place)
    return (
        game.strategy("row", row, f"{place}[0]"),
        game.strategy("column", column, f"{place}[1]"),
    )


def about_opponent(beliefs: Beliefs, game: Game, player: Player, place: str) -> Beliefs:
    """A player's beliefs, with the outcomes in the order of the opposing moves."""
    moves = game.names(opponent(player))
    outcomes = (beliefs.credal_set if isinstance(beliefs, IDM) else beliefs).outcomes
    if (labels := beliefs.labels) is None:
        if outcomes != len(moves):
            raise InputError(
                f"{place} is over {outcomes} moves, but the opponent has {len(moves)}",
                "it is about the other player",
            )
        return beliefs
    indices = tuple(map(str, range(len(moves))))
    if game.labels(opponent(player)) is None and set(labels) == set(indices):
        moves = indices  # as in the value counts of a history
    if set(labels) != set(moves):
        lacks, adds = (
            [label for label in ours if label not in theirs]
            for ours, theirs in ((moves, set(labels)), (labels, set(moves)))
        )
        fault = f"names {listed(adds)}" if adds else f"leaves out {listed(lacks)}"
        raise InputError(
            f"{place} {fault}, but the opponent's moves are {listed(moves)}",
            f"give it the labels of the game's {opponent(player)}s",
        )
    return beliefs if labels == moves else beliefs.in_order(moves, place)
