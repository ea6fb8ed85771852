"""Two rules in one game: the definition of a round, in either order."""

from collections.abc import Hashable, Iterator
from itertools import product
from typing import Any, Literal, TypeAlias

from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.rule import Moves, bind_rules, require_rounds
from exactgame.numbers import describe

Order: TypeAlias = Literal["simultaneous", "alternating"]
ORDERS: tuple[Order, ...] = ("simultaneous", "alternating")

# The two rules' states between rounds, and the column's latest move if its rule will read that.
PairState: TypeAlias = tuple[Hashable, Hashable, int | None]


def read_order(value: Any) -> Order:
    for order in ORDERS:
        if isinstance(value, str) and value == order:
            return order
    raise InputError.at(
        "order", f"{describe(value)} is unknown", 'use "simultaneous" or "alternating"'
    )


def order_along(history: Any, order: Any) -> Order:
    """The order that was asked for, or else that in which the history was played, if it says."""
    if order is None and isinstance(history, History):
        order = getattr(history, "order", None)
    return "simultaneous" if order is None else read_order(order)


class Pair:
    """The learners as `players`. `played` is always the number of rounds before now.

    In alternating order the row player moves first. The column player observes that move, with
    its own latest one, and then chooses. In round 1 it has no latest move: a rule that `opens`
    chooses from its start state, and then observes the round.
    """

    def __init__(self, game: Game, row: Any, column: Any, order: Any = "simultaneous") -> None:
        self.game, self.order = game, read_order(order)
        self.players = bind_rules(game, row, column)
        self.players[1].second = self.order == "alternating" and not self.players[1].blind

    def start(self) -> PairState:
        return self.players[0].start(), self.players[1].start(), None

    def steps(self, state: Any, played: int) -> Iterator[tuple[Profile, PairState]]:
        """Each playable profile, in ascending order, with the state that it leads to."""
        row, column = self.players
        own, other, _ = state
        looks = column.looks(played)
        columns = () if looks else column.playable(other, played)
        for a in row.playable(own, played):
            if looks:
                other = self._having_seen(state, a, played)
                columns = column.playable(other, played + 1)
            for b in columns:
                later = other if looks else column.after(other, b, a, played)
                yield (a, b), (row.after(own, a, b, played), later, self._kept(b))

    def rows(self, state: Any, played: int) -> Moves:
        return self.players[0].playable(state[0], played)

    def columns(self, state: Any, row_move: int, played: int) -> Moves:
        """What the column player may play in a round in which the row player makes that move."""
        column = self.players[1]
        if column.looks(played):
            return column.playable(self._having_seen(state, row_move, played), played + 1)
        return column.playable(state[1], played)

    def after(self, state: Any, profile: Profile, played: int) -> PairState:
        """Whether or not the profile was playable."""
        (row, column), (a, b) = self.players, profile
        if column.looks(played):
            later = self._having_seen(state, a, played)
        else:
            later = column.after(state[1], b, a, played)
        return row.after(state[0], a, b, played), later, self._kept(b)

    def state_after(self, history: History) -> PairState:
        """Whether or not the history was playable."""
        row, column = self.players
        last = self._kept(history.runs[-1].profile[1]) if history else None
        return row.state_after(history), column.state_after(history), last

    def profiles_after(self, history: History) -> list[Profile]:
        """The profiles that are playable next, in ascending order."""
        row, column = self.players
        require_rounds(self.players, history.rounds + 1)
        rows = row.playable_after(history)
        if column.looks(history.rounds):
            return [(a, b) for a in rows for b in column.playable_after(history, a)]
        return list(product(rows, column.playable_after(history)))

    def _having_seen(self, state: Any, row_move: int, played: int) -> Hashable:
        return self.players[1].after(state[1], state[2] or 0, row_move, played)

    def _kept(self, column_move: int) -> int | None:
        column = self.players[1]
        return column_move if column.second and column.reads_own else None
