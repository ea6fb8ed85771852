"""The vertex of probability intervals at which a product of log-concave, rising factors is least.

At a vertex every outcome but one, the taker, is at an end of its interval: a knapsack problem.
Filling the outcomes in the order of their chords' slopes gives each a home end. Beside the last
slope, leaving home has a penalty that is never negative, so only vertices near home can be least.
Of two outcomes seen equally often, one with both ends as high can be filled first: swapping masses
keeps the product, and moving mass to the larger lowers it. So a chain of such leaves home in order.
Compare Pisinger, "A minimal algorithm for the 0-1 knapsack problem".

Logarithms from Arb rule out what is worse by more than their error. Exact products decide the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpz

from exactgame.budget import checkpoint
from exactgame.errors import Undecided

# Logarithms are whole multiples of 1 / UNIT, and wrong by less than 2 of them.
UNIT = 2**256
# Partial vertices held at once, within about a gigabyte.
_STATES = 10**6


class Item(NamedTuple):
    """An outcome, seen so many times, whose whole mass is from `floor` > 0 to `ceiling`."""

    floor: int
    ceiling: int
    times: int


@dataclass(frozen=True, eq=False)
class _Group:
    """Equal items. One that leaves `home` for the other end gains `shift` and pays `penalty`."""

    item: Item
    size: int
    home: int
    shift: int
    penalty: int


# The mass still to be placed, and the group of the taker if one is chosen.
_Key: TypeAlias = tuple[int, _Group | None]


class _State(NamedTuple):
    """So many of each group have gained so much. All others are at home."""

    penalty: int
    moves: tuple[tuple[_Group, int, int], ...]


def _chains(groups: list[_Group]) -> list[list[_Group]]:
    """Lists in which a group leaves home only after those before it. All have the same end."""
    chains: list[list[_Group]] = []
    for group in groups:
        if chain := next((chain for chain in chains if _leaves_first(chain[-1], group)), None):
            chain.append(group)
        else:
            chains.append([group])
    return chains


def _leaves_first(one: _Group, other: _Group) -> bool:
    high, low = (one.item, other.item) if one.shift > 0 else (other.item, one.item)
    return high.times == low.times and high.floor >= low.floor and high.ceiling >= low.ceiling


class Knapsack:
    """`factor(mass, times)` is exact up to a constant for each `times`; `log` is its logarithm.

    The slope of the logarithm must lie between 1 / mass and times / mass.
    """

    def __init__(
        self,
        items: dict[Item, int],
        slack: int,
        factor: Callable[[int, int], fmpz],
        log: Callable[[int, int], int],
    ) -> None:
        self._factor, self._log = cache(factor), cache(log)
        # A penalty sums two logarithms and a rounding for each item, and two are compared.
        self._margin = 16 * (sum(items.values()) + 1)
        chords = {
            item: Fraction(
                self._log(item.ceiling, item.times) - self._log(item.floor, item.times),
                item.ceiling - item.floor,
            )
            for item in items
        }
        order = sorted(items, key=chords.__getitem__)
        full = 0
        while (room := items[order[full]] * (order[full].ceiling - order[full].floor)) < slack:
            slack, full = slack - room, full + 1
        self._left, self._slope = slack, chords[order[full]]
        groups = []
        for place, item in enumerate(order):
            home, away = (item.ceiling, item.floor) if place < full else (item.floor, item.ceiling)
            penalty = self._penalty(item, home, away - home)
            groups.append(_Group(item, items[item], home, away - home, penalty))
        self._groups = groups
        # The group that the slack ran out in comes first, and so gives a vertex at once.
        first, *others = _chains(groups[full:]) + _chains(groups[:full][::-1])
        self._chains = [first, *sorted(others, key=lambda chain: chain[0].penalty)]
        # The most that a unit of mass adds to a penalty, when it is put in or taken out anywhere.
        self._put = UNIT * max(Fraction(i.times, i.floor) for i in items) - self._slope
        self._take = self._slope - Fraction(UNIT, max(i.ceiling for i in items))
        self._best: _State | None = None

    def least(self) -> fmpq:
        """The least product of the factors."""
        states: dict[_Key, _State] = {(self._left, None): _State(0, ())}
        for done, chain in enumerate(self._chains):
            earlier, states = states, {}
            for key, state in earlier.items():
                checkpoint("outcomes", done)
                for new_key, new in self._steps(key, state, chain):
                    if new_key not in states or self._is_less(new, states[new_key]):
                        states[new_key] = new
                if len(states) > _STATES:
                    raise Undecided.because(
                        "too many vertices of these intervals could have the least "
                        "likelihood; bounds with a small common denominator are quicker"
                    )
            states = dict(self._unbeaten(states))
        assert self._best is not None
        homes = (self._factor(g.home, g.item.times) ** g.size for g in self._groups)
        return self._ratio(self._best) * prod(homes)

    def _steps(
        self, key: _Key, state: _State, chain: list[_Group]
    ) -> Iterator[tuple[_Key, _State]]:
        """Send the chain's first items to the other end, and perhaps make the next the taker."""
        left, taker = key
        # Later chains cost no less, so a state that cannot afford this one can only find a taker.
        movable = self._may_win(state.penalty + chain[0].penalty)
        if taker is None or movable:
            yield key, state
        for group in chain:
            before = state.moves
            for moved in range(1, group.size + 1):
                if taker is None:
                    self._finish(state, left, group)
                    if movable:
                        yield (left, group), state
                if not self._may_win(penalty := state.penalty + group.penalty):
                    return
                state = _State(penalty, (*before, (group, moved, group.shift)))
                left -= group.shift
                self._finish(state, left, taker)
                yield (left, taker), state

    def _finish(self, state: _State, left: int, taker: _Group | None) -> None:
        """Note the vertex at which the taker gets what is left, if it has room for that."""
        if left:
            if taker is None or not min(taker.shift, 0) <= left <= max(taker.shift, 0):
                return
            # The chord lies below the logarithm, and is quicker to find.
            if not self._may_win(state.penalty + taker.penalty * left // taker.shift):
                return
            penalty = state.penalty + self._penalty(taker.item, taker.home, left)
            state = _State(penalty, (*state.moves, (taker, 1, left)))
        if self._best is None or self._is_less(state, self._best):
            self._best = state

    def _unbeaten(self, states: dict[_Key, _State]) -> Iterator[tuple[_Key, _State]]:
        """Drop a state if another with its taker is cheaper even after making up the mass."""
        by_taker: dict[_Group | None, list[tuple[int, _State]]] = defaultdict(list)
        for (left, taker), state in states.items():
            by_taker[taker].append((left, state))
        for taker, front in by_taker.items():
            front.sort(key=lambda entry: entry[0])
            for rate in (self._take, -self._put):
                rise, run = rate.as_integer_ratio()
                kept, least = [], None
                for left, state in front:
                    level = state.penalty - rise * left // run
                    if least is None or level <= least + self._margin:
                        kept.append((left, state))
                        least = level if least is None else min(least, level)
                front = kept[::-1]
            yield from (((left, taker), state) for left, state in front)

    def _penalty(self, item: Item, home: int, gain: int) -> int:
        rise = self._log(home + gain, item.times) - self._log(home, item.times)
        return rise - gain * self._slope.numerator // self._slope.denominator

    def _may_win(self, penalty: int) -> bool:
        return self._best is None or penalty <= self._best.penalty + self._margin

    def _is_less(self, one: _State, other: _State) -> bool:
        """For states that have placed the same mass."""
        if abs(one.penalty - other.penalty) > self._margin:
            return one.penalty < other.penalty
        return bool(self._ratio(one) < self._ratio(other))

    def _ratio(self, state: _State) -> fmpq:
        """The state's product, over that with every item at home."""
        ratio = fmpq(1)
        for group, moved, gain in state.moves:
            new, old = (self._factor(group.home + x, group.item.times) for x in (gain, 0))
            ratio *= fmpq(new, old) ** moved
        return ratio
