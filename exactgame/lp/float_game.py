"""A guess, in floating point, at the square submatrix that decides a matrix game.

With a positive value, the game P is the program: maximise sum(x) with P x <= 1 and x >= 0. A basis
is a square submatrix, its kernel. Any kernel can start the parametric self-dual simplex method
(Vanderbei, "Linear Programming: Foundations and Extensions"), so a rough solution gives a short
path. Nothing here is trusted.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from exactgame.budget import checkpoint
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
# A game with this many times more rows than columns is solved on some of them, which are added
# in batches of so many for each column. Smaller batches need more rounds, and save no time.
LOPSIDED, BATCH = 60, 10
# Paths take a few pivots a strategy; a much longer one is circling in rounding error.
PIVOTS_PER_STRATEGY = 20


def propose_kernels(payoffs: Floats) -> Iterator[Kernel]:
    """Better and better guesses, for a game whose value is between 0 and 1."""
    m, n = payoffs.shape
    if m > LOPSIDED * n:
        kernel = _sift_rows(payoffs)
    elif n > LOPSIDED * m:
        columns, rows = _sift_rows(1 - payoffs.T)
        kernel = Kernel(rows, columns)
    else:
        kernel = _from_rough_solution(payoffs)
    yield kernel

    # A wrong guess comes of rounding errors that piled up, or of true values that passed for
    # noise. So start again from it, with a fresh tableau and a finer eye.
    for noise in FINER_NOISES:
        last, kernel = kernel, _continued(payoffs + 1, kernel, noise).kernel()
        if kernel != last:
            yield kernel


def _from_rough_solution(payoffs: Floats) -> Kernel:
    m, n = payoffs.shape
    tableau, weights = FloatTableau(payoffs + 1), unequal_weights(m + n)
    if min(m, n) >= ROUGH_START_FROM:
        row, column = leanings(payoffs.clip(-MODERATE, MODERATE), int(STEPS * min(m, n)) + 10)
        size = min(int((row > 0).sum() + (column > 0).sum()) // 2, m, n)
        if tableau.enter(np.argsort(-row)[:size], np.argsort(-column)[:size], LARGEST_INVERSE):
            sizes = np.abs(np.concatenate([column, row]))
            weights = (sizes / sizes.mean() + weights / 10)[tableau.variables]
    tableau.follow_path(weights, NOISE)
    return tableau.kernel()


def _sift_rows(payoffs: Floats) -> Kernel:
    """Solve a tall game on a few of its rows, adding the best replies until none is missing."""
    positive, batch = np.add(payoffs, 1, order="F"), BATCH * payoffs.shape[1]
    # With the safest row among them, the chosen rows make a game of positive value.
    chosen = positive.min(axis=1).argmax(keepdims=True)
    gains, kernel = positive.sum(axis=1), Kernel([], [])
    while True:
        gains[chosen] = -np.inf
        best = np.argpartition(-gains, batch)[:batch]
        best = best[gains[best] > 1 + NOISE]
        if kernel.rows and not len(best):
            break
        chosen = np.concatenate([chosen, best])
        checkpoint("strategies", len(chosen))
        tableau = _continued(positive[chosen], kernel, NOISE)
        kernel, gains = tableau.kernel(), positive @ tableau.point()
        if not kernel.rows:
            break
    return Kernel(sorted(chosen[kernel.rows].tolist()), kernel.columns)


def _continued(positive: Floats, kernel: Kernel, noise: float) -> "FloatTableau":
    """A fresh tableau, at the end of the path that starts from the kernel."""
    tableau = FloatTableau(positive)
    tableau.enter(np.array(kernel.rows, np.intp), np.array(kernel.columns, np.intp), np.inf)
    tableau.follow_path(unequal_weights(sum(positive.shape)), noise)
    return tableau


def unequal_weights(count: int) -> Floats:
    """They keep the path clear of ties, however degenerate the game is."""
    weights: Floats = 1.5 + np.sin(np.arange(count) ** 2.0) / 2
    return weights


def kernel_of(variables: list[int], m: int) -> Kernel:
    """The tight rows and basic columns, given the m basic variables and then the others."""
    n = len(variables) - m
    return Kernel(
        sorted(v - n for v in variables[m:] if v >= n), sorted(v for v in variables[:m] if v < n)
    )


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
        entries = self.entries
        m, n = entries.shape
        both = np.stack([self.levels, weights])
        self.levels, weights = both
        levels = self.levels
        primal, dual = both[:, :m], both[:, m:]
        # The tableau is entries - lefts.T @ rights, over the updates that wait.
        lefts, rights = np.empty((DELAY, m)), np.empty((DELAY, n))
        for count in range(PIVOTS_PER_STRATEGY * (m + n)):
            waiting = count % DELAY
            if count and not waiting:
                checkpoint("pivots", count)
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

    def point(self) -> Floats:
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
