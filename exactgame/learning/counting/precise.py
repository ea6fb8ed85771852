"""Follow a player with one belief."""

from random import Random

from exactgame.learning.counting.player import CountingPlayer


class PreciseTracker:
    """One belief gives each move one score, and each round adds a column of payoffs to them."""

    def __init__(self, player: CountingPlayer, opening: int | None = None) -> None:
        self._moves, self._scores, self._steps = player.scores
        self._opening = opening
        self._playable: tuple[int, ...] | None = None if self._opening is None else (self._opening,)

    def playable(self) -> tuple[int, ...]:
        if self._playable is None:
            scores, best = self._scores, max(self._scores)
            if scores.count(best) == 1:
                self._playable = (self._moves[scores.index(best)],)
            else:
                self._playable = tuple([a for a, x in zip(self._moves, scores) if x == best])
        return self._playable

    def steady(self, move: int, opposing: int) -> int | None:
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

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        self._scores = [x + rounds * y for x, y in zip(self._scores, self._steps[opposing])]
        self._opening = self._playable = None

    def draw(self, random: Random) -> int:
        return random.choice(self.playable())
