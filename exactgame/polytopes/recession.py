"""Whether inequalities leave a direction without end, found with no list of vertices."""

from collections.abc import Sequence
from math import comb

from exactgame.numbers import coprime
from exactgame.polytopes.cones import extreme_rays
from exactgame.polytopes.rays import Ray

# If there can be no more vertices than about this, listing them is as quick as a program.
_MANY_VERTICES = 20_000


def may_be_large(cuts: int, dimension: int) -> bool:
    """By the leading term of McMullen's upper bound, which is linear below dimension 4."""
    return 4 <= dimension < cuts and comb(cuts - dimension // 2, dimension // 2) > _MANY_VERTICES


def endless_direction(cuts: Sequence[Ray], planes: Sequence[Ray]) -> Sequence[int] | None:
    """A direction d other than 0 with cut.(0, d) >= 0 and plane.(0, d) = 0, if there is one."""
    from exactgame.lp.simplex.dense import Optimum, maximize

    size = len(cuts[0]) - 1
    if lines := extreme_rays((), [row[1:] for row in (*planes, *cuts)], dimension=size).lines:
        return lines[0]
    # With no line, each such direction leaves some cut, so the sum of the cuts grows along it.
    growth = [-entry for entry in _split(tuple(map(sum, zip(*cuts))))]
    rows = [*map(_split, (*planes, *cuts)), growth]
    optimum = maximize(growth, rows, [0] * (len(rows) - 1) + [1], len(planes))
    assert isinstance(optimum, Optimum)
    if not optimum.value:
        return None
    return coprime([up - down for up, down in zip(optimum.primal, optimum.primal[size:])])


def is_empty(cuts: Sequence[Ray], planes: Sequence[Ray]) -> bool:
    """Whether no x has cut.(1, x) >= 0 and plane.(1, x) = 0."""
    from exactgame.lp.simplex.dense import maximize

    rows = [*planes, *cuts]
    A, b = list(map(_split, rows)), [row[0] for row in rows]
    return maximize([0] * len(A[0]), A, b, len(planes)) == "infeasible"


def _split(cut: Ray) -> list[int]:
    """The a of a.x <= b, for x written as the difference of two non-negative vectors."""
    return [*(-entry for entry in cut[1:]), *cut[1:]]
