"""Trackers for learners whose prior is a set of beliefs."""

from exactgame.learning.maximality_tracking import MaximalityTracker
from exactgame.learning.maximin_tracking import MaximinTracker
from exactgame.learning.player import Player


def tracker(player: Player) -> MaximalityTracker | MaximinTracker:
    """A tracker before any observation. It also answers `playable_at(counts)`."""
    return MaximinTracker(player) if player.maximin else MaximalityTracker(player)
