"""Honest proofs of thresholds against single strengths, and a forgery for each rule."""

from fractions import Fraction
from random import Random

import pytest

import exactgame as eg
from proofs_checks import verify
from tests.checker.test_horizon_forgeries import (
    any_rule,
    assert_rejected,
    changed,
    drawn_game,
    drawn_prior,
)
from tests.fuzz.horizon_truth import assert_strengths_hold

GAME = eg.Game([[1, 2], [0, 3]])
IGNORANT = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
MATCHING = eg.Game([[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 1], [0, 0]])
BIASED = eg.Learner(eg.PDM(1, ["3/4", "1/4"]))


@pytest.mark.parametrize("seed", range(80))
def test_honest_proofs_are_accepted_and_true(seed):
    rng = Random(seed)
    game, player = drawn_game(rng), rng.choice([None, None, "row", "column"])
    (m, n), absorbing = game.shape, seed % 2
    priors, admissible = [drawn_prior(rng, n), drawn_prior(rng, m)], rng.random() < 0.6
    fixed = any_rule(rng, *((n, m) if player == "row" else (m, n)))
    if absorbing and not isinstance(fixed, eg.Learner):
        fixed = eg.FictitiousPlayer(None)

    def learners(beta):
        return [
            eg.Learner(eg.IDM(beta, prior), admissible=admissible)
            if player in (None, who)
            else fixed
            for who, prior in zip(("row", "column"), priors)
        ]

    history = list(eg.play(game, *learners(3), rng.randint(1, 7), ties="random", seed=seed))
    if rng.random() < 0.3:
        history.append((rng.randrange(m), rng.randrange(n)))
    profile = history[-1] if absorbing else None

    def holds_at(beta):
        if absorbing:
            return bool(eg.check_absorption(game, *learners(beta), history, profile))
        return bool(eg.check_history(game, *learners(beta), history))

    proved = verify(eg.strengths_certificate(game, *learners(1), history, profile, player))
    assert_strengths_hold(holds_at, proved.claim["intervals"], closed=not absorbing)


def leaving():
    return eg.strengths_certificate(GAME, IGNORANT, IGNORANT, [(0, 0), (0, 0), (1, 0)])


def staying(player=None):
    return eg.strengths_certificate(GAME, IGNORANT, IGNORANT, [(0, 0)] * 2, (0, 0), player)


def switching(history=((0, 1), (0, 1), (1, 1)), profile=None):
    """Row 0 is best after k rounds against column 1 exactly if beta / 2 >= k."""
    other = eg.FictitiousPlayer(1) if profile else eg.Scripted([1])
    return eg.strengths_certificate(MATCHING, BIASED, other, history, profile)


def test_what_is_said():
    both = "the row player and the column player"
    compatible = "The history is compatible exactly when the strength of"
    assert str(verify(leaving())) == f"{compatible} {both} is in [2, infinity)."
    assert str(verify(switching())) == f"{compatible} the row player is in [2, 4]."
    assert str(verify(switching([(0, 1), (1, 1)]))) == f"{compatible} the row player is in (0, 2]."
    assert str(verify(switching([]))) == f"{compatible} the row player is in (0, infinity)."
    for impossible in [(2, 1)], [(0, 0)], [(1, 1)], [(0, 1), (1, 1), (0, 1)]:
        said = "The history is compatible at no strength of the row player."
        assert str(verify(switching(impossible))) == said
    assert str(verify(staying())) == (
        f"The profile [0, 0] absorbs play exactly when the strength of {both} is in (0, 2)."
    )
    assert str(verify(switching([(0, 1)] * 3, (0, 0)))).endswith("in (6, infinity).")


@pytest.mark.parametrize("honest", [leaving, staying, switching])
def test_an_interval_dropped_added_or_changed(honest):
    proof = honest()
    ((low, high),) = intervals = proof["claim"]["intervals"]
    moved = [[str(Fraction(low) + Fraction(k, 99)), high] for k in (-1, 1)]
    moved += [[low, end] for end in (None, "2", "3", "9") if end != high]
    for forged in [], intervals * 2, [*intervals, ["10", "11"]], *([one] for one in moved):
        assert_rejected(changed(proof, "claim.intervals", forged), "strengths are others")


def _dominated():
    return switching([(2, 1)])


def _one_fixed():
    return staying("row")


FORGERIES = [
    (leaving, "problem.row.rule", "maximin", "only a maximality"),
    (leaving, "evidence.row.belief", ["1", "1"], "sum to 1"),
    (leaving, "evidence.row.spans", lambda s: s[:-1], "expected 3"),
    (leaving, "evidence.row.spans.2.plans", [], "not best at this end"),
    (leaving, "evidence.row.spans.2.witness", None, "expected an object"),
    (leaving, "evidence.row.spans.2.witness.beliefs.0", ["1", "0"], "not best at this end"),
    (leaving, "evidence.row.spans.2.witness.beliefs.1", ["1", "0"], "not best at this end"),
    (leaving, "evidence.row.spans.2.witness.positive_belief", ["9", "1"], "not a best reply"),
    (leaving, "problem.row", lambda r: r | {"admissible": False}, "expected no belief"),
    (switching, "evidence.row.spans.2.plans", [], "not best at this end"),
    (switching, "evidence.column.claim.compatible", False, "no violation"),
    (switching, "problem.column.script", [[0, "1"]], "departs from the script"),
    (switching, "problem.row", lambda r: r | {"beta": "1"}, "no strength is varied"),
    (lambda: switching([(1, 1)]), "evidence.row.spans.0.witness", {}, "expected null"),
    (_dominated, "problem.history.0.0", 0, "other rows"),
    (_dominated, "problem.row", lambda r: r | {"admissible": False}, "expected an object"),
    (_one_fixed, "evidence.column.options", lambda o: o[::-1], "refusal|does not use"),
]


@pytest.mark.parametrize("honest, path, value, reason", FORGERIES)
def test_forgery(honest, path, value, reason):
    verify(proof := honest())
    assert_rejected(changed(proof, path, value), reason)


def test_a_fixed_player_must_reply_to_counts():
    proof = changed(_one_fixed(), "problem.column", {"script": [[0, "1"]], "repeat": True})
    proof["evidence"]["column"] = {"strategies": [], "beliefs": [], "options": []}
    assert_rejected(proof, "does not cover")


def test_a_fixed_player_must_have_opened():
    proof = eg.strengths_certificate(GAME, eg.FictitiousPlayer(None), IGNORANT, [], (0, 0))
    verify(proof)
    assert_rejected(changed(proof, "problem.row.opening", 0), "does not cover")


def test_a_refusal_is_of_the_move_made():
    proof = eg.strengths_certificate(eg.Game([[0, 0], [1, 1]]), BIASED, eg.Scripted([0]), [(0, 0)])
    assert_rejected(changed(proof, "problem.history.0.0", 1), "other rows")


def test_a_plan_that_gains_nothing_excludes_nothing():
    itself = {"mixture": [[1, "1"]], "multipliers": []}
    verify(changed(leaving(), "evidence.row.spans.2.plans", lambda plans: [*plans, itself]))


def test_small_sets_and_games():
    def intervals(*given):
        return verify(eg.strengths_certificate(*given)).claim["intervals"]

    history = [(0, 1), (0, 0), (0, 1), (1, 1)]
    assert intervals(MATCHING, BIASED, eg.Scripted([1, 0, 1, 1]), history) == [["2", "2"]]
    sure, other = eg.Learner(eg.IDM(1, eg.CredalSet([[1, 0]]))), eg.Scripted([1])
    assert intervals(MATCHING, sure, other, [(0, 1), (1, 1)]) == [["0", "1"]]
    assert intervals(eg.Game([[1, 2]]), sure, other, []) == [["0", None]]
