"""The decision criteria: a published case, their definitions, and forged certificates."""

import pickle
import random
from fractions import Fraction
from itertools import product

import pytest

import exactgame as eg
from exactgame.beliefs.criteria.decide import CRITERIA, decide
from exactgame.beliefs.replies import batches
from proofs_checks import verify
from proofs_checks.beliefs.credal import Table
from tests.support import assert_rejected, verified

# Troffaes, "Decision making under uncertainty using imprecise probabilities".
BETS = [[4, 0], [0, 4], [3, 2], ["0.5", 3], ["2.35", "2.35"], ["4.1", "-0.3"]]
COIN = eg.CredalSet.from_intervals(["0.28", None], ["0.7", None])
THIRD = Fraction(1, 3)


def run(U, M, criterion, mixed=False):
    return decide(U, M, criterion, mixed=mixed, optimism=THIRD if criterion == "hurwicz" else None)


def dot(left, right):
    return sum(x * y for x, y in zip(left, right))


def value(rows):
    return eg.minimax(eg.Game(rows)).value


def where(scores, best):
    return tuple(a for a, score in enumerate(scores) if score == best)


@pytest.mark.parametrize("M", [COIN, [["0.28", "0.72"], ["0.7", "0.3"]]])
@pytest.mark.parametrize(
    ("criterion", "numbers"),
    [
        ("maximin", [5]),
        ("maximax", [2]),
        ("maximality", [1, 2, 3, 5]),
        ("interval dominance", [1, 2, 3, 5, 6]),
        ("E-admissibility", [1, 2, 3]),
    ],
)
def test_troffaes(M, criterion, numbers):
    choice = decide(BETS, M, criterion)
    assert [a + 1 for a in verified(choice).claim["chosen"]] == numbers
    assert pickle.loads(pickle.dumps(choice)).witness(3) == choice.witness(3)


def draw(seed, options):
    rng = random.Random(seed)
    n, bound = rng.randint(1, 4), rng.choice([1, 9, 10**30])
    U = [[Fraction(rng.randint(-bound, bound), 2) for _ in range(n)] for _ in range(options(rng))]
    if seed % 4 == 0:
        points = [[rng.randint(1, 9) for _ in range(n)] for _ in range(rng.choice([1, 3, 14]))]
        return U, eg.CredalSet([[Fraction(x, sum(point)) for x in point] for point in points])
    if seed % 4 == 1:
        lower = [Fraction(rng.randint(0, 3), 3 * n) for _ in range(n)]
        upper = [min(Fraction(rng.randint(3, 6), 3 * n), 1) for _ in range(n)]
        return U, eg.CredalSet.from_intervals(lower, upper, tighten=True)
    A = [[rng.randint(-3, 3) for _ in range(n)] for _ in range(3)]
    b = [Fraction(sum(row), n) for row in A]
    if seed % 4 == 2:
        return U, eg.CredalSet.from_inequalities(A, [side + THIRD for side in b])
    return U, eg.CredalSet.from_inequalities(A[1:], b[1:], A[:1], b[:1])


@pytest.fixture(params=[0, 10**9], ids=["batched", "one by one"])
def either_route(request, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WORK", request.param)


@pytest.mark.parametrize("seed", range(24))
def test_criteria_meet_their_definitions_at_the_vertices(seed, either_route):
    U, M = draw(seed, lambda rng: rng.randint(1, 9))
    G = [[dot(row, v) for v in M.vertices] for row in U]
    lower, upper, tops = list(map(min, G)), list(map(max, G)), list(map(max, zip(*G)))
    regrets = [[top - x for top, x in zip(tops, row)] for row in G]
    leads = [[[x - y for x, y in zip(rival, row)] for rival in G] for row in G]
    blend = [THIRD * high + (1 - THIRD) * low for low, high in zip(lower, upper)]
    scored = {"maximin": lower, "maximax": upper, "hurwicz": blend}
    scored["minimax_regret"] = list(map(max, regrets))
    blended = ([[THIRD * r[k] + (1 - THIRD) * x for x in r] for r in G] for k in range(len(tops)))
    mixed_values = {
        "maximin": value(G),
        "maximax": max(upper),
        "hurwicz": max(map(value, blended)),
        "minimax_regret": value(list(zip(*regrets))),
        "interval_dominance": value(G),
    }
    for criterion, mixed in product(CRITERIA, [False, True]):
        choice = run(U, M, criterion, mixed)
        verified(choice)
        if mixed and criterion in mixed_values:
            assert choice.value == mixed_values[criterion]
        if criterion == "interval_dominance":
            bar = value(G) if mixed else max(lower)
            assert choice.chosen == where([high >= bar for high in upper], True)
        elif criterion == "maximality" and not mixed:
            assert choice.chosen == where([max(map(min, lead)) <= 0 for lead in leads], True)
        elif criterion not in scored:
            assert choice.chosen == where(map(value, leads), 0) == eg.best_replies(U, M).pure
        elif not mixed:
            scores = scored[criterion]
            best = (min if criterion == "minimax_regret" else max)(scores)
            assert (choice.scores, choice.chosen) == (tuple(scores), where(scores, best))
            assert verify(choice.scores_certificate).claim["scores"] == list(map(str, scores))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("criterion", ["maximality", "e_admissibility"])
def test_witnesses_among_many_options(seed, criterion):
    U, M = draw(seed, lambda _: 40)
    choice = run(U, M, criterion)
    verified(choice)
    for a, row in enumerate(U):
        grounds = choice.witness(a)
        if grounds.chosen:
            assert all(belief in M for belief in grounds.beliefs)
            assert all(any(dot(row, q) >= dot(rival, q) for q in grounds.beliefs) for rival in U)
        else:
            rival = [dot(grounds.rival, column) for column in zip(*U)]
            assert M.lower([x - y for x, y in zip(rival, row)]) > 0


@pytest.mark.parametrize("bound", [0, 1, 2**30, 2**31, 2**70])
def test_the_checkers_packed_products(bound):
    rng = random.Random(bound)
    rows = [[bound] * 2, [-bound] * 2, *([rng.randint(-bound, bound)] * 2 for _ in range(40))]
    table = Table([list(map(Fraction, row)) for row in rows])
    for vector in ([0, 0], [-3, 7], [2**31, 2**31 - 1], [2**31, 2**31]):
        assert table.times(vector) == [dot(row, vector) for row in rows]


@pytest.mark.parametrize("bound", [100, 2**50, 2**70])
@pytest.mark.parametrize("criterion", ["maximality", "e_admissibility", "minimax_regret"])
@pytest.mark.parametrize("by_points", [False, True])
def test_large_tables_are_certified(criterion, bound, by_points):
    rng = random.Random(bound)
    U = [[rng.randint(-bound, bound) for _ in range(20)] for _ in range(100)]
    M = eg.CredalSet.from_intervals(["1/40000"] * 20, ["1/10"] * 20)
    if by_points:
        draws = ([rng.randrange(20) for _ in range(50)] for _ in range(60))
        M = [[Fraction(draw.count(j), 50) for j in range(20)] for draw in draws]
    choice = decide(U, M, criterion)
    assert tuple(verified(choice).claim["chosen"]) == choice.chosen


def test_a_margin_that_floats_cannot_see(either_route):
    big = 10**40
    U = [[2 * big, 0], [0, 2 * big], [big, big], [big - 1, big]]
    assert verified(decide(U, COIN, "e_admissibility")).claim["chosen"] == [0, 1, 2]


def test_hurwicz_over_mixtures_has_two_peaks():
    # The even mixture is sure of 1/2; either row ranges over [0, 1].
    for optimism, best in [("1/3", "1/2"), ("2/3", "2/3")]:
        U = [[1, 0], [0, 1]]
        assert decide(U, U, "hurwicz", mixed=True, optimism=optimism).value == Fraction(best)


@pytest.mark.parametrize(
    ("criterion", "extra", "message"),
    [
        ("minimax", {}, "unknown; use one of maximin"),
        (None, {}, "unknown"),
        ("hurwicz", {}, "optimism: give it"),
        ("maximin", {"optimism": 1}, "optimism: give it"),
        ("hurwicz", {"optimism": 2}, "from 0"),
        ("hurwicz", {"optimism": 0.3}, "ambiguous"),
        ("maximin", {"mixed": "no"}, "True or False"),
    ],
)
def test_bad_input(criterion, extra, message):
    with pytest.raises(eg.InputError, match=message):
        decide(BETS, COIN, criterion, **extra)


def test_a_time_limit_stops_it():
    with pytest.raises(eg.Undecided), eg.time_limit(0):
        decide(BETS, COIN, "maximality")


SQUARE = [[3, 0], [0, 3], [1, 1]]
EVEN = {"mixture": [[0, "1/2"], [1, "1/2"]], "multipliers": []}
FIRST = ["1", "0", "0"]


@pytest.mark.parametrize(
    ("criterion", "mixed", "changes", "message"),
    [
        ("maximin", False, {"claim.chosen": [0]}, "not the rows"),
        ("maximin", False, {"claim.scores.0": "1"}, "not the scores"),
        ("maximin", False, {"claim.value": "0", "claim.chosen": [0, 1]}, "not the best score"),
        ("maximin", False, {"evidence.lower.0.belief": 1}, "not shown to be extreme"),
        ("maximin", False, {"evidence.beliefs": []}, "at least one belief"),
        ("hurwicz", False, {"problem.optimism": "2"}, "from 0 to 1"),
        ("maximin", True, {"claim.value": "2"}, "score is not the value"),
        ("maximin", True, {"claim.value": "1"}, "earns more than the value"),
        ("maximax", True, {"claim.value": "1"}, "can earn more"),
        ("hurwicz", True, {"evidence.caps": []}, "no vertex is listed"),
        ("hurwicz", True, {"evidence.caps.0.1": 0}, "earns more than the value"),
        ("interval_dominance", False, {"claim.value": "0"}, "not the greatest lower"),
        ("interval_dominance", False, {"claim.upper.0": "4"}, "not the upper"),
        ("maximality", False, {"evidence.options.2": [0]}, "earns more at all these"),
        ("maximality", False, {"evidence.options.2": {"beaten": [2], "by": EVEN}}, "single row"),
        ("e_admissibility", False, {"evidence.options.2": [0, 1]}, "expected 1 entries"),
        (
            "e_admissibility",
            False,
            {"evidence.options.0": {"beaten": [2], "by": EVEN}},
            "other rows",
        ),
        (
            "minimax_regret",
            False,
            {"claim.value": "1", "evidence.options.2": {"belief": 0}},
            "least",
        ),
        ("minimax_regret", False, {"evidence.options.2": {"belief": 0}}, "exactly the keys"),
        ("minimax_regret", True, {"claim.strategy": FIRST, "claim.chosen": [0]}, "may be greater"),
        ("minimax_regret", True, {"claim.value": "2"}, "less regret"),
    ],
)
def test_forgeries(criterion, mixed, changes, message):
    certificate = run(SQUARE, eg.CredalSet.vacuous(2), criterion, mixed).certificate
    assert_rejected(certificate, changes, message)


def test_forged_regrets():
    certificate = run(BETS, COIN, "minimax_regret").scores_certificate
    assert_rejected(certificate, {"claim.scores.0": "9"}, "not the scores")
