"""The exact least point of a strictly convex quadratic over a polytope of distributions."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from operator import mul
from typing import TypeAlias

from flint import fmpq, fmpq_mat

from exactgame.budget import checkpoint
from exactgame.lp.scaled import to_fmpq
from exactgame.numbers import ZERO, Vector, rational

# A point of the polytope at which a linear function is least, from a finite list of such.
Oracle: TypeAlias = Callable[[Sequence[Fraction]], Vector]
# Multiplies rows by H, so that a diagonal H need not be held as a square matrix.
Hessian: TypeAlias = Callable[[fmpq_mat], fmpq_mat]


def inner(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    return sum(map(mul, left, right), ZERO)


def diagonal(entries: Sequence[Fraction]) -> Hessian:
    factors = list(map(to_fmpq, entries))
    return lambda rows: fmpq_mat([list(map(mul, row, factors)) for row in rows.tolist()])


class QuadraticSearch:
    """Wolfe's method ("Finding the nearest point in a polytope"); a search resumes from the last.

    The corners stay affinely independent. Each round ends at the least point of their affine hull,
    with a lower value than the round before, so no set of corners comes back.
    """

    def __init__(self, worst: Oracle) -> None:
        self._worst = worst
        self._corners: list[list[fmpq]] = []
        self._weights: list[fmpq] = []

    def least_point(
        self, hessian: Hessian, linear: Sequence[Fraction], bits: int | None = None
    ) -> Vector:
        """The q that minimises q H q / 2 + linear . q.

        With `bits`, corners are chosen by slopes of that length. This is quicker, and the point is
        still in the polytope, but it may be only nearly the least.
        """
        offset = fmpq_mat([list(map(to_fmpq, linear))])
        if not self._corners:
            self._add(self._worst(linear), 1)
        for rounds in count():
            checkpoint("corners", rounds)
            self._settle(hessian, offset)
            point = fmpq_mat([self._weights]) * fmpq_mat(self._corners)
            slope = (hessian(point) + offset).entries()
            corner = self._worst(_direction(slope, bits))
            moves = (to_fmpq(new) - old for new, old in zip(corner, point.entries()))
            if sum(map(mul, slope, moves)) >= 0:
                break
            self._add(corner, 0)
        return tuple(map(rational, point.entries()))

    def _add(self, corner: Vector, weight: int) -> None:
        self._corners.append(list(map(to_fmpq, corner)))
        self._weights.append(fmpq(weight))

    def _settle(self, hessian: Hessian, offset: fmpq_mat) -> None:
        """Head for the least point of the affine hull, dropping each corner whose weight ends."""
        corners, weights = self._corners, self._weights
        while min(goal := _least_in_affine_hull(hessian, offset, corners)) < 0:
            step = min(old / (old - new) for old, new in zip(weights, goal) if new < 0)
            weights = [old + step * (new - old) for old, new in zip(weights, goal)]
            gone = next(k for k, new in enumerate(goal) if new < 0 and not weights[k])
            del corners[gone], weights[gone]
        self._weights = goal


def _direction(slope: list[fmpq], bits: int | None) -> Vector:
    if bits is None or not any(slope):
        return tuple(map(rational, slope))
    unit = max(map(abs, slope)) / 2**bits
    return tuple([rational((entry / unit).floor()) for entry in slope])


def _least_in_affine_hull(
    hessian: Hessian, offset: fmpq_mat, corners: list[list[fmpq]]
) -> list[fmpq]:
    V = fmpq_mat(corners)
    gram = (hessian(V) * V.transpose()).tolist()
    system = fmpq_mat([[*row, fmpq(1)] for row in gram] + [[fmpq(1)] * len(corners) + [fmpq(0)]])
    sides = [[-slope] for slope in (offset * V.transpose()).entries()]
    solution: list[fmpq] = system.solve(fmpq_mat([*sides, [1]])).entries()
    return solution[:-1]


def nearest_within(lower: Vector, upper: Vector, target: Vector, yields: Vector) -> Vector:
    """The q that minimises the sum of (q[j] - target[j])^2 / yields[j].

    It is target + level * yields, cut off at the bounds. Its sum is piecewise linear in the level.
    """
    if sum(lower) == 1:
        return lower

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
