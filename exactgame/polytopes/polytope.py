"""Bounded polyhedra, by their vertices and by their inequalities.

A polytope is the slice t = 1 of a cone of vectors (t, x), and a.x <= b is the cut (b, -a). Either
description gives the other by double description. What is redundant in the given one then shows
in which ray lies on which cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from exactgame import budget, limits
from exactgame.errors import InputError
from exactgame.numbers import (
    Floats,
    Vector,
    coprime,
    dot,
    natural,
    rational,
    scaled,
    sequence,
    show_vector,
    unscaled,
    vector,
)
from exactgame.polytopes import cones
from exactgame.polytopes.points import in_point_order, points
from exactgame.polytopes.rays import Ray, crossing
from exactgame.polytopes.redundancy import essential
from exactgame.records import Record, render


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
    # Each holds all the extreme rays, or all the facets, of the cone. The given one may hold more.
    _rays: tuple[Ray, ...]
    _cuts: tuple[Ray, ...]
    _rays_were_given: bool

    _shown = ("vertices",)

    def __init__(self, *description: Any, **options: Any) -> None:
        raise InputError(
            "Polytope: say what the rows are; use Polytope.from_vertices(points) or "
            "Polytope.from_inequalities(inequalities)"
        )

    @classmethod
    def _of(
        cls, size: int, rays: tuple[Ray, ...], cuts: tuple[Ray, ...], given: bool
    ) -> "Polytope":
        made = cls.__new__(cls)
        made.__dict__.update(coordinates=size, _rays=rays, _cuts=cuts, _rays_were_given=given)
        return made

    @staticmethod
    def from_vertices(
        points: Any, *, coordinates: Any = None, floats: Floats = None, time_limit: Any = None
    ) -> "Polytope":
        """The convex hull of the points. `coordinates` is needed only if there are none."""
        size = _size(coordinates)
        rays = set()
        for index, given in enumerate(sequence(points, "points")):
            point = vector(given, f"points[{index}]", size, floats)
            size = len(point)
            rays.add(_direction((Fraction(1), *point)))
        size = _known(size)
        ordered = sorted(rays)
        with budget.time_limit(time_limit):
            cuts = cones.facets(ordered, dimension=size + 1).inequalities
        return Polytope._of(size, tuple(ordered), tuple(cuts), True)

    @staticmethod
    def from_inequalities(
        inequalities: Any,
        equalities: Any = (),
        *,
        coordinates: Any = None,
        floats: Floats = None,
        time_limit: Any = None,
    ) -> "Polytope":
        """The x with a.x <= b for each pair (a, b) of `inequalities`, and = for `equalities`.

        An unbounded set is refused, with a direction in which it has no end.

        >>> Polytope.from_inequalities([([1], 0), ([-1], -1)])
        <empty Polytope in 1 coordinate>
        """
        cuts, size = _read_cuts(inequalities, "inequalities", _size(coordinates), floats)
        planes, size = _read_cuts(equalities, "equalities", size, floats)
        size = _known(size)
        # Lexicographic order keeps the cones on the way small (Fukuda and Prodon).
        ordered = [(1, *[0] * size), *sorted(cuts)]
        with budget.time_limit(time_limit):
            rays, lines = cones.extreme_rays(ordered, planes, dimension=size + 1)
        if not any(ray[0] for ray in rays):
            return Polytope._of(size, (), (), False)
        if endless := lines or [ray for ray in rays if not ray[0]]:
            raise InputError(
                f"inequalities: the set is unbounded in the direction "
                f"{show_vector(endless[0][1:])}, so it is no polytope; add a bound"
            )
        return Polytope._of(size, tuple(rays), tuple(ordered), False)

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        """In lexicographic order."""
        rays = essential(self._rays, self._cuts) if self._rays_were_given else self._rays
        return tuple(points(in_point_order([(ray[1:], ray[0]) for ray in rays])))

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
        ray = _direction((Fraction(1), *vector(point, "point", self.coordinates)))
        return (
            bool(self._rays)
            and all(dot(cut, ray) >= 0 for cut in self._cuts)
            and not any(dot(plane, ray) for plane in self._planes)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Polytope):
            return NotImplemented
        return (self.coordinates, self.vertices) == (other.coordinates, other.vertices)

    def __hash__(self) -> int:
        return hash((self.coordinates, self.vertices))

    def _sentence(self) -> str:
        space = f"in {self.coordinates} coordinate{'s' * (self.coordinates != 1)}"
        if not self._rays:
            return f"empty Polytope {space}"
        corners = f"{len(self.vertices)} vertices" if self.dimension else "1 vertex"
        return f"Polytope of dimension {self.dimension} {space}, with {corners}"


def _read_cuts(
    pairs: Any, place: str, size: int | None, floats: Floats
) -> tuple[set[Ray], int | None]:
    cuts = set()
    for index, given in enumerate(sequence(pairs, place)):
        pair = sequence(given, f"{place}[{index}]")
        if len(pair) != 2:
            raise InputError(
                f"{place}[{index}]: expected a pair (normal, bound); for a matrix use zip(A, b)"
            )
        normal = vector(pair[0], f"{place}[{index}][0]", size, floats)
        size = len(normal)
        bound, *rest = _direction((rational(pair[1], f"{place}[{index}][1]", floats), *normal))
        cuts.add((bound, *[-entry for entry in rest]))
    return cuts, size


def _direction(entries: Vector) -> Ray:
    return tuple(coprime(scaled(entries)[0]))


def _constraint(cut: Sequence[int]) -> Constraint:
    return Constraint(unscaled(cut[1:], -1), Fraction(cut[0]))


def _size(coordinates: Any) -> int | None:
    return None if coordinates is None else _known(natural(coordinates, "coordinates"))


def _known(size: int | None) -> int:
    if size is None:
        raise InputError("coordinates: nothing given shows their number; pass coordinates=")
    if size * size > limits.CELLS:
        raise InputError(f"coordinates: a polytope may have at most {limits.CELLS**0.5:,.0f}")
    return size
