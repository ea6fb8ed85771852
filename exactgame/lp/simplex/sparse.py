"""The sparse route: a proposed basis, refinement if it is wrong, and exact pivots to the end."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from flint import fmpq

from exactgame.lp.basis import Basis
from exactgame.lp.hints.guessing import guessing
from exactgame.lp.hints.rounding import float_program
from exactgame.lp.program import Program
from exactgame.lp.results import Decided, Infeasible, Optimal, Unbounded
from exactgame.lp.scaled import ScaledProgram, Sparse, over_common_denominator, to_fmpq
from exactgame.lp.simplex.pivoting import improve
from exactgame.lp.simplex.revised import RevisedSolution
from exactgame.numbers import ZERO, Vector, from_coprime


def solve_sparse(program: Program, start: Basis | None, *, hints: bool) -> Decided:
    """The outcome, reached from `start` if there is one, with or without floating-point `hints`."""
    scaled = ScaledProgram(program)
    width = scaled.width
    if scaled.crossed is not None:
        return Infeasible(None, scaled.crossed, Basis(tuple(range(width, scaled.size))), program)
    solution = _hinted(scaled, start) if hints else RevisedSolution(scaled, start or Basis(()))

    endless = improve(solution) is not None
    x = solution.point
    if endless:
        # The sum of the violations is bounded below, so phase 1 is over.
        ray = (solution.direction.get(j) for j in range(width))
        return Unbounded(_fractions(x), _fractions(ray), solution.basis, program)
    y, reduced, denominator = solution.prices
    if solution.violations:
        return Infeasible(_row_weights(y, scaled.row_scales, 1), None, solution.basis, program)

    paid = [j for j in scaled.gains.nonzero()[0].tolist() if x[j]]
    numerators, common = over_common_denominator([x[j] for j in paid])
    gain = fmpq(numerators.dot(scaled.gains[paid])) / (common * scaled.gain_scale)
    return Optimal(
        _fractions([gain + to_fmpq(program.constant)])[0],
        _fractions(x),
        solution.basis,
        program,
        partial(_row_weights, y, scaled.row_scales, scaled.gain_scale),
        partial(_quotients, reduced.tolist(), denominator * scaled.gain_scale),
    )


def _hinted(program: ScaledProgram, start: Basis | None) -> RevisedSolution:
    """The best solution that the guesses lead to; that of the row variables if they all fail."""
    solution = None if start is None else RevisedSolution(program, start)
    if solution and solution.is_final():
        return solution
    with guessing():
        floats = float_program(program)
        from exactgame.lp.hints.highs import Proposal, propose_basis
        from exactgame.lp.simplex.refinement import refine

        if not solution:
            solution = RevisedSolution(program, *propose_basis(floats) or Proposal(Basis(()), None))
        return solution if solution.is_final() else refine(solution, floats)
    return solution or RevisedSolution(program, Basis(()))


def _row_weights(y: Sparse, row_scales: Sequence[int], divisor: int) -> Vector:
    """Multipliers of the integral rows, as weights of the program's own."""
    return _fractions(y[i] * s / divisor if i in y else None for i, s in enumerate(row_scales))


def _quotients(numerators: Iterable[Any], denominator: int) -> Vector:
    unit = fmpq(1, denominator)
    return _fractions(unit * numerator if numerator else None for numerator in numerators)


def _fraction(number: fmpq) -> Fraction:
    return from_coprime(int(number.p), int(number.q))


def _fractions(numbers: Iterable[fmpq | None]) -> Vector:
    return tuple([_fraction(q) if q else ZERO for q in numbers])
