"""Dense programs through `linprog`, beside SciPy's in floating point at its best settings."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.optimize import linprog

import exactgame as eg
from benchmarks.timing import duration, print_table, ratio, timed

HEADER = ("Program", "Size", "Numbers", "Non-zeros of x", "exactgame", "SciPy", "Speed-up")
FORMS = ("packing", "covering", "signed", "equations", "boxed", "free", "mixed")
NUMBERS = ("integers", "uniform", "normal")


def dense_program(form: str, m: int, n: int, numbers: str, seed: int = 0) -> dict[str, Any]:
    """Arguments of `linprog`. A feasible point and feasible prices are planted, but no optimum."""
    random = np.random.default_rng(seed)

    def draw(*shape: int) -> Any:
        if numbers == "integers":
            return random.integers(-100, 101, shape)
        return random.uniform(-1, 1, shape) if numbers == "uniform" else random.normal(size=shape)

    # Equations need more columns than rows to leave a choice, and free variables more rows.
    m, n = min(m, n // 2) if form == "equations" else m, min(n, m // 2) if form == "free" else n
    A = draw(m, n)
    if form in ("packing", "covering"):
        sign, middle = 1 if form == "packing" else -1, 100 if numbers == "integers" else 1
        b, c = n * (abs(draw(m)) + 5 * middle), abs(draw(n)) + 5 * middle
        return {"c": -sign * c, "A_ub": sign * abs(A), "b_ub": sign * b}
    equations = {"equations": m, "mixed": min(m, n) // 4}.get(form, 0)
    kinds = {"boxed": [(0, 3)], "free": [(None, None)], "mixed": [(0, None), (-1, 3), (None, None)]}
    ends = kinds.get(form, [(0, None)])
    bounds = [ends[j % len(ends)] for j in range(n)]
    x, y = random.integers(0, 3, n), random.integers(0, 3, m)
    b = A @ x + abs(draw(m)) * (np.arange(m) >= equations) * 10
    c = abs(draw(n)) * [10 * (low is not None) for low, _ in bounds] - y @ A
    given = {"c": c, "bounds": bounds}
    if equations:
        given |= {"A_eq": A[:equations], "b_eq": b[:equations]}
    return given | ({} if form == "equations" else {"A_ub": A[equations:], "b_ub": b[equations:]})


def measure(forms: list[str], sizes: list[str], kinds: list[str]) -> Iterator[tuple[object, ...]]:
    eg.linprog(**dense_program("signed", 60, 60, "integers"))  # loads the libraries
    for form, size, numbers in product(forms, sizes, kinds):
        m, n = map(int, size.split("x"))
        given = dense_program(form, m, n, numbers)
        ours, found = timed(partial(eg.linprog, **given, floats="binary"))
        theirs, peer = min(
            (
                timed(partial(linprog, **given, method=method, options={"presolve": False}))
                for method in ("highs-ds", "highs-ipm")
            ),
            key=lambda run: run[0],
        )
        assert found.x and abs(peer.fun - found.objective) <= 1e-6 * max(1, abs(peer.fun))
        shape = f"{len(found.program.rows)}x{len(found.x)}"
        times = duration(ours), duration(theirs), ratio(theirs, ours)
        yield form, shape, numbers, sum(map(bool, found.x)), *times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)
    parser.add_argument("--sizes", nargs="+", default=["100x100", "500x500"], metavar="MxN")
    parser.add_argument("--numbers", nargs="+", choices=NUMBERS, default=NUMBERS)
    options = parser.parse_args()
    print_table("Dense programs", HEADER, measure(options.forms, options.sizes, options.numbers))


if __name__ == "__main__":
    main()
