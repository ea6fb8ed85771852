"""Follow a maximin learner of a large game: afresh while its optima change quickly.

An exact basis of a large program costs as much as many solves that floats guide. It pays only
when there is something to jump over.
"""

from collections.abc import Sequence
from random import Random

from exactgame.beliefs.replies.decision_problem import UpdatedProblem
from exactgame.learning.counting.maximin import MaximinTracker, Optima, optima_of
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.counting.tracker import CountingTracker

# A basis costs about this many fresh solves; it is built once as many have found nothing new.
CALM_SOLVES = 10


class LargeMaximinTracker(CountingTracker):
    def __init__(self, player: CountingPlayer) -> None:
        super().__init__(player)
        self._kept: MaximinTracker | None = None
        self._known: Optima | None = None
        self._before: tuple[int, ...] = ()
        self._calm = 0

    def playable(self) -> tuple[int, ...]:
        return self._kept.playable() if self._kept else self._now().moves

    def playable_at(self, counts: Sequence[int]) -> tuple[int, ...]:
        return optima_of(self.player, self.player.updated(counts)).moves

    def steady(self, move: int, opposing: int) -> int | None:
        if self._kept:
            return self._kept.steady(move, opposing)
        return None if self.are_best(self.playable(), opposing) else 1

    def lasts(self, move: int, opposing: int) -> int | None:
        # Looking ahead through the bases could cost more than all the play.
        return self.steady(move, opposing)

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        super().observe(move, opposing, rounds)
        self._known = None
        if self._kept:
            self._kept.observe(move, opposing, rounds)
        elif self._calm >= CALM_SOLVES:
            self._kept = MaximinTracker(self.player, self.shift)

    def draw(self, random: Random) -> int:
        return (self._kept or self._now()).draw(random)

    def _now(self) -> Optima:
        if self._known is None:
            self._known = found = optima_of(self.player, UpdatedProblem(self.decision, self.shift))
            self._calm = self._calm + 1 if found.moves == self._before else 0
            self._before = found.moves
        return self._known
