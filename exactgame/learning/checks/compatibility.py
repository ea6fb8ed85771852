"""Whether two learners could have produced a history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from exactgame.beliefs.replies.decision_problem import Beaten, UpdatedProblem
from exactgame.beliefs.replies.restricted_game import Plan
from exactgame.budget import checkpoint
from exactgame.certificates import Json, certificate
from exactgame.games.dominance.admissibility import Dominated
from exactgame.games.game import Game
from exactgame.learning.checks.evidence import EvidenceWriter
from exactgame.learning.checks.legality import OwnRun, legal_rounds, own_runs
from exactgame.learning.histories.history import History, history_in
from exactgame.learning.rules.assessing import AssessedRounds, Assessor
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import AnyLearner
from exactgame.learning.rules.player import (
    PLAYERS,
    BoundLearner,
    MoveVerdicts,
    Segment,
    bind_learners,
    playable,
    require_rounds,
)
from exactgame.numbers import Vector, normalised, numeral, show
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Violation(Record):
    """The first round, counted from 1, in which a move was not playable.

    `reason` is "dominated" (weakly, by the mixture `better`), "beaten" (by `better`, at every
    belief that the player held), "not maximin" (no admissible maximin strategy uses the move) or
    "prescribed" (a script or an opening names another move).
    """

    round: int
    player: Literal["row", "column"]
    move: int
    playable: tuple[int, ...]
    reason: Literal["dominated", "beaten", "not maximin", "prescribed"]
    better: Vector | None

    def explain(self, labels: Sequence[str]) -> str:
        """One sentence, in the labels of this player's moves."""
        if self.reason == "prescribed":
            why = "another move is prescribed"
        elif self.better is None:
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

    def __init__(self, game: Game, row: AnyLearner, column: AnyLearner, history: Any) -> None:
        self.players = bind_learners(game, row, column, general=True)
        self.game = game
        self.history = history_in(game, history)
        require_rounds(self.players, self.history.rounds)
        self.segments: tuple[list[Segment], list[Segment]] = ([], [])
        self.violation: Violation | None = None
        self._options: MoveVerdicts = ()
        self._assessed: dict[int, AssessedRounds] = {}
        self._legal = rounds = self.history.rounds
        legal = [rounds, rounds]
        # A precise player is quick to check, and its first fault bounds the other's work.
        for side in sorted((0, 1), key=lambda side: not self.players[side].precise):
            player = self.players[side]
            runs = own_runs(self.history, side, self._legal + 1)
            legal[side] = (
                legal_rounds(player, runs, rounds) if player.precise else self._follow(side, runs)
            )
            self._legal = min(legal)
        if self._legal < rounds:
            self._blame(legal.index(self._legal))

    def _follow(self, side: int, runs: Iterable[OwnRun]) -> int:
        player, played = self.players[side], 0
        if player.general:
            self._assessed[side] = AssessedRounds(player, PLAYERS[side], runs)
            return len(self._assessed[side].witnesses)
        outlook = player.start
        for move, opposing, length in runs:
            checkpoint("segments", len(self.segments[side]))
            segments, covered = player.follow(outlook, move, opposing, length)
            self.segments[side].extend(segments)
            played += covered or 0
            if covered != length:
                break
            outlook = player.after(outlook, opposing, length)
        return played

    def _blame(self, side: int) -> None:
        player = self.players[side]
        *_, (move, _, _) = own_runs(self.history, side, self._legal + 1)
        if (forced := player.forced(self._legal)) is not None:
            fault = (self._legal + 1, PLAYERS[side], move, (forced,))
            self.violation = Violation(*fault, "prescribed", None)
            return
        if player.general:
            decider = self._assessed[side].deciders[self._legal]
            self._options = decider.options(decider.start)
        else:
            self._options = player.options(outlook_after(player, side, self.history, self._legal))
        found = (self._legal + 1, PLAYERS[side], move, playable(self._options))
        match self._options[move]:
            case Beaten(by=Plan(weights=weights)):
                self.violation = Violation(*found, "beaten", normalised(weights))
            case Dominated(by=weights):
                self.violation = Violation(*found, "dominated", normalised(weights))
            case _:
                self.violation = Violation(*found, "not maximin", None)

    def problem(self) -> Json:
        learners = {name: self._stated(side) for side, name in enumerate(PLAYERS)}
        return {"game": self.game.to_json(), **learners, "history": self.history.to_json()}

    def _stated(self, side: int) -> Json:
        if isinstance(learner := self.players[side].learner, GeneralLearner):
            return self._assessed[side].stated(self._legal + self._at_fault(side))
        return learner.to_json()

    def _at_fault(self, side: int) -> bool:
        return self.violation is not None and self.violation.player == PLAYERS[side]

    def proof(self, side: int) -> Json:
        """All of one player's evidence in a certificate of this history."""
        if side in self._assessed:
            options = self._options if self._at_fault(side) else None
            return self._assessed[side].evidence(self._legal, options)
        dossier = EvidenceWriter(self.players[side])
        return dossier.finish(history=self.evidence(side, dossier))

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

    def evidence(self, side: int, dossier: EvidenceWriter) -> Json:
        """The player's segments through the legal rounds, and its options if it broke the rules."""
        player = self.players[side]
        if player.precise and player.filters:
            dossier.admit({move for move, _, _ in own_runs(self.history, side, self._legal)})
        return {
            "segments": None if player.precise else dossier.segments(self.segments[side]),
            "options": dossier.options(self._options) if self._at_fault(side) else None,
        }


def outlook_after(player: BoundLearner, side: int, history: History, rounds: int) -> UpdatedProblem:
    """The player's outlook after the first rounds of the history, legal or not."""
    counts = [0] * len(player.steps)
    for _, opposing, length in own_runs(history, side, rounds):
        counts[opposing] += length
    return UpdatedProblem(player.decision, player.shift_at(counts))


@dataclass(frozen=True, repr=False)
class HistoryCheck(Record):
    """`holds` when both moves of every round were playable; otherwise see `violation`."""

    holds: bool
    violation: Violation | None
    _replay: Replay = field(repr=False, compare=False)

    _labelled_by = "_replay.game"

    def __bool__(self) -> bool:
        return self.holds

    @property
    def certificate(self) -> Json:
        replay = self._replay
        evidence = {name: replay.proof(side) for side, name in enumerate(PLAYERS)}
        return certificate("history", replay.problem(), replay.claim(), evidence)

    def _sentence(self) -> str:
        if self.violation is None:
            return "a compatible history"
        game = self._replay.game
        labels = game.row_labels if self.violation.player == "row" else game.column_labels
        return f"not compatible: {self.violation.explain(labels)}"


def check_history(game: Game, row: AnyLearner, column: AnyLearner, history: Any) -> HistoryCheck:
    """Whether the history, a `History` or (row, column) pairs, is compatible with the learners."""
    replay = Replay(game, row, column, history)
    return HistoryCheck(replay.violation is None, replay.violation, replay)


def playable_moves(
    game: Game, row: AnyLearner, column: AnyLearner, history: Any = ()
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The rows and the columns that can be played in the round after the history."""
    players = bind_learners(game, row, column, general=True)
    past = history_in(game, history)
    require_rounds(players, past.rounds + 1)
    return playable_after(players[0], 0, past), playable_after(players[1], 1, past)


def playable_after(player: BoundLearner, side: int, past: History) -> tuple[int, ...]:
    """One player's playable moves in the round after the history."""
    if player.general:
        return Assessor(player, PLAYERS[side], own_runs(past, side, past.rounds)).playable()
    if (forced := player.forced(past.rounds)) is not None:
        return (forced,)
    return playable(player.options(outlook_after(player, side, past, past.rounds)))
