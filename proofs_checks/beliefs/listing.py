"""The vertices of {w a probability vector with C w >= 0}, within a limit on the work.

Only a stored certificate of a mixed Hurwicz decision needs this, if its evidence has no `complete`.
"""

from fractions import Fraction
from itertools import product
from math import gcd
from operator import mul
from typing import NamedTuple

from proofs_checks.beliefs.credal import CredalSet
from proofs_checks.reading import Field, Vector, require

# Steps allowed for listing vertices: a few seconds' worth, and more for each distinct vertex that
# the certificate states, so that the time is at most linear in its length.
LISTING_STEPS, STEPS_PER_CAP = 10_000_000, 20_000


def require_capped(prior: CredalSet, capped: set[tuple[Fraction, ...]], caps: Field) -> None:
    steps = LISTING_STEPS + STEPS_PER_CAP * len(capped)
    corners = vertices(prior.constraints.rows, prior.size, steps)
    caps.require(capped.issuperset(map(tuple, corners)), "a vertex has no cap")


class Vertex(NamedTuple):
    weights: list[int]  # in proportion to w
    tight: frozenset[int]  # the inequalities that it meets with equality: w >= 0, then C w >= 0


def vertices(constraints: list[list[int]], size: int, steps: int) -> list[Vector]:
    """Cut the simplex with each constraint in turn.

    A cut keeps the vertices on its good side, and adds one on each edge that it crosses. Two
    vertices span an edge when no third meets all the equalities that both meet. A few constraints
    can have astronomically many vertices, so work is paid for, from `steps`, before it is done.
    """

    def spend(work: int) -> None:
        nonlocal steps
        steps -= work
        require(steps >= 0, "the credal set has too many vertices for the caps to be checked")

    spend(size * size)
    axes = frozenset(range(size))
    found = [Vertex([int(j == k) for j in range(size)], axes - {k}) for k in range(size)]
    for number, constraint in enumerate(constraints, size):
        spend(len(found) * (number + size))
        everyone = set(range(len(found)))
        meeting = [{k for k in everyone if e in found[k].tight} for e in range(number)]
        sides = [(sum(map(mul, constraint, v.weights)), v) for v in found]
        inside = [(side, v) for side, v in sides if side > 0]
        outside = [(side, v) for side, v in sides if side < 0]
        found = [v for _, v in inside]
        found += [Vertex(v.weights, v.tight | {number}) for side, v in sides if side == 0]
        spend(len(inside) * len(outside))
        for (above, u), (below, v) in product(inside, outside):
            both = u.tight & v.tight
            if len(both) < size - 2:  # too few to leave only a line
                continue
            spend(number + size)
            holders = sorted((meeting[e] for e in both), key=len)
            if len(set.intersection(*holders, everyone)) == 2:
                crossing = [above * y - below * x for x, y in zip(u.weights, v.weights)]
                divisor = gcd(*crossing)
                found.append(Vertex([x // divisor for x in crossing], both | {number}))
    return [[Fraction(x, sum(v.weights)) for x in v.weights] for v in found]
