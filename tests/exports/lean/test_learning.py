"""Histories and absorption, as Lean judges them."""

import json
import re
from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest

import exactgame as eg
from exactgame.exports.lean.export import to_lean
from tests.exports.lean.running import assert_judged, needs_lean

GAME = eg.Game([[1, 2], [0, 3]])
PRECISE = eg.Learner(eg.PDM(2, ["1/2", "1/2"]))
IGNORANT = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))


def belief(rng, n):
    weights = [rng.randrange(3) for _ in range(n)]
    weights[rng.randrange(n)] += 1
    return [Fraction(w, sum(weights)) for w in weights]


def learner(rng, kind, m, n):
    if kind == "fictitious":
        weights = rng.choice([None, belief(rng, n)])
        return eg.FictitiousPlayer(rng.choice([None, rng.randrange(m)]), weights=weights)
    if kind == "script":
        return eg.Scripted([(rng.randrange(m), rng.randint(1, 3)) for _ in range(3)])
    prior = {
        "precise": lambda: eg.CredalSet([belief(rng, n)]),
        "points": lambda: eg.CredalSet([belief(rng, n) for _ in range(3)]),
        "constraints": lambda: eg.CredalSet.from_intervals(
            [p / 2 for p in belief(rng, n)], [1] * n
        ),
        "vacuous": lambda: eg.CredalSet.vacuous(n),
    }[kind]()
    strength = Fraction(rng.randint(1, 12), 2)
    return eg.Learner(eg.IDM(strength, prior), admissible=rng.random() < 0.7)


def gist(certificate):
    """The part of a claim that has one true value: either player at fault may be named."""
    claim = certificate["claim"]
    return {**claim, "escape": None, "violation": (claim["violation"] or {}).get("round")}


def random_case(seed, kinds, absorption, legal):
    """A certificate, and the same with a payoff changed so that its claim is false."""
    rng = Random(seed)
    while True:
        m, n = rng.randint(2, 3), rng.randint(2, 3)
        # Few distinct payoffs make ties and dominated moves common.
        payoffs = {
            name: [[rng.randint(-1, 2) for _ in range(n)] for _ in range(m)]
            for name in rng.choice(["A", "AB"])
        }
        pair = learner(rng, kinds[0], m, n), learner(rng, kinds[1], n, m)
        played = eg.play(eg.Game(*payoffs.values()), *pair, rng.randint(1, 8), "random", seed=seed)
        rounds = list(eg.History.from_runs(played.runs))
        if not legal:
            rounds[rng.randrange(len(rounds))] = rng.randrange(m), rng.randrange(n)
        check = eg.check_absorption if absorption else eg.check_history
        question = (*pair, rounds, rounds[-1]) if absorption else (*pair, rounds)
        true = check(eg.Game(*payoffs.values()), *question).certificate
        a, b, new = rng.randrange(m), rng.randrange(n), rng.choice([-3, 4])
        payoffs["A"][a][b] = new
        changed = check(eg.Game(*payoffs.values()), *question).certificate
        if true["claim"]["compatible"] == legal and gist(changed) != gist(true):
            false = deepcopy(true)
            false["problem"]["game"]["A"][a][b] = str(new)
            return true, false


CASES = [
    (("precise", "points"), False, True),
    (("constraints", "vacuous"), False, False),
    (("fictitious", "script"), False, True),
    (("points", "constraints"), True, True),
    (("vacuous", "fictitious"), True, True),
    (("precise", "precise"), True, False),
]


def after(rounds):
    return eg.check_absorption(
        GAME, IGNORANT, PRECISE, eg.History.from_runs([((0, 0), rounds)]), (0, 0)
    ).certificate


def stubborn(strength):
    """The row player stays with a wrong belief for about as many rounds as its strength."""
    row = eg.Learner(eg.IDM(strength, eg.CredalSet([[0, 1], ["1/4", "3/4"]])))
    return lambda profile: eg.check_absorption(GAME, row, PRECISE, [], profile).certificate


def misstated(certificate, **changes):
    return {**certificate, "claim": {**certificate["claim"], **changes}}


@needs_lean
def test_lean_proves_true_claims_and_no_false_one(monkeypatch):
    monkeypatch.setattr("exactgame.exports.lean.learning.PIECE", 2)
    true, false = map(list, zip(*(random_case(seed, *case) for seed, case in enumerate(CASES))))
    absorbed, locks, leaves = after(10**100), *map(stubborn(10**100), [(0, 0), (1, 0)])
    assert absorbed["claim"]["absorbed"]
    assert not locks["claim"]["absorbed"]
    # Row 0 is better by (t - strength) at the belief (0, 1), and ties with row 1 when that is 0.
    assert locks["claim"]["lock_in"] == leaves["claim"]["max_run"] == str(10**100 + 1)
    dominated = eg.check_history(eg.Game([[0, 0], [0, 1]]), IGNORANT, IGNORANT, [(0, 0)])
    true += [absorbed, locks, leaves, dominated.certificate]
    for evidence in ("beaten", "dominated", "constraints", "outcomes", '"admissible": false'):
        assert evidence in json.dumps(true)
    unfiltered = deepcopy(dominated.certificate)
    unfiltered["problem"]["row"]["admissible"] = False
    false += [unfiltered, misstated(locks, lock_in=str(10**100)), misstated(leaves, max_run=None)]
    assert_judged(true, false)


def test_an_export_grows_with_the_digits_of_the_rounds_alone():
    short, long = (re.sub(r"\d+", "N", to_lean(after(rounds))) for rounds in (10, 10**100))
    assert short == long


@pytest.mark.parametrize(
    ("row", "order", "name"),
    [
        (eg.Learner(IGNORANT.model, "maximin"), None, "a maximin learner"),
        (eg.GeneralLearner(eg.CredalSet.vacuous(2)), None, "a general learner"),
        (eg.FictitiousPlayer(0, memory=2), None, "bounded memory"),
        (eg.FictitiousPlayer(0, discount="1/2"), None, "who discounts"),
        (eg.RegretMatcher(), None, "a regret matcher"),
        (PRECISE, "alternating", "alternating order"),
    ],
)
def test_other_learners_are_refused_by_name(row, order, name):
    result = eg.check_history(GAME, row, PRECISE, [(0, 0)], order=order)
    with pytest.raises(eg.InputError, match=name):
        to_lean(result.certificate)
