"""Trackers for learners whose prior is a set of beliefs."""

from exactgame.beliefs.replies.restricted_game import is_large
from exactgame.learning.play.trackers.large_maximin import LargeMaximinTracker
from exactgame.learning.play.trackers.maximality import MaximalityTracker
from exactgame.learning.play.trackers.maximin import MaximinTracker
from exactgame.learning.rules.player import BoundLearner


def tracker(player: BoundLearner) -> MaximalityTracker | MaximinTracker | LargeMaximinTracker:
    """A tracker before any observation. It also answers `playable_at(counts)`."""
    if not player.maximin:
        return MaximalityTracker(player)
    if is_large(player.decision.table):
        return LargeMaximinTracker(player)
    return MaximinTracker(player)
