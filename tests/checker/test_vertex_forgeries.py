"""A forgery for each rule of the kinds `vertices` and `prevision`."""

import pytest

import exactgame as eg
from proofs_checks import Rejected, verify
from proofs_checks.rank import rank_modulo
from proofs_checks.reading import Field
from tests.support import assert_rejected


def proof(of, problem, claim, evidence):
    problem = {"kind": "vertices", "of": of, **problem}
    return {"version": 1, "problem": problem, "claim": claim, "evidence": evidence}


def texts(*rows):
    return [row.split() for row in rows]


def polytope(inequalities, equalities, vertices, evidence):
    rows = [[[a, b] for *a, b in texts(*part)] for part in (inequalities, equalities)]
    problem = {"coordinates": len(rows[0][0][0]), "inequalities": rows[0], "equalities": rows[1]}
    return proof("polytope", problem, {"vertices": texts(*vertices)}, evidence)


def cycle(multipliers, side, flag, simplices):
    keys = {"simplices_of": side, "flag": flag, "simplices": simplices}
    return {"multipliers": multipliers.split(), "modulus": "7", **keys}


# Cut 0 is t >= 0; then the left, bottom, right and top sides, and z = 0 twice.
SIDES, CORNERS = (
    ["-1 0 0 0", "0 -1 0 0", "1 0 0 1", "0 1 0 1"],
    ["0 0 0", "1 0 0", "1 1 0", "0 1 0"],
)
AROUND = [[[1, 2]], [[2, 3]], [[3, 4]], [[1, 4]]]
SQUARE = polytope(SIDES, ["0 0 2 0"], CORNERS, cycle("0 0 0 0 0 1 1", "cuts", [0, 1, 2], AROUND))
EDGES = [[], [[0, 3]], [[0, 1]], [[1, 2]], [[2, 3]], [], []]
DUAL = polytope(SIDES, ["0 0 2 0"], CORNERS, cycle("0 0 0 0 0 1 1", "vertices", [1, 2, 3], EDGES))
EMPTY = polytope(["2 0", "-1 -1"], [], [], {"multipliers": ["1", "1", "1"]})
HULL = proof(
    "hull",
    {"coordinates": 1, "points": texts("0", "1/2", "1/3")},
    {"vertices": texts("0", "1/2")},
    {"normals": texts("-1", "1"), "mixtures": [{"vertices": [0, 1], "weights": ["1/3", "2/3"]}]},
)
# 1/4 <= w[0] <= 1/2
BOUNDS = {"outcomes": 3, "constraints": texts("3 -1 -1", "-1 1 1")}
ENDS = texts("1/4 3/4 0", "1/4 0 3/4", "1/2 1/2 0", "1/2 0 1/2")
INTERVALS = proof("credal_set", {"credal_set": BOUNDS}, {"vertices": ENDS}, {})
VACUOUS = eg.CredalSet.vacuous(2).complete_certificate
CUT = eg.CredalSet.trusted(2, eg.Matrix.of([["1/4", "3/4"], [1, 0]]), [[1, -2]])
CUT_HULL = CUT.complete_certificate
OPTIMAL = eg.optimal_strategies(eg.Game([[1, 2], [1, 0]])).complete_certificate
CHICKEN = eg.correlated_polytope(eg.Game([[6, 2], [7, 0]], symmetric=True)).complete_certificate
MAXIMIN = eg.maximin([[1, 2], [1, 1]], eg.CredalSet.vacuous(2)).complete_certificate
SAFE = eg.maximin([[0, 1]], eg.CredalSet.from_intervals([0, "1/2"])).complete_certificate
HURWICZ = eg.decide([[1, 0], [0, 1]], CUT, "hurwicz", optimism="1/2", mixed=True).certificate
PREVISION = eg.IDM(2, CUT).prevision([4, 0], [1, 3]).certificate
WIDE = SQUARE["evidence"] | {"modulus": str(2**64)}
HALVES = eg.maximin([[3, 0], [0, 3], [2, 2]], [[1, 0]]).complete_certificate
BOTH = {"dominated": [[0, "1/2"], [1, "1/2"]], "by": [[2, "1"]]}
CUT_HALF = eg.IDM("1/2", CUT).prevision([4, 0], [1, 3]).certificate
V, S = "claim.vertices", "evidence.simplices"

FORGERIES = [
    (SQUARE, {f"{V}.2": ["2", "1", "0"]}, "outside the set"),
    (SQUARE, {f"{V}.2": ["1", "1", "1"]}, "outside the set"),
    (SQUARE, {f"{V}.2": ["1", "1", "-1"]}, "outside the set"),
    (SQUARE, {V: texts(*CORNERS[:3]), S: AROUND[:3]}, "leave a gap"),
    (SQUARE, {V: texts(*CORNERS[:3]), S: [[], [], []]}, "do not cover"),
    (SQUARE, {S: [group * 2 for group in AROUND]}, "do not cover"),
    (SQUARE, {V: texts(*CORNERS[:3]), S: [[[1, 2], [1, 4]], *AROUND[1:3]]}, "not in this face"),
    (SQUARE, {V: texts(*CORNERS, "1/2 0 0"), S: [*AROUND, []]}, "no vertex"),
    (SQUARE, {V: texts(*CORNERS, "0 0 0"), S: [*AROUND, []]}, "repeated"),
    (SQUARE, {f"{S}.0": [[1]]}, "wrong size"),
    (SQUARE, {f"{S}.0": [[1, 2, 5]]}, "wrong size"),
    (SQUARE | {"evidence": WIDE}, {"evidence.modulus": str(2**64 + 1)}, "modulus"),
    (HALVES, {"claim.admissible.0": False, "evidence.optima.0.admissibility": BOTH}, "not use"),
    (CUT_HALF, {"problem.after.strength": "1"}, "not the belief's expectation"),
    (SQUARE, {f"{S}.0": [[1, 5]]}, "zero generator"),
    (SQUARE, {"evidence.flag": [0, 1, 1]}, "does not descend"),
    (SQUARE, {"evidence.flag": [0, 1]}, "expected 3"),
    (SQUARE, {"evidence.multipliers": ["0"] * 7}, "expected 4"),
    (SQUARE, {"evidence.multipliers.1": "1"}, "do not cancel"),
    (SQUARE, {"evidence.multipliers": ["-1", "1", "0", "1", "0", "0", "0"]}, "negative"),
    (SQUARE, {"evidence.modulus": "1"}, "modulus"),
    (SQUARE, {"problem.coordinates": 100_001}, "from 0 to 100000"),
    (DUAL, {f"{S}.4": [], f"{S}.5": [[2, 3]]}, "whole cone"),
    (DUAL, {f"{S}.4": []}, "leave a gap"),
    (EMPTY, {"evidence.multipliers": ["0"] * 3}, "not shown to conflict"),
    (EMPTY, {"problem.inequalities.1.1": "0", "evidence.multipliers.0": "0"}, "not shown"),
    (EMPTY, {"problem.inequalities.1.1": "1"}, "do not cancel"),
    (HULL, {f"{V}.1": ["1"]}, "not among the points"),
    (HULL, {V: texts("0", "1/2", "1/3"), "evidence.normals": texts("-1", "1", "1")}, "not alone"),
    (HULL, {V: texts("0", "1/2", "0"), "evidence.normals": texts("-1", "1", "-1")}, "not alone"),
    (HULL, {"problem.points.2": ["1"]}, "another point"),
    (HULL, {"evidence.mixtures.0.weights": ["0", "2/3"]}, "sum to 1"),
    (HULL, {"problem.coordinates": 100_001}, "from 0 to 100000"),
    *((INTERVALS, {V: ENDS[:k] + ENDS[k + 1 :]}, "missing") for k in range(4)),
    (INTERVALS, {V: ENDS[:2]}, "missing"),
    (INTERVALS, {V: ENDS[2:]}, "missing"),
    (INTERVALS, {V: [*ENDS, ENDS[0]]}, "repeated"),
    (INTERVALS, {V: [*ENDS, ["1/3", "2/3", "0"]]}, "no vertex"),
    (INTERVALS, {V: [*ENDS, ["0", "1", "0"]]}, "outside"),
    (INTERVALS, {V: [*ENDS, ["1", "0", "0"]]}, "outside"),
    (INTERVALS, {"problem.credal_set.constraints.0.2": "-2"}, "no bound on one weight"),
    (INTERVALS, {"problem.credal_set.constraints.0.0": "-1"}, "no bound on one weight"),
    (VACUOUS, {V: texts("1 0", "1/2 1/2")}, "unit vectors"),
    (CUT_HULL, {"evidence.corners": texts("1 0")}, "missing"),
    (CUT_HULL, {f"{V}.0": ["1", "0"]}, "not among the points"),
    (OPTIMAL, {"claim.value": "1/2"}, "do not cancel"),
    (OPTIMAL, {"claim.columns": []}, "no vertex is listed"),
    (CHICKEN, {"problem.game.B.0.1": "8"}, "outside"),
    (MAXIMIN, {"claim.value": "1/2"}, "does not cap"),
    (MAXIMIN, {"evidence.beliefs": []}, "does not cap"),
    (MAXIMIN, {"evidence.beliefs": texts("0 1", "1 0")}, "does not cap"),
    (MAXIMIN, {"claim.admissible.0": True, "evidence.optima.0.admissibility": ["1/2"] * 2}, "."),
    (
        MAXIMIN,
        {"claim.admissible.1": False, "evidence.optima.1": MAXIMIN["evidence"]["optima"][0]},
        "does not use",
    ),
    (SAFE, {"evidence.optima.0.multipliers": ["0"]}, "does not secure"),
    (HURWICZ, {"evidence.caps": HURWICZ["evidence"]["caps"][:1]}, "missing"),
    (PREVISION, {"claim.lower": "0"}, "not the belief's expectation"),
    (PREVISION, {"claim.upper": "9"}, "not the belief's expectation"),
    (PREVISION, {"problem.after.counts.1": "4"}, "not the belief's expectation"),
    (PREVISION, {"problem.after.strength": "0"}, "positive"),
    (PREVISION, {"problem.gamble": []}, "at least one"),
    (PREVISION, {"evidence.lower": PREVISION["evidence"]["upper"]}, "not shown to be extreme"),
    (PREVISION, {"evidence.upper": PREVISION["evidence"]["lower"]}, "not shown to be extreme"),
    (PREVISION, {"evidence.upper.belief": ["0", "1"]}, "outside the set"),
]


@pytest.mark.parametrize(("true", "changes", "reason"), FORGERIES)
def test_a_forgery_is_rejected(true, changes, reason):
    assert_rejected(true, changes, reason)


def test_exchanges_start_from_a_vertex_with_no_free_weight():
    halves = eg.CredalSet.from_intervals(None, ["1/2"] * 4).complete_certificate
    assert_rejected(halves, {V: halves["claim"]["vertices"][1:]}, "missing")


@pytest.mark.parametrize("outcomes", [3, 4])
def test_every_form_of_bound_is_read(outcomes):
    for j in range(outcomes):
        row = [int(k == j) for k in range(outcomes)]
        bounds = [[-x for x in row], row, row], ["-1/5", "2/3", "3/4"]
        verify(eg.CredalSet.from_inequalities(*bounds).complete_certificate)


@pytest.mark.parametrize(
    ("true", "statement"),
    [
        (SQUARE, "The set of solutions is the hull of the 4 listed points, and each is a vertex."),
        (EMPTY, "The set of solutions is empty."),
        (HULL, "The hull of the given points is the hull of the 2 listed points, and each is a"),
        (CHICKEN, "The set of correlated equilibria is the hull of the 5 listed points"),
        (SAFE, "The maximin value is 1/2. The maximin set is the one listed point."),
        (
            PREVISION,
            "The gamble's lower prevision after the counts is 1, and its upper prevision 4/3",
        ),
        (CUT.prevision([4, 0]).certificate, "The gamble's lower prevision is 1, and its upper"),
        (
            eg.optimal_strategies(eg.Game([[1, 1]])).complete_certificate,
            "The 1x2 matrix game has the value 1. The row player's optimal set is the one",
        ),
    ],
)
def test_the_statement(true, statement):
    assert verify(true).statement.startswith(statement)


def test_the_rank_passes_over_columns_without_a_pivot():
    assert rank_modulo([[0, 1, 2, 0], [7, 2, 4, 0], [0, 0, 0, 3]], Field("7", "modulus")) == 2
    with pytest.raises(Rejected):
        rank_modulo([], Field("1", "modulus"))
