"""A forgery for each rule of a prevision's steps, and of the kind `sure_loss`."""

import pickle

import pytest

import exactgame as eg
from proofs_checks import verify
from tests.support import assert_rejected

FIFTHS = eg.CredalSet.from_intervals(["1/5"] * 3)
REGULAR = FIFTHS.condition({0, 1}).prevision({0}).certificate
NATURAL = FIFTHS.condition({0, 1}, "natural").prevision({0}).certificate
# Given {0, 1}, one belief gives 1/2 and the other nothing: the rules differ.
NULL = eg.CredalSet([["1/4", "1/4", "1/2"], [0, 0, 1]])
PRECISE = NULL.condition({0, 1}).prevision({0}).certificate
FORGOTTEN = NULL.condition({0, 1}, "natural").prevision([1, 2, 9]).certificate
MARGINAL = FIFTHS.marginal([{2}, {0, 1}]).prevision({0}).certificate
CHAIN = FIFTHS.condition({0, 2}).marginal([{2}, {0, 1}]).prevision([4, 0]).certificate


def sure_loss(make, *arguments):
    with pytest.raises(eg.SureLoss) as caught:
        make(*arguments)
    return pickle.loads(pickle.dumps(caught.value)).certificate


LOSS = sure_loss(eg.CredalSet.from_intervals, ["3/4", 0], ["1/2", 1])
STEP, PROOF = "problem.steps.0", "evidence.steps.0"
AT_FIRST, AT_SECOND = ({"belief": w, "multipliers": []} for w in (["1", "0"], ["0", "1"]))

FORGERIES = [
    (REGULAR, {"claim.lower": "1/5"}, "not the belief's expectation"),
    (REGULAR, {f"{STEP}.given": [0, 2]}, "not shown to be extreme"),
    (REGULAR, {f"{STEP}.given": [0, 3]}, "expected an index"),
    (REGULAR, {f"{STEP}.given": []}, "no chance"),
    (REGULAR, {f"{STEP}.rule": "bayes"}, "expected one of"),
    (REGULAR, {f"{STEP}.rule": "natural"}, "exactly the keys"),
    (REGULAR, {"evidence.lower.multipliers": ["0"] * 3}, "not shown to be extreme"),
    (REGULAR, {"evidence.lower.belief": ["0", "1", "0"]}, "outside the set"),
    (REGULAR, {"evidence.steps": []}, "expected 1 entries"),
    (NATURAL, {f"{STEP}.rule": "regular"}, "exactly the keys"),
    (NATURAL, {f"{PROOF}.belief": ["0", "0", "1"]}, "outside the set"),
    (PRECISE, {"evidence.lower": AT_SECOND}, "no chance"),
    (PRECISE, {f"{STEP}.rule": "natural", PROOF: AT_FIRST}, "not shown to be extreme"),
    (PRECISE, {f"{STEP}.rule": "natural", PROOF: AT_SECOND}, "expected 3 entries"),
    (FORGOTTEN, {"evidence.upper.belief": ["0", "0", "1"], "claim.upper": "9"}, "no chance"),
    (MARGINAL, {f"{STEP}.blocks": [[1], [0, 1]]}, "expected a partition"),
    (MARGINAL, {f"{STEP}.blocks": [[], [0, 1, 2]]}, "expected a partition"),
    (MARGINAL, {f"{STEP}.blocks": [[0], [1]]}, "credal_set.outcomes: expected"),
    (MARGINAL, {"problem.gamble": ["1", "0", "0"]}, "a payoff for each block"),
    (MARGINAL, {"problem.gamble": ["1"]}, "a payoff for each block"),
    (MARGINAL, {PROOF: AT_FIRST}, "exactly the keys"),
    (LOSS, {"claim.loss": "1/2"}, "not the least loss"),
    (LOSS, {"claim.loss": "1/8"}, "not the least loss"),
    (LOSS, {"problem.stakes": ["1", "0"], "claim.loss": "3/4"}, "not the least loss"),
    (LOSS, {"problem.bounds.1": "lower"}, "not the least loss"),
    (LOSS, {"problem.bounds.1": "both"}, "expected one of"),
    (LOSS, {"problem.prices.1": "3/4", "claim.loss": "0"}, "positive"),
    (LOSS, {"problem.stakes": ["-1/2", "-1/2"], "problem.bounds": ["upper", "lower"]}, "negative"),
    (LOSS, {"problem.stakes": ["1", "-1"]}, "negative"),
    (LOSS, {"problem.stakes": ["1"]}, "expected 2 entries"),
    (LOSS, {"problem.prices": ["1"]}, "expected 2 entries"),
    (LOSS, {"problem.bounds": ["lower"]}, "expected 2 entries"),
    (LOSS, {"evidence.more": "1"}, "exactly the keys"),
]


@pytest.mark.parametrize(("certificate", "changes", "message"), FORGERIES)
def test_forgery(certificate, changes, message):
    assert_rejected(certificate, changes, message)


@pytest.mark.parametrize(
    ("certificate", "statement"),
    [
        (NATURAL, "given an event by natural extension is 1/4, and its upper prevision 3/4."),
        (PRECISE, "given an event by regular extension is 1/2, and its upper prevision 1/2."),
        (FORGOTTEN, "given an event by natural extension is 1, and its upper prevision 2."),
        (MARGINAL, "prevision on blocks of outcomes is 1/5, and its upper prevision 3/5."),
        (CHAIN, "regular extension, on blocks of outcomes is 1, and its upper prevision 3."),
        (LOSS, "No distribution meets the bounds: the bets lose at least 1/4 in every outcome."),
    ],
)
def test_statement(certificate, statement):
    assert verify(certificate).statement.endswith(statement)


@pytest.mark.parametrize(
    ("make", "arguments", "loss"),
    [
        (eg.CredalSet.from_intervals, (["1/2", 0, "2/3"],), "1/6"),
        (eg.CredalSet.from_intervals, (None, ["1/2", "1/3"]), "1/6"),
        # Buying the first and half of the second pays 2 at most, and costs 3/2 + 1.
        (eg.CredalSet.from_previsions, ([[2, 0], [0, 4]], ["3/2", 2]), "1/2"),
    ],
)
def test_sure_loss_is_certified(make, arguments, loss):
    assert verify(sure_loss(make, *arguments)).claim == {"loss": loss}
