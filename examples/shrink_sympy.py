"""Search for a small linear program to which SymPy's `linprog` gives a wrong answer."""

import signal
from dataclasses import replace

import sympy
from hypothesis import find, reject, settings
from hypothesis.errors import NoSuchExample
from sympy.solvers.simplex import InfeasibleLPError, UnboundedLPError, linprog

import exactgame as eg
from exactgame import testing


def arguments(program):
    """Minimise c . x with A x <= b, within the bounds."""
    columns = range(len(program.objective))
    A, b = [], []
    for row, lower, upper in zip(program.rows, program.row_lower, program.row_upper):
        for sign, side in ((1, upper), (-1, lower)):
            if side is not None:
                A.append([sign * row.get(j, 0) for j in columns])
                b.append(sign * side)
    c = [-cost if program.maximise else cost for cost in program.objective]
    bounds = list(zip(program.lower, program.upper))
    # SymPy 1.14 raises an error if its default bounds are spelt out for each variable.
    return {"c": c, "A": A, "b": b, "bounds": None if set(bounds) == {(0, None)} else bounds}


def with_default_bounds(program):
    count = len(program.objective)
    return replace(program, lower=[0] * count, upper=[None] * count)


def solve(program):
    """On some programs SymPy never returns. Those are passed over after a second (Unix only)."""
    signal.signal(signal.SIGVTALRM, lambda *_: reject())
    signal.setitimer(signal.ITIMER_VIRTUAL, 1)
    try:
        return linprog(**arguments(program))[1]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def judge(program):
    try:
        x = solve(program)
    except InfeasibleLPError:
        return eg.audit_lp(program, status="infeasible")
    except UnboundedLPError:
        return eg.audit_lp(program, status="unbounded")
    return eg.audit_lp(program, x)


programs = testing.programs(rows=(1, 4))
print("SymPy", sympy.__version__)
for drawn in programs, programs.map(with_default_bounds):
    try:
        program = find(
            drawn,
            lambda p: not judge(p),
            settings=settings(max_examples=3000, derandomize=True, database=None),
        )
    except NoSuchExample:
        print("No wrong answer was found.")
    else:
        print(arguments(program))
        print(*(f"  {fault}" for fault in judge(program).faults), sep="\n")
