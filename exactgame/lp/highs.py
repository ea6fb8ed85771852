"""A basis proposed by HiGHS in floating point. Nothing here is trusted."""

from collections.abc import Collection, Sequence
from itertools import chain, repeat
from math import inf
from operator import truediv
from typing import Any

import highspy
import numpy as np
from flint import fmpq

from exactgame.lp.basis import Basis
from exactgame.lp.scaled import ScaledProgram

# HiGHS drops tiny entries and refuses huge ones. A row, or the objective, whose largest entry is
# further than this factor from 1 is divided by that entry; any other is passed as it was written.
COMFORTABLE = 10**6
# The simplex method takes a few pivots for each variable. Far more means that rounding has
# trapped it, and its current basis is as good a proposal as any.
PIVOTS_PER_VARIABLE = 50


def propose_basis(program: ScaledProgram) -> Basis | None:
    """A basis that is probably optimal, or probably least infeasible; None if HiGHS has none."""
    highs = _load(program)
    if highs is None:
        return None
    highs.run()
    elastic_rows: list[int] = []
    if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        elastic_rows = _minimise_violations(highs, program)
    found = highs.getBasis()
    if not found.valid:
        return None
    columns = list(map(int, found.col_status))
    statuses = columns[: program.width] + list(map(int, found.row_status))
    basic, upper = int(highspy.HighsBasisStatus.kBasic), int(highspy.HighsBasisStatus.kUpper)
    for row, status in zip(elastic_rows, columns[program.width :]):
        if status == basic:
            statuses[program.width + row] = basic
    return Basis(
        tuple(v for v, status in enumerate(statuses) if status == basic),
        frozenset(v for v, status in enumerate(statuses) if status == upper),
    )


def _load(program: ScaledProgram) -> Any:
    """HiGHS with a rounded copy of the program, or None if it refuses the copy."""
    rows, width = program.rows, program.width
    divisors = [_divisor(row.values(), scale) for row, scale in zip(rows, program.row_scales)]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    entries = (map(truediv, row.values(), repeat(d)) for row, d in zip(rows, divisors))
    gain_divisor = _divisor(program.gains.values(), abs(program.gain_scale))
    lower = _rounded(program.lower, [1] * width + divisors, -inf)
    upper = _rounded(program.upper, [1] * width + divisors, inf)

    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    # Presolve leaves no basis when it finds a program infeasible or unbounded.
    highs.setOptionValue("presolve", "off")
    highs.setOptionValue("small_matrix_value", 1e-12)
    highs.setOptionValue("simplex_iteration_limit", PIVOTS_PER_VARIABLE * len(lower))
    status = highs.passModel(
        width,
        program.height,
        int(starts[-1]),
        int(highspy.MatrixFormat.kRowwise),
        int(highspy.ObjSense.kMinimize),
        0.0,
        np.array([-program.gains.get(j, 0) / gain_divisor for j in range(width)], dtype=float),
        lower[:width],
        upper[:width],
        lower[width:],
        upper[width:],
        starts,
        np.fromiter(chain.from_iterable(rows), np.int32),
        np.fromiter(chain.from_iterable(entries), float),
        np.zeros(width, np.int32),
    )
    return None if status == highspy.HighsStatus.kError else highs


def _minimise_violations(highs: Any, program: ScaledProgram) -> list[int]:
    """Solve phase 1 as a program, in which a new column pays for missing each bound of a row.

    Returns the row of each new column. Where one is basic, so is its row in the exact phase 1.
    """
    width = program.width
    highs.changeColsCost(width, np.arange(width, dtype=np.int32), np.zeros(width))
    short = [i for i, bound in enumerate(program.lower[width:]) if bound is not None]
    over = [i for i, bound in enumerate(program.upper[width:]) if bound is not None]
    count = len(short) + len(over)
    highs.addCols(
        count,
        np.ones(count),
        np.zeros(count),
        np.full(count, inf),
        count,
        np.arange(count, dtype=np.int32),
        np.array(short + over, dtype=np.int32),
        np.array([1.0] * len(short) + [-1.0] * len(over)),
    )
    highs.run()
    return short + over


def _divisor(entries: Collection[int], scale: int) -> int:
    largest = max(map(abs, entries), default=scale)
    return scale if scale <= largest * COMFORTABLE and largest <= scale * COMFORTABLE else largest


def _rounded(bounds: Sequence[fmpq | None], divisors: Sequence[int], absent: float) -> Any:
    """The bounds as doubles. One that overflows is left out."""

    def rounded(bound: fmpq, divisor: int) -> float:
        try:
            return int(bound.p) / (int(bound.q) * divisor)
        except OverflowError:
            return absent

    return np.array([absent if b is None else rounded(b, d) for b, d in zip(bounds, divisors)])
