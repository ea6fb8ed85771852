"""The vertices of a part of the probability simplex."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain

from exactgame.polytopes.cones import extreme_rays, units
from exactgame.polytopes.points import in_point_order, points


def slice_vertices(
    inequalities: Iterable[Sequence[int]], *, dimension: int
) -> list[tuple[Fraction, ...]]:
    """The sorted vertices of {p: p >= 0, sum(p) = 1, a.p >= 0 for each inequality a}.

    >>> slice_vertices([(1, -2)], dimension=2)
    [(Fraction(2, 3), Fraction(1, 3)), (Fraction(1, 1), Fraction(0, 1))]
    >>> slice_vertices([(-1, -2)], dimension=2)
    []
    """
    rays = extreme_rays(chain(units(dimension), inequalities), dimension=dimension).rays
    return points(in_point_order([(ray, sum(ray)) for ray in rays]))
