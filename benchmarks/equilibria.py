"""All extreme equilibria of random bimatrix games, against lrsnash (a whole process)."""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from benchmarks.peers import Payoffs
from benchmarks.timing import available, duration, print_table, ratio, timed
from exactgame import Game
from exactgame.games.nash.equilibria import equilibria

Profiles = set[tuple[tuple[Fraction, ...], tuple[Fraction, ...]]]

# Rows x columns x the largest size of a payoff. With 1, the games are highly degenerate.
CASES = """3x3x100 6x6x100 10x10x100 12x12x100 14x14x100 16x16x100 4x40x100 4x200x100 8x16x100
6x6x1 10x10x1"""


def ours(A: Payoffs, B: Payoffs) -> tuple[float, Profiles]:
    seconds, found = timed(lambda: list(equilibria(Game(A, B))))
    return seconds, {(equilibrium.row, equilibrium.column) for equilibrium in found}


def lrsnash(A: Payoffs, B: Payoffs) -> tuple[float, Profiles]:
    tables = ("\n".join(" ".join(map(str, row)) for row in table) for table in (A, B))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game")
        path.write_text("\n\n".join([f"{len(A)} {len(A[0])}", *tables, ""]))
        seconds, run = timed(
            lambda: subprocess.run(["lrsnash", path], capture_output=True, text=True, check=True)
        )
    # Lines are "player weights payoff": some column strategies, then the row strategy they meet.
    found: Profiles = set()
    columns = []
    for player, *numbers in filter(None, map(str.split, run.stdout.splitlines())):
        if player == "2":
            columns.append(tuple(map(Fraction, numbers[:-1])))
        elif player == "1":
            found |= {(tuple(map(Fraction, numbers[:-1])), column) for column in columns}
            columns = []
    return seconds, found


def random_games(case: str, games: int) -> Iterator[tuple[Payoffs, Payoffs]]:
    m, n, size = map(int, case.split("x"))
    rng = random.Random(case)
    for _ in range(games):
        A, B = ([[rng.randint(-size, size) for _ in range(n)] for _ in range(m)] for _ in "AB")
        yield A, B


def alone(case: str, games: int) -> Iterator[tuple[object, ...]]:
    """For games too large for lrsnash. The peak is that of this process so far."""
    for A, B in random_games(case, games):
        seconds, found = ours(A, B)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
        yield case, len(found), duration(seconds), f"{megabytes:.0f} MB"


def measure(cases: list[str], games: int) -> Iterator[tuple[object, ...]]:
    for case in cases:
        m, n, size = map(int, case.split("x"))
        own_total, peer_total, count = 0.0, 0.0, 0
        for A, B in random_games(case, games):
            seconds, found = ours(A, B)
            own_total, count = own_total + seconds, count + len(found)
            if available("lrsnash"):
                seconds, expected = lrsnash(A, B)
                assert found == expected
                peer_total += seconds
        peer = (duration(peer_total), ratio(peer_total, own_total)) if peer_total else ("", "")
        yield f"{m}x{n}", f"±{size}", count, duration(own_total), *peer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", default=CASES.split(), metavar="MxNxPAYOFF")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument(
        "--large", nargs="?", const="22x22x100", help="time and memory of one case, with no peer"
    )
    options = parser.parse_args()
    if options.large:
        columns = ("Game", "Equilibria", "exactgame", "Peak memory")
        print_table("All extreme equilibria", columns, alone(options.large, options.games))
        return
    header = ("Game", "Payoffs", "Equilibria", "exactgame", "lrsnash", "Ratio")
    title = f"All extreme equilibria: totals of {options.games} games"
    print_table(title, header, measure(options.cases, options.games))


if __name__ == "__main__":
    main()
