"""What can be asked about all histories: events, and whether they occur sometimes, always, never.

Histories are merged, so a `Position` shows only what those of one node share. An event that
spans rounds is sought by looking ahead from a position, and leaves no obligation pending in one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from exactgame.errors import InputError
from exactgame.games.game import require_player
from exactgame.learning.exploration.position import Position
from exactgame.learning.histories.moves import Move, read_move, read_profile
from exactgame.numbers import describe, natural
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Plays(Record):
    """The profile (row, column) is played in a round."""

    profile: tuple[Move, Move]

    def __post_init__(self) -> None:
        self.__dict__["profile"] = read_profile(self.profile, "profile")


@dataclass(frozen=True, repr=False)
class CountReaches(Record):
    """The player has made the move at least `count` times."""

    player: Literal["row", "column"]
    move: Move
    count: int

    def __post_init__(self) -> None:
        require_player(self.player)
        self.__dict__.update(move=read_move(self.move, "move"), count=natural(self.count, "count"))


@dataclass(frozen=True, repr=False)
class Leaves(Record):
    """The profile, by default any pure equilibrium, is played, and another in the next round."""

    profile: tuple[Move, Move] | None = None

    def __post_init__(self) -> None:
        if self.profile is not None:
            self.__dict__["profile"] = read_profile(self.profile, "profile")


Predicate: TypeAlias = Callable[[Position], bool]
Event: TypeAlias = Plays | CountReaches | Leaves | Predicate


@dataclass(frozen=True, repr=False)
class Property(Record):
    """An event, built in or a function of a `Position`. The subclass says what is asked of it."""

    event: Event

    def __post_init__(self) -> None:
        built_in = isinstance(self.event, Plays | CountReaches | Leaves)
        if isinstance(self.event, type) or not (built_in or callable(self.event)):
            raise InputError.at(
                "event",
                "expected Plays(profile), CountReaches(player, move, count), Leaves() or a "
                f"function of a position, got {describe(self.event)}",
            )


class Sometimes(Property):
    """The event occurs in some history. The witness is a shortest such history."""


class Never(Property):
    """The event occurs in no history. The witness is a shortest counterexample."""


class Always(Property):
    """A function is true at every position, or a profile is played in every round."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.event, CountReaches | Leaves):
            raise InputError.at(
                "always",
                "no count is reached and nothing is left before round 1",
                "ask whether this happens sometimes, or never",
            )
