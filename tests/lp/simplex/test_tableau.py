"""Dense programs: each outcome is proved by duality."""

import random
from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.budget import progress
from exactgame.lp.simplex import dense
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.numbers import dot


@st.composite
def programs(draw):
    m, n = draw(st.integers(0, 5)), draw(st.integers(1, 5))

    def vector(length):
        return draw(st.lists(st.integers(-2, 2), min_size=length, max_size=length))

    return vector(n), [vector(n) for _ in range(m)], vector(m), draw(st.integers(0, min(m, 2)))


def proved_optimum(c, A, b, equalities):
    value, x, y, denominator = maximize(c, A, b, equalities)
    slacks = [bound * denominator - dot(row, x) for row, bound in zip(A, b)]
    assert denominator > 0
    assert min(x + y[equalities:] + slacks) >= 0
    assert not any(slacks[:equalities])
    assert all(dot([row[j] for row in A], y) >= c[j] * denominator for j in range(len(c)))
    assert dot(c, x) == value == dot(b, y)
    return Fraction(value, denominator)


ROUTES = {
    "tableau": {"FEW_CELLS": dense.FEW_CELLS},
    "rationed": {"FEW_CELLS": 0},
    "hinted": {"FEW_CELLS": 0, "TABLEAU_WORK": 0, "HINT_PIVOTS": 0},
}


@pytest.mark.parametrize("route", ROUTES)
@given(programs())
def test_every_outcome_has_a_proof(route, program):
    with patch.multiple(dense, **ROUTES[route]):
        assert_proved(program)


def test_a_tableau_that_pivots_too_long_is_given_up():
    # The cube of Klee and Minty, on which Dantzig's rule visits all 2**12 vertices.
    n = 12
    A = [[2 ** (i - j + 1) if j < i else int(i == j) for j in range(n)] for i in range(n)]
    c, b = [2 ** (n - 1 - j) for j in range(n)], [5 ** (i + 1) for i in range(n)]
    counts = []
    with progress(lambda _, done: counts.append(done)):
        assert proved_optimum(c, A, b, 0) == 5**n
    assert n < max(counts) < 200


@pytest.mark.parametrize("shape", [(40, 40), (300, 3), (3, 300), (300, 12)])
def test_degenerate_programs_of_any_shape(shape):
    draw, (m, n) = random.Random(0), shape
    c, *A = ([draw.randint(-9, 5) for _ in range(n)] for _ in range(m + 1))
    assert_proved((c, [*A, [1] * n], [0] * m + [1], 0))


def assert_proved(program):
    c, A, b, equalities = program
    outcome = maximize(*program)
    if isinstance(outcome, Optimum):
        proved_optimum(*program)
    elif outcome == "unbounded":
        proved_optimum([0] * len(c), A, b, equalities)
        assert proved_optimum(c, [*A, [1] * len(c)], [0] * len(A) + [1], equalities) > 0
    else:
        # The greatest t <= 1 with A x <= t b is below 1.
        scaled = [[*row, -bound] for row, bound in zip(A, b)]
        t = [0] * len(c) + [1]
        assert proved_optimum(t, [*scaled, t], [0] * len(A) + [1], equalities) < 1


def test_a_program_that_cycles_under_dantzigs_rule():
    # Chvatal, "Linear Programming", chapter 3, with the two degenerate rows doubled.
    A = [[1, -11, -5, 18], [1, -3, -1, 2], [1, 0, 0, 0]]
    assert proved_optimum([10, -57, -9, -24], A, [0, 0, 1], 0) == 1


def test_redundant_equalities():
    assert proved_optimum([1, 2], [[1, 1], [2, 2], [-1, -1]], [3, 6, -3], 3) == 6
