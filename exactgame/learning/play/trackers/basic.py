"""Trackers: one player's state during play, able to say how far ahead nothing changes."""

from random import Random
from typing import Protocol

from exactgame.learning.rules.learner import Scripted
from exactgame.learning.rules.player import BoundLearner


class Tracker(Protocol):
    """A player that keeps its counts. Spans include the present round; None is for ever."""

    def playable(self) -> tuple[int, ...]:
        """The moves that are playable now, in ascending order."""

    def steady(self, opposing: int) -> int | None:
        """Rounds, at least 1, in which the playable set surely stays the same against the move."""

    def lasts(self, move: int, opposing: int) -> int | None:
        """Rounds, at least 1, in which this playable move surely stays playable against it."""

    def observe(self, opposing: int, rounds: int) -> None:
        """The opponent has played that move that often."""

    def draw(self, random: Random) -> int:
        """A uniform playable move; under maximin, a sample of an admissible optimal mixture."""


class PreciseTracker:
    """One belief gives each move one score, and each round adds a column of payoffs to them."""

    def __init__(self, player: BoundLearner) -> None:
        self._moves, self._scores, self._steps = player.scoreboard
        self._opening = player.forced(0)
        self._playable: tuple[int, ...] | None = None if self._opening is None else (self._opening,)

    def playable(self) -> tuple[int, ...]:
        if self._playable is None:
            scores, best = self._scores, max(self._scores)
            if scores.count(best) == 1:
                self._playable = (self._moves[scores.index(best)],)
            else:
                self._playable = tuple([a for a, x in zip(self._moves, scores) if x == best])
        return self._playable

    def steady(self, opposing: int) -> int | None:
        if self._opening is not None:
            return 1
        best, step = max(self._scores), self._steps[opposing]
        own = step[self._scores.index(best)]
        span = None
        for score, payoff in zip(self._scores, step):
            if score == best and payoff != own:
                return 1
            if payoff > own:
                level = (best - score - 1) // (payoff - own) + 1
                span = level if span is None or level < span else span
        return span

    def lasts(self, move: int, opposing: int) -> int | None:
        if self._opening is not None:
            return 1
        best, step = max(self._scores), self._steps[opposing]
        own = step[self._moves.index(move)]
        rivals = ((score, payoff) for score, payoff in zip(self._scores, step) if payoff > own)
        return min(((best - score) // (payoff - own) + 1 for score, payoff in rivals), default=None)

    def observe(self, opposing: int, rounds: int) -> None:
        self._scores = [x + rounds * y for x, y in zip(self._scores, self._steps[opposing])]
        self._opening = self._playable = None

    def draw(self, random: Random) -> int:
        return random.choice(self.playable())


class ScriptTracker:
    """A script has one playable move, whatever the opponent does."""

    def __init__(self, script: Scripted) -> None:
        self._script = script
        self._played = 0

    def playable(self) -> tuple[int, ...]:
        return (self._script.at(self._played)[0],)

    def steady(self, opposing: int) -> int | None:
        return self._script.at(self._played)[1]

    def lasts(self, move: int, opposing: int) -> int | None:
        return self.steady(opposing)

    def observe(self, opposing: int, rounds: int) -> None:
        self._played += rounds

    def draw(self, random: Random) -> int:
        return self.playable()[0]


def track(player: BoundLearner, counts: list[int]) -> Tracker:
    """The player's tracker, once it has seen these counts of the opponent's moves."""
    tracking: Tracker
    if isinstance(player.learner, Scripted):
        tracking = ScriptTracker(player.learner)
    elif player.precise:
        tracking = PreciseTracker(player)
    else:
        from exactgame.learning.play.trackers.imprecise import tracker

        tracking = tracker(player)
    for opposing, count in enumerate(counts):
        if count:
            tracking.observe(opposing, count)
    return tracking
