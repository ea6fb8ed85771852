"""Sets stated by bounds, against the hull of their vertices and against the definitions."""

import pickle
import random
import tomllib
from fractions import Fraction as F
from itertools import permutations

import pytest

import exactgame as eg
import proofs_checks
from exactgame.beliefs.sets.assessments import SureLoss
from exactgame.formats.text.names import Names
from exactgame.studies.beliefs import credal_set
from exactgame.studies.learners import learner

Set = eg.CredalSet


def drawn_intervals(rng, size):
    """The set, and the hull of the points that fill the outcomes in each order."""
    cuts = sorted(rng.randint(0, 12) for _ in range(size - 1))
    centre = [high - low for low, high in zip([0, *cuts], [*cuts, 12])]
    lower = [F(max(mass - rng.randint(0, 4), 0), 12) for mass in centre]
    upper = [F(min(mass + rng.randint(0, 4), 12), 12) for mass in centre]
    points = set()
    for order in permutations(range(size)):
        point = list(lower)
        for j in order:
            point[j] += min(upper[j] - lower[j], 1 - sum(point))
        points.add(tuple(point))
    return Set.from_intervals(lower, upper, tighten=True), Set(sorted(points))


@pytest.mark.parametrize("seed", range(40))
def test_every_form_agrees_with_the_vertices(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 4)
    intervals, hull = drawn_intervals(rng, size)
    U = [[rng.randint(-3, 3) for _ in range(size)] for _ in range(rng.randint(1, 4))]
    counts = [rng.randint(0, 3) for _ in range(size)]
    forms = [intervals, Set.from_inequalities(*hull.inequalities)]
    forms += [Set.from_inequalities(*intervals.inequalities), pickle.loads(pickle.dumps(intervals))]
    for M in forms:
        assert sorted(M.vertices) == sorted(hull.points)
        assert M == hull == M and hash(M) == hash(hull)
        assert M.upper_probabilities == hull.upper_probabilities
        assert [M.lower(row) for row in U] == [hull.lower(row) for row in U]
        assert eg.IDM(2, M).update(counts) == eg.IDM(2, hull).update(counts)
        best, replies = eg.maximin(U, M), eg.best_replies(U, M)
        expected = eg.maximin(U, hull)
        assert (best.value, best.vertices) == (expected.value, expected.vertices)
        assert replies.supports == eg.best_replies(U, hull).supports
        proofs_checks.verify(best.certificate)
        proofs_checks.verify(replies.certificate)


@pytest.mark.parametrize("seed", range(40))
def test_inclusion_and_intersection(seed):
    rng = random.Random(seed)
    (A, hull_A), (B, hull_B) = drawn_intervals(rng, 3), drawn_intervals(rng, 3)
    lower = list(map(max, A.lower_probabilities, B.lower_probabilities))
    upper = list(map(min, A.upper_probabilities, B.upper_probabilities))
    meet = sum(lower) <= 1 <= sum(upper) and all(low <= high for low, high in zip(lower, upper))
    inside = [all(low <= x <= high for low, x, high in zip(lower, q, upper)) for q in hull_A.points]
    for first in (A, hull_A, Set.from_inequalities(*A.inequalities)):
        for second in (B, hull_B, Set.from_inequalities(*B.inequalities)):
            assert [q in second for q in hull_A.points] == inside
            assert (first <= second) == (second >= first) == all(inside)
            if meet:
                both, expected = first & second, Set.from_intervals(lower, upper, tighten=True)
                assert both == expected and sorted(both.vertices) == sorted(expected.vertices)
                assert [q in both for q in hull_A.points] == inside
                assert (both < first) == (not all(inside))
            else:
                with pytest.raises(eg.InputError, match="share no distribution"):
                    first & second


@pytest.mark.parametrize("rule", ["maximality", "maximin"])
@pytest.mark.parametrize("seed", range(12))
def test_learners_agree_with_the_vertices(rule, seed):
    rng = random.Random(seed)
    game = eg.Game(*([[rng.randint(-3, 3) for _ in range(3)] for _ in range(3)] for _ in "AB"))
    stated, hull = (eg.Learner(eg.IDM(20, M), rule) for M in drawn_intervals(rng, 3))
    for profile in [(r, c) for r in range(3) for c in range(3)]:
        found, expected = (eg.check_absorption(game, x, x, [], profile) for x in (stated, hull))
        assert (found.holds, found.max_run) == (expected.holds, expected.max_run)
        proofs_checks.verify(found.certificate)


def test_a_hundred_outcomes_need_no_vertices():
    M = Set.from_intervals(["1/200"] * 100, ["1/50"] * 100)
    halves = [[int(j < 50) for j in range(100)], [int(j >= 50) for j in range(100)]]
    best = eg.maximin(halves, M)
    assert (best.value, best.vertices) == (F(1, 2), ((F(1, 2), F(1, 2)),))
    proofs_checks.verify(best.certificate)
    assert ["1/100"] * 100 in M and Set.contaminated(["1/100"] * 100, "1/2") > M
    assert eg.IDM(1, M).update([1] + [0] * 99).lower(halves[0]) == F(5, 8)


def test_one_optimum_among_many_rows_and_outcomes():
    rng = random.Random(0)
    U = [[rng.randint(-100, 100) for _ in range(100)] for _ in range(10)]
    best = eg.maximin(U, Set.from_intervals(["1/200"] * 100, ["1/50"] * 100))
    assert best.vertices == (best.strategy,)


def test_a_hull_of_many_points_meets_bounds():
    hull = Set([[1, 0], ["1/2", "1/2"], ["1/4", "3/4"]])
    both = hull & Set.from_previsions([[2, 0]], upper=[1])
    assert both == Set([["1/2", "1/2"], ["1/4", "3/4"]]) and [1, 0] not in both
    assert eg.IDM(1, both).update([1, 0]).upper([1, 0]) == F(3, 4)


def test_contamination():
    M = Set.contaminated(["1/2", "1/4", "1/4"], "1/5")
    assert Set.from_intervals(["2/5", "1/5", "1/5"]) == M
    assert Set.contaminated(["1/2", "1/2"], 1) == Set.vacuous(2)
    assert Set.contaminated(["1/2", "1/2"], 0).points == ((F(1, 2), F(1, 2)),)


def test_incoherent_bounds_name_the_tighter_ones():
    with pytest.raises(eg.InputError, match=r"P\(1\) <= 3/4, not just 9/10.*tighten=True"):
        Set.from_intervals(["1/4", 0], [1, "9/10"])
    gambles = [[1, 0, 0], [2, 1, 0]]
    with pytest.raises(eg.InputError, match=r"gambles\[1\] >= 1, not just 1/2"):
        Set.from_previsions(gambles, ["1/2", "1/2"])
    tightened = Set.from_previsions(gambles, ["1/2", "1/2"], tighten=True)
    assert (
        tightened == Set.from_previsions(gambles, ["1/2", 1]) == Set.from_intervals(["1/2", 0, 0])
    )


@pytest.mark.parametrize(
    "build",
    [
        lambda: Set.from_intervals(["2/3", "1/2", 0]),
        lambda: Set.from_intervals(upper=["1/3", "1/2", 0], tighten=True),
        lambda: Set.from_intervals(["2/3", 0], ["1/3", 1]),
        lambda: Set.from_previsions([[3, 0, 1], [0, "1/2", 0]], ["5/2", "1/7"]),
        lambda: Set.from_previsions([[1, 1]], upper=[0]),
        lambda: Set.from_inequalities([[1, 0]], ["1/4"], [[1, -1]], [0]),
    ],
)
def test_sure_loss_comes_with_losing_bets(build):
    with pytest.raises(SureLoss) as caught:
        build()
    error = pickle.loads(pickle.dumps(caught.value))
    assert max(map(sum, zip(*(bet.gains for bet in error.bets)))) == -error.loss < 0
    assert all(bet.stake > 0 and str(bet) in str(error) for bet in error.bets)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Set.from_intervals([], []), "1 to"),
        (lambda: Set.from_intervals([0, 0], [1]), "expected 2 entries"),
        (lambda: Set.from_intervals([0, 0], [70, 1]), "from 0 to 1"),
        (lambda: Set.from_intervals([0.1, 0]), "ambiguous"),
        (lambda: Set.from_inequalities([[1, 0]]), "b_ub: expected 1"),
        (lambda: Set.from_inequalities([[1, 0]], [1], [[1]], [1]), "as many columns"),
        (lambda: Set.from_inequalities(), "no row"),
        (lambda: Set.contaminated([1, 0], 2), "epsilon"),
        (lambda: Set.vacuous(2) & Set.vacuous(3), "same outcomes"),
        (lambda: Set.vacuous(2) <= Set.vacuous(3), "same outcomes"),
    ],
)
def test_bad_input(build, message):
    with pytest.raises(eg.InputError, match=message):
        build()


def read(text, labels=("Up", "Down")):
    return credal_set(tomllib.loads(f"x = {text}")["x"], Names(labels, "row"), "prior")


@pytest.mark.parametrize(
    "text",
    [
        '{ lower = { up = "1/4" }, upper = { Up = "3/4" } }',
        '{ Lower = "1/4" }',
        '{ lower = ["1/4", "1/4"], upper = "0.9", tighten = true }',
        '{ contaminated = "uniform", epsilon = "1/2" }',
        "{ previsions = [{ gamble = { Up = 4 }, lower = 1, upper = 3 }] }",
        "{ inequalities = [{ coefficients = [2, -2], lower = -1, upper = 1 }] }",
    ],
)
def test_forms_in_a_study(text):
    assert read(text) == Set([["1/4", "3/4"], ["3/4", "1/4"]])


def test_a_study_speaks_in_labels():
    assert read('{ lower = "1/4", upper = "3/4" }', ["Upper", "Lower"]) == Set([["3/4", "1/4"]])
    with pytest.raises(eg.InputError, match=r"prior: .*buy 1 of P\('Down'\) at 2/3"):
        read('{ lower = "2/3" }')
    with pytest.raises(eg.InputError, match="prevision 1: give 'lower'"):
        read("{ previsions = [{ gamble = [1, 0] }] }")
    with pytest.raises(eg.InputError, match="takes one belief"):
        moves = Names("ab", "row")
        learner({"rule": "pdm", "beta": 1, "prior": {"lower": "1/4"}}, moves, moves, "row")
