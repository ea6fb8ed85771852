"""Solving a general linear program exactly."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from numbers import Rational
from typing import Literal, TypeAlias, cast, overload

from flint import fmpq

from exactgame import budget
from exactgame.errors import InputError, OutOfTime
from exactgame.lp.basis import Basis
from exactgame.lp.program import Program
from exactgame.lp.results import Decided, Infeasible, Optimal, Outcome, Unbounded, Unfinished
from exactgame.lp.revised import RevisedSolution
from exactgame.lp.scaled import ScaledProgram, over_common_denominator, to_fmpq
from exactgame.lp.simplex import improve
from exactgame.numbers import ZERO, Vector, describe

Start: TypeAlias = Literal["auto", "cold"] | Basis

# Up to this many rows and columns together, the few exact pivots cost less than calling HiGHS.
COLD_VARIABLES = 12


@overload
def solve_lp(program: Program, *, start: Start = "auto", time_limit: None = None) -> Decided: ...
@overload
def solve_lp(program: Program, *, start: Start = "auto", time_limit: object) -> Outcome: ...
def solve_lp(program: Program, *, start: Start = "auto", time_limit: object = None) -> Outcome:
    """The program's optimum, or a proof that it is infeasible or unbounded.

    The simplex method starts from a basis that HiGHS proposes ("auto"), from the row variables
    ("cold"), or from the given one, however wrong. The start affects only the time taken and the
    choice among equally good answers. If `time_limit` seconds pass, the status is "undecided".

    >>> program = Program([1, 1], [{0: 3, 1: 2}], [1], [None], [0, 0], [None, None])
    >>> solve_lp(program)
    <optimal: objective 1/3 at x = (1/3, 0)>
    """
    if not isinstance(program, Program):
        raise InputError(f"program: expected a Program, got {describe(program)}")
    if not isinstance(start, Basis) and not (isinstance(start, str) and start in ("auto", "cold")):
        raise InputError(f'start: {describe(start)} is unknown; use "auto", "cold" or a Basis')
    if time_limit is None:
        # A limit set by an enclosing job is that job's to handle.
        return _decide(program, start)
    try:
        with budget.time_limit(time_limit):
            budget.checkpoint("pivots", 0)
            return _decide(program, start)
    except OutOfTime as stop:
        return Unfinished(str(stop), program)


def _decide(program: Program, start: Start) -> Decided:
    scaled = ScaledProgram(program)
    if (crossed := scaled.crossed()) is not None:
        return Infeasible(None, crossed, _first_basis(scaled, "cold"), program)

    solution = RevisedSolution(scaled, _first_basis(scaled, start))
    if improve(solution) is not None:
        # The sum of the violations is bounded below, so phase 1 is over.
        point, ray = solution.values[: scaled.width], solution.direction[: scaled.width]
        return Unbounded(_fractions(point), _fractions(ray), solution.basis, program)
    weights = [y * scale for y, scale in zip(solution.duals, scaled.row_scales)]
    if solution.violations:
        return Infeasible(_fractions(weights), None, solution.basis, program)

    x = solution.values[: scaled.width]
    numerators, denominator = over_common_denominator([x[j] for j in scaled.gains])
    gain = sum(p * c for p, c in zip(numerators, scaled.gains.values()))
    objective = fmpq(gain, denominator * scaled.gain_scale) + to_fmpq(program.constant)
    unit = solution.denominator * scaled.gain_scale
    return Optimal(
        objective=_fractions([objective])[0],
        x=_fractions(x),
        duals=_fractions(y / scaled.gain_scale for y in weights),
        reduced_costs=_fractions(fmpq(rate, unit) for rate in solution.reduced),
        basis=solution.basis,
        program=program,
    )


def solve_inequalities(
    c: Sequence[int],
    A: Sequence[Sequence[int]],
    b: Sequence[int],
    equalities: int = 0,
    start: Start = "auto",
) -> Decided:
    """Maximise c . x over x >= 0 with A x = b in the first `equalities` rows, A x <= b in the rest.

    The duals of the inequalities are not negative.
    """
    program = Program(
        objective=c,
        rows=[dict(compress(enumerate(row), row)) for row in A],
        row_lower=[*b[:equalities], *[None] * (len(b) - equalities)],
        row_upper=b,
        lower=[0] * len(c),
        upper=[None] * len(c),
        maximise=True,
    )
    return solve_lp(program, start=start)


def _first_basis(program: ScaledProgram, start: Start) -> Basis:
    if isinstance(start, Basis):
        return start
    variables = program.width + program.height
    if start == "auto" and variables > COLD_VARIABLES:
        from exactgame.lp.highs import propose_basis

        if proposal := propose_basis(program):
            return proposal
    return Basis(tuple(range(program.width, variables)))


@Rational.register
class _LowestTerms:
    """`Fraction` copies a `Rational` as it stands, which saves repeating a long gcd."""

    def __init__(self, number: fmpq) -> None:
        self.numerator, self.denominator = int(number.p), int(number.q)


def _fractions(numbers: Iterable[fmpq]) -> Vector:
    return tuple([Fraction(cast(Rational, _LowestTerms(q))) if q else ZERO for q in numbers])
