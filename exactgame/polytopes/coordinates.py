"""Points and constraints as users give them, matched to the coordinates by any labels."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame import limits
from exactgame.errors import InputError
from exactgame.labels import Labels, aligned, axis_labels, distinct_labels, is_keyed
from exactgame.numbers import Floats, Vector, coprime, natural, rational, scaled, sequence, vector
from exactgame.polytopes.rays import Ray


class Coordinates(NamedTuple):
    size: int
    labels: Labels | None

    @staticmethod
    def of(stated: Any, labels: Any, vectors: Sequence[tuple[str, Any]]) -> "Coordinates":
        """Without `labels`, the longest labelled vector gives them. Each vector has its place."""
        keyed = [(p, v) for p, v in vectors if is_keyed(v)]
        if labels is not None:
            labels = distinct_labels(sequence(labels, "labels"), "labels", "coordinates")
        elif named := [(p, v) for p, v in keyed if axis_labels(v.keys())]:
            place, longest = max(named, key=lambda pair: len(pair[1]))
            numbered = set(longest.keys()) <= set(range(max(len(v) for _, v in keyed)))
            labels = None if numbered else distinct_labels(longest.keys(), place, "coordinates")
        if stated is not None:
            size = natural(stated, "coordinates")
            if labels is not None and len(labels) != size:
                raise InputError.at("coordinates", f"is {size}, but there are {len(labels)} labels")
        elif labels is not None:
            size = len(labels)
        elif keyed:
            size = max(len(v) for _, v in keyed)
        elif vectors:
            size = len(vectors[0][1])
        else:
            raise InputError.at(
                "coordinates", "nothing given shows their number", "pass coordinates="
            )
        if size * size > limits.CELLS:
            raise InputError.at(
                "coordinates", f"a polytope may have at most {limits.CELLS**0.5:,.0f}"
            )
        return Coordinates(size, labels)

    def point(self, given: Any, place: str, floats: Floats = None) -> Ray:
        """The ray (t, t x) of a point x."""
        return _direction((Fraction(1), *self._vector(given, place, floats, ...)))

    def cut(self, normal: Any, bound: Any, place: str, floats: Floats) -> Ray:
        """The cut (b, -a) of a.x <= b. A coefficient that labelled input leaves out is 0."""
        a = self._vector(normal, f"{place}[0]", floats, 0)
        b, *rest = _direction((rational(bound, f"{place}[1]", floats), *a))
        return b, *[-entry for entry in rest]

    def _vector(self, given: Any, place: str, floats: Floats, absent: Any) -> Vector:
        entries = aligned(given, self.labels, self.size, place, "coordinates", absent)
        return vector(entries, place, floats=floats)


def held(given: Any, place: str) -> Any:
    """A vector that has a length and can be read twice, with any labels that it carries."""
    return given if is_keyed(given) else sequence(given, place)


def pairs(constraints: Any, place: str) -> list[tuple[str, Any, Any]]:
    """The place, the normal and the bound of each constraint."""
    found = []
    for index, given in enumerate(sequence(constraints, place)):
        pair = sequence(given, f"{place}[{index}]")
        if len(pair) != 2:
            raise InputError.at(
                f"{place}[{index}]", "expected a pair (normal, bound)", "for a matrix use zip(A, b)"
            )
        found.append((f"{place}[{index}]", held(pair[0], f"{place}[{index}][0]"), pair[1]))
    return found


def _direction(entries: Vector) -> Ray:
    return tuple(coprime(scaled(entries)[0]))
