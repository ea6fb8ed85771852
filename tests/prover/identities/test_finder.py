"""Identities that exist are found and accepted; cases that a point meets have none."""

import math
import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from exactgame import budget, limits
from exactgame.errors import OutOfTime
from proofs_checks.theorems.decisions import at_points, mix, mixture
from proofs_checks.theorems.formulas import Sign, at_most, equal, less
from proofs_checks.theorems.polynomials import ONE, ZERO, constant, dot, product, total, unknown
from tests.prover.identities.cases import THEOREMS, closed, interchange, matrix, vector

x, y, z, w = map(unknown, "xyzw")
TWO = constant(2)


def power(base, exponent):
    return product([base] * exponent)


def random_polynomial(rng, unknowns, degree, terms=3):
    return total(
        product(
            [
                constant(Fraction(rng.randint(-3, 3), rng.choice([1, 1, 2, 3]))),
                *rng.choices(unknowns, k=rng.randint(0, degree)),
            ]
        )
        for _ in range(terms)
    )


def random_signs(rng, unknowns, degree, count):
    relations = rng.choices([">", ">=", "="], [2, 2, 1], k=count)
    return [Sign(random_polynomial(rng, unknowns, degree), relation) for relation in relations]


def has_a_solution(signs, names):
    """Fourier-Motzkin elimination."""
    rows = [(s.polynomial, s.relation == ">") for s in signs]
    rows += [(-s.polynomial, False) for s in signs if s.relation == "="]
    for name in names:
        slopes = [(p.terms.get((name,), 0), p, strict) for p, strict in rows]
        rows = [(p, strict) for a, p, strict in slopes if not a] + [
            (constant(-b) * p + constant(a) * q, s or t)
            for a, p, s in slopes
            for b, q, t in slopes
            if a > 0 > b
        ]
    return all((c := p.terms.get((), 0)) > 0 or (c == 0 and not strict) for p, strict in rows)


def test_linear_cases_are_decided_with_no_hypothesis_to_spare():
    rng, outcomes = random.Random(1), set()
    for _ in range(200):
        signs = random_signs(rng, [x, y, z], 1, rng.randint(0, 6))
        step = closed(*signs, degree=1)
        assert (step is None) == has_a_solution(signs, "xyz")
        outcomes.add(step is None)
        used = [signs[h] for summand in (step or [])[1:] for h in summand[1]]
        if used and all(sign.relation == ">" for sign in used):
            assert all(has_a_solution(fewer, "xyz") for fewer in combinations(used, len(used) - 1))
    assert outcomes == {True, False}


def test_a_long_chain_is_closed_without_the_other_hypotheses():
    a = vector("a", 200)
    step = closed(*map(at_most, a, a[1:]), less(a[150], a[50]), degree=1)
    assert sorted(summand[1][0] for summand in step[1:]) == [*range(50, 150), 199]


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_planted_identities_are_found(degree):
    rng = random.Random(degree)
    for _ in range(25):
        signs = random_signs(rng, [x, y, z, w], 1, 4)
        signs += [Sign(random_polynomial(rng, [x, y, z, w], min(degree, 2)), ">=")]
        summands = [product(s.polynomial for s in rng.choices(signs, k=degree)) for _ in range(4)]
        assert closed(*signs, Sign(-total(summands), ">"), degree=degree)


def test_an_identity_that_needs_a_dense_program():
    rng, unknowns = random.Random(4), vector("x", 7)
    forms = [
        total([constant(40), *(constant(rng.randint(-9, 9)) * u for u in unknowns)])
        for _ in range(16)
    ]
    planted = total(rng.choice(forms) * rng.choice(forms) for _ in range(12))
    premises = [less(ZERO, form) for form in forms]
    assert closed(*premises, at_most(planted, ZERO))
    assert closed(*premises, at_most(ZERO, planted)) is None  # 0 meets them


@pytest.mark.parametrize("degree", [2, 3])
def test_a_case_that_a_point_meets_has_no_identity(degree):
    rng = random.Random(degree)
    for _ in range(20):
        point = {name: rng.randint(-1, 2) for name in "xyz"}
        signs = []
        for sign in random_signs(rng, [x, y, z], 2, 4):
            terms = sign.polynomial.terms.items()
            value = sum(c * math.prod(point[name] for name in m) for m, c in terms)
            shift = constant(Fraction(sign.relation == ">", 1000) - value)
            signs.append(Sign(sign.polynomial + shift, sign.relation))
        assert closed(*signs, degree=degree) is None


@pytest.mark.parametrize("size", [2, 5])
@pytest.mark.parametrize("theorem", THEOREMS)
def test_cases_of_theorems_about_games(theorem, size):
    *premises, denial = theorem(size)
    assert closed(*premises, denial)
    assert closed(*premises) is None


def test_three_factors_are_found_in_a_large_case():
    """If no row beats p's worse point at the weights u, no mixture r beats p at both points."""
    A, (p, r, *points), u = matrix("a", 5), (vector(name, 5) for name in "prvw"), vector("u", 2)
    T = at_points(A, points)
    capped = [at_most(dot(row, u), payoff) for row in T for payoff in mix(p, T)]
    premises = [*map(mixture, [p, r, u, *points]), less(ZERO, u[0]), *capped]
    assert closed(*premises, *map(less, mix(p, T), mix(r, T)), degree=3)


IMPOSSIBLE = {
    "zero is positive": [less(x, x)],
    "one is zero": [equal(ONE, ZERO)],
    "zero is positive after substitution": [equal(x, ONE), less(y, x * y)],
    "a strict product": [less(ZERO, x), less(ZERO, y), at_most(x * y, ZERO)],
    "a strict square": [less(y, x), equal((x - y) * (x - y), ZERO)],
    "a chain of definitions": [equal(x, y * y), equal(z + x, w), equal(TWO * w, ONE), less(ONE, z)],
    "two equations that define nothing": [equal(x * y, ONE), equal(x * z, ZERO), less(ZERO, z)],
    "a quotient": [equal(z * (x + y), x), less(ZERO, x), less(ZERO, y), at_most(ONE, z)],
    "no real root": [equal(x * x + x + ONE, ZERO)],
    "a quadratic form": [less(x * x + y * y + z * z, x * y + y * z + z * x)],
    "Cauchy-Schwarz": [less((x * x + y * y) * (z * z + w * w), product([x * z + y * w] * 2))],
    "the means": [less(ZERO, x), less(ZERO, y), less(x + y, TWO), less(ONE, x * y)],
    "terms of known sign": [
        less(ZERO, x),
        less(y, ZERO),
        at_most(power(x, 30) * power(y, 4) - power(y * z * z, 7), ZERO),
    ],
    "factors of known sign": [
        less(ZERO, x),
        less(y, z),
        less(ZERO, (power(x, 3) + ONE) * (y - z) * power(x + w - TWO * y, 4)),
    ],
    "a strict even power": [less(y, x), less(ZERO, z), at_most(power(x - y, 4) * (z + ONE), ZERO)],
    "a multiple and a rest": [
        less(y * y, z),
        less(ZERO, x),
        at_most((power(x, 5) + w * w) * (z - y * y) + power(x * w, 2), ZERO),
    ],
    "powers past a bound": [less(ONE, x), at_most(power(x, 9), power(x, 4))],
    "powers between bounds": [at_most(ZERO, x), at_most(x, ONE), less(ONE, power(x, 7))],
}


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_small_impossible_cases(name):
    assert closed(*IMPOSSIBLE[name])


def test_weak_signs_alone_close_nothing():
    assert closed(at_most(ZERO, x), at_most(ZERO, y), at_most(x * y, ZERO), degree=3) is None


def test_a_given_square_is_used():
    root = x + TWO * y - ONE
    facts = [less(ZERO, z), at_most(ZERO, w), less(z * root * root + w, ZERO)]
    assert any(len(summand) == 3 for summand in closed(*facts, squares=[root])[1:])


def test_the_search_stops_at_its_limits(monkeypatch):
    monkeypatch.setattr(limits, "IDENTITY_TERMS", 200)
    assert closed(*interchange(4)) is None
    with budget.time_limit(0), pytest.raises(OutOfTime):
        closed(*interchange(2))


@pytest.mark.parametrize("start", [TWO, x])
def test_repeated_squaring_is_given_up(start):
    a = vector("a", 60)
    squarings = [equal(later, earlier * earlier) for earlier, later in pairwise(a)]
    assert closed(equal(a[0], start), *squarings, less(ZERO, a[-1])) is None


def test_a_small_case_imports_no_solver():
    script = """
import sys
from tests.prover.identities.cases import closed, weak_duality
assert closed(*weak_duality(3)) and not closed(*weak_duality(3), degree=1)
assert not {"numpy", "highspy", "flint"} & set(sys.modules)
"""
    root = __file__.rsplit("tests", 1)[0]
    subprocess.run([sys.executable, "-c", script], check=True, cwd=root, timeout=60)
