"""Bounds on the expectation of a polynomial gamble over the means of a credal set.

On a simplex a polynomial is an average of its Bernstein coefficients, and those at the corners are
its values there. See Leroy, "Convergence under subdivision and complexity of polynomial
minimization in the simplicial Bernstein basis".
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from heapq import heappop, heappush
from itertools import combinations, islice
from math import comb, factorial, prod
from operator import mul
from typing import TypeAlias

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx

from exactgame.beliefs.dirichlet.faces import least_value
from exactgame.beliefs.dirichlet.polynomials import Gamble, require_room, require_size
from exactgame.beliefs.dirichlet.quadratics import QuadraticSearch, inner
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.beliefs.sets.weights import generator_weights, negated
from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, TooWide
from exactgame.lp.scaled import to_fmpq
from exactgame.numbers import ZERO, Vector, dot, rational, scaled, unscaled
from exactgame.polytopes.cones import facets

Corners: TypeAlias = list[list[fmpq]]

# Unless a width is asked for, the search aims at this share of the first bounds' width.
_RELATIVE_WIDTH = fmpq(1, 10**12)
# A simplex costs about as much to handle as this many of its coefficients do.
_SIMPLEX_COST = 30
# A vertex of the set costs far more, since it brings facets to find and simplices to cover.
_VERTEX_COST = 1000
# The cost of a face on which a quadratic may be least.
_FACE_COST = 10


def expectation_bound(
    gamble: Gamble, beta: Fraction, M: CredalSet, sign: int, budget: int, width: Fraction | None
) -> Enclosure:
    """The least expectation if `sign` is 1, and the greatest if it is -1."""
    if not gamble.degree or sum(M.lower_probabilities) == 1:
        return Enclosure.of(gamble.expectation(beta, M.lower_probabilities))
    margins = _Margins(M, gamble.outcomes)
    terms = comb(gamble.degree + margins.size - 1, gamble.degree)
    require_size(gamble.degree, terms)
    require_room(terms, margins.size, gamble.length(beta))
    means = fmpq_mpoly_ctx.get(("v", margins.size), "lex").gens()
    form = sign * gamble.moments(beta, list(means[: len(gamble.outcomes)]), sum(means))
    if (point := _least_point(form, margins)) is not None:
        return Enclosure.of(sign * rational(form(*map(to_fmpq, point))))
    most = margins.size + budget // _VERTEX_COST
    points = margins.points(most)
    if form.total_degree() == 2 and len(points) <= most:
        least = least_value(_hessian(form), points, margins.sides(points), budget // _FACE_COST)
        if least is not None:
            return Enclosure.of(sign * least / 2)
    search = _BranchAndBound(form, points, budget)
    ends = search.coarse()
    if len(points) <= most:
        ends = search.run(None if width is None else to_fmpq(width))
    lower, upper = sorted(sign * rational(end) for end in ends)
    found = Enclosure(lower, upper, partial(expectation_bound, gamble, beta, M, sign, budget))
    if width is not None and found.width > width:
        raise TooWide(found, "ask for a larger width, or pass a larger budget")
    return found


class _Margins:
    """The set, seen only through the outcomes that matter. The others are merged into a last."""

    def __init__(self, M: CredalSet, outcomes: list[int]) -> None:
        self._set, self._outcomes = M, outcomes
        self._others = sorted(set(range(M.outcomes)) - set(outcomes))
        self.size = len(outcomes) + bool(self._others)

    def _merged(self, masses: Vector) -> Vector:
        rest = min(sum((masses[j] for j in self._others), ZERO), Fraction(1))
        return (*(masses[j] for j in self._outcomes), rest)[: self.size]

    def worst(self, gamble: Sequence[Fraction]) -> Vector:
        payoffs = dict(zip(self._outcomes, gamble))
        spread = [payoffs.get(j, gamble[-1]) for j in range(self._set.outcomes)]
        return self._merged(self._set.kind.worst_belief(spread))

    def points(self, most: int) -> list[Vector]:
        """Different points whose hull is the merged set, or else more than `most` of its points."""
        if bounds := self._set.kind.interval_bounds():
            merged = Intervals(*map(self._merged, bounds))
            return sorted(unscaled(q, merged.scale) for q in islice(merged.corners(), most + 1))
        if not self._set.constraints or not self._others:
            return sorted(set(map(self._merged, self._set.points)))
        # Push each facet of the points found so far outwards, until none gives way.
        points = {self.worst([ZERO] * self.size)}
        while True:
            sides, levels = facets([scaled(q)[0] for q in points], dimension=self.size)
            beyond = set()
            for row in [*sides, *levels, *negated(levels)]:
                checkpoint("vertices", len(points))
                if inner(gamble := unscaled(row, 1), point := self.worst(gamble)) < 0:
                    beyond.add(point)
            if not beyond or len(points) > most:
                return sorted(points)
            points |= beyond

    def sides(self, points: list[Vector]) -> list[Sequence[int]] | None:
        """Rows with row . q >= 0 just on the hull of all the `points`, if cheap to find."""
        if not self._set.constraints:
            return None
        units = [generator_weights(j, self.size) for j in range(self.size)]
        if bounds := self._set.kind.interval_bounds():
            return [*units, *Intervals(*map(self._merged, bounds)).constraints]
        sides: Sequence[Sequence[int]]
        levels: Sequence[Sequence[int]]
        if self._others:
            sides, levels = facets([scaled(q)[0] for q in points], dimension=self.size)
        else:
            sides, levels = self._set.kind.description()
        return [*units, *sides, *levels, *negated(levels)]


def _hessian(form: fmpq_mpoly) -> fmpq_mat:
    size = form.context().nvars()
    H = fmpq_mat(size, size)
    for powers, coefficient in form.terms():
        i, j = (place for place, power in enumerate(powers) for _ in range(power))
        H[i, j] += coefficient
        H[j, i] += coefficient
    return H


def _least_point(form: fmpq_mpoly, margins: _Margins) -> Vector | None:
    """The exact least point of a form that is linear, or quadratic and strictly convex."""
    size, degree = margins.size, form.total_degree()
    origin = [fmpq(0)] * size
    if degree <= 1:
        return margins.worst([rational(form.derivative(j)(*origin)) for j in range(size)])
    if degree > 2:
        return None
    H = _hessian(form)
    # The curvature along the simplex's edges from corner 0 has positive pivots if it is definite.
    rows = [[H[i, j] - H[i, 0] - H[0, j] + H[0, 0] for j in range(1, size)] for i in range(1, size)]
    while rows:
        (pivot, *top), *rest = rows
        if pivot <= 0:
            return None
        rows = [[x - first / pivot * y for x, y in zip(row, top)] for first, *row in rest]
    return QuadraticSearch(margins.worst).least_point(lambda rows: rows * H, [ZERO] * size)


def _triangulation(points: list[Vector]) -> Iterator[list[int]]:
    """Simplices that cover the hull: join a point of each face to the facets that lack it."""
    rays = [scaled(point)[0] for point in points]
    sides = [
        frozenset(k for k, ray in enumerate(rays) if not dot(normal, ray))
        for normal in facets(rays, dimension=len(rays[0])).inequalities
    ]

    def cover(face: frozenset[int]) -> Iterator[list[int]]:
        apex = min(face)
        if len(face) == 1:
            yield [apex]
        parts = {face & side for side in sides} - {face, frozenset()}
        for part in parts:
            if apex not in part and not any(part < other for other in parts):
                yield from ([apex, *simplex] for simplex in cover(part))

    return cover(frozenset(range(len(points))))


class _BranchAndBound:
    """Branch and bound for the least value of a form: halve the simplex with the lowest bound."""

    def __init__(self, form: fmpq_mpoly, points: list[Vector], budget: int) -> None:
        self._form, self._budget, self._spent = form, budget, 0
        self._degree = int(form.total_degree())
        self._points = points
        self._corners = [list(map(to_fmpq, point)) for point in self._points]
        self._attained = min(form(*corner) for corner in self._corners)
        self._orders: dict[tuple[int, ...], int] = {}
        self._open: list[tuple[fmpq, int, Corners, fmpq_mpoly]] = []

    def coarse(self) -> tuple[fmpq, fmpq]:
        """The probability simplex holds the set, so its bound is one too."""
        return min(self._bound(self._form), self._attained), self._attained

    def run(self, width: fmpq | None) -> tuple[fmpq, fmpq]:
        """The points must have the whole set as their hull."""
        for simplex in _triangulation(self._points):
            if self._spent > self._budget:
                return self.coarse()
            corners = [self._corners[k] for k in simplex]
            _, scale = scaled([mass for k in simplex for mass in self._points[k]])
            terms = comb(self._degree + len(corners) - 1, self._degree)
            require_room(terms, len(corners), self._degree * scale.bit_length())
            ring = fmpq_mpoly_ctx.get(("w", len(corners)), "lex")
            means = [
                sum(map(mul, ring.gens(), masses), ring.constant(0)) for masses in zip(*corners)
            ]
            self._add(corners, self._form.compose(*means, ctx=ring))
        if width is None:
            width = (self._attained - self._lowest()) * _RELATIVE_WIDTH
        while self._attained - self._lowest() > width and self._spent <= self._budget:
            _, _, corners, form = heappop(self._open)
            self._halve(corners, form)
        return self._lowest(), self._attained

    def _lowest(self) -> fmpq:
        return min(self._open[0][0], self._attained) if self._open else self._attained

    def _halve(self, corners: Corners, form: fmpq_mpoly) -> None:
        def length(edge: tuple[int, int]) -> fmpq:
            return sum(((x - y) ** 2 for x, y in zip(corners[edge[0]], corners[edge[1]])), fmpq(0))

        a, b = max(combinations(range(len(corners)), 2), key=length)
        middle = [(x + y) / 2 for x, y in zip(corners[a], corners[b])]
        self._attained = min(self._attained, self._form(*middle))
        for moved, kept in ((a, b), (b, a)):
            weights = list(form.context().gens())
            weights[moved] /= 2
            weights[kept] += weights[moved]
            self._add([*corners[:moved], middle, *corners[moved + 1 :]], form.compose(*weights))

    def _add(self, corners: Corners, form: fmpq_mpoly) -> None:
        checkpoint("coefficients", self._spent)
        self._spent += len(form) + _SIMPLEX_COST
        if (bound := self._bound(form)) < self._attained:
            heappush(self._open, (bound, self._spent, corners, form))

    def _bound(self, form: fmpq_mpoly) -> fmpq:
        """The least Bernstein coefficient, those of absent terms being 0."""
        complete = len(form) == comb(self._degree + form.context().nvars() - 1, self._degree)
        coefficients = [] if complete else [fmpq(0)]
        for powers, coefficient in form.terms():
            if powers not in self._orders:
                self._orders[powers] = factorial(self._degree) // prod(map(factorial, powers))
            coefficients.append(coefficient / self._orders[powers])
        return min(coefficients)
