"""Least likelihoods within intervals, and quadratic gambles, against naive methods."""

import random
from fractions import Fraction as F
from itertools import combinations, product
from math import prod

import pytest
import sympy

import exactgame as eg
from exactgame.beliefs.dirichlet import bernstein

Set = eg.CredalSet


def intervals(rng, size):
    """Few different bounds, which makes ties, or else doubles."""
    draw = rng.choice(
        [rng.random, lambda: F(rng.randint(0, 2), 2), lambda: F(rng.randint(0, 9), 9)]
    )
    lower = [F(draw() * 9 + 1) / (10 * size) for _ in range(size)]
    upper = [min(F(draw() * 2 + 1) / size, 1) for _ in range(size)]
    return Set.from_intervals(lower, upper, tighten=True)


@pytest.mark.parametrize("seed", range(60))
def test_the_least_likelihood_is_that_of_the_worst_vertex(seed):
    rng = random.Random(seed)
    M, beta = intervals(rng, rng.randint(2, 8)), rng.choice([F(1, 2), 2, 1000])
    counts = rng.choices(rng.choice([[1], [1, 2], [0, 1, 3, 20]]), k=M.outcomes)
    worst = min(eg.PDM(beta, point).likelihood(counts) for point in M.points)
    assert eg.IDM(beta, M).lower_likelihood(counts) == worst


def test_a_difference_too_fine_for_the_logarithms():
    tiny = F(1, 10**100)
    M = Set.from_intervals([F(1, 10) + k * tiny for k in (3, 1, 4, 0, 2)], [F(1, 4)] * 5)
    worst = min(eg.PDM(2, point).likelihood([2] * 5) for point in M.points)
    assert eg.IDM(2, M).lower_likelihood([2] * 5) == worst


def test_200_outcomes():
    """With one count each, it is least where the 100 highest floors are the ones raised."""
    lower = [F(1, 400) + F(2 * k - 199, 10**6) for k in range(200)]
    M = Set.from_intervals(lower, [low + F(1, 200) for low in lower])
    worst = [low + F(k >= 100, 200) for k, low in enumerate(lower)]
    with eg.time_limit(20):
        assert eg.IDM(2, M).lower_likelihood([1] * 200) == eg.PDM(2, worst).likelihood([1] * 200)


@pytest.mark.parametrize("seed", range(16))
def test_a_quadratic_in_every_form_is_exact_and_within_bernsteins_bounds(seed, monkeypatch):
    rng, q = random.Random(seed), sympy.symbols("q:4")
    M = intervals(rng, 4)
    if seed % 2:
        M = Set(rng.choices(M.points, k=4 + seed % 3))
    used = q[: rng.choice([2, 4, 4])]
    gamble = sum(rng.randint(-2, 2) * x * y for x, y in combinations(used, 2))
    gamble += sum(rng.randint(0, 3) * (x - F(1, 4)) ** 2 for x in used)
    forms = [M, Set(M.points), Set.from_inequalities(*M.inequalities)]
    (least,) = {eg.IDM(50, form).lower_expectation(gamble, q).value for form in forms}
    monkeypatch.setattr(bernstein, "least_value", lambda *_: None)
    assert least in eg.IDM(50, M).lower_expectation(gamble, q, budget=20_000)


def test_motzkin_and_straus():
    """The greatest sum of q[a] q[b] over a graph's edges is (1 - 1 / its largest clique) / 2."""
    q = sympy.symbols("q:9")
    edges = [(a, b) for a, b in combinations(range(9), 2) if a % 3 != b % 3]
    gamble = sum(q[a] * q[b] for a, b in edges)
    for M in (Set.vacuous(9), Set.from_intervals([F(1, 50)] * 9, [F(1, 5)] * 9)):
        assert eg.IDM(2, M).upper_expectation(gamble, q).value == F(2, 3) * F(1, 3)


def test_the_covariance_of_a_table():
    """Scores from 0 to 2 have a covariance within 1, expected to be beta / (beta + 1) of it."""
    q, cells = sympy.symbols("q:9"), list(product(range(3), repeat=2))
    means = (sum(cell[side] * x for cell, x in zip(cells, q)) for side in (0, 1))
    gamble = sum(prod(cell) * x for cell, x in zip(cells, q)) - prod(means)
    model = eg.IDM(2, Set.vacuous(9))
    assert model.lower_expectation(gamble, q).value == F(-2, 3)
    assert model.upper_expectation(gamble, q).value == F(2, 3)
    assert F(2, 3) in model.upper_expectation(gamble, q, budget=0)


def test_above_equal_floors_the_highest_ceilings_are_filled():
    """That mean majorises every other, and the logarithm is concave."""
    rng, floor = random.Random(1), F(1, 10**9)
    upper = sorted((F(rng.randint(10**6, 105 * 10**4), 10**8) for _ in range(200)), reverse=True)
    worst, slack = [], 1 - 200 * floor
    for ceiling in upper:
        worst.append(min(ceiling, floor + slack))
        slack -= worst[-1] - floor
    with eg.time_limit(20):
        found = eg.IDM(2, Set.from_intervals([floor] * 200, upper)).lower_likelihood([2] * 200)
    assert found == eg.PDM(2, worst).likelihood([2] * 200)
