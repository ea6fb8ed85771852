"""From a wrong basis to a better one, by showing HiGHS the exact errors, magnified.

See Gleixner, Steffy and Wolter, "Iterative refinement for linear programming". The program is
restated with the basic solution as its origin and the reduced costs as its objective. That changes
no basis's standing, but what was lost in rounding is now all that there is to see.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

import numpy as np
from flint import fmpq

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Indices
from exactgame.lp.basis import Basis
from exactgame.lp.hints.highs import Proposal, Zoom, propose_basis
from exactgame.lp.hints.rounding import FloatProgram, Wide, balanced_units, rounded
from exactgame.lp.scaled import terms
from exactgame.lp.simplex.revised import RevisedSolution

# A way of looking is given up after this many rounds that do not lessen the number of faults.
PATIENCE = 3
# The tableau is written out only if it has at most this many cells for each non-zero of A.
TABLEAU_GROWTH = 10
# An entry this many binary places above the median is an outlier. Its square must be within sight.
OUTLIER_BITS = 11


def refine(solution: RevisedSolution, floats: FloatProgram) -> RevisedSolution:
    """A final solution if one is found, and otherwise the one with the fewest faults."""
    program = solution.program
    views: list[Callable[[_Errors, FloatProgram], Proposal | None]] = [
        _through_matrix,
        _without_outliers,
    ]
    if program.width * program.height <= TABLEAU_GROWTH * len(program.entries):
        views.append(_through_tableau)
    best, rounds = _Errors(solution, Zoom()), 0
    for view in views:
        errors, seen, idle = best, {best.solution.basis}, 0
        while idle < PATIENCE and (proposal := view(errors, floats)):
            solution = RevisedSolution(program, *proposal)
            if solution.is_final():
                return solution
            if solution.basis in seen:
                break
            seen.add(solution.basis)
            # A false ray means that the zoom put a bound or a gain that matters out of sight.
            errors = _Errors(solution, errors.last_zoom if proposal.suspect is None else Zoom())
            best, idle = (errors, 0) if errors.faults < best.faults else (best, idle + 1)
            rounds += 1
            checkpoint("refinements", rounds)
    return best.solution


class _Errors:
    """Each variable's distances to its bounds, and its reduced cost."""

    def __init__(self, solution: RevisedSolution, last_zoom: Zoom) -> None:
        self.solution, self.last_zoom = solution, last_zoom
        program, zero = solution.program, fmpq()
        # Nothing is put in lowest terms, since a long gcd costs far more than the rounding.
        (p, q), above, below = solution.value_terms(), program.numerators, program.denominators
        self.lower, self.upper = (
            rounded((above[kinds] * q - p * below[kinds]) * present, below[kinds] * q)
            for kinds, present in (
                (program.lower_kinds, program.has_lower),
                (program.upper_kinds, program.has_upper),
            )
        )
        self.lower = self.lower.where(program.has_lower, -inf)
        self.upper = self.upper.where(program.has_upper, inf)
        prices = solution.price(program.gains, {}) if solution.violations else solution.prices
        y, reduced, denominator = prices
        p, q = terms([*reduced, *(y.get(i, zero) * s for i, s in enumerate(program.row_scales))])
        q[: program.width] *= denominator
        self.gains = rounded(p, q * abs(program.gain_scale)).where(~program.fixed, 0)
        self._improving = np.array(solution.improvers(prices), np.intp)
        self.faults = len(solution.violations) + len(self._improving)

    def zoom(self, units: Indices) -> Zoom:
        """Make the worst errors 1. A side that has none keeps the zoom that cleared it."""
        below, above = self.lower.mantissas > 0, self.upper.mantissas < 0
        gaps = np.where(below, self.lower.exponents, self.upper.exponents) - units
        rates = (self.gains.exponents + units)[self._improving]
        self.last_zoom = Zoom(
            max(gaps[below | above].tolist(), default=self.last_zoom.bounds),
            max(rates.tolist(), default=self.last_zoom.gains),
        )
        return self.last_zoom


def _through_matrix(errors: _Errors, floats: FloatProgram) -> Proposal | None:
    """Solve `A x - r = 0`, in which the rows' variables r are columns, since they have gains."""
    program = errors.solution.program
    width, height = program.width, program.height
    rows = np.arange(height)
    row_of = np.append(floats.row_of, rows)
    order = row_of.argsort(kind="stable")
    restated = FloatProgram(
        row_of[order],
        np.append(floats.column_of, width + rows)[order],
        _extended(floats.entries, -1, height).take(order),
        errors.gains,
        _extended(errors.lower, 0, height),
        _extended(errors.upper, 0, height),
        np.append(floats.units, floats.units[width:]),
    )
    proposal = propose_basis(restated, errors.zoom(floats.units), errors.solution.basis)
    return _renamed(proposal, [*range(width + height), *range(width, width + height)])


def _without_outliers(_: _Errors, floats: FloatProgram) -> Proposal | None:
    """Start again with the huge entries cut down: the basis seldom depends on just how huge."""
    mantissas, exponents = floats.entries
    if not len(exponents) or exponents.max() <= (cap := int(np.median(exponents)) + OUTLIER_BITS):
        return None
    return propose_basis(replace(floats, entries=Wide(mantissas, np.minimum(exponents, cap))))


def _through_tableau(errors: _Errors, _: FloatProgram) -> Proposal | None:
    """Solve the exact tableau, rounded. This also shows differences that A's doubles have lost."""
    solution = errors.solution
    (basic,), (nonbasic,) = solution.basic.nonzero(), (~solution.basic).nonzero()
    width, height, zero = len(nonbasic), len(basic), fmpq()
    if not width or not height:
        return None
    mantissas, exponents = np.zeros((height, width)), np.zeros((height, width), np.intp)
    for k, variable in enumerate(nonbasic.tolist()):
        checkpoint("tableau columns", k)
        edge = solution.complete({variable: fmpq(1)})
        mantissas[:, k], exponents[:, k] = _rounded([edge.get(v, zero) for v in basic.tolist()])
    row_of, column_of = mantissas.nonzero()
    entries = Wide(mantissas[row_of, column_of], exponents[row_of, column_of])
    names = np.append(nonbasic, basic)
    units = balanced_units(row_of, column_of, entries, width, height)
    bounds = errors.lower.take(names), errors.upper.take(names)
    restated = FloatProgram(row_of, column_of, entries, errors.gains.take(nonbasic), *bounds, units)
    at_upper = (restated.upper.mantissas[:width] == 0).nonzero()[0]
    start = Basis(tuple(range(width, width + height)), frozenset(at_upper.tolist()))
    errors.last_zoom = Zoom()  # It was measured in other units.
    proposal = propose_basis(restated, errors.zoom(units[names.argsort()]), start)
    return _renamed(proposal, names.tolist())


def _rounded(numbers: Sequence[fmpq]) -> Wide:
    return rounded(*terms(numbers))


def _extended(numbers: Wide, value: float, count: int) -> Wide:
    return Wide(
        np.append(numbers.mantissas, np.full(count, value)),
        np.append(numbers.exponents, np.zeros(count, np.intp)),
    )


def _renamed(proposal: Proposal | None, names: Sequence[int]) -> Proposal | None:
    if proposal is None:
        return None
    basis, suspect = proposal
    return Proposal(
        Basis(tuple(names[v] for v in basis.basic), frozenset(names[v] for v in basis.at_upper)),
        None if suspect is None else names[suspect],
    )
