"""One round of the search, for any learning rules.

A rule's future depends on its state alone. So histories are merged when they leave both rules in
the same states, and agree on the counts that the question reads.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cache
from itertools import product
from sys import getsizeof
from typing import NamedTuple, TypeAlias

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.learning.exploration.layer import Playable, StepBack
from exactgame.learning.exploration.properties import Position
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.histories.history import Counts, Profile

# For each player, the moves that are counted. The counts of the others stay 0.
Watched: TypeAlias = tuple[Collection[int], Collection[int]]

# A node's tuple, and its share of the hash tables that are being enlarged.
NODE_BYTES = 400
# Nodes between two looks at the clock and the memory: a few milliseconds of work.
CHECK_EVERY = 256


class MergedHistories(NamedTuple):
    """A node: all that its histories are known to share."""

    row_state: Hashable
    column_state: Hashable
    row_counts: Counts
    column_counts: Counts

    def times(self, side: int, move: int) -> int:
        return (self.row_counts, self.column_counts)[side][move]


class GeneralLayer:
    """`ways` maps each node to its number of histories.

    A rule is asked once for each state, and only when the answer is needed: it may have none for
    the round after the horizon.
    """

    def __init__(
        self,
        setting: SearchSetting,
        watched: Watched,
        played: int,
        ways: dict[MergedHistories, int],
    ) -> None:
        self._setting, self._watched, self.round, self._ways = setting, watched, played, ways
        self._moves: dict[tuple[int, Hashable], tuple[int, ...]] = {}

    @classmethod
    def first(cls, setting: SearchSetting, watched: Watched) -> "GeneralLayer":
        (row, column), (m, n) = setting.players, setting.game.shape
        start = MergedHistories(row.start(), column.start(), (0,) * m, (0,) * n)
        return cls(setting, watched, 0, {start: 1})

    def moves(self, side: int, state: Hashable) -> tuple[int, ...]:
        """What one player may play next. A script that has just ended offers nothing."""
        if (side, state) not in self._moves:
            checkpoint("rounds", self.round)
            player = self._setting.players[side]
            ended = self.round == player.last_round
            self._moves[side, state] = () if ended else player.playable(state, self.round)
        return self._moves[side, state]

    def playable(self, node: MergedHistories) -> Playable:
        return tuple(product(self.moves(0, node.row_state), self.moves(1, node.column_state)))

    def steps(
        self, only: Profile | None = None
    ) -> Iterator[tuple[MergedHistories, Profile, MergedHistories]]:
        """Each node with each playable profile, or `only` that one, and the node that follows."""

        @cache
        def state_after(side: int, state: Hashable, own: int, opposing: int) -> Hashable:
            return self._setting.players[side].after(state, own, opposing, self.round)

        @cache
        def counts_after(side: int, counts: Counts, move: int) -> Counts:
            added = move in self._watched[side]
            return (*counts[:move], counts[move] + added, *counts[move + 1 :])

        for node in self._nodes():
            for row, column in self.playable(node):
                if only is None or only == (row, column):
                    successor = MergedHistories(
                        state_after(0, node.row_state, row, column),
                        state_after(1, node.column_state, column, row),
                        counts_after(0, node.row_counts, row),
                        counts_after(1, node.column_counts, column),
                    )
                    yield node, (row, column), successor

    def following(self) -> "GeneralLayer":
        return self.after(None)

    def after(self, profile: Profile | None) -> "GeneralLayer":
        reached: Counter[MergedHistories] = Counter()
        for done, (node, _, successor) in enumerate(self.steps(profile)):
            reached[successor] += self._ways[node]
            if done % CHECK_EVERY == 0:
                checkpoint("rounds", self.round)
                size = _bytes(successor, reached[successor])
                self._setting.memory.require((len(self) + len(reached)) * size)
        return GeneralLayer(self._setting, self._watched, self.round + 1, reached)

    def before(self, node: MergedHistories, profile: Profile) -> MergedHistories:
        return self._step_back(node, profile)[0]

    def kept(self) -> StepBack:
        self._setting.memory.keep(sum(map(_bytes, self._ways, self._ways.values())))
        return self._step_back

    def _step_back(
        self, node: MergedHistories, preferred: Profile | None
    ) -> tuple[MergedHistories, Profile]:
        """Taking the steps again spares every search the memory for links to parents."""
        for only in dict.fromkeys([preferred, None]):
            for earlier, profile, successor in self.steps(only):
                if successor == node:
                    return earlier, profile
        raise InputError.at(
            f"the learners, round {self.round + 1}",
            "the same states and moves have led to different states",
            "let `after` depend on its arguments alone, and return states that compare by value",
        )

    def __len__(self) -> int:
        return len(self._ways)

    def histories(self) -> int:
        return sum(self._ways.values())

    def count_pairs(self) -> int:
        return len({(node.row_counts, node.column_counts) for node in self._ways})

    def example(self, test: Callable[[Playable], bool]) -> tuple[MergedHistories, Playable] | None:
        for node in self._nodes():
            if test(playable := self.playable(node)):
                return node, playable
        return None

    def reaching(self, side: int, move: int, count: int) -> MergedHistories | None:
        return next((node for node in self._ways if node.times(side, move) >= count), None)

    def within(self, side: int, move: int, count: int) -> "GeneralLayer":
        return self._where(lambda node: node.times(side, move) >= count)

    def without(self, profiles: Collection[Profile]) -> "GeneralLayer":
        alone = {(profile,) for profile in profiles}
        return self._where(lambda node: self.playable(node) not in alone)

    def positions(self) -> Iterator[tuple[MergedHistories, Position]]:
        seen = set()
        for node in self._nodes():
            rows, columns = self.moves(0, node.row_state), self.moves(1, node.column_state)
            position = Position(self.round, node.row_counts, node.column_counts, rows, columns)
            if position not in seen:
                seen.add(position)
                yield node, position

    def _where(self, test: Callable[[MergedHistories], bool]) -> "GeneralLayer":
        ways = {node: self._ways[node] for node in filter(test, self._nodes())}
        return GeneralLayer(self._setting, self._watched, self.round, ways)

    def _nodes(self) -> Iterator[MergedHistories]:
        for done, node in enumerate(self._ways):
            if done % CHECK_EVERY == 0:
                checkpoint("rounds", self.round)
            yield node


def _bytes(node: MergedHistories, ways: int) -> int:
    """As if nodes shared nothing. A state is measured without the objects that it refers to."""
    return NODE_BYTES + getsizeof(ways) + sum(map(getsizeof, node))
