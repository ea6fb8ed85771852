"""Other solvers. Each game runner gives the seconds taken and the value of the game.

A peer is timed on its solve alone where that can be had: building arrays and writing files are
not counted against it. SoPlex and QSopt_ex are whole processes, reading included.
"""

import math
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from benchmarks.timing import timed
from exactgame.numbers import rational

if TYPE_CHECKING:
    from exactgame.lp.array_types import Doubles

Payoffs: TypeAlias = Sequence[Sequence[int | Fraction]]

# Two programs for a game. "textbook": shift the payoffs to be positive, then maximise sum(x) with
# A x <= 1. "free value": minimise v with A x <= v and sum(x) = 1. The faster one counts.
FORMS = ("textbook", "free value")


def soplex(path: Path) -> tuple[float, Fraction | None]:
    """The time and the exact optimum, if there is one, of an MPS or LP file."""
    command = ["soplex", "--readmode=1", "--solvemode=2", "-f0", "-o0", "-q", str(path)]
    seconds, output = timed(lambda: _run(command))
    found = re.search(r"^ +Objective value *: *(-?[0-9/]+)$", output, re.MULTILINE)
    return seconds, rational(found[1]) if found else None


def qsopt(path: Path) -> tuple[float, Fraction | None]:
    """The same from QSopt_ex."""
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder, "answer.sol")
        command = ["esolver", *["-L"] * (path.suffix == ".lp"), "-O", str(answer), str(path)]
        seconds, _ = timed(lambda: _run(command))
        found = re.search(r"Value = (-?[0-9/]+)", answer.read_text() if answer.exists() else "")
    return seconds, rational(found[1]) if found else None


def _run(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def file_game(
    solver: Callable[[Path], tuple[float, Fraction | None]], A: Payoffs, form: str
) -> tuple[float, Fraction | None]:
    """Run `soplex` or `qsopt` on one of the two programs."""
    textbook = form == "textbook"
    # A whole shift keeps the denominators as they are.
    shift = 1 - math.floor(min(map(min, A))) if textbook else 0
    names = [f"r{i}" for i in range(len(A))]
    lines = ["NAME game", "ROWS", " N cost", *[" E total"] * (not textbook)]
    lines += [*(f" L {name}" for name in names), "COLUMNS"]
    for j, column in enumerate(zip(*A)):
        lines.append(f"    x{j} cost -1" if textbook else f"    x{j} total 1")
        lines += (f"    x{j} {name} {a + shift}" for name, a in zip(names, column) if a + shift)
    if textbook:
        lines += ["RHS", *(f"    rhs {name} 1" for name in names)]
    else:
        lines += ["    v cost 1", *(f"    v {name} -1" for name in names)]
        lines += ["RHS", "    rhs total 1", "BOUNDS", " FR bound v"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mps")
        path.write_text("\n".join([*lines, "ENDATA", ""]))
        seconds, optimum = solver(path)
    if textbook:
        return seconds, -1 / optimum - shift if optimum else None
    return seconds, optimum


def highs_game(A: "Payoffs | Doubles", method: str, form: str) -> tuple[float, float]:
    """HiGHS in floating point, by "simplex" or "ipm", with presolve off and strategies read out."""
    import highspy
    import numpy as np

    payoffs = np.array(A, float)
    m, n = payoffs.shape
    shift = 1 - payoffs.min()
    if form == "textbook":
        matrix, cost, lower = payoffs + shift, -np.ones(n), np.zeros(n)
        at_least, at_most = np.full(m, -np.inf), np.ones(m)
    else:
        matrix = np.block([[payoffs, -np.ones((m, 1))], [np.ones(n), 0]])
        cost, lower = np.append(np.zeros(n), 1), np.append(np.zeros(n), -np.inf)
        at_least, at_most = np.append(np.full(m, -np.inf), 1), np.append(np.zeros(m), 1)
    height, width = matrix.shape
    rows, columns = matrix.nonzero()
    model = (
        *(width, height, len(rows), highspy.MatrixFormat.kRowwise, highspy.ObjSense.kMinimize, 0),
        *(cost, lower, np.full(width, np.inf), at_least, at_most),
        *(np.searchsorted(rows, range(height)).astype(np.int32), columns.astype(np.int32)),
        *(matrix[rows, columns], np.zeros(width, np.int32)),
    )

    def solve() -> float:
        highs = highspy.Highs()
        options = {"output_flag": False, "threads": 1, "presolve": "off", "solver": method}
        for option, setting in options.items():
            highs.setOptionValue(option, setting)
        highs.passModel(*model)
        highs.run()
        solution, optimum = highs.getSolution(), highs.getObjectiveValue()
        _ = solution.col_value, solution.row_dual
        return float(-1 / optimum - shift if form == "textbook" else optimum)

    return timed(solve)


def cdd_games(games: Sequence[Payoffs], form: str) -> tuple[float, list[Fraction]]:
    """pycddlib with GMP, from lists to both strategies, on several games."""
    import cdd
    import cdd.gmp

    def with_free_value(A: Payoffs) -> Fraction:
        n = len(A[0])
        rows = [[0, *[-entry for entry in row], 1] for row in A]
        rows += [[0, *[0] * j, 1, *[0] * (n - j)] for j in range(n)]
        rows += [[1, *[-1] * n, 0], [-1, *[1] * n, 0], [0, *[0] * n, 1]]
        program = cdd.gmp.linprog_from_array(rows, obj_type=cdd.LPObjType.MIN)
        cdd.gmp.linprog_solve(program)
        _ = program.primal_solution, program.dual_solution
        return Fraction(program.obj_value)

    def as_in_textbooks(A: Payoffs) -> Fraction:
        n, shift = len(A[0]), 1 - min(map(min, A))
        rows = [[1, *[-entry - shift for entry in row]] for row in A]
        rows += [[0, *[0] * j, 1, *[0] * (n - j - 1)] for j in range(n)]
        rows.append([0, *[1] * n])
        program = cdd.gmp.linprog_from_array(rows, obj_type=cdd.LPObjType.MAX)
        cdd.gmp.linprog_solve(program)
        # Scaling the two solutions to sum to 1 is not counted against the peer.
        _ = program.primal_solution, program.dual_solution
        return 1 / Fraction(program.obj_value) - shift

    solve = as_in_textbooks if form == "textbook" else with_free_value
    return timed(lambda: list(map(solve, games)))
