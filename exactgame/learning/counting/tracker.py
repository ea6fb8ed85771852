"""What the trackers of imprecise learners share: the counts, and when play has settled."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from exactgame.learning.counting.player import CountingPlayer


class CountingTracker(ABC):
    """The counts n are held as `shift`, which is U n in the units of the player's table."""

    def __init__(self, player: CountingPlayer) -> None:
        self.player, self.decision = player, player.decision
        self.steps = player.steps
        self._best = [
            frozenset(a for a, payoff in enumerate(step) if payoff == best)
            for step, best in zip(self.steps, map(max, self.steps))
        ]
        self.shift = [0] * len(player.moves)
        self.round = 0
        # For some moves, the round before which they neither join nor leave the playable set
        # (None: they never do), so long as the opponent repeats `_repeated`.
        self._promised: dict[int, int | None] = {}
        self._repeated = -1

    @abstractmethod
    def playable(self) -> tuple[int, ...]: ...

    @abstractmethod
    def playable_at(self, counts: Sequence[int]) -> tuple[int, ...]:
        """The playable moves after these opposing counts in all. The tracker does not move."""

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        self.promises(opposing)
        self.shift = [x + rounds * y for x, y in zip(self.shift, self.steps[opposing])]
        self.round += rounds

    def promises(self, opposing: int) -> dict[int, int | None]:
        if opposing != self._repeated:
            self._promised, self._repeated = {}, opposing
        return self._promised

    def are_best(self, moves: Sequence[int], opposing: int) -> bool:
        """Whether all are best replies to the opposing move.

        Exactly then a playable set stays for ever. Nothing gains on its strategies, and whatever
        is not optimal now keeps losing to them; any other move is left behind in the end.
        """
        return self._best[opposing].issuperset(moves)
