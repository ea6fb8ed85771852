"""Sets of instances: listed smallest first, or drawn as Hypothesis strategies."""

from exactgame.spaces.classes import nondegenerate_games, potential_games, symmetric_games
from exactgame.spaces.distributions import (
    beliefs,
    counts,
    credal_sets,
    learners,
    strategies,
    strengths,
)
from exactgame.spaces.product import Product, instances
from exactgame.spaces.scalars import derived, integers, one_of, rationals
from exactgame.spaces.sequences import gains, histories, profiles
from exactgame.spaces.space import Space, box
from exactgame.spaces.standard_rules import fictitious_players, regret_matchers
from exactgame.spaces.tables import games, payoffs, programs

__all__ = [
    "Product",
    "Space",
    "beliefs",
    "box",
    "counts",
    "credal_sets",
    "derived",
    "fictitious_players",
    "gains",
    "games",
    "histories",
    "instances",
    "integers",
    "learners",
    "nondegenerate_games",
    "one_of",
    "payoffs",
    "potential_games",
    "profiles",
    "programs",
    "rationals",
    "regret_matchers",
    "strategies",
    "strengths",
    "symmetric_games",
]
