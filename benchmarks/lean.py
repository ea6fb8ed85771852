"""The CPU time that Lean takes to check exports: `python -m benchmarks.lean [SIZE...]`."""

import resource
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path
from random import Random

import exactgame as eg


def results(size):
    random = Random(size)
    A, B = ([[random.randint(-99, 99) for _ in range(size)] for _ in range(size)] for _ in "AB")
    doubles = [[random.gauss(0, 1) for _ in range(size)] for _ in range(size)]
    solution = eg.minimax(eg.Game(A))
    yield "minimax", solution
    yield "minimax, doubles", eg.minimax(eg.Game(doubles, floats="binary"))
    yield "lp", eg.solve_lp(eg.value_program(eg.Game(A)))
    yield "equilibrium", eg.check_equilibrium(eg.Game(A, B), solution.row, solution.column)
    yield "admissibility", eg.check_admissible(B, solution.row)
    intervals = eg.CredalSet.from_intervals([Fraction(1, 2 * size)] * size, [1] * size)
    yield "best_reply", eg.best_replies(A, intervals)


def seconds(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof.lean")
        path.write_text(text, "utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(["lean", path], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    if not shutil.which("lean"):
        print("Left out: lean is not on the PATH", file=sys.stderr)
        sys.exit()
    for size in map(int, sys.argv[1:] or ["20"]):
        for name, result in results(size):
            print(f"{size}x{size} {name}: {seconds(eg.to_lean(result)):.1f} s", flush=True)
