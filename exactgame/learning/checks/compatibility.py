"""Whether two learners could have produced a history."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from exactgame.certificates import Json, certificate
from exactgame.games.game import PLAYERS, Game
from exactgame.games.labelled import TrueIfHolds
from exactgame.learning.histories.history import History, history_in, merged, own_runs
from exactgame.learning.histories.moves import read_move
from exactgame.learning.rules.pair import Order, Pair, order_along
from exactgame.learning.rules.rule import (
    BoundRule,
    LearningRule,
    Reason,
    Review,
    require_rounds,
)
from exactgame.numbers import Vector, numeral, readable, show
from exactgame.records import Record

UNCERTIFIED = " (no certificate)"


@dataclass(frozen=True, repr=False)
class Violation(Record):
    """The first round, counted from 1, in which a move was not playable.

    `reason` is "dominated" (weakly, by the mixture `better`), "beaten" (by `better`, at every
    belief that the player held), "not maximin" (no admissible maximin strategy uses the move),
    "prescribed" (a script or an opening names another move) or "not offered" (by a user's rule).
    """

    round: int
    player: Literal["row", "column"]
    move: int
    playable: tuple[int, ...]
    reason: Reason
    better: Vector | None

    def explain(self, labels: Sequence[str]) -> str:
        """One sentence, in the labels of this player's moves."""
        if self.reason == "prescribed":
            why = "another move is prescribed"
        elif self.reason == "not offered":
            why = "its rule does not offer it"
        elif self.better is None:
            why = "no admissible maximin strategy gives it weight"
        else:
            better = " + ".join(
                label if weight == 1 else f"{readable(weight)} {label}"
                for label, weight in zip(labels, self.better)
                if weight
            )
            does = (
                "weakly dominates it" if self.reason == "dominated" else "beats it at every belief"
            )
            why = f"{better} {does}"
        return (
            f"in round {show(self.round)} the {self.player} player could not play "
            f"{labels[self.move]}: {why} (playable: {', '.join(labels[m] for m in self.playable)})"
        )


class Replay:
    """Both players taken through a history, up to its first illegal round.

    A player that moves second is reviewed on its view of the history, which has one more round.
    """

    def __init__(self, pair: Pair, history: Any) -> None:
        self.players, self.order = pair.players, pair.order
        self.game = game = pair.game
        self.history = history_in(game, history)
        self.legal = rounds = self.history.rounds
        require_rounds(self.players, rounds)
        self.certified = all(player.certified for player in self.players)
        self.reviews: dict[int, Review] = {}
        # The first fault of a player who is quick to check bounds the other's work.
        for player in sorted(self.players, key=_is_slow):
            self.reviews[player.side] = review = self._review(player)
            self.legal = min(self.legal, review.legal - bool(review.given))
        self.violation = self._violation() if self.legal < rounds else None

    def _review(self, player: BoundRule) -> Review:
        if not player.second or not self.history:
            return player.review(self.history, self.legal + 1)
        if player.opens:
            opener = player.rule.bind(self.game, player.name)
            if not (opening := opener.review(self.history, 1)).legal or not self.legal:
                return opening
        return player.review(_view(player, self.history), self.legal + 2)

    def covered(self, side: int) -> tuple[int, bool]:
        """The rounds of the player's review that a certificate covers, and if it is at fault."""
        return self.legal + bool(self.reviews[side].given), self.at_fault(side)

    def _violation(self) -> Violation:
        side = 0 if self.reviews[0].legal == self.legal else 1
        *_, (move, _, _) = own_runs(self.history, side, self.legal + 1)
        return Violation(self.legal + 1, PLAYERS[side], move, *self.reviews[side].fault(move))

    def at_fault(self, side: int) -> bool:
        return self.violation is not None and self.violation.player == PLAYERS[side]

    def problem(self) -> Json:
        rules: Json = {
            name: self.reviews[side].statement(*self.covered(side))
            for side, name in enumerate(PLAYERS)
        }
        if self.order != "simultaneous":
            rules["order"] = self.order
        return {"game": self.game.to_json(), **rules, "history": self.history.to_json()}

    def claim(self) -> Json:
        if (found := self.violation) is None:
            return {"compatible": True, "violation": None}
        violation = {
            "round": numeral(found.round),
            "player": found.player,
            "move": found.move,
            "playable": list(found.playable),
        }
        return {"compatible": False, "violation": violation}


def _view(column: BoundRule, history: History) -> History:
    """The rounds as a second mover observes them. Its move in round t stands in round t + 1."""
    runs = [((a, b), length) for b, a, length in column.observed(own_runs(history, 1))]
    view = History()
    view.__dict__["runs"] = merged([*runs, (history.runs[-1].profile, 1)])
    return view


def _is_slow(player: BoundRule) -> bool:
    return not (player.by_counts if player.counting is None else player.counting.precise)


@dataclass(frozen=True, repr=False)
class HistoryCheck(TrueIfHolds):
    """`holds` when both moves of every round were playable; otherwise see `violation`."""

    holds: bool
    violation: Violation | None
    _replay: Replay = field(repr=False, compare=False)

    _labelled_by = "_replay.game"

    @property
    def certificate(self) -> Json | None:
        """None with a user's rule, which the checker does not know."""
        replay = self._replay
        if not replay.certified:
            return None
        evidence: Json = {
            name: replay.reviews[side].evidence(*replay.covered(side))
            for side, name in enumerate(PLAYERS)
        }
        return certificate("history", replay.problem(), replay.claim(), evidence)

    def _sentence(self) -> str:
        note = "" if self._replay.certified else UNCERTIFIED
        if self.violation is None:
            return f"a compatible history{note}"
        labels = self._replay.game.names(self.violation.player)
        return f"not compatible: {self.violation.explain(labels)}{note}"


def check_history(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    history: Any,
    *,
    order: Order | None = None,
) -> HistoryCheck:
    """Whether the history, a `History` or (row, column) pairs, is compatible with the learners.

    The `order` is by default that of a result of `play`, and otherwise "simultaneous".
    """
    replay = Replay(Pair(game, row, column, order_along(history, order)), history)
    return HistoryCheck(replay.violation is None, replay.violation, replay)


def playable_moves(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    history: Any = (),
    *,
    order: Order | None = None,
    row_move: Any = None,
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The rows and the columns that can be played in the round after the history.

    In alternating order the columns are those that can answer `row_move`, or some playable row.
    """
    players = Pair(game, row, column, order_along(history, order)).players
    past = history_in(game, history)
    require_rounds(players, past.rounds + 1)
    answered = rows = players[0].playable_after(past)
    if row_move is not None:
        answered = (game.strategy("row", read_move(row_move, "row_move"), "row_move"),)
    if not players[1].looks(past.rounds):
        return rows, players[1].playable_after(past)
    return rows, tuple(sorted({b for a in answered for b in players[1].playable_after(past, a)}))
