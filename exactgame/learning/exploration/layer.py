"""What the search asks of one round, however its nodes are stored."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, Protocol, TypeAlias

from exactgame.learning.exploration.position import Position
from exactgame.learning.histories.history import Profile

# A class of merged histories. Only the layer that gave it out looks inside.
Node: TypeAlias = Any
# The profiles that can be played next.
Playable: TypeAlias = tuple[Profile, ...]
# From a node to one of the round before, with the profile between them. The second argument is the
# profile to take if there is a choice, which gives a witness of few runs.
StepBack: TypeAlias = Callable[[Node, Profile | None], tuple[Node, Profile]]


class Layer(Protocol):
    """The nodes that occur after `round` rounds, perhaps with their numbers of histories."""

    round: int

    def __len__(self) -> int: ...

    def histories(self) -> int:
        """How many lead to this layer. It must have been counted."""

    def count_pairs(self) -> int:
        """How many different counts its nodes have."""

    def following(self) -> "Layer":
        """The layer of the next round."""

    def after(self, profile: Profile) -> "Layer":
        """Where the nodes that can play this profile are led by it. They may be uncounted."""

    def before(self, node: Node, profile: Profile) -> Node:
        """A node of this layer that the profile leads to that one of `after(profile)`."""

    def example(self, test: Callable[[Playable], bool]) -> tuple[Node, Playable] | None:
        """A node whose playable profiles pass the test, with those profiles."""

    def reaching(self, side: int, move: int, count: int) -> Node | None:
        """A node in which the move was played at least that often."""

    def within(self, side: int, move: int, count: int) -> "Layer":
        """All the nodes in which it was played that often. They may be uncounted."""

    def without(self, profiles: Collection[Profile]) -> "Layer":
        """Less the nodes that can play nothing but one of these profiles."""

    def positions(self) -> Iterator[tuple[Node, Position]]:
        """Each position once, with a node that has it."""

    def kept(self) -> StepBack:
        """The step from the following layer back to this one. Its memory is charged."""
