"""Every playable move is nearly best at every belief: strong asymptotic set-myopia."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import add
from typing import Any

from exactgame.games.game import Game
from exactgame.learning.theorems.results import BoundCheck, Reading, judged, premise_not_met
from exactgame.learning.theorems.subjects import ExaminedPlayer, incompatibility, spread, subjects
from exactgame.numbers import dot


def check_near_best_replies(
    game: Game, row: Any, column: Any, history: Any, *, round: Any = None, player: Any = None
) -> BoundCheck:
    """After t rounds, no playable move loses more than D beta / (beta + t) at any belief held.

    D is the most by which the lead of one move over another varies on the prior set. The readings
    cover every move playable next, and `worst` also every move that was played.
    """
    players = subjects(game, row, column, history, round, player)
    if reason := incompatibility(game, row, column, players[0].history):
        return premise_not_met(reason)
    losses = [_Losses(subject) for subject in players]
    return judged(
        (loss.of_playable() for loss in losses),
        (reading for loss in losses for reading in loss.worst_played()),
    )


class _Losses:
    """Losses times (beta + t), as integers over one unit; so scaled, the bound is constant.

    After counts n, move c then leads move a by at most beta leads[a][c] + (U_c - U_a) n.
    """

    def __init__(self, subject: ExaminedPlayer) -> None:
        self._subject = subject
        leads, scale = subject.leads
        self._unit = scale * subject.beta.denominator
        self._leads = [[subject.beta.numerator * lead for lead in row] for row in leads]
        weight = self._unit // subject.U.scale
        self._rows = [[weight * payoff for payoff in row] for row in subject.U.integers]
        self._bound = spread(self._leads)

    def of_playable(self) -> Reading:
        subject = self._subject
        counts = subject.counts()
        moves = subject.counting.playable_at(counts)
        totals = [dot(row, counts) for row in self._rows]
        return self._reading(subject.history.rounds, max(self._loss(a, totals) for a in moves))

    def worst_played(self) -> Iterable[Reading]:
        """A loss is convex in the counts, so it peaks in the first or last round of a run."""
        steps = list(zip(*self._rows))
        totals = [0] * len(self._rows)
        worst, when = -1, 0
        for start, move, opposing, length in self._subject.runs():
            step = steps[opposing]
            last = [total + (length - 1) * payoff for total, payoff in zip(totals, step)]
            for t, sums in ((start, totals), (start + length - 1, last)):
                if (loss := self._loss(move, sums)) > worst:
                    worst, when = loss, t
            totals = list(map(add, last, step))
        return [self._reading(when, worst)] if self._subject.history else []

    def _loss(self, move: int, totals: Sequence[int]) -> int:
        greatest: int = max(map(add, self._leads[move], totals))
        return greatest - totals[move]

    def _reading(self, t: int, loss: int) -> Reading:
        strength: Fraction = (self._subject.beta + t) * self._unit
        return Reading(self._subject.name, t, loss / strength, self._bound / strength)
