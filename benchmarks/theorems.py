"""Seven theorems for all real payoffs: a checked proof, beside Z3's unproved answer.

Run as `python -m benchmarks.theorems [LARGEST]`. Z3 gets each condition in its existential form,
so that its problem has no quantifier, and the better of its two non-linear solvers counts.
"""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.timing import duration, print_table, ratio, timed
from exactgame.prover.decide import decide
from exactgame.prover.theorems import Proof, Syntax, Theorem
from exactgame.prover.trees import words
from proofs_checks.reading import Field
from proofs_checks.theorems.theorem import opposite

Z3_SECONDS = 20
OPERATORS = {"+", "*", "<", "<=", "=", "and", "or", "not", "implies", "mixture", "vector"}


def vector(name: str, n: int) -> list[Syntax]:
    return [f"{name}{i}" for i in range(n)]


def matrix(name: str, n: int) -> list[list[Syntax]]:
    return [vector(f"{name}{i}_", n) for i in range(n)]


def dot(left: Sequence[Syntax], right: Sequence[Syntax]) -> Syntax:
    return ["+", *(["*", a, b] for a, b in zip(left, right))]


def mix(p: list[Syntax], U: list[list[Syntax]]) -> list[Syntax]:
    return [dot(p, column) for column in zip(*U)]


def opposing(A: list[list[Syntax]]) -> list[list[Syntax]]:
    """The column player's own payoffs in a zero-sum game."""
    return [[["*", "-1", a] for a in column] for column in zip(*A)]


def mixture(p: list[Syntax]) -> Syntax:
    return ["mixture", ["vector", *p]]


def replies(U: list[list[Syntax]], p: list[Syntax], q: list[Syntax]) -> Syntax:
    return ["and", *(["<=", dot(row, q), dot(mix(p, U), q)] for row in U)]


def equilibrium(U: Any, V: Any, p: list[Syntax], q: list[Syntax]) -> Syntax:
    return ["and", mixture(p), mixture(q), replies(U, p, q), replies(V, q, p)]


def first_is_best(U: list[list[Syntax]]) -> Syntax:
    return ["and", *(["<", row[0], U[0][0]] for row in U[1:])]


def theorem(premises: list[Syntax], conclusion: Syntax) -> Theorem:
    statement = ["implies", ["and", *premises], conclusion]
    names = {word for word in words(statement) if word[0].isalpha()} - OPERATORS
    return Theorem(tuple(sorted(names)), statement)


def learner_keeps(n: int) -> Theorem:
    U, v, counts = matrix("A", n), vector("v", n), vector("n", n)
    before = [["+", ["*", "b", prior], count] for prior, count in zip(v, counts)]
    after = [["+", before[0], "k"], *before[1:]]
    return theorem(
        [
            mixture(v),
            *(["<=", "0", count] for count in counts),
            ["<", "0", "b"],
            ["<", "0", "k"],
            first_is_best(U),
            *(["<=", dot(row, before), dot(U[0], before)] for row in U[1:]),
        ],
        ["and", *(["<", dot(row, after), dot(U[0], after)] for row in U[1:])],
    )


def weak_duality(n: int) -> Theorem:
    A, p, q = matrix("A", n), vector("p", n), vector("q", n)
    bounds = [["<=", "v", x] for x in mix(p, A)] + [["<=", dot(row, q), "w"] for row in A]
    return theorem([mixture(p), mixture(q), *bounds], ["<=", "v", "w"])


def interchangeable(n: int) -> Theorem:
    A, (p, q, r, s) = matrix("A", n), (vector(name, n) for name in "pqrs")
    B = opposing(A)
    return theorem([equilibrium(A, B, p, q), equilibrium(A, B, r, s)], equilibrium(A, B, p, s))


def reply_is_admissible(n: int) -> Theorem:
    U, p, q, r = matrix("A", n), vector("p", n), vector("q", n), vector("r", n)
    pairs = list(zip(mix(p, U), mix(r, U)))
    premises = [mixture(p), mixture(q), mixture(r), replies(U, p, q), *(["<", "0", x] for x in q)]
    as_good = [["<=", ours, theirs] for ours, theirs in pairs]
    return theorem(premises + as_good, ["and", *(["<=", theirs, ours] for ours, theirs in pairs)])


def maximin_is_reply(n: int) -> Theorem:
    """The weights l show that p is maximin; no mixture r then beats p at both points."""
    U, p, r, weights = matrix("A", n), vector("p", n), vector("r", n), vector("l", 2)
    points = [vector("v", n), vector("w", n)]
    table = [[dot(row, point) for point in points] for row in U]
    ours, theirs = mix(p, table), mix(r, table)
    capped = [["<=", dot(row, weights), payoff] for row in table for payoff in ours]
    premises = [*map(mixture, [p, r, weights, *points]), *capped]
    return theorem(premises, ["or", *(["<=", b, a] for a, b in zip(ours, theirs))])


def strict_is_unique(n: int) -> Theorem:
    A, p, q = matrix("A", n), vector("p", n), vector("q", n)
    premises = [first_is_best(A), first_is_best(opposing(A)), equilibrium(A, opposing(A), p, q)]
    return theorem(premises, ["and", ["=", p[0], "1"], ["=", q[0], "1"]])


def nash_is_correlated(n: int) -> Theorem:
    A, B, p, q = matrix("A", n), matrix("B", n), vector("p", n), vector("q", n)
    obeys = [
        ["<=", ["*", own[a], dot(U[b], other)], ["*", own[a], dot(U[a], other)]]
        for U, own, other in ((A, p, q), (B, q, p))
        for a in range(n)
        for b in range(n)
        if a != b
    ]
    return theorem([equilibrium(A, B, p, q)], ["and", *obeys])


THEOREMS: dict[str, Callable[[int], Theorem]] = {
    "A precise learner keeps a strict equilibrium": learner_keeps,
    "Weak duality": weak_duality,
    "Optimal strategies are interchangeable": interchangeable,
    "A best reply to a positive belief is admissible": reply_is_admissible,
    "A maximin strategy is a best reply (two points)": maximin_is_reply,
    "A zero-sum game's strict equilibrium is its only one": strict_is_unique,
    "A Nash equilibrium is correlated": nash_is_correlated,
}


def z3_seconds(stated: Theorem) -> float | None:
    import z3

    from exactgame.prover.search.smt import Solver

    case = opposite(Field(stated.problem(), "theorem"), Field(None, "counterexample"))
    terms, best = Solver(linear=False), None
    hypotheses = [terms.formula(hypothesis) for hypothesis in case.hypotheses]
    for solver in (z3.SimpleSolver(terms.context), z3.SolverFor("QF_NRA", terms.context)):
        solver.set("timeout", int(1000 * (best or Z3_SECONDS)) + 1)
        solver.add(hypotheses)
        seconds, answer = timed(solver.check, 0)
        assert answer != z3.sat
        if answer == z3.unsat:
            best = min(seconds, best or seconds)
    return best


def measure(stated: Theorem) -> list[str]:
    ours, verdict = timed(lambda: decide(stated))
    assert isinstance(verdict, Proof), verdict
    if (peer := z3_seconds(stated)) is None:
        return [duration(ours), f"over {Z3_SECONDS} s", f"over {ratio(Z3_SECONDS, ours)}"]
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
