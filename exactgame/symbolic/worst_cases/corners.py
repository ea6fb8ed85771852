"""An exact dual simplex method for a search that keeps adding inequalities.

A corner is never changed, so a branch starts from its parent's at no cost. Coordinates are
homogeneous: the multiples of an endlessly large number, of 1, of an endlessly small number, and
then the unknowns. The large one bounds what nothing else does, and the small one is the least slack
of a strict inequality. So one method tells attained, unattained and unbounded suprema apart.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from math import gcd, inf
from operator import mul
from typing import NamedTuple, TypeAlias

from exactgame.budget import checkpoint

LARGE, ONE, SMALL, UNKNOWNS = range(4)

# An affine function of the unknowns, in those coordinates. As a row, it must not be negative.
Form: TypeAlias = tuple[int, ...]
# The multiples of the large number, of 1 and of the small number, which compare in that order.
Value: TypeAlias = tuple[Fraction | int, ...]
Level: TypeAlias = list[tuple[int, int, int]]  # a value, as (magnitude, numerator, denominator)
Ray: TypeAlias = list[int]  # coordinates up to a positive factor, and last the objective


def inequality(form: Sequence[int], strict: bool = False) -> Form:
    """The row that says that the form is positive, or not negative."""
    common = gcd(*form) or 1
    return (0, form[ONE] // common, -strict, *[x // common for x in form[UNKNOWNS:]])


def combined(weights: Iterable[int], forms: Iterable[Form]) -> Form:
    factors = list(weights)
    return tuple([sum(map(mul, factors, column)) for column in zip(*forms)])


def difference(left: Form, right: Form) -> Form:
    return tuple([x - y for x, y in zip(left, right)])


class Corner(NamedTuple):
    """The apex of the cone that the `tight` rows bound. No edge raises the objective."""

    apex: dict[int, Ray]  # its part of each magnitude that occurs, the largest first
    edges: list[Ray]
    tight: list[float]  # the place of the row that each edge leaves; `inf` for a large bound

    @classmethod
    def first(cls, objective: Form, rows: Sequence[Form], strict: bool) -> "Corner":
        """The best corner of a box. `strict` says whether any row may ever be strict."""
        width = len(objective)

        def axis(k: int, sign: int = 1) -> Ray:
            return [0] * k + [sign] + [0] * (width - k - 1) + [sign * objective[k]]

        apex = {k: axis(k) for k in (LARGE, ONE, SMALL)[: 2 + strict]}
        signs = {k: 1 if objective[k] > 0 else -1 for k in range(UNKNOWNS, width)}
        edges = [axis(k, -sign) for k, sign in signs.items()]
        tight = [inf] * len(edges)
        for place, row in enumerate(rows):
            if row[UNKNOWNS:].count(0) == len(edges) - 1:
                for k, sign in signs.items():
                    if row[k] * sign < 0 and tight[k - UNKNOWNS] == inf:
                        edge, tight[k - UNKNOWNS] = edges[k - UNKNOWNS], place
                        apex = {x: _slid(ray, row, edge, abs(row[k])) for x, ray in apex.items()}
        for edge, place_of in zip(edges, tight):
            if place_of == inf:
                apex[LARGE] = [x - y for x, y in zip(apex[LARGE], edge)]
        if inf not in tight:
            del apex[LARGE]
        return cls(apex, edges, tight)

    @property
    def value(self) -> Value:
        parts: list[Fraction | int] = [0, 0, 0]
        for k, ray in self.apex.items():
            parts[k] = Fraction(ray[-1], ray[k])
        return tuple(parts)

    @property
    def level(self) -> Level:
        return [(k, *part.as_integer_ratio()) for k, part in enumerate(self.value)]

    def bounding(self) -> list[float]:
        """The places of rows that by themselves hold the objective to its value here."""
        return [place for place, edge in zip(self.tight, self.edges) if edge[-1]]

    def within(
        self, rows: Sequence[Form], floor: Level | None, met: int = 0
    ) -> "Corner | list[float]":
        """The best corner under the rows, of which this one meets the first `met`.

        If a step reaches the floor or nothing is left: the places of some rows that suffice for
        that. Bland's rule, which cannot cycle, prefers the latest rows.
        """
        (apex, edges, tight), pivots = self, 0
        while (place := _broken(apex, rows, met)) is not None:
            row, best, speed = rows[place], -1, 0
            rates = [sum(map(mul, row, edge)) for edge in edges]
            for k, rate in enumerate(rates):
                if rate > 0:
                    lead = edges[k][-1] * speed - edges[best][-1] * rate if speed else 1
                    if lead > 0 or (not lead and tight[k] > tight[best]):
                        best, speed = k, rate
            if not speed:
                return [place, *compress(tight, rates)]
            along, rates[best] = edges[best], 0
            apex = {k: _slid(ray, row, along, speed) for k, ray in apex.items()}
            tight = tight[:]
            tight[best] = place
            if floor and along[-1] and not exceeds(apex, floor):
                # Most steps end here, so the new edges are not worth forming.
                falls = [speed * e[-1] - rate * along[-1] for e, rate in zip(edges, rates)]
                return list(compress(tight, falls))
            edges = [_less(e, rate, along, speed) if rate else e for e, rate in zip(edges, rates)]
            met, pivots = 0, pivots + 1
            if not pivots % 64:
                checkpoint("pivots", pivots)
        return Corner(apex, edges, tight) if pivots else self

    def point(self, rows: Sequence[Form]) -> list[Fraction]:
        """The coordinates, with numbers so large and so small that the rows hold."""
        size = Fraction(16)
        while True:
            parts = [(size ** (ONE - k) / ray[k], ray) for k, ray in self.apex.items()]
            width = UNKNOWNS + len(self.edges)
            point = [sum((w * ray[k] for w, ray in parts), Fraction(0)) for k in range(width)]
            if len(parts) == 1 or all(sum(map(mul, row, point)) >= 0 for row in rows):
                return point
            size *= size


def exceeds(apex: dict[int, Ray], floor: Level) -> bool:
    for k, numerator, denominator in floor:
        ray = apex.get(k)
        if lead := ray[-1] * denominator - numerator * ray[k] if ray else -numerator:
            return lead > 0
    return False


def _broken(apex: dict[int, Ray], rows: Sequence[Form], met: int) -> int | None:
    """The place of the latest row that the apex breaks."""
    rays = apex.values()
    for place in range(len(rows) - 1, met - 1, -1):
        for ray in rays:
            if (slack := sum(map(mul, rows[place], ray))) < 0:
                return place
            if slack:
                break
    return None


def _slid(ray: Ray, row: Form, along: Ray, speed: int) -> Ray:
    """The ray, moved along an edge until the row is 0."""
    rate = sum(map(mul, row, ray))
    return _less(ray, rate, along, speed) if rate else ray


def _less(ray: Ray, rate: int, along: Ray, speed: int) -> Ray:
    moved = [speed * x - rate * y for x, y in zip(ray, along)]
    common = gcd(*moved)
    return moved if common == 1 else [x // common for x in moved]
