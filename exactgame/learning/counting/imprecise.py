"""Trackers for learners whose prior is a set of beliefs."""

from exactgame.beliefs.sets.constraints import is_large
from exactgame.learning.counting.large_maximin import LargeMaximinTracker
from exactgame.learning.counting.maximality import MaximalityTracker
from exactgame.learning.counting.maximin import MaximinTracker
from exactgame.learning.counting.player import CountingPlayer


def tracker(player: CountingPlayer) -> MaximalityTracker | MaximinTracker | LargeMaximinTracker:
    """A tracker before any observation. It also answers `playable_at(counts)`."""
    if not player.maximin:
        return MaximalityTracker(player)
    if is_large(player.decision.table):
        return LargeMaximinTracker(player)
    return MaximinTracker(player)
