"""Theorem 6: a pure profile that is no equilibrium cannot be repeated for long."""

from fractions import Fraction
from typing import Any

from exactgame.beliefs.replies.decision_problem import UpdatedProblem
from exactgame.games.game import Game
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.history import Profile
from exactgame.learning.histories.moves import profile_in
from exactgame.learning.theorems.results import (
    BoundCheck,
    Reading,
    judged,
    premise_not_met,
    tightest,
)
from exactgame.learning.theorems.subjects import ExaminedPlayer, incompatibility, subjects
from exactgame.numbers import dot, flag


def check_repetition_limit(
    game: Game,
    row: Any,
    column: Any,
    history: Any,
    profile: Any = None,
    *,
    round: Any = None,
    player: Any = None,
    closed_form: bool = False,
) -> BoundCheck:
    """A profile from which a player could gain by deviating lasts at most floor(K) + 1 rounds.

    K is the most plays of the opposing move after which that player's move is still a best reply
    to some belief. With `closed_form` it is the looser bound that compares two moves at a time.

    With a `profile`, the actual value is the most repeats that are playable after the history.
    Without, it is the length of the history's last such run, and `worst` covers all such runs.
    """
    flag(closed_form, "closed_form")
    players = subjects(game, row, column, history, round, player, classical=True)
    moves = None if profile is None else profile_in(game, profile, "profile")
    if reason := incompatibility(game, row, column, players[0].history):
        return premise_not_met(reason)
    limits = [_Limit(subject, closed_form) for subject in players]
    return _past_runs(limits) if moves is None else _next_run(limits, moves)


class _Limit:
    """One player's bound on a run, given its problem at the start."""

    def __init__(self, subject: ExaminedPlayer, closed_form: bool) -> None:
        self.subject, model = subject, subject.prior_model
        # Without a prior the two bounds agree.
        self._closed_form = closed_form and model is not None
        # Under maximality an admissible move stays playable while it is best at some belief.
        self.replier = CountingPlayer(subject.U, model, admissible=subject.counting.admissible)
        self._columns = list(zip(*subject.U.integers))

    def could_gain(self, move: int, opposing: int) -> bool:
        return bool(self._columns[opposing][move] < max(self._columns[opposing]))

    def bound(
        self, problem: UpdatedProblem, counts: list[int], move: int, opposing: int
    ) -> Fraction:
        if not self._closed_form:
            return Fraction(self.replier.follow(problem, move, opposing, None)[1] or 0)
        (leads, scale), payoffs = self.subject.leads, self._columns[opposing]
        head_start = self.subject.beta * self.subject.U.scale / scale
        earned = [dot(row, counts) for row in self.subject.U.integers]
        return 1 + Fraction(
            min(
                (head_start * leads[c][move] + earned[move] - earned[c]) // (payoff - payoffs[move])
                for c, payoff in enumerate(payoffs)
                if payoff > payoffs[move]
            )
        )

    def past_runs(self) -> list[Reading]:
        """A reading for each run in which this player's move was not best."""
        problem, counts, readings = self.replier.start, [0] * len(self._columns), []
        for start, move, opposing, length in self.subject.runs():
            if self.could_gain(move, opposing):
                bound = self.bound(problem, counts, move, opposing)
                readings.append(Reading(self.subject.name, start, Fraction(length), bound))
            problem = self.replier.after(problem, opposing, length)
            counts[opposing] += length
        return readings


def _past_runs(limits: list[_Limit]) -> BoundCheck:
    found = [readings for limit in limits if (readings := limit.past_runs())]
    if not found:
        return premise_not_met("no learner could have gained by deviating from a profile played")
    latest = max(readings[-1].round for readings in found)
    now = (readings[-1] for readings in found if readings[-1].round == latest)
    return judged(now, map(tightest, found))


def _next_run(limits: list[_Limit], profile: Profile) -> BoundCheck:
    bounds, repeats = {}, []
    for limit in limits:
        subject = limit.subject
        move, opposing = profile[subject.side], profile[1 - subject.side]
        player = subject.counting
        _, lasts = player.follow(player.updated(subject.counts()), move, opposing, None)
        if lasts == 0 or subject.opening not in (None, move):
            return premise_not_met(f"the {subject.name} player cannot play its part of the profile")
        if lasts is not None:
            repeats.append(lasts)
        if limit.could_gain(move, opposing):
            problem = limit.replier.updated(subject.counts())
            bounds[subject.name] = limit.bound(problem, subject.counts(), move, opposing)
    if not bounds:
        return premise_not_met("no learner could gain by deviating from the profile")
    t, actual = limits[0].subject.history.rounds, Fraction(min(repeats))
    return judged(Reading(name, t, actual, bound) for name, bound in bounds.items())
