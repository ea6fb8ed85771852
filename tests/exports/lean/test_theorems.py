"""Lean accepts the prover's proofs and refutations, and none of a statement that is false."""

import json
import random
from itertools import pairwise

import pytest
import sympy
from sympy import Abs, And, Eq, Equivalent, Implies, Max, Min, Or, Piecewise, Rational

import exactgame as eg
from benchmarks.theorems import THEOREMS
from exactgame import symbolic as sym
from exactgame.exports.lean.export import to_lean
from tests.exports.lean.running import assert_judged, needs_lean

x, y, z, b = sympy.symbols("x y z b", real=True)
U, p, q, v, n = sym.unknowns("U", 2, 2), *(sym.unknowns(name, 2) for name in "pqvn")
HALF = Rational(1, 2)


def changed(statement, old, new):
    """The statement's certificate, with its problem changed so that the claim is false."""
    certificate = eg.prove(statement).certificate
    problem = json.dumps(certificate["problem"])
    assert json.dumps(old) in problem
    problem = problem.replace(json.dumps(old), json.dumps(new))
    return {**certificate, "problem": json.loads(problem)}


def drawn(count):
    draw = random.Random(15)

    def bound():
        a, c, d = (Rational(draw.randint(-4, 4), draw.randint(1, 3)) for _ in range(3))
        return draw.choice([sympy.Le, sympy.Lt])(draw.choice([x, -x, Abs(x)]) + a * y + c * z, d)

    box = And(y >= 0, y <= 1, Eq(z, 1 - y))
    return [Implies(box & bound(), Or(bound(), bound())) for _ in range(count)]


def algebra():
    odd = [sympy.Symbol(name, real=True) for name in ("fun", "K", "have", "less", "-/ #exit")]
    return [
        x**2 + y**2 >= 2 * x * y,
        Max(x, y, z) - Min(x, -y) >= y - x,
        Implies(And(x > 0, y > 0), x / (x + y) < 1),
        Equivalent(Eq(x, y), Eq(Piecewise((x - y, x > y), (y - x, True)), 0)),
        sym.exists([y, z], And(y > x, z > y)),
        Implies(And(*(a < c for a, c in pairwise(odd))), odd[0] < odd[-1]),
        sym.hinted(x <= z, given=[x <= y, y <= z], lemmas=[Max(x, y) <= z]),
        x**2 > x / 3 - y,
        Min(-x, y) <= Max(x, -x),
        -x <= Max(-x, y),
    ]


def games():
    W, G = [[1, 0], [0, 1], [x, x]], sym.Game([[1, 0], [x, x]], [[1, 0], [1, 0]])
    cautious, fictitious = sym.Learner(1, [[HALF, HALF], v], "maximality"), eg.FictitiousPlayer(0)
    long_run = eg.History.from_runs([((1, 0), 10**30)])
    return [
        *(state(2) for state in THEOREMS.values()),
        Implies(sym.mixture(p), sym.admissible(U, p)),
        Implies(x < HALF, sym.dominated(W, [0, 0, 1])),
        Implies(sym.maximal(U, p, [q, v]), sym.best_reply(U, p, [q, v])),
        Implies(sym.in_hull([x, y], [[0, 0], [1, 0], [0, 1]]), x + y <= 1),
        sym.optimal_strategy([[1, 0], [0, 1]], [HALF, HALF]),
        sym.value(U) <= Max(*U),
        Implies(sym.playable([[1, 1], [x, x]], cautious, [1, 1], 1), x >= 1),
        Implies(sym.forced([[1, 1], [x, x]], fictitious, n, 1), x > 1),
        Implies(sym.optimal_mixture([[1, 1], [1, 0]], cautious, n, p), Eq(p[0], 1)),
        Implies(sym.absorbed(G, cautious, fictitious, [(0, 0)], (0, 0)), x <= 1),
        Implies(sym.compatible(G, cautious, fictitious, long_run), x >= 0),
    ]


@needs_lean
def test_lean_judges_proofs_and_refutations():
    verdicts = [eg.prove(statement) for statement in [*drawn(6), *algebra(), *games()]]
    assert {verdict.outcome for verdict in verdicts} == {"proved", "refuted"}
    true = [verdict.certificate for verdict in verdicts]
    false = [
        changed(Max(x, y) >= x, "max", "min"),
        changed(x**2 + y**2 >= 2 * x * y, "2", "3"),
        changed(x**2 + y**2 >= 2 * x * y, "<=", "<"),
        changed(sym.value([[2, 0], [0, Min(x, 1)]]) <= 1, "min", "max"),
        changed(Implies(sym.admissible([[3, 3], [2, 2]], p), Eq(p[0], 1)), "3", "1"),
        changed(Implies(x < 2, x < 3 + Abs(y)), "3", "1"),
        changed(x**2 > 0, "<", "<="),  # a refutation
    ]
    assert_judged(true, false)


def test_the_claim_names_the_conditions():
    text = to_lean(
        eg.prove(THEOREMS["A maximin strategy is a best reply (two points)"](2)).certificate
    )
    claim = text[text.index("def claim") : text.index("/-! # Lemmas")]
    assert "let U : Nat → Nat → K := rows [entries [U_0_0, U_0_1], entries [U_1_0, U_1_1]]" in claim
    assert "Maximin 2 2 2 U p (rows [v, w]) → BestReply 2 2 2 U p (rows [v, w])" in claim


def test_what_is_not_covered_is_refused_by_name():
    learner = sym.Learner(1, [[1, 0], [0, 1]], "maximin")
    verdict = eg.prove(sym.playable([[1, 1], [x, x]], learner, [0, 0], 1))
    with pytest.raises(eg.InputError, match="a maximin learner with several points"):
        to_lean(verdict.certificate)
