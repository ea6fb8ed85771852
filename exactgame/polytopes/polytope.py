"""Bounded polyhedra, by their vertices and by their inequalities.

A polytope is the slice t = 1 of a cone of vectors (t, x), and a.x <= b is the cut (b, -a). Either
description gives the other by double description. What is redundant in the given one then shows
in which ray lies on which cut.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exactgame import budget
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.labels import Labels, axis_labels, distinct_labels, listed
from exactgame.numbers import (
    Floats,
    Vector,
    dot,
    is_frame,
    numeral,
    numerals,
    scaled,
    sequence,
    show_vector,
    unscaled,
)
from exactgame.polytopes import cones, recession
from exactgame.polytopes.coordinates import Coordinates, held, pairs
from exactgame.polytopes.points import in_point_order, points
from exactgame.polytopes.rays import Ray, crossing
from exactgame.polytopes.redundancy import essential
from exactgame.records import Record, render

if TYPE_CHECKING:
    from exactgame.display.grid import Grid


Certify: TypeAlias = Callable[["Polytope"], Json]


class Constraint(NamedTuple):
    """normal.x <= bound, or among equalities normal.x = bound. The entries are coprime integers."""

    normal: Vector
    bound: Fraction

    def __repr__(self) -> str:
        return f"Constraint(normal={render(self.normal)}, bound={render(self.bound)})"


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Polytope(Record):
    """The convex hull of finitely many points. Build one by `from_vertices` or `from_inequalities`.

    Its descriptions have nothing redundant and depend on the set alone, and so does `==`.

    >>> segment = Polytope.from_vertices([(0, 0), (1, 1), (2, 2)])
    >>> segment
    <Polytope of dimension 1 in 2 coordinates, with 2 vertices>
    >>> segment.equalities
    (Constraint(normal=(-1, 1), bound=0),)
    """

    coordinates: int
    labels: Labels | None
    # Each holds all the extreme rays, or all the facets, of the cone. The given one may hold more.
    _rays: tuple[Ray, ...]
    _cuts: tuple[Ray, ...]
    _rays_were_given: bool
    # Writes the certificate in the terms of the problem that gave the set.
    _certify: "Certify"

    _shown = ("vertices",)

    def __init__(self, *description: Any, **options: Any) -> None:
        raise InputError.at(
            "Polytope",
            "say what the rows are",
            "use Polytope.from_vertices(points) or Polytope.from_inequalities(inequalities)",
        )

    @classmethod
    def _of(
        cls,
        space: Coordinates,
        rays: tuple[Ray, ...],
        cuts: tuple[Ray, ...],
        given: bool,
        certify: Certify,
    ) -> "Polytope":
        made = cls.__new__(cls)
        made.__dict__.update(coordinates=space.size, labels=space.labels)
        made.__dict__.update(_rays=rays, _cuts=cuts, _rays_were_given=given, _certify=certify)
        return made

    @staticmethod
    def from_vertices(
        points: Any,
        *,
        coordinates: Any = None,
        labels: Any = None,
        floats: Floats = None,
        time_limit: Any = None,
    ) -> "Polytope":
        """The convex hull of the points. `coordinates` is needed only if there are none."""
        rows = sequence(points, "points")
        if is_frame(points) and (columns := axis_labels(points.columns)):
            names = distinct_labels(columns, "points", "coordinates")
            rows = [dict(zip(names, row)) for row in rows]
            labels = names if labels is None else labels
        given = [(f"points[{k}]", held(row, f"points[{k}]")) for k, row in enumerate(rows)]
        space = Coordinates.of(coordinates, labels, given)
        stated = [space.point(point, place, floats) for place, point in given]
        ordered = sorted(set(stated))
        with budget.time_limit(time_limit):
            cuts = cones.facets(ordered, dimension=space.size + 1).inequalities
        return Polytope._of(space, tuple(ordered), tuple(cuts), True, partial(_hull_proof, stated))

    @staticmethod
    def from_inequalities(
        inequalities: Any,
        equalities: Any = (),
        *,
        coordinates: Any = None,
        labels: Any = None,
        floats: Floats = None,
        time_limit: Any = None,
    ) -> "Polytope":
        """The x with a.x <= b for each pair (a, b) of `inequalities`, and = for `equalities`.

        An unbounded set is refused, with a direction in which it has no end.

        >>> Polytope.from_inequalities([([1], 0), ([-1], -1)])
        <empty Polytope in 1 coordinate>
        """
        given = pairs(inequalities, "inequalities"), pairs(equalities, "equalities")
        normals = [(f"{place}[0]", normal) for part in given for place, normal, _ in part]
        space = Coordinates.of(coordinates, labels, normals)
        stated = [[space.cut(a, b, place, floats) for place, a, b in part] for part in given]
        cuts, planes = (sorted(set(part)) for part in stated)
        certify = partial(_solutions_proof, stated[0], stated[1])
        # Lexicographic order keeps the cones on the way small (Fukuda and Prodon).
        ordered = [(1, *[0] * space.size), *cuts]
        with budget.time_limit(time_limit):
            large = recession.may_be_large(len(cuts), space.size - len(planes))
            if large and (direction := recession.endless_direction(cuts, planes)):
                if recession.is_empty(cuts, planes):
                    return Polytope._of(space, (), (), False, certify)
                raise _unbounded(direction, space.labels)
            rays, lines = cones.extreme_rays(ordered, planes, dimension=space.size + 1)
        if not any(ray[0] for ray in rays):
            return Polytope._of(space, (), (), False, certify)
        if endless := lines or [ray for ray in rays if not ray[0]]:
            raise _unbounded(endless[0][1:], space.labels)
        return Polytope._of(space, tuple(rays), tuple(ordered), False, certify)

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        """In lexicographic order."""
        rays = essential(self._rays, self._cuts) if self._rays_were_given else self._rays
        return tuple(points(in_point_order([(ray[1:], ray[0]) for ray in rays])))

    @property
    def complete_certificate(self) -> Json:
        """Proves that `vertices` are exactly those of the set, as it was stated."""
        return self._certify(self)

    def _stated_by(self, certify: Certify) -> "Polytope":
        space = Coordinates(self.coordinates, self.labels)
        return self._of(space, self._rays, self._cuts, self._rays_were_given, certify)

    @cached_property
    def inequalities(self) -> tuple[Constraint, ...]:
        """One for each facet. The empty set has the one inequality 0 <= -1."""
        if not self._rays:
            return (_constraint((-1, *[0] * self.coordinates)),)
        if not self.dimension:
            return ()
        cuts = self._cuts if self._rays_were_given else essential(self._cuts, self._rays)
        return tuple(sorted(_constraint(self._reduced(cut)) for cut in cuts))

    @cached_property
    def equalities(self) -> tuple[Constraint, ...]:
        """Each fixes its last coordinate, which no other constraint mentions."""
        return tuple(_constraint([-entry for entry in plane]) for plane in self._planes)

    @property
    def dimension(self) -> int:
        """That of the affine hull; -1 for the empty set."""
        return self.coordinates - len(self._planes) if self._rays else -1

    @cached_property
    def _planes(self) -> list[Ray]:
        if not self._rays:
            return []
        return cones.extreme_rays((), self._rays, dimension=self.coordinates + 1).lines

    def _reduced(self, cut: Ray) -> Ray:
        """The same cut of the affine hull, without the coordinates that the equalities fix."""
        for plane in self._planes:
            fixed = max(i for i, entry in enumerate(plane) if entry)
            if cut[fixed]:
                cut = crossing(plane, plane[fixed], cut, cut[fixed])
        return cut

    def __contains__(self, point: object) -> bool:
        ray = Coordinates(self.coordinates, self.labels).point(point, "point")
        return (
            bool(self._rays)
            and all(dot(cut, ray) >= 0 for cut in self._cuts)
            and not any(dot(plane, ray) for plane in self._planes)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Polytope):
            return NotImplemented
        if self.labels and other.labels and self.labels != other.labels:
            if set(self.labels) != set(other.labels):
                return False
            order = list(map(other.labels.index, self.labels))
            return set(self.vertices) == {tuple(v[k] for k in order) for v in other.vertices}
        return (self.coordinates, self.vertices) == (other.coordinates, other.vertices)

    def __hash__(self) -> int:
        """Equal polytopes may have their coordinates in different orders."""
        return hash((self.coordinates, frozenset(map(frozenset, self.vertices))))

    def _grid(self) -> "Grid | None":
        from exactgame.display.grid import Grid

        if self.labels is None:
            return None
        return Grid(len(self.vertices), self.vertices.__getitem__, None, self.labels)

    def _sentence(self) -> str:
        space = f"in {self.coordinates} coordinate{'s' * (self.coordinates != 1)}"
        space += f" ({listed(self.labels)})" if self.labels else ""
        if not self._rays:
            return f"empty Polytope {space}"
        corners = f"{len(self.vertices)} vertices" if self.dimension else "1 vertex"
        return f"Polytope of dimension {self.dimension} {space}, with {corners}"


def _hull_proof(rays: Sequence[Ray], polytope: Polytope) -> Json:
    from exactgame.polytopes.completeness import hull_proof, points_json, vertices_certificate

    given = [unscaled(ray[1:], ray[0]) for ray in rays]
    evidence = hull_proof(given, polytope.vertices, polytope._cuts)
    problem = {"coordinates": polytope.coordinates, "points": points_json(given)}
    return vertices_certificate(
        "hull", problem, {"vertices": points_json(polytope.vertices)}, evidence
    )


def _solutions_proof(cuts: Sequence[Ray], planes: Sequence[Ray], polytope: Polytope) -> Json:
    from exactgame.polytopes import completeness

    size, vertices = polytope.coordinates, polytope.vertices
    walls = [(1, *[0] * size), *cuts, *planes, *([-x for x in plane] for plane in planes)]
    rays = [[denominator, *numerators] for numerators, denominator in map(scaled, vertices)]
    evidence = completeness.cone_proof(walls, rays) if rays else completeness.emptiness_proof(walls)
    problem: Json = {"coordinates": size}
    for key, rows in (("inequalities", cuts), ("equalities", planes)):
        problem[key] = [[numerals(a), numeral(b)] for a, b in map(_constraint, rows)]
    claim = {"vertices": completeness.points_json(vertices)}
    return completeness.vertices_certificate("polytope", problem, claim, evidence)


def _unbounded(direction: Sequence[int], labels: Labels | None) -> InputError:
    shown = render(dict(zip(labels, direction))) if labels else show_vector(direction)
    return InputError.at(
        "inequalities",
        f"the set is unbounded in the direction {shown}, so it is no polytope",
        "add a bound",
    )


def _constraint(cut: Sequence[int]) -> Constraint:
    return Constraint(unscaled(cut[1:], -1), Fraction(cut[0]))
