"""Time `one_equilibrium` on random bimatrix games, beside QuantEcon's floating-point paths."""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from statistics import median

import proofs_checks
from benchmarks.timing import available, duration, print_table, ratio, timed
from exactgame.games.game import Game
from exactgame.games.nash.lemke_howson import one_equilibrium

HEADER = ("Size", "Games", "Median", "Slowest", "QuantEcon median", "Slowest", "Ratio of totals")


def quantecon(A: list[list[int]], B: list[list[int]]) -> float:
    """The path from label 0, which QuantEcon leaves unfinished after a million pivots."""
    import numpy as np
    from quantecon import game_theory

    game = game_theory.NormalFormGame(np.stack([A, B], axis=-1).astype(float))
    game_theory.lemke_howson(game, max_iter=1)  # compiles
    return timed(partial(game_theory.lemke_howson, game), 0)[0]


def measure(sizes: list[int], seeds: int) -> Iterator[tuple[object, ...]]:
    one_equilibrium(Game([[1] * 30] * 30))  # loads NumPy and FLINT
    for size in sizes:
        ours, theirs = [], []
        for seed in range(seeds):
            rng = random.Random(seed)
            A, B = (
                [[rng.randint(-100, 100) for _ in range(size)] for _ in range(size)] for _ in "AB"
            )
            seconds, found = timed(partial(one_equilibrium, Game(A, B)), 0)
            assert proofs_checks.verify(found.certificate).claim["equilibrium"]
            ours.append(seconds)
            if available("quantecon", module=True):
                theirs.append(quantecon(A, B))
        peer = ["-"] * 3
        if theirs:
            peer = [duration(median(theirs)), duration(max(theirs)), ratio(sum(theirs), sum(ours))]
        yield f"{size}x{size}", seeds, duration(median(ours)), duration(max(ours)), *peer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[50, 100])
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    print_table("One equilibrium", HEADER, measure(options.sizes, options.seeds))


if __name__ == "__main__":
    main()
