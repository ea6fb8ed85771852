"""The symmetries that a pair of rules respects, and one node to stand for its images.

A symmetry need only map the futures of a node to those of its image. So openings do not matter,
and the node that stands for others need not itself be reachable.
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice
from typing import Any, NamedTuple

from exactgame.budget import checkpoint
from exactgame.games.symmetries import Symmetry, generators
from exactgame.learning.exploration.general import MergedHistories
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.pair import Pair
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.learning.rules.rule import BoundRule

# Each symmetry is tried on each node. So many generate all the relabellings of 16 moves.
_MOST = 120
_REMEMBERED = 256


def _moved(vector: Sequence[Any], images: Sequence[int]) -> tuple[Any, ...]:
    """The same entries, each at the image of its place."""
    moved = list(vector)
    for image, entry in zip(images, vector):
        moved[image] = entry
    return tuple(moved)


def _moved_runs(runs: Any, images: Sequence[int]) -> tuple[Any, ...]:
    return tuple([(images[move], rounds) for move, rounds in runs])


class _Traits(NamedTuple):
    """All that a built-in rule goes by after round 1, besides its payoffs and its state."""

    options: Hashable
    priors: frozenset[tuple[Fraction, ...]]  # as counts of the opposing moves
    move_state: Callable[[Any, Sequence[int]], Hashable] = _moved
    state_is_own: bool = False  # whether the state speaks of the own moves, not the opposing ones


def _traits(player: BoundRule) -> _Traits | None:
    """None for a rule that may tell moves apart in some other way."""
    rule = player.rule
    if type(rule) is RegretMatcher:
        return _Traits(("regret", rule.plus), frozenset(), state_is_own=True)
    if type(rule) is FictitiousPlayer:
        priors = frozenset([rule.weights] if rule.weights else [])
        options = "fictitious", rule.memory, rule.discount
        return _Traits(options, priors, _moved_runs if rule.memory else _moved)
    if type(rule) is Learner:
        beta, points = rule.model.beta, rule.model.credal_set.points
        priors = frozenset(tuple(beta * x / sum(point) for x in point) for point in points)
        return _Traits((rule.rule, rule.admissible), priors)
    return None


class Orbits:
    """`symmetries` begins with the identity, and ends with those that exchange the players.

    They generate the group, and are applied for as long as one lowers a node. So two images of a
    node may both be kept, which costs time but changes no answer.
    """

    def __init__(self, pair: Pair, wanted: bool, exchange: bool) -> None:
        self.symmetries = [Symmetry.identity(pair.game)]
        self._traits = [traits for traits in map(_traits, pair.players) if traits]
        if wanted and len(self._traits) == len(pair.players):
            found = self._respected(pair, exchange and pair.order == "simultaneous")
            self.symmetries += sorted(found, key=lambda g: g.exchanges)
        self._keeping = sum(not symmetry.exchanges for symmetry in self.symmetries)
        self._images = lru_cache(_REMEMBERED)(self._player_images)

    def _respected(self, pair: Pair, exchange: bool) -> list[Symmetry]:
        traits = self._traits

        def colour(side: int, move: int) -> Hashable:
            weights = sorted(prior[move] for prior in traits[1 - side].priors)
            return exchange or side, traits[side].options, *weights

        def keeps_priors(g: Symmetry) -> bool:
            return all(
                {_moved(prior, g.moves[1 - side]) for prior in traits[side].priors}
                == traits[side ^ g.exchanges].priors
                for side in (0, 1)
            )

        colours = [[colour(player.side, move) for move in player.moves] for player in pair.players]
        return list(islice(filter(keeps_priors, generators(pair.game, colours)), _MOST))

    def representative(self, node: MergedHistories) -> tuple[MergedHistories, list[Symmetry]]:
        """An image of a node after round 1 or later, and the symmetries that lead there in turn."""
        applied: list[Symmetry] = []
        while len(self.symmetries) > 1:
            checkpoint("symmetries", 0)
            (row, column, latest), k = node.state, self._keeping
            rows = self._images(0, row, node.row_counts)
            columns = self._images(1, column, node.column_counts)
            shared = [(latest, node.sums)] * len(self.symmetries)
            if latest is not None or node.sums:
                shared = [_shared_image(g, latest, node.sums) for g in self.symmetries]
            images = zip(rows[:k] + columns[k:], columns[:k] + rows[k:], shared, count())
            (row, row_counts), (column, column_counts), (latest, sums), number = min(images)
            if not number:
                break
            node = MergedHistories((row, column, latest), row_counts, column_counts, sums)
            applied.append(self.symmetries[number])
        return node, applied

    def _player_images(self, side: int, state: Any, counts: Any) -> list[tuple[Any, Any]]:
        traits = self._traits[side]
        about = side if traits.state_is_own else 1 - side
        return [
            (traits.move_state(state, g.moves[about]), _moved(counts, g.moves[side]))
            for g in self.symmetries
        ]


def _shared_image(g: Symmetry, latest: int | None, joint: Any) -> tuple[int | None, Any]:
    """Of the column's latest move, and of the counts of the profiles."""
    moved = sorted([(g.of_profile(profile), times) for profile, times in joint])
    return None if latest is None else g.moves[1][latest], tuple(moved)
