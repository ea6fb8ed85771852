"""A guess, in floating point, at the square submatrix that decides a matrix game.

With a positive value, the game P is the program: maximise sum(x) with P x <= 1 and x >= 0. A basis
is a square submatrix, its kernel. Any kernel can start the parametric simplex method, so a rough
solution gives a short path. Nothing here is trusted.
"""

from collections.abc import Iterator

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles, Indices
from exactgame.lp.hints.parametric import Kernel, ParametricTableau, unequal_weights
from exactgame.lp.hints.regular import independent, regular_part
from exactgame.lp.matrix_games.first_order import leanings

# With fewer strategies than this on either side, pivoting from nothing beats a rough solution.
ROUGH_START_FROM = 16
# Rounding error in a tableau whose payoffs are of size 1 stays below this.
NOISE = 1e-12
FINER_NOISES = (1e-12, 1e-14, 1e-16, 1e-18)
# After a starting kernel is inverted, the zeros of a degenerate game may be off by this much.
ENTERED_NOISE = 1e-9
# The rough solution sees payoffs cut off at this size, since outliers would shorten its steps.
MODERATE = 30
# A starting kernel whose inverse has larger entries would spoil every later tableau.
LARGEST_INVERSE = 1e5
# More steps of the rough solution than this, for each strategy, cost more than the pivots saved.
STEPS, LEAST_STEPS = 0.3, 10
# A kernel is no larger than the rank, which is believed if so many rows have less than this.
SAMPLE, LOW_RANK = 64, 48
# Among this many times more strategies than the rank, a whole kernel is usually found.
CANDIDATES = 3
# The weights that break ties are made so many times smaller than those of the rough solution.
TIE_BREAK = 10
# A game with this many times more rows than columns is solved on some of them, which are added
# in batches of so many for each column. Smaller batches need more rounds, and save no time.
LOPSIDED, BATCH = 60, 10


def propose_kernels(payoffs: Doubles) -> Iterator[Kernel]:
    """Better and better guesses, for a game whose value is between 0 and 1."""
    m, n = payoffs.shape
    if m > LOPSIDED * n:
        yield (kernel := _sift_rows(payoffs))
    elif n > LOPSIDED * m:
        columns, rows = _sift_rows(1 - payoffs.T)
        yield (kernel := Kernel(rows, columns))
    else:
        for kernel in _from_rough_solution(payoffs):
            yield kernel

    # A wrong guess comes of rounding errors that piled up, or of true values that passed for
    # noise. So start again from it, with a fresh tableau and a finer eye.
    for noise in FINER_NOISES:
        last, kernel = kernel, _continued(payoffs + 1, kernel, noise).kernel()
        if kernel != last:
            yield kernel


def _from_rough_solution(payoffs: Doubles) -> Iterator[Kernel]:
    m, n = payoffs.shape
    tableau, weights = ParametricTableau(payoffs + 1), unequal_weights(m + n)
    if min(m, n) >= ROUGH_START_FROM:
        moderate = payoffs.astype(np.float32)
        rank = _rank_estimate(payoffs)
        moderate.clip(-MODERATE, MODERATE, moderate)
        row, column = leanings(moderate, int(STEPS * rank) + LEAST_STEPS)
        played = int(np.count_nonzero(row > 0) + np.count_nonzero(column > 0)) // 2
        size = min(played, CANDIDATES * rank, m, n)
        rows, columns = (-row).argsort()[:size], (-column).argsort()[:size]
        entered = size <= rank and tableau.enter(rows, columns, LARGEST_INVERSE)
        if entered or tableau.enter(
            *_regular_part(tableau.entries, rows, columns), LARGEST_INVERSE
        ):
            sizes = np.abs(np.concatenate([column, row]))
            weights = (sizes * ((m + n) / sizes.sum()) + weights / TIE_BREAK)[tableau.variables]
    rest = tableau.follow_path(weights, NOISE, ENTERED_NOISE)
    yield tableau.kernel()
    if rest is not None:
        # The small levels at which the path paused were not rounding error after all.
        tableau.follow_path(rest, NOISE)
        yield tableau.kernel()


def _rank_estimate(payoffs: Doubles) -> int:
    """The rank of a sample of the rows if it is low, and otherwise the most that it can be."""
    most: int = min(payoffs.shape)
    if most < 2 * SAMPLE:
        return most
    sample = payoffs[:: len(payoffs) // SAMPLE][:SAMPLE].clip(-MODERATE, MODERATE)
    rank = int(independent(sample).sum())
    return rank if rank < LOW_RANK else most


def _regular_part(positive: Doubles, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
    return regular_part(positive[rows][:, columns].clip(-MODERATE, MODERATE), rows, columns)


def _sift_rows(payoffs: Doubles) -> Kernel:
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


def _continued(positive: Doubles, kernel: Kernel, noise: float) -> ParametricTableau:
    """A fresh tableau, at the end of the path that starts from the kernel."""
    tableau = ParametricTableau(positive)
    tableau.enter(np.array(kernel.rows, np.intp), np.array(kernel.columns, np.intp), np.inf)
    tableau.follow_path(unequal_weights(sum(positive.shape)), noise)
    return tableau
