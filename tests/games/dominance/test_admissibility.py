import pickle
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame import testing
from exactgame.errors import InputError
from exactgame.games.dominance.admissibility import Supported, check_admissible, decide_support
from exactgame.polytopes.simplex_slices import slice_vertices
from tests.games.strategies import payoffs
from tests.support import assert_rejected, cases, verified

G2 = [[3, 0], [0, 3], [2, 2]]

TABLES = testing.payoffs((1, 5), (1, 4), range(-3, 4)).map(lambda U: U.integers)


def mix(weights, U):
    total = sum(weights)
    return [Fraction(sum(w * x for w, x in zip(weights, column)), total) for column in zip(*U)]


def naive_slack(U, p):
    """The best vertex of {t: tU >= pU}, found with no linear program."""
    floors = mix(p, U)
    cuts = [
        [x * floor.denominator - floor.numerator for x in column]
        for column, floor in zip(zip(*U), floors)
    ]
    return max(sum(mix(t, U)) for t in slice_vertices(cuts, dimension=len(U))) - sum(floors)


@pytest.mark.parametrize(("case", "expected"), cases("decisions", "admissibility"))
def test_stored_cases(case, expected):
    result = check_admissible(case["U"], case["strategy"])
    assert result.holds is bool(result) is expected["admissible"]
    assert result.slack == Fraction(expected["slack"])
    assert verified(result).claim == expected


@settings(max_examples=150)
@given(st.data())
def test_slack_is_that_of_the_definition(data):
    U = data.draw(TABLES)
    p = data.draw(testing.mixed_strategies(len(U)))
    result = check_admissible(U, p)
    assert result.slack == naive_slack(U, p)
    assert verified(result).claim["admissible"] == (result.slack == 0)
    if result:
        assert result.dominating is None
        assert sum(result.belief) == 1
    else:
        assert result.belief is None
        assert check_admissible(U, result.dominating)


@pytest.mark.parametrize("seed", range(12))
def test_repeated_columns_multiply_the_slack(seed):
    """The wide table is solved from a floating-point hint, which cannot see the last digit."""
    random = Random(seed)
    unit = 10 ** (30 * (seed % 2))
    U = [[random.randint(-2, 2) * unit + random.randint(0, 1) for _ in range(4)] for _ in range(6)]
    p = random.sample([Fraction(1, 3), Fraction(2, 3), 0, 0, 0, 0], 6)
    result = check_admissible([row * 20 for row in U], p)
    assert result.slack == 20 * naive_slack(U, p)
    assert verified(result).claim["admissible"] == (result.slack == 0)


@given(TABLES)
def test_every_support_gets_a_valid_witness(U):
    for size in range(1, len(U) + 1):
        for support in combinations(range(len(U)), size):
            witness = decide_support(U, support)
            if isinstance(witness, Supported):
                values = payoffs(U, witness.belief)
                assert min(witness.belief) > 0
                assert all(values[a] == max(values) for a in support)
            else:
                assert {a for a, w in enumerate(witness.mixture) if w} <= set(support)
                assert min(witness.mixture + witness.by) >= 0
                gains = [t - p for t, p in zip(mix(witness.by, U), mix(witness.mixture, U))]
                assert min(gains) >= 0 < max(gains)


ADMISSIBLE = ["1/3", 0, "2/3"]
DOMINATED = ["1/2", "1/2", 0]


@pytest.mark.parametrize(
    ("p", "changes", "message"),
    [
        ([1, 0, 0], {"evidence.belief": ["1", "0"]}, "not strictly positive"),
        (ADMISSIBLE, {"evidence.belief": ["1/2", "1/2"]}, "row 0 is not a best reply"),
        (ADMISSIBLE, {"evidence.belief": ["3/4", "1/4"]}, "row 2 is not a best reply"),
        (ADMISSIBLE, {"evidence.belief": ["1"]}, "expected 2 entries"),
        (ADMISSIBLE, {"claim.slack": "1"}, "has slack 0"),
        (ADMISSIBLE, {"claim.admissible": False}, "exactly the keys"),
        (ADMISSIBLE, {"problem.strategy": ["1/3", "0", "1/3"]}, "do not sum to 1"),
        (DOMINATED, {"claim.admissible": True}, "exactly the keys"),
        (DOMINATED, {"claim.note": "proved"}, "exactly the keys"),
        (DOMINATED, {"evidence.dominating": ["0", "0", "2"]}, "do not sum to 1"),
        (DOMINATED, {"evidence.dominating": ["-1/2", "-1/2", "2"]}, "negative"),
        (DOMINATED, {"evidence.dominating": ["1", "0", "0"]}, "pays less in column 1"),
        (DOMINATED, {"evidence.dominating": ["1/2", "1/2", "0"]}, "pays more in no column"),
        (DOMINATED, {"claim.slack": "2"}, "gains another amount"),
        (DOMINATED, {"evidence.belief": ["0", "0"]}, "not strictly positive"),
        (
            DOMINATED,
            {"evidence.dominating": ["1/4", "1/4", "1/2"], "claim.slack": "1/2"},
            "larger slack",
        ),
    ],
)
def test_forgeries(p, changes, message):
    assert_rejected(check_admissible(G2, p).certificate, changes, message)


@pytest.mark.parametrize(
    ("U", "p", "message"),
    [
        (G2, [1, 0], "p: expected 3 entries"),
        (G2, [1, 1, 0], "sum to 2"),
        (G2, [0.1, 0.9, 0], r"p\[0\].*ambiguous"),
        ([[1, None]], [1], r"U\[0\]\[1\]"),
    ],
)
def test_bad_input(U, p, message):
    with pytest.raises(InputError, match=message):
        check_admissible(U, p)


def test_long_numbers_print_pickle_and_verify():
    result = check_admissible([[0.1, 0], [0.1, 10**5000]], [1, 0], floats="decimal")
    assert "1" + "0" * 5000 in repr(result)
    assert "1" + "0" * 5000 in verified(result).statement
    assert pickle.loads(pickle.dumps(result)) == result
