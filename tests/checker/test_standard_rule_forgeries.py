"""Forged certificates about weights, memory, discounting and regret matching."""

import pytest

import exactgame as eg
from tests.support import assert_rejected

MATCH = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
SCRIPT = eg.Scripted([(0, 6), (1, 20)], repeat=False)
WEIGHTS = eg.FictitiousPlayer(weights=[1, 3])
MEMORY = eg.FictitiousPlayer(memory=3)
DISCOUNT = eg.FictitiousPlayer(discount="3/4")
BOTH = eg.FictitiousPlayer(memory=5, discount="1/2")
REGRET = eg.RegretMatcher(plus=True)


@pytest.mark.parametrize(
    ("rule", "changes", "message"),
    [
        (WEIGHTS, {"problem.row.weights": ["3", "1"]}, "not a best reply"),
        (WEIGHTS, {"problem.row.weights": ["-1", "3"]}, "a weight is negative"),
        (WEIGHTS, {"problem.row.opening": 0}, "the opening is another move"),
        (WEIGHTS, {"problem.row.spare": 0}, "exactly the keys"),
        (MEMORY, {"problem.row.memory": "5"}, "not playable"),
        (MEMORY, {"problem.row.memory": "1"}, "not playable"),
        (MEMORY, {"problem.row.memory": "0"}, "the memory is empty"),
        (MEMORY, {"problem.row.opening": 1}, "the opening is another move"),
        (MEMORY, {"problem.row.weights": ["0", "9"]}, "not playable"),
        (MEMORY, {"evidence.row.history.segments": []}, "has no segments"),
        (MEMORY, {"evidence.row.beliefs": [["1"]]}, "expected 0 entries"),
        (BOTH, {"problem.row.discount": "9/10"}, "not playable"),
        (BOTH, {"problem.row.memory": "1000000"}, "too large to check"),
        (DISCOUNT, {"problem.row.discount": "1/2"}, "not playable"),
        (DISCOUNT, {"problem.row.discount": "99/100"}, "not playable"),
        (DISCOUNT, {"problem.row.discount": "1"}, "not between 0 and 1"),
        (REGRET, {"problem.row.rule": "other"}, "regret"),
    ],
)
def test_histories(rule, changes, message):
    assert_rejected(eg.play(MATCH, rule, SCRIPT, 20).certificate, changes, message)


def test_plain_regrets_are_not_reset():
    played = eg.play(MATCH, eg.RegretMatcher(), SCRIPT, 20)
    assert_rejected(played.certificate, {"problem.row.plus": True}, "not playable")


@pytest.mark.parametrize("rule", [MEMORY, DISCOUNT, REGRET], ids=repr)
def test_violations(rule):
    history = eg.History.from_runs([((0, 0), 6), ((0, 1), 20)])
    proof = eg.check_history(MATCH, rule, SCRIPT, history).certificate
    assert_rejected(proof, {"claim.violation.playable": [0, 1]}, "other moves are playable")
    assert_rejected(proof, {"claim.violation.round": "20"}, "not playable")


def test_a_move_that_is_forced_now_can_be_lost_as_memory_fades():
    game = eg.Game([[5, -2, 1], [0, 0, 0]], [[0, 0, 1], [0, 0, 1]])
    setting = game, eg.FictitiousPlayer(memory=2), eg.FictitiousPlayer(0, memory=1)
    check = eg.check_absorption(*setting, [(0, 0), (0, 1)], (0, 2))
    assert check.strict and check.playable == ((0,), (2,))
    assert (check.holds, check.max_run, check.lock_in) == (False, 1, 2)
    for changes, message in [
        ({"claim.absorbed": True, "claim.escape": None}, "say otherwise"),
        ({"claim.lock_in": "0"}, "still playable"),
        ({"claim.lock_in": "3"}, "sooner"),
        ({"claim.lock_in": None}, "given exactly"),
        ({"claim.max_run": None}, "no witness"),
        ({"claim.max_run": "2"}, "no witness"),
        ({"claim.max_run": "0"}, "once more"),
    ]:
        assert_rejected(check.certificate, changes, message)


def test_a_regret_matcher_without_regret_never_locks_in():
    check = eg.check_absorption(MATCH, REGRET, REGRET, [(0, 0)], (0, 0))
    assert check.strict and (check.holds, check.lock_in, check.max_run) == (False, None, None)
    assert_rejected(check.certificate, {"claim.lock_in": "5"}, "given exactly")
