"""The catalogue's entries on one decision and on the lecture: verdicts, witnesses, mutations."""

import pickle
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import log

import pytest

import exactgame as eg
from exactgame import spaces
from exactgame.claims.catalogue.karlin import entries as lecture
from exactgame.claims.catalogue.karlin import regret as regret_claims
from exactgame.claims.catalogue.qdc_decisions import choices as choice_claims
from exactgame.claims.catalogue.qdc_decisions import conventions as convention_claims
from exactgame.claims.catalogue.qdc_decisions import definitions as choice_definitions
from exactgame.claims.catalogue.qdc_decisions import entries as decisions
from exactgame.claims.catalogue.qdc_decisions.definitions import earnings, first_mover, pure
from exactgame.claims.search.falsifier import falsify
from exactgame.learning.theorems.results import judged
from exactgame.spaces import derived, one_of
from tests.support import exact, verified

ENTRIES = {entry.id: entry for entry in decisions.ENTRIES + lecture.ENTRIES}
FALSE = [
    "qdc.argmax-is-bayes",
    "qdc.pure-competitors",
    "qdc.br-convex",
    "qdc.admissible-convex",
    "karlin.wlog-zero-sum",
    "karlin.sum-le-one",
    "karlin.thm3.3",
    "karlin.negative-gains",
    "karlin.long-run-value",
]
TRUE = [id for id in ENTRIES if id not in FALSE]


def main_claim(id):
    """Its certificates are those of its parts. test_statements.py has those of its statement."""
    return ENTRIES[id].claims[0].vary(symbolic=None)


@cache
def refutation(id):
    """The instance that the search finds, and each problem and claim that the checker accepts."""
    verdict = falsify(main_claim(id), jobs=1)
    assert verdict.outcome == "refuted"
    proved = verified(verdict)
    parts = proved.problem.get("parts", [proved.problem]), proved.claim.get("parts", [proved.claim])
    return verdict.counterexample.instance, list(zip(*parts))


@pytest.mark.parametrize("id", TRUE)
def test_a_true_entry_survives_a_short_search(id):
    for claim in ENTRIES[id].claims:
        assert claim.exhaustive and claim.samples >= 200
        if claim.exists:
            verdict = falsify(claim, jobs=1)
            assert verdict.outcome == "proved" and verified(verdict)
        else:
            verdict = falsify(claim, exhaustive=False, samples=30, seed=1, jobs=1)
            assert (verdict.outcome, verdict.sampled) == ("sampled", 30)


@pytest.mark.parametrize("id", FALSE)
def test_a_false_entry_is_refuted_and_has_a_true_repair(id):
    instance, _ = refutation(id)
    assert pickle.loads(pickle.dumps(instance)) == instance
    assert ENTRIES[id].repaired_by in TRUE


def test_the_argmax_certificate_shows_a_dominated_best_row():
    instance, ((asked, replies), (tested, dominated)) = refutation("qdc.argmax-is-bayes")
    assert asked["U"] == tested["U"] and exact(asked["credal_set"]["points"]) == (instance["q"],)
    assert exact(tested["strategy"]).index(1) in replies["pure"]
    assert not dominated["admissible"]


def test_the_pure_rivals_certificate_shows_an_admissible_row_that_only_a_mixture_beats():
    _, ((one, unbeaten), (tested, row), (other, unmatched)) = refutation("qdc.pure-competitors")
    assert one == {**other, "mixed": False} and other["mixed"] and one["U"] == tested["U"]
    assert row["admissible"]
    assert exact(tested["strategy"]).index(1) in set(unbeaten["chosen"]) - set(unmatched["chosen"])


def test_the_admissibility_certificate_shows_a_dominated_mixture():
    instance, parts = refutation("qdc.admissible-convex")
    p, r, blend = (exact(problem["strategy"]) for problem, _ in parts)
    assert blend == tuple(y + instance["weight"] * (x - y) for x, y in zip(p, r))
    assert [claim["admissible"] for _, claim in parts] == [True, True, False]


def test_the_rescaling_certificate_shows_a_solution_that_is_lost():
    instance, ((_, solution), (profile, stable)) = refutation("karlin.wlog-zero-sum")
    assert instance["factor"] < 0
    assert (profile["row"], profile["column"]) == (solution["row"], solution["column"])
    assert Fraction(stable["row_regret"]) + Fraction(stable["column_regret"]) > 0


def test_the_relaxation_certificate_shows_two_optima():
    instance, parts = refutation("karlin.sum-le-one")
    assert instance["U"] == eg.Matrix.of([[-1]])
    assert [claim["objective"] for _, claim in parts] == ["1", "0"]


def test_one_loss_breaks_the_bound():
    instance, ((_, claim),) = refutation("karlin.negative-gains")
    assert instance["gains"] == ((-1,),)
    assert (claim["holds"], claim["expected_gain"]) == (False, ["-1", "-1"])


def test_a_cycle_earns_five_twelfths_a_round_however_often_it_repeats():
    instance, ((_, solution), (_, run)) = refutation("karlin.long-run-value")
    assert (solution["value"], run["holds"], run["expected_gain"]) == ("1/2", False, ["5/6"] * 2)
    cycle = [earnings(instance["U"], q) for q in instance["columns"]]
    assert eg.weighted_majority(cycle * 6, 1, 1, normalise="sum").expected_gain == 5


@pytest.mark.parametrize("seed", range(2))
def test_draws_alone_refute_the_convexity_of_best_replies(seed):
    p = spaces.strategies("U")
    claim = main_claim("qdc.br-convex").vary(U=spaces.payoffs(), p=p, r=p)
    verdict = falsify(claim, exhaustive=False, seed=seed, jobs=1)
    found, proved = verdict.counterexample.instance, verified(verdict)
    assert exact(proved.problem["U"]) == tuple(found["U"]) and 0 < found["weight"] < 1

    def is_reply(*strategies):
        used = {row for strategy in strategies for row, weight in enumerate(strategy) if weight}
        return any(used <= set(support) for support in proved.claim["supports"])

    assert is_reply(found["p"]) and is_reply(found["r"]) and not is_reply(found["p"], found["r"])


@pytest.mark.parametrize("seed", range(2))
def test_draws_alone_refute_theorem_3_3_as_printed(seed):
    claim = main_claim("karlin.thm3.3").vary(
        gains=spaces.gains(), epsilon=spaces.rationals("1/12", 2)
    )
    verdict = falsify(claim, exhaustive=False, seed=seed, jobs=1)
    gains, epsilon, g_max, _ = verdict.counterexample.instance.values()
    proved = verified(verdict)
    assert (proved.problem["normalise"], proved.claim["holds"]) == ("sum", False)
    weights, earned = [1.0] * len(gains[0]), 0.0
    for row in gains:
        earned += sum(w * g for w, g in zip(weights, row)) / sum(weights)
        weights = [w * float(1 + epsilon) ** float(g / sum(row)) for w, g in zip(weights, row)]
    best = max(map(sum, zip(*gains)))
    assert earned < best * (1 - epsilon / 2) - g_max * log(len(weights)) / epsilon
    assert eg.weighted_majority(gains, epsilon, g_max).holds


def first_best_row(U, q):
    earned = earnings(U, q)
    return pure(earned.index(max(earned)), len(U))


def pure_maximin(U, M):
    return pure(eg.decide(U, M, "maximin").chosen[0], len(U))


def most_fitting_vertex(U, M):
    optima = eg.maximin(U, M).vertices
    fits = choice_definitions.is_best_reply
    return max(M.vertices, key=lambda q: all(fits(U, p, q) for p in optima))


ANY_MAXIMIN = derived(lambda U, M: eg.maximin(U, M).vertices[-1])
ANY_BEST_ROW = derived(lambda U, M: first_best_row(U, M.points[0]))
NO_DISTRIBUTION = derived(lambda U: (Fraction(1),) * len(U))
PURE_UPPER_VALUE = derived(lambda U: min(map(max, zip(*U))))

# Each replaces a space or the premise of the entry's own claim.
VARIATIONS = [
    ("qdc.prop2", {"p": ANY_MAXIMIN}),
    ("qdc.prop2", {"p": derived(pure_maximin)}),
    ("qdc.cor1", {"p": ANY_MAXIMIN}),
    ("qdc.cor1", {"p": derived(pure_maximin)}),
    ("qdc.cor2", {"p": derived(first_best_row)}),
    ("qdc.cor3", {"p": ANY_BEST_ROW}),
    ("qdc.cor4", {"p": ANY_BEST_ROW}),
    ("qdc.prop3", {"M": spaces.credal_sets("U")}),
    ("qdc.prop4", {"q": derived(most_fitting_vertex)}),
    ("qdc.argmax-is-bayes-fixed", {"q": spaces.beliefs("U")}),
    ("qdc.argmax-is-bayes-fixed", {"premise": None}),
    ("qdc.fn3", {"M": spaces.credal_sets("U")}),
    ("qdc.prop6-bayes", {"q": derived(lambda M: M.points[0], symmetric=True)}),
    ("qdc.cor5", {"optima": derived(lambda U, M: eg.maximin(U, M).vertices)}),
    ("qdc.cor5", {"optima": derived(lambda U, M: (pure_maximin(U, M),))}),
    ("qdc.admissible-convex-fixed", {"premise": None}),
    ("qdc.open-prior", {"inside": derived(lambda M: eg.CredalSet(M.points[:1]))}),
    ("karlin.wlog-zero-sum-fixed", {"factor": one_of([1, -1])}),
    ("karlin.def3.1", {"U": spaces.payoffs(), "p": NO_DISTRIBUTION}),
    ("karlin.going-first", {"U": spaces.payoffs(), "p": NO_DISTRIBUTION}),
    ("karlin.pure-reply", {"earned": derived(lambda U, q: earnings(U, q)[0])}),
    ("karlin.thm3.1", {"first": derived(lambda U: max(map(min, U)))}),
    ("karlin.thm3.1", {"second": PURE_UPPER_VALUE}),
    ("karlin.lp", {"row": derived(lambda U: first_mover(U, "<= 1").x)}),
    ("karlin.sum-le-one-fixed", {"premise": None}),
    ("karlin.thm3.2", {"game": spaces.games(zero_sum=False)}),
    ("karlin.claim3.1", {"x": spaces.rationals(0, 2)}),
    ("karlin.claim3.2", {"x": spaces.rationals("-1/2", 1)}),
    ("karlin.thm3.3-fixed", {"normalise": one_of(["max"]), "samples": 5000}),
    ("karlin.linear-update", {"normalise": one_of(["sum"]), "samples": 5000}),
    ("karlin.negative-gains-fixed", {"shift": one_of([0])}),
    ("karlin.average-vs-value", {"value": PURE_UPPER_VALUE}),
    ("karlin.long-run-value-fixed", {"value": PURE_UPPER_VALUE, "samples": 5000}),
]


def tightened(check, share):
    def stricter(*play):
        return judged(replace(r, bound=share * r.bound) for r in check(*play).readings)

    return stricter


def best_at_a_vertex(U, M, p):
    best = any(choice_definitions.is_best_reply(U, p, q) for q in M.vertices)
    return best and choice_definitions.is_admissible(U, p)


# Each replaces a definition or a bound that the entry's own claim uses.
REDEFINITIONS = [
    ("qdc.prop5", choice_claims, "is_admissible", lambda U, p: True),
    ("qdc.prop5", choice_claims, "is_best_reply", lambda U, p, q: True),
    ("qdc.prop6", choice_definitions, "is_admissible", lambda U, p: True),
    ("qdc.prop6", choice_claims, "is_maximal", best_at_a_vertex),
    *[
        ("qdc.admissibility-inessential", convention_claims, name, tightened(getattr(eg, name), k))
        for name, k in [
            ("check_near_best_replies", Fraction(9, 10)),
            ("check_repetition_limit", Fraction(9, 10)),
            ("check_frequency_equilibrium", Fraction(1, 2)),
        ]
    ],
    ("karlin.long-run-value-fixed", regret_claims, "_logarithm", lambda n: eg.Enclosure.of(0)),
]


@pytest.mark.parametrize(("id", "changes"), VARIATIONS)
def test_a_varied_claim_is_refuted(id, changes):
    assert falsify(main_claim(id).vary(**changes), jobs=1).outcome == "refuted"


@pytest.mark.parametrize(("id", "module", "name", "replacement"), REDEFINITIONS)
def test_a_claim_on_a_wrong_definition_is_refuted(id, module, name, replacement, monkeypatch):
    monkeypatch.setattr(module, name, replacement)
    assert falsify(main_claim(id), samples=2000, jobs=1).outcome == "refuted"


def test_every_true_entry_has_a_mutation():
    assert {id for id, *_ in VARIATIONS + REDEFINITIONS} == set(TRUE)


@pytest.mark.parametrize(
    ("id", "changes"),
    [
        (
            "qdc.admissibility-inessential",
            {player: spaces.learners(player, precise=True) for player in ("row", "column")},
        ),
        ("qdc.open-prior", {"seen": spaces.counts("U", total=0)}),
        ("karlin.pure-reply", {"U": spaces.payoffs(columns=1)}),
    ],
)
def test_no_witness_is_found_where_none_exists(id, changes):
    verdict = falsify(ENTRIES[id].claims[1].vary(**changes), exhaustive=False, samples=50, jobs=1)
    assert (verdict.outcome, verdict.premise_met) == ("undecided", 50)
