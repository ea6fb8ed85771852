"""Cases about learners: updating a model, absorption, and the number of their histories."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, TypeAlias

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.hulls import Hull
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.rules.codec import form_for
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.pair import Order, Pair, read_order
from exactgame.learning.rules.rule import LearningRule
from exactgame.matrices import Matrix
from exactgame.numbers import numeral, numerals
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import (
    credal_points,
    game_tables,
    probabilities,
    table_json,
    unit,
    unit_vectors,
)

GameWithLearners: TypeAlias = tuple[Game, LearningRule, LearningRule]


def stated_setting(given: Mapping[str, Any]) -> GameWithLearners:
    """The game and the learners of a case's input."""
    return Game(given["A"], given["B"]), _stated_rule(given["row"]), _stated_rule(given["col"])


def stated_order(given: Mapping[str, Any]) -> Order:
    return read_order(given.get("order", "simultaneous"))


def _stated_rule(stated: Any) -> LearningRule:
    form = form_for(stated["rule"]) if isinstance(stated, Mapping) else None
    if form is not None and set(form.required) == {"beta", "prior"}:
        values = {"beta": stated["beta"], "prior": CredalSet(stated["M"])}
    elif form is not None and not form.required and set(stated) <= {"rule", *form.optional}:
        values = {key: stated[key] for key in form.optional if key in stated}
    else:
        raise InputError.at(
            "input",
            "a learner is an object with a Dirichlet rule, beta and M, "
            "or with the rule fictitious or regret and its options",
        )
    rule: LearningRule = form.build(**values)
    return rule


def _standard_rule(draws: CaseRandom, own: int, opposing: int) -> Json:
    if not draws.integer(0, 3):
        return {"rule": "regret", "plus": draws.choice((False, True))}
    options: Json = {
        "weights": numerals(draws.integers(opposing, 0, 4)),
        "memory": draws.integer(1, 6),
        "discount": draws.choice(("1/2", "3/4", "7/8")),
    }
    kept = {name: value for name, value in options.items() if draws.integer(0, 1)}
    opening = None if "weights" in kept else draws.integer(0, own - 1)
    return {"rule": "fictitious", "opening": opening, **kept}


def _learner(request: Request, draws: CaseRandom, opposing: int) -> Json:
    rule, beta = draws.choice(("pdm", "maximality", "maximin")), draws.integer(1, 4)
    if rule == "pdm":
        M = [probabilities(request, draws, opposing, positive=True)]
    else:
        M = credal_points(request, draws, opposing)
    return {"rule": rule, "beta": beta, "M": M}


def _setting(request: Request, draws: CaseRandom) -> tuple[Json, GameWithLearners]:
    A, B = game_tables(request, draws)
    given: Json = {"A": table_json(A), "B": table_json(B)}
    if request.order != "simultaneous":
        given["order"] = request.order
    if request.learners != "dirichlet":
        given["row"] = _standard_rule(draws, len(A), len(A[0]))
        given["col"] = _standard_rule(draws, len(A[0]), len(A))
        return given, stated_setting(given)
    row, column = (_learner(request, draws, opposing) for opposing in (len(A[0]), len(A)))
    for key, drawn in (("row", row), ("col", column)):
        given[key] = drawn | {"beta": numeral(drawn["beta"]), "M": table_json(drawn["M"])}
    return given, (Game(A, B), _drawn_rule(row), _drawn_rule(column))


def _drawn_rule(drawn: Json) -> Learner:
    if drawn["rule"] == "pdm":
        return Learner(PDM(drawn["beta"], drawn["M"][0]))
    prior = CredalSet.of_kind(Hull(Matrix.of(drawn["M"])))
    return Learner(IDM(drawn["beta"], prior), drawn["rule"])


def pose_absorption(request: Request, draws: CaseRandom) -> tuple[Json, GameWithLearners]:
    """Most rounds are playable, and most profiles are equilibria, where there are any."""
    given, setting = _setting(request, draws)
    game = setting[0]
    everything = tuple(map(range, game.shape))
    history: list[list[int]] = []
    pair = Pair(*setting, request.order)
    state = pair.start()
    # The other rules may have openings, which absorption must follow.
    for played in range(draws.integer(int(request.learners != "dirichlet"), 4)):
        if draws.integer(0, 9):
            row = draws.choice(pair.rows(state, played))
            column = draws.choice(pair.columns(state, row, played))
        else:
            row, column = map(draws.choice, everything)
        history.append([row, column])
        state = pair.after(state, (row, column), played)
    profiles = list(product(*everything))
    A, B = list(zip(*game.A.integers)), game.B.integers
    stable = [(r, c) for r, c in profiles if A[c][r] == max(A[c]) and B[r][c] == max(B[r])]
    profile = draws.choice(stable if stable and draws.integer(0, 3) else profiles)
    return {**given, "history": history, "profile": list(profile)}, setting


def answer_absorption(given: Json, setting: GameWithLearners) -> tuple[Json, Json | None]:
    check = check_absorption(
        *setting, given["history"], given["profile"], order=stated_order(given)
    )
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
    from exactgame.learning.exploration.search import count_histories

    count = partial(count_histories, *setting, order=stated_order(given))
    return {"counts": list(map(count, range(given["T"] + 1)))}, None


def pose_play(request: Request, draws: CaseRandom) -> tuple[Json, GameWithLearners]:
    given, setting = _setting(request, draws)
    return {**given, "T": draws.integer(10, 40)}, setting


def answer_play(given: Json, setting: GameWithLearners) -> tuple[Json, Json | None]:
    """Ties go to the lowest move."""
    from exactgame.learning.play.result import play

    played = play(*setting, given["T"], order=stated_order(given))
    return {"history": list(map(list, played))}, played.certificate


def pose_idm_update(request: Request, draws: CaseRandom) -> tuple[Json, IDM]:
    points, outcomes = request.shape(draws)
    M = [probabilities(request, draws, outcomes, positive=True) for _ in range(points)]
    if request.difficulty == "boundary":
        corners = min(draws.integer(1, points), outcomes)
        M[:corners] = unit_vectors(outcomes)[:corners]
    elif request.difficulty != "random":
        M[-1] = M[0].copy()
        if request.difficulty == "near_ties":
            # Half of the greatest share keeps the point within the simplex, however few the bits.
            j = M[0].index(max(M[0]))
            step = min(request.gap, Fraction(M[0][j], 2))
            M[-1][j] -= step
            M[-1][j - 1] += step
    beta = Fraction(draws.choice((1, 2, 4, 10)), 2) * unit(request, draws)
    counts = draws.shares(outcomes, draws.integer(0, 12))
    return {"beta": numeral(beta), "M": table_json(M), "counts": counts}, IDM(beta, CredalSet(M))


def answer_idm_update(given: Json, prior: IDM) -> tuple[Json, Json | None]:
    from exactgame.claims.catalogue.qdc_models.certificates import UpdatedModels

    counts = given["counts"]
    posterior = prior.update(counts)
    updated = posterior.credal_set
    expected = {
        "beta": numeral(posterior.beta),
        "M": list(map(numerals, updated.points)),
        "lower": numerals(updated.lower_probabilities),
        "upper": numerals(updated.upper_probabilities),
        "lower_likelihood": numeral(prior.lower_likelihood(counts)),
    }
    means = prior.credal_set.points
    if not all(map(all, means)):
        return expected, None  # a point on the boundary is the mean of no Dirichlet density
    return expected, UpdatedModels(
        tuple(PDM(prior.beta, rho) for rho in means), tuple(counts)
    ).certificate
