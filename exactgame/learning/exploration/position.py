"""What a user's function sees of the histories that a search has merged.

Histories with equal counts can differ in their payoffs and in their joint play. A search starts
without these, and a position says so if one is read. The search then starts again, keeping more.
"""

from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning import measures
from exactgame.learning.histories.history import Counts
from exactgame.learning.measures import JointCounts
from exactgame.matrices import Matrix


class Detail(IntEnum):
    """What merged histories share. Each fixes those before it."""

    COUNTS = 0
    PAYOFFS = 1
    JOINT = 2


class NotKept(InputError):
    """The position's histories differ in what was read."""


class NothingPlayed(InputError):
    """What was read divides by the round, which is 0."""


class _Counted(NamedTuple):
    round: int
    row_counts: Counts
    column_counts: Counts
    rows: tuple[int, ...]
    columns: tuple[int, ...]


class Position(_Counted):
    """After `round` rounds: how often each move was played, and which are playable next.

    `gap`, `joint`, and `payoff`, `regret` and `swap_regret` after `row_` or `column_`, are as in
    `state_at`. They are computed when they are read.
    """

    _game: Game | None = None
    _joint: JointCounts | None = None
    _payoffs: tuple[Fraction, Fraction] | None = None
    # The most that was read in vain. A function that catches the error cannot hide this.
    lacked = Detail.COUNTS

    @property
    def gap(self) -> Fraction:
        return measures.gap(self._played_game("gap"), self.row_counts, self.column_counts)

    @property
    def joint(self) -> Matrix:
        return measures.joint_distribution(self._played_game("joint"), self._joint_counts())

    @property
    def row_payoff(self) -> Fraction:
        return self._payoff(0)

    @property
    def column_payoff(self) -> Fraction:
        return self._payoff(1)

    @property
    def row_regret(self) -> Fraction:
        return measures.regret(self._known_game(), 0, self.column_counts, self.row_payoff)

    @property
    def column_regret(self) -> Fraction:
        return measures.regret(self._known_game(), 1, self.row_counts, self.column_payoff)

    @property
    def row_swap_regret(self) -> Fraction:
        return measures.swap_regret(self._known_game(), 0, self._joint_counts())

    @property
    def column_swap_regret(self) -> Fraction:
        return measures.swap_regret(self._known_game(), 1, self._joint_counts())

    def _known_game(self) -> Game:
        if self._game is None:
            raise InputError("this position belongs to no game", "use one that a search gives")
        return self._game

    def _played_game(self, name: str) -> Game:
        if not self.round:
            raise NothingPlayed(f"there is no `{name}` at round 0", "read it from round 1 on")
        return self._known_game()

    def _payoff(self, side: int) -> Fraction:
        if self._payoffs is not None:
            return self._payoffs[side]
        return measures.total_payoff(self._known_game(), side, self._joint_counts(Detail.PAYOFFS))

    def _joint_counts(self, needed: Detail = Detail.JOINT) -> JointCounts:
        if self._joint is None:
            self.lacked = max(self.lacked, needed)
            raise NotKept(
                "this position stands for histories that may differ in joint play",
                "read payoffs, regrets and `joint` inside the function that the search calls",
            )
        return self._joint

    def __eq__(self, other: object) -> bool:
        """A function that remembers its answers must not confuse positions with equal counts."""
        if not isinstance(other, Position):
            return tuple(self) == other
        return (
            tuple(self) == tuple(other)
            and (self._joint, self._payoffs) == (other._joint, other._payoffs)
            and (self._game is None or other._game is None or self._game == other._game)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {"_game": self._game, "_joint": self._joint, "_payoffs": self._payoffs}
        return Position, tuple(self), kept

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        kept = frozenset(self._joint.items()) if self._joint else self._payoffs
        return hash(tuple(self) if kept is None else (*self, kept))


def position_maker(game: Game) -> Callable[[tuple[Any, ...]], Position]:
    """From the five fields to a position that keeps counts alone and is quick to make.

    The game is an attribute of a subclass, so that a position needs no dict.
    """
    kind: type[Position] = type("Position", (Position,), {"_game": game})
    return partial(tuple.__new__, kind)


def position_in(
    game: Game,
    row_counts: Counts,
    column_counts: Counts,
    rows: tuple[int, ...],
    columns: tuple[int, ...],
    joint: JointCounts | None = None,
    payoffs: tuple[Fraction, Fraction] | None = None,
) -> Position:
    """Give the `joint` counts or the total `payoffs` if all of its histories share them."""
    position = tuple.__new__(Position, (sum(row_counts), row_counts, column_counts, rows, columns))
    position._game = game
    if joint is not None or payoffs is not None:
        position._joint, position._payoffs = joint, payoffs
    return position
