"""Conditioning, marginals, products, masses and conditional bounds."""

import pickle
import random
from fractions import Fraction as F
from itertools import product

import pandas as pd
import pytest

import exactgame as eg
from exactgame.formats.text.names import Names
from exactgame.studies.beliefs import credal_set
from proofs_checks import verify
from tests import naive

Set = eg.CredalSet
FIFTHS = Set.from_intervals(["1/5"] * 3, labels=["a", "b", "c"])


def ends(M, gamble):
    found = M.prevision(gamble)
    assert verify(found.certificate).claim == {"lower": str(found.lower), "upper": str(found.upper)}
    assert (found.lower, found.upper) == (M.lower(gamble), M.upper(gamble))
    return found.lower, found.upper


def test_three_prisoners():
    # If A is pardoned, the warder names B with some chance p. Then P(A | B named) = p / (p + 1).
    masses = {("A says B", "A says C"): "1/3", "B says C": "1/3", "C says B": "1/3"}
    told = Set.from_masses(masses).condition({"A says B", "C says B"})
    assert ends(told, {"A says B"}) == (0, F(1, 2))


@pytest.mark.parametrize("rule", ["regular", "natural"])
def test_dilation(rule):
    # Two fair tosses may agree always, or never: seeing either side leaves the other unknown.
    M = Set(
        [{"HH": "1/2", "TT": "1/2"}, {"HT": "1/2", "TH": "1/2"}], labels=["HH", "HT", "TH", "TT"]
    )
    assert ends(M.marginal({"H": {"HH", "TH"}, "T": {"HT", "TT"}}), {"H"}) == (F(1, 2), F(1, 2))
    for first in ({"HH", "HT"}, {"TH", "TT"}):
        assert ends(M.condition(first, rule), {"HH", "TH"}) == (0, 1)


def test_first_of_three_given_the_first_two():
    # The vertices are the arrangements of (3, 1, 1) / 5, which give 3/4, 1/4 and 1/2.
    given = FIFTHS.condition({"a", "b"})
    assert ends(given, {"a"}) == (F(1, 4), F(3, 4))
    problem = given.prevision({"a"}).certificate["problem"]
    assert problem["credal_set"] == FIFTHS.to_json()
    assert problem["steps"] == [{"given": [0, 1], "rule": "regular"}]
    assert pickle.loads(pickle.dumps(given)) == Set([["1/4", "3/4", 0], ["3/4", "1/4", 0]])
    assert "from (1/4, 1/4, 0) to (3/4, 3/4, 0)" in repr(given)


def point(rng, n):
    weights = [rng.choice([0, 0, 1, 2, 5]) for _ in range(n)]
    weights[rng.randrange(n)] += 1
    return [F(weight, sum(weights)) for weight in weights]


def random_set(rng, n, kind):
    """A set, and points whose hull it is, found without the code for derived sets."""
    points = [point(rng, n) for _ in range(3)]
    if kind == "masses":
        events = list({frozenset(rng.sample(range(n), rng.randint(1, 3))) for _ in range(3)})
        masses = point(rng, len(events))
        M = Set.from_masses(zip(events, masses), labels=range(n))
        return M, [naive.mix(masses, [naive.units(n)[j] for j in js]) for js in product(*events)]
    rows = [[rng.randint(-3, 3) for _ in range(n)] for _ in range(3)]
    cut = Set.from_inequalities(rows, [naive.dot(row, points[0]) for row in rows])
    M = {
        "points": lambda: Set(points),
        "vacuous": lambda: Set.vacuous(n),
        "intervals": lambda: Set.from_intervals(
            list(map(min, *points)), list(map(max, *points)), tighten=True
        ),
        "inequalities": lambda: cut,
        "cut hull": lambda: Set(points + [point(rng, n) for _ in range(3)]) & cut,
    }[kind]()
    return M, M.vertices


def bayes(points, event, rule):
    chances = [sum(q[j] for j in event) for q in points]
    if rule == "natural" and max(chances) > 0 == min(chances):
        return [naive.units(len(points[0]))[j] for j in event]
    kept = [(q, chance) for q, chance in zip(points, chances) if chance]
    return [[F(x * (j in event)) / chance for j, x in enumerate(q)] for q, chance in kept]


def assert_is_hull(M, points, rng):
    gambles = [[F(rng.randint(-9, 9), 2) for _ in points[0]] for _ in range(2)]
    for gamble in gambles:
        means = [naive.dot(gamble, q) for q in points]
        assert ends(M, gamble) == (min(means), max(means))
    assert set(M.vertices) == set(Set(points).vertices)
    # Decisions and their certificates use the generators and constraints instead.
    stated = Set.trusted(M.outcomes, M.generators, M.constraints)
    assert stated <= Set(points) <= stated
    assert verify(eg.maximin(gambles, M).certificate)


@pytest.mark.parametrize(
    "kind", ["points", "vacuous", "intervals", "inequalities", "cut hull", "masses"]
)
def test_agreement_with_a_pass_over_vertices(kind):
    rng, null_events = random.Random(kind), 0
    for _, rule in product(range(8), ["regular", "natural"]):
        M, points = random_set(rng, 4, kind)
        for size in (rng.randint(2, 3), rng.randint(1, 3)):
            event = set(rng.sample(range(4), size))
            if not (given := bayes(points, event, rule)):
                with pytest.raises(eg.InputError, match="upper probability is 0"):
                    M.condition(event, rule)
                continue
            null_events += M.lower(event) == 0
            M, points = M.condition(event, rule), given
            assert_is_hull(M, points, rng)
        if rng.random() < 0.5:
            M = eg.IDM(2, M).update([1, 0, 0, 0]).update([0, 0, 1, 0]).credal_set
            points = [[F(2 * x + n) / 4 for x, n in zip(q, [1, 0, 1, 0])] for q in points]
            assert_is_hull(M, points, rng)
        coarse = M.marginal([{1}, {0, 3}, {2}])
        assert_is_hull(coarse, [[b, a + d, c] for a, b, c, d in points], rng)
    assert null_events


@pytest.mark.parametrize("kind", ["vacuous", "intervals", "inequalities", "masses"])
def test_marginals_then_conditioning(kind):
    rng = random.Random(kind)
    for _ in range(5):
        M, points = random_set(rng, 5, kind)
        coarse = M.marginal({"x": {0, 4}, "y": {1}, "z": {2, 3}}).in_order(["z", "y", "x"])
        points = [[c + d, b, a + e] for a, b, c, d, e in points]
        assert_is_hull(coarse, points, rng)
        if given := bayes(points, {0, 2}, "natural"):
            assert_is_hull(coarse.condition({"x", "z"}, "natural"), given, rng)
    assert verify(coarse.complete_certificate)


def test_many_outcomes_need_no_vertices():
    # The first 50 have from 1/8 to 1/2 together, and so have the next 50, within a total of 3/4.
    M = Set.from_intervals([F(1, 400)] * 200, [F(1, 100)] * 200).condition(range(100))
    half = set(range(50))
    assert ends(M, half) == (F(1, 5), F(4, 5))
    assert M.condition(range(25, 75)).lower(half) == F(1, 5)
    assert eg.IDM(1, M).update([1] + [0] * 199).lower(half) == F(3, 5)


def test_strong_product():
    coin = Set.from_intervals({"H": "1/4", "T": "1/2"})
    die = Set.from_intervals({1: "1/3", 2: "1/3"})
    both = coin.strong_product(die)
    assert ends(both, {("H", 2)}) == (F(1, 4) * F(1, 3), F(1, 2) * F(2, 3))
    # Agreement has the chance 1/2 + 2 (p - 1/2) (q - 1/2), which is extreme at p = 1/4.
    assert ends(both, {("H", 1), ("T", 2)}) == (F(5, 12), F(7, 12))
    sides = {side: {(side, 1), (side, 2)} for side in "HT"}
    assert both.condition({("H", 1), ("T", 1)}).marginal(sides) == coin
    assert verify(both.complete_certificate)


def test_conditional_bounds():
    # Bayes' rule at the extremes: (1/10 * 4/5) / (1/10 * 4/5 + 9/10 * 1/5) = 4/13, and so on.
    ill, well = {"ill+", "ill-"}, {"well+", "well-"}
    bounds = [(ill, None, "0.1", "0.2"), ("ill+", ill, "0.8", "0.9"), ("well+", well, "0.1", "0.2")]
    M = Set.from_conditionals(bounds, labels=sorted(ill | well))
    assert ends(M.condition({"ill+", "well+"}), ill) == (F(4, 13), F(9, 13))


def test_forms_in_files():
    names = Names(["a", "b", "c"], "outcome")
    given = {"condition": {"lower": "1/5"}, "given": ["a", "b"], "rule": "natural"}
    masses = [{"event": "a", "mass": "1/4"}, {"event": "b", "mass": "1/4"}]
    masses += [{"event": ["a", "b"], "mass": "1/2"}]
    bounds = [{"event": "a", "given": ["a", "b"], "lower": "1/4", "upper": "3/4"}]
    bounds += [{"event": "c", "upper": 0}]
    for stated in (given, {"masses": masses}, {"conditionals": bounds}):
        assert credal_set(stated, names, "beliefs") == Set([["1/4", "3/4", 0], ["3/4", "1/4", 0]])


CLASH = [("a", {"a", "b"}, "2/3", None), ("b", {"a", "b"}, "2/3", None)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Set([[1, 0]]).condition({1}), "event: its upper probability is 0"),
        (lambda: FIFTHS.condition({"d"}), "event: .* do not include 'd'"),
        (lambda: FIFTHS.condition(set()), "event: it is empty"),
        (lambda: FIFTHS.condition([2, 1, 0]), "event: .* is no event"),
        (lambda: Set.vacuous(3).condition([0, 1]), "event: .* is no event"),
        (lambda: Set.vacuous(2).condition([0, 1]), "event: .* may list outcomes or payoffs"),
        (
            lambda: Set.from_masses(dict.fromkeys("abc", 1 / 3), floats="binary"),
            "give exact masses",
        ),
        (lambda: FIFTHS.condition("a", "bayes"), "rule: got 'bayes'"),
        (lambda: Set.vacuous(2).condition({2}), "event: the outcomes are numbered 0 to 1"),
        (lambda: FIFTHS.marginal({"x": {"a", "b"}}), "blocks: no block holds 'c'"),
        (lambda: FIFTHS.marginal({"x": {*"ab"}, "y": {*"bc"}}), "'b' is in the blocks 'x' and 'y'"),
        (lambda: Set.from_masses({"a": "1/2", "b": "1/4"}), "masses: they sum to 3/4"),
        (lambda: Set.from_masses({"a": 2, "b": -1}), "'b'.*negative"),
        (lambda: Set.from_masses({(): "1/2", "b": "1/2"}), "it is empty"),
        (lambda: Set.from_masses({(0, 1): "1/2", (1, 0): "1/2"}), "given twice"),
        (lambda: Set.from_conditionals(CLASH, labels=[*"abc"]), "only if this condition"),
        (lambda: Set.from_conditionals([("a", None, 0, 70)], labels=[*"ab"]), "no probability"),
        (lambda: Set.from_conditionals(CLASH), "give labels="),
        (lambda: Set.vacuous(200).strong_product(Set.vacuous(200)), "the product would take"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(eg.InputError, match=message) as caught:
        call()
    assert caught.value.place
    assert caught.value.remedy


@pytest.mark.parametrize(
    "event",
    [
        ["b", "a"],
        pd.Index(["b", "a"]),
        pd.Series(["b", "a"]),
        pd.Index(["b", "a"]).to_numpy(dtype=str),
        pd.Series({"c": False, "b": True, "a": True}),
        {"c": 0, "b": 1, "a": 1},
        pd.Index(["a", "b", "c"]) != "c",
    ],
)
def test_conditioning_and_inference_take_the_same_events(event):
    model = eg.IDM(2, FIFTHS)
    assert ends(FIFTHS.condition(event), {"a"}) == (F(1, 4), F(3, 4))
    assert model.credible_interval(event) == model.credible_interval({"a", "b"})


def test_blocks_as_lists_and_as_groups():
    M = Set([["1/2", "1/3", "1/6"]])
    blocks = pd.Series([0, 1, 2]).groupby(["y", "y", "x"]).agg(list)
    assert M.marginal([[0, 1], [2]]) == Set([["5/6", "1/6"]])
    assert M.marginal(blocks).lower({"x"}) == F(1, 6)


def test_a_two_way_table_updates_a_strong_product():
    prior = Set.vacuous(["old", "new"]).strong_product(Set.vacuous(["lived", "died"]))
    seen = eg.Observations(["lived", "lived", "died"], by=["new", "new", "old"])
    for model in eg.IDM(2, prior).update(seen), eg.IDM.from_observations(2, seen):
        assert ends(model, {("new", "lived")}) == (F(2, 5), F(4, 5))
        assert model.credal_set.condition(("old", "died")).lower({("old", "died")}) == 1
