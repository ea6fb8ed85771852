"""A player who goes by the opposing counts: what it may play after some counts, and for how long.

After opposing counts n its beliefs are proportional to beta v + n, for v in the prior set. So
each round against j adds the same column of payoffs at every belief, and the counts at which one
strategy is optimal form a convex set: witnesses at both ends of a run cover all of it.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import sub
from typing import NamedTuple, TypeAlias

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.decision_problem import (
    Beaten,
    DecisionProblem,
    UpdatedProblem,
    Witness,
)
from exactgame.beliefs.replies.maximin_set import Unused, optimum_using
from exactgame.beliefs.replies.rowwise import best_somewhere, least_values
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.weights import generator_weights
from exactgame.games.dominance.admissibility import Dominated, Supported
from exactgame.matrices import Matrix
from exactgame.numbers import dot

# From this many moves on, deciding them together beats reusing the beliefs of earlier rounds.
MANY_MOVES = 12

Refusal: TypeAlias = Beaten | Dominated | Unused
MoveVerdicts: TypeAlias = tuple[Witness | Refusal, ...]


class Segment(NamedTuple):
    """Rounds (None: for ever) in which one strategy is optimal, with beliefs for the two ends."""

    rounds: int | None
    plan: Plan
    first: Sequence[int]
    last: Sequence[int]


class PreciseScores(NamedTuple):
    """The moves that a precise player may ever prefer, their scores, and what each round adds.

    After counts n the best of these moves are those that maximise scores + n steps.
    """

    moves: Sequence[int]
    scores: list[int]
    steps: list[list[int]]


class _Unfiltered(DecisionProblem):
    """The decision of a learner who lets every strategy pass as admissible."""

    def admissibility(self, support: tuple[int, ...]) -> Supported:
        return Supported([])


@lru_cache
def _any_belief(outcomes: int) -> CredalSet:
    """A prior of strength 0 has no effect, so one serves all games of a size."""
    return CredalSet([generator_weights(0, outcomes)])


class CountingPlayer:
    """The player keeps no counts: an `UpdatedProblem` is passed in and out.

    Without a model it replies to the counts alone, as under a prior of strength 0.
    """

    def __init__(
        self, U: Matrix, model: IDM | None = None, maximin: bool = False, admissible: bool = False
    ) -> None:
        problem = DecisionProblem if admissible else _Unfiltered
        if model is None:
            self.decision = problem(U, _any_belief(U.shape[1]), 0)
            weight = 1
        else:
            beta = model.beta
            self.decision = problem(U, model.credal_set, beta.numerator)
            weight = self.decision.unit // (beta.numerator * U.scale) * beta.denominator
        self.maximin, self.admissible = maximin, admissible
        self.start = UpdatedProblem(self.decision)
        self.moves = range(U.shape[0])
        self.precise = len(self.decision.table[0]) == 1
        self.steps = [[weight * payoff for payoff in column] for column in zip(*U.integers)]
        self._recent: dict[int, Witness] = {}

    @cached_property
    def filters(self) -> bool:
        """Whether a precise player may have to skip a best reply: not at a positive belief."""
        return self.admissible and 0 in self.decision.M.points[0]

    @cached_property
    def scores(self) -> PreciseScores:
        """For a precise player. Some best reply is admissible, so the others can be left out."""
        table = self.decision.table
        if not self.filters:
            return PreciseScores(self.moves, [row[0] for row in table], self.steps)
        moves = [a for a in self.moves if not self.is_dominated(a)]
        steps = [[step[a] for a in moves] for step in self.steps]
        return PreciseScores(moves, [table[a][0] for a in moves], steps)

    def shift_at(self, counts: Sequence[int]) -> list[int]:
        """What these counts of the opposing moves add to each row of the table."""
        return [dot(payoffs, counts) for payoffs in zip(*self.steps)]

    def updated(self, counts: Sequence[int]) -> UpdatedProblem:
        return UpdatedProblem(self.decision, self.shift_at(counts))

    def playable_at(self, counts: Sequence[int]) -> tuple[int, ...]:
        """Decided afresh, by the definition. The trackers are tested against this."""
        return playable(self.options(self.updated(counts)))

    def is_best(self, move: int, opposing: int) -> bool:
        return bool(self.steps[opposing][move] == max(self.steps[opposing]))

    def after(self, problem: UpdatedProblem, opposing: int, rounds: int) -> UpdatedProblem:
        """The problem once the opponent has played that move that often."""
        step = self.steps[opposing]
        return UpdatedProblem(self.decision, [x + rounds * y for x, y in zip(problem.shift, step)])

    def verdict(self, problem: UpdatedProblem, move: int) -> Witness | Refusal:
        """Why the move is playable, or why it is not."""
        if self.maximin:
            return optimum_using(problem, move)
        if recent := self._recent.get(move):
            payoffs = problem.payoffs(recent.belief)
            if payoffs[move] == max(payoffs):
                return recent
        verdict = problem.reply((move,), self.admissible)
        if isinstance(verdict, Witness):
            self._recent[move] = verdict
        return verdict

    def options(self, problem: UpdatedProblem) -> MoveVerdicts:
        if self.maximin or self.precise or len(self.moves) < MANY_MOVES:
            return tuple(self.verdict(problem, move) for move in self.moves)
        found = enumerate(best_somewhere(problem))
        return tuple(problem.judged((move,), belief, self.admissible) for move, belief in found)

    def is_dominated(self, move: int) -> bool:
        """Whether the learner never plays the move, whatever it has seen."""
        return self.admissible and isinstance(self.decision.admissibility((move,)), Dominated)

    def least_leads(self, move: int) -> dict[int, Fraction]:
        """The least by which the move leads each other one, over the prior set.

        The move is the only best reply that can be played exactly where this lead, with that in
        the shift, is positive over every rival that is not dominated.
        """
        table, rivals = self.decision.table, [other for other in self.moves if other != move]
        gambles = [list(map(sub, table[move], table[rival])) for rival in rivals]
        return dict(zip(rivals, least_values(gambles, self.decision.M.constraints)))

    def follow(
        self, problem: UpdatedProblem, move: int, opposing: int, rounds: int | None
    ) -> tuple[list[Segment], int | None]:
        """Repeat the move against the opposing one, for `rounds` or for as long as it is playable.

        Returns the segments and the rounds that they cover (None: for ever). Under maximin a move
        can drop out and return, so this follows one optimal strategy after another instead of
        bisecting. Each is a vertex of one fixed polyhedron and is never optimal again once left.
        """
        segments: list[Segment] = []
        covered = 0
        while isinstance(witness := self.verdict(problem, move), Witness):
            wanted = None if rounds is None else rounds - covered
            segments.append(segment := self.extend(problem, witness, opposing, wanted))
            if segment.rounds is None:
                return segments, None
            covered += segment.rounds
            # A best reply is followed to its end in one segment.
            if covered == rounds or not self.maximin:
                break
            problem = self.after(problem, opposing, segment.rounds)
        return segments, covered

    def extend(
        self, problem: UpdatedProblem, witness: Witness, opposing: int, wanted: int | None
    ) -> Segment:
        """The rounds from now, at most `wanted`, in which the witness's strategy stays optimal."""
        plan, belief = witness
        if wanted == 1:
            return Segment(1, plan, belief, belief)
        step, total = self.steps[opposing], sum(plan.weights)
        own = dot(plan.weights, step)
        # How fast each row gains on the strategy, times the sum of the strategy's weights.
        gains = [total * payoff - own for payoff in step]
        if max(gains) == 0:
            return Segment(wanted, plan, belief, belief)
        payoffs, mass = problem.payoffs(belief), sum(belief)
        best = max(payoffs)
        lasts = 1 + min(
            total * (best - payoff) // (mass * gain)
            for payoff, gain in zip(payoffs, gains)
            if gain > 0
        )
        if wanted is not None and wanted <= lasts:
            return Segment(wanted, plan, belief, belief)
        if self.precise:
            return Segment(lasts, plan, belief, belief)
        return self._extend_by_program(problem, witness, gains, wanted)

    def _extend_by_program(
        self, problem: UpdatedProblem, witness: Witness, gains: list[int], wanted: int | None
    ) -> Segment:
        """Maximise k over beliefs w at which no row beats the strategy after k more rounds."""
        plan, belief = witness
        total, mass = sum(plan.weights), sum(belief)
        if self.maximin:
            # The bar is what the strategy secures, so that w is also its worst belief.
            bars = [dot(plan.weights, problem.payoffs(belief))] * len(belief)
        else:
            bars = [mass * dot(plan.weights, column) for column in zip(*problem.rows)]
        leads = [[total * mass * x - bar for x, bar in zip(row, bars)] for row in problem.rows]
        rates = [mass * gain for gain in gains]
        reach, denominator, furthest, _ = problem.constraints.furthest_belief(leads, rates)
        more = reach // denominator
        if wanted is not None:
            more = min(more, wanted - 1)
        if not more:
            return Segment(1, plan, belief, belief)
        # By convexity, the belief that lies as far along the way as the last round does.
        near, far = reach - more * denominator, more * mass
        last = [near * x + far * y for x, y in zip(belief, furthest)]
        return Segment(more + 1, plan, belief, last)


def playable(options: MoveVerdicts) -> tuple[int, ...]:
    return tuple(move for move, verdict in enumerate(options) if isinstance(verdict, Witness))
