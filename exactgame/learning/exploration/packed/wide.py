"""A layer of many states, in NumPy arrays.

Each player's count vectors are far fewer than the pairs, so they are numbered, and decided once.
A state is a cell of the grid that they span. Numbers of histories are exact, as limbs of integers.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import pairwise, repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.budget import checkpoint
from exactgame.learning.exploration.layer import Layer
from exactgame.learning.exploration.packed.packing import WORD_BITS, Pair
from exactgame.learning.exploration.packed.space import Membership, PackedLayer, PackedSpace
from exactgame.learning.histories.history import Counts, Profile

StateArray: TypeAlias = NDArray[Any]

# The index arrays of one state, and their temporary copies.
STATE_BYTES = 72
# One count vector and its packed integer, apart from the digits.
VECTOR_BYTES = 200
# States that are turned into Python objects at a time.
CHUNK = 50_000
HALF_WORD = 2 ** (WORD_BITS // 2)
# A move that is listed for sorting: its cell, and the copies that sorting makes.
MOVE_BYTES = 32
# Up to this many cells a state, marking the grid is quicker than sorting.
CELLS_A_STATE = 48


class WideLayer(PackedLayer):
    """State k has the counts `vectors[0][numbers[0][k]]` and `vectors[1][numbers[1][k]]`.

    Vectors are packed in words and ascend, as do the `cells`. `limbs` is empty if nothing is
    counted, and otherwise starts with the least significant.
    """

    def __init__(
        self,
        space: PackedSpace,
        played: int,
        grid: list[StateArray],
        cells: StateArray,
        limbs: list[StateArray],
    ) -> None:
        self.space, self.round, self._limbs = space, played, limbs
        self._grid, self._cells = grid, cells
        row_numbers = cells // len(grid[1])
        self._numbers = row_numbers, cells - row_numbers * len(grid[1])
        self._used = []
        for vectors, numbers in zip(grid, self._numbers):
            used = np.zeros(len(vectors), dtype=bool)
            used[numbers] = True
            self._used.append(used.nonzero()[0])

    @classmethod
    def of(cls, space: PackedSpace, played: int, states: Collection[int]) -> "WideLayer":
        """From packed states, which a dict maps to their numbers of histories."""
        grid, numbers = [], []
        for places in space.packing.places:
            start, field = places[0], 2 ** (len(places) * space.packing.width) - 1
            words = np.array([state >> start & field for state in states], dtype=np.int64)
            vectors, number = np.unique(words, return_inverse=True)
            grid.append(vectors)
            numbers.append(number)
        cells = numbers[0] * len(grid[1]) + numbers[1]
        order, limbs = cells.argsort(), []
        if isinstance(states, dict):
            ways, bits = np.array(list(states.values()), dtype=object)[order], _limb_bits(space)
            for place in range(0, int(ways.max()).bit_length(), bits):
                limbs.append(((ways >> place) % 2**bits).astype(np.int64))
        return cls(space, played, grid, cells[order], limbs)

    def __len__(self) -> int:
        return len(self._cells)

    def histories(self) -> int:
        bits, total = _limb_bits(self.space), 0
        for limb in reversed(self._limbs):
            # In halves, so that the sums fit a word for up to 2^32 states.
            high, low = int((limb // HALF_WORD).sum()), int((limb & (HALF_WORD - 1)).sum())
            total = (total << bits) + high * HALF_WORD + low
        return total

    @cached_property
    def _kinds(self) -> StateArray:
        space, kinds = self.space, self._playable(1)
        if not space.second:
            kinds |= self._playable(0)
            return kinds
        columns: Iterable[StateArray]
        if space.looks(self.round):
            vectors, numbers = self._successors(0)
            replies = self._replies(0, vectors, self.round + 1)
            columns = (replies.take(later).take(self._numbers[0]) for later in numbers)
        else:
            columns = repeat(self._playable(0))
        for bit, shift, following in zip(space.row.bits, space.shifts, columns):
            kinds |= (following << shift) * (kinds & bit != 0)
        return kinds

    def _playable(self, side: int) -> StateArray:
        """The opponent's playable moves after this side's counts, for each state."""
        found = self._replies(side, self._grid[side][self._used[side]], self.round)
        replies = np.zeros(len(self._grid[side]), found.dtype)
        replies[self._used[side]] = found
        return replies.take(self._numbers[side])

    def _replies(self, side: int, vectors: StateArray, played: int) -> StateArray:
        """The same, for each of these count vectors, which sum to `played`."""
        space = self.space
        opponent = space.row if side else space.column
        space.memory.require(len(vectors) * (VECTOR_BYTES + space.packing.bits // 2))
        opponent.forget()
        key, table = opponent.lookup(played)
        counts = self._digits(side, vectors)
        flags = (self._packed(side, counts, played) & key).tolist()
        try:
            found = list(map(table.__getitem__, flags))
        except KeyError:
            found = [
                table.get(flag) or opponent.at(tuple(vector))
                for flag, vector in zip(flags, counts.tolist())
            ]
        return np.array(found, np.min_scalar_type(2**space.kind_bits - 1))

    def _packed(self, side: int, counts: StateArray, played: int) -> StateArray:
        """The vectors' long integers. Multiples come from tables, and the last count is implied."""
        origin, steps = self.space.packing.code
        *others, last = steps[side]
        packed = np.full(len(counts), origin + played * last, dtype=object)
        for step, column in zip(others, counts.T):
            least = int(column.min(initial=played))
            multiples = np.arange(least, column.max(initial=0) + 1).astype(object) * (step - last)
            packed += multiples.take(column - least)
        return packed

    def _digits(self, side: int, words: StateArray) -> StateArray:
        packing = self.space.packing
        places = packing.width * np.arange(len(packing.places[side]))
        return words[:, None] >> places & packing.digit

    def following(self) -> Layer:
        return self._step(self._kinds, self._limbs)

    def after(self, profile: Profile) -> Layer:
        return self._step(self._kinds & self.space.kind_of(profile), [])

    def _step(self, kinds: StateArray, limbs: list[StateArray]) -> "WideLayer":
        space = self.space
        (rows, next_row), (columns, next_column) = self._successors(0), self._successors(1)
        held = len(self) * (STATE_BYTES + 8 * len(limbs))
        next_row *= len(columns)
        reached = (targets for _, _, targets in self._moves(kinds, next_row, next_column))
        cells = self._distinct_cells(reached, len(rows) * len(columns), held)
        space.memory.require(held + len(cells) * (STATE_BYTES // 2 + 8 * len(limbs)))
        sums = [np.zeros(len(cells), dtype=np.int64) for _ in limbs]
        if limbs:
            # Listing the moves again costs less than the memory to hold them all.
            for some, chosen, targets in self._moves(kinds, next_row, next_column):
                sources, places = some.take(chosen), cells.searchsorted(targets)
                for total, limb in zip(sums, limbs):
                    np.add.at(total, places, limb.take(sources))
            _carry(sums, _limb_bits(space))
        return WideLayer(space, self.round + 1, [rows, columns], cells, sums)

    def _distinct_cells(self, reached: Iterable[StateArray], size: int, held: int) -> StateArray:
        """The cells reached in a grid of this size, ascending. `held` bytes are in use."""
        memory = self.space.memory
        if size <= CELLS_A_STATE * len(self):
            memory.require(held + size)
            marked = np.zeros(size, dtype=bool)
            for targets in reached:
                marked[targets] = True
            memory.require(held + size + 8 * int(np.count_nonzero(marked)))
            return marked.nonzero()[0]
        parts, listed = [self._cells[:0]], 0
        for targets in reached:
            memory.require(held + MOVE_BYTES * (listed := listed + len(targets)))
            parts.append(targets)
        return _distinct(np.concatenate(parts))

    def _successors(self, side: int) -> tuple[StateArray, StateArray]:
        """The vectors one move on, and the number among them for each move and present vector."""
        packing, used = self.space.packing, self._used[side]
        units = 1 << packing.width * np.arange(len(packing.places[side]))
        moved = units[:, None] + self._grid[side][used]
        vectors = _distinct(moved.flatten())
        numbers = np.zeros((len(units), len(self._grid[side])), dtype=np.int64)
        numbers[:, used] = vectors.searchsorted(moved)
        return vectors, numbers

    def _moves(
        self, kinds: StateArray, next_row: StateArray, next_column: StateArray
    ) -> Iterator[tuple[StateArray, StateArray, StateArray]]:
        """For each profile, the states `some[chosen]` that can play it, and their next cells."""
        row_numbers, column_numbers = self._numbers
        for row_bit, shift, row_cells in zip(self.space.row.bits, self.space.shifts, next_row):
            checkpoint("rounds", self.round)
            if not len(some := ((kinds & row_bit) != 0).nonzero()[0]):
                continue
            starts = row_cells.take(row_numbers.take(some))
            columns, their_kinds = column_numbers.take(some), kinds.take(some)
            for column_bit, offsets in zip(self.space.column.bits, next_column):
                if len(chosen := ((their_kinds & column_bit << shift) != 0).nonzero()[0]):
                    yield some, chosen, starts.take(chosen) + offsets.take(columns.take(chosen))

    @cached_property
    def _distinct_kinds(self) -> list[int]:
        # Neighbours mostly agree, so dropping repeats leaves little to sort.
        distinct: list[int] = _distinct(_unrepeated(self._kinds).astype(np.uint64)).tolist()
        return distinct

    def kinds(self) -> Iterable[int]:
        return self._distinct_kinds

    def of_kind(self, kind: int) -> Pair:
        return self._pair(int((self._kinds == kind).argmax()))

    def reaching(self, side: int, move: int, count: int) -> Pair | None:
        used = self._used[side]
        counts = self._digits(side, self._grid[side][used])[:, move]
        if int(counts.max()) < count:
            return None
        return self._pair(int((self._numbers[side] == used[counts.argmax()]).argmax()))

    def within(self, side: int, move: int, count: int) -> Layer:
        enough = self._digits(side, self._grid[side])[:, move] >= count
        return self._selected(enough.take(self._numbers[side]))

    def without_kinds(self, kinds: Collection[int]) -> Layer:
        return self._selected(np.logical_and.reduce([self._kinds != kind for kind in kinds]))

    def _selected(self, chosen: StateArray) -> Layer:
        cells, *limbs = (array.compress(chosen) for array in (self._cells, *self._limbs))
        return WideLayer(self.space, self.round, self._grid, cells, limbs)

    def _pair(self, state: int) -> Pair:
        rows, columns = (self._vectors(side, self._numbers[side][[state]])[0] for side in (0, 1))
        return rows, columns

    def _vectors(self, side: int, numbers: StateArray | slice) -> list[Counts]:
        return list(map(tuple, self._digits(side, self._grid[side][numbers]).tolist()))

    def nodes(self) -> Iterator[tuple[Pair, int]]:
        rows, columns = self._vectors(0, slice(None)), self._vectors(1, slice(None))
        for start in range(0, len(self), CHUNK):
            checkpoint("rounds", self.round)
            parts = (x[start : start + CHUNK].tolist() for x in (*self._numbers, self._kinds))
            for row, column, kind in zip(*parts):
                yield (rows[row], columns[column]), kind

    def membership(self) -> Membership:
        grid, width = self._grid, self.space.packing.width
        cells = self._cells.astype(np.min_scalar_type(len(grid[0]) * len(grid[1])))
        self.space.memory.keep(cells.nbytes + grid[0].nbytes + grid[1].nbytes)

        def contains(pair: Pair) -> bool:
            row, column = (
                _place(vectors, sum(n << width * move for move, n in enumerate(counts)))
                for vectors, counts in zip(grid, pair)
            )
            return min(row, column) >= 0 and _place(cells, row * len(grid[1]) + column) >= 0

        return contains


def _limb_bits(space: PackedSpace) -> int:
    """A state has at most one predecessor for each profile, and their sum must fit a word."""
    return WORD_BITS - space.most_profiles.bit_length()


def _carry(limbs: list[StateArray], bits: int) -> None:
    for low, high in pairwise(limbs):
        high += low >> bits
        low &= (1 << bits) - 1
    if int(limbs[-1].max(initial=0)) >> bits:
        limbs.append(limbs[-1] >> bits)
        limbs[-2] &= (1 << bits) - 1


def _distinct(values: StateArray) -> StateArray:
    """It sorts the argument. `np.unique` hashes first, which takes several times as long."""
    values.sort()
    return _unrepeated(values)


def _unrepeated(values: StateArray) -> StateArray:
    return np.concatenate([values[:1], values[1:].compress(values[1:] != values[:-1])])


def _place(ascending: StateArray, value: int) -> int:
    """Where the value stands, or -1."""
    place = int(ascending.searchsorted(ascending.dtype.type(value)))
    return place if place < len(ascending) and ascending[place] == value else -1
