"""The exact least point of a strictly convex quadratic over a polytope of distributions."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from operator import mul
from typing import TypeAlias

from flint import fmpq, fmpq_mat

from exactgame.beliefs.intervals import Intervals
from exactgame.budget import checkpoint
from exactgame.numbers import ZERO, Vector, rational, unscaled

# A point of the polytope at which a linear function is least, from a finite list of such.
Oracle: TypeAlias = Callable[[Sequence[Fraction]], Vector]


def to_flint(number: Fraction) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def inner(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    return sum(map(mul, left, right), ZERO)


def least_point(hessian: fmpq_mat, linear: Sequence[Fraction], worst: Oracle) -> Vector:
    """The q that minimises q H q / 2 + linear . q, by Wolfe's "Finding the nearest point in a
    polytope".

    The corners stay affinely independent. Each round ends at the least point of their affine hull,
    with a lower value than the last, so no set of corners comes back.
    """
    offset = fmpq_mat([list(map(to_flint, linear))])
    corners, weights = [list(map(to_flint, worst(linear)))], [fmpq(1)]
    for rounds in count():
        checkpoint("corners", rounds)
        at = fmpq_mat([weights]) * fmpq_mat(corners)
        point = tuple(map(rational, at.entries()))
        slope = list(map(rational, (at * hessian + offset).entries()))
        corner = worst(slope)
        if inner(slope, corner) >= inner(slope, point):
            break
        corners.append(list(map(to_flint, corner)))
        weights.append(fmpq(0))
        while min(goal := _least_in_affine_hull(hessian, offset, corners)) < 0:
            step = min(old / (old - new) for old, new in zip(weights, goal) if new < 0)
            weights = [old + step * (new - old) for old, new in zip(weights, goal)]
            gone = next(k for k, new in enumerate(goal) if new < 0 and not weights[k])
            del corners[gone], weights[gone]
        weights = goal
    return point


def _least_in_affine_hull(
    hessian: fmpq_mat, offset: fmpq_mat, corners: list[list[fmpq]]
) -> list[fmpq]:
    V = fmpq_mat(corners)
    gram = (V * hessian * V.transpose()).tolist()
    system = fmpq_mat([[*row, fmpq(1)] for row in gram] + [[fmpq(1)] * len(corners) + [fmpq(0)]])
    sides = [[-slope] for slope in (offset * V.transpose()).entries()]
    solution: list[fmpq] = system.solve(fmpq_mat([*sides, [1]])).entries()
    return solution[:-1]


def nearest_within(intervals: Intervals, target: Vector, yields: Vector) -> Vector:
    """The q that minimises the sum of (q[j] - target[j])^2 / yields[j].

    It is target + level * yields, cut off at the bounds. Its sum is piecewise linear in the level.
    """
    lower, upper = intervals.lower, intervals.upper
    if not intervals.slack:
        return unscaled(intervals.floor, intervals.scale)

    def at(level: Fraction) -> Vector:
        free = (centre + level * rate for centre, rate in zip(target, yields))
        return tuple(map(min, map(max, free, lower), upper))

    kinks = sorted(
        {(end - c) / rate for ends in (lower, upper) for end, c, rate in zip(ends, target, yields)}
    )
    place = bisect_left(kinks, Fraction(1), key=lambda level: sum(at(level), ZERO))
    below, above = at(kinks[place - 1]), at(kinks[place])
    share = (1 - sum(below, ZERO)) / (sum(above) - sum(below))
    return tuple([low + share * (high - low) for low, high in zip(below, above)])
