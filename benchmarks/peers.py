"""Other solvers. Each game runner gives the seconds taken and the value of the game.

A peer is timed on its solve alone where that can be had: building arrays and writing files are
not counted against it. SoPlex and QSopt_ex are whole processes, reading included.
"""

import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

from benchmarks.timing import timed
from exactgame.numbers import rational

Payoffs: TypeAlias = Sequence[Sequence[int | Fraction]]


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
    solver: Callable[[Path], tuple[float, Fraction | None]], A: Payoffs
) -> tuple[float, Fraction | None]:
    """Run `soplex` or `qsopt` on: minimise v with A x <= v, sum(x) = 1 and x >= 0."""
    lines = ["NAME game", "ROWS", " N cost", " E total", *(f" L r{i}" for i in range(len(A)))]
    lines.append("COLUMNS")
    for j, column in enumerate(zip(*A)):
        lines.append(f"    x{j} total 1")
        lines += (f"    x{j} r{i} {entry}" for i, entry in enumerate(column) if entry)
    lines += ["    v cost 1", *(f"    v r{i} -1" for i in range(len(A)))]
    lines += ["RHS", "    rhs total 1", "BOUNDS", " FR bound v", "ENDATA", ""]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mps")
        path.write_text("\n".join(lines))
        return solver(path)


def highs_game(A: Payoffs, method: str) -> tuple[float, float]:
    """HiGHS in floating point, by "simplex" or "ipm", with presolve off."""
    import highspy
    import numpy as np

    m, n = len(A), len(A[0])
    matrix = np.block([[np.array(A, float), -np.ones((m, 1))], [np.ones(n), 0]])
    rows, columns = matrix.nonzero()
    cost, lower = np.append(np.zeros(n), 1), np.append(np.zeros(n), -np.inf)
    model = (
        *(n + 1, m + 1, len(rows), highspy.MatrixFormat.kRowwise, highspy.ObjSense.kMinimize, 0),
        *(cost, lower, np.full(n + 1, np.inf)),
        *(np.append(np.full(m, -np.inf), 1), np.append(np.zeros(m), 1)),
        *(np.searchsorted(rows, range(m + 1)).astype(np.int32), columns.astype(np.int32)),
        *(matrix[rows, columns], np.zeros(n + 1, np.int32)),
    )

    def solve() -> float:
        highs = highspy.Highs()
        options = {"output_flag": False, "threads": 1, "presolve": "off", "solver": method}
        for option, setting in options.items():
            highs.setOptionValue(option, setting)
        highs.passModel(*model)
        highs.run()
        return float(highs.getObjectiveValue())

    return timed(solve)


def cdd_games(games: Sequence[Payoffs]) -> tuple[float, list[Fraction]]:
    """pycddlib with GMP, from lists to both strategies, on several games."""
    import cdd
    import cdd.gmp

    def solve(A: Payoffs) -> Fraction:
        n = len(A[0])
        rows = [[0, *[-entry for entry in row], 1] for row in A]
        rows += [[0, *[0] * j, 1, *[0] * (n - j)] for j in range(n)]
        rows += [[1, *[-1] * n, 0], [-1, *[1] * n, 0], [0, *[0] * n, 1]]
        program = cdd.gmp.linprog_from_array(rows, obj_type=cdd.LPObjType.MIN)
        cdd.gmp.linprog_solve(program)
        _ = program.primal_solution, program.dual_solution
        return Fraction(program.obj_value)

    return timed(lambda: list(map(solve, games)))
