"""Likelihoods and polynomial gambles, against papers, closed forms and urn draws."""

import json
import pickle
import random
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import pytest
import sympy

import exactgame as eg
from exactgame.enclosures import TooWide
from tests.beliefs.sets.test_credal_sets import drawn_intervals

Set = eg.CredalSet
x, y, z = sympy.symbols("x y z")
CASES = json.loads((Path(__file__).parents[2] / "cases" / "decisions.json").read_text())["cases"]


def urn(beta, mean, counts):
    """The probability of the counts, by the first ball drawn from Polya's urn."""
    total = F(not any(counts))
    for j, mass in enumerate(mean):
        if counts[j]:
            after = [(beta * v + (k == j)) / (beta + 1) for k, v in enumerate(mean)]
            total += mass * urn(beta + 1, after, [n - (k == j) for k, n in enumerate(counts)])
    return total


@pytest.mark.parametrize("case", [case for case in CASES if case["kind"] == "idm_update"])
def test_listed_lower_likelihoods(case):
    given = case["input"]
    found = eg.IDM(given["beta"], given["M"]).lower_likelihood(given["counts"])
    assert found == F(case["expected"]["lower_likelihood"])


@pytest.mark.parametrize(("beta", "bounds"), [(1, ("1/7", "2/7")), (2, ("1/8", "3/8"))])
def test_walleys_marbles(beta, bounds):
    model = eg.IDM(beta, Set.vacuous(2)).update([1, 5])
    expected = tuple(map(F, bounds))
    assert (model.lower_likelihood([1, 0]), model.upper_likelihood([1, 0]).value) == expected
    assert model.lower_expectation(x, [x, y]).value == expected[0]
    assert model.upper_expectation(x, [x, y]).value == expected[1]


def test_an_irrational_bound_is_enclosed():
    """The bound is 1 / (3 sqrt 3), whose square is 1/27."""
    model = eg.IDM(1, Set.vacuous(2))
    for found in (model.upper_likelihood([2, 1]), model.upper_expectation(3 * x**2 * y, [x, y])):
        finer = pickle.loads(pickle.dumps(found)).refined("1e-100")
        assert found.lower**2 <= finer.lower**2 < F(1, 27) < finer.upper**2 <= found.upper**2
        assert finer.width <= F(1, 10**100) and found.width < F(1, 10**10)
        assert not found.exact and "not an exact value" in repr(found)
        with pytest.raises(TooWide):
            _ = found.value


@pytest.mark.parametrize("seed", range(30))
def test_likelihoods_in_every_form(seed):
    rng = random.Random(seed)
    intervals, hull = drawn_intervals(rng, 3)
    if seed % 2:
        intervals = hull = Set(hull.points[::2] + drawn_intervals(rng, 3)[1].points[:2])
    beta, counts = F(rng.randint(1, 6), 2), [rng.randint(0, 2) for _ in range(3)]
    at_vertices = [urn(beta, point, counts) for point in hull.points]
    orders = sympy.factorial(sum(counts)) / sympy.prod(map(sympy.factorial, counts))
    monomial = orders * x ** counts[0] * y ** counts[1] * z ** counts[2]
    for M in (intervals, hull, Set.from_inequalities(*hull.inequalities)):
        model = eg.IDM(beta, M)
        assert model.lower_likelihood(counts) == min(at_vertices)
        assert min(at_vertices) in model.lower_expectation(monomial, [x, y, z], width="1e-6")
        concave = model.upper_likelihood(counts)
        searched = model.upper_expectation(monomial, [x, y, z], width="1e-6")
        assert (
            max(*at_vertices, searched.lower) <= concave.upper and concave.lower <= searched.upper
        )


def test_precise_model():
    model = eg.PDM("3/2", ["1/7", "2/7", "4/7"])
    for counts in product(range(3), repeat=3):
        assert model.likelihood(counts) == urn(model.beta, model.rho, counts)
    uniform = eg.PDM(2, ["1/2", "1/2"])
    assert uniform.likelihood([300, 700]) == F(1, 1001)
    gamble = (x - y / 3) ** 4 + x * y - 2
    integral = sympy.integrate(gamble.subs(y, 1 - x), (x, 0, 1))
    assert uniform.expectation(gamble, [x, y]) == F(integral.p, integral.q)
    assert uniform.expectation(sympy.Poly(x * y), [x, y]) == F(1, 6)


def test_bounds_away_from_the_vertices():
    """The expectation of x^2 + y^2 + z^2 is (beta |v|^2 + 1) / (beta + 1)."""
    model = eg.IDM(2, Set.vacuous(3))
    assert model.lower_expectation(x**2 + y**2 + z**2, [x, y, z]).value == F(5, 9)
    assert model.upper_expectation(x**2 + y**2 + z**2, [x, y, z]).value == 1
    assert model.upper_likelihood([1, 1, 1]).value == 6 * F(2, 3) ** 3 / (2 * 3 * 4)
    assert model.upper_expectation(x + y + z - 1, [x, y, z]).value == 0


def test_a_spent_budget_is_no_answer():
    model = eg.IDM(2, Set.from_intervals(upper=["1/2"] * 3))
    greatest = F(2, 3) ** 3 / (2 * 3 * 4)
    assert greatest in model.upper_expectation(x * y * z, [x, y, z], budget=0)
    many, q = eg.IDM(1, Set.from_intervals(upper=["1/10"] * 30)), sympy.symbols("q:30")
    assert F(11, 20) in many.upper_expectation(sum(v**2 for v in q), q, budget=1000)
    with pytest.raises(TooWide, match="larger budget") as caught:
        model.upper_expectation(x * y * z, [x, y, z], width="1e-9", budget=100)
    assert greatest in caught.value.enclosure


@pytest.mark.parametrize(
    ("polynomial", "variables", "message"),
    [
        ("x**2", [x, y], "expected a SymPy expression"),
        (x, ["x", "y"], "SymPy symbol"),
        (x, [x, x], "different"),
        (x, [x], "expected 2 entries"),
        (z, [x, y], "'z' is not among"),
        (1 / x, [x, y], "not allowed"),
        (sympy.sqrt(2) * x, [x, y], "not allowed"),
        (0.1 * x, [x, y], "ambiguous"),
        ((x + 1) ** 10**9, [x, y], "degree"),
        (((x + 1) ** 60 + y) ** 2, [x, y], "degree"),
    ],
)
def test_bad_polynomials(polynomial, variables, message):
    with pytest.raises(eg.InputError, match=message):
        eg.IDM(1, Set.vacuous(2)).lower_expectation(polynomial, variables)


def test_too_many_counts():
    with pytest.raises(eg.InputError, match="at most 100,000"):
        eg.PDM(1, ["1/2", "1/2"]).likelihood([10**30, 1])
