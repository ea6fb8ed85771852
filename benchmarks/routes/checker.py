"""The checker's shortcuts."""

import random
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import inf, sqrt
from typing import Any
from unittest import mock

import exactgame as eg
from benchmarks.routes import Route
from proofs_checks import verify


def many_options() -> Callable[[], Any]:
    """Centred payoffs of equal length, so that nearly every option has a belief of its own."""
    rng, U = random.Random(0), []
    for _ in range(1000):
        half = [rng.gauss(0, 1) for _ in range(10)]
        row = rng.sample(half + [-x for x in half], 20)
        U.append([round(1000 * x / sqrt(sum(y * y for y in row))) for x in row])
    M = eg.CredalSet.from_intervals([Fraction(1, 40)] * 20, [Fraction(1, 10)] * 20)
    return partial(verify, eg.decide(U, M, "e_admissibility").certificate)


def long_play() -> Callable[[], Any]:
    rng, player = random.Random(0), eg.FictitiousPlayer()
    game = eg.Game([[rng.randint(-100, 100) for _ in range(100)] for _ in range(100)])
    played = eg.play(game, player, player, 10**100, max_runs=20_000)
    return partial(verify, eg.check_history(game, player, player, played).certificate)


ROUTES = [
    Route(
        "packed products",
        "verify E-admissibility, 1000x20",
        many_options,
        lambda: mock.patch("proofs_checks.beliefs.credal.TALL", inf),
    ),
    Route(
        "packed scores",
        "verify 20,000 runs of fictitious play, 100x100",
        long_play,
        lambda: mock.patch("proofs_checks.learning.one_belief.MANY_MOVES", inf),
    ),
]
