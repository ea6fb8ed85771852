from dataclasses import replace
from fractions import Fraction

import pytest
import sympy
from sympy import log

import exactgame as eg
from exactgame.claims.catalogue.algebra import dirichlet, experts, proofs
from exactgame.claims.catalogue.qdc_models import densities, update_proofs
from exactgame.symbolic.proving.prover import prove

IN_DIMENSIONS = [
    proofs.empirical_distance,
    proofs.lock_in_inequality,
]
epsilon, x = sympy.symbols("epsilon x", nonnegative=True)


@pytest.mark.parametrize("proof", [*IN_DIMENSIONS, update_proofs.conjugacy, proofs.regret_chain])
def test_proved_in_stated_dimensions(proof):
    verdict = proof()
    assert verdict.outcome == "proved" and "2 to 5" in verdict.scope


def test_the_lectures_inequalities_are_proved():
    assert proofs.power_inequality().outcome == proofs.logarithm_inequality().outcome == "proved"


@pytest.mark.parametrize("outcomes", proofs.DIMENSIONS)
def test_the_symbolic_update_is_that_of_the_models(outcomes):
    b, v, n = sympy.Symbol("b"), sympy.symbols(f"v:{outcomes}"), sympy.symbols(f"n:{outcomes}")
    formula = dirichlet.updated(b, v, n)
    mean = [Fraction(2 * j + 1, outcomes**2) for j in range(outcomes)]
    for beta, counts in (Fraction(3, 7), [4, 0, 1, 9, 2]), (Fraction(5), [0, 0, 0, 1, 0]):
        values = {b: beta, **dict(zip(v, mean)), **dict(zip(n, counts))}
        expected = tuple(Fraction(each.subs(values)) for each in formula)
        precise = eg.PDM(beta, mean).update(counts[:outcomes])
        assert (precise.rho, precise.beta) == (expected, beta + sum(counts[:outcomes]))
        assert eg.IDM(beta, [mean]).update(counts[:outcomes]).credal_set.points == (expected,)


@pytest.mark.parametrize("proof", [*IN_DIMENSIONS, update_proofs.conjugacy])
def test_a_wrong_update_breaks_each_proof(proof, monkeypatch):
    def weighing_the_prior_as_one(b, mean, counts):
        return [(v + n) / (1 + sum(counts)) for v, n in zip(mean, counts)]

    monkeypatch.setattr(dirichlet, "updated", weighing_the_prior_as_one)
    monkeypatch.setattr(densities, "updated", weighing_the_prior_as_one)
    monkeypatch.setattr(proofs, "DIMENSIONS", [2])
    assert proof().outcome == "refuted"


def test_conjugacy_fails_without_the_normaliser(monkeypatch):
    monkeypatch.setattr(densities, "density", densities.kernel)
    assert update_proofs.conjugacy().outcome == "refuted"


def test_the_distance_bound_cannot_be_halved():
    bound = dirichlet.empirical_distance(2)[3]
    assert prove(replace(bound, right=bound.right / 2)).outcome == "refuted"


def test_lock_in_needs_a_strict_inequality_and_a_strict_equilibrium():
    ahead, _, lasting, _ = dirichlet.lock_in_inequality(2)[:4]
    tie = replace(ahead.hypotheses[0], relation="<=")
    assert prove(replace(ahead, hypotheses=(tie,))).outcome == "refuted"
    assert prove(replace(lasting, hypotheses=lasting.hypotheses[:1])).outcome == "refuted"


def test_the_power_inequality_needs_its_range_and_its_slope():
    bound = experts.power_bound(epsilon, x)
    assert prove(replace(bound, hypotheses=())).outcome == "refuted"
    assert prove(replace(bound, right=1 + epsilon * x**2)).outcome == "refuted"


def test_the_logarithm_inequality_is_tight_and_needs_base_e():
    lower, upper = experts.logarithm_bounds(x)
    assert prove(replace(lower, left=x - x**2 / 3)).outcome == "refuted"
    assert prove(replace(upper, left=log(1 + x) / log(2))).outcome == "refuted"


def test_each_link_of_the_chain_needs_each_hypothesis():
    for link in experts.one_round(2)[0], experts.induction()[1], experts.regret_bound():
        for dropped in link.hypotheses:
            others = tuple(h for h in link.hypotheses if h is not dropped)
            assert prove(replace(link, hypotheses=others)).outcome == "refuted"


def test_the_chain_gives_no_better_constant():
    bound = experts.regret_bound()
    g_max, G = sympy.Symbol("g_max", positive=True), sympy.Symbol("G", nonnegative=True)
    tighter = replace(bound, left=bound.left + g_max * G * experts.RATE / 2)
    assert prove(tighter).outcome == "refuted"
