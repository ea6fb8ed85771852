"""The catalogue's entries on equilibria and learning: verdicts, mutants and witnesses."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import ge

import pytest

import exactgame as eg
import proofs_checks
from exactgame import spaces
from exactgame.claims.catalogue.index import entries
from exactgame.claims.catalogue.qdc_decisions.definitions import is_best_reply
from exactgame.claims.catalogue.qdc_learning import absorption, equilibria
from exactgame.claims.catalogue.qdc_learning.definitions import is_equilibrium, is_strict
from exactgame.claims.catalogue.qdc_learning.spaces import GAMES
from exactgame.claims.search.falsifier import falsify

LATER = entries()[entries().index(equilibria.ENTRIES[0]) :]
ENTRIES = {entry.id: entry for entry in LATER if entry.id.startswith("qdc.")}
FALSE = {
    "qdc.multiple-strict",
    "qdc.empirical-implies-adaptive",
    "qdc.weakening",
    "qdc.thm4",
    "qdc.thm5",
    "qdc.thm5-some-maximin",
    "qdc.thm5-selected",
}
TRUE = [(id, c) for id, entry in ENTRIES.items() if id not in FALSE for c in entry.claims]
UNIVERSAL = {c.name: c for _, c in TRUE if not c.exists}
del UNIVERSAL["every_optimal_move_is_playable"]  # its mutants are in test_faults.py


def given(**arguments):
    """Other arguments, over the larger box of games: a listed witness needs no shrinking."""

    def mutate(claim):
        games = {"game": GAMES} if "game" in claim.spaces else {}
        return claim.vary(function=partial(claim.function, **arguments), **games)

    return mutate


def varied(**changes):
    return lambda claim: claim.vary(**changes)


def as_if_maximin(game, row, column, history):
    return eg.check_history(game, replace(row, rule="maximin"), column, history)


TIGHTER = given(share=Fraction(99, 100))
ONLY_STRICT = varied(premise=is_strict)
MUTANTS = {
    "equilibrium_is_mutual_best_reply": given(condition=lambda g, p, q: is_best_reply(g.A, p, q)),
    "strict_equilibria_are_pure": given(strict=lambda game, p, q: True),
    "strict_equilibrium_is_alone": varied(game=spaces.games(zero_sum=False)),
    "admissible_equilibrium": given(quantifier=all),
    "forgets_in_time": given(early=1),
    "unseen_moves_fade": TIGHTER,
    "beliefs_near_frequencies": TIGHTER,
    "near_frequencies_is_adaptive": TIGHTER,
    "choices_are_best_replies": given(assessed=lambda view: view.learner.model.credal_set),
    "loss_within_spread": TIGHTER,
    "loss_vanishes": TIGHTER,
    "strict_equilibrium_is_kept": varied(
        premise=lambda game, history: is_equilibrium(game, history.runs[-1].profile)
    ),
    "only_playable_profile_is_kept": varied(
        profile=spaces.profiles(), premise=lambda **i: not exits(**i)
    ),
    "only_best_reply_is_kept": ONLY_STRICT,
    "only_admissible_reply_is_kept": ONLY_STRICT,
    "only_maximin_is_kept": ONLY_STRICT,
    "maximin_equilibrium_is_kept_once_played": given(played=0),
    "ties_are_broken_by_play": given(played=0),
    "absorbed_iff_forced_equilibrium": given(stable=is_strict),
    "lock_in": given(exceeds=ge),
    "repetition_ends": given(early=1),
    "regret_is_continuous": TIGHTER,
    "frequencies_near_equilibrium": given(share=Fraction(1, 3)),
    "either_rule_will_do": given(results=as_if_maximin),
}


def exits(game, row, column, history, profile, **_):
    return absorption.exits(game, row, column, history, profile)


def parts(certificate):
    """The problems and claims that the checker accepts in a certificate."""
    proved = proofs_checks.verify(certificate)
    if proved.kind != "bundle":
        return [(certificate["problem"], certificate["claim"])]
    return list(zip(certificate["problem"]["parts"], certificate["claim"]["parts"]))


@pytest.mark.parametrize("name", UNIVERSAL)
def test_a_true_claim_holds_and_its_mutant_is_refuted(name):
    claim = UNIVERSAL[name]
    assert claim.exhaustive and claim.samples >= 200
    verdict = falsify(claim, exhaustive=False, samples=10, jobs=1)
    assert (verdict.outcome, verdict.premise_met) == ("sampled", 10)
    assert falsify(MUTANTS[name](claim), jobs=1).outcome == "refuted"


@pytest.mark.parametrize("claim", [c for _, c in TRUE if c.exists], ids=lambda c: c.name)
def test_an_existence_is_proved_by_a_certified_witness(claim):
    verdict = falsify(claim, jobs=1)
    assert verdict.outcome == "proved"
    assert parts(verdict.certificate) and verdict.witness.certified == bool(claim.symbolic)


@pytest.mark.parametrize(
    "id, index, change",
    [
        ("qdc.multiple-strict-fixed", 0, {"game": spaces.games(zero_sum=True)}),
        (
            "qdc.multiple-strict-fixed",
            1,
            {"premise": equilibria.strict_equilibrium_is_alone.premise},
        ),
        ("qdc.fn7", 0, {"premise": equilibria.strict_equilibrium_is_alone.premise}),
        ("qdc.thm4-fails-maximality", 0, absorption.kept_by_precise_learners.spaces),
        ("qdc.thm4-fails-maximin", 0, {"game": spaces.games(2, 2, zero_sum=True)}),
    ],
)
def test_an_existence_has_no_witness_where_a_theorem_forbids_one(id, index, change):
    verdict = falsify(
        ENTRIES[id].claims[index].vary(**change), exhaustive=False, samples=20, jobs=1
    )
    assert not verdict and verdict.witness is None and verdict.premise_met == 20


def test_two_strict_equilibria_are_ruled_out_by_strict_competition_alone():
    claim = equilibria.two_strict_equilibria_are_possible
    assert claim(False).holds
    assert [found["status"] for _, found in parts(claim(True).certificate)] == ["infeasible"] * 3


def test_the_startled_rule_needs_a_third_move():
    (claim,) = ENTRIES["qdc.empirical-implies-adaptive"].claims
    assert falsify(claim, jobs=1).counterexample.backing == "its parts are certified"
    assert claim(2, 0).holds and claim(2, 1).holds
    for problem, found in parts(claim(3, 2).certificate):
        assert found["compatible"]
        assert problem["history"][-1][0] == 2
        assert all(column != 2 for _, column, _ in problem["history"])


def test_fixed_beliefs_lose_nothing_if_they_are_one_point():
    (claim,) = ENTRIES["qdc.weakening"].claims
    assert falsify(claim.vary(beliefs=spaces.credal_sets("row", points=1)), samples=10, jobs=1)
    _, (_, regret) = parts(claim(eg.Game([[1, 0], [0, 1]]), eg.CredalSet.vacuous(2)).certificate)
    assert regret["value"] == "1"


def test_the_certificate_against_theorem_5_proves_its_premise_too():
    counterexample = falsify(
        ENTRIES["qdc.thm5"].claims[0].vary(symbolic=None), jobs=1
    ).counterexample
    (_, equilibrium), (_, left), *refusals = parts(counterexample.certificate)
    assert equilibrium["strict"] and left["compatible"]
    playable = {
        found["violation"]["player"]: found["violation"]["playable"] for _, found in refusals
    }
    row, column = counterexample.instance["profile"]
    assert playable == {"row": [row], "column": [column]}


@pytest.mark.parametrize("rule", ["maximality", "maximin"])
def test_the_falsifier_finds_its_own_counterexample_to_absorption(rule):
    """Both learners follow the rule, so one who does is the first to leave."""
    claim = absorption.kept_under_maximality.vary(
        game=spaces.games(zero_sum=True),
        row=spaces.learners("row", rule=rule),
        column=spaces.learners("column", rule=rule),
        history=spaces.histories(1, compatible=True),
    )
    verdict = falsify(claim, exhaustive=False, samples=5000, seed=1, jobs=1)
    assert verdict.outcome == "refuted"
    (at, equilibrium), (played, history) = parts(verdict.certificate)
    assert equilibrium["strict"] and history["compatible"]
    assert at["game"] == played["game"] and "B" not in played["game"]
    assert played["row"]["rule"] == played["column"]["rule"] == rule
    *_, kept, left = played["history"]
    assert kept[:2] == [at["row"].index("1"), at["column"].index("1")] != left[:2]
