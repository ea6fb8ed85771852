"""Textbook theorems that need no hint, and statements that are given up early."""

from itertools import combinations, pairwise
from random import Random

import pytest
import sympy
from sympy import Eq, Implies, Lt, Or

import exactgame as eg
import proofs_checks
from exactgame import symbolic as sym
from exactgame.errors import Undecided
from exactgame.prover.search import smt
from exactgame.prover.theorems import Script

a, b, c = sympy.symbols("a b c", positive=True)
G, p, x = sym.game(2, 2), sym.unknowns("p", 3), sym.unknowns("x", 3)


def leaves(verdict):
    proofs_checks.verify(verdict.certificate)
    return str(verdict.certificate).count("identity")


def mean(values):
    return sum(weight * value for weight, value in zip(p, values))


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (*((a + b + c) * (1 / a + 1 / b + 1 / c) >= k for k in (9, 10)), []),
        (*(mean(x) ** 2 <= k * mean(t**2 for t in x) for k in (1, -1)), [sym.mixture(p)]),
        (
            sym.value(G.A) <= sym.value(G.B),
            sym.value(G.A) < sym.value(G.B),
            [low <= high for low, high in zip(G.A, G.B)],
        ),
        (*(Eq(sym.value(a * G.A), k * sym.value(G.A)) for k in (a, b)), []),
    ],
    ids=["harmonic mean", "Jensen", "monotone value", "scaled value"],
)
def test_a_theorem_and_a_false_variant(true, false, given):
    assert leaves(eg.prove(true, given=given)) < 100
    assert eg.prove(false, given=given).outcome == "refuted"


def test_denominators_that_are_too_many_to_clear():
    total = sympy.Add(*(1 / (1 + t) for t in sympy.symbols("t:14", positive=True)))
    assert leaves(eg.prove(Lt(total, 14, evaluate=False)))


@pytest.mark.parametrize("jump", [sympy.Gt, Eq])
def test_repeated_cases_are_written_once(jump):
    t = sym.unknowns("t", 12)
    steps = [Implies(u > 0, jump(v, 1) | (2 * v > 2 * u + 1)) for u, v in pairwise(t)]
    assert leaves(eg.prove(t[-1] > 0, given=[t[0] > 0, *steps])) < 2**9


@pytest.mark.parametrize(("holes", "outcome"), [(3, True), (4, False)])
def test_four_pigeons(holes, outcome):
    t = sym.unknowns("t", 4)
    housed = [Or(*(Eq(u, k) for k in range(holes))) for u in t]
    verdict = eg.prove(Or(*(Eq(u, v) for u, v in combinations(t, 2))), given=housed)
    assert verdict.outcome == ("proved" if outcome else "refuted")


def test_a_condition_meets_its_own_denial():
    H = sym.game(3, 3)
    both = [sym.admissible(H.A, p), sym.admissible(H.B, p)]
    assert leaves(eg.prove(sympy.And(*both), given=both, duality=False)) < 200


def test_a_script_may_extend_the_lists_that_it_gets():
    def steps(goal):
        facts = goal.have(["<=", "0", ["*", "x_0", "x_0"]])
        facts += goal.have(["<=", "0", ["*", "x_1", "x_1"]])
        assert goal.finish()

    assert leaves(eg.prove(x[0] ** 2 + x[1] ** 2 >= 2 * x[0] * x[1], hints=[Script(steps)]))


def test_a_question_is_asked_again_if_the_processor_was_busy_elsewhere(monkeypatch):
    clock, answers = iter(range(0, 10**4, 100)), iter([None, True])
    monkeypatch.setattr(smt, "monotonic", lambda: next(clock))
    monkeypatch.setattr(smt.Solver, "_ask", lambda *_: next(answers))
    assert smt.Solver(linear=False).satisfiable([], 1_000) is True


def test_a_long_power_is_not_expanded():
    verdict = eg.prove(Lt(x[0], (sum(x) + 1) ** 60, evaluate=False))
    assert (verdict.outcome, "a power is too long" in verdict.scope) == ("undecided", True)


def test_a_long_sweep_is_not_begun(monkeypatch):
    monkeypatch.setattr("exactgame.limits.PARAMETRIC_VISITS", 100_000)
    draw, t = Random(1).randint, sym.unknowns("t")
    A, B = (sympy.Matrix(8, 8, lambda *_: draw(-99, 99) + draw(-99, 99) * t) for _ in "AB")
    with pytest.raises(Undecided, match="try a shorter range"):
        sym.equilibria(sym.Game(A, B))


def test_an_identity_with_multiples_of_very_different_sizes():
    t = sym.unknowns("t", 25)
    inverses = [sympy.And(u > 0, Eq((a + k) * u, 1)) for k, u in enumerate(t, 1)]
    assert leaves(eg.prove(sum(t) < 25, given=inverses))


def test_a_game_of_common_interest_has_a_pure_equilibrium():
    A = sym.game(2, 3).A
    pure = [sym.equilibrium(sym.Game(A, A), i, j) for i in range(2) for j in range(3)]
    assert leaves(eg.prove(Or(*pure))) < 1_000
