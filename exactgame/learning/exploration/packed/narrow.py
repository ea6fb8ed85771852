"""A layer of few states: packed integers in a set, or in a dict with their numbers of histories."""

from collections.abc import Collection, Iterable, Iterator, Sized
from itertools import islice
from typing import Any

from exactgame.budget import checkpoint
from exactgame.learning.exploration.layer import Layer
from exactgame.learning.exploration.packed.packing import WORD_BITS, Pair
from exactgame.learning.exploration.packed.space import Membership, PackedLayer, PackedSpace
from exactgame.learning.exploration.setting import BITS_A_BYTE
from exactgame.learning.histories.history import Profile

# From this many states on, NumPy's speed outweighs its fixed cost of a round.
WIDE = 500
# An integer's header, and its share of a hash table that is being enlarged.
ENTRY_BYTES = 160
# An empty hash table weighs as much as this many entries.
EMPTY_ENTRIES = 4
# A round of fewer moves than this takes a few megabytes, and is not worth weighing.
FEW_MOVES = 20_000


class Additions(dict[int, list[int]]):
    """For each kind, what its playable profiles add to a state in the present code."""

    def __init__(self, space: PackedSpace) -> None:
        self.space, self.code = space, space.packing.code

    def __missing__(self, kind: int) -> list[int]:
        rows, columns = self.code.steps
        self[kind] = added = [rows[a] + columns[b] for a, b in self.space.profiles(kind)]
        return added


class NarrowLayer(PackedLayer):
    def __init__(self, additions: Additions, played: int, states: Collection[int]) -> None:
        self.space = space = additions.space
        self._additions, self.round, self._states = additions, played, states
        while True:
            row_key, rows = space.row.lookup(played)
            column_key, columns = space.column.lookup(played + space.looks(played))
            if self._additions.code is not space.packing.code:
                self._upgrade()
            try:
                if space.second:
                    self._kinds = self._kinds_in_turn(row_key, rows, column_key, columns)
                else:
                    states = self._states
                    self._kinds = [rows[s & row_key] | columns[s & column_key] for s in states]
                return
            except KeyError:
                self._learn()

    @classmethod
    def first(cls, space: PackedSpace, counted: bool) -> "NarrowLayer":
        origin = space.packing.code.origin
        return cls(Additions(space), 0, {origin: 1} if counted else {origin})

    def _kinds_in_turn(
        self, row_key: int, rows: dict[int, int], column_key: int, columns: dict[int, int]
    ) -> list[int]:
        space, kinds = self.space, [rows[state & row_key] for state in self._states]
        for bit, step, shift in zip(space.row.bits, space.packing.code.steps[0], space.shifts):
            seen = step if space.looks(self.round) else 0
            kinds = [
                kind | columns[(state + seen) & column_key] << shift if kind & bit else kind
                for state, kind in zip(self._states, kinds)
            ]
        return kinds

    def _learn(self) -> None:
        """Digits that the states still lack read as unmet conditions, so no look-up errs."""
        space, steps = self.space, self._additions.code.steps[0]
        for opponent, masks in ((1, space.row), (0, space.column)):
            masks.forget()
            looks = not opponent and space.looks(self.round)
            key, table = masks.lookup(self.round + looks)
            seen = {s + step for s in self._states for step in steps} if looks else self._states
            field = sum([space.packing.digit << p for p in space.packing.places[opponent]])
            for state in {s & field: s for s in seen if s & key not in table}.values():
                masks.at(space.packing.counts(state, opponent))

    def _upgrade(self) -> None:
        old, packing = self._states, self.space.packing
        self.space.memory.require(2 * len(old) * _entry_bytes(packing.bits))
        states = packing.upgraded(old, self._additions.code)
        self._states = dict(zip(states, old.values())) if isinstance(old, dict) else set(states)
        self._additions = Additions(self.space)

    def __len__(self) -> int:
        return len(self._states)

    def histories(self) -> int:
        assert isinstance(self._states, dict)
        return int(sum(self._states.values()))

    def following(self) -> Layer:
        states, kinds, additions = self._states, self._kinds, self._additions
        if len(states) >= WIDE:
            packing = self.space.packing
            if max(packing.width * max(self.space.shape), self.space.kind_bits) <= WORD_BITS:
                from exactgame.learning.exploration.packed.wide import WideLayer

                return WideLayer.of(self.space, self.round, states).following()
        parts: Iterable[Iterable[Any]]
        parts = [zip(states.items() if isinstance(states, dict) else states, kinds)]
        reached: Any = {} if isinstance(states, dict) else set()
        if len(states) * self.space.most_profiles >= FEW_MOVES:
            parts = self._with_room(iter(*parts), reached)
        for part in parts:
            if isinstance(reached, set):
                reached |= {s + added for s, kind in part for added in additions[kind]}
                continue
            so_far = reached.get
            for (state, ways), kind in part:
                for added in additions[kind]:
                    target = state + added
                    reached[target] = so_far(target, 0) + ways
        return NarrowLayer(additions, self.round + 1, reached)

    def _with_room(self, items: Iterator[Any], reached: Sized) -> Iterator[Iterable[Any]]:
        """The items in parts, each once there is room for all that it could add to `reached`."""
        space, bits = self.space, self.space.packing.bits
        if isinstance(self._states, dict):
            bits += self.histories().bit_length()
        size = FEW_MOVES // space.most_profiles + 1
        for _ in range(0, len(self), size):
            checkpoint("rounds", self.round)
            most = len(self) + len(reached) + size * space.most_profiles
            space.memory.require(most * _entry_bytes(bits))
            yield islice(items, size)

    def after(self, profile: Profile) -> Layer:
        wanted = self.space.kind_of(profile)
        (added,) = self._additions[wanted]
        states = {s + added for s, k in zip(self._states, self._kinds) if k & wanted == wanted}
        return NarrowLayer(self._additions, self.round + 1, states)

    def kinds(self) -> Iterable[int]:
        return set(self._kinds)

    def of_kind(self, kind: int) -> Pair:
        state = next(s for s, found in zip(self._states, self._kinds) if found == kind)
        return self.space.packing.pair(state)

    def reaching(self, side: int, move: int, count: int) -> Pair | None:
        packing = self.space.packing
        place = packing.places[side][move]
        field, least = packing.digit << place, count << place
        found = [state for state in self._states if state & field >= least]
        return packing.pair(found[0]) if found else None

    def within(self, side: int, move: int, count: int) -> Layer:
        packing = self.space.packing
        place = packing.places[side][move]
        field, least = packing.digit << place, count << place
        states = {state for state in self._states if state & field >= least}
        return NarrowLayer(self._additions, self.round, states)

    def without_kinds(self, kinds: Collection[int]) -> Layer:
        old = self._states
        states = [state for state, kind in zip(old, self._kinds) if kind not in kinds]
        left = {state: old[state] for state in states} if isinstance(old, dict) else set(states)
        return NarrowLayer(self._additions, self.round, left)

    def nodes(self) -> Iterator[tuple[Pair, int]]:
        return zip(map(self.space.packing.pair, self._states), self._kinds)

    def membership(self) -> Membership:
        states, code = self._states, self._additions.code
        self.space.memory.keep(
            (len(states) + EMPTY_ENTRIES) * _entry_bytes(self.space.packing.bits)
        )
        return lambda pair: code.of(pair) in states


def _entry_bytes(bits: int) -> int:
    return ENTRY_BYTES + bits // BITS_A_BYTE
