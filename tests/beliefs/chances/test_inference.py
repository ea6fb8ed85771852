"""Against Walley's "Inferences from Multinomial Data", closed forms and SciPy."""

import pickle
import random
from fractions import Fraction as F
from math import comb

import mpmath
import pytest
from scipy import integrate, special, stats

import exactgame as eg


def vacuous(*counts, strength=2):
    return eg.IDM(strength, eg.CredalSet.vacuous(len(counts))).update(counts)


def precise(a, b):
    return eg.PDM(a + b, [F(a) / (a + b), F(b) / (a + b)])


def near(enclosure, value, rounding=1e-11):
    return enclosure.width <= F(1, 10**20) and abs(float(enclosure) - value) <= rounding


def test_one_red_marble_in_six():
    """Walley's example. The lower limit solves 1 - (1 - x)^7 = 1/40, as for Beta(1, 7)."""
    bag = eg.IDM.from_observations(2, ["blue", "green", "blue", "blue", "green", "red"])
    assert (bag.lower({"red"}), bag.upper({"red"})) == (F(1, 8), F(3, 8))
    low, high = bag.credible_interval({"red"}, "0.95")
    assert (round(float(low), 4), round(float(high), 4)) == (0.0036, 0.7096)
    assert (1 - low.upper) ** 7 < F(39, 40) < (1 - low.lower) ** 7
    for same in ("red", ["red"], [0, 0, 1]):
        assert bag.credible_interval(same, 0.95) == (low, high)


def test_the_ecmo_trial():
    """Walley's 0.815 is P(Beta(9, 2) > Beta(8, 4)): the fourth largest of 11 uniform numbers lies
    below the second largest of 10 others, if at least 2 of the top 5 of all are among the 10."""
    ecmo, usual = vacuous(9, 0), vacuous(6, 4)
    expected = sum(F(comb(10, k) * comb(11, 5 - k), comb(21, 5)) for k in range(2, 6))
    assert ecmo.lower_exceedance({0}, usual).value == expected
    assert round(float(expected), 3) == 0.815
    assert ecmo.upper_exceedance({0}, usual).value == 1
    assert usual.upper_exceedance({0}, ecmo).value == 1 - expected
    assert ecmo.lower_exceedance({0}, vacuous(4, 6), {1}).value == expected


@pytest.mark.parametrize("seed", range(40))
def test_enclosures_hold_scipys_values(seed):
    draw = random.Random(seed)
    counts = [draw.randint(0, 10 ** draw.randint(0, 5)) for _ in range(3)]
    prior = eg.CredalSet([[F(w, sum(p)) for w in p] for p in draw.sample(WEIGHTS, 3)])
    model = eg.IDM(F(draw.randint(1, 9), 3), prior).update(counts)
    means = [model.beta * (point[0] + point[2]) for point in model.credal_set.points]
    laws = [stats.beta(float(a), float(model.beta - a)) for a in means]
    x, tail = F(laws[0].ppf(draw.random())), F(draw.randint(1, 49), 100)
    assert near(model.lower_cdf({0, 2}, x), min(law.cdf(float(x)) for law in laws), 1e-9)
    assert near(model.upper_cdf({0, 2}, x), max(law.cdf(float(x)) for law in laws), 1e-9)
    low, high = model.credible_interval({0, 2}, 1 - 2 * tail)
    assert near(low, min(law.ppf(float(tail)) for law in laws))
    assert near(high, max(law.isf(float(tail)) for law in laws))


WEIGHTS = [(1, 1, 1), (5, 1, 2), (1, 7, 1), (2, 3, 9), (4, 4, 1)]


@pytest.mark.parametrize("seed", range(12))
def test_two_models_against_integration(seed):
    draw = random.Random(seed)
    a, b, c, d = (F(draw.randint(3, 40), draw.randint(1, 3)) for _ in range(4))
    X, Y = (float(a), float(b)), (float(c), float(d))
    expected = integrate.quad(
        lambda p: special.betainc(*Y, special.betaincinv(*X, p)), 0, 1, epsabs=1e-10, epsrel=0
    )[0]
    assert near(precise(a, b).lower_exceedance({0}, precise(c, d)), expected, 1e-9)


def test_refined_enclosures_hold_a_hundred_digits():
    model, width = precise(F(7, 3), F(11, 2)), F(1, 10**100)
    below = pickle.loads(pickle.dumps(model.lower_cdf({0}, "3/5"))).refined(width)
    limit = pickle.loads(pickle.dumps(model.credible_interval({0}, "9/10")))[1].refined(width)
    with mpmath.workdps(200):

        def cdf(x):
            value = mpmath.betainc(
                mpmath.mpf(7) / 3, 5.5, 0, mpmath.mpf(x.numerator) / x.denominator, True
            )
            return F(str(value))

        assert cdf(F(3, 5)) in below
        assert cdf(limit.lower) < F(19, 20) < cdf(limit.upper)
    assert max(below.width, limit.width) <= width


def test_rational_values_are_exact():
    binomial = sum(comb(7, k) * F(1, 3) ** k * F(2, 3) ** (7 - k) for k in range(3, 8))
    assert vacuous(1, 5).lower_cdf({0}, "1/3").value == binomial
    assert [end.value for end in precise(1, 1).credible_interval({0})] == [F(1, 40), F(39, 40)]
    assert precise(F(1, 2), 1).lower_cdf({0}, "4/9").value == F(2, 3)  # the square root
    # The arcsine law has its thirds at 1/4 and 3/4, which no sign can settle.
    low, high = precise(F(1, 2), F(1, 2)).credible_interval({0}, "1/3")
    assert (F(1, 4) in low, F(3, 4) in high) == (True, True)


def test_no_observations_say_nothing():
    model = vacuous(0, 0, 0)
    assert [end.value for end in model.credible_interval({0})] == [0, 1]
    assert (model.lower_cdf({0}, "1/2").value, model.upper_cdf({0}, "1/2").value) == (0, 1)
    for than in ({1}, vacuous(3, 3)):
        bounds = model.lower_exceedance({0}, than), model.upper_exceedance({0}, than)
        assert [bound.value for bound in bounds] == [0, 1]
    assert model.upper_exceedance({0}, {0}).value == model.upper_exceedance({0}, {0, 1}).value == 0


def test_a_million_observations():
    never, often = vacuous(0, 10**6), vacuous(300_000, 700_000)
    low, high = never.credible_interval({0})
    assert low.value == 0
    assert near(high, stats.beta.isf(0.025, 2, 10**6), 1e-16)
    assert near(often.credible_interval({0})[0], stats.beta.ppf(0.025, 300_000, 700_002))
    assert near(never.lower_cdf({0}, "0.49"), 1)
    assert near(often.upper_cdf({0}, "0.1"), 0)
    # The two chances are all but normal, and their means lie 998 observations apart.
    gap = 998 / (2 * 10**6 * 0.3005 * 0.6995) ** 0.5
    assert near(vacuous(301_000, 699_000).lower_exceedance({0}, often), stats.norm.cdf(gap), 1e-5)


def test_two_events_of_one_model():
    """Without their shared outcome the shares are Beta(5, 4) and Beta(7, 2): 8 fair tosses."""
    model = vacuous(5, 9, 2, 1)
    heads = [F(comb(8, k), 256) for k in range(9)]
    assert model.lower_exceedance({0, 1}, {1, 2}).value == sum(heads[:5])
    assert model.upper_exceedance({0, 1}, {1, 2}).value == sum(heads[:7])


def test_a_bound_inside_an_edge_is_found():
    ends = [(F(4, 100), F(1, 100)), (F(49, 100), F(36, 100))]
    model = eg.IDM(40, [[u, v, 1 - u - v] for u, v in ends])
    steps = [t / 2000 for t in range(2001)]
    u, v = ([40 * (ends[0][i] + t * (ends[1][i] - ends[0][i])) for t in steps] for i in (0, 1))
    values = stats.beta.sf(0.5, u, v)
    assert values.min() < min(values[0], values[-1]) - 2e-3
    for found, expected in (
        (model.lower_exceedance({0}, {1}, width="1e-3"), values.min()),
        (model.upper_exceedance({1}, {0}, width="1e-3"), 1 - values.min()),
        (model.upper_exceedance({0}, {1}, width="1e-3"), values.max()),
    ):
        assert found.width <= F(1, 1000)
        assert found.lower - 1e-7 <= expected <= found.upper + 1e-7


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda m: m.credible_interval({"a"}, 95), "level: must lie strictly between 0 and 1"),
        (lambda m: m.credible_interval({"a"}, 1), "write 95% as 0.95"),
        (lambda m: m.credible_interval({"c"}), "event: the outcomes are 'a', 'b'"),
        (lambda m: m.credible_interval([2, 0]), "is no event"),
        (lambda m: m.lower_cdf({"a"}, 2), "x: 2 is no chance"),
        (lambda m: m.update([10**11, 0]).credible_interval({"a"}), "the limit"),
    ],
)
def test_bad_questions(call, said):
    with pytest.raises(eg.InputError, match=said):
        call(eg.IDM.from_observations(2, ["a", "b"]))
