"""Many programs at once, in floating point: where does a gamble gain most on its rivals?

Each program is: maximise own w - v over weights w in the simplex, with C w >= 0 and
v >= rival w for every rival. All programs share the constraints, so the dual simplex method takes
a step in each with one matrix product. The answers are proposals, and nothing here is trusted.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.float64]
IndexArray: TypeAlias = NDArray[np.intp]

# Payoffs are about 1 in size. Smaller violations and pivots than this are rounding noise.
NOISE = 1e-9
# A margin of this size survives the rounding of the weights that show it.
CLEAR = 1e-5
# A program takes about two steps a column. One that takes this many is cycling.
STEPS_PER_COLUMN = 20
# Changes of the working columns, after which a program is left to exact arithmetic.
EXCHANGES = 50


class Proposals(NamedTuple):
    """A row for each program. `margins` bounds its optimum from above, by the `duals`.

    `tight` numbers the basis: the rivals come first, then the constraints, then the bounds
    w[k] >= 0 of the working `columns`.
    """

    margins: Reals
    weights: Reals
    tight: IndexArray
    duals: Reals
    columns: IndexArray


class MarginPrograms:
    """The rivals, as factors whose product has a column for each, and the constraints."""

    def __init__(self, factors: Sequence[Reals], constraints: Reals) -> None:
        self.factors = factors
        self.rivals: Reals = np.ascontiguousarray(reduce(np.matmul, factors).T)
        self.constraints = constraints
        self._normals = np.vstack([-self.rivals, constraints, np.zeros(len(factors[0]))])
        self._strongest = np.argsort(-self.rivals.sum(axis=1))[:2]

    def extremes(self, own: Reals) -> Proposals:
        """Programs against all rivals, each solved to the end."""
        return self._solve(own, self._all_columns(own), None, -np.inf)

    def margins(self, rows: IndexArray, width: int) -> Proposals:
        """Each of these rivals against the others, until it has clearly lost or is at its best.

        With fewer working columns than there are, which needs a set without constraints, a program
        exchanges its idle columns for those at which its duals fail.
        """
        own = self.rivals[rows]
        if width == own.shape[1]:
            return self._solve(own, self._all_columns(own), rows, -CLEAR)
        columns = _greatest(own - self.rivals.max(axis=0), width)
        found = self._solve(own, columns, rows, -np.inf)
        live = np.arange(len(rows))
        for _ in range(EXCHANGES):
            live = live[found.margins[live] < CLEAR]
            tight = found.tight[live]
            mixtures = np.zeros((len(live), len(self.rivals) + width))
            np.put_along_axis(mixtures, tight, found.duals[live], axis=1)
            backwards = [factor.T for factor in reversed(self.factors)]
            gains = own[live] - reduce(np.matmul, backwards, mixtures[:, :-width])
            failing = gains.max(axis=1) > np.maximum(found.margins[live] + NOISE, -CLEAR)
            live, gains = live[failing], gains[failing]
            if not len(live):
                break
            gains[found.weights[live] > NOISE] = np.inf
            again = self._solve(own[live], _greatest(gains, width), rows[live], -np.inf)
            for whole, part in zip(found, again):
                whole[live] = part
        return found

    @staticmethod
    def _all_columns(own: Reals) -> IndexArray:
        return np.tile(np.arange(own.shape[1]), (len(own), 1))

    def _solve(
        self, own: Reals, columns: IndexArray, rows: IndexArray | None, lost: float
    ) -> Proposals:
        """`rows` names the rival that each program leaves out. One stops at a margin below `lost`.

        A point is (w, v). Edge j loosens tight constraint j alone, at the cost `duals[j]`.
        """
        count, width = columns.shape
        rivals, bounds = len(self.rivals), len(self._normals) - 1
        each = live = np.arange(count)

        # The first basis: one strong rival, and the column at which the gamble gains most on it.
        first = np.full(count, self._strongest[0])
        if rows is not None:
            first[first == rows] = self._strongest[1]
        level = self.rivals[first[:, None], columns]
        gains = np.take_along_axis(own, columns, axis=1) - level
        start = gains.argmax(axis=1)
        margins = gains[each, start]
        duals = margins[:, None] - gains
        tight = np.tile(bounds + np.arange(width), (count, 1))
        duals[each, start], tight[each, start] = 1, first
        points = np.zeros((count, width + 1))
        points[each, start], points[:, -1] = 1, level[each, start]
        edges = np.zeros((count, width, width + 1))
        edges[:, :, :-1], edges[:, :, -1] = np.eye(width), level
        edges -= points[:, None, :]
        edges[each, start, -1] = 1

        found = Proposals(margins.copy(), np.zeros(own.shape), tight.copy(), duals.copy(), columns)
        for steps_left in reversed(range(STEPS_PER_COLUMN * width)):
            weights = points[:, :-1]
            if width < own.shape[1]:
                weights = np.zeros((len(live), own.shape[1]))
                np.put_along_axis(weights, columns[live], points[:, :-1], axis=1)
            payoffs = reduce(np.matmul, self.factors, weights)
            if rows is not None:
                payoffs[each, rows[live]] = -np.inf
            best = payoffs.argmax(axis=1)
            lead = points[:, -1] - payoffs[each, best]
            slacks = np.hstack([lead[:, None], weights @ self.constraints.T, points[:, :-1]])
            worst = slacks.argmin(axis=1)
            slack, entering = slacks[each, worst], np.where(worst, worst + rivals - 1, best)

            going = (slack < -NOISE) & (margins > lost) & (steps_left > 0)
            if not going.all():
                for whole, part in zip(found, (margins, weights, tight, duals)):
                    whole[live[~going]] = part[~going]
                live, slack, entering = live[going], slack[going], entering[going]
                margins, tight, duals = margins[going], tight[going], duals[going]
                points, edges, each = points[going], edges[going], each[: len(live)]
                if not len(live):
                    break

            normals = np.empty((len(live), width + 1))
            normals[:, :-1] = self._normals[np.minimum(entering, bounds)[:, None], columns[live]]
            normals[:, -1] = entering < rivals
            at_bound = entering >= bounds
            normals[at_bound, entering[at_bound] - bounds] = 1
            speeds = (edges @ normals[:, :, None])[:, :, 0]
            # Adding the noise breaks ties in favour of a large pivot.
            leaving = np.where(speeds > NOISE, (duals + NOISE**1.5) / speeds, np.inf).argmin(axis=1)
            edge = edges[each, leaving] / speeds[each, leaving, None]
            step = duals[each, leaving] / speeds[each, leaving]
            margins = margins + step * slack
            points -= slack[:, None] * edge
            duals -= step[:, None] * speeds
            edges -= np.einsum("ij,ik->ijk", speeds, edge)
            duals[each, leaving], edges[each, leaving], tight[each, leaving] = step, edge, entering
        return found


def _greatest(values: Reals, count: int) -> IndexArray:
    return np.argpartition(-values, count - 1, axis=1)[:, :count]
