"""What the packed layers of one search share. A node is a pair of count vectors.

A node's kind is the bit mask of its playable rows and columns. If the column player moves second,
each playable row has its own columns, in a field of their own.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial, reduce
from itertools import product
from operator import or_
from typing import TypeAlias

from exactgame.learning.exploration.layer import Layer, Playable, StepBack
from exactgame.learning.exploration.packed.packing import Packing, Pair
from exactgame.learning.exploration.packed.regions import PlayableMasks
from exactgame.learning.exploration.position import Position, position_maker
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.histories.history import Counts, Profile

Membership: TypeAlias = Callable[[Pair], bool]

# Enough for every kind of a 4x4 game. In a large game kinds seldom recur, and only hold memory.
REMEMBERED_KINDS = 256


class PackedSpace:
    def __init__(self, setting: SearchSetting) -> None:
        self.shape, self.memory = setting.game.shape, setting.memory
        self.position = position_maker(setting.game)
        self.most_profiles = self.shape[0] * self.shape[1]
        self.second, self.looks = setting.players[1].second, setting.players[1].looks
        # How far the columns that follow each row are shifted in a kind.
        self.shifts = [row * self.shape[1] * self.second for row in range(self.shape[0])]
        self.kind_bits = sum(self.shape) + self.shifts[-1]
        self.packing = Packing(self.shape, setting.horizon + self.second)
        self.row = PlayableMasks(setting.players[0], self.packing)
        self.column = PlayableMasks(setting.players[1], self.packing)
        self._profiles: dict[int, Playable] = {}

    def kind_of(self, profile: Profile) -> int:
        """The kind of the nodes in which nothing else is playable."""
        return self.row.bits[profile[0]] | self.column.bits[profile[1]] << self.shifts[profile[0]]

    def moves(self, kind: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The rows, and the columns that can follow one."""
        columns = reduce(or_, [kind >> shift for shift in set(self.shifts)])
        return _moves(self.row, kind), _moves(self.column, columns)

    def profiles(self, kind: int) -> Playable:
        if kind not in self._profiles:
            if len(self._profiles) >= REMEMBERED_KINDS:
                self._profiles.clear()
            self._profiles[kind] = tuple(
                [
                    (row, column)
                    for row in _moves(self.row, kind)
                    for column in _moves(self.column, kind >> self.shifts[row])
                ]
            )
        return self._profiles[kind]

    def step_back(
        self, contains: Membership, pair: Pair, preferred: Profile | None
    ) -> tuple[Pair, Profile]:
        """Every node has a predecessor in the layer before, so this always finds one."""
        rows, columns = ([move for move, count in enumerate(counts) if count] for counts in pair)
        profiles = list(product(rows, columns))
        for profile in [preferred, *profiles] if preferred in profiles else profiles:
            earlier = _before(pair, profile)
            if contains(earlier):
                seen = pair[0] if self.looks(sum(earlier[0])) else earlier[0]
                wanted = self.row.bits[profile[0]] | self.column.bits[profile[1]]
                if (self.row.at(earlier[1]) | self.column.at(seen)) & wanted == wanted:
                    break
        return earlier, profile


class PackedLayer(Layer):
    """The part of a `Layer` that follows from the kinds of its nodes."""

    space: PackedSpace

    @abstractmethod
    def kinds(self) -> Iterable[int]:
        """The kinds that occur, once each."""

    @abstractmethod
    def of_kind(self, kind: int) -> Pair:
        """A node of a kind that occurs."""

    @abstractmethod
    def without_kinds(self, kinds: Collection[int]) -> Layer:
        """The nodes of other kinds."""

    @abstractmethod
    def nodes(self) -> Iterator[tuple[Pair, int]]:
        """Every node with its kind."""

    @abstractmethod
    def membership(self) -> Membership:
        """Which nodes it holds. The memory for that is charged."""

    def count_pairs(self) -> int:
        return len(self)

    def before(self, node: Pair, profile: Profile) -> Pair:
        return _before(node, profile)

    def example(self, test: Callable[[Playable], bool]) -> tuple[Pair, Playable] | None:
        for kind in self.kinds():
            if test(playable := self.space.profiles(kind)):
                return self.of_kind(kind), playable
        return None

    def without(self, profiles: Collection[Profile]) -> Layer:
        kinds = set(map(self.space.kind_of, profiles)).intersection(self.kinds())
        return self.without_kinds(kinds) if kinds else self

    def positions(self) -> Iterator[tuple[Pair, Position]]:
        moves = {kind: self.space.moves(kind) for kind in self.kinds()}
        position, played = self.space.position, self.round
        return ((pair, position((played, *pair, *moves[kind]))) for pair, kind in self.nodes())

    def kept(self) -> StepBack:
        return partial(self.space.step_back, self.membership())


def _moves(player: PlayableMasks, mask: int) -> tuple[int, ...]:
    return tuple([move for move, bit in enumerate(player.bits) if mask & bit])


def _before(pair: Pair, profile: Profile) -> Pair:
    """The counts before a last round with this profile."""
    return _less(pair[0], profile[0]), _less(pair[1], profile[1])


def _less(counts: Counts, move: int) -> Counts:
    return (*counts[:move], counts[move] - 1, *counts[move + 1 :])
