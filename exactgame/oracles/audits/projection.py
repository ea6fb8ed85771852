"""The point of a polyhedron that is nearest to an answer."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgame.lp.program import Bound, Exact, Program
from exactgame.lp.results import Optimal
from exactgame.lp.solve import solve_lp
from exactgame.numbers import Vector


class RangedRow(NamedTuple):
    row: Mapping[int, Exact]
    lower: Bound
    upper: Bound


class Projection(NamedTuple):
    distance: Fraction
    point: Vector


def project(
    target: Sequence[Fraction],
    constraints: Iterable[RangedRow],
    lower: Sequence[Bound],
    upper: Sequence[Bound],
) -> Projection | None:
    """A point whose largest difference from `target` is least; None if there are no points.

    Variables after those of the target are auxiliary, and are left out of the result.
    """
    gap = len(lower)
    rows = list(constraints)
    for j, entry in enumerate(target):
        rows += [RangedRow({j: 1, gap: -1}, None, entry), RangedRow({j: 1, gap: 1}, entry, None)]
    program = Program(
        [0] * gap + [1],
        [constraint.row for constraint in rows],
        [constraint.lower for constraint in rows],
        [constraint.upper for constraint in rows],
        [*lower, 0],
        [*upper, None],
    )
    found = solve_lp(program)
    if not isinstance(found, Optimal):
        return None
    return Projection(found.objective, found.x[: len(target)])
