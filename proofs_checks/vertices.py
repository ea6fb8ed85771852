"""The vertices of {w a probability vector with C w >= 0}, within a limit on the work."""

from fractions import Fraction
from itertools import product
from math import gcd
from operator import mul

from proofs_checks.reading import Vector, require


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
    # With each vertex goes the set of equalities that it meets, as the bits of a number.
    every = (1 << size) - 1
    found = [([int(j == k) for j in range(size)], every ^ 1 << k) for k in range(size)]
    for number, constraint in enumerate(constraints, size):
        spend(len(found) * (number + size))
        # For each equality, the set of vertices that meet it.
        meeting = [
            int("0" + "".join("01"[met >> e & 1] for _, met in found), 2) for e in range(number)
        ]
        new, everyone = 1 << number, (1 << len(found)) - 1
        sides = [(sum(map(mul, constraint, w)), w, met) for w, met in found]
        kept = [(w, met if side else met | new) for side, w, met in sides if side >= 0]
        inside, outside = [v for v in sides if v[0] > 0], [v for v in sides if v[0] < 0]
        spend(len(inside) * len(outside))
        for (above, u, at_u), (below, w, at_w) in product(inside, outside):
            if (both := at_u & at_w).bit_count() < size - 2:
                continue
            spend(number + size)
            on_face = everyone
            for e, members in enumerate(meeting):
                if both >> e & 1:
                    on_face &= members
            if on_face.bit_count() == 2:
                crossing = [above * y - below * x for x, y in zip(u, w, strict=True)]
                divisor = gcd(*crossing)
                kept.append(([x // divisor for x in crossing], both | new))
        found = kept
    totals = [sum(w) for w, _ in found]
    return [[Fraction(x, total) for x in w] for (w, _), total in zip(found, totals, strict=True)]
