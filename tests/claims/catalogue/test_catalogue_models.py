from fractions import Fraction
from math import prod

import pytest

import exactgame as eg
from exactgame import spaces
from exactgame.claims.catalogue.qdc_decisions.definitions import expectation
from exactgame.claims.catalogue.qdc_models import definitions, gambles
from exactgame.claims.catalogue.qdc_models import updating as updates
from exactgame.claims.catalogue.qdc_models.entries import ENTRIES
from exactgame.claims.search.falsifier import falsify
from tests.support import verified

FALSE = {"qdc.conjugacy", "qdc.shrinking"}
TRUE_CLAIMS = {claim: e.id for e in ENTRIES if e.id not in FALSE for claim in e.claims}
PAYOFF = gambles.payoff


def squared_chances(U, p, q):
    return PAYOFF(U, p, [y * y for y in q])


def greatest_entry(points):
    return max(map(max, points))


def prior_of_strength_one(b, mean, counts):
    return definitions.moved(1, mean, counts)


def without_reinforcement(b, mean, counts):
    return prod(share**count for share, count in zip(mean, counts))


def only_at_vertices(q, model):
    return q in model.credal_set.vertices


def faster_contraction(b, n):
    return b / (b + 2 * sum(n))


class DroppingIDM(eg.IDM):
    """Drops the vertices under which the counts have probability zero."""

    def update(self, counts):
        points = self.credal_set.points
        kept = [v for v in points if definitions.counts_chance(self.beta, v, counts)]
        return eg.IDM(self.beta, kept or points).update(counts)


# One notion in the statement is replaced by a near miss.
REPLACED = {
    gambles.expected_payoff: (gambles, "payoff", squared_chances),
    gambles.evaluation_gambles: (gambles, "payoff", squared_chances),
    gambles.prevision_through_mean: (gambles, "payoff", squared_chances),
    gambles.norms_agree: (gambles, "spread", greatest_entry),
    gambles.strategy_gambles: (gambles, "spread", greatest_entry),
    gambles.dirichlet_integrals: (gambles, "multinomial", lambda n: 1),
    gambles.positive_likelihood: (gambles, "counts_chance", without_reinforcement),
    gambles.lower_envelope: (gambles, "linear_prevision", lambda m, g: expectation(g, m.rho) ** 2),
    gambles.dominating_means: (gambles, "dominates", only_at_vertices),
    gambles.hull_is_filled: (gambles, "dominates", only_at_vertices),
    updates.conjugate_densities: (updates, "integral", lambda exponents: 1),
    updates.precise_update: (updates, "moved", prior_of_strength_one),
    updates.imprecise_update: (updates, "moved", prior_of_strength_one),
    updates.least_likelihood: (updates, "counts_chance", without_reinforcement),
    updates.regular_extension: (updates, "IDM", DroppingIDM),
    updates.similar_sets: (updates, "contraction", faster_contraction),
    updates.close_in_the_limit: (updates, "contraction", lambda b, n: b / (b + 20 * sum(n))),
}
# One hypothesis is dropped.
WIDENED = {
    updates.ignorant_likelihood: {"premise": None},
    updates.closer_at_equal_strength: {"premise": None},
    updates.one_vertex: {"M": spaces.credal_sets(points=2, weights=2, interior=True)},
}


def each(claims):
    return pytest.mark.parametrize("claim", claims, ids=lambda claim: claim.name)


def test_every_true_claim_has_a_mutation():
    assert {*REPLACED, *WIDENED} == set(TRUE_CLAIMS)


@each(TRUE_CLAIMS)
def test_a_true_claim_holds(claim):
    verdict = falsify(claim, exhaustive=False, samples=15, jobs=1)
    assert verdict.outcome == "sampled" and verdict.premise_met >= 15


@each(REPLACED)
def test_a_near_miss_is_refuted(claim, monkeypatch):
    monkeypatch.setattr(*REPLACED[claim])
    assert falsify(claim, samples=0, jobs=1).outcome == "refuted"


@each(WIDENED)
def test_a_hypothesis_is_needed(claim):
    assert falsify(claim.vary(**WIDENED[claim]), samples=0, jobs=1).outcome == "refuted"


def test_the_unnormalised_density_is_off_by_a_factor_of_two():
    verdict = falsify(updates.conjugate_kernels, jobs=1)
    proved = verified(verdict)
    assert verdict.outcome == "refuted"
    assert (proved.problem["strengths"], proved.problem["counts"]) == (["2"], ["1", "0"])
    assert proved.claim["factors"] == ["2"]


def test_means_of_different_strengths_move_apart():
    verdict = falsify(updates.ever_closer, jobs=1)
    assert verdict.outcome == "refuted"
    assert verified(verdict).claim["spread"] == ["0", "1/12"]


def test_the_integral_is_the_volume_of_the_simplex_and_the_beta_function():
    assert definitions.integral([0, 0, 0, 0]) == Fraction(1, 6)
    assert definitions.integral([2, 1]) == Fraction(1, 12)
