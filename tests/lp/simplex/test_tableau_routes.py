from random import Random

import pytest
from hypothesis import given, settings

from exactgame import Basis, Program, solve_lp, testing
from exactgame.lp.hints.parametric import ParametricTableau
from exactgame.lp.simplex.bounded import solve_bounded
from proofs_checks import verify


@settings(max_examples=100)
@given(testing.programs(values=[0, 1, -1, "1/3", "-5/2", 7]))
def test_the_exact_tableau_agrees_with_the_factored_basis(program):
    found, other = solve_bounded(program), solve_lp(program, start=Basis(()))
    verify(found.certificate)
    assert (found.status, found.objective) == (other.status, other.objective)
    if found.success:
        assert solve_lp(program, start=found.basis).x == found.x


@pytest.mark.parametrize("shape", [(12, 500), (500, 12), (60, 60)])
@pytest.mark.parametrize("status", ["infeasible", "unbounded"])
def test_a_dense_hint_stops_where_there_is_no_optimum(shape, status, monkeypatch):
    pivots, exchange = [], ParametricTableau._exchange
    monkeypatch.setattr(ParametricTableau, "_exchange", lambda *a: pivots.append(exchange(*a)))
    random, (m, n) = Random(0), shape
    rows = [{j: random.randint(1, 99) for j in range(n)} for _ in range(m)]
    # No entry is 100 times another, so no row sum can be 1,000 times another.
    sides = [1000 ** (i % 2) for i in range(m)]
    costs, upper = ([0] * n, sides) if status == "infeasible" else ([-1] * n, [None] * m)
    outcome = solve_lp(Program(costs, rows, sides, upper, [0] * n, [None] * n))
    assert outcome.status == status
    verify(outcome.certificate)
    assert len(pivots) <= 10 * min(m, n)
