"""Whether two learners could have produced a history."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from exactgame.beliefs.outlook import Beaten, Outlook
from exactgame.beliefs.restricted_game import Plan
from exactgame.certificates import Json, certificate
from exactgame.games.admissibility import Dominated
from exactgame.games.game import Game
from exactgame.learning.evidence import Dossier
from exactgame.learning.history import History, history_in
from exactgame.learning.learner import Learner
from exactgame.learning.player import Options, Player, Segment, playable, seat
from exactgame.numbers import Vector, normalised, numeral, show
from exactgame.records import Record

PLAYERS: tuple[Literal["row"], Literal["column"]] = ("row", "column")


@dataclass(frozen=True, repr=False)
class Violation(Record):
    """The first round, counted from 1, in which a move was not playable.

    `reason` is "dominated" (weakly, by the mixture `better`), "beaten" (by `better`, at every
    belief that the player held) or "not maximin" (no admissible maximin strategy uses the move).
    """

    round: int
    player: Literal["row", "column"]
    move: int
    playable: tuple[int, ...]
    reason: Literal["dominated", "beaten", "not maximin"]
    better: Vector | None

    def explain(self, labels: Sequence[str]) -> str:
        """One sentence, in the labels of this player's moves."""
        if self.better is None:
            why = "no admissible maximin strategy gives it weight"
        else:
            better = " + ".join(
                label if weight == 1 else f"{show(weight)} {label}"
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
    """Both players taken through a history, up to its first illegal round."""

    def __init__(self, game: Game, row: Learner, column: Learner, history: Any) -> None:
        self.players = seat(game, row, column)
        self.game = game
        self.history = history_in(game.shape, history)
        self.segments: tuple[list[Segment], list[Segment]] = ([], [])
        self.violation: Violation | None = None
        self._options: Options = ()
        self._walk()

    def _walk(self) -> None:
        outlooks = [player.start for player in self.players]
        played = 0
        for profile, length in self.history.runs:
            legal, culprit = length, None
            followed = []
            for side, player in enumerate(self.players):
                move, opposing = profile[side], profile[1 - side]
                segments, covered = (
                    player.follow(outlooks[side], move, opposing, legal) if legal else ([], 0)
                )
                followed.append(segments)
                if covered is not None and covered < legal:
                    legal, culprit = covered, side
            for side, player in enumerate(self.players):
                self.segments[side].extend(followed[side])
                outlooks[side] = player.after(outlooks[side], profile[1 - side], legal)
            played += legal
            if culprit is not None:
                self._blame(culprit, outlooks[culprit], profile[culprit], played + 1)
                return

    def _blame(self, side: int, outlook: Outlook, move: int, round_: int) -> None:
        self._options = self.players[side].options(outlook)
        found = (round_, PLAYERS[side], move, playable(self._options))
        match self._options[move]:
            case Beaten(by=Plan(weights=weights)):
                self.violation = Violation(*found, "beaten", normalised(weights))
            case Dominated(by=weights):
                self.violation = Violation(*found, "dominated", normalised(weights))
            case _:
                self.violation = Violation(*found, "not maximin", None)

    def problem(self) -> Json:
        learners = {name: player.learner.to_json() for name, player in zip(PLAYERS, self.players)}
        return {"game": self.game.to_json(), **learners, "history": self.history.to_json()}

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

    def evidence(self, side: int, dossier: Dossier) -> Json:
        """The player's segments through the legal rounds, and its options if it broke the rules."""
        at_fault = self.violation is not None and self.violation.player == PLAYERS[side]
        return {
            "segments": dossier.segments(self.segments[side]),
            "options": dossier.options(self._options) if at_fault else None,
        }


def final_outlook(player: Player, side: int, history: History) -> Outlook:
    """The player's outlook after the whole history, legal or not."""
    counts: dict[int, int] = {}
    for profile, length in history.runs:
        counts[profile[1 - side]] = counts.get(profile[1 - side], 0) + length
    outlook = player.start
    for opposing, count in counts.items():
        outlook = player.after(outlook, opposing, count)
    return outlook


@dataclass(frozen=True, repr=False)
class HistoryCheck(Record):
    """`holds` when both moves of every round were playable; otherwise see `violation`."""

    holds: bool
    violation: Violation | None
    _replay: Replay = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.holds

    @property
    def certificate(self) -> Json:
        replay, evidence = self._replay, {}
        for side, name in enumerate(PLAYERS):
            dossier = Dossier(replay.players[side])
            evidence[name] = dossier.finish(history=replay.evidence(side, dossier))
        return certificate("history", replay.problem(), replay.claim(), evidence)


def check_history(game: Game, row: Learner, column: Learner, history: Any) -> HistoryCheck:
    """Whether the history, a `History` or (row, column) pairs, is compatible with the learners."""
    replay = Replay(game, row, column, history)
    return HistoryCheck(replay.violation is None, replay.violation, replay)


def playable_moves(
    game: Game, row: Learner, column: Learner, history: Any = ()
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The rows and the columns that can be played in the round after the history."""
    players = seat(game, row, column)
    past = history_in(game.shape, history)
    rows, columns = (
        playable(player.options(final_outlook(player, side, past)))
        for side, player in enumerate(players)
    )
    return rows, columns
