"""Each rule about credal sets, best replies and maximin, with a forgery that only it catches."""

import pytest

import proofs_checks
from tests.checker.by_hand import (
    E0,
    E1,
    EMPTY,
    EVEN,
    HALVES,
    HEDGED,
    IDENTITY,
    VACUOUS,
    beaten,
    certificate,
    pure,
)
from tests.support import assert_rejected


def replies(U, rows, proofs, credal_set=VACUOUS, admissible=False):
    problem = {"U": U, "credal_set": credal_set, "admissible": admissible}
    return certificate("best_reply", problem, {"pure": rows}, {"pure": proofs})


AT_0, AT_1 = {"belief": E0}, {"belief": E1}
PLAIN = replies([["3", "0"], ["0", "3"], ["1", "1"]], [0, 1], [AT_0, AT_1, beaten([2], HALVES)])
POINT = replies(IDENTITY, [0], [{"belief": ["1"]}, beaten([1], pure(0))], {"points": [E0]})
CUT = replies(
    IDENTITY,
    [0],
    [{"belief": ["3/4", "1/4"]}, beaten([1], pure(0), "1/2")],
    {"outcomes": 2, "constraints": [["1", "-3"]]},
)
WEAK = [["0", "0"], ["0", "1"]]
FILTERED = replies(
    WEAK,
    [1],
    [{"dominated": pure(0), "by": pure(1)}, AT_1 | {"positive_belief": EVEN}],
    admissible=True,
)

WITNESSES = [{"belief": ["2/3", "1/3"]}, {"belief": ["1/3", "2/3"]}]
CASES = [{"split": 0}, {"split": 1}, {"refused": 0}, {"within": 0}, {"within": 1}]
SUPPORTS = replies(HEDGED, [0, 1, 2], [AT_0, AT_1, {"belief": EVEN}])
SUPPORTS["claim"]["supports"] = [[0, 2], [1, 2]]
SUPPORTS["evidence"]["supports"] = {
    "witnesses": WITNESSES,
    "refusals": [beaten([0, 1], pure(2))],
    "cases": CASES,
}


def maximin(U, value, strategy, belief):
    return certificate(
        "maximin",
        {"U": U, "credal_set": VACUOUS},
        {"value": value, "strategy": strategy},
        {"belief": belief, "multipliers": [], "positive_belief": EVEN},
    )


MAXIMIN = maximin(IDENTITY, "1/2", EVEN, EVEN)
MIXTURE = "evidence.pure.2.by.mixture"


def listing(supports, witnesses):
    return {"claim.supports": supports, "evidence.supports.witnesses": witnesses}


@pytest.mark.parametrize(
    ("genuine", "changes", "message"),
    [
        (PLAIN, {"problem.credal_set.outcomes": 1}, "expected 2 outcomes"),
        (POINT, {"problem.credal_set.points": []}, "the credal set is empty"),
        (POINT, {"problem.credal_set.points.0": ["2", "0"]}, "do not sum to 1"),
        (POINT, {"problem.credal_set.points.0": ["2", "-1"]}, "a weight is negative"),
        (PLAIN, {"evidence.pure.0.belief": ["2", "0"]}, "do not sum to 1"),
        (CUT, {"evidence.pure.0": {"belief": EVEN}}, "outside the set"),
        (
            CUT,
            {
                "problem.credal_set.constraints.0": ["-1", "3"],
                "evidence.pure.1.by.multipliers.0": "-1/2",
            },
            "a weight is negative",
        ),
        (CUT, {"evidence.pure.1.by.multipliers.0": "1"}, "does not earn more"),
        (CUT, {"evidence.pure.1.by.multipliers": []}, "expected 1 entries"),
        (PLAIN, {MIXTURE: [[0, "1"], [1, "1"]]}, "do not sum to 1"),
        (PLAIN, {MIXTURE: [[0, "1"], [1, "1"], [2, "-1"]]}, "a positive weight"),
        (PLAIN, {MIXTURE: [[0, "1/2"], *HALVES]}, "a new row"),
        (PLAIN, {"problem.U.2": ["3/2", "3/2"]}, "does not earn more"),
        (PLAIN, {"evidence.pure.0": AT_1}, "not a best reply to this belief"),
        (PLAIN, {"claim.pure": [0], "evidence.pure.1": beaten([2], HALVES)}, "about other rows"),
        (
            CUT,
            {
                "problem.credal_set": EMPTY,
                "claim.pure": [],
                "evidence.pure": [beaten([0], pure(0), "1"), beaten([1], pure(1), "1")],
            },
            "some row is always a best reply",
        ),
        (FILTERED, {"problem.U.0": E0}, "pays less in column 0"),
        (FILTERED, {"problem.U.0": E1}, "pays more in no column"),
        (FILTERED, {"problem.admissible": False, "evidence.pure.1": AT_1}, "keys .'beaten', 'by'"),
        (
            FILTERED,
            {"claim.pure": [0, 1], "evidence.pure.0": AT_0 | {"positive_belief": EVEN}},
            "positive_belief: row 0 is not a best reply",
        ),
        (SUPPORTS, {"evidence.supports.witnesses.0": AT_0}, r"witnesses\[0\]: a row is not a best"),
        (SUPPORTS, listing([[0, 2], [1, 2], [0]], [*WITNESSES, AT_0]), "not maximal"),
        (SUPPORTS, listing([[0, 2], [1, 2]] * 2, WITNESSES * 2), "not maximal"),
        (SUPPORTS, {"claim.supports.0": [0]}, "does not lie within"),
        (SUPPORTS, {"evidence.supports.cases": [{"refused": 0}]}, "does not hold the refused"),
        (SUPPORTS, {"evidence.supports.cases": CASES[:-1]}, "a case is left open"),
        (SUPPORTS, {"evidence.supports.cases": CASES * 2}, "no case is open"),
        (SUPPORTS, {"evidence.supports.refusals.0.beaten": []}, "at least one row"),
        (MAXIMIN, {"claim.value": "2/3"}, "does not secure the value"),
        (MAXIMIN, {"claim.value": "1/3"}, "a row earns more than the value"),
        (maximin(WEAK, "0", E1, E0), {"claim.strategy": E0}, "row 0 is not a best reply"),
    ],
)
def test_forgery(genuine, changes, message):
    assert_rejected(genuine, changes, message)


def test_a_belief_with_a_zero_shows_no_best_reply_admissible():
    """Row 1 is best against the first column, and weakly dominated."""
    problem = {"U": [["1", "1"], ["1", "0"]], "credal_set": {"outcomes": 2}, "admissible": True}
    witness = {"belief": ["1", "0"], "positive_belief": ["1", "0"]}
    forged = {
        "version": 1,
        "problem": {"kind": "best_reply", **problem},
        "claim": {"pure": [0, 1]},
        "evidence": {"pure": [witness, witness]},
    }
    with pytest.raises(proofs_checks.Rejected, match="not strictly positive"):
        proofs_checks.verify(forged)
