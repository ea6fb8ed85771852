"""Weighted majority: a verdict, its certificate and the check, beside an unproved NumPy run.

Run as `python -m benchmarks.experts [ROUNDS]`.
"""

import sys
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

import proofs_checks
from benchmarks.timing import duration, print_table, timed
from exactgame.learning.experts.majority import WeightedMajority, weighted_majority
from exactgame.learning.experts.weights import Update

EXPERTS = 100
EPSILON = Fraction(1, 100)
UPDATES: tuple[Update, ...] = ("power", "linear")


def inputs(rounds: int) -> Iterator[tuple[str, Any, int]]:
    """Each kind of input, with its g_max."""
    rng = np.random.default_rng(1)
    whole = rng.integers(0, 101, (rounds, EXPERTS))
    yield "integer array", whole, 100
    yield "lists of ints", whole.tolist(), 100
    yield "doubles, 53 bits each", rng.random((rounds, EXPERTS)), 1
    fractions = np.array([Fraction(k, 100 + k % 7) for k in range(101)])
    yield "lists of Fractions", fractions[whole].tolist(), 1


def in_floats(gains: Any, g_max: int, update: Update) -> float:
    """The expected gain as a floating-point script finds it, one round at a time."""
    weights, total, epsilon = np.ones(EXPERTS), 0.0, float(EPSILON)
    for row in np.asarray(gains, float):
        weights /= weights.sum()
        total += weights @ row
        x = row / g_max
        weights *= (1 + epsilon) ** x if update == "power" else 1 + epsilon * x
    return total


def measure(gains: Any, g_max: int, update: Update) -> list[str]:
    def decide() -> WeightedMajority:
        run = weighted_majority(gains, EPSILON, g_max, update, floats="binary")
        assert run.holds
        return run

    peer, estimate = timed(lambda: in_floats(gains, g_max, update))
    verdict, run = timed(decide)
    assert abs(float(run.enclosure) - estimate) < 1e-6 * estimate
    writing, certificate = timed(lambda: run.certificate)
    checking, _ = timed(lambda: proofs_checks.verify(certificate))
    return list(map(duration, (peer, verdict, writing, checking)))


def main(rounds: int = 100_000) -> None:
    print_table(
        f"Weighted majority, {EXPERTS} experts and {rounds:,} rounds",
        ["Gains", "Update", "NumPy, no proof", "Verdict", "Certificate", "Check"],
        (
            [name, update, *measure(gains, g_max, update)]
            for name, gains, g_max in inputs(rounds)
            for update in UPDATES
        ),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
