"""A learner seated at a game: what it may play after some counts, and for how long.

After opposing counts n its beliefs are proportional to beta v + n, for v in the prior set. So
each round against j adds the same column of payoffs at every belief, and the counts at which one
strategy is optimal form a convex set: witnesses at both ends of a run cover all of it.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from operator import sub
from typing import NamedTuple, TypeAlias, cast

from exactgame import limits
from exactgame.beliefs.replies.decision_problem import (
    Beaten,
    DecisionProblem,
    UpdatedProblem,
    Witness,
    generator_weights,
)
from exactgame.beliefs.replies.maximin_set import Unused, optimum_using
from exactgame.beliefs.replies.restricted_game import Plan, furthest_belief
from exactgame.beliefs.replies.rowwise import best_somewhere, least_values
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.dominance.admissibility import Dominated, Supported
from exactgame.games.game import Game, require_game
from exactgame.learning.histories.moves import PLAYERS as PLAYERS
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import (
    AnyLearner,
    FictitiousPlayer,
    Learner,
    Scripted,
    learner_in,
)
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


class BoundLearner:
    """The player keeps no counts. Its state is an `UpdatedProblem`, passed in and out.

    A learner without a model has a prior of strength 0. Its outlook decides only in the rounds
    in which no move is `forced`. That of a `general` learner never does: see assessing.py.
    The learner speaks in indices. `game` has the labels for what users' functions return.
    """

    def __init__(self, U: Matrix, learner: AnyLearner, game: Game | None = None) -> None:
        if isinstance(learner, Learner):
            beta, prior = learner.model.beta, learner.model.credal_set
            self.decision = (DecisionProblem if learner.admissible else _Unfiltered)(
                U, prior, beta.numerator
            )
            weight = self.decision.unit // (beta.numerator * U.scale) * beta.denominator
        else:
            self.decision = DecisionProblem(U, CredalSet([generator_weights(0, U.shape[1])]), 0)
            weight = 1
        self.learner, self.game = learner, game
        self.start = UpdatedProblem(self.decision)
        self.moves = range(U.shape[0])
        self.general = isinstance(learner, GeneralLearner)
        self.precise = not self.general and len(self.decision.table[0]) == 1
        self.admissible = isinstance(learner, Learner) and learner.admissible
        self.maximin = isinstance(learner, Learner) and learner.rule == "maximin"
        self.steps = [[weight * payoff for payoff in column] for column in zip(*U.integers)]
        self._recent: dict[int, Witness] = {}

    def forced(self, played: int) -> int | None:
        """The move that an opening or a script dictates after that many rounds, if any."""
        if isinstance(self.learner, Scripted):
            return self.learner.at(played)[0]
        if not played and isinstance(self.learner, FictitiousPlayer):
            return cast(int, self.learner.opening)
        return None

    @cached_property
    def filters(self) -> bool:
        """Whether a precise player may have to skip a best reply: not at a positive belief."""
        return self.admissible and 0 in self.decision.M.points[0]

    @cached_property
    def scoreboard(self) -> PreciseScores:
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

    def after(self, outlook: UpdatedProblem, opposing: int, rounds: int) -> UpdatedProblem:
        """The outlook once the opponent has played that move that often."""
        step = self.steps[opposing]
        return UpdatedProblem(self.decision, [x + rounds * y for x, y in zip(outlook.shift, step)])

    def verdict(self, outlook: UpdatedProblem, move: int) -> Witness | Refusal:
        """Why the move is playable, or why it is not."""
        if self.maximin:
            return optimum_using(outlook, move)
        if recent := self._recent.get(move):
            payoffs = outlook.payoffs(recent.belief)
            if payoffs[move] == max(payoffs):
                return recent
        verdict = outlook.reply((move,), self.admissible)
        if isinstance(verdict, Witness):
            self._recent[move] = verdict
        return verdict

    def options(self, outlook: UpdatedProblem) -> MoveVerdicts:
        if self.maximin or self.precise or len(self.moves) < MANY_MOVES:
            return tuple(self.verdict(outlook, move) for move in self.moves)
        found = enumerate(best_somewhere(outlook))
        return tuple(outlook.judged((move,), belief, self.admissible) for move, belief in found)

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
        self, outlook: UpdatedProblem, move: int, opposing: int, rounds: int | None
    ) -> tuple[list[Segment], int | None]:
        """Repeat the move against the opposing one, for `rounds` or for as long as it is playable.

        Returns the segments and the rounds that they cover (None: for ever). Under maximin a move
        can drop out and return, so this follows one optimal strategy after another instead of
        bisecting. Each is a vertex of one fixed polyhedron and is never optimal again once left.
        """
        segments: list[Segment] = []
        covered = 0
        while isinstance(witness := self.verdict(outlook, move), Witness):
            wanted = None if rounds is None else rounds - covered
            segments.append(segment := self.extend(outlook, witness, opposing, wanted))
            if segment.rounds is None:
                return segments, None
            covered += segment.rounds
            # A best reply is followed to its end in one segment.
            if covered == rounds or not self.maximin:
                break
            outlook = self.after(outlook, opposing, segment.rounds)
        return segments, covered

    def extend(
        self, outlook: UpdatedProblem, witness: Witness, opposing: int, wanted: int | None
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
        payoffs, mass = outlook.payoffs(belief), sum(belief)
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
        return self._extend_by_program(outlook, witness, gains, wanted)

    def _extend_by_program(
        self, outlook: UpdatedProblem, witness: Witness, gains: list[int], wanted: int | None
    ) -> Segment:
        """Maximise k over beliefs w at which no row beats the strategy after k more rounds."""
        plan, belief = witness
        total, mass = sum(plan.weights), sum(belief)
        if self.maximin:
            # The bar is what the strategy secures, so that w is also its worst belief.
            bars = [dot(plan.weights, outlook.payoffs(belief))] * len(belief)
        else:
            bars = [mass * dot(plan.weights, column) for column in zip(*outlook.rows)]
        leads = [[total * mass * x - bar for x, bar in zip(row, bars)] for row in outlook.rows]
        rates = [mass * gain for gain in gains]
        reach, denominator, furthest, _ = furthest_belief(leads, rates, outlook.constraints)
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


def bind_learners(
    game: Game, row: AnyLearner, column: AnyLearner, general: bool = False
) -> tuple[BoundLearner, BoundLearner]:
    """Both learners as players of the game. A caller that goes by counts refuses `general` ones."""
    payoffs = require_game(game).own_payoffs
    for name, learner in zip(PLAYERS, (row, column)):
        if isinstance(learner, GeneralLearner) and not general:
            raise InputError.at(
                f"{name} learner",
                "this rests on Dirichlet updating, and a general learner's assessments may "
                "change in any way",
                "use check_history, playable_moves or play",
            )
    return (
        BoundLearner(payoffs("row"), learner_in(game, "row", row), game),
        BoundLearner(payoffs("column"), learner_in(game, "column", column), game),
    )


def require_rounds(players: Sequence[BoundLearner], rounds: int) -> None:
    """No script ends before that round, and no general learner is taken past its limit."""
    for name, player in zip(PLAYERS, players):
        if player.general and rounds > limits.GENERAL_ROUNDS:
            raise InputError.at(
                f"{name} learner",
                "a general learner is followed round by round, for at most "
                f"{limits.GENERAL_ROUNDS:,}",
                "use fewer rounds, or a Dirichlet model",
            )
        if isinstance(player.learner, Scripted):
            player.learner.require_rounds(rounds, f"{name} learner")
