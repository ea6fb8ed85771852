"""Weighted majority against its definition, in 120-digit decimals and in Fractions."""

import pickle
import random
from decimal import Decimal, localcontext
from fractions import Fraction as F

import numpy as np
import pytest

from exactgame.enclosures import Enclosure
from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax
from exactgame.learning.experts.majority import weighted_majority
from exactgame.learning.experts.repeated_game import weighted_majority_game
from tests.support import verified

TWO_RUNS = [[1, 0]] * 3 + [[0, 13]] * 3
NOISE = F(1, 10**100)  # of the decimals
each_update = pytest.mark.parametrize("update", ["power", "linear"])


def decimal(x):
    return Decimal(F(x).numerator) / F(x).denominator


def by_definition(gains, epsilon, g_max, update, normalise="g_max"):
    """The expected gain after each round, the final strategy, and the bound."""
    with localcontext(prec=120):
        weights, totals, factors = [Decimal(1)] * len(gains[0]), [Decimal(0)], {}
        for row in gains:
            mean = sum(w * decimal(g) for w, g in zip(weights, row)) / sum(weights)
            totals.append(totals[-1] + mean)
            divisor = {"g_max": g_max, "sum": sum(row), "max": max(row)}[normalise] or 1
            for i, x in enumerate(F(g) / divisor for g in row):
                if x not in factors:
                    power = update == "power"
                    factors[x] = (
                        decimal(1 + epsilon) ** decimal(x) if power else decimal(1 + epsilon * x)
                    )
                weights[i] *= factors[x]
        best = max(map(sum, zip(*gains)))
        price = decimal(F(g_max) / epsilon) * Decimal(len(weights)).ln()
        bound = decimal(best * (1 - F(epsilon) / 2)) - price
        return list(map(F, totals)), [F(w / sum(weights)) for w in weights], F(bound)


def near(number, value):
    enclosure = number if isinstance(number, Enclosure) else Enclosure.of(number)
    return enclosure.lower - NOISE <= value <= enclosure.upper + NOISE


def assert_certified(run, gain):
    claim = verified(run).claim
    assert claim["holds"] == run.holds
    assert near(Enclosure(*map(F, claim["expected_gain"])), gain)


@each_update
@pytest.mark.parametrize("variant", ["g_max", "sum", "max", "signed"])
def test_small_runs_follow_the_definition(update, variant):
    rng, signed = random.Random(update + variant), variant == "signed"
    normalise = "g_max" if signed else variant
    for _ in range(40):
        n, steps = rng.randint(1, 4), rng.choice([1, 2, 7, 10**40])
        g_max = rng.choice([F(1), F(13), F(2, 3), F(1, 10**9)])
        large = [] if signed and update == "linear" else [F(1), F(3), F(10**12)]
        epsilon = rng.choice([F(1, 10**15), F(1, 10), F(7, 9), *large])
        gains = [
            [g_max * rng.randint(-steps * signed, steps) / steps for _ in range(n)]
            for _ in range(rng.choice([1, 2, 5, 20 if steps < 10 else 3]))
        ]
        run = weighted_majority(gains, epsilon, g_max, update, normalise=normalise, signed=signed)
        totals, strategy, bound = by_definition(gains, epsilon, g_max, update, normalise)
        assert run.best_gain == max(map(sum, zip(*gains)))
        assert near(run.expected_gain, totals[-1])
        assert near(run.enclosure.refined(F(1, 10**60)), totals[-1])
        assert near(run.bound, bound)
        assert all(map(near, run.weights(), strategy))
        assert run.holds == (totals[-1] >= bound - NOISE)
        assert run.holds or variant != "g_max"
        assert_certified(run, totals[-1])


@each_update
@pytest.mark.parametrize(("epsilon", "unit"), [(F(1, 50), 1), (F(10**6), F(1, 3)), (F(1), 10**30)])
def test_long_runs_survive_a_comeback_from_beyond_the_range_of_doubles(update, epsilon, unit):
    rng = random.Random(1)
    gains = [
        [unit * g for g in [7 * (t < 1200), 7 * (t >= 1200), *rng.choices(range(3), k=6)]]
        for t in range(2600)
    ]
    run = weighted_majority(gains, epsilon, 7 * unit, update)
    totals, strategy, bound = by_definition(gains, epsilon, 7 * unit, update)
    assert near(run.trajectory([2600])[0].bound, run.best_gain - bound)
    asked = [2600, 0, 1, 1201, 2450, 1]
    for t, point in zip(asked, run.trajectory(asked), strict=True):
        best = max(map(sum, zip(*gains[:t])), default=0)
        assert (point.round, point.best_gain) == (t, best)
        assert near(point.regret, best - totals[t])
        assert point.regret.width < unit * F(1, 10**3)
        assert point.regret.upper < point.bound.lower
    assert all(map(near, run.weights(), strategy))
    assert_certified(run, totals[-1])


@pytest.mark.parametrize(
    ("scale", "floats"), [(2**-3, None), (2**-3, "decimal"), (0.3, "binary"), (1e-300, "binary")]
)
def test_many_floats_are_read_exactly(scale, floats):
    array = np.random.default_rng(0).integers(0, 9, (200, 100)) * scale
    array[0, 0] = scale * 2**-30 if floats == "binary" else 0
    wanted = weighted_majority([list(map(F, row)) for row in array.tolist()], 1, 3)
    assert weighted_majority(array, 1, 3, floats=floats) == wanted
    assert weighted_majority(array.tolist(), 1, 3, floats=floats) == wanted


def test_many_floats_that_are_ambiguous_are_refused():
    array = np.zeros((200, 100))
    array[150, 7] = 0.1
    with pytest.raises(InputError, match=r"gains\[150\]\[7\].*ambiguous"):
        weighted_majority(array, 1, 1)
    assert weighted_majority(array, 1, 1, floats="decimal").best_gain == F(1, 10)


def test_totals_do_not_overflow():
    assert weighted_majority(np.full((9, 2), 2**61), 1, 2**61).best_gain == 9 * 2**61


@pytest.mark.parametrize(
    ("gains", "options", "gain"),
    [
        (TWO_RUNS, {"g_max": 13, "normalise": "sum"}, F(931, 90)),
        (TWO_RUNS, {"g_max": 13, "normalise": "max"}, F(931, 90)),
        ([[-1]], {"g_max": 1, "signed": True}, -1),
        ([[1, -1], [-1, 1], [1, -1]], {"g_max": 1, "signed": True}, F(-3, 5)),
        ([[1, 0], [0, 1]] * 6, {"g_max": 1, "target": 6}, 5),
    ],
)
def test_false_claims_are_refuted(gains, options, gain):
    run = weighted_majority(gains, 1, **options)
    assert not run
    assert run.expected_gain == gain
    assert verified(run).claim["holds"] is False
    assert verified(run).claim["expected_gain"] == [str(gain)] * 2


@pytest.mark.parametrize(
    ("gains", "target"),
    [
        ([[0], [0]], None),
        ([[0, 0]], 0),
        ([["1/3", "1/3"], [2, 2]], F(7, 3)),
        ([[1, 0], [1, 1]], F(3, 2)),
        ([[2, 0], [0, 2]] * 20, F(100, 3)),
    ],
)
def test_equalities_hold_by_algebra(gains, target):
    run = weighted_majority(gains, 1, 2, target=target)
    assert run.expected_gain == run.bound.value
    assert run.holds
    assert verified(run).claim["holds"]


def test_a_gain_that_arb_finds_exactly_is_certified():
    # The weights (1, 1) become (5, 3), so every quotient is a binary fraction.
    for target in (None, F(5, 8)):
        run = weighted_majority([[1, -1], [1, 0]], "1/4", 1, "linear", signed=True, target=target)
        assert_certified(run, F(5, 8))


def test_a_near_tie_is_refined_and_an_irrational_tie_is_undecided():
    gains = [[1, 0], [1, 0]]
    gain = by_definition(gains, 1, 2, "power")[0][-1]
    for sign in (1, -1):
        run = weighted_majority(gains, 1, 2, target=gain + sign * F(1, 10**80))
        assert run.holds == verified(run).claim["holds"] == (sign < 0)
    # With r the square root of 2, the rounds gain 1/2, 1 / (r + 1), 1/2 and r / (r + 1).
    with pytest.raises(Undecided, match="may equal the target"):
        bool(weighted_majority([[1, 0], [0, 1], [1, 0], [1, 0]], 1, 2, target=2))
    with pytest.raises(Undecided, match="may equal the target"):
        gains = [[0, 0, -1, 1], [-2, 2, 0, 0]]
        _ = weighted_majority(gains, 1, 3, signed=True, target=0).certificate


def test_long_fractions_are_computed_only_when_asked():
    gains = [[t % 3, t % 5] for t in range(300)]
    weights, total = [F(1), F(1)], 0
    for row in gains:
        total += sum(w * g for w, g in zip(weights, row)) / sum(weights)
        weights = [w * (1 + F(g, 12)) for w, g in zip(weights, row)]
    assert total in weighted_majority(gains, "1/3", 4, "linear").expected_gain
    run = weighted_majority(gains, "1/3", 4, "linear", exact=True)
    assert run.expected_gain == total
    assert run.weights() == tuple(w / sum(weights) for w in weights)
    with pytest.raises(InputError, match="beyond the limit"):
        _ = weighted_majority(gains * 100, "1/3", 4, "linear", exact=True).expected_gain


def test_results_pickle_and_print():
    run = weighted_majority(TWO_RUNS, 1, 13)
    assert "holds after 6 rounds" in str(run)
    copy = pickle.loads(pickle.dumps(run))
    assert copy == run
    assert copy.enclosure.refined(F(1, 10**50)).width <= F(1, 10**50)


@pytest.mark.parametrize(
    ("gains", "options", "message"),
    [
        ([[0, 1], [2, 0]], {}, r"gains\[1\]\[0\]: 2 is outside \[0, 1\]; raise g_max"),
        (np.array([[0, -1]]), {}, r"gains\[0\]\[1\]: -1 is outside"),
        ([[0, -2]], {"signed": True}, r"outside \[-1, 1\]"),
        ([[0, -1]], {"signed": True, "update": "linear"}, "not positive"),
        ([[1]], {"epsilon": 0}, "epsilon: must be positive"),
        ([[1]], {"g_max": 0}, "g_max: must be positive"),
        ([[1]], {"update": "exp"}, "update: "),
        ([[1]], {"normalise": "mean"}, "normalise: "),
        ([[1]], {"normalise": "sum", "signed": True}, "only by"),
        ([], {}, "empty"),
    ],
)
def test_bad_input(gains, options, message):
    with pytest.raises(InputError, match=message):
        weighted_majority(gains, **{"epsilon": 1, "g_max": 1, **options})


@each_update
@pytest.mark.parametrize("seed", range(4))
def test_play_against_best_replies_closes_in_on_the_value(update, seed):
    rng = random.Random(seed)
    game = Game([[F(rng.randint(-9, 9), 2) for _ in range(4)] for _ in range(3)])
    play = weighted_majority_game(game, 400, "1/10", update=update)
    value = minimax(game).value
    assert value in play.value
    assert play.average_payoff.lower <= value
    # Against best replies the interval is no wider than the regret a round, up to rounding.
    assert play.value.width <= play.run.trajectory([400])[0].regret.upper / 400 + F(1, 10**9)
    assert play.run.holds
    assert verified(play).claim["value"] == [str(play.value.lower), str(play.value.upper)]


def test_a_tie_between_replies_goes_to_the_first():
    play = weighted_majority_game(Game([[1, 0], [0, 1]]), 6, "1/3")
    assert list(play.gains) == [(1, 0), (0, 1)] * 3


def test_scripted_opponents():
    game = Game([[0, -1], [-1, 0]])
    play = weighted_majority_game(game, 10, 1, [[1, 0], [0, 1]])
    assert (play.shift, play.run.expected_gain) == (-1, F(50, 12))
    assert F(5, 12) - 1 in play.average_payoff
    mixed = weighted_majority_game(game, 3, 1, ["1/4", "3/4"])
    assert mixed.column == (F(1, 4), F(3, 4)) == mixed.gains[2]
    assert weighted_majority_game(Game([[5, 5]]), 2, 1).value.value == 5


@pytest.mark.parametrize(
    ("game", "rounds", "opponent", "message"),
    [
        (Game([[1, 0]], [[1, 0]]), 1, "best", "constant sum"),
        (Game([[1, 0]]), 0, "best", "rounds: use 1 to"),
        (Game([[1, 0]]), 1, "worst", "opponent: 'worst'"),
        (Game([[1, 0]]), 1, [[1, 0], [1, 1]], r"opponent\[1\]"),
    ],
)
def test_bad_games(game, rounds, opponent, message):
    with pytest.raises(InputError, match=message):
        weighted_majority_game(game, rounds, 1, opponent)
