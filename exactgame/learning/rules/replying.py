"""The accelerators and the evidence of rules that reply optimally to the opposing counts."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from operator import add
from typing import Any

from exactgame.beliefs.replies.decision_problem import Beaten
from exactgame.beliefs.sets.constraints import Plan
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.games.dominance.admissibility import Dominated
from exactgame.games.game import Game, Player
from exactgame.learning.counting.evidence import EvidenceWriter
from exactgame.learning.counting.packed_scores import leading_rounds
from exactgame.learning.counting.player import CountingPlayer, MoveVerdicts, Segment, playable
from exactgame.learning.counting.precise import PreciseTracker
from exactgame.learning.histories.history import Counts, History, OwnRun, own_runs
from exactgame.learning.rules.rule import (
    BoundRule,
    IllegalMove,
    LearningRule,
    Moves,
    Review,
    Tracker,
)
from exactgame.numbers import dot, normalised


def counted(counts: Counts, move: int, rounds: int = 1) -> Counts:
    return (*counts[:move], counts[move] + rounds, *counts[move + 1 :])


def fault_in(options: MoveVerdicts, move: int) -> IllegalMove:
    match options[move]:
        case Beaten(by=Plan(weights=weights)):
            return IllegalMove(playable(options), "beaten", normalised(weights))
        case Dominated(by=weights):
            return IllegalMove(playable(options), "dominated", normalised(weights))
    return IllegalMove(playable(options), "not maximin")


class ReplyingRule(BoundRule):
    """The state is the counts of the opposing moves. An `opening` is played in round 1."""

    certified = by_counts = True
    reads_own = False
    counting: CountingPlayer

    def __init__(
        self,
        rule: LearningRule,
        game: Game,
        player: Player,
        counting: CountingPlayer,
        opening: int | None = None,
    ) -> None:
        super().__init__(rule, game, player)
        self.counting, self._opening = counting, opening
        self.opens = opening is not None

    def start(self) -> Counts:
        return (0,) * self.U.shape[1]

    def after(self, state: Any, own: int, opposing: int, played: int) -> Counts:
        return counted(state, opposing)

    def playable(self, state: Any, played: int) -> Moves:
        if (move := self.prescribed(played)) is not None:
            return (move,)
        if not self.counting.precise:
            return self.counting.playable_at(state)
        moves, scores, steps = self.counting.scores
        totals = [score + dot(payoffs, state) for score, payoffs in zip(scores, zip(*steps))]
        best = max(totals)
        return tuple([move for move, total in zip(moves, totals) if total == best])

    def prescribed(self, played: int) -> int | None:
        return None if played else self._opening

    def state_after(self, history: History) -> Counts:
        return self.counts_in(own_runs(history, self.side))

    def counts_in(self, runs: Iterable[OwnRun]) -> Counts:
        counts = list(self.start())
        for _, opposing, length in runs:
            counts[opposing] += length
        return tuple(counts)

    def tracker(self, runs: Iterable[OwnRun] = ()) -> Tracker:
        tracker: Tracker
        if self.counting.precise:
            tracker = PreciseTracker(self.counting, self._opening)
        else:
            from exactgame.learning.counting import imprecise

            tracker = imprecise.tracker(self.counting)
        for opposing, count in enumerate(self.counts_in(runs)):
            if count:
                tracker.observe(0, opposing, count)  # these trackers ignore the own move
        return tracker

    def recurs(self, before: Sequence[OwnRun], period: Sequence[OwnRun], copies: int) -> bool:
        """Each rival gains as much over a period as the move made, or gains less and is beaten.

        A move that is beaten at every belief bears on no rule. Leads are linear in the counts, so
        the two ends of each run suffice.
        """
        counting = self.counting
        gains = counting.shift_at(self.counts_in(period))
        made, best = {move for move, _, _ in period}, max(gains)
        if any(gains[move] < best for move in made):
            return False
        leads = {move: counting.least_leads(move) for move in made}
        shift = counting.shift_at(self.counts_in(before))
        shift = [score + (copies - 1) * gain for score, gain in zip(shift, gains)]
        for move, opposing, length in period:
            step = counting.steps[opposing]
            for rival, lead in leads[move].items():
                drift = min(0, (length - 1) * (step[move] - step[rival]))
                if gains[rival] < best and lead + shift[move] - shift[rival] + drift <= 0:
                    return False
            shift = [score + length * payoff for score, payoff in zip(shift, step)]
        return True

    def review(self, history: History, rounds: int) -> "ReplyReview":
        return ReplyReview(self, history, rounds)


class ReplyReview(Review):
    """Judges whole runs: by scores under one belief, and otherwise by witnesses at their ends."""

    player: ReplyingRule

    def _legal_rounds(self, rounds: int) -> int:
        counting, played = self.player.counting, self.given
        self._segments: list[Segment] = []
        if not self.history or self.player.prescribed(played) not in (None, self._first_move):
            return 0
        runs = self.judged(rounds)
        if self.player.prescribed(played) is not None and rounds:
            # An opening need not be a best reply to the prior.
            move, opposing, length = next(runs)
            board = counting.scores
            board = board._replace(scores=list(map(add, board.scores, board.steps[opposing])))
            rest = [(move, opposing, length - 1)] * (length > 1)
            return 1 + leading_rounds(board, chain(rest, runs), rounds)
        if counting.precise:
            return played + leading_rounds(counting.scores, runs, rounds, self.before)
        problem = counting.updated(self.player.counts_in(self.before)) if played else counting.start
        for move, opposing, length in runs:
            checkpoint("segments", len(self._segments))
            segments, covered = counting.follow(problem, move, opposing, length)
            self._segments += segments
            played += covered or 0
            if covered != length:
                break
            problem = counting.after(problem, opposing, length)
        return played

    @property
    def _first_move(self) -> int:
        return self.history.runs[0].profile[self.player.side]

    @cached_property
    def _options(self) -> MoveVerdicts:
        """In the round after the legal ones; none if its move is prescribed."""
        player = self.player
        if player.prescribed(self.legal) is not None:
            return ()
        counts = player.counts_in(own_runs(self.history, player.side, self.legal))
        return player.counting.options(player.counting.updated(counts))

    def fault(self, move: int) -> IllegalMove:
        return fault_in(self._options, move) if self._options else super().fault(move)

    def evidence(self, rounds: int, at_fault: bool) -> Json:
        writer = EvidenceWriter(self.player.counting)
        return writer.finish(history=self.written(writer, rounds, at_fault))

    def written(self, writer: EvidenceWriter, rounds: int, at_fault: bool) -> Json:
        """The segments through the legal rounds, and the options of a player at fault."""
        counting = self.player.counting
        if counting.precise and counting.filters:
            writer.admit({move for move, _, _ in self.judged(rounds)})
        return {
            "segments": None if counting.precise else writer.segments(self._segments),
            "options": writer.options(self._options) if at_fault else None,
        }
