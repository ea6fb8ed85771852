"""The fast routes of the search for a worst case."""

from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

import exactgame as eg
from benchmarks.routes import Route
from benchmarks.worst_cases import identity

WORST_CASES = "exactgame.learning.worst_cases"


def worst_gaps(size: int, rule: eg.LearningRule, rounds: int) -> Callable[[], Any]:
    return lambda: eg.worst_case(identity(size), rule, rule, rounds).by_round


ROUTES = [
    Route(
        "Frontiers in NumPy",
        "Fictitious play on the 3x3 identity, 40 rounds",
        partial(worst_gaps, 3, eg.FictitiousPlayer(None), 40),
        partial(patch, f"{WORST_CASES}.search.WIDE", 10**18),
    ),
    Route(
        "Merging by symmetry",
        "Regret matching on the 4x4 identity, 4 rounds",
        partial(worst_gaps, 4, eg.RegretMatcher(), 4),
        partial(patch, f"{WORST_CASES}.orbits.generators", lambda game, colours: []),
    ),
]
