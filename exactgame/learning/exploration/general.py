"""One round of the search, for any learning rules.

A rule's future depends on its state alone. So histories are merged when they leave both rules in
the same states, and agree on the counts, the payoffs or the joint play that the question reads.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from copy import copy
from fractions import Fraction
from functools import cache, lru_cache
from sys import getsizeof
from typing import Any, NamedTuple, TypeAlias

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.learning.exploration.layer import Playable, StepBack
from exactgame.learning.exploration.position import Detail, Position, position_in
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.histories.history import Counts, Profile
from exactgame.learning.rules.pair import Pair, PairState
from exactgame.learning.rules.rule import Moves

# For each player, the moves that are counted. The counts of the others stay 0.
Watched: TypeAlias = tuple[Collection[int], Collection[int]]

# A node's tuple, and its share of the hash tables that are being enlarged.
NODE_BYTES = 400
# Nodes between two looks at the clock and the memory: a few milliseconds of work.
CHECK_EVERY = 256
# Pairs of states whose steps are kept in a round, for the other nodes that share them.
REMEMBERED_STATES = 1024


class MergedHistories(NamedTuple):
    """A node: all that its histories are known to share.

    `sums` is empty, both total payoffs as scaled integers, or the counts of the profiles played.
    """

    state: PairState
    row_counts: Counts
    column_counts: Counts
    sums: Any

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
        self._pair = _remembering(setting.pair, "playable")

    @classmethod
    def first(cls, setting: SearchSetting, watched: Watched) -> "GeneralLayer":
        (m, n), sums = setting.game.shape, (0, 0) if setting.detail == Detail.PAYOFFS else ()
        start = MergedHistories(setting.pair.start(), (0,) * m, (0,) * n, sums)
        return cls(setting, watched, 0, {start: 1})

    def moves(self, state: PairState) -> tuple[Moves, Moves]:
        """The rows, and the columns that can follow one. A script that has ended offers nothing."""
        pair, played = self._pair, self.round
        row, column = pair.players
        rows = () if played == row.last_round else pair.rows(state, played)
        if played == column.last_round:
            return rows, ()
        if not column.looks(played):
            return rows, pair.columns(state, 0, played)
        return rows, tuple(sorted({b for a in rows for b in pair.columns(state, a, played)}))

    def playable(self, node: MergedHistories) -> Playable:
        pair, state, played = self._pair, node.state, self.round
        return tuple(
            [(a, b) for a in pair.rows(state, played) for b in pair.columns(state, a, played)]
        )

    def steps(
        self, only: Profile | None = None
    ) -> Iterator[tuple[MergedHistories, Profile, MergedHistories]]:
        """Each node with each playable profile, or `only` that one, and the node that follows."""
        pair, added = _remembering(self._pair, "after"), _adding(self._setting)

        @cache
        def counts_after(side: int, counts: Counts, move: int) -> Counts:
            watched = move in self._watched[side]
            return (*counts[:move], counts[move] + watched, *counts[move + 1 :])

        @lru_cache(REMEMBERED_STATES)
        def steps_from(state: PairState) -> list[tuple[Profile, PairState]]:
            return list(pair.steps(state, self.round))

        for node in self.nodes():
            state, rows, columns, sums = node
            for profile, later in steps_from(state):
                if only is None or only == profile:
                    successor = MergedHistories(
                        later,
                        counts_after(0, rows, profile[0]),
                        counts_after(1, columns, profile[1]),
                        added(sums, profile) if added else sums,
                    )
                    yield node, profile, successor

    def following(self) -> "GeneralLayer":
        return self.after(None)

    def after(self, profile: Profile | None) -> "GeneralLayer":
        reached: Counter[MergedHistories] = Counter()
        for done, (node, _, successor) in enumerate(self.steps(profile)):
            reached[successor] += self._ways[node]
            if done % CHECK_EVERY == 0:
                checkpoint("rounds", self.round)
                size = node_bytes(successor, reached[successor])
                self._setting.memory.require((len(self) + len(reached)) * size)
        return GeneralLayer(self._setting, self._watched, self.round + 1, reached)

    def before(self, node: MergedHistories, profile: Profile) -> MergedHistories:
        return self._step_back(node, profile)[0]

    def kept(self) -> StepBack:
        self._setting.memory.keep(sum(map(node_bytes, self._ways, self._ways.values())))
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
        for node in self.nodes():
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
        game, detail, seen = self._setting.game, self._setting.detail, set()
        moves = lru_cache(REMEMBERED_STATES)(self.moves)
        for node in self.nodes():
            state, rows, columns, sums = node
            shown = rows, columns, *moves(state)
            if (shown, sums) in seen:
                continue
            seen.add((shown, sums))
            if detail == Detail.PAYOFFS:
                payoffs = Fraction(sums[0], game.A.scale), Fraction(sums[1], game.B.scale)
                yield node, position_in(game, *shown, payoffs=payoffs)
            else:
                yield node, position_in(game, *shown, dict(sums) if detail else None)

    def _where(self, test: Callable[[MergedHistories], bool]) -> "GeneralLayer":
        ways = {node: self._ways[node] for node in filter(test, self.nodes())}
        return GeneralLayer(self._setting, self._watched, self.round, ways)

    def nodes(self) -> Iterator[MergedHistories]:
        for done, node in enumerate(self._ways):
            if done % CHECK_EVERY == 0:
                checkpoint("rounds", self.round)
            yield node


def _remembering(pair: Pair, method: str) -> Pair:
    """The same pair, whose rules are asked that only once for the same arguments."""
    twin, row, column = copy(pair), *map(copy, pair.players)
    for player, original in zip((row, column), pair.players):
        answer = getattr(original, method)

        def asked(*arguments: Any, answer: Any = answer) -> Any:
            checkpoint("rounds", arguments[-1])  # a rule may be slow
            return answer(*arguments)

        vars(player)[method] = cache(asked)
    twin.players = row, column
    return twin


def _adding(setting: SearchSetting) -> Callable[[Any, Profile], Any] | None:
    """How a round changes the `sums` of a node, if it has any."""
    if setting.detail == Detail.COUNTS:
        return None
    A, B = setting.game.A.integers, setting.game.B.integers

    def payoffs(sums: tuple[int, int], profile: Profile) -> tuple[int, int]:
        row, column = profile
        return sums[0] + A[row][column], sums[1] + B[row][column]

    def joint(sums: Any, profile: Profile) -> tuple[tuple[Profile, int], ...]:
        place = bisect_left(sums, (profile,))
        known = place < len(sums) and sums[place][0] == profile
        times = sums[place][1] + 1 if known else 1
        return (*sums[:place], (profile, times), *sums[place + known :])

    return joint if setting.detail == Detail.JOINT else payoffs


def node_bytes(node: MergedHistories, ways: int) -> int:
    """As if nodes shared nothing. A state is measured without the objects that it refers to."""
    return NODE_BYTES + getsizeof(ways) + sum(map(getsizeof, (*node, *node.state[:2])))
