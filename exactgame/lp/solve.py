"""Solving a general linear program exactly."""

from collections.abc import Sequence, Set
from numbers import Integral
from typing import Literal, TypeAlias, overload

from exactgame import budget
from exactgame.errors import InputError, OutOfTime
from exactgame.lp.basis import Basis
from exactgame.lp.dense_rows import holds_dense
from exactgame.lp.program import Program, inequality_program
from exactgame.lp.results import Decided, Optimal, ProgramOutcome, Unfinished
from exactgame.lp.simplex.bounded import solve_bounded
from exactgame.matrix_input import Rows
from exactgame.numbers import describe, sequence

Start: TypeAlias = Literal["auto", "cold"] | Basis

# Up to this many rows and columns together, the few exact pivots cost less than a run of HiGHS.
COLD_VARIABLES = 20


@overload
def solve_lp(program: Program, *, start: Start = "auto", time_limit: None = None) -> Decided: ...
@overload
def solve_lp(program: Program, *, start: Start = "auto", time_limit: object) -> ProgramOutcome: ...
def solve_lp(
    program: Program, *, start: Start = "auto", time_limit: object = None
) -> ProgramOutcome:
    """The program's optimum, or a proof that it is infeasible or unbounded.

    The simplex method starts from a basis guessed in floats ("auto"), from the row variables
    ("cold"), or from the given one, however wrong. The start affects only the time taken and the
    choice among equally good answers. If `time_limit` seconds pass, the status is "undecided".

    >>> program = Program([1, 1], [{0: 3, 1: 2}], [1], [None], [0, 0], [None, None])
    >>> solve_lp(program)
    <optimal: objective 1/3 at x = (1/3, 0)>
    """
    if not isinstance(program, Program):
        raise InputError.at("program", f"expected a Program, got {describe(program)}")
    if not isinstance(start, Basis) and not (isinstance(start, str) and start in ("auto", "cold")):
        raise InputError.at(
            "start", f"{describe(start)} is unknown", 'use "auto", "cold" or a Basis'
        )
    if isinstance(start, Basis):
        for part in start.basic, start.at_upper:
            numbers = part if isinstance(part, Set) else sequence(part, "start")
            if not all(isinstance(v, Integral) for v in numbers):
                raise InputError.at(
                    "start", "a Basis holds the numbers of variables, counted from 0"
                )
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
    hints = start != "cold" and len(program.objective) + len(program.rows) > COLD_VARIABLES
    if not hints and not isinstance(start, Basis) and (outcome := solve_bounded(program)):
        return outcome
    basis = start if isinstance(start, Basis) else None
    if hints and basis is None and holds_dense(program.rows, len(program.objective)):
        from exactgame.lp.simplex.kernel import solve_dense

        found = solve_dense(program)
        if isinstance(found, Optimal):
            return found
        basis = found
    from exactgame.lp.simplex.sparse import solve_sparse

    return solve_sparse(program, basis, hints=hints)


def solve_inequalities(
    c: Sequence[int],
    A: Rows,
    b: Sequence[int],
    equalities: int = 0,
    start: Start = "auto",
) -> Decided:
    """Maximise c . x over x >= 0 with A x = b in the first `equalities` rows, A x <= b in the rest.

    The duals of the inequalities are not negative.
    """
    return solve_lp(inequality_program(c, A, b, equalities), start=start)
