"""Sparse factors, by the identities that define them."""

import random

import pytest
from flint import fmpq, fmpz_mat

from exactgame.lp.linear.dense_core import PRIME
from exactgame.lp.linear.elimination import Factors


def assert_solves(matrix, factors):
    rows, columns = factors.rows, factors.columns
    right = {i: fmpq(i % 5 - 2, i % 3 + 1) for i in range(100)}
    x, y = factors.solve(right), factors.solve_transposed(right)
    assert set(x) <= set(columns) and set(y) <= set(rows)
    assert all(sum(matrix[i][j] * x[j] for j in x) == right[i] for i in rows)
    assert all(sum(matrix[i][j] * y[i] for i in y) == right[j] for j in columns)


def sparse(matrix):
    return {i: {j: a for j, a in enumerate(row) if a} for i, row in enumerate(matrix)}


# In turn: nothing to do, singletons, Markowitz pivots, a core after pivots, a core alone.
@pytest.mark.parametrize(
    ("height", "width", "density"),
    [(0, 0, 1), (3, 0, 1), (30, 30, 0.04), (25, 35, 0.15), (60, 60, 0.2), (20, 14, 1), (15, 15, 1)],
)
@pytest.mark.parametrize("dependent", [False, True])
def test_factors_solve_a_block_of_full_rank(height, width, density, dependent):
    chance = random.Random(height)
    matrix = [
        [chance.randint(-4, 4) * (chance.random() < density) for _ in range(width)]
        for _ in range(height)
    ]
    if dependent and width:
        matrix[0] = [a - 2 * b for a, b in zip(matrix[1], matrix[2])]
        for row in matrix:
            row[1] = row[0]
    factors = Factors(sparse(matrix))
    rank = fmpz_mat(matrix).rank()
    assert len(set(factors.rows)) == len(set(factors.columns)) == rank
    assert_solves(matrix, factors)


def test_a_nonsingular_matrix_is_kept_whole_even_if_the_prime_divides_it():
    matrix = [[PRIME * (1 + (i == j)) for j in range(12)] for i in range(12)]
    factors = Factors(sparse(matrix), nonsingular=True)
    assert len(factors.rows) == 12
    assert_solves(matrix, factors)
