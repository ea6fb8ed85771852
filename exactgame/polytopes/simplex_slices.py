"""The vertices of a part of the probability simplex."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain

from exactgame.polytopes.cones import extreme_rays


def slice_vertices(
    inequalities: Iterable[Sequence[int]], *, dimension: int
) -> list[tuple[Fraction, ...]]:
    """The sorted vertices of {p: p >= 0, sum(p) = 1, a.p >= 0 for each inequality a}.

    >>> slice_vertices([(1, -2)], dimension=2)
    [(Fraction(2, 3), Fraction(1, 3)), (Fraction(1, 1), Fraction(0, 1))]
    >>> slice_vertices([(-1, -2)], dimension=2)
    []
    """
    non_negative = ([int(i == j) for j in range(dimension)] for i in range(dimension))
    rays = extreme_rays(chain(non_negative, inequalities), dimension=dimension).rays
    return sorted(
        tuple(Fraction(weight, total) for weight in ray) for ray, total in zip(rays, map(sum, rays))
    )
