"""Drop the states whose future cannot matter to one question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from exactgame.learning.exploration.properties import CountReaches, Event, Leaves, Plays
from exactgame.learning.exploration.space import Layer, StateSpace
from exactgame.learning.histories.history import Profile
from exactgame.learning.histories.moves import PLAYERS

Pruning: TypeAlias = Callable[[Layer], Layer]

# Pruning costs about half a round. It never happens in round 0, where an opening may be forced.
PERIOD = 4


def is_due(played: int) -> bool:
    return played % PERIOD == 1


def unabsorbed(space: StateSpace, profiles: Sequence[Profile], layer: Layer) -> Layer:
    """The states that are not absorbed in one of these equilibria."""
    if profiles and (kinds := set(map(space.kind_of, profiles)).intersection(layer.kinds())):
        return layer.without(kinds)
    return layer


def pruning_for(space: StateSpace, event: Event) -> Pruning | None:
    """For a layer that has been searched for the event in vain.

    An absorbed state will play what it plays now, and so shows no new profile and leaves none.
    """
    if isinstance(event, Plays | Leaves):
        return partial(unabsorbed, space, space.absorbing or [])
    if not isinstance(event, CountReaches):
        return None
    side, count = PLAYERS.index(event.player), event.count
    move = space.game.strategy(event.player, event.move, "move")
    elsewhere = [profile for profile in space.absorbing or [] if profile[side] != move]

    def hopeful(layer: Layer) -> Layer:
        layer = unabsorbed(space, elsewhere, layer)
        needed = count - (space.horizon - layer.round)
        return layer.within(side, move, needed) if needed > 0 else layer

    return hopeful
