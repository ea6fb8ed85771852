"""Credal sets as polytopes: vertices, inequalities, inclusion, intersection and contraction.

No comparison lists the vertices of a set that is stated by bounds.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd
from operator import ge, le
from typing import TYPE_CHECKING, NamedTuple

from exactgame import limits
from exactgame.beliefs.replies.restricted_game import Rows, solve_restricted_game
from exactgame.beliefs.sets.assessments import SureLoss, intervals_of
from exactgame.beliefs.sets.hulls import extreme_places, holds_all, in_cone
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, dot, scaled, unscaled
from exactgame.polytopes.cones import facets
from exactgame.polytopes.simplex_slices import slice_vertices

if TYPE_CHECKING:
    from exactgame.beliefs.sets.credal import CredalSet


_DISJOINT = "credal sets: they share no distribution, and a credal set cannot be empty; widen one"


class Inequalities(NamedTuple):
    """The distributions q with A_ub q <= b_ub and A_eq q = b_eq."""

    A_ub: tuple[Vector, ...]
    b_ub: Vector
    A_eq: tuple[Vector, ...]
    b_eq: Vector


def vertices_of(M: "CredalSet") -> tuple[Vector, ...]:
    if not M.constraints:
        return M.points if M.generators is None else _extreme(M.points)
    if isinstance(M.constraints, Intervals):
        found = []
        for vertex in M.constraints.vertices():
            found.append(vertex)
            if len(found) * M.outcomes > limits.CELLS:
                raise InputError.at(
                    "credal set",
                    f"its vertices, more than {len(found) - 1:,}, are too many to list",
                    "previsions, comparisons and decisions do not need them",
                )
        return tuple(unscaled(vertex, M.constraints.scale) for vertex in sorted(found))
    weights = slice_vertices(M.constraints, dimension=len(M.constraints[0]))
    if M.generators is None:
        return tuple(weights)
    return _extreme(sorted(M.mixture(scaled(vertex)[0]) for vertex in weights))


def _extreme(points: Sequence[Vector]) -> tuple[Vector, ...]:
    distinct = list(dict.fromkeys(points))
    return tuple([distinct[place] for place in extreme_places(_rays(distinct))])


def _rays(points: Iterable[Vector]) -> Rows:
    """Each over its own denominator. A common one grows with the number of points."""
    return [scaled(point)[0] for point in points]


def _description(M: "CredalSet") -> tuple[Rows, Rows]:
    """Gambles whose expectations are at least 0, and others whose are 0, exactly on the set."""
    if M.generators is None:
        return M.constraints, ()
    inequalities, equalities = facets(_rays(M.points), dimension=M.outcomes)
    return inequalities, equalities


def _cuts(M: "CredalSet") -> Rows:
    inequalities, equalities = _description(M)
    return [*inequalities, *equalities, *([-entry for entry in row] for row in equalities)]


def inequalities_of(M: "CredalSet") -> Inequalities:
    """A set stated by bounds keeps them all. A hull has its facets, and no others."""
    inequalities, equalities = _description(M)
    below = [_plain([-entry for entry in row]) for row in inequalities or [[0] * M.outcomes]]
    level = [_plain(row) for row in equalities]
    A_ub, b_ub = zip(*below)
    A_eq, b_eq = zip(*level) if level else ((), ())
    return Inequalities(A_ub, b_ub, A_eq, b_eq)


def _plain(row: Sequence[int]) -> tuple[Vector, Fraction]:
    """`row . q` against 0 as `a . q` against b, with the commonest entry moved to the right."""
    ((common, _),) = Counter(row).most_common(1)
    divisor = gcd(*(entry - common for entry in row)) or 1
    return unscaled([entry - common for entry in row], divisor), Fraction(-common, divisor)


def contains(M: "CredalSet", belief: Vector) -> bool:
    point, _ = scaled(belief)
    if M.generators is None:
        return all(dot(row, point) >= 0 for row in M.constraints)
    if not M.constraints:
        return in_cone(point, _rays(M.points))
    return in_cone(point, M.generators.integers, M.constraints)


def is_subset(part: "CredalSet", whole: "CredalSet") -> bool:
    if part is whole:
        return True
    if isinstance(whole.constraints, Intervals):
        lower, upper = whole.constraints.lower, whole.constraints.upper
        return all(map(ge, part.lower_probabilities, lower)) and all(
            map(le, part.upper_probabilities, upper)
        )
    if whole.generators is not None and not part.constraints:
        if whole.constraints:
            return all(contains(whole, point) for point in part.points)
        known = set(whole.points)
        new = [point for point in part.points if point not in known]
        return holds_all(_rays(whole.points), _rays(new))
    if whole.generators == part.generators and set(whole.constraints) <= set(part.constraints):
        return True
    return all(part.lower(row) >= 0 for row in _cuts(whole))


def meeting(first: "CredalSet", second: "CredalSet") -> tuple[Matrix | None, Rows]:
    """The generators and constraints of the intersection, which must not be empty."""
    if first.generators is None and not first.constraints:
        return second.generators, second.constraints
    if second.generators is None and not second.constraints:
        return first.generators, first.constraints
    one, other = as_intervals(first), as_intervals(second)
    if one is not None and other is not None:
        lower, upper = map(max, one.lower, other.lower), map(min, one.upper, other.upper)
        try:
            return None, intervals_of(lower, upper, None, tighten=True, floats=None)
        except SureLoss:
            raise InputError(_DISJOINT) from None
    # A hull of many points may have far too many facets, so the other set cuts its weights.
    first, second = sorted((first, second), key=lambda M: -len(M.generators or ()))
    if first.generators is not None and len(first.generators) > first.outcomes:
        generators, cuts = (
            first.generators,
            [*first.constraints, *first.expectations(_cuts(second))[0]],
        )
    else:
        generators, cuts = None, [*_cuts(first), *_cuts(second)]
    rows = list(dict.fromkeys(tuple(row) for row in cuts if min(row) < 0))
    if rows and solve_restricted_game([[-entry for entry in row] for row in rows], ()).value > 0:
        raise InputError(_DISJOINT)
    return generators, rows


def as_intervals(M: "CredalSet") -> Intervals | None:
    """The set as probability intervals, if it is stated so or is the hull of their vertices."""
    if isinstance(M.constraints, Intervals):
        return M.constraints
    if M.constraints:
        return None
    box = Intervals(M.lower_probabilities, M.upper_probabilities)
    if M.generators is None:
        return box
    points = set(M.points)
    return box if all(unscaled(vertex, box.scale) in points for vertex in box.vertices()) else None


def permutation(M: "CredalSet", order: Sequence[int]) -> tuple[Matrix | None, Rows]:
    """The generators and constraints of the set whose outcome k is this one's `order[k]`."""
    if isinstance(M.constraints, Intervals):
        ends = M.constraints.lower, M.constraints.upper
        return None, Intervals(*(tuple([end[j] for j in order]) for end in ends))
    if M.generators is None:
        return None, [[row[j] for j in order] for row in M.constraints]
    return Matrix.of([[point[j] for j in order] for point in M.generating_points]), M.constraints


def contraction(
    M: "CredalSet", factor: Fraction, shift: Sequence[Fraction]
) -> tuple[Matrix | None, Rows]:
    """The generators and constraints of the image under q -> factor q + shift."""
    if isinstance(M.constraints, Intervals):
        return None, M.constraints.contracted(factor, shift)
    if M.generators is None and M.constraints:
        # Now q - shift must be what the old rows allowed, and not negative.
        offsets, scale = scaled(shift)
        floors = [[int(j == k) for k in range(M.outcomes)] for j, x in enumerate(offsets) if x]
        bars = ((row, dot(row, offsets)) for row in [*M.constraints, *floors])
        return None, [[scale * entry - bar for entry in row] for row, bar in bars]
    (weight, *offsets), scale = scaled([factor, *shift])
    moved = [
        unscaled([weight * mass + total * add for mass, add in zip(ray, offsets)], total * scale)
        for ray, total in map(scaled, M.generating_points)
    ]
    return Matrix.of(moved), M.constraints
