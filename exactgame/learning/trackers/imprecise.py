"""Trackers for learners whose prior is a set of beliefs."""

from exactgame.beliefs.restricted_game import is_large
from exactgame.learning.player import Player
from exactgame.learning.trackers.large_maximin import LargeMaximinTracker
from exactgame.learning.trackers.maximality import MaximalityTracker
from exactgame.learning.trackers.maximin import MaximinTracker


def tracker(player: Player) -> MaximalityTracker | MaximinTracker | LargeMaximinTracker:
    """A tracker before any observation. It also answers `playable_at(counts)`."""
    if not player.maximin:
        return MaximalityTracker(player)
    if is_large(player.decision.table):
        return LargeMaximinTracker(player)
    return MaximinTracker(player)
