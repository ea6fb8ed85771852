"""Proofs that no equilibrium is missing, built and checked: `python -m benchmarks.completeness`."""

import argparse
import json
import random

import exactgame as eg
import proofs_checks
from benchmarks.timing import duration, print_table, timed

# Rows x columns x the largest size of a payoff. With 1, the games are highly degenerate.
CASES = "6x6x1 10x10x1 10x10x100 14x14x100"


def measure(case: str) -> tuple[object, ...]:
    m, n, size = map(int, case.split("x"))
    rng = random.Random(case)
    A, B = ([[rng.randint(-size, size) for _ in range(n)] for _ in range(m)] for _ in "AB")
    built, proof = timed(lambda: eg.equilibria(eg.Game(A, B)).complete_certificate)
    checked, proved = timed(lambda: proofs_checks.verify(proof))
    kilobytes = len(json.dumps(proof, separators=(",", ":"))) // 1000
    return case, len(proved.claim["pairs"]), f"{kilobytes:,} kB", duration(built), duration(checked)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES.split(), metavar="MxNxSIZE")
    header = "Game", "Equilibria", "Proof", "Listed and built", "Checked"
    print_table("Complete lists of equilibria", header, map(measure, parser.parse_args().cases))
