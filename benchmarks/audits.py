"""An audit of a floating-point answer beside a solve of the same game."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import exactgame as eg
from benchmarks.timing import duration, print_table, ratio, timed
from exactgame.oracles.audits.games import audit


def measure(name: str, payoffs: Any) -> tuple[str, ...]:
    """Each run builds its own Game, so that none gains from what an earlier one cached."""
    solving, solved = timed(lambda: eg.minimax(eg.Game(payoffs, floats="binary")))
    p, q = np.array(solved.row, float), np.array(solved.column, float)
    tolerance = 1e-12 * float(np.abs(payoffs).max())

    def judge() -> bool:
        game = eg.Game(payoffs, floats="binary")
        return audit(game, p, q, value=float(solved.value), tolerance=tolerance).holds

    auditing, passed = timed(judge)
    assert passed
    return name, duration(solving), duration(auditing), ratio(solving, auditing)


def rows() -> Iterator[tuple[str, ...]]:
    rng = np.random.default_rng(1)
    for size in (20, 100, 500):
        yield measure(f"{size}x{size} integers, array", rng.integers(-100, 101, (size, size)))
    yield measure("500x500 integers, lists", rng.integers(-100, 101, (500, 500)).tolist())
    yield measure("500x500 40-bit integers", rng.integers(-(2**39), 2**39, (500, 500)))


if __name__ == "__main__":
    print_table("Audits", ["Game", "Solve", "Audit", "Solve / audit"], rows())
