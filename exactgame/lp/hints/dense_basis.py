"""A basis for a dense program, from a floating-point tableau. Nothing here is trusted."""

import numpy as np

from exactgame.lp.array_types import Doubles, Indices, Mask
from exactgame.lp.basis import Basis
from exactgame.lp.hints.parametric import ParametricTableau, unequal_weights
from exactgame.lp.hints.regular import regular_part
from exactgame.lp.hints.rough_program import rough_solution

# A tableau's rounding errors pile up over its pivots, and are taken to stay below this.
NOISE = 1e-10
# With fewer rows or columns than this, pivoting from nothing beats a rough solution.
ROUGH_START_FROM = 60
# More steps of the rough solution than this, for each row or column, cost more than they save.
STEPS, LEAST_STEPS = 0.2, 20
# A starting kernel whose inverse has larger entries would spoil every later tableau.
LARGEST_INVERSE = 1e5
# The weights that break ties are made so many times smaller than those of the rough solution.
TIE_BREAK = 10
# A bound so many times as large as those of all rows is taken to stand for none.
FAR = 1e5


def propose_dense_basis(A: Doubles, gains: Doubles, lower: Doubles, upper: Doubles) -> Basis | None:
    """To maximise `gains . x` with (x, A x) within bounds. None if no optimum is in sight."""
    m, n = A.shape
    A, units = _balanced(A)
    gains, lower, upper = gains * units[:n], lower / units, upper / units
    gains /= _typical(gains)  # or their squares might overflow in single precision
    sides = np.append(lower[n:], upper[n:])
    horizon = FAR * (np.abs(sides[np.isfinite(sides)]).max(initial=0) or np.inf)
    lower[lower < -horizon], upper[upper > horizon] = -np.inf, np.inf
    high, rows, columns = np.isinf(lower) & np.isfinite(upper), np.arange(0), np.arange(0)
    weights = unequal_weights(m + n)
    if min(m, n) >= ROUGH_START_FROM:
        values, rates = rough_solution(A, gains, lower, upper, int(STEPS * min(m, n)) + LEAST_STEPS)
        high = upper - values < values - lower
        room = np.minimum(upper - values, values - lower)
        # A variable leans to the basis by its room, and away from it by its price.
        leanings = np.where(lower == upper, -np.inf, room - np.abs(rates))
        order = np.argsort(-leanings, kind="stable")
        entering, leaving = order[:m], order[m:][::-1]
        columns, rows = entering[entering < n], leaving[leaving >= n] - n
        sizes = np.abs(np.nan_to_num(leanings, posinf=0, neginf=0))
        weights = sizes / (sizes.mean() or 1) + weights / TIE_BREAK

    # Each variable is measured inwards from a bound, if it has one.
    signs = np.where(high, -1.0, 1.0)
    origin = np.nan_to_num(np.where(high, upper, lower), neginf=0)
    start = ParametricTableau(A * -signs[n:, None] * signs[:n])
    parts = signs[n:] * (A @ origin[:n] - origin[n:]), -gains * signs[:n]
    room_unit, gain_unit = map(_typical, parts)
    start.levels = np.concatenate([parts[0] / room_unit, parts[1] / gain_unit])
    if len(rows) and not start.enter(rows, columns, LARGEST_INVERSE):
        rows, columns = regular_part(A[np.ix_(rows, columns)], rows, columns)
        if not start.enter(rows, columns, LARGEST_INVERSE):
            weights = unequal_weights(m + n)
    free = np.isinf(lower) & np.isinf(upper)
    tableau, names, twin = _with_one_bound_each(start, (upper - lower) / room_unit, free)
    height = len(tableau.entries)
    tableau.follow_path(
        np.where(twin, weights.mean() * unequal_weights(len(twin)), weights[names]), NOISE
    )
    if not tableau.levels.min() > -2 * NOISE:
        return None

    basic, resting = tableau.variables[:height], tableau.variables[height:]
    is_basic = np.ones(m + n, bool)
    is_basic[start.variables[m:]] &= (lower < upper)[start.variables[m:]]
    is_basic[names[resting]] = False
    is_basic[names[basic]] |= free[names[basic]]
    at_upper = names[resting][high[names[resting]] != twin[resting]]
    at_upper = at_upper[((lower < upper) & ~free)[at_upper]]
    return Basis(tuple(is_basic.nonzero()[0].tolist()), frozenset(at_upper.tolist()))


def _typical(numbers: Doubles) -> float:
    return float(np.median(np.abs(numbers[numbers != 0]))) if numbers.any() else 1.0


def _balanced(A: Doubles) -> tuple[Doubles, Doubles]:
    """The matrix with rows and columns of about length 1, and the unit of each variable."""
    rows = np.sqrt(np.einsum("ij,ij->i", A, A))
    rows[rows == 0] = 1
    A = A / rows[:, None]
    columns = np.sqrt(np.einsum("ij,ij->j", A, A))
    columns[columns == 0] = 1
    columns /= columns.mean()
    A /= columns
    return A, np.append(1 / columns, rows)


def _with_one_bound_each(
    start: ParametricTableau, ranges: Doubles, free: Mask
) -> tuple[ParametricTableau, Indices, Mask]:
    """The tableau in variables that need only be at least 0, their names, and which are twins.

    A second bound takes a row, and a free variable outside the basis takes a second column: these
    twins run the other way. Free basic variables and fixed nonbasic ones stay so, and are left out.
    """
    m = len(start.entries)
    basic, nonbasic = start.variables[:m], start.variables[m:]
    values, costs = start.levels[:m], start.levels[m:]
    (rows,), (columns,) = (~free[basic]).nonzero(), (ranges[nonbasic] > 0).nonzero()
    (ranged,) = np.isfinite(ranges[basic]).nonzero()
    boxed, split = columns[np.isfinite(ranges[nonbasic[columns]])], free[nonbasic].nonzero()[0]
    boxes = boxed[:, None] == np.arange(len(nonbasic))
    entries = np.vstack([start.entries[rows], -start.entries[ranged], boxes])
    tableau = ParametricTableau(np.hstack([entries.take(columns, 1), -entries.take(split, 1)]))
    room = ranges[basic[ranged]] - values[ranged], ranges[nonbasic[boxed]]
    tableau.levels = np.concatenate([values[rows], *room, costs[columns], -costs[split]])
    parts = basic[rows], basic[ranged], nonbasic[boxed], nonbasic[columns], nonbasic[split]
    tableau.variables = np.arange(len(tableau.levels))
    twins = np.repeat([False, True, True, False, True], list(map(len, parts)))
    return tableau, np.concatenate(parts), twins
