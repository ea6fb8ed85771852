"""Each rule about alternating order, with a forgery that it catches."""

import pytest

import exactgame as eg
from proofs_checks import Rejected, verify
from tests.support import assert_rejected

MATCH = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
EVEN = eg.PDM(1, ["1/2", "1/2"])
VAGUE = eg.IDM("1/2", eg.CredalSet.vacuous(2))
# After seeing row 1 first, each of these can only answer 1. Before, it could also play 0.
LOOKING = [
    eg.Learner(EVEN),
    eg.Learner(VAGUE),
    eg.Learner(VAGUE, "maximin"),
    eg.FictitiousPlayer(weights=[1, 1]),
    eg.FictitiousPlayer(weights=[1, 1], memory=2),
    eg.FictitiousPlayer(weights=[1, 1], discount="1/2"),
    eg.GeneralLearner({(): [1, 0]}, default=[0, 1]),
]


def history(column, rounds, order="alternating"):
    row = eg.Scripted([a for a, _ in rounds])
    return eg.check_history(MATCH, row, column, rounds, order=order).certificate


@pytest.mark.parametrize("column", LOOKING)
def test_the_first_and_the_last_answer_are_judged(column):
    one, two = history(column, [(1, 1)]), history(column, [(1, 1), (1, 1)])
    assert_rejected(one, {"problem.history": [[1, 0, "1"]]}, "move")
    assert_rejected(two, {"problem.history": [[1, 1, "1"], [1, 0, "1"]]}, "move|segment")


@pytest.mark.parametrize(
    "column", [eg.FictitiousPlayer(0), eg.FictitiousPlayer(0, memory=2)], ids=["counts", "memory"]
)
def test_an_opening_is_judged_and_so_is_the_next_move(column):
    stated = history(column, [(1, 0), (1, 1)])
    assert_rejected(stated, {"problem.history": [[1, 1, "2"]]}, "opening")
    assert_rejected(stated, {"problem.history": [[1, 0, "2"]]}, "move")


def test_a_regret_matcher_observes_with_its_latest_move():
    # Before round 3 it has observed (1, 0), (0, 0) and (0, 1), and regrets only move 0.
    stated = history(eg.RegretMatcher(), [(1, 0), (0, 1), (0, 0)])
    assert_rejected(stated, {"problem.history": [[1, 0, "1"], [0, 1, "2"]]}, "not playable")


def test_the_order_is_part_of_the_problem():
    stated = history(eg.Learner(EVEN), [(1, 0)], "simultaneous")
    assert_rejected(stated, {"problem.order": "alternating"}, "best reply")
    assert_rejected(stated, {"problem.order": "simultaneous"}, "order")
    refuted = history(eg.Learner(EVEN), [(1, 0)])
    assert refuted["claim"]["violation"]["playable"] == [1]
    del refuted["problem"]["order"]
    with pytest.raises(Rejected):
        verify(refuted)


def absorption(row, column, past, profile, order="alternating"):
    return eg.check_absorption(MATCH, row, column, past, profile, order=order).certificate


def test_an_escape_by_the_row_needs_a_playable_answer():
    stated = absorption(eg.Learner(EVEN), eg.Learner(EVEN), [], (0, 0))
    assert stated["claim"]["escape"] == [[1, 1, "1"]]
    at_once = stated["evidence"]["column"]["options"][0][1]
    assert_rejected(stated, {"claim.escape": [[1, 0, "1"]]}, "not playable")
    assert_rejected(stated, {"evidence.column.answers": None}, "answers")
    assert_rejected(stated, {"evidence.column.answers": at_once}, "not a best reply")
    assert_rejected(stated, {"claim.escape": [[0, 1, "1"]]}, "needs no answers")


def test_absorption_counts_the_row_that_is_seen():
    setting = eg.Learner(eg.PDM(1, ["2/3", "1/3"])), eg.Learner(EVEN), [], (0, 0)
    assert not absorption(*setting, "simultaneous")["claim"]["absorbed"]
    stated = absorption(*setting)
    assert stated["claim"]["absorbed"]
    assert_rejected(stated, {"evidence.column.answers": []}, "expected null")
    del stated["problem"]["order"], stated["evidence"]["column"]["answers"]
    with pytest.raises(Rejected):
        verify(stated)


def test_absorption_waits_for_an_opening():
    row = eg.Learner(eg.PDM(1, ["2/3", "1/3"]))
    stated = absorption(row, eg.FictitiousPlayer(None), [(0, 0)], (0, 0))
    assert_rejected(stated, {"problem.history": []}, "opening is still due")
