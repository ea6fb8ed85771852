"""The fast routes of the falsifier and of the exports. `benchmarks.search` times the workers."""

from itertools import count
from random import Random
from unittest import mock

import exactgame as eg
from benchmarks.routes import Route
from exactgame import spaces
from exactgame.claims.search import shrinking
from exactgame.claims.search.trials import TrialRunner
from exactgame.display import arrays


def export_as_floats():
    random = Random(0)
    game = eg.Game([[random.randrange(-99, 100) for _ in range(300)] for _ in range(300)])
    return lambda: eg.to_numpy(game.A, dtype=float).tobytes()


def sample_a_small_space():
    @eg.claim(game=spaces.games(2, 2, range(2)), exhaustive=False, samples=250)
    def has_an_equilibrium(game):
        return len(eg.equilibria(game)) > 0

    return lambda: eg.falsify(has_an_equilibrium, jobs=1)


def shrink_a_game():
    @eg.claim(game=spaces.games((2, 5), (2, 5), range(20)), exhaustive=False)
    def has_few_equilibria(game):
        return len(eg.equilibria(game)) < 5

    return lambda: eg.falsify(has_few_equilibria, jobs=1)


def judging_repeats():
    trials = TrialRunner.trials
    return mock.patch.object(TrialRunner, "trials", lambda *given: trials(*given[:-1], {}))


def forgetting_answers():
    fresh = count()
    return mock.patch.object(shrinking, "digest_of", lambda instance: next(fresh))


def by_fractions():
    return mock.patch.object(arrays, "_float_rows", list)


ROUTES = [
    Route("Floats from scaled rows", "A 300x300 game to NumPy", export_as_floats, by_fractions),
    Route("Repeated draws are skipped", "250 of 256 games", sample_a_small_space, judging_repeats),
    Route("Shrinking keeps its answers", "A game up to 5x5", shrink_a_game, forgetting_answers),
]
