"""A counterexample is certified only if the checker evaluates the claim's statement at it."""

import json
from fractions import Fraction
from itertools import islice

import pytest
import sympy

import exactgame as eg
import proofs_checks
from exactgame import spaces
from exactgame import symbolic as sym
from exactgame.claims.search.fingerprints import _fields
from exactgame.claims.search.tally import ENDS
from exactgame.claims.search.trials import TrialRunner
from exactgame.claims.statements import Unknowns, evaluated
from exactgame.cli.reports.verdicts import verdict_data

REFUTED = [entry for entry in eg.entries() if entry.expected == "refuted"]
STATED = {e.id: e.claims[0] for e in REFUTED if e.claims[0].symbolic}
# So many instances are listed and drawn. Of those, so many of each answer are evaluated.
COUNT, EACH = 30, 2
# Their statements are None where a weight is irrational.
POWERS = ("karlin.thm3.3", "karlin.negative-gains", "karlin.long-run-value")
# Changes to the counterexample, where few of the first instances would do.
NEARBY = {
    "qdc.multiple-strict": [{"strictly_competitive": False}],
    "karlin.long-run-value": [
        {"epsilon": Fraction(1, 3)},
        {"U": eg.Matrix.of([[2]]), "columns": ((Fraction(1),),)},
    ],
    "karlin.thm3.3": [{"epsilon": Fraction(1, 10)}, {"epsilon": Fraction(1)}],
}


@eg.claim(U=spaces.payoffs(2, 2), symbolic=lambda U: sym.admissible(U, 0))
def first_is_admissible(U):
    return eg.check_admissible(U, [1, 0])


def test_the_checker_evaluates_the_statement_at_the_counterexample():
    found = eg.falsify(first_is_admissible).counterexample
    proved = proofs_checks.verify(found.certificate)
    assert found.certified and "that admissible(U, [1, 0])" in proved.statement
    U = found.instance["U"]
    point = {f"U_{a}_{j}": str(U[a][j]) for a in range(2) for j in range(2)}
    assert proved.claim["counterexample"] == point
    assert 'property = "admissibility"' in found.study
    forged = found.certificate
    forged["claim"]["counterexample"]["U_0_0"] = "99"
    with pytest.raises(proofs_checks.Rejected):
        proofs_checks.verify(forged)


def test_a_witness_meets_the_premises_too():
    def stated(x):
        return sym.hinted(x * x < x, given=[x > 0])

    claim = eg.claim(x=spaces.rationals(0, 1), exists=True, symbolic=stated)(lambda x: x * x < x)
    witness = eg.falsify(claim).witness
    assert witness.certified and "not" in proofs_checks.verify(witness.certificate).statement
    assert evaluated(claim, {"x": Fraction(-1)})[0] is False
    assert evaluated(claim.vary(exists=False), {"x": Fraction(-1)})[0] is True


@pytest.mark.parametrize(("x", "certified"), [(0, False), (8, True)])
def test_a_witness_is_not_certified_for_want_of_a_premise(x, certified):
    only = spaces.one_of([Fraction(x)])
    claim = eg.claim(x=only, exists=True, symbolic=lambda x: (x > 5) >> (x > 7))(lambda x: True)
    witness = eg.falsify(claim).witness
    assert witness.certified == certified
    if certified:
        assert "not((5 < x) and " in proofs_checks.verify(witness.certificate).statement


@pytest.mark.parametrize(
    ("stated", "x", "certified"),
    [
        (lambda x: 1 / x**2 > 0, 0, False),  # true wherever it has a meaning
        (lambda x: sym.hinted(x > 0, given=[1 / x < 1]), 0, False),
        (lambda x: 1 / x > 0, -1, True),
        (lambda x: sympy.Piecewise((1 / x, x > 0), (0, True)) > 0, 0, True),
        (lambda x: (x > 0) & (1 / x > 0), 0, True),
    ],
)
def test_a_division_by_zero_refutes_nothing(stated, x, certified):
    claim = eg.claim(x=spaces.one_of([Fraction(x)]), symbolic=stated)(lambda x: False)
    assert eg.falsify(claim).counterexample.certified == certified


@pytest.mark.parametrize(
    ("changes", "backing"),
    [
        ({}, "certified"),
        ({"symbolic": None}, "its parts are certified"),
        ({"symbolic": lambda U: None}, "its parts are certified"),
        (
            {"symbolic": lambda instance: sym.admissible(instance["U"], 0)},
            "its parts are certified",
        ),
        ({"premise": lambda U: True}, "its parts are certified"),
        ({"mode": spaces.one_of(["other"])}, "its parts are certified"),
        ({"U": spaces.payoffs(2, 3), "samples": 0}, "certified"),
        ({"function": lambda U: False}, "no certificate"),
    ],
)
def test_anything_less_is_not_called_certified(changes, backing):
    data = verdict_data(eg.falsify(first_is_admissible.vary(**changes)))["counterexample"]
    assert (data["backing"], data["certified"]) == (backing, backing == "certified")
    assert ("is false at" in json.dumps(data)) == data["certified"]


def test_a_theorem_among_the_evidence_is_only_a_part():
    unrelated = eg.prove(sym.unknowns("x") > 0)
    assert unrelated.counterexample.certified
    claim = first_is_admissible.vary(function=lambda U: eg.Evidence(False, unrelated))
    assert eg.falsify(claim).counterexample.backing == "its parts are certified"


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        (lambda U: ~sym.admissible(U, 0), "is True where its function is False"),
        (lambda U: U[0, 0] > sym.unknowns("y"), "y: is no value of the instance"),
        (lambda U: "U > 0", "expected a SymPy Boolean"),
        (lambda U: U[9, 9] > 0, "IndexError"),
    ],
)
def test_a_slip_in_the_statement_is_an_error(stated, said):
    with pytest.raises(eg.ClaimError, match=said):
        eg.falsify(first_is_admissible.vary(symbolic=stated))


def test_labels_are_matched_and_like_names_kept_apart():
    game = eg.Game([[1, 0], [0, 1]], row_labels=["up", "down"], column_labels=["l", "r"])
    instance = {"U": game.A, "G": game, "M": eg.CredalSet([[1, 0]], labels=["r", "l"])}
    instance |= {"p": (Fraction(1), Fraction(0)), "p_0": Fraction(5)}
    claim = eg.claim(**{name: spaces.one_of([v]) for name, v in instance.items()})(lambda: True)
    for stated, truth in [
        (lambda U, M: sym.best_reply(U, "down", M), True),
        (lambda G, M: sym.best_reply(G.A, "up", M), False),
        (lambda p, p_0: sympy.Eq(p[0] + 4, p_0), True),
    ]:
        assert evaluated(claim.vary(symbolic=stated), instance)[0] is truth


def test_a_claim_that_another_calls_keeps_its_released_fingerprint():
    plain = first_is_admissible.vary(symbolic=None)
    assert _fields(plain) == [plain.name, plain.function, plain.spaces, None, False, True, 200]


def test_only_a_claim_about_all_lengths_has_no_statement():
    assert {e.id for e in REFUTED} - set(STATED) == {"qdc.empirical-implies-adaptive"}


def instances(claim, count):
    """Those with few numbers, which the prover evaluates at once."""
    runner = TrialRunner(claim, 1)
    for stage in "drawn", "listed":
        for instance, _ in islice(runner.instances(stage, Fraction(0), ENDS[stage]), count):
            unknowns = Unknowns()
            unknowns.standing_for("x", tuple((instance or {}).values()))
            if instance and len(unknowns.point) <= (12 if stage == "drawn" else 20):
                yield instance


@pytest.mark.parametrize("id", STATED)
def test_a_statement_agrees_with_its_numeric_claim(id):
    claim = STATED[id]
    found = eg.falsify(claim, jobs=1).counterexample
    assert found.certified
    others = [found.instance | change for change in NEARBY.get(id, ())]
    others += instances(claim, COUNT)
    answers = {True: 0, False: 0, None: 0}
    for instance in others:
        evidence = claim.judge(instance)
        holds = None if evidence is None else evidence.holds
        # The cycle's statement has fewer premises than its search.
        if answers[holds] >= EACH or (holds is None and id == "karlin.long-run-value"):
            continue
        stated = evaluated(claim, instance)
        if stated is not None or id not in POWERS:
            assert stated[0] == (holds is not False), instance
            answers[holds] += 1
    assert answers[True]
