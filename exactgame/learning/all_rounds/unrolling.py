"""Regions that follow play exactly: single states, whole runs, and cycles."""

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from exactgame.learning.all_rounds.linear import Reasoner, as_term, parted, signs_in
from exactgame.learning.all_rounds.regions import Region
from exactgame.learning.histories.history import Profile
from exactgame.numbers import numeral
from exactgame.prover.theorems import Syntax
from proofs_checks.all_rounds.invariant import case_of
from proofs_checks.all_rounds.players import Fictitious
from proofs_checks.all_rounds.rounding import TRUE
from proofs_checks.all_rounds.rounds import Mode, Rounds, Values
from proofs_checks.theorems.polynomials import Polynomial, constant, unknown

Point: TypeAlias = dict[str, Fraction]

_STATE_WORK = 4  # for each unknown and each move, in the units of `Reasoner.spend`


def _point(values: Values) -> Point:
    return {name: value.terms.get((), Fraction(0)) for name, value in values.items()}


def following(
    play: Rounds, mode: Mode, point: Point, reasoner: Reasoner
) -> Iterator[tuple[Profile, Mode, Point]]:
    reasoner.spend(_STATE_WORK * (len(point) + sum(map(len, play.moves))))
    for step in play.steps(mode, play.values(point)):
        for guard, later in step.branches:
            if guard == TRUE or reasoner.proof(case_of(play, guard)) is None:
                yield step.profile, step.mode, _point(later)


def _line(x: Point, y: Point, names: Sequence[str]) -> tuple[str, Values] | None:
    """One of the names that moves from x to y, and all that move, in terms of it."""
    if not (moving := [name for name in names if x[name] != y[name]]):
        return None
    pivot = moving[0]
    k = (unknown(pivot) - constant(x[pivot])) * constant(1 / (y[pivot] - x[pivot]))
    return pivot, {name: constant(x[name]) + k * constant(y[name] - x[name]) for name in moving}


def _stretch(region: Region, pivot: str, line: Values, rising: bool, end: Fraction | None) -> None:
    """Widen a region from its point along the line, to where the pivot is `end`, or without end."""
    ends = [region.fixed[pivot], end][:: 1 if rising else -1]
    bounds: list[Syntax] = [["=", x, as_term(p)] for x, p in line.items() if x != pivot]
    bounds += [["<=", numeral(ends[0]), pivot]] if ends[0] is not None else []
    bounds += [["<=", pivot, numeral(ends[1])]] if ends[1] is not None else []
    region.fixed = {name: value for name, value in region.fixed.items() if name not in line}
    region.condition = [*region.condition, *bounds]


class Unrolling:
    """All states of play, breadth first. The `frontier` has those not yet followed."""

    def __init__(self, play: Rounds, reasoner: Reasoner) -> None:
        self._play, self._reasoner = play, reasoner
        self.frontier = deque[tuple[Mode, Region]]()
        self._known: dict[tuple[Mode, tuple[Fraction, ...]], Region] = {}
        self.first = self._region(Mode(), play.start)

    def _region(self, mode: Mode, point: Point) -> Region:
        if (key := (mode, tuple(point.values()))) not in self._known:
            played = int(sum(point[name] for name in self._play.counts.values()))
            self._known[key] = Region(point, until=played)
            self.frontier.append((mode, self._known[key]))
        return self._known[key]

    def extend(self, regions: int) -> None:
        """Until there are so many regions."""
        while self.frontier and len(self._known) < regions:
            mode, region = self.frontier.popleft()
            steps = list(following(self._play, mode, region.fixed, self._reasoner))
            region.leads = {}
            if len(steps) > 1 or steps[0][1] != mode or not self._run(mode, region, steps[0][2]):
                for profile, later_mode, later in steps:
                    region.leads[profile] = [self._region(later_mode, later)]

    def _run(self, mode: Mode, region: Region, later: Point) -> bool:
        """Let the region cover its profile's run, until a condition of the rules changes."""
        play, point = self._play, region.fixed
        steady = all(player.integers and not player.witnesses for player in play.players)
        if not steady or mode.last is None or not (found := _line(point, later, list(point))):
            return False
        pivot, line = found
        values, now = play.values(point) | line, point[pivot]
        steps = list(play.steps(mode, values))
        changes = []
        for guard, _ in (branch for step in steps for branch in step.branches):
            for sign in signs_in(guard):
                [(_, slope)], _, c = parted(sign.polynomial)
                changes.append(-c if slope > 0 else c + 1)
        end = min((change for change in changes if change > now), default=None)
        # A regret that is being cut off at 0 does not move along the line.
        again = following(play, mode, later, self._reasoner)
        if end == now + 1 or [p for _, _, p in again] != [_at(point, line, now + 2)]:
            return False
        _stretch(region, pivot, line, True, None if end is None else end - 1)
        region.leads[mode.last], region.until = [region], None
        if end is not None:
            region.leads[mode.last].append(beyond := self._region(mode, _at(point, line, end)))
            region.until = (beyond.until or 0) - 1
        return True


def _at(point: Point, line: Values, pivot: Fraction) -> Point:
    def value(p: Polynomial) -> Fraction:
        return sum((c * pivot ** len(monomial) for monomial, c in p.terms.items()), Fraction(0))

    return point | {name: value(p) for name, p in line.items()}


def lasso(play: Rounds, lead: int, period: int, reasoner: Reasoner) -> Region | None:
    """Regions for a play without choices that repeats itself after the `lead`, if it seems to.

    Each period moves the counts and regrets by the same amounts, and discounted counts by amounts
    that shrink in proportion. So the states of one phase lie on a line.
    """
    modes, points, profiles = [Mode()], [play.start], list[Profile]()
    while len(profiles) < lead + 2 * period:
        steps = list(following(play, modes[-1], points[-1], reasoner))
        if len(steps) > 1:
            return None
        [(profile, mode, point)] = steps
        profiles.append(profile)
        modes.append(mode)
        points.append(point)
    if modes[lead] != modes[lead + period]:
        return None
    regions = [Region(point, until=t) for t, point in enumerate(points[: lead + period])]
    for region, profile, later in zip(regions, profiles, [*regions[1:], regions[lead]]):
        region.leads[profile] = [later]
    discounts = [p.discount if isinstance(p, Fictitious) else 1 for p in play.players]
    groups = [(list(play.counts.values()), 1), *zip(play.states, discounts)]
    for region, x, y in zip(regions[lead:], points[lead:], points[lead + period :]):
        region.until = None
        for names, d in groups:
            if found := _line(x, y, names):
                pivot, line = found
                limit = None if d == 1 else x[pivot] + (y[pivot] - x[pivot]) / (1 - d**period)
                _stretch(region, pivot, line, y[pivot] > x[pivot], limit)
    return regions[0]
