"""The parametric self-dual simplex method in floating point. It only proposes bases.

It maximises c x with A x <= b and x >= 0, from any basis. See Vanderbei, "Linear Programming:
Foundations and Extensions". A basis is a square submatrix of A, its kernel.
"""

from typing import NamedTuple

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles, Indices

# Updates wait until this many can be applied by one matrix product.
DELAY = 48
# Paths take a few pivots a variable; a much longer one is circling in rounding error.
PIVOTS_PER_VARIABLE = 20


class Kernel(NamedTuple):
    """Equally many rows and columns, on which each player makes the other indifferent.

    Every game has an optimal one: Shapley and Snow, "Basic solutions of discrete games".
    """

    rows: list[int]
    columns: list[int]


def unequal_weights(count: int) -> Doubles:
    """They keep the path clear of ties, however degenerate the program is."""
    weights: Doubles = 1.5 + np.sin(np.arange(count) ** 2.0) / 2
    return weights


def kernel_of(variables: list[int], m: int) -> Kernel:
    """The tight rows and basic columns, given the m basic variables and then the others."""
    n = len(variables) - m
    return Kernel(
        sorted(v - n for v in variables[m:] if v >= n), sorted(v for v in variables[:m] if v < n)
    )


class ParametricTableau:
    """`variables` lists the m basic ones, then the others; `levels` their values, then costs."""

    def __init__(self, entries: Doubles) -> None:
        """The slack basis, with b and c all 1 unless `levels` is then set to b and -c."""
        m, n = entries.shape
        self.entries = entries
        self.variables = np.concatenate([np.arange(n, n + m), np.arange(n)])
        self.levels = np.concatenate([np.ones(m), -np.ones(n)])

    def enter(self, rows: Indices, columns: Indices, largest_inverse: float) -> bool:
        """Move from the slack basis to a kernel at once, unless it is nearly singular."""
        entries, levels, m = self.entries, self.levels, len(self.entries)
        top, side = entries[rows], entries[:, columns]
        try:
            inverse = np.linalg.inv(side[rows])
        except np.linalg.LinAlgError:
            return False
        if not np.abs(inverse).max(initial=0) < largest_inverse:
            return False
        top = inverse @ top
        top[:, columns] = inverse
        entries[:, columns] = 0
        entries -= side @ top
        entries[rows] = top
        weights, costs = inverse @ levels[rows], levels[m + columns]
        levels[:m] -= side @ weights
        levels[rows], levels[m + columns] = weights, 0
        levels[m:] -= costs @ top
        self._exchange(rows, m + columns)
        return True

    def follow_path(self, weights: Doubles, noise: float, pause: float = 0) -> Doubles | None:
        """Pivot so that levels + t * weights stays positive while t falls to 0.

        Once no level is below `-pause`, stop early and give the weights to go on with.
        """
        entries = self.entries
        m, n = entries.shape
        both = np.array([self.levels, weights])
        self.levels, weights = both
        levels = self.levels
        # The tableau is entries - lefts.T @ rights, over the updates that wait.
        lefts, rights = np.empty((DELAY, m)), np.empty((DELAY, n))
        # Calls to NumPy cost more than their arithmetic. So the pivot's column and row are kept
        # where one product with `factors` gives the change in all levels and weights.
        lines, factors = np.zeros((2, m + n)), np.empty((2, 2))
        column, row, floor = lines[0, :m], lines[1, m:], np.full(m + n, noise)
        for count in range(PIVOTS_PER_VARIABLE * (m + n)):
            waiting = count % DELAY
            if count and not waiting:
                checkpoint("floating-point pivots", count)
                entries -= lefts.T @ rights
            left, right = lefts[:waiting], rights[:waiting]
            crossings = (levels + floor) / np.maximum(weights, floor)
            first = int(crossings.argmin())
            if not crossings[first] < 0:
                return None
            if levels[first] > -pause and levels.min() > -pause:
                entries -= left.T @ right
                return np.asarray(weights)
            room = np.maximum(levels - weights * crossings[first], floor)
            if first < m:
                i = first
                np.subtract(entries[i], left[:, i].dot(right), row)
                j = int((row / room[m:]).argmin())
                np.subtract(entries[:, j], right[:, j].dot(left), column)
            else:
                j = first - m
                np.subtract(entries[:, j], right[:, j].dot(left), column)
                i = int((column / room[:m]).argmax())
                np.subtract(entries[i], left[:, i].dot(right), row)
            pivot = row[j]
            # Without a pivot of the right sign the program is infeasible or unbounded.
            if not (-pivot if first < m else pivot) > noise:
                return None
            factors[0, 0], factors[0, 1] = levels[i] / pivot, levels[m + j]
            factors[1, 0], factors[1, 1] = weights[i] / pivot, weights[m + j]
            # Row i and column j are cleared and written anew. Reaching them by a subtraction
            # would cancel most of their digits when the pivot is large.
            entries[i] = entries[:, j] = left[:, i] = right[:, j] = 0.0
            levels[i] = levels[m + j] = weights[i] = weights[m + j] = 0.0
            column[i], row[j] = -1.0, 1.0
            row /= pivot
            lefts[waiting], rights[waiting] = column, row
            both -= factors.dot(lines)
            self._exchange(i, m + j)
        return None

    def point(self) -> Doubles:
        """The value of each column."""
        m, n = self.entries.shape
        values = np.zeros(n + m)
        values[self.variables[:m]] = self.levels[:m]
        return values[:n]

    def kernel(self) -> Kernel:
        return kernel_of(self.variables.tolist(), len(self.entries))

    def _exchange(self, basic: int | Indices, nonbasic: int | Indices) -> None:
        variables = self.variables
        variables[basic], variables[nonbasic] = variables[nonbasic], variables[basic]
