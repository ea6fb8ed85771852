"""The nodes of one round in NumPy, for two rules that reply to counts.

An array has a column for each node: its row counts, then its column counts.
"""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from sys import getsizeof
from typing import Any, TypeAlias

import numpy as np

from exactgame.budget import checkpoint
from exactgame.games.game import PLAYERS
from exactgame.learning.exploration.general import MergedHistories
from exactgame.learning.exploration.packed.packing import Packing
from exactgame.learning.exploration.packed.regions import PlayableMasks
from exactgame.learning.rules.rule import BoundRule
from exactgame.learning.worst_cases.frontier import WORD_BYTES, Frontier, Links, Search

Array: TypeAlias = Any

_ROOM = 2**62
# The arrays of one number a step that are alive at once, and the copies of the counts.
_STEP_ARRAYS, _COPIES = 12, 4
# Nodes whose images are weighed together: they stay in the cache.
_BATCH = 8192
# A symmetry with its tuples.
_TURN_BYTES = 600


def _distinct(counts: Array, least: Array | None = None) -> tuple[Array, Array]:
    """An order of the columns in which equal ones are adjacent, and which begin a stretch.

    Equal ones come in ascending order of `least`.
    """
    words: list[Array] = []
    capacity = 1
    for digits, radix in zip(counts, (counts.max(axis=1) + 1).tolist()):
        if not words or capacity * radix > _ROOM:
            words.append(digits.astype(np.int64))
            capacity = radix
        else:
            words[-1] = words[-1] * radix + digits
            capacity *= radix
    if least is not None and least.dtype == object:
        least = least.argsort().argsort()
    keys = words if least is None else [least, *words]
    order = np.argsort(keys[0]) if len(keys) == 1 else np.lexsort(keys)
    begins = np.zeros(len(order), bool)
    begins[0] = True
    for word in words:
        ordered = word[order]
        begins[1:] |= ordered[1:] != ordered[:-1]
    return order, begins


class _Replies:
    """A player's payoffs and playable moves, for many counts of the opposing moves."""

    def __init__(self, player: BoundRule, horizon: int, integers: type) -> None:
        assert player.counting is not None
        self.U: Array = np.array(player.U.integers, integers)
        # For each node: its totals, where they are Python's integers.
        self.long_bytes = 0
        if integers is object:
            self.long_bytes = (len(self.U) + _COPIES) * 2 * max(map(getsizeof, self.U.flat))
        self._scores: tuple[list[int], Array, Array] | None = None
        if player.counting.precise:
            moves, scores, steps = player.counting.scores
            prior: Array = np.array(scores, integers)
            self._scores = list(moves), prior[:, None], np.array(steps, integers).T
        else:
            own, opposing = player.U.shape
            shape = (opposing, own) if player.side else (own, opposing)
            self._masks = PlayableMasks(player, Packing(shape, horizon))

    def playable(self, counts: Array, played: int) -> Array:
        """A truth value for each move and node."""
        allowed = np.zeros((len(self.U), counts.shape[1]), bool)
        if self._scores is not None:
            moves, prior, steps = self._scores
            scores = prior + _product(steps, counts)
            allowed[moves] = scores == scores.max(axis=0)
            return allowed
        order, begins = _distinct(counts)
        self._masks.forget()
        masks = []
        for state in counts[:, order[begins]].T.tolist():
            checkpoint("rounds", played)
            masks.append(self._masks.at(tuple(state)))
        answers = np.array([[mask & bit != 0 for mask in masks] for bit in self._masks.bits])
        allowed[:, order] = answers[:, np.cumsum(begins) - 1]
        return allowed


def _product(table: Array, counts: Array) -> Array:
    """For integers this is quicker than `@`."""
    if table.dtype == object:
        # Long integers are dear, and a player's count vectors are far fewer than the nodes.
        order, begins = _distinct(counts)
        places = np.empty_like(order)
        places[order] = np.cumsum(begins) - 1
        return (table @ counts[:, order[begins]].astype(object)).take(places, axis=1)
    return np.einsum("aj,jn->an", table, counts)


def _fits(search: Search) -> bool:
    """Whether no score, payoff or numerator of a gap can overflow."""
    game, rounds = search.setting.game, search.setting.horizon
    for player in search.setting.players:
        assert player.counting is not None
        largest = max(abs(u) for payoffs in player.U.integers for u in payoffs) + 1
        if 4 * rounds**2 * largest * game.own_payoffs(PLAYERS[1 - player.side]).scale >= _ROOM:
            return False
        if player.counting.precise:
            _, scores, steps = player.counting.scores
            step = max(abs(u) for column in steps for u in column)
            if max(map(abs, scores)) + rounds * step >= _ROOM:
                return False
    return True


class _Turning:
    """Applies symmetries to each node for as long as one makes it lighter.

    A node weighs a fixed linear form of its counts. Any image would be right, so floats may choose.
    The weight of row k is a multiple of that of column k: exchanges of two moves then sort a node.
    """

    def __init__(self, search: Search) -> None:
        self._search, (m, n) = search, search.setting.game.shape
        self._symmetries = search.orbits.symmetries
        base = sorted(Random(0).sample(range(1, 2**15), max(m, n)))
        weights = np.array([1009.0 * w for w in base[:m]] + [1613.0 * w for w in base[:n]])
        places = np.array(
            [
                [k + m * (side ^ g.exchanges) for side in (0, 1) for k in g.moves[side]]
                for g in self._symmetries
            ]
        )
        self._weights, self._sources = weights[places].T.copy(), np.argsort(places).T.copy()
        self._known = list(search.turns)
        # The number of one turn followed by a symmetry, or -1 until it is needed.
        self._products = np.empty((0, len(places)), np.int64)

    def turn(self, counts: Array) -> Array:
        """Changes the counts in place. Returns the number of the symmetry applied to each node."""
        turns = np.zeros(counts.shape[1], np.int64)
        if len(self._symmetries) == 1:
            return turns
        for start in range(0, len(turns), _BATCH):
            checkpoint("nodes", start)
            nodes = np.arange(start, min(start + _BATCH, len(turns)))
            part = counts[:, start : start + _BATCH]
            for _ in range(len(counts)):
                best = (part.T.astype(float) @ self._weights).argmin(axis=1)
                if not len(moving := np.flatnonzero(best)):
                    break
                nodes, best = nodes[moving], best[moving]
                counts[:, nodes] = part = part[self._sources[:, best], moving]
                turns[nodes] = self._composed(turns[nodes], best)
        return turns

    def _composed(self, turns: Array, symmetries: Array) -> Array:
        search, width = self._search, len(self._symmetries)
        if len(self._products) < len(self._known):
            search.setting.memory.keep(len(self._known) * (width * WORD_BYTES + _TURN_BYTES))
            self._products = np.vstack([self._products, np.full((len(self._known), width), -1)])
        unknown = self._products[turns, symmetries] < 0
        for turn, g in set(zip(turns[unknown].tolist(), symmetries[unknown].tolist())):
            product = self._known[turn].then(self._symmetries[g])
            self._products[turn, g] = number = search.turn([product])
            if number == len(self._known):
                self._known.append(product)
        return self._products[turns, symmetries]


class ArrayFrontier:
    def __init__(
        self,
        shared: tuple[Search, _Replies, _Replies, _Turning],
        played: int,
        counts: Array,
        earned: Array | None,
    ) -> None:
        self._shared, self.round, self._counts, self._earned = shared, played, counts, earned
        self._search, self._row, self._column, self._turning = shared
        self._rows, self._columns = counts[: len(self._row.U)], counts[len(self._row.U) :]

    @classmethod
    def of(cls, search: Search, frontier: Frontier) -> "ArrayFrontier":
        """The same nodes in the same order."""
        integers, setting = np.int64 if _fits(search) else object, search.setting
        nodes, earned = zip(*frontier.nodes())
        counts = np.array([node.row_counts + node.column_counts for node in nodes], np.int64)
        row, column = (_Replies(player, setting.horizon, integers) for player in setting.players)
        least = np.array(earned, integers) if search.objective.kind == "regret" else None
        return cls((search, row, column, _Turning(search)), frontier.round, counts.T.copy(), least)

    def __len__(self) -> int:
        return int(self._counts.shape[1])

    def nodes(self) -> Iterator[tuple[MergedHistories, int]]:
        for k in range(len(self)):
            rows, columns = tuple(self._rows[:, k].tolist()), tuple(self._columns[:, k].tolist())
            earned = 0 if self._earned is None else int(self._earned[k])
            yield MergedHistories((columns, rows, None), rows, columns, ()), earned

    def worst(self) -> tuple[Fraction, int]:
        game, t = self._search.setting.game, self.round
        sides = (self._row, self._rows, self._columns), (self._column, self._columns, self._rows)
        if self._earned is not None:
            player, _, opposing = sides[self._search.objective.side]
            values = _product(player.U, opposing).max(axis=0) - self._earned
            unit = self._search.payoffs.scale
        else:
            values, unit = 0, t**2 * game.A.scale * game.B.scale
            for (player, own, opposing), other in zip(sides, (game.B, game.A)):
                totals = _product(player.U, opposing)
                gain = t * totals.max(axis=0) - (own * totals).sum(axis=0)
                values = values + gain * other.scale
        node = int(values.argmax())
        return Fraction(int(values[node]), unit), node

    def following(self) -> tuple[Frontier, Links]:
        parents, a, b = self._steps()
        counts, every = self._counts.take(parents, axis=1), np.arange(len(parents))
        counts[a, every] += 1
        counts[len(self._rows) + b, every] += 1
        turns, earned = self._turning.turn(counts), None
        if self._earned is not None:
            paid = self._column.U[b, a] if self._search.objective.side else self._row.U[a, b]
            earned = self._earned[parents] + paid
        order, begins = _distinct(counts, earned)
        kept = order[begins]
        earned = None if earned is None else earned[kept]
        following = ArrayFrontier(self._shared, self.round + 1, counts.take(kept, axis=1), earned)
        return following, Links(parents[kept], (a * len(self._columns) + b)[kept], turns[kept])

    def _steps(self) -> tuple[Array, Array, Array]:
        """The node, the row and the column of each playable step."""
        rows = self._row.playable(self._columns, self.round)
        self._require(np.count_nonzero(rows))
        a, parents = np.nonzero(rows)
        if self._search.setting.players[1].second:
            seen = self._rows.take(parents, axis=1)
            seen[a, np.arange(len(a))] += 1
            columns = self._column.playable(seen, self.round + 1)
        else:
            columns = self._column.playable(self._rows, self.round).take(parents, axis=1)
        self._require(np.count_nonzero(columns))
        b, steps = np.nonzero(columns)
        return parents[steps], a[steps], b

    def _require(self, steps: Any) -> None:
        words = _COPIES * len(self._counts) + _STEP_ARRAYS
        size = words * WORD_BYTES + self._row.long_bytes + self._column.long_bytes
        self._search.setting.memory.require(int(steps) * size)
