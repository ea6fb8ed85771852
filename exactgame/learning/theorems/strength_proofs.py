"""Proofs of thresholds, as docs/certificates/strengths.md specifies them."""

from collections.abc import Iterator, Sequence
from operator import sub
from typing import Any

from exactgame import limits
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.evidence import (
    belief_json,
    plan_json,
    positive_belief_json,
    refusal_json,
)
from exactgame.beliefs.sets.constraints import Plan
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.dominance.admissibility import Dominated
from exactgame.games.game import PLAYERS, Game
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.counting.evidence import EvidenceWriter
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.moves import profile_in
from exactgame.learning.rules.behaviour import behaviour_json
from exactgame.learning.rules.rule import LearningRule, bind_rules
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.theorems.subjects import ExaminedPlayer, subjects
from exactgame.learning.theorems.thresholds import absorbing_strengths, compatible_strengths
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.numbers import numeral, rational


def strengths_certificate(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    history: Any,
    profile: Any = None,
    player: Any = None,
) -> Json | None:
    """A proof of `compatible_strengths` or, with a profile, of `absorbing_strengths`.

    It is None if the learner that is not varied follows a user's rule.
    """
    players = bind_rules(game, row, column)
    varied = {one.side: one for one in subjects(game, row, column, history, None, player)}
    past = next(iter(varied.values())).history
    problem: Json = {"game": game.to_json(), "history": past.to_json()}
    if profile is None:
        if len(past.runs) > limits.PROVED_RUNS:
            reason = f"a proof of thresholds covers at most {limits.PROVED_RUNS:,} runs"
            raise InputError.at("history", reason, "use a shorter one")
        strengths, kept = compatible_strengths(game, row, column, past, player), None
    else:
        kept = profile_in(game, profile, "profile")
        strengths = absorbing_strengths(game, row, column, past, kept, player)
        problem["profile"] = list(kept)
    evidence: Json = {}
    for side, name in enumerate(PLAYERS):
        if side in varied:
            spans = _Spans(varied[side])
            problem[name], evidence[name] = spans.statement(), spans.evidence(kept)
        elif kept is not None:
            counting = players[side].counting
            assert counting is not None
            counts = players[side].state_after(past)
            assert isinstance(counts, tuple)
            writer = EvidenceWriter(counting)
            options = writer.options(counting.options(counting.updated(counts)))
            problem[name] = players[side].rule.to_json()
            evidence[name] = writer.finish(options=options)
        else:
            script = Scripted([(moves[1 - side], n) for moves, n in past.runs] or [0])
            learners = (script, column) if side else (row, script)
            if (part := check_history(game, learners[0], learners[1], past).certificate) is None:
                return None
            problem[name] = part["problem"][name]
            evidence[name] = {"claim": part["claim"], "evidence": part["evidence"]}
    return certificate("strengths", problem, {"intervals": _ends(strengths)}, evidence)


def _ends(strengths: Any) -> list[list[str | None]]:
    parts = strengths.args if strengths.is_Union else [] if strengths.is_empty else [strengths]
    return [
        [numeral(rational(end, "strength")) if end.is_finite else None for end in (s.inf, s.sup)]
        for s in sorted(parts, key=lambda s: s.inf)
    ]


class _Spans:
    """Why each move is playable at some strengths and no others.

    The unknowns of each program are the weights of a prior belief, times the strength. Its optimum
    is a belief for one end of the span, and its dual a mixture that beats the move beyond that end.
    """

    def __init__(self, subject: ExaminedPlayer) -> None:
        self._subject, admissible = subject, subject.counting.admissible
        self._player = CountingPlayer(subject.U, IDM(1, subject.prior), admissible=admissible)
        self._decision = self._player.decision
        self._walls = [[-entry for entry in row] for row in subject.prior.constraints]
        self._ones = [1] * len(self._decision.table[0])
        self._member = self._belief_within([])

    def statement(self) -> Json:
        behaviour = behaviour_json("maximality", self._player.admissible)
        return {**behaviour, "prior": self._subject.prior.to_json()}

    def evidence(self, kept: Sequence[int] | None) -> Json:
        if kept is None:
            asked = self._ends_of_runs()
        else:
            shift, own = self._player.shift_at(self._subject.counts()), kept[self._subject.side]
            asked = ((move, shift) for move in self._player.moves if move != own)
        return {"belief": belief_json(self._member), "spans": [self._span(*one) for one in asked]}

    def _ends_of_runs(self) -> Iterator[tuple[int, Sequence[int]]]:
        player, problem = self._player, self._player.start
        for _, move, opposing, length in self._subject.runs():
            for rounds in sorted({0, length - 1}):
                yield move, player.after(problem, opposing, rounds).shift
            problem = player.after(problem, opposing, length)

    def _span(self, move: int, shift: Sequence[int]) -> Json:
        decision, walls, ones = self._decision, self._walls, self._ones
        if isinstance(refusal := decision.admissibility((move,)), Dominated):
            return refusal_json(decision, refusal)
        gains = [list(map(sub, row, decision.table[move])) for row in decision.table]
        bounds = [shift[move] - earned for earned in shift] + [0] * len(walls)
        least = maximize([-1] * len(ones), gains + walls, bounds)
        if not isinstance(least, Optimum):
            # The least amount by which the move falls short is positive.
            eased = [[*row, -1] for row in gains] + [[*row, 0] for row in walls]
            short = maximize([0] * len(ones) + [-1], eased, bounds)
            assert isinstance(short, Optimum)
            return {"plans": [self._plan(short)], "witness": None}
        plans, first = ([self._plan(least)], least.primal) if least.value else ([], self._member)
        if isinstance(most := maximize(ones, gains + walls, bounds), Optimum):
            plans, last = [*plans, self._plan(most)], most.primal
            if not most.value:
                return {"plans": plans, "witness": None}
        else:
            last = self._belief_within(gains)
        positive = positive_belief_json(decision, (move,)) if self._player.admissible else None
        beliefs = [belief_json(first), belief_json(last)]
        return {"plans": plans, "witness": {"positive_belief": positive, "beliefs": beliefs}}

    def _belief_within(self, gains: list[list[int]]) -> list[int]:
        """A prior belief at which none of these is positive. There must be one."""
        rows = gains + self._walls
        found = maximize(self._ones, [self._ones, *rows], [1] + [0] * len(rows))
        assert isinstance(found, Optimum)
        return found.primal

    def _plan(self, found: Optimum) -> Json:
        moves = len(self._player.moves)
        return plan_json(self._decision, Plan(found.dual[:moves], found.dual[moves:]))
