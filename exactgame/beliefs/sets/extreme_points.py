"""The hull of many probability vectors: which of them are extreme, and which others it holds.

A point is given by any positive multiple in integers, so the hull is a section of their cone.
"""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from exactgame.beliefs.sets.weights import negated
from exactgame.budget import checkpoint
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrix_input import Rows
from exactgame.numbers import dot
from exactgame.polytopes.bitsets import holders, members
from exactgame.polytopes.cones import facets, incidence

# With this many outcomes a hull has at most about as many facets as pairs of points, and mostly far
# fewer. Listing them is then quicker than a program for each point.
FEW_OUTCOMES = 6
# Up to this many points, the programs are solved before NumPy would be loaded.
FEW_POINTS = 16


def extreme_places(points: Rows) -> list[int]:
    """The places of the points that are no mixture of others. No point may be repeated."""
    if len(points) <= FEW_POINTS:
        return _by_programs(points, set())
    if len(points[0]) <= FEW_OUTCOMES:
        return _by_facets(points)
    from exactgame.beliefs.sets.exposed_points import exposed

    return _by_programs(points, exposed(points))


def _by_facets(points: Rows) -> list[int]:
    """A point is extreme exactly when no other lies on all of its facets."""
    labels = incidence(points, dimension=len(points[0])).labels
    everything = (1 << len(points)) - 1
    return [
        place
        for place, own in enumerate(holders(labels, len(points)))
        if reduce(and_, map(labels.__getitem__, members(own)), everything) == 1 << place
    ]


def _by_programs(points: Rows, extreme: set[int]) -> list[int]:
    """Some are known to be `extreme`."""
    kept = dict(enumerate(points))
    for place, point in enumerate(points):
        checkpoint("points", place)
        if place not in extreme:
            others = [other for k, other in kept.items() if k != place]
            if others and not _leads(point, others) and in_cone(point, others):
                del kept[place]
    return list(kept)


def _leads(point: Sequence[int], others: Rows) -> bool:
    """Whether it alone gives some outcome the greatest probability, which needs no program."""
    own, totals = sum(point), list(map(sum, others))
    return any(
        all(mass * total > other[j] * own for other, total in zip(others, totals))
        for j, mass in enumerate(point)
    )


def in_cone(point: Sequence[int], others: Rows, constraints: Rows = ()) -> bool:
    """Whether the point is w V for some w >= 0 with C w >= 0.

    No entry is negative. So it is, exactly when some w V <= point has the point's whole mass.
    """
    program = [*zip(*others), *negated(constraints)]
    sides = [*point, *[0] * len(constraints)]
    most = maximize(list(map(sum, others)), program, sides)
    assert isinstance(most, Optimum)
    return most.value == sum(point) * most.denominator


def holds_all(hull: Rows, points: Rows) -> bool:
    """Whether each of the points is a mixture of those of the hull."""
    if len(points) <= FEW_POINTS or len(hull[0]) > FEW_OUTCOMES:
        return all(in_cone(point, hull) for point in points)
    inequalities, equalities = facets(hull, dimension=len(hull[0]))
    if any(dot(row, point) for row in equalities for point in points):
        return False
    if not inequalities:
        return True
    from exactgame.lp.linear.words import integers, product_is_nonnegative

    walls = integers(inequalities)
    for done, point in enumerate(points):
        checkpoint("points", done)
        if not product_is_nonnegative(walls, point):
            return False
    return True
