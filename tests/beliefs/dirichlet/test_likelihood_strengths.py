"""The upper likelihood at every strength, against the definition."""

import random
from fractions import Fraction as F
from math import factorial, prod

import pytest
from flint import ctx

import exactgame as eg


def rise(start, times):
    return prod(start + i for i in range(times))


def likelihood(beta, mean, counts):
    ways = F(factorial(sum(counts)), prod(map(factorial, counts)))
    return ways * prod(rise(beta * v, n) for v, n in zip(mean, counts)) / rise(beta, sum(counts))


def greatest_on_segment(beta, start, end, counts):
    """The likelihood is log-concave, so a ternary search closes in on its maximum."""

    def at(step):
        return likelihood(beta, [x + F(step, 2**40) * (y - x) for x, y in zip(start, end)], counts)

    low, high = 0, 2**40
    while high - low > 2:
        left, right = low + (high - low) // 3, high - (high - low) // 3
        low, high = (left, high) if at(left) < at(right) else (low, right)
    return max(map(at, range(low, high + 1)))


def assert_encloses(bound, reached):
    assert reached <= bound.upper and bound.lower <= reached * (1 + F(1, 10**15))
    assert bound.width <= bound.lower / 10**15


def test_a_step_to_the_boundary_is_no_underflow():
    bound = eg.IDM(2, eg.CredalSet.vacuous(2)).upper_likelihood([20, 1])
    assert_encloses(bound, greatest_on_segment(F(2), [1, 0], [0, 1], [20, 1]))


@pytest.mark.parametrize("beta", ["1/1000", "1/2", 2, "7/2", 10, 1000, 10**9])
def test_lopsided_counts(beta):
    rng = random.Random(beta)
    for ends in ([[1, 0], [0, 1]], [[1, 0, 0], [0, F(1, 3), F(2, 3)]]):
        counts = [rng.randint(15, 40), *(rng.randint(1, 2) for _ in ends[0][1:])]
        bound = eg.IDM(beta, ends).upper_likelihood(counts)
        assert_encloses(bound, greatest_on_segment(F(beta), *ends, counts))


def test_the_callers_precision_neither_matters_nor_changes():
    model, bounds = eg.IDM(2, eg.CredalSet.vacuous(3)), []
    for bits in (2, 500):
        with ctx.workprec(bits):
            bounds.append(model.upper_likelihood([20, 1, 3]).refined("1e-40"))
            assert ctx.prec == bits
    assert bounds[0] == bounds[1]


def test_a_refiner_must_return_an_enclosure():
    with pytest.raises(eg.InputError, match="refiner: must return"):
        eg.Enclosure(0, 1, lambda width: (0, width)).refined("1/2")
