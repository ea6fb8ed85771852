"""A basis for a dense program, from a floating-point tableau. Nothing here is trusted."""

import numpy as np

from exactgame.lp.basis import Basis
from exactgame.lp.hints.parametric import ParametricTableau, unequal_weights
from exactgame.lp.hints.rounding import COMFORTABLE, FloatProgram

# From this share of non-zeros on, and this many of them, a tableau is quicker than HiGHS.
DENSE_SHARE, DENSE_ENTRIES = 0.5, 2000
# A tableau's rounding errors pile up over its pivots, and are taken to stay below this.
NOISE = 1e-10


def propose_dense_basis(program: FloatProgram) -> Basis | None:
    """None unless the program is dense and well scaled, and each column has a bound.

    Measured from that bound, it is: maximise c x with x >= 0, and a row for each other bound.
    """
    width, size = len(program.gains.mantissas), len(program.units)
    if len(program.row_of) < max(DENSE_ENTRIES, DENSE_SHARE * width * (size - width)):
        return None
    numbers = program.entries, program.gains, program.lower, program.upper
    if any(np.abs(part.exponents).max() > COMFORTABLE for part in numbers):
        return None
    entries, gains, lower, upper = (part.doubles(0) for part in numbers)
    has_lower, has_upper = np.isfinite(lower), np.isfinite(upper)
    boxed = (has_lower & has_upper)[:width].nonzero()[0]
    # The rows of many boxed columns would make the tableau far larger than the program.
    if not (has_lower | has_upper)[:width].all() or len(boxed) > 2 * (size - width):
        return None
    A = np.zeros((size - width, width))
    A[program.row_of, program.column_of] = entries
    signs = np.where(has_lower[:width], 1.0, -1.0)
    origin = np.where(has_lower, lower, upper)[:width]
    levels = np.concatenate([origin, A @ origin])
    capped, floored = (width + side[width:].nonzero()[0] for side in (has_upper, has_lower))
    boxes = (boxed[:, None] == np.arange(width)).astype(float)
    rows = np.vstack([boxes, A[capped - width], -A[floored - width]]) * signs
    bounded = np.concatenate([boxed, capped, floored])
    is_upper = np.arange(len(bounded)) < len(boxed) + len(capped)
    room = np.where(is_upper, (upper - levels)[bounded], (levels - lower)[bounded])
    if not len(rows):
        return None

    lengths = np.linalg.norm(rows, axis=1).clip(NOISE)
    tableau = ParametricTableau(rows / lengths[:, None])
    parts = room / lengths, -gains * signs
    tableau.levels = np.concatenate([part / (np.abs(part).mean() or 1) for part in parts])
    with np.errstate(all="ignore"):
        tableau.follow_path(unequal_weights(len(tableau.levels)), NOISE)
    if not tableau.levels.min() > -2 * NOISE:
        return None  # there seems to be no optimum, and HiGHS will say why
    tight, moved = tableau.kernel()
    basic = {*moved, *range(width, size)} - set(bounded[tight].tolist())
    at_upper = bounded[tight][is_upper[tight] & (lower < upper)[bounded[tight]]]
    return Basis(tuple(sorted(basic)), frozenset(at_upper.tolist()))
