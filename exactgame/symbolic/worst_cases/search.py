"""Branch and bound over histories, with one linear objective at a time.

Once it is fixed how often each move is played (the tally), and how the players would best deviate,
the measure is linear in the payoffs. What remains is to put the moves in order. Each round that is
filled in adds inequalities, and so lowers a bound. Rules that go by counts are filled in from the
last round, whose choices say most about the measure; others from the first.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import inf
from typing import Any, NamedTuple

from exactgame.budget import checkpoint
from exactgame.learning.histories.history import Profile
from exactgame.symbolic.vocabulary.rounds import seen_by
from exactgame.symbolic.worst_cases.corners import LARGE, SMALL, Corner, Form, Level, Value, exceeds
from exactgame.symbolic.worst_cases.families import Family
from exactgame.symbolic.worst_cases.players import Cases, LinearPlayer
from exactgame.symbolic.worst_cases.tallies import Tallies, Tally

_REMEMBERED = 50_000


class Found(NamedTuple):
    value: Value
    corner: Corner
    rows: list[Form]
    history: list[Profile]


class Search:
    """`best` and `ceiling` bound the supremum at every moment, in the units of the tallies."""

    def __init__(self, family: Family, players: Sequence[LinearPlayer], tallies: Tallies) -> None:
        self.family, self.players, self.tallies = family, players, tallies
        self.best: Found | None = None
        self.ceiling: Value | None = None
        self.nodes = 0
        self._floor: Level | None = None  # the best value
        self._backwards = all(player.by_counts for player in players)
        self._strict = any(player.strict for player in players) or any(
            row[SMALL] for region in family.regions for row in region
        )
        self._bits: dict[Form, int] = {}  # a set of rows is the sum of their bits
        self._rows: list[Form] = []
        self._given = 0  # how many of them hold whatever the order
        self._path: list[Profile] = []
        # For what is left of a tally: sets of rows under which no order of it beats the best.
        self._hopeless: dict[Tally, list[int]] = {}
        self._cases = lru_cache(_REMEMBERED)(self._cases_of)
        self._last_rounds = lru_cache(_REMEMBERED)(lambda left, t: list(self._steps(left, t)))

    def run(self) -> None:
        regions = [
            rows for rows in self.family.regions if self._top((0,) * self.family.width, rows)
        ]
        tops = (self._top(form, rows) for form in self.tallies.extremes() for rows in regions)
        self.ceiling = max((top.value for top in tops if top), default=None)
        for tally in self.tallies.up_to(list(self._symmetries())) if regions else ():
            for objective, region in product(self.tallies.pieces(tally), regions):
                if self.best and (self.best.value[LARGE] or self.best.value == self.ceiling):
                    return
                self._rows = region[:]
                if top := self._top(objective, self._rows, self._floor):
                    self._hopeless, self._given = {}, len(self._rows)
                    self._fill(top, tally, 0)

    def _top(self, form: Form, rows: list[Form], floor: Level | None = None) -> Corner | None:
        checkpoint("cases", self.nodes)
        top = Corner.first(form, rows, self._strict).within(rows, floor)
        return top if isinstance(top, Corner) else None

    def _symmetries(self) -> Iterator[list[int]]:
        """Exchanges of moves, or of the players, that change neither the games nor the rules."""
        family, tallies = self.family, self.tallies
        for side, player in enumerate(self.players):
            named = {due[side] for due in tallies.prescribed}
            weights = self.players[1 - side].weights
            for a, b in combinations(sorted(set(range(len(player.U))) - named), 2):
                if (not weights or weights[a] == weights[b]) and family.allows_swap(side, a, b):
                    yield tallies.swapped(side, a, b)
        (row, column), (m, n) = self.players, tallies.shape
        alike = m == n and row.rule == column.rule and not column.bound.second
        if alike and not tallies.joint and family.allows_changing_sides():
            yield [*range(m, m + n), *range(m)]

    def _fill(self, corner: Corner, left: Tally, assumed: int) -> int:
        """Try each order of what is left. Return assumed rows under which none beats the best."""
        rows, path, rounds = self._rows, self._path, self.tallies.rounds
        if self._floor and not exceeds(corner.apex, self._floor):
            return self._set(corner.bounding())
        if len(path) == rounds:
            history = path[::-1] if self._backwards else path[:]
            self.best = Found(corner.value, corner, rows[:], history)
            self._floor = corner.level
            return self._set(corner.bounding())
        self.nodes += 1
        checkpoint("cases", self.nodes)
        met, needed = len(rows), 0
        if self._backwards:
            steps = self._last_rounds(left, rounds - len(path) - 1)
        else:
            steps = list(self._steps(left, len(path)))
        for profile, rest, added, bits in steps:
            known = assumed | bits
            for reason in self._hopeless.get(rest, ()):
                if reason & known == reason:
                    break
            else:
                rows += added
                below = corner.within(rows, self._floor, met)
                if isinstance(below, Corner):
                    path.append(profile)
                    reason = self._fill(below, rest, known)
                    path.pop()
                else:
                    reason = self._set(below)
                if self._backwards:
                    self._hopeless.setdefault(rest, []).append(reason)
                del rows[met:]
            needed |= reason & ~bits
        return needed

    def _set(self, places: list[float]) -> int:
        bits = 0
        for place in places:
            if self._given <= place < inf:
                bits |= self._bits[self._rows[int(place)]]
        return bits

    def _steps(self, left: Tally, t: int) -> Iterator[tuple[Profile, Tally, list[Form], int]]:
        """Each way to play round t: the profile, what it leaves, and its rows, also as a set."""
        others = range(t) if self._backwards else range(t + 1, self.tallies.rounds)
        for profile, rest in self.tallies.taken(left, t, others):
            sides = [self._playing(side, profile, rest, t) for side in (0, 1)]
            for first, second in product(*sides):
                added = list(dict.fromkeys(filter(any, first + second)))
                bits = sum(self._bits.setdefault(row, 1 << len(self._bits)) for row in added)
                yield profile, rest, added, bits

    def _playing(self, side: int, profile: Profile, rest: Tally, t: int) -> Cases:
        if self.tallies.prescribed[t][side] is not None:
            return [[]]
        looks = self.players[side].bound.looks(t)
        if not self._backwards:
            seen = seen_by(side, self._path, profile[0] if looks else None)
            return self._cases(side, seen, profile[side])
        counts = list(self.tallies.counts(rest, 1 - side))
        counts[profile[1 - side]] += looks
        return self._cases(side, tuple(counts), profile[side])

    def _cases_of(self, side: int, seen: Any, move: int) -> Cases:
        player = self.players[side]
        return (player.after_counts if self._backwards else player.after)(seen, move)
