import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from exactgame.games.game import Game
from exactgame.learning.experts.majority import weighted_majority
from exactgame.learning.experts.repeated_game import weighted_majority_game
from proofs_checks.experts.series import exponential, logarithm
from proofs_checks.experts.weights import RoundedRun, Rule
from tests.support import assert_rejected

GAINS = [[1, 0]] * 3 + [[0, 13]] * 3
ROUNDED = weighted_majority(GAINS, 1, 13).certificate
EXACT = weighted_majority(GAINS, 1, 13, normalise="sum").certificate
SIGNED = weighted_majority([[1, -1], [0, 1]], "1/2", 1, "linear", signed=True).certificate
LOWER, UPPER = ROUNDED["claim"]["expected_gain"]
INTERVAL = weighted_majority_game(Game([[2, -1], [-1, 1]]), 5, 1).certificate


@pytest.mark.parametrize(
    ("certificate", "changes", "message"),
    [
        (ROUNDED, {"problem.epsilon": "0"}, "epsilon: must be positive"),
        (ROUNDED, {"problem.denominator": "0"}, "denominator: must be positive"),
        (ROUNDED, {"problem.g_max": "-1"}, "g_max: must be positive"),
        (ROUNDED, {"problem.g_max": "25/2"}, "out of range"),
        (ROUNDED, {"problem.gains.0.1": "-1"}, "out of range"),
        (ROUNDED, {"problem.gains.0.1": "1/2"}, "whole numbers"),
        (ROUNDED, {"problem.gains.1": ["1,0"]}, "expected 2 entries"),
        (ROUNDED, {"problem.gains.1.0": "1_0"}, "expected a numeral"),
        (ROUNDED, {"problem.gains": []}, "not empty"),
        (ROUNDED, {"claim.best_gain": "38"}, "best expert"),
        (ROUNDED, {"claim.expected_gain.0": UPPER}, "lower end"),
        (ROUNDED, {"claim.expected_gain.1": LOWER}, "upper end"),
        (ROUNDED, {"evidence.bits": 0}, "end is not proved"),
        (ROUNDED, {"evidence.bits": 10**9}, "bits"),
        (ROUNDED, {"claim.holds": False}, "miss the bound"),
        (ROUNDED, {"claim.expected_gain.0": "10"}, "reach the bound"),
        (ROUNDED, {"problem.target": "39"}, "reach the bound"),
        (EXACT, {"claim.holds": True}, "reach the bound"),
        (EXACT, {"problem.target": "931/90"}, "miss the bound"),
        (EXACT, {"evidence.bits": 0}, "miss the bound"),
        (EXACT, {"claim.expected_gain.0": "10"}, "one number"),
        (EXACT, {"evidence.root": "3"}, "not that root"),
        (EXACT, {"problem.normalise": "g_max"}, "not rational"),
        (EXACT, {"problem.signed": True}, "needs division by g_max"),
        (SIGNED, {"problem.epsilon": "1", "evidence": {"bits": 40}}, "weight is not positive"),
        (INTERVAL, {"claim.value.0": "1/5"}, "guarantees"),
        (INTERVAL, {"claim.value.1": "0"}, "concedes"),
        (INTERVAL, {"evidence.row": ["1", "1"]}, "sum to 1"),
    ],
)
def test_forgeries(certificate, changes, message):
    assert_rejected(certificate, changes, message)


@pytest.mark.parametrize("bits", [0, 1, 3, 8, 100])
def test_the_series_enclose_their_sums(bits):
    rng = random.Random(bits)
    with localcontext(prec=120):
        for _ in range(100):
            p, q, y = rng.randint(0, 999), rng.randint(1, 99), rng.randint(0, 20 << bits)
            low, high = logarithm(1 + Fraction(p, q), bits)
            assert low <= (1 + Decimal(p) / q).ln() * 2**bits <= high < low + 5000
            low, high = exponential(y, y, bits)
            assert low <= (Decimal(y) / 2**bits).exp() * 2**bits <= high


@pytest.mark.parametrize("update", ["power", "linear"])
@pytest.mark.parametrize("bits", [0, 2, 5, 12])
def test_rounding_is_outward_however_coarse(update, bits):
    rng = random.Random(bits)
    for _ in range(20):
        gains = [rng.choices(range(8), k=3) for _ in range(rng.choice([2, 3, 40]))]
        run = RoundedRun(Rule(Fraction(2, 3), Fraction(7), update, "g_max"), 3, bits)
        for row in gains:
            run.play(row, min(row), max(row))
        below, above = run.expected_gain()
        gain = weighted_majority(gains, "2/3", 7, update).enclosure
        assert below <= gain.upper
        assert gain.lower <= above
