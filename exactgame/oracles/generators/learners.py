"""Cases about two learners: absorption, and the number of their histories."""

from itertools import product
from typing import TypeAlias

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import playable_moves
from exactgame.learning.exploration.search import count_histories
from exactgame.learning.rules.learner import Learner
from exactgame.numbers import numeral
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import (
    credal_points,
    game_tables,
    probabilities,
    table_json,
)

GameWithLearners: TypeAlias = tuple[Game, Learner, Learner]


def _learner(request: Request, draws: CaseRandom, opposing: int) -> tuple[Json, Learner]:
    rule, beta = draws.choice(("pdm", "maximality", "maximin")), draws.integer(1, 4)
    if rule == "pdm":
        M = [probabilities(request, draws, opposing, positive=True)]
        learner = Learner(PDM(beta, M[0]))
    else:
        M = credal_points(request, draws, opposing)
        learner = Learner(IDM(beta, CredalSet(M)), "maximin" if rule == "maximin" else "maximality")
    return {"rule": rule, "beta": numeral(beta), "M": table_json(M)}, learner


def _setting(request: Request, draws: CaseRandom) -> tuple[Json, GameWithLearners]:
    A, B = game_tables(request, draws)
    (first, row), (second, column) = (_learner(request, draws, k) for k in (len(A[0]), len(A)))
    given = {"A": table_json(A), "B": table_json(B), "row": first, "col": second}
    return given, (Game(A, B), row, column)


def pose_absorption(request: Request, draws: CaseRandom) -> tuple[Json, GameWithLearners]:
    """Most rounds are playable, and most profiles are equilibria, where there are any."""
    given, setting = _setting(request, draws)
    game = setting[0]
    everything = tuple(map(range, game.shape))
    history: list[list[int]] = []
    for _ in range(draws.integer(0, 4)):
        moves = playable_moves(*setting, history) if draws.integer(0, 9) else everything
        history.append([draws.choice(own) for own in moves])
    profiles = list(product(*everything))
    A, B = list(game.A.transposed()), list(game.B)
    stable = [(r, c) for r, c in profiles if A[c][r] == max(A[c]) and B[r][c] == max(B[r])]
    profile = draws.choice(stable if stable and draws.integer(0, 3) else profiles)
    return {**given, "history": history, "profile": list(profile)}, setting


def answer_absorption(given: Json, setting: GameWithLearners) -> tuple[Json, Json]:
    check = check_absorption(*setting, given["history"], given["profile"])
    expected = {
        "compatible": check.compatible,
        "equilibrium": check.equilibrium,
        "strict": check.strict,
        "next": list(map(list, check.playable)),
        "absorbed": check.holds,
        "lock_in": check.lock_in,
        "max_run": check.max_run,
    }
    return expected, check.certificate


def pose_history_count(request: Request, draws: CaseRandom) -> tuple[Json, GameWithLearners]:
    given, setting = _setting(request, draws)
    return {**given, "T": draws.integer(3, 6)}, setting


def answer_history_count(given: Json, setting: GameWithLearners) -> tuple[Json, None]:
    """The counts come from exhaustive search, for which no short proof is known."""
    return {"counts": [count_histories(*setting, t) for t in range(given["T"] + 1)]}, None
