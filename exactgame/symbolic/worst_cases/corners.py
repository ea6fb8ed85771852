"""An exact dual simplex method for a search that keeps adding inequalities.

A corner is never changed, so a branch starts from its parent's at no cost. Coordinates are
homogeneous: the multiples of an endlessly large number, of 1, of an endlessly small number, and
then the unknowns. The large one bounds what nothing else does, and the small one is the least slack
of a strict inequality. So one method tells attained, unattained and unbounded suprema apart.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, inf
from operator import mul
from typing import NamedTuple, TypeAlias

from exactgame.budget import checkpoint

LARGE, ONE, SMALL, UNKNOWNS = range(4)

# An affine function of the unknowns, in those coordinates. As a row, it must not be negative.
Form: TypeAlias = tuple[int, ...]
# The multiples of the large number, of 1 and of the small number, which compare in that order.
Value: TypeAlias = tuple[Fraction | int, ...]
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

    def exceeds(self, floor: Value) -> bool:
        """`value > floor`, without forming fractions."""
        for k, least in enumerate(floor):
            ray = self.apex.get(k)
            lead = ray[-1] * least.denominator - least.numerator * ray[k] if ray else -least
            if lead:
                return lead > 0
        return False

    def bounding(self) -> list[float]:
        """The places of rows that by themselves hold the objective to its value here."""
        return [place for place, edge in zip(self.tight, self.edges) if edge[-1]]

    def within(
        self, rows: Sequence[Form], floor: Value | None, met: int = 0
    ) -> "Corner | list[float]":
        """The best corner under the rows, of which this one meets the first `met`.

        If none is above the floor: the places of some rows that suffice for that. Bland's rule,
        which cannot cycle, prefers the latest rows.
        """
        corner, pivots = self, 0
        while floor is None or corner.exceeds(floor):
            if (place := corner._broken(rows, met)) is None:
                return corner
            row, (apex, edges, tight) = rows[place], corner
            rates = [sum(map(mul, row, edge)) for edge in edges]
            best = -1
            for k, rate in enumerate(rates):
                if rate > 0:
                    lead = 1 if best < 0 else edges[k][-1] * rates[best] - edges[best][-1] * rate
                    if lead > 0 or (not lead and tight[k] > tight[best]):
                        best = k
            if best < 0:
                return [place, *(other for other, rate in zip(tight, rates) if rate)]
            along, speed, rates[best] = edges[best], rates[best], 0
            corner = Corner(
                {k: _slid(ray, row, along, speed) for k, ray in apex.items()},
                [_less(e, rate, along, speed) if rate else e for e, rate in zip(edges, rates)],
                [*tight[:best], place, *tight[best + 1 :]],
            )
            met, pivots = 0, pivots + 1
            if not pivots % 64:
                checkpoint("pivots", pivots)
        return corner.bounding()

    def _broken(self, rows: Sequence[Form], met: int) -> int | None:
        largest, *smaller = self.apex.values()
        for place in range(len(rows) - 1, met - 1, -1):
            row = rows[place]
            slack = sum(map(mul, row, largest))
            for ray in smaller:
                slack = slack or sum(map(mul, row, ray))
            if slack < 0:
                return place
        return None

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


def _slid(ray: Ray, row: Form, along: Ray, speed: int) -> Ray:
    """The ray, moved along an edge until the row is 0."""
    rate = sum(map(mul, row, ray))
    return _less(ray, rate, along, speed) if rate else ray


def _less(ray: Ray, rate: int, along: Ray, speed: int) -> Ray:
    moved = [speed * x - rate * y for x, y in zip(ray, along)]
    common = gcd(*moved)
    return moved if common == 1 else [x // common for x in moved]
