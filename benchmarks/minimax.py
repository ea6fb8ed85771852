"""`minimax(Game(A))` from lists or arrays, strategies included, beside other solvers."""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import peers
from benchmarks.peers import Payoffs
from benchmarks.timing import available, duration, print_table, ratio, timed
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax
from exactgame.lp.array_types import Doubles
from proofs_checks import verify

Rows = Iterator[Sequence[object]]
COMPARISON = ("Game", "exactgame", "Peer", "Peer's time", "Speed-up")


def random_game(m: int, n: int, seed: int = 0, denominators: Sequence[int] = ()) -> Payoffs:
    """Payoffs in [-100, 100]: whole, or each over one of the denominators."""
    draw = random.Random(f"{m} {n} {seed}")

    def payoff() -> int | Fraction:
        if not denominators:
            return draw.randint(-100, 100)
        q = draw.choice(denominators)
        return Fraction(draw.randint(-100 * q, 100 * q), q)

    return [[payoff() for _ in range(n)] for _ in range(m)]


def random_doubles(size: int, law: str) -> Doubles:
    """Draws from "uniform", on [0, 1), or from the standard "normal"."""
    draws: Doubles = getattr(np.random.default_rng(size), law)(size=(size, size))
    return draws


def solved(game: Game) -> Fraction:
    solution = minimax(game)
    _ = solution.row, solution.column
    return solution.value


def ours(A: Payoffs | Doubles) -> tuple[float, Fraction]:
    return timed(lambda: solved(Game(A, floats="binary")), budget=1)


def agree(peer: str, same: bool) -> None:
    if not same:
        sys.exit(f"{peer} and exactgame disagree on a value")


def beside_cdd(size: int) -> Rows:
    if available("cdd", module=True):
        games = [random_game(size, size, seed) for seed in range(max(4000 // size**2, 5))]
        seconds, values = timed(lambda: [solved(Game(A)) for A in games])
        times = {}
        for form in peers.FORMS:
            taken, theirs = peers.cdd_games(games, form)
            agree("pycddlib", values == theirs)
            times[f"pycddlib, {form}"] = taken / len(games)
        yield _against_fastest(size, seconds / len(games), times)


def beside_highs(name: object, A: Payoffs | Doubles) -> Rows:
    seconds, value = ours(A)
    times = {}
    for method, form in product(("simplex", "ipm"), peers.FORMS):
        times[f"HiGHS {method}, {form}"], theirs = peers.highs_game(A, method, form)
        agree("HiGHS", abs(theirs - float(value)) < 1e-6)
    yield _against_fastest(name, seconds, times)


def beside_exact(name: object, A: Payoffs) -> Rows:
    seconds, value = ours(A)
    times = {}
    solvers = (("SoPlex", "soplex", peers.soplex), ("QSopt_ex", "esolver", peers.qsopt))
    for (solver_name, program, solver), form in product(solvers, peers.FORMS):
        if available(program):
            peer = f"{solver_name}, {form}"
            taken, theirs = peers.file_game(solver, A, form)
            if theirs != value:
                # The checker settles it. A peer that fails still sets the time to beat.
                verify(minimax(Game(A)).certificate)
            times[peer if theirs == value else f"{peer} (wrong value)"] = taken
    if times:
        yield _against_fastest(name, seconds, times)


def _against_fastest(name: object, seconds: float, times: dict[str, float]) -> Sequence[object]:
    peer = min(times, key=times.__getitem__)
    return name, duration(seconds), peer, duration(times[peer]), ratio(times[peer], seconds)


def rectangular(size: int) -> Rows:
    for m, n in ((10, size), (size, 10)):
        yield from beside_highs(f"{m}x{n}", random_game(m, n))


def fractional(size: int) -> Rows:
    A = random_game(size, size, denominators=[100])
    yield from beside_highs(f"{size}, hundredths", A)
    for largest in (10, 100):
        A = random_game(size, size, denominators=range(1, largest + 1))
        yield from beside_exact(f"{size}, denominators to {largest}", A)


def doubles(size: int) -> Rows:
    for law in ("uniform", "normal"):
        yield from beside_highs(f"{size}, {law}", random_doubles(size, law))


def memory(size: int) -> Rows:
    script = (
        "import resource; from benchmarks.minimax import *; "
        f"minimax(Game(random_game({size}, {size}))); "
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script]))
    yield size, f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def command_line(name: object, A: Payoffs | Doubles) -> Rows:
    seconds, _ = ours(A)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(A)
        command = [str(Path(sys.executable).with_name("exactgame")), "solve", str(path)]
        whole, _ = timed(lambda: subprocess.check_output(command), budget=2)
    yield name, duration(seconds), duration(whole), ratio(whole, seconds)


SECTIONS: dict[str, tuple[str, Sequence[str], Callable[[int], Rows], Sequence[int]]] = {
    # First, because a child process starts out with the peak of its parent.
    "memory": ("Peak memory", ("Game", "Whole process"), memory, (1000,)),
    "small": ("Small games", COMPARISON, beside_cdd, (3, 5, 10, 20, 40)),
    "float": (
        "Beside floating point",
        COMPARISON,
        lambda size: beside_highs(size, random_game(size, size)),
        (100, 200, 500, 1000),
    ),
    "doubles": ('Doubles, with `floats="binary"`', COMPARISON, doubles, (200, 500, 1000)),
    "exact": (
        "Beside exact solvers",
        COMPARISON,
        lambda size: beside_exact(size, random_game(size, size)),
        (200, 500),
    ),
    "rectangular": ("Rectangular games", COMPARISON, rectangular, (5000,)),
    "fractional": ("Fractional payoffs", COMPARISON, fractional, (100,)),
    "cli": (
        "`exactgame solve` on a CSV file, proof checked",
        ("Game", "Library", "Command", "Ratio"),
        lambda size: command_line(size, random_game(size, size)),
        (1000,),
    ),
    "cli-decimals": (
        "The same on doubles written out, beside the library on the doubles",
        ("Game", "Library", "Command", "Ratio"),
        lambda size: command_line(size, random_doubles(size, "uniform")),
        (700,),
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--sizes", nargs="+", type=int, help="in place of each section's own")
    options = parser.parse_args()
    for section in filter(options.sections.__contains__, SECTIONS):
        title, header, measure, sizes = SECTIONS[section]
        print_table(
            title, header, (row for size in options.sizes or sizes for row in measure(size))
        )


if __name__ == "__main__":
    main()
