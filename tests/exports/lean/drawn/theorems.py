"""The prover's proofs and refutations, and copies whose claim is false."""

import json
from itertools import pairwise
from random import Random

import sympy
from sympy import Abs, And, Eq, Equivalent, Implies, Max, Min, Or, Piecewise, Rational

import exactgame as eg
from benchmarks.theorems import THEOREMS
from exactgame import symbolic as sym
from exactgame.certificates import certificate

x, y, z = sympy.symbols("x y z", real=True)
U, p, q, v, n = sym.unknowns("U", 2, 2), *(sym.unknowns(name, 2) for name in "pqvn")
HALF = Rational(1, 2)


def changed(statement, old, new):
    """The statement's certificate, with its problem changed so that the claim is false."""
    certificate = eg.prove(statement).certificate
    problem = json.dumps(certificate["problem"])
    assert json.dumps(old) in problem
    problem = problem.replace(json.dumps(old), json.dumps(new))
    return {**certificate, "problem": json.loads(problem)}


def bounds(random):
    """A random statement that is true, and false with -7 for 7."""

    def bound(limit):
        a, c = (Rational(random.randint(-4, 4), random.randint(1, 3)) for _ in range(2))
        return random.choice([sympy.Le, sympy.Lt])(
            random.choice([x, Abs(x)]) + a * y + c * z, limit
        )

    # The premise holds at x = -1/2, y = 0, z = 1, and keeps each left side between -6 and 6.
    box = And(x >= -1, x <= 1, y >= 0, y <= 1, Eq(z, 1 - y))
    return Implies(box, Or(bound(7), bound(-11) & bound(random.randint(-3, 3))))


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


def certificates(statements):
    verdicts = list(map(eg.prove, statements))
    assert {verdict.outcome for verdict in verdicts} == {"proved", "refuted"}
    return [verdict.certificate for verdict in verdicts]


def of_algebra(seed):
    """True certificates, and false ones."""
    random = Random(seed)
    drawn = [bounds(random) for _ in range(2)]
    return certificates([*drawn, *algebra()]), [
        *(changed(statement, "7", "-7") for statement in drawn),
        changed(Max(x, y) >= x, "max", "min"),
        changed(x**2 + y**2 >= 2 * x * y, "2", "3"),
        changed(x**2 + y**2 >= 2 * x * y, "<=", "<"),
        changed(x**2 > 0, "<", "<="),  # a refutation
    ]


def of_games():
    return certificates(games()), [
        changed(sym.value([[2, 0], [0, Min(x, 1)]]) <= 1, "min", "max"),
        changed(Implies(sym.admissible([[3, 3], [2, 2]], p), Eq(p[0], 1)), "3", "1"),
    ]


def by_hand(statement, proof, where=(), counterexample=None):
    """The checker accepts forms that the prover never writes."""
    problem = {"unknowns": ["x"], "where": list(where), "statement": statement}
    claim = {"counterexample": counterexample, "duality": False}
    return certificate("theorem", problem, claim, {"proof": proof})


def between_scripts():
    A, script = ["matrix", ["vector", "x"]], ["scripted"]
    history = ["history", ["run", "0", "0", "1"]]
    return by_hand(["compatible", A, A, script, script, history], [["cases", 0, []]])
