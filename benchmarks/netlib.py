"""MPS files, such as Netlib's, beside the faster of exact SoPlex and QSopt_ex; reading included."""

import argparse
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

from benchmarks.peers import qsopt, soplex
from benchmarks.timing import available, duration, print_table, timed
from exactgame.formats.programs.files import read_lp
from exactgame.lp.solve import solve_lp

HEADER = ("Problem", "Size", "exactgame", "SoPlex", "QSopt_ex", "Ratio", "Command", "Ratio")


def compare(path: Path, command_line: bool) -> tuple[list[str], list[float]]:
    """A row of the table; and the best peer's time over the library's, and over the command's."""
    seconds, result = timed(lambda: solve_lp(read_lp(path)))
    program = result.program
    peers = {}
    for name, run in (("soplex", soplex), ("esolver", qsopt)):
        if available(name):
            peers[name], optimum = run(path)
            # The peers leave out an objective constant, or differ on its sign.
            if result.objective not in (None, optimum) and not program.constant:
                print(f"{path.name}: {name} gives another answer", file=sys.stderr)
    ours = [seconds]
    if command_line:
        command = [sys.executable, "-m", "exactgame", "solve", str(path)]
        ours.append(timed(lambda: subprocess.run(command, capture_output=True, check=True))[0])
    ratios = [min(peers.values()) / time for time in ours]
    cells = [path.stem, f"{len(program.rows)} x {len(program.objective)}", duration(seconds)]
    cells += [duration(peers[name]) if name in peers else "" for name in ("soplex", "esolver")]
    cells.append(f"{ratios[0]:.2f}x")
    cells += [duration(ours[1]), f"{ratios[1]:.2f}x"] if command_line else ["", ""]
    return cells, ratios


def rows(paths: Sequence[Path], command_line: bool) -> Iterator[list[str]]:
    measured = []
    for path in paths:
        cells, ratios = compare(path, command_line)
        measured.append(ratios)
        yield cells
    for label, summary in (("Geometric mean", geometric_mean), ("Worst", min)):
        library, *command = (f"{summary(column):.2f}x" for column in zip(*measured))
        yield [label, "", "", "", "", library, "", "".join(command)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="MPS files, or folders of them")
    parser.add_argument("--library-only", action="store_true", help="do not time the command")
    options = parser.parse_args()
    paths = [f for p in options.paths for f in (sorted(p.rglob("*.mps")) if p.is_dir() else [p])]
    if not paths or not (available("soplex") or available("esolver")):
        parser.error("at least one MPS file and one peer are needed")
    solve_lp(read_lp(paths[0]))  # Imports are paid for in the command's column.
    print_table("Sparse programs", HEADER, rows(paths, not options.library_only))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak // (2**20 if sys.platform == 'darwin' else 2**10)} MB")


if __name__ == "__main__":
    main()
