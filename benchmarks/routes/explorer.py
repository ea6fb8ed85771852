"""The fast routes of the explorer, of weighted majority, of audits and of spaces."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings

import exactgame as eg
from benchmarks.explore import games, learner, reaches
from benchmarks.routes import Route
from exactgame import testing
from exactgame.oracles.audits.cases import audit_case

Job = Callable[[], Any]

EXPLORATION = "exactgame.learning.exploration"
EXPERTS = "exactgame.learning.experts"
AUDITS = "exactgame.oracles.audits"
NEVER = 10**18  # as a threshold


def counting(name: str, rounds: int) -> Job:
    game = games(0)[name]
    both = learner("maximality", game.shape[0])
    return partial(eg.count_histories, game, both, both, rounds)


def reaching(rounds: int, count: int) -> Job:
    return partial(reaches, games(0)["rps"], learner("maximality", 3), rounds, count)


def verdict(gains: Any) -> Job:
    return lambda: eg.weighted_majority(gains, "1/10", 100, floats="binary").holds


def certifying(gains: Any) -> Job:
    run = eg.weighted_majority(gains, "1/10", 100)
    return lambda: run.certificate


def whole_gains() -> Any:
    return np.random.default_rng(0).integers(0, 101, (2000, 100))


def float_gains() -> Any:
    return np.random.default_rng(0).random((2000, 100))


def rounded_solution(size: int) -> tuple[eg.Game, list[float], list[float]]:
    rng = Random(0)
    game = eg.Game([[rng.randint(-99, 99) for _ in range(size)] for _ in range(size)])
    solved = eg.minimax(game)
    return game, list(map(float, solved.row)), list(map(float, solved.column))


def regret(size: int) -> Job:
    rng = np.random.default_rng(0)
    game = eg.Game(rng.integers(-99, 100, (size, size)))
    p, q = rng.dirichlet([1] * size, 2)
    return lambda: eg.audit(game, p, q).regret


def nearest(size: int) -> Job:
    answer = rounded_solution(size)
    return lambda: eg.audit(*answer).exact


def stored_value(size: int) -> Job:
    case = next(eg.oracle_cases("zero_sum", size=size, support=size // 5))
    return lambda: audit_case(case, {"value": case.expected["value"]}).holds


def drawing() -> Job:
    @settings(max_examples=100, database=None, derandomize=True, deadline=None)
    @given(testing.games(8, 8))
    def draw(game: eg.Game) -> None:
        assert game.shape == (8, 8)

    return draw


def switch(target: str, value: object) -> Callable[[], Any]:
    return partial(patch, target, value)


ROUTES = [
    Route(
        "The search on packed counts",
        "Count rock-paper-scissors, 20 rounds",
        partial(counting, "rps", 20),
        switch(f"{EXPLORATION}.search.goes_by_counts", lambda setting: False),
    ),
    Route(
        "Layers of the search in NumPy",
        "Count rock-paper-scissors, 30 rounds",
        partial(counting, "rps", 30),
        switch(f"{EXPLORATION}.packed.narrow.WIDE", NEVER),
    ),
    Route(
        "Marking the states reached on a grid",
        "Count rock-paper-scissors, 60 rounds",
        partial(counting, "rps", 60),
        switch(f"{EXPLORATION}.packed.wide.CELLS_A_STATE", 0),
    ),
    Route(
        "Regions of counts with the same playable moves",
        "Count rock-paper-scissors, 30 rounds",
        partial(counting, "rps", 30),
        switch(f"{EXPLORATION}.packed.regions.MOST_MOVES", 0),
    ),
    Route(
        "Dropping states that cannot lead to a witness",
        "Reach a count in rock-paper-scissors, 60 rounds",
        partial(reaching, 60, 45),
        switch(f"{EXPLORATION}.search.PRUNING_PERIOD", 1),
    ),
    Route(
        "Weighted majority in doubles with an error bound",
        "100 experts, 2,000 rounds",
        lambda: verdict(whole_gains()),
        switch(f"{EXPERTS}.majority.LARGE", NEVER),
    ),
    Route(
        "Reading gains that are doubles as an array",
        "100 experts, 2,000 rounds",
        lambda: verdict(float_gains()),
        switch("exactgame.matrix_input.floats.float_cells", lambda *_: None),
    ),
    Route(
        "Keeping listed gains in an array",
        "100 experts, 2,000 rounds",
        lambda: verdict(whole_gains().tolist()),
        switch(f"{EXPERTS}.gain_table.LARGE", NEVER),
    ),
    Route(
        "A table of numerals for gains that repeat",
        "Certificate for 100 experts, 2,000 rounds",
        lambda: certifying(whole_gains()),
        switch(f"{EXPERTS}.gain_table._REPEATS", NEVER),
    ),
    Route(
        "An audit's payoffs by a product of 16-bit digits",
        "Regret of doubles, 300x300",
        partial(regret, 300),
        switch(f"{AUDITS}.payoffs._ARRAY_CELLS", NEVER),
    ),
    Route(
        "A rank test for the only optimum",
        "The equilibrium nearest to doubles, 40x40",
        partial(nearest, 40),
        switch(f"{AUDITS}.nearest._is_only_optimum", lambda game, found: False),
    ),
    Route(
        "A case's stored strategies in place of a solve",
        "Audit of a value, 300x300",
        partial(stored_value, 300),
        switch(f"{AUDITS}.kinds._value", lambda game, hint: eg.minimax(game).value),
    ),
    Route(
        "Hypothesis draws a row as bytes",
        "100 games, 8x8",
        drawing,
        switch("exactgame.spaces.choosers._BYTE_OPTIONS", 0),
    ),
]
