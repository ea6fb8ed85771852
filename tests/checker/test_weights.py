"""The checker's replay of weighted majority, against the definition in 60-digit decimals."""

import random
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import pytest

from proofs_checks.experts.series import exponential, logarithm
from proofs_checks.experts.weights import ExactRun, RoundedRun, Rule

SLACK = Fraction(1, 10**45)  # for the decimals' own rounding


def decimal(number):
    return Decimal(number.numerator) / number.denominator


@cache
def by_definition(rule, gains):
    """After each round, the total expected gain and the weights."""
    weights, total, states = [Decimal(1)] * len(gains[0]), 0, []
    with localcontext(prec=60):
        for row in gains:
            total += sum(w * gain for w, gain in zip(weights, row)) / sum(weights)
            divisor = {"g_max": rule.g_max, "sum": sum(row), "max": max(row)}[rule.normalise] or 1
            for i, gain in enumerate(row):
                x, rate = decimal(Fraction(gain) / divisor), decimal(rule.epsilon)
                weights[i] *= (1 + rate) ** x if rule.update == "power" else 1 + rate * x
            states.append((Fraction(total), list(map(Fraction, weights))))
    return states


def draw(update, normalise, g_max, rounds):
    rng = random.Random(rounds)
    rate = Fraction(2, 3) if update == "linear" or rounds < 10 else Fraction(50, 3)
    least = -int(g_max) if normalise == "g_max" else 0
    gains = [tuple(rng.randint(least, int(g_max)) for _ in range(3)) for _ in range(rounds)]
    gains[1:1] = [(0, 0, 0), (2, 2, 2), (0, 1, 0)]
    return Rule(rate, Fraction(g_max), update, normalise), tuple(gains)


def assert_encloses(run, rule, gains):
    for row, (total, weights) in zip(gains, by_definition(rule, gains)):
        run.play(list(row), min(row), max(row))
        below, above = run.expected_gain()
        assert below - SLACK <= total <= above + SLACK
        for i, j in permutations(range(len(row)), 2):
            least = Fraction(run.lower[i] << run.lags[j], run.upper[j] << run.lags[i])
            assert least <= weights[i] / weights[j] * (1 + SLACK)


each_rule = pytest.mark.parametrize(
    ("update", "normalise", "g_max"),
    [
        *product(["power", "linear"], ["g_max"], [7, Fraction(15, 2), Fraction(22, 3), 10**9]),
        *product(["power", "linear"], ["sum", "max"], [7]),
    ],
)


@each_rule
@pytest.mark.parametrize(("bits", "rounds"), [(0, 3), (2, 3), (6, 3), (16, 3), (64, 36)])
def test_a_rounded_run_encloses_the_gain_and_the_weights(update, normalise, g_max, bits, rounds):
    rule, gains = draw(update, normalise, g_max, rounds)
    run = RoundedRun(rule, 3, bits)
    assert_encloses(run, rule, gains)
    below, above = run.expected_gain()
    # Each round costs each weight a few units in its last place.
    assert bits < 64 or above - below < Fraction(g_max * 16 * rounds**2, 2**bits)


@pytest.mark.parametrize("normalise", ["g_max", "sum"])
def test_any_enclosure_of_the_logarithm_will_do(normalise):
    rule, gains = draw("power", normalise, 7, 3)
    for down, up in [(2, 1), (1, 2)]:
        run = RoundedRun(rule, 3, 20)
        low, high = run.powers.log
        run.powers.log = low // down, high * up
        assert_encloses(run, rule, gains)


@pytest.mark.parametrize("update", ["power", "linear"])
def test_weights_stay_short_however_far_an_expert_falls_behind(update):
    run = RoundedRun(Rule(Fraction(1), Fraction(1), update, "g_max"), 2, 40)
    for row in [[1, 0]] * 200 + [[0, 1]] * 201:
        run.play(row, 0, 1)
        assert max(run.lower) < 2**70
    expected = sum(Fraction(2**k, 2**k + 1) + Fraction(1, 2 ** (k + 1) + 1) for k in range(200))
    below, above = run.expected_gain()
    assert below <= expected + Fraction(1, 2) <= above < below + Fraction(1, 2**20)


@pytest.mark.parametrize("update", ["power", "linear"])
@pytest.mark.parametrize("normalise", ["g_max", "sum", "max"])
def test_an_exact_run_gives_the_gain(update, normalise):
    rule = Rule(Fraction(63), Fraction(3), update, normalise)
    gains = ((1, 2, 3), (0, 0, 0), (2, 0, 1), (1, 1, 1), (0, 1, 0), (3, 0, 0))
    run = ExactRun(rule, 3, Fraction(2), 6)
    for row, (total, _) in zip(gains, by_definition(rule, gains)):
        run.play(list(row), min(row), max(row))
        below, above = run.expected_gain()
        assert below == above
        assert abs(below - total) < SLACK


def test_only_the_ratios_of_the_weights_need_be_rational():
    run = ExactRun(Rule(Fraction(7), Fraction(9), "power", "g_max"), 2, Fraction(2), 3)
    for row in ([1, 4], [1, 0], [5, 5]):
        run.play(row, min(row), max(row))
    assert run.expected_gain() == (Fraction(5, 2) + Fraction(1, 3) + 5,) * 2


@cache
def true_series(bits):
    unit, fine = 2**bits, [Fraction(k, 2**bits) for k in range(1, 4)]
    points = [1 + x for x in fine + [Fraction(p, q) for p in range(14) for q in (1, 7, 13)]]
    exponents = [*range(20), *(k * unit // 8 for k in range(40))]
    with localcontext(prec=60):
        return (
            {x: decimal(x).ln() * unit for x in points},
            {y: (Decimal(y) / unit).exp() * unit for y in exponents},
        )


@pytest.mark.parametrize("bits", [*range(9), 40])
def test_the_series_are_sound_and_tight_at_small_arguments(bits):
    logarithms, exponentials = true_series(bits)
    for x, true in logarithms.items():
        low, high = logarithm(x, bits)
        assert low <= true <= high < low + 8 * (bits + 9)
    for y, true in exponentials.items():
        low, high = exponential(y, y, bits)
        assert low <= true <= high
        assert bits < 40 or high - low < true / 2**29
        assert exponential(y // 2, y, bits)[1] >= true >= exponential(y, y + 3, bits)[0]


def test_a_huge_rate():
    rule = Rule(Fraction(2**600), Fraction(2), "power", "g_max")
    assert_encloses(RoundedRun(rule, 2, 20), rule, ((1, 0), (0, 2), (1, 0)))
