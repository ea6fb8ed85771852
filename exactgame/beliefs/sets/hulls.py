"""The credal sets that are stated by points."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.extreme_points import extreme_places, holds_all, in_cone
from exactgame.beliefs.sets.interval_vertices import interval_vertices
from exactgame.beliefs.sets.kinds import Kind, Printout
from exactgame.beliefs.sets.weights import MANY_CELLS, WORD_LIMIT, Weights, combination
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, dot, scaled, unscaled
from exactgame.polytopes.cones import facets


class Hull(Kind):
    """The mixtures of some points. An intersection may have put constraints on their weights."""

    generators: Matrix

    def __init__(self, points: Matrix, constraints: Rows = ()) -> None:
        self.generators, self._constraints = points, Constraints(constraints, len(points))

    @property
    def outcomes(self) -> int:
        return self.generators.shape[1]

    @property
    def constraints(self) -> Constraints:
        return self._constraints

    @cached_property
    def _given(self) -> tuple[Vector, ...]:
        return tuple(self.generators)

    @property
    def points(self) -> tuple[Vector, ...]:
        return self.vertices if self.constraints else self._given

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        points: Iterable[Vector] = self._given
        if self.constraints:
            points = sorted(map(self.mixture, self.constraints.corners()))
        distinct = list(dict.fromkeys(points))
        return tuple([distinct[place] for place in extreme_places(_rays(distinct))])

    def expectations(self, gambles: Rows) -> tuple[Rows, int]:
        points, scale = self.generators.integers, self.generators.scale
        if len(gambles) > 1 and len(gambles) * len(points) >= MANY_CELLS:
            from exactgame.lp.linear.words import integers

            words = integers(gambles)
            if (int(abs(words).max()) + 1) * scale < WORD_LIMIT:
                return (words @ integers(points).T).tolist(), scale
        return [[dot(gamble, point) for point in points] for gamble in gambles], scale

    def mixture(self, weights: Weights) -> Vector:
        sums = combination(weights, self.generators.integers)
        return unscaled(sums, sum(weights) * self.generators.scale)

    @cached_property
    def lower_probabilities(self) -> Vector:
        if self.constraints:
            return super().lower_probabilities
        return unscaled(map(min, zip(*self.generators.integers)), self.generators.scale)

    @cached_property
    def upper_probabilities(self) -> Vector:
        if self.constraints:
            return super().upper_probabilities
        return unscaled(map(max, zip(*self.generators.integers)), self.generators.scale)

    def description(self) -> tuple[Rows, Rows]:
        return facets(_rays(self.points), dimension=self.outcomes)

    def contains(self, ray: Weights) -> bool:
        if self.constraints:
            return in_cone(ray, self.generators.integers, self.constraints)
        return in_cone(ray, _rays(self.points))

    def includes(self, part: Kind) -> bool:
        if part.constraints:
            return super().includes(part)
        if self.constraints:
            return all(map(self.contains, _rays(part.points)))
        known = set(self.points)
        return holds_all(_rays(self.points), _rays(q for q in part.points if q not in known))

    def interval_bounds(self) -> tuple[Vector, Vector] | None:
        """Its own bounds, if every vertex of those is among the points."""
        if self.constraints:
            return None
        lower, upper, points = self.lower_probabilities, self.upper_probabilities, set(self.points)
        bounds, scale = scaled([*lower, *upper])
        corners = interval_vertices(bounds[: len(lower)], bounds[len(lower) :], scale)
        return (lower, upper) if all(unscaled(q, scale) in points for q in corners) else None

    def permuted(self, order: Sequence[int]) -> Kind:
        return Hull(Matrix.of([[q[j] for j in order] for q in self._given]), self.constraints)

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> Kind:
        return contracted_hull(self._given, self.constraints, factor, shift)

    def printout(self) -> Printout:
        if not self.constraints:
            code, caption = "CredalSet({}{labels})", "the hull of these points"
            return Printout({"points": self.points}, code, caption, self.points)
        return Printout(
            {"generators": self._given, "constraints": tuple(self.constraints)},
            "<CredalSet of the mixtures w of {} with {} w >= 0{labels}>",
            "the mixtures w of the generators with constraints w >= 0",
        )


def contracted_hull(
    points: Iterable[Vector], constraints: Rows, factor: Fraction, shift: Sequence[Fraction]
) -> Hull:
    (weight, *offsets), scale = scaled([factor, *shift])
    moved = [
        unscaled([weight * mass + total * add for mass, add in zip(ray, offsets)], total * scale)
        for ray, total in map(scaled, points)
    ]
    return Hull(Matrix.of(moved), constraints)


def _rays(points: Iterable[Vector]) -> Rows:
    """Each over its own denominator. A common one grows with the number of points."""
    return [scaled(point)[0] for point in points]
