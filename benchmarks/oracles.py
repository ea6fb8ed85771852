"""How fast `exactgame oracle` writes certified cases, start-up included."""

import subprocess
import sys
from functools import partial

from benchmarks.timing import duration, print_table, timed
from exactgame.oracles.generators.request import KINDS

STREAMS = [
    ("zero_sum --size 5", 5000),
    ("zero_sum --size 5 --difficulty planted", 2000),
    ("zero_sum --size 5 --difficulty near_ties", 2000),
    ("bimatrix --size 5", 1000),
    ("lp --size 5", 1000),
    *((kind, 1000) for kind in KINDS),
]
LARGE = [
    "zero_sum --size 500 --value 1/3 --support 100",
    "zero_sum --size 500 --value 1/3 --support 250",
    "zero_sum --size 500 --support 51x50",
    "zero_sum --size 100",
    "lp --size 50 --difficulty planted",
]


def seconds(request: str, count: int) -> float:
    command = [sys.executable, "-m", "exactgame", "oracle", *request.split(), f"--count={count}"]
    return timed(partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True))[0]


def main() -> None:
    print_table(
        "Certified cases from the command line",
        ["Request", "Cases", "Cases a second"],
        ([f"`{r}`", f"{n:,}", f"{n / seconds(r, n):,.0f}"] for r, n in STREAMS),
    )
    print_table(
        "One large certified case",
        ["Request", "Time"],
        ([f"`{request}`", duration(seconds(request, 1))] for request in LARGE),
    )


if __name__ == "__main__":
    main()
