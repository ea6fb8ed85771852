"""Hypothesis strategies and pytest assertions, for the tests of any solver."""

from exactgame.claims.search.falsifier import assert_holds
from exactgame.testing.assertions import (
    assert_all_equilibria,
    assert_equilibrium,
    assert_lp_solution,
    assert_minimax,
)
from exactgame.testing.strategies import (
    Play,
    compatible_histories,
    credal_sets,
    games,
    learners,
    mixed_strategies,
    payoffs,
    plays,
    programs,
)

__all__ = [
    "Play",
    "assert_all_equilibria",
    "assert_equilibrium",
    "assert_holds",
    "assert_lp_solution",
    "assert_minimax",
    "compatible_histories",
    "credal_sets",
    "games",
    "learners",
    "mixed_strategies",
    "payoffs",
    "plays",
    "programs",
]
