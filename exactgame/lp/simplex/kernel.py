"""The dense route: floating point proposes a basis, and only its kernel is solved exactly.

The kernel is the square block of A on the rows that are tight and the columns that are basic.
"""

from fractions import Fraction
from functools import partial
from math import inf
from operator import mul
from typing import NamedTuple

import numpy as np

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.basis import Basis
from exactgame.lp.dense_rows import DenseRows
from exactgame.lp.hints.dense_basis import propose_dense_basis
from exactgame.lp.hints.guessing import guessing
from exactgame.lp.linear.balanced import solve_balanced
from exactgame.lp.linear.lifting import solve_sides
from exactgame.lp.linear.words import WORD_BOUND, Integers, integers, product, python_ints
from exactgame.lp.program import Program
from exactgame.lp.results import Optimal
from exactgame.lp.simplex.bounded import common_denominator, times
from exactgame.numbers import dot, rational, unscaled

# With a longer common denominator than this, the numbers are better kept apart as fractions.
SCALE_BITS = 1000
# A boxed column takes a row of the tableau. With more of them for each row, HiGHS is quicker.
BOXES = 4


class WholeProgram(NamedTuple):
    """Maximise `gains . x` with (x, A x) between `lower` and `upper`, all in integers.

    Row i is `scales[i]` times the program's, x is `unit` times its point, and the gains are
    `gain_scale` times its objective.
    """

    A: Integers
    gains: list[int]
    lower: list[int | None]
    upper: list[int | None]
    scales: list[int]
    unit: int
    gain_scale: int


def solve_dense(program: Program) -> Optimal | Basis | None:
    """The optimum; or else a basis that is not quite right, if there is one."""
    ends = zip(program.lower, program.upper)
    boxed = sum(low is not None and high is not None and low != high for low, high in ends)
    if boxed > BOXES * len(program.rows) or (whole := _in_integers(program)) is None:
        return None
    with guessing():
        if guess := propose_dense_basis(*_in_doubles(whole)):
            known = frozenset(range(len(whole.lower))).intersection
            basis = Basis(tuple(sorted(known(guess.basic))), known(guess.at_upper))
            return _optimum_at(basis, whole, program) or basis
    return None


def _in_integers(program: Program) -> WholeProgram | None:
    """None if the numbers would be too long, or if two bounds cross."""
    width, rows = len(program.objective), program.rows
    parts: list[Integers] = []
    scales: list[int] = []
    if isinstance(rows, DenseRows) and all(block.short_scale for block in rows.blocks):
        for block in rows.blocks:
            array = block.doubles if block.array is None else block.array
            parts.append(integers(block.integers) if array is None else array)
            scales += [block.scale] * len(block)
    else:
        lines: list[list[int]] = []
        bits = min(SCALE_BITS, limits.SCALED_BITS // (len(rows) * width))
        for row in rows:
            checkpoint("rows", len(lines))
            if not (scale := common_denominator(row.values(), bits)):
                return None
            lines.append([times(row.get(j, 0), scale) for j in range(width)])
            scales.append(scale)
        parts.append(integers(lines))

    multiples = [1] * width + scales
    sides = [*program.lower, *program.row_lower], [*program.upper, *program.row_upper]
    lower, upper = ([b and rational(b) * s for b, s in zip(side, multiples)] for side in sides)
    unit = common_denominator(filter(None, lower + upper), SCALE_BITS)
    gain_scale = common_denominator(program.objective, SCALE_BITS)
    if not unit or not gain_scale:
        return None
    low, high = ([b if b is None else times(b, unit) for b in side] for side in (lower, upper))
    if any(a is not None and b is not None and a > b for a, b in zip(low, high)):
        return None
    gain_scale *= 1 if program.maximise else -1
    gains = [times(cost, gain_scale) for cost in program.objective]
    return WholeProgram(_stacked(parts), gains, low, high, scales, unit, gain_scale)


def _stacked(parts: list[Integers]) -> Integers:
    """In the quickest type that holds all the entries exactly."""
    if all(part.dtype == np.int64 and np.abs(part).max() < WORD_BOUND for part in parts):
        return np.vstack(parts)
    if all(map(_fits_doubles, parts)):
        return np.vstack(parts, dtype=float)
    return np.vstack(list(map(python_ints, parts)))


def _fits_doubles(part: Integers) -> bool:
    return part.dtype != object and bool((part.astype(float).astype(part.dtype) == part).all())


def _in_doubles(whole: WholeProgram) -> tuple[Doubles, Doubles, Doubles, Doubles]:
    lower, upper = (
        np.array([missing if bound is None else bound / whole.unit for bound in side])
        for side, missing in ((whole.lower, -inf), (whole.upper, inf))
    )
    return whole.A.astype(float), np.array(whole.gains, float), lower, upper


def _optimum_at(basis: Basis, whole: WholeProgram, program: Program) -> Optimal | None:
    """The basic solution, if it is optimal. Neither the basis nor the lifting is trusted."""
    A, gains, lower, upper, scales, unit, gain_scale = whole
    height, width = A.shape
    basic = set(basis.basic)
    resting = {
        v: (high if high is not None and (low is None or v in basis.at_upper) else low) or 0
        for v, (low, high) in enumerate(zip(lower, upper))
        if v not in basic
    }
    columns = [j for j in range(width) if j in basic]
    tight = [i for i in range(height) if width + i not in basic]
    if len(columns) != len(tight):
        return None
    x, y, denominator = [resting.get(j, 0) for j in range(width)], [0] * height, 1
    if tight:
        right = [resting[width + i] - used for i, used in zip(tight, _sums(A[tight], x))]
        kernel = A[np.ix_(tight, columns)]
        solved = solve_balanced(solve_sides, kernel, right, [gains[j] for j in columns])
        if solved is None or solved[2] <= 0:
            return None
        values, prices, denominator = solved
        x = [value * denominator for value in x]
        for i, j, y_i, x_j in zip(tight, columns, prices, values):
            y[i], x[j] = y_i, x_j

    # The objective is `rates . (x, A x)` whatever y is, so the point is optimal if it is feasible
    # and each variable with a rate is at the bound that the rate pushes it to.
    checkpoint("rows checked", 0)
    levels = x + _sums(A, x)
    checkpoint("rows checked", height)
    rates = [gain * denominator - paid for gain, paid in zip(gains, _sums(A.T, y))] + y
    for level, rate, low, high in zip(levels, rates, lower, upper):
        above = 1 if low is None else level - low * denominator
        below = 1 if high is None else high * denominator - level
        if above < 0 or below < 0 or (rate > 0 and below) or (rate < 0 and above):
            return None
    objective = Fraction(dot(gains, x), denominator * unit * gain_scale)
    sign, divisor = (1 if program.maximise else -1), denominator * abs(gain_scale)
    return Optimal(
        objective + rational(program.constant),
        unscaled(x, denominator * unit),
        basis,
        program,
        partial(unscaled, [sign * price for price in map(mul, y, scales)], divisor),
        partial(unscaled, [sign * rate for rate in rates[:width]], divisor),
    )


def _sums(matrix: Integers, vector: list[int]) -> list[int]:
    """matrix @ vector, for a vector with many zeros."""
    used = [j for j, value in enumerate(vector) if value]
    return product(matrix[:, used], [vector[j] for j in used]) if used else [0] * len(matrix)
