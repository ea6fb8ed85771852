"""Seven theorems for all real payoffs: a checked proof, beside Z3's unproved answer.

Run as `python -m benchmarks.theorems [LARGEST]`. Z3 gets each condition in its existential form,
so that its problem has no quantifier, and the better of its two non-linear solvers counts.
"""

import sys
from collections.abc import Callable
from typing import Any

import z3
from sympy import And, Eq, Implies

import exactgame as eg
from benchmarks.timing import duration, print_table, ratio, timed
from exactgame import symbolic as sym
from exactgame.certificates import Json
from exactgame.prover.search.expansion import Expansion, signs_of
from exactgame.prover.search.smt import Solver
from exactgame.prover.trees import Fact, Workspace
from proofs_checks.reading import Field
from proofs_checks.theorems.theorem import opposite

# Z3 is stopped after this many times our own time, but not before so many seconds.
Z3_PATIENCE, Z3_SECONDS = 12, 3


def learner_keeps(n: int) -> Any:
    G, counts = sym.game(n, n, zero_sum=False), sym.unknowns("n", n)
    learner = sym.Learner(sym.unknowns("b"), [sym.unknowns("v", n)], "pdm")
    premises = sym.strict_equilibrium(G, (0, 0)) & sym.playable(G.A, learner, counts, 0)
    k = sym.unknowns("k")
    return Implies(premises & (k > 0), sym.forced(G.A, learner, [counts[0] + k, *counts[1:]], 0))


def weak_duality(n: int) -> Any:
    A, p, q = sym.unknowns("A", n, n), sym.unknowns("p", n), sym.unknowns("q", n)
    v, w = sym.unknowns("v"), sym.unknowns("w")
    secured, conceded = [A[:, j].dot(p) for j in range(n)], [A[i, :].dot(q) for i in range(n)]
    bounds = [v <= payoff for payoff in secured] + [payoff <= w for payoff in conceded]
    return Implies(And(sym.mixture(p), sym.mixture(q), *bounds), v <= w)


def interchangeable(n: int) -> Any:
    G, (p, q, r, s) = sym.game(n, n, zero_sum=True), (sym.unknowns(name, n) for name in "pqrs")
    return Implies(sym.equilibrium(G, p, q) & sym.equilibrium(G, r, s), sym.equilibrium(G, p, s))


def reply_is_admissible(n: int) -> Any:
    U, p, q = sym.unknowns("U", n, n), sym.unknowns("p", n), sym.unknowns("q", n)
    return Implies(And(sym.best_reply(U, p, [q]), *(x > 0 for x in q)), sym.admissible(U, p))


def maximin_is_reply(n: int) -> Any:
    U, p, M = sym.unknowns("U", n, n), sym.unknowns("p", n), [sym.unknowns(x, n) for x in "vw"]
    return Implies(sym.maximin(U, p, M), sym.best_reply(U, p, M))


def strict_is_unique(n: int) -> Any:
    G, p, q = sym.game(n, n, zero_sum=True), sym.unknowns("p", n), sym.unknowns("q", n)
    premises = sym.strict_equilibrium(G, (0, 0)) & sym.equilibrium(G, p, q)
    return Implies(premises, Eq(p[0], 1) & Eq(q[0], 1))


def nash_is_correlated(n: int) -> Any:
    G, p, q = sym.game(n, n, zero_sum=False), sym.unknowns("p", n), sym.unknowns("q", n)
    obeys = [
        own[a] * (U[a, :] - U[b, :]).dot(other) >= 0
        for U, own, other in ((G.A, p, q), (G.B.T, q, p))
        for a in range(n)
        for b in range(n)
        if a != b
    ]
    return Implies(sym.equilibrium(G, p, q), And(*obeys))


THEOREMS: dict[str, Callable[[int], Any]] = {
    "A precise learner keeps a strict equilibrium": learner_keeps,
    "Weak duality": weak_duality,
    "Optimal strategies are interchangeable": interchangeable,
    "A best reply to a positive belief is admissible": reply_is_admissible,
    "A maximin strategy is a best reply (two points)": maximin_is_reply,
    "A zero-sum game's strict equilibrium is its only one": strict_is_unique,
    "A Nash equilibrium is correlated": nash_is_correlated,
}


def without_quantifiers(problem: Json, terms: Solver) -> Any:
    """The negated statement, with an unknown for each witness."""
    stated = {key: problem[key] for key in ("unknowns", "where", "statement")}
    workspace = Workspace(opposite(Field(stated, "theorem"), Field(None, "counterexample")))
    expansion = Expansion(workspace, workspace.given, "existential", frozenset(workspace.given))

    def case(assumptions: frozenset[Fact], outer: list[Fact]) -> Any:
        holding = expansion.holding(assumptions)
        new = [fact for fact in holding if fact not in outer]
        choices = [
            terms.some([case(assumptions.union(part), holding) for part in parts])
            for parts in (expansion.branches[fact] for fact in new if fact in expansion.branches)
        ]
        return terms.every([*map(terms.formula, signs_of(new).values()), *choices])

    return case(expansion.root, [])


def z3_seconds(problem: Json, limit: float) -> float | None:
    terms, best = Solver(linear=False), None
    negated = without_quantifiers(problem, terms)
    for solver in (z3.SimpleSolver(terms.context), z3.SolverFor("QF_NRA", terms.context)):
        solver.set("timeout", int(1000 * (best or limit)) + 1)
        solver.add(negated)
        seconds, answer = timed(solver.check, 0)
        assert answer != z3.sat
        if answer == z3.unsat:
            best = min(seconds, best or seconds)
    return best


def measure(statement: Any) -> list[str]:
    ours, verdict = timed(lambda: eg.prove(statement))
    assert verdict.outcome == "proved", verdict
    limit = max(Z3_SECONDS, Z3_PATIENCE * ours)
    if (peer := z3_seconds(verdict.certificate["problem"], limit)) is None:
        return [duration(ours), f"over {duration(limit)}", f"over {ratio(limit, ours)}"]
    return [duration(ours), duration(peer), ratio(peer, ours)]


def main(largest: int = 5) -> None:
    print_table(
        "Theorems for all real payoffs",
        ["Theorem", "Size", "Proved and checked", "Z3, no proof", "Speed-up"],
        (
            [title, f"{n}x{n}", *measure(state(n))]
            for title, state in THEOREMS.items()
            for n in range(2, largest + 1)
        ),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
