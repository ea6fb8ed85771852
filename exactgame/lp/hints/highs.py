"""A basis proposed by HiGHS in floating point. Nothing here is trusted."""

from functools import partial
from math import inf
from typing import Any, NamedTuple

import highspy
import numpy as np

from exactgame.lp.array_types import Doubles, Mask
from exactgame.lp.basis import Basis
from exactgame.lp.hints.highs_run import HighsJob
from exactgame.lp.hints.rounding import FloatProgram, typical

# The simplex method takes a few pivots for each variable. Far more means that rounding has
# trapped it, and its current basis is as good a proposal as any.
PIVOTS_PER_VARIABLE = 20
# From this many rows on, presolve and steepest-edge pricing save more time than they take.
LARGE_FROM = 500
# Presolve finds nothing in rows that are longer than this on average.
LONG_ROW = 100
# HiGHS refuses entries from 1e15 on, and takes costs and bounds from 1e20 on to be infinite. Well
# before that they swamp its tolerances, so they are cut off here.
LARGEST_ENTRY = 1e9
LARGEST = 1e12
# HiGHS drops entries up to this size, which is the least that it allows.
SMALLEST_ENTRY = 1e-12

_OPTIONS: dict[str, Any] = {
    "solver": "simplex",
    "small_matrix_value": SMALLEST_ENTRY,
    # A hundredth of the usual, so that the basis is more often optimal in exact arithmetic too.
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}
_DEVEX_AND_QUICK_SCALING = {"simplex_dual_edge_weight_strategy": 1, "simplex_scale_strategy": 4}
_PRIMAL = 4
_Status = highspy.HighsModelStatus


class Proposal(NamedTuple):
    """A basis, and the variable that seems to show the program infeasible or unbounded."""

    basis: Basis
    suspect: int | None


class Zoom(NamedTuple):
    """The binary exponents of a bound and of a gain that HiGHS should see as 1; None if typical."""

    bounds: int | None = None
    gains: int | None = None


def propose_basis(
    program: FloatProgram, zoom: Zoom | None = None, start: Basis | None = None
) -> Proposal | None:
    """A basis that probably shows the outcome; None if HiGHS has none."""
    doubles = _doubles(program, zoom or Zoom())
    if not np.abs(doubles[0]).max(initial=0) > SMALLEST_ENTRY:
        return None
    height = len(program.units) - len(program.gains.mantissas)
    job: HighsJob[Proposal | None] = HighsJob(partial(_solve, program, doubles, start), height)
    return job.result()


def _solve(
    program: FloatProgram,
    doubles: tuple[Doubles, Doubles, Doubles, Doubles],
    start: Basis | None,
    job: HighsJob[Proposal | None],
) -> Proposal | None:
    width, size = len(program.gains.mantissas), len(program.units)
    entries, costs, lower, upper = doubles
    large = size - width >= LARGE_FROM
    presolve = large and start is None and len(entries) <= LONG_ROW * (size - width)
    options = _OPTIONS | ({} if large else _DEVEX_AND_QUICK_SCALING)
    options["presolve"] = "on" if presolve else "off"
    options["simplex_iteration_limit"] = PIVOTS_PER_VARIABLE * size
    highs = job.highs
    for option, setting in options.items():
        highs.setOptionValue(option, setting)
    status = highs.passModel(
        width,
        size - width,
        len(entries),
        int(highspy.MatrixFormat.kRowwise),
        int(highspy.ObjSense.kMinimize),
        0.0,
        costs,
        lower[:width],
        upper[:width],
        lower[width:],
        upper[width:],
        program.row_of.searchsorted(np.arange(size - width + 1)).astype(np.int32),
        program.column_of.astype(np.int32),
        entries,
        np.zeros(width, np.int32),
    )
    if status == highspy.HighsStatus.kError:
        return None
    if start is not None:
        highs.setBasis(_highs_basis(start, lower, upper, width))

    outcome = job.run()
    if presolve and outcome != _Status.kOptimal:
        # Presolve leaves no basis when it finds a program infeasible or unbounded.
        highs.setOptionValue("presolve", "off")
        outcome = job.run()
    if outcome in (_Status.kSolveError, _Status.kNotset):
        # Where the dual method breaks down, the primal one usually gets somewhere.
        highs.setOptionValue("simplex_strategy", _PRIMAL)
        outcome = job.run()
    ray = _ray(highs, outcome, program, entries)
    if not highs.getBasis().valid:
        return None
    if outcome == _Status.kOptimal and not presolve:
        basic, high = _from_factors(highs, lower, upper)
    else:
        basic, high = _from_statuses(highs)
    # A contradiction holds one basic variable, and an edge moves one that is not.
    infeasible = outcome == _Status.kInfeasible
    suspect = None if ray is None else int((np.abs(ray) * (basic == infeasible)).argmax())
    at_upper = frozenset((high & (lower < upper)).nonzero()[0].tolist())
    return Proposal(Basis(tuple(basic.nonzero()[0].tolist()), at_upper), suspect)


def _doubles(program: FloatProgram, zoom: Zoom) -> tuple[Doubles, Doubles, Doubles, Doubles]:
    """Entries, costs, and lower and upper bounds, all within what HiGHS takes."""
    units, width = program.units, len(program.gains.mantissas)
    bounds, gains = zoom
    if bounds is None:
        bounds = typical(np.append(program.lower.sizes(-units), program.upper.sizes(-units)))
    if gains is None:
        gains = typical(program.gains.sizes(units[:width]))
    entries = program.entries.doubles(units[program.column_of] - units[width + program.row_of])
    costs = -program.gains.doubles(units[:width] - gains)
    lower, upper = program.lower.doubles(-units - bounds), program.upper.doubles(-units - bounds)
    return (
        entries.clip(-LARGEST_ENTRY, LARGEST_ENTRY),
        costs.clip(-LARGEST, LARGEST),
        np.where(lower < -LARGEST, -inf, np.minimum(lower, LARGEST)),
        np.where(upper > LARGEST, inf, np.maximum(upper, -LARGEST)),
    )


def _ray(highs: Any, outcome: Any, program: FloatProgram, entries: Doubles) -> Doubles | None:
    """Each variable's weight in the contradiction, or its speed along the endless edge."""
    width = len(program.gains.mantissas)
    rows, columns, height = program.row_of, program.column_of, len(program.units) - width
    if outcome == _Status.kInfeasible:
        _, found, y = highs.getDualRay()
        if found:
            return np.append(np.bincount(columns, entries * y[rows], width), y)
    if outcome == _Status.kUnbounded:
        _, found, x = highs.getPrimalRay()
        if found:
            return np.append(x, np.bincount(rows, entries * x[columns], height))
    return None


def _from_statuses(highs: Any) -> tuple[Mask, Mask]:
    """Which variables are basic, and which are at their upper bound."""
    found, kind = highs.getBasis(), highspy.HighsBasisStatus
    statuses = np.fromiter(map(int, found.col_status + found.row_status), np.int8)
    return statuses == int(kind.kBasic), statuses == int(kind.kUpper)


def _from_factors(highs: Any, lower: Doubles, upper: Doubles) -> tuple[Mask, Mask]:
    """The same, quicker. HiGHS can crash here unless its simplex method has factored the basis."""
    _, codes = highs.getBasicVariables()
    basic = np.zeros(len(lower), bool)
    basic[np.where(codes < 0, highs.getNumCol() - 1 - codes, codes)] = True
    high = np.isfinite(upper) & (lower < upper) & ~basic
    (boxed,) = (high & np.isfinite(lower)).nonzero()
    if len(boxed):
        solution = highs.getSolution()
        values = np.array(solution.col_value + solution.row_value)
        high[boxed] = 2 * values[boxed] > lower[boxed] + upper[boxed]
    return basic, high


def _highs_basis(start: Basis, lower: Doubles, upper: Doubles, width: int) -> Any:
    kind = highspy.HighsBasisStatus
    statuses = [
        kind.kUpper
        if high < inf and (v in start.at_upper or low == -inf)
        else (kind.kLower if low > -inf else kind.kZero)
        for v, (low, high) in enumerate(zip(lower.tolist(), upper.tolist()))
    ]
    for v in start.basic:
        statuses[v] = kind.kBasic
    basis = highspy.HighsBasis()
    basis.col_status, basis.row_status, basis.valid = statuses[:width], statuses[width:], True
    return basis
