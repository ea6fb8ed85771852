"""A learner seated at a game: what it may play after some counts, and for how long.

After opposing counts n its beliefs are proportional to beta v + n, for v in the prior set. So
each round against j adds the same column of payoffs at every belief, and the counts at which one
strategy is optimal form a convex set: witnesses at both ends of a run cover all of it.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from exactgame.beliefs.optima import Unused, optimum_using
from exactgame.beliefs.outlook import Beaten, Decision, Outlook, Witness
from exactgame.beliefs.restricted_game import Plan, furthest_belief
from exactgame.errors import InputError
from exactgame.games.admissibility import Dominated
from exactgame.games.game import Game, require_game
from exactgame.learning.learner import Learner
from exactgame.matrices import Matrix
from exactgame.numbers import describe, dot

Refusal: TypeAlias = Beaten | Dominated | Unused
Options: TypeAlias = tuple[Witness | Refusal, ...]


class Segment(NamedTuple):
    """Rounds (None: for ever) in which one strategy is optimal, with beliefs for the two ends."""

    rounds: int | None
    plan: Plan
    first: Sequence[int]
    last: Sequence[int]


class Player:
    """The player keeps no counts. Its state is an `Outlook`, passed in and out."""

    def __init__(self, U: Matrix, learner: Learner) -> None:
        beta, prior = learner.model.beta, learner.model.credal_set
        self.decision = Decision(U, prior, beta.numerator)
        self.start = Outlook(self.decision)
        self.moves = range(U.shape[0])
        self._precise = len(self.decision.table[0]) == 1
        self.learner = learner
        self._maximin = learner.rule == "maximin"
        weight = self.decision.unit // (beta.numerator * U.scale) * beta.denominator
        self._steps = [[weight * payoff for payoff in column] for column in zip(*U.integers)]
        self._recent: dict[int, Witness] = {}

    def after(self, outlook: Outlook, opposing: int, rounds: int) -> Outlook:
        """The outlook once the opponent has played that move that often."""
        step = self._steps[opposing]
        return Outlook(self.decision, [x + rounds * y for x, y in zip(outlook.shift, step)])

    def verdict(self, outlook: Outlook, move: int) -> Witness | Refusal:
        """Why the move is playable, or why it is not."""
        if self._maximin:
            return optimum_using(outlook, move)
        if recent := self._recent.get(move):
            payoffs = outlook.payoffs(recent.belief)
            if payoffs[move] == max(payoffs):
                return recent
        verdict = outlook.reply((move,), admissible=True)
        if isinstance(verdict, Witness):
            self._recent[move] = verdict
        return verdict

    def options(self, outlook: Outlook) -> Options:
        return tuple(self.verdict(outlook, move) for move in self.moves)

    def follow(
        self, outlook: Outlook, move: int, opposing: int, rounds: int | None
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
            if covered == rounds:
                break
            outlook = self.after(outlook, opposing, segment.rounds)
        return segments, covered

    def extend(
        self, outlook: Outlook, witness: Witness, opposing: int, wanted: int | None
    ) -> Segment:
        """The rounds from now, at most `wanted`, in which the witness's strategy stays optimal."""
        plan, belief = witness
        if wanted == 1:
            return Segment(1, plan, belief, belief)
        step, total = self._steps[opposing], sum(plan.weights)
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
        if self._precise:
            return Segment(lasts, plan, belief, belief)
        return self._extend_by_program(outlook, witness, gains, wanted)

    def _extend_by_program(
        self, outlook: Outlook, witness: Witness, gains: list[int], wanted: int | None
    ) -> Segment:
        """Maximise k over beliefs w at which no row beats the strategy after k more rounds."""
        plan, belief = witness
        total, mass = sum(plan.weights), sum(belief)
        if self._maximin:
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


def playable(options: Options) -> tuple[int, ...]:
    return tuple(move for move, verdict in enumerate(options) if isinstance(verdict, Witness))


def seat(game: Game, row: Learner, column: Learner) -> tuple[Player, Player]:
    """Both learners as players of the game, each with its own payoffs."""
    payoffs = require_game(game).own_payoffs
    return _seat(payoffs("row"), row, "row"), _seat(payoffs("column"), column, "column")


def _seat(U: Matrix, learner: Learner, name: str) -> Player:
    if not isinstance(learner, Learner):
        raise InputError(f"{name}: expected Learner(model, rule), got {describe(learner)}")
    if (outcomes := learner.model.credal_set.outcomes) != U.shape[1]:
        raise InputError(
            f"{name} learner: its prior is over {outcomes} moves, but the opponent has "
            f"{U.shape[1]}; a prior is about the other player"
        )
    return Player(U, learner)
