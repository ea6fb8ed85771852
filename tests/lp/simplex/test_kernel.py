"""The dense route finds optima by itself, and whatever it is told, it claims no other point."""

import pickle
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pandas as pd
import pytest

import exactgame as eg
from exactgame.lp.basis import Basis
from exactgame.lp.dense_rows import DenseRows
from exactgame.lp.hints.parametric import ParametricTableau
from exactgame.lp.linprog import array_program
from exactgame.lp.results import Optimal
from exactgame.lp.simplex import kernel
from proofs_checks import verify


def with_every_bound(seed, m, n):
    """Zero is feasible, and the ranged rows keep the program bounded."""
    random, third = Random(seed), Fraction(1, 3)
    rows = [{j: Fraction(random.randint(-99, 99), 1 + i % 4) for j in range(n)} for i in range(m)]
    sides = [(-9, 9 * third / 7)] * n + [(None, 5), (-5, None), (0, 0)] * m
    kinds = [(0, None), (None, 2), (-third, 1), (0, 0), (None, None)]
    ends = [random.choice(kinds) for _ in range(n)]
    costs = [random.randint(-99, 99) * third for _ in range(n)]
    return eg.Program(costs, rows, *zip(*sides[:m]), *zip(*ends), seed % 2 == 0, third)


@pytest.mark.parametrize("shape", [(8, 5), (45, 30), (75, 60)])
@pytest.mark.parametrize("seed", range(3))
def test_the_guess_is_optimal_with_every_sort_of_bound(seed, shape):
    program = with_every_bound(seed, *shape)
    found = kernel.solve_dense(program)
    assert isinstance(found, Optimal)
    verify(found.certificate)
    assert eg.solve_lp(program, start=found.basis).x == found.x


@pytest.mark.parametrize("seed", range(4))
def test_of_all_bases_only_optimal_ones_pass(seed, monkeypatch):
    program = with_every_bound(seed, 4, 3)
    best, passed = eg.solve_lp(program, start="cold").objective, 0
    for basic in combinations(range(7), 4):
        resting = set(range(7)) - set(basic)
        for high in (set(part) for k in range(4) for part in combinations(resting, k)):
            guess = Basis(basic, frozenset(high))
            monkeypatch.setattr(kernel, "propose_dense_basis", lambda *_, guess=guess: guess)
            if isinstance(found := kernel.solve_dense(program), Optimal):
                assert found.objective == best
                passed += 1
    assert passed


@pytest.mark.parametrize("floats", ["binary", "decimal"])
def test_doubles_in_unlike_units_need_no_other_route(floats):
    random = np.random.default_rng(0)
    A = random.uniform(size=(30, 50)) * 10.0 ** random.integers(-3, 3, 50)
    given = -A.sum(axis=0) * random.uniform(1, 2, 50), A, random.uniform(1, 2, 30), [[1] * 50], [9]
    found = kernel.solve_dense(array_program(*given, (0, 1e9), floats))
    assert isinstance(found, Optimal)
    verify(found.certificate)


def compressed(A):
    return pytest.importorskip("scipy.sparse").csr_array(A)


@pytest.mark.parametrize("held", [np.array, np.ndarray.tolist, pd.DataFrame, compressed])
def test_rows_kept_as_a_matrix_act_as_dicts(held):
    A = np.random.default_rng(0).integers(0, 9, (30, 50)) / 4
    result = eg.linprog([-1] * 50, held(A), [1] * 30)
    rows = [{j: Fraction(a) for j, a in enumerate(row) if a} for row in A]
    plain = eg.Program([-1] * 50, rows, [None] * 30, [1] * 30, [0] * 50, [None] * 50)
    assert isinstance(result.program.rows, DenseRows)
    assert result.program == plain and plain == result.program
    assert hash(result.program) == hash(plain)
    assert pickle.loads(pickle.dumps(result)).certificate == eg.solve_lp(plain).certificate
    assert replace(result.program, objective=np.ones(50, int)).rows == plain.rows


def test_a_bad_cell_of_a_dense_matrix_is_named():
    A = np.ones((30, 50))
    A[3, 4] = np.nan
    with pytest.raises(eg.InputError, match=r"A_ub\[3\]\[4\]"):
        eg.linprog([1] * 50, A, [1] * 30)


@pytest.mark.parametrize("entry", [2**53 + 1, 2**60, 2**70 + 1])
def test_doubles_beside_integers_that_they_may_not_hold(entry):
    random = np.random.default_rng(1)
    A, whole = random.normal(size=(45, 45)), np.array([[entry] * 44 + [3]])
    given = random.normal(size=45), A, np.ones(45), whole, [entry], (0, 9)
    found = kernel.solve_dense(array_program(*given, "binary"))
    assert isinstance(found, Optimal)
    verify(found.certificate)


@pytest.mark.parametrize("repeats", [0, 5])
def test_a_rough_start_leaves_few_pivots(repeats, monkeypatch):
    """Normal draws are long integers once scaled, and repeated equations make a kernel singular."""
    pivots, exchange = [], ParametricTableau._exchange
    monkeypatch.setattr(ParametricTableau, "_exchange", lambda *a: pivots.append(exchange(*a)))
    random = np.random.default_rng(0)
    A = random.normal(size=(80, 160))
    A = np.vstack([A, A[:repeats]])
    costs, b = random.normal(size=160) ** 2, [row.sum() for row in A]
    assert eg.linprog(costs, A_eq=A, b_eq=b, floats="binary").success
    assert 0 < len(pivots) < len(A)
