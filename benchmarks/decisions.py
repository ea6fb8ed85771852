"""Time E-admissibility and maximality against a loop of SciPy's `linprog`, one call an option."""

import argparse
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import linprog  # type: ignore[import-untyped]

import exactgame as eg
import proofs_checks
from benchmarks.timing import duration, print_table, ratio, timed
from exactgame.beliefs.criteria.decide import Choice, decide

HEADER = ("Case", "Criterion", "Chosen", "exactgame", "Checked too", "SciPy", "Ratio", "Checked")


def cases(rng: np.random.Generator) -> Iterator[tuple[str, Any, Any]]:
    """Payoffs, and either one interval for every outcome or counts in proportion to points."""
    interval = Fraction(1, 40), Fraction(1, 10)
    U = rng.integers(-100, 101, (1000, 20))
    yield "1000x20, intervals", U, interval
    yield "1000x20, 50 points", U, rng.multinomial(100, [1 / 20] * 20, 50)
    # Centred payoffs of equal length: nearly every option is best somewhere.
    centred = U - U.mean(axis=1, keepdims=True)
    level = np.rint(1000 * centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(int)
    yield "1000x20, most survive", level, interval
    yield "100x10, intervals", U[:100, :10], (Fraction(1, 20), Fraction(1, 5))
    yield (
        "200x100, intervals",
        rng.integers(-100, 101, (200, 100)),
        (Fraction(1, 200), Fraction(1, 50)),
    )


def ours(U: Any, beliefs: Any, criterion: str) -> Choice:
    if isinstance(beliefs, tuple):
        M = eg.CredalSet.from_intervals(*([end] * U.shape[1] for end in beliefs))
    else:
        M = eg.CredalSet([[Fraction(n, sum(row)) for n in row] for row in beliefs.tolist()])
    return decide(U, M, criterion)


def checked(U: Any, beliefs: Any, criterion: str) -> None:
    proofs_checks.verify(ours(U, beliefs, criterion).certificate)


def scipy_loop(U: Any, beliefs: Any, criterion: str) -> tuple[int, ...] | None:
    """E-admissibility is a feasibility program for each option.

    Maximality needs more than one program an option. The loop solves just one, the lower
    expectation of the strongest rival's lead, so its time is a floor and it gives no answer.
    """
    bounds = tuple(map(float, beliefs)) if isinstance(beliefs, tuple) else (0, None)
    table = U if isinstance(beliefs, tuple) else U @ (beliefs.T / beliefs.sum(axis=1))
    solve = partial(linprog, A_eq=np.ones((1, table.shape[1])), b_eq=[1], bounds=bounds)
    if criterion == "maximality":
        strongest = table[table.sum(axis=1).argmax()]
        for row in table:
            solve(strongest - row)
        return None
    nothing, zeros = np.zeros(table.shape[1]), np.zeros(len(table))
    return tuple(a for a, row in enumerate(table) if solve(nothing, table - row, zeros).status == 0)


def rows(seed: int, count: int | None) -> Iterator[tuple[object, ...]]:
    for name, U, beliefs in list(cases(np.random.default_rng(seed)))[:count]:
        for criterion in ("e_admissibility", "maximality"):
            own, choice = timed(partial(ours, U, beliefs, criterion))
            whole, _ = timed(partial(checked, U, beliefs, criterion))
            peer, answer = timed(partial(scipy_loop, U, beliefs, criterion))
            differs = "" if answer in (None, choice.chosen) else " (SciPy differs)"
            times = *map(duration, (own, whole, peer)), ratio(peer, own), ratio(peer, whole)
            yield name, criterion, f"{len(choice.chosen)}{differs}", *times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, help="run only the first so many")
    arguments = parser.parse_args()
    print_table("Decisions", HEADER, rows(arguments.seed, arguments.cases))


if __name__ == "__main__":
    main()
