"""How often each move is played: all that a measure needs to know of a history."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb, prod
from random import Random
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.learning.histories.history import Profile
from exactgame.limits import SYMBOLIC_TALLIES
from exactgame.symbolic.worst_cases.corners import Form, combined, difference
from exactgame.symbolic.worst_cases.families import Family

_REGRETS = product(("", "row_", "column_"), ("regret", "swap_regret"))
MEASURES = ("gap", *map("".join, _REGRETS))

# For the gap, the counts of the rows and then of the columns. For a regret, those of the profiles.
Tally: TypeAlias = tuple[int, ...]
Due: TypeAlias = tuple[int | None, ...]  # each side's prescribed move in one round


class Tallies:
    """Those of the histories that make the prescribed moves. Forms are the measure times `unit`."""

    def __init__(self, family: Family, measure: str, prescribed: Sequence[Due]) -> None:
        self.payoffs, self.measure, self.prescribed = family.payoffs, measure, prescribed
        self.shape, self.rounds, self.joint = family.game.shape, len(prescribed), measure != "gap"
        self.unit = family.scale * (1 if self.joint else self.rounds**2)
        m, n = self.shape
        self._size = m * n if self.joint else m + n
        # The entries that a profile adds to.
        self._entries = {
            (a, b): (a * n + b,) if self.joint else (a, m + b) for a in range(m) for b in range(n)
        }
        self._owed: dict[range, Counter[tuple[int, int]]] = {}

    def counts(self, tally: Tally, side: int) -> Tally:
        m = self.shape[0]
        if not self.joint:
            return tally[m:] if side else tally[:m]
        return tuple(map(sum, self._table(tally, side)))

    def _table(self, tally: Tally, side: int) -> list[Tally]:
        m, n = self.shape
        return [tally[b::n] for b in range(n)] if side else [tally[a * n :][:n] for a in range(m)]

    def allowed(self, due: Due) -> list[Profile]:
        return [(a, b) for a, b in self._entries if due[0] in (None, a) and due[1] in (None, b)]

    def up_to(self, images: Sequence[Sequence[int]]) -> list[Tally]:
        """All but those that a symmetry makes greater; shuffled, so a bad one comes early."""
        draws: Counter[tuple[int, ...]] = Counter()
        for due in self.prescribed:
            for entries in zip(*map(self._entries.__getitem__, self.allowed(due))):
                draws[tuple(sorted(set(entries)))] += 1
        if prod(comb(len(x) + k - 1, k) for x, k in draws.items()) > SYMBOLIC_TALLIES:
            raise Undecided.because(f"play can end in over {SYMBOLIC_TALLIES:,} ways")
        kept: set[Tally] = set()
        for drawn in product(*(combinations_with_replacement(x, k) for x, k in draws.items())):
            checkpoint("tallies", len(kept))
            tally = tuple(map(sum(drawn, ()).count, range(self._size)))
            if all(tuple([tally[k] for k in image]) <= tally for image in images):
                kept.add(tally)
        return Random(0).sample(sorted(kept), len(kept))

    def swapped(self, side: int, first: int, second: int) -> list[int]:
        """Where each entry goes when two moves of one side are exchanged."""
        image, swap = list(range(self._size)), {first: second, second: first}
        for (a, b), entries in self._entries.items():
            other = (a, swap.get(b, b)) if side else (swap.get(a, a), b)
            for here, there in zip(entries, self._entries[other]):
                image[here] = there
        return image

    def taken(self, tally: Tally, t: int, others: range) -> Iterator[tuple[Profile, Tally]]:
        """Each profile for round t, with the rest, if that has what the other rounds prescribe."""
        if others not in self._owed:
            dues = (pair for s in others for pair in enumerate(self.prescribed[s]))
            self._owed[others] = Counter((s, move) for s, move in dues if move is not None)
        owed = self._owed[others].items()
        for profile in self.allowed(self.prescribed[t]):
            left = list(tally)
            for k in self._entries[profile]:
                left[k] -= 1
            rest = tuple(left)
            if min(rest) >= 0 and all(self.counts(rest, s)[move] >= k for (s, move), k in owed):
                yield profile, rest

    def pieces(self, tally: Tally) -> Iterator[Form]:
        """The forms whose greatest is the measure."""
        for choices in self._deviations(tally):
            for picks in product(*choices):
                yield tuple(map(sum, zip(*picks)))

    def _deviations(self, tally: Tally) -> Iterator[list[list[Form]]]:
        """For each quantity that the measure is the larger of: lists whose maxima sum to it."""
        if not self.joint:
            x, y = self.counts(tally, 0), self.counts(tally, 1)
            pairs = [[i * j for j in y] for i in x]
            yield [self._gains(0, pairs), self._gains(1, list(zip(*pairs)))]
            return
        for side, other in enumerate(("column", "row")):
            if self.measure.startswith(other):
                continue
            table = self._table(tally, side)
            moves = range(len(table))
            groups = [[a] for a in moves] if "swap" in self.measure else [list(moves)]
            yield [
                self._gains(side, [[k * (a in group) for k in table[a]] for a in moves])
                for group in groups
            ]

    def _gains(self, side: int, table: Sequence[Sequence[int]]) -> list[Form]:
        """What each move would gain, if it replaced the own moves that the table counts."""
        U = self.payoffs[side]
        earned = combined([k for row in table for k in row], [x for row in U for x in row])
        faced = list(map(sum, zip(*table)))
        return list(dict.fromkeys(difference(combined(faced, row), earned) for row in U))

    def tally(self, history: Sequence[Profile]) -> Tally:
        played = Counter(k for profile in history for k in self._entries[profile])
        return tuple(played[k] for k in range(self._size))

    def extremes(self) -> set[Form]:
        """The measure is at most the greatest of these: its forms when one profile is repeated."""
        tallies = (self.tally([profile] * self.rounds) for profile in self._entries)
        return {form for tally in tallies for form in self.pieces(tally)}
