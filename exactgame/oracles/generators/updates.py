"""Cases of updating an imprecise Dirichlet model."""

from fractions import Fraction

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.claims.catalogue.qdc_models.certificates import UpdatedModels
from exactgame.numbers import numeral, numerals
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import probabilities, table_json, unit, unit_vectors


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
