"""A forgery for each rule of the kind `invariant`."""

import json
from fractions import Fraction
from functools import cache

import pytest

import exactgame as eg
from proofs_checks import Rejected, verify
from proofs_checks.all_rounds.players import read_player
from proofs_checks.all_rounds.rounding import FALSE, rounded
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import Sign
from proofs_checks.theorems.polynomials import constant, unknown
from tests.learning.all_rounds.cases import COORDINATION, OPPOSED


@cache
def genuine():
    """(1, 0) and (0, 1) in turn. Cell 0 is the start, and cells 1 and 2 are rays."""
    return json.dumps(eg.long_run(COORDINATION, *OPPOSED).certificate)


def stating(**stated):
    return lambda problem, claim, cells: claim.update(statements=[{"after": "0", **stated}])


def adding(**stated):
    """With the proofs of the true statement."""

    def forge(problem, claim, cells):
        claim["statements"].append({"after": "1", **stated})
        for cell in cells:
            cell["statements"] *= 2

    return forge


FORGERIES = {
    "start": (lambda p, c, cells: cells[0]["fixed"].update(n_0_0="1"), r"evidence\.start"),
    "no cell": (lambda p, c, cells: cells.clear(), "there is no cell"),
    "missing cell": (lambda p, c, cells: cells.pop(), "expected an index"),
    "idle cell": (lambda p, c, cells: cells.append(cells[-1]), "no earlier step"),
    "missing step": (lambda p, c, cells: cells[1]["steps"].pop(), r"steps: expected \d+ entries"),
    "other step": (lambda p, c, cells: cells[0]["steps"][0].update(profile=[0, 0]), "the step"),
    "no target": (lambda p, c, cells: cells[0]["steps"][0].update(to=[]), r"steps\[0\]\.proof"),
    "other mode": (lambda p, c, cells: cells[0]["steps"][0].update(to=[0, 1]), "modes differ"),
    "wider cell": (lambda p, c, cells: cells[1].update(condition=["and"]), r"cells\[1\]\.steps"),
    "no unknown": (lambda p, c, cells: cells[0]["fixed"].update(round="0"), "exactly the keys"),
    "order": (lambda p, c, cells: p.update(order="alternating"), "the step"),
    "ties": (lambda p, c, cells: p.update(ties=["all", "random"]), "expected one of"),
    "rule": (lambda p, c, cells: p.update(row={"opening": 0}), "the step"),
    "strength": (lambda p, c, cells: p["row"].update(beta="0"), "not positive"),
    "no belief": (
        lambda p, c, cells: p["row"].update(prior={"outcomes": 2, "constraints": [["-1", "-1"]]}),
        "the credal set is empty",
    ),
    "option": (lambda p, c, cells: p.update(row={"opening": 1, "bias": "1"}), "exactly the keys"),
    "matcher": (lambda p, c, cells: p.update(row={"rule": "hedge", "plus": True}), r"row\.rule"),
    "ending": (lambda p, c, cells: p.update(row={"script": [[1, "1"]], "repeat": False}), "ends"),
    "memory": (lambda p, c, cells: p.update(row={"opening": 1, "memory": "0"}), "is empty"),
    "nothing": (lambda p, c, cells: c.update(statements=[]), "nothing is stated"),
    "no cycle": (stating(plays=[]), "a list of profiles"),
    "phase": (stating(plays=[[[0, 1]], [[1, 0]]]), r"statements\[0\]"),
    "stays": (adding(stays=[[1, 0]]), r"statements\[1\]"),
    "holds": (adding(holds=["<", "round", "1000000000"]), r"statements\[1\]"),
    "gap": (adding(gap="1/100", share="1/2"), r"statements\[1\]"),
    "share": (adding(gap="1", share="-1"), "positive numbers"),
    "early gap": (adding(gap="1", share="1", after="0"), "before round 1"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_rejected(name):
    forge, reason = FORGERIES[name]
    verify(forged := json.loads(genuine()))
    forge(forged["problem"], forged["claim"], forged["evidence"]["cells"])
    with pytest.raises(Rejected, match=reason):
        verify(forged)


@pytest.mark.parametrize(
    ("ties", "words"), [("all", "any tie-break"), (("keep", "all"), "the ties keep and all")]
)
def test_the_statement_names_the_ties(ties, words):
    proof = eg.long_run(COORDINATION, *OPPOSED, ties).certificate
    assert f"simultaneous play, under {words}: " in str(verify(proof))


def test_a_check_that_recurses_too_deeply_is_rejected(monkeypatch):
    def endless(*arguments):
        raise RecursionError

    proof = json.loads(genuine())
    monkeypatch.setattr("proofs_checks.all_rounds.invariant.refute", endless)
    with pytest.raises(Rejected, match=r"evidence: too large to check: it is nested too deeply"):
        verify(proof)


def test_regret_matching_plus_has_at_most_eight_moves():
    def read(moves, plus):
        stated = Field({"rule": "regret", "plus": plus}, "row")
        return read_player([[Fraction(0)]] * moves, stated, "row")

    assert (len(read(8, True).start), len(read(9, False).start)) == (8, 9)
    with pytest.raises(Rejected, match="too many regrets"):
        read(9, True)


@pytest.mark.parametrize("relation", [">", ">=", "="])
def test_rounding_keeps_the_truth_at_integers_and_leaves_reals_alone(relation):
    def holds(formula, x):
        if not isinstance(formula, Sign):
            return False
        value = sum(c * x ** len(m) for m, c in formula.polynomial.terms.items())
        return {">": value > 0, ">=": value >= 0, "=": value == 0}[formula.relation]

    for slope in (Fraction(2, 3), Fraction(-2)):
        for c in range(-4, 5):
            sign = Sign(constant(slope) * unknown("x") + constant(c), relation)
            assert rounded(sign, set()) is sign
            assert all(holds(rounded(sign, {"x"}), x) == holds(sign, x) for x in range(-8, 9))


def test_rounding_needs_every_unknown_to_be_an_integer():
    half = Sign(unknown("n") + unknown("x") - constant(Fraction(1, 2)), ">=")
    assert rounded(half, {"n"}) is half
    assert rounded(Sign(half.polynomial, "="), {"n", "x"}) == FALSE
