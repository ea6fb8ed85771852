"""Labelled input is matched by label, or refused with the labels that differ."""

import pickle
from collections import Counter
from fractions import Fraction as F
from itertools import permutations

import pytest
import sympy
from pandas import DataFrame, Series

import exactgame as eg
import proofs_checks
from exactgame.beliefs.criteria.decide import CRITERIA

Set = eg.CredalSet
COLOURS = ("red", "green", "blue")
ORDERS = list(permutations(COLOURS))
DRAWS = ["red", "green", "green", "blue", "blue", "blue"]
BETS = DataFrame([[1, 0, 0], [0, 1, 0], [0, 0, 1]], ["on red", "on green", "on blue"], COLOURS)
POINTS = [["1/2", "1/2", 0], ["1/6", "1/3", "1/2"], ["1/8", "1/8", "3/4"], [0, "1/4", "3/4"]]

SETS = {
    "vacuous": lambda **named: Set.vacuous(3, **named),
    "points": lambda **named: Set(POINTS, **named),
    "intervals": lambda **named: Set.from_intervals(["1/10", "1/5", "2/5"], **named),
    "previsions": lambda **named: Set.from_previsions([[3, 1, 0]], [1], [2], **named),
    "inequalities": lambda **named: Set.from_inequalities([[2, 1, 0]], ["1/2"], **named),
    "contaminated": lambda **named: Set.contaminated(POINTS[1], "1/4", **named),
    "cut hull": lambda **named: Set(POINTS) & Set.from_intervals(["1/7", 0, 0], **named),
}


def series(values, order):
    return Series(values, COLOURS)[list(order)]


@pytest.mark.parametrize("counts", [Counter(DRAWS), Series(DRAWS).value_counts()])
@pytest.mark.parametrize("prior", [Set.vacuous(3), Set.vacuous(COLOURS)])
def test_counts_meet_gambles_and_payoffs_by_label(prior, counts):
    model = eg.IDM(2, prior).update(counts)
    # Walley's bounds: n / (N + s) and (n + s) / (N + s).
    assert model.lower(Series({"red": 1, "green": 0, "blue": 0})) == F(1, 8)
    assert (model.lower({"red"}), model.upper({"red", "green"})) == (F(1, 8), F(5, 8))
    assert eg.decide(BETS, model, "maximin").chosen == (2,)
    assert eg.maximin(BETS, model).value == F(3, 8)


@pytest.mark.parametrize("make", SETS.values(), ids=SETS)
def test_order_changes_no_answer(make):
    plain, gamble, counts = make(), [5, 0, -1], [3, 0, 1]
    U = DataFrame([[4, 0, 1], [0, 4, 1], [2, 2, 0], [0, 1, 3]], list("abcd"), COLOURS)
    posterior = eg.IDM(2, plain).update(counts)
    for order in ORDERS[1:4]:
        M = make(labels=COLOURS).in_order(order)
        assert M.labels == order and pickle.loads(pickle.dumps(M)).labels == order
        assert make(labels=COLOURS) == M and hash(M) == hash(make(labels=COLOURS))
        assert M.lower(dict(zip(COLOURS, gamble))) == plain.lower(gamble)
        assert M.upper(series(gamble, ORDERS[4])) == plain.upper(gamble)
        assert dict(zip(COLOURS, plain.vertices[0])) in M
        model = eg.IDM(2, M).update({"blue": 1, "red": 3})
        assert model.in_order(COLOURS).credal_set == posterior.credal_set
        assert model.lower_likelihood({"green": 2}) == posterior.lower_likelihood([0, 2, 0])
        for criterion in set(CRITERIA) - {"hurwicz"}:
            found, expected = eg.decide(U, M, criterion), eg.decide(U.values, plain, criterion)
            assert (found.chosen, found.value) == (expected.chosen, expected.value)
            proofs_checks.verify(found.certificate)


@pytest.mark.parametrize("order", ORDERS[1:4])
def test_constructors_match_their_arguments(order):
    def same(M, name):
        return SETS[name](labels=COLOURS) == M and set(M.labels) == set(COLOURS)

    frame = DataFrame(POINTS, columns=COLOURS)[list(order)]
    assert same(Set(frame), "points") and same(Set(frame, labels=COLOURS), "points")
    assert same(Set([series(p, o) for p, o in zip(POINTS, [order, *ORDERS])]), "points")
    assert same(Set.contaminated(series(POINTS[1], order), "1/4"), "contaminated")
    lower = series(["1/10", "1/5", "2/5"], order)
    assert same(Set.from_intervals(lower, {"red": "2/5"}), "intervals")
    gambles = DataFrame([[3, 1, 0], [1, 1, 1]], ["f", "one"], COLOURS)[list(order)]
    assert same(Set.from_previsions(gambles, Series({"one": 0, "f": 1}), {"f": 2}), "previsions")
    A = DataFrame([[2, 1, 0], [1, 0, 0]], ["cost", "slack"], COLOURS)[list(order)]
    stated = Set.from_inequalities(A, Series({"slack": 1, "cost": "1/2"}))
    assert same(stated, "inequalities")
    level = Set.from_inequalities(A, [2, 1], [{"blue": 1, "green": 0, "red": 0}], ["1/3"])
    assert level.lower({"blue"}) == level.upper({"blue"}) == F(1, 3)
    assert eg.PDM(1, series(POINTS[1], order)).likelihood({"blue": 1}) == F(1, 2)
    assert eg.IDM(1, frame, labels=COLOURS).credal_set.points == Set(POINTS).points


def test_events_state_previsions():
    M = Set.from_previsions([{"red", "green"}], ["2/3"], labels=COLOURS)
    assert M.upper({"blue"}) == F(1, 3)
    assert (M.lower(set()), M.lower(set(COLOURS))) == (0, 1)


def test_whole_numbers_are_indices_where_they_can_be():
    model = eg.IDM(2, Set.vacuous(3)).update(Series([2, 2, 2, 0, 0, 1]).value_counts())
    assert model.labels is None and model.lower({2}) == model.lower([0, 0, 1]) == F(3, 8)
    assert eg.maximin(DataFrame([[1, 0, 0]], columns=[2, 0, 1]), model).value == F(3, 8)
    assert eg.IDM(1, Set.vacuous(3)).update(Series([0, 0, 1]).value_counts()).upper({2}) == F(1, 4)
    die = eg.IDM(2, Set.vacuous(3)).update(Series([3, 3, 3, 1, 1, 2]).value_counts())
    assert die.lower({1}) == F(2, 8)
    assert Set([{1: 1}, {0: "1/2", 1: "1/2"}]).lower({1}) == F(1, 2)


def test_polynomials_match_their_variables():
    model = eg.PDM(1, {"blue": "1/2", "green": "1/3", "red": "1/6"})
    x, y, z = sympy.symbols("x y z")
    assert model.expectation(x, {"red": x, "green": y, "blue": z}) == F(1, 6)
    assert model.expectation(x, [x, y, z]) == F(1, 2)
    named = sympy.symbols(COLOURS)
    assert model.expectation(named[0], named) == F(1, 6)


def test_results_take_and_show_labels():
    model = eg.IDM(2, Set.vacuous(3)).update(Series(DRAWS * 3).value_counts())
    replies = eg.best_replies(BETS, model)
    assert (replies.options, replies.outcomes) == (tuple(BETS.index), COLOURS)
    assert {"on blue": 1} in replies
    assert Series({"on blue": 0, "on green": 0, "on red": 1}) not in replies
    assert replies.belief("on blue") == replies.belief(2) and replies.belief("on red") is None
    choice, safest = eg.decide(BETS, model, "maximin"), eg.maximin(BETS, model)
    assert choice.witness("on blue").chosen
    assert "chosen=('on blue',)" in repr(choice)
    assert "strategy={'on red': 0, 'on green': 0, 'on blue': 1}" in repr(safest)
    assert eg.to_numpy(safest)["outcomes"] == COLOURS
    assert list(eg.to_numpy(safest)["strategy"]) == [0, 0, 1]
    precise = eg.PDM(1, POINTS[1], labels=COLOURS)
    results = [replies, choice, safest, choice.witness(0), eg.admissible_supports(BETS), model]
    for result in [*results, precise, *(make(labels=COLOURS) for make in SETS.values())]:
        assert all("blue" in text for text in (repr(result), eg.to_latex(result)))
        assert "blue" in result._repr_html_() and "blue" in str(eg.to_sympy(result))


def test_beliefs_given_as_points_are_read_against_the_table():
    assert eg.bayes_strategies(BETS, {"blue": 1}).pure == (2,)
    assert eg.bayes_strategies(BETS, eg.PDM(1, series(POINTS[1], ORDERS[5]))).pure == (2,)
    assert eg.maximal_strategies(BETS, [{"blue": 1}, {"green": 1}]).pure == (1, 2)
    rows = [{"red": 1, "green": 0, "blue": 0}, {"blue": 1, "green": 0, "red": 0}]
    assert eg.decide(rows, Set([[0, 0, 1]], labels=COLOURS), "maximin").chosen == (1,)
    mixed = [{"blue": 0, "green": 0, "red": 1}, [5, 0, 0]]
    assert eg.maximin(mixed, Set([[1, 0, 0]], labels=COLOURS)).value == 5
    assert eg.admissible_supports([{"a": 1, "b": 0}, {"b": 1, "a": 1}]).supports == ((1,),)


def test_a_table_lends_its_order_to_an_unlabelled_set():
    assert eg.maximin(BETS, Set([[0, 0, 1]])).strategy == (0, 0, 1)


NAMED = Set.vacuous(COLOURS)
COUNTS = Series(DRAWS).value_counts()


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("labels=", lambda: eg.IDM(1, POINTS).update(COUNTS)),
        ("labels=", lambda: eg.IDM(1, Set.vacuous(4)).update(COUNTS)),
        ("labels=", lambda: eg.IDM(1, POINTS).upper_likelihood(COUNTS)),
        ("labels=", lambda: Set(POINTS).lower(COUNTS)),
        ("labels=", lambda: Set.vacuous(3).lower({"red"})),
        ("labels=", lambda: Set.from_previsions([{"red"}], ["1/2"])),
        ("'pink'", lambda: eg.IDM(1, NAMED).update({"pink": 1})),
        ("'pink'", lambda: NAMED.lower({"pink"})),
        ("no entry for 'blue'", lambda: NAMED.lower({"red": 1, "green": 0})),
        ("'pink'.*'red'", lambda: eg.maximin(BETS.rename(columns={"red": "pink"}), NAMED)),
        ("'blue'", lambda: eg.maximin(BETS[["red", "green"]], NAMED)),
        ("'pink'", lambda: Set.vacuous(["red", "green", "pink"]) <= NAMED),
        ("'pink'", lambda: Set.from_intervals({"pink": 0}, labels=COLOURS)),
        ("'pink'", lambda: {"pink": 1} in eg.best_replies(BETS, NAMED)),
        ("'on red'", lambda: {"on red": 1} in eg.best_replies(BETS.values, NAMED)),
        ("'red' names 2", lambda: Set.vacuous(["red", "red"])),
        ("expected 3 entries, got 2", lambda: Set.vacuous(3, labels=["a", "b"])),
        ("expected 2 entries, got 3", lambda: Set(POINTS, labels=["a", "b"])),
        (r"counts\['red'\]", lambda: eg.IDM(1, NAMED).update({"red": -1})),
    ],
)
def test_refusals_name_the_labels(message, call):
    with pytest.raises(eg.InputError, match=message):
        call()


def test_sets_about_other_outcomes_are_unequal():
    assert Set.vacuous(["a", "b"]) != Set.vacuous(["a", "c"])
    assert Set([{"a": 1, "b": 0}]) != Set([{"b": 1, "a": 0}])
