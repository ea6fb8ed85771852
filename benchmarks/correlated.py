"""Time the correlated equilibrium of greatest welfare, beside HiGHS in floating point."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

import proofs_checks
from benchmarks.timing import duration, print_table, ratio, timed
from exactgame.games.correlated.optimum import correlated_equilibrium
from exactgame.games.game import Game

HEADER = ("Equilibrium", "Game", "Payoffs", "Support", "Solve", "Check", "HiGHS", "Speed-up")


def swaps(U: Any, cells: Any) -> Any:
    a, b = np.array(list(permutations(range(len(U)), 2))).T
    starts = np.arange(len(a) + 1) * U.shape[1]
    return sparse.csr_array(((U[b] - U[a]).ravel(), cells[a].ravel(), starts), (len(a), U.size))


def highs(A: Any, B: Any, coarse: bool, method: str) -> float:
    """The coarse program has variables for the marginals and the payoffs, which keep it sparse."""
    n = len(A)
    cells, costs, total = np.arange(n * n).reshape(n, n), -(A + B).ravel(), np.ones((1, n * n))
    if coarse:
        eye, ones = sparse.eye_array(n), np.ones((1, n))
        sums = [sparse.kron(ones, eye), A.reshape(1, -1), sparse.kron(eye, ones), B.reshape(1, -1)]
        defined = sparse.vstack(list(map(sparse.csr_array, sums)))
        equations = sparse.block_array([[total, None], [defined, -sparse.eye_array(2 * n + 2)]])
        both = sparse.block_diag([np.hstack([U, -ones.T]) for U in (A, B.T)])
        gains = sparse.hstack([sparse.csr_array((2 * n, n * n)), both])
        costs = np.append(costs, np.zeros(2 * n + 2))
    else:
        equations, gains = total, sparse.vstack([swaps(A, cells), swaps(B.T, cells.T)])
    bounds = [(0, None)] * (n * n) + [(None, None)] * (len(costs) - n * n)
    zeros, unit = np.zeros(gains.shape[0]), np.eye(1, equations.shape[0])[0]
    return -float(linprog(costs, gains, zeros, equations, unit, bounds, method=method).fun)


def measure(sizes: list[int], opposed: list[float]) -> Iterator[tuple[object, ...]]:
    """The more the payoffs are opposed, the more profiles an equilibrium must use."""
    correlated_equilibrium(Game(np.eye(30)))  # loads FLINT and HiGHS
    for coarse, share, size, whole in product((False, True), opposed, sizes, (True, False)):
        A, noise = np.random.default_rng(size).uniform(-100, 100, (2, size, size))
        B = (1 - share) * noise - share * A
        A, B = (A.round(), B.round()) if whole else (A, B)
        game = Game(A, B, floats="binary")
        ours, found = timed(partial(correlated_equilibrium, game, coarse=coarse))
        checking, _ = timed(partial(proofs_checks.verify, found.certificate))
        theirs, value = min(
            timed(partial(highs, A, B, coarse, method)) for method in ("highs-ds", "highs-ipm")
        )
        assert abs(value - found.value) < 1e-5
        yield (
            "coarse" if coarse else "correlated",
            f"{size}x{size}, opposed {share}",
            "integers" if whole else "doubles",
            sum(weight > 0 for row in found.distribution for weight in row),
            *map(duration, (ours, checking, theirs)),
            ratio(theirs, ours),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[10, 20, 30, 50])
    parser.add_argument("--opposed", nargs="+", type=float, default=[0, 0.5])
    options = parser.parse_args()
    print_table("Correlated equilibria", HEADER, measure(options.sizes, options.opposed))


if __name__ == "__main__":
    main()
