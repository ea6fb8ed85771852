"""A guess, in floating point, at the square submatrix that decides a matrix game.

With a positive value, the game P is the program: maximise sum(x) with P x <= 1 and x >= 0. A basis
is a square submatrix, its kernel. Any kernel can start the parametric self-dual simplex method
(Vanderbei, "Linear Programming: Foundations and Extensions"), so a rough solution gives a short
path. Nothing here is trusted.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from exactgame.lp.first_order import Floats, leanings
from exactgame.lp.saddle import Kernel

Indices = NDArray[np.intp]

# With fewer strategies than this on either side, pivoting from nothing beats a rough solution.
ROUGH_START_FROM = 16
# Updates wait until this many can be applied by one matrix product.
DELAY = 48
# Rounding error in a tableau whose payoffs are of size 1 stays below this.
NOISE = 1e-12
FINER_NOISES = (1e-12, 1e-14, 1e-16, 1e-18)
# The rough solution sees payoffs cut off at this size, since outliers would shorten its steps.
MODERATE = 30
# A starting kernel whose inverse has larger entries would spoil every later tableau.
LARGEST_INVERSE = 1e5
# More steps of the rough solution than this, for each strategy, cost more than the pivots saved.
STEPS = 0.3


def propose_kernels(payoffs: Floats) -> Iterator[Kernel]:
    """Better and better guesses, for a game whose value is between 0 and 1."""
    m, n = payoffs.shape
    # Unequal weights keep the path clear of ties, however degenerate the game is.
    weights = 1.5 + np.sin(np.arange(m + n) ** 2.0) / 2
    tableau, first_weights = FloatTableau(payoffs + 1), weights
    if min(m, n) >= ROUGH_START_FROM:
        row, column = leanings(payoffs.clip(-MODERATE, MODERATE), int(STEPS * min(m, n)) + 10)
        size = min(int((row > 0).sum() + (column > 0).sum()) // 2, m, n)
        if tableau.enter(np.argsort(-row)[:size], np.argsort(-column)[:size], LARGEST_INVERSE):
            sizes = np.abs(np.concatenate([column, row]))
            first_weights = (sizes / sizes.mean() + weights / 10)[tableau.variables]
    tableau.follow_path(first_weights, NOISE)
    kernel = tableau.kernel()
    yield kernel

    # A wrong guess comes of rounding errors that piled up, or of true values that passed for
    # noise. So start again from it, with a fresh tableau and a finer eye.
    for noise in FINER_NOISES:
        tableau = FloatTableau(payoffs + 1)
        tableau.enter(np.array(kernel.rows, np.intp), np.array(kernel.columns, np.intp), np.inf)
        tableau.follow_path(weights, noise)
        if tableau.kernel() != kernel:
            kernel = tableau.kernel()
            yield kernel


class FloatTableau:
    """`variables` lists the m basic ones, then the others; `levels` their values, then costs."""

    def __init__(self, positive: Floats) -> None:
        m, n = positive.shape
        self.entries = positive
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
        weights = inverse.sum(axis=1)
        levels[:m] -= side @ weights
        levels[rows], levels[m + columns] = weights, 0
        levels[m:] += top.sum(axis=0)
        self._exchange(rows, m + columns)
        return True

    def follow_path(self, weights: Floats, noise: float) -> None:
        """Pivot so that levels + t * weights stays positive while t falls to 0."""
        entries, levels = self.entries, self.levels
        m, n = entries.shape
        both = np.stack([levels, weights])
        levels, weights = both
        primal, dual = both[:, :m], both[:, m:]
        # The tableau is entries - lefts.T @ rights, over the updates that wait.
        lefts, rights = np.empty((DELAY, m)), np.empty((DELAY, n))
        # Paths take a few pivots a strategy; a much longer one is circling in rounding error.
        for count in range(20 * (m + n)):
            waiting = count % DELAY
            if count and not waiting:
                entries -= lefts.T @ rights
            left, right = lefts[:waiting], rights[:waiting]
            crossings = (levels + noise) / np.maximum(weights, noise)
            first = int(crossings.argmin())
            if not crossings[first] < 0:
                return
            room = np.maximum(levels - crossings[first] * weights, noise)
            if first < m:
                i = first
                row = entries[i] - left[:, i] @ right
                j = int((row / room[m:]).argmin())
                column = entries[:, j] - right[:, j] @ left
            else:
                j = first - m
                column = entries[:, j] - right[:, j] @ left
                i = int((column / room[:m]).argmax())
                row = entries[i] - left[:, i] @ right
            pivot = row[j]
            if not abs(pivot) > noise:
                return
            # Row i and column j are cleared and written anew. Reaching them by a subtraction
            # would cancel most of their digits when the pivot is large.
            step, rate = primal[:, i, None] / pivot, dual[:, j, None].copy()
            entries[i] = entries[:, j] = left[:, i] = right[:, j] = primal[:, i] = dual[:, j] = 0
            column[i], row[j] = -1, 1
            row /= pivot
            lefts[waiting], rights[waiting] = column, row
            primal -= step * column
            dual -= rate * row
            self._exchange(i, m + j)

    def kernel(self) -> Kernel:
        m, n = self.entries.shape
        return Kernel(
            sorted(v - n for v in self.variables[m:].tolist() if v >= n),
            sorted(v for v in self.variables[:m].tolist() if v < n),
        )

    def _exchange(self, basic: int | Indices, nonbasic: int | Indices) -> None:
        variables = self.variables
        variables[basic], variables[nonbasic] = variables[nonbasic], variables[basic]
