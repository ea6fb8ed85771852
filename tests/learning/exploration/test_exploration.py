"""All histories, against stored counts and against listing them one by one."""

import pickle
from collections import Counter
from contextlib import ExitStack
from functools import cache
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
from exactgame.errors import Undecided
from exactgame.learning.checks.compatibility import playable_moves
from exactgame.learning.exploration import search
from exactgame.learning.exploration.packed import narrow, regions, wide
from exactgame.learning.exploration.position import Position
from exactgame.learning.exploration.properties import (
    Always,
    CountReaches,
    Leaves,
    Never,
    Plays,
    Sometimes,
)
from exactgame.learning.exploration.search import check_property, count_histories, explore
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.scripted import Scripted
from tests import strategies
from tests.learning.checks.test_cases import learner
from tests.support import cases, verified

IGNORANT = eg.Learner(eg.IDM(2, eg.CredalSet.vacuous(3)))
RPS = eg.Game([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]), IGNORANT, IGNORANT
HUNTER = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
HUNT = eg.Game([[4, 0], [3, 2]], [[4, 3], [0, 2]]), HUNTER, HUNTER

# Thresholds that send even a small search down each route.
ROUTES = {
    "default": [],
    "arrays": [(narrow, "WIDE", 1)],
    "sorting": [(narrow, "WIDE", 3), (wide, "CELLS_A_STATE", 0)],
    "singly": [(regions, "MOST_MOVES", 0), (regions, "REMEMBERED", 2)],
    "giving up": [(regions, "MOST_BITS", 30), (narrow, "WIDE", 8)],
    "general": [(search, "goes_by_counts", lambda setting: False)],
}


def routed(name):
    stack = ExitStack()
    for setting in ROUTES[name]:
        stack.enter_context(patch.object(*setting))
    return stack


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(("case", "expected"), cases("decisions", "history_count"))
def test_stored_counts(case, expected, route):
    setting = eg.Game(case["A"], case["B"]), learner(case["row"]), learner(case["col"])
    with routed(route):
        assert list(explore(*setting, case["T"]).histories) == expected["counts"]
        assert count_histories(*setting, case["T"]) == expected["counts"][-1]


def test_rock_paper_scissors():
    result = explore(*RPS, 100)
    assert [(result.count_pairs[t], result.histories[t]) for t in (8, 20, 50, 100)] == [
        (1182, 3501624),
        (10722, 1368810933888567),
        (89778, 3444655163135442333188477524807712346),
        (430527, 1246736422272319006296210012708343235653837901296529038610361788013969267),
    ]


@pytest.mark.parametrize("route", ["default", "arrays"])
def test_every_history_is_playable_when_payoffs_are_equal(route):
    with routed(route):
        assert count_histories(eg.Game([[0, 0], [0, 0]]), HUNTER, HUNTER, 70) == 4**70


def tallies(history, shape):
    counts = [Counter(profile[side] for profile in history) for side in (0, 1)]
    return tuple(tuple(counts[side][move] for move in range(shape[side])) for side in (0, 1))


def compare_with_listing(setting, playable, rounds, absorbs=True):
    game = setting[0]
    levels = [[()]]
    for _ in range(rounds):
        levels.append([(*h, p) for h in levels[-1] for p in product(*playable(h))])
    every = [history for level in levels for history in level]
    profiles = list(product(*map(range, game.shape)))
    A, B = game.A.integers, game.B.integers
    equilibria = [
        (r, c) for r, c in profiles if A[r][c] == max(a[c] for a in A) and B[r][c] == max(B[r])
    ]
    last, visited = profiles[-1], []
    shown_by = {
        **{Sometimes(Plays(p)): lambda h, p=p: p in h for p in profiles},
        **{Never(Leaves(p)): lambda h, p=p: h[-2:-1] == (p,) != h[-1:] for p in profiles},
        Always(Plays(last)): lambda h: bool(set(h) - {last}),
        Sometimes(Leaves()): lambda h: len(h) > 1 and h[-1] != h[-2] in equilibria,
        Never(CountReaches("row", last[0], 2)): lambda h: tallies(h, game.shape)[0][-1] >= 2,
        Sometimes(CountReaches("column", 0, 3)): lambda h: tallies(h, game.shape)[1][0] >= 3,
        Always(lambda at: len(at.rows) == 1): lambda h: len(playable(h)[0]) > 1,
        Never(lambda at: bool(visited.append(at))): lambda h: False,
    }
    result = explore(*setting, rounds, list(shown_by))
    assert result.histories == tuple(map(len, levels))
    positions = {Position(len(h), *tallies(h, game.shape), *playable(h)) for h in every}
    assert sorted(visited) == sorted(positions)
    pairs = {at[:3] for at in positions}
    assert dict(enumerate(result.count_pairs)) == Counter(t for t, *_ in pairs)

    def compare(finding, shows, wanted):
        witnesses = list(filter(shows, every))
        assert finding.holds is (bool(witnesses) == wanted)
        if witnesses:
            assert tuple(finding.witness) in witnesses
            assert finding.witness.rounds == len(witnesses[0])
        else:
            assert (finding.witness, finding.certificate) == (None, None)
            assert finding.basis == "by exhaustive search up to the horizon"

    for (asked, shows), finding in zip(shown_by.items(), result.findings, strict=True):
        compare(finding, shows, isinstance(asked, Sometimes))
        if isinstance(asked.event, CountReaches | Leaves | Plays):
            compare(check_property(*setting, rounds, asked), shows, isinstance(asked, Sometimes))
    assert count_histories(*setting, rounds) == len(levels[-1])
    if not absorbs or any(isinstance(one, Scripted) for one in setting):
        assert result.absorptions is None
        return
    assert [found.profile for found in result.absorptions] == equilibria
    opens = any(isinstance(one, FictitiousPlayer) for one in setting)
    for found in result.absorptions:
        only = tuple((move,) for move in found.profile)
        compare(found, lambda h, only=only: len(h) >= opens and playable(h) == only, True)
        assert not found or verified(found).claim["absorbed"]


def by_counts(playable):
    remembered = cache(lambda rows, columns: playable(list(zip(rows, columns))))
    return lambda h: remembered(*(tuple(sorted(p[side] for p in h)) for side in (0, 1)))


@settings(max_examples=30)
@given(strategies.plays(), st.sampled_from(list(ROUTES)))
def test_against_the_definitions(play, route):
    with routed(route):
        playable = by_counts(lambda history: tuple(play.playable(history)))
        compare_with_listing(strategies.setting(play), playable, 3)


def any_learner(rng, own, opposing):
    intervals = eg.CredalSet.contaminated([f"1/{opposing}"] * opposing, "1/2")
    prior = rng.choice([intervals, eg.CredalSet.vacuous(opposing)])
    modelled = [
        eg.Learner(eg.IDM(rng.choice([1, "5/2"]), prior), rule, rng.random() < 0.7)
        for rule in ("maximality", "maximin") * 2
    ]
    script = Scripted([rng.randrange(own) for _ in range(3)])
    return rng.choice([*modelled, FictitiousPlayer(rng.randrange(own)), script])


@pytest.mark.parametrize("seed", range(25))
def test_every_kind_of_learner(seed):
    rng = Random(seed)
    m, n = rng.randint(2, 4), rng.randint(2, 4)
    A, B = ([[rng.randint(-2, 2) for _ in range(n)] for _ in range(m)] for _ in "AB")
    setting = eg.Game(A, B), any_learner(rng, m, n), any_learner(rng, n, m)
    playable = by_counts(lambda history: playable_moves(*setting, history))
    with routed(list(ROUTES)[seed % len(ROUTES)]):
        compare_with_listing(setting, playable, 4)
    asked = [Never(Leaves()), *(Sometimes(CountReaches("row", 1, k)) for k in (5, 9, 12, 15))]
    with routed("singly"):
        unpruned = explore(*setting, 14, asked)
    with routed(("default", "arrays", "sorting", "general")[seed % 4]):
        assert count_histories(*setting, 14) == unpruned.histories[-1]
        for one, expected in zip(asked, unpruned.findings):
            found = check_property(*setting, 14, one)
            assert (found.holds, len(found.witness or ())) == (
                expected.holds,
                len(expected.witness or ()),
            )


def test_a_long_witness_is_certified_and_shortest():
    asked = Sometimes(CountReaches("column", 1, 15))
    found = check_property(*RPS, 40, asked)
    assert found.witness.column_counts[1] == 15
    assert verified(found).claim["compatible"]
    assert not check_property(*RPS, found.witness.rounds - 1, asked)


def test_results_pickle_although_the_property_does_not():
    result = explore(*HUNT, 6, Sometimes(lambda at: at.row_counts == (1, 1)))
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result
    assert len(verified(copy).claim["parts"]) == 3


def test_no_time_is_undecided():
    assert check_property(*RPS, 9, Never(Leaves((0, 0))), time_limit=0).basis == "undecided"
    with pytest.raises(Undecided):
        count_histories(*RPS, 9, time_limit=0)


def test_a_memory_guard_leaves_the_rest_undecided():
    limit = {"max_memory": 3_000_000}
    asked = [Sometimes(Plays((0, 0))), Never(CountReaches("row", 0, 99))]
    result = explore(*RPS, 100, asked, **limit)
    assert result.status == "undecided"
    assert result.histories == explore(*RPS, len(result.histories) - 1).histories
    assert [found.holds for found in result.findings] == [True, None]
    with pytest.raises(Undecided):
        bool(result.findings[1])
    with pytest.raises(Undecided):
        count_histories(*RPS, 100, **limit)


def test_an_error_in_a_predicate_names_the_position():
    with pytest.raises(ZeroDivisionError, match=r"raised this at Position\(round=0"):
        explore(*HUNT, 3, [Always(lambda at: 1 / at.round)])


def test_a_script_offers_no_move_after_its_end():
    setting = HUNT[0], Scripted([0, 1], repeat=False), HUNTER
    assert check_property(*setting, 2, Sometimes(lambda at: not at.rows)).witness.rounds == 2
    with pytest.raises(eg.InputError, match="the script ends at round 2"):
        count_histories(*setting, 3)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: count_histories(*HUNT, -1), "rounds: must not be negative"),
        (lambda: count_histories(*HUNT, 10**100), "at most 100,000"),
        (lambda: explore(*HUNT, 2, [Plays((0, 0))]), r"expected Sometimes\(event\)"),
        (lambda: explore(*HUNT, 2, [Never(Plays((0, 2)))]), "2 is out of range"),
        (lambda: explore(*HUNT, 2, [Never(CountReaches("row", 2, 1))]), "2 is out of range"),
        (lambda: explore(*HUNT, 2, [Never(lambda at: None)]), "returned None"),
        (lambda: Always(Leaves()), "sometimes, or never"),
        (lambda: Never(Leaves), "event: expected"),
        (lambda: CountReaches("rows", 0, 1), "player: 'rows' is unknown"),
    ],
)
def test_bad_input(job, message):
    with pytest.raises(eg.InputError, match=message):
        job()


@pytest.mark.parametrize("route", [route for route in ROUTES if route != "general"])
def test_alternating_order_is_packed_without_a_change(route):
    rules = [
        lambda n: eg.FictitiousPlayer(1),
        lambda n: eg.FictitiousPlayer(opening=None),
        lambda n: eg.Learner(eg.IDM(2, eg.CredalSet.vacuous(n))),
        lambda n: eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(n)), "maximin"),
        lambda n: eg.Scripted([0, 1, 1, 0, 1, 0, 0], repeat=False),
    ]

    def summary(setting):
        seen = set()

        def note(at):
            seen.add((at.row_counts, at.column_counts, at.rows, at.columns))
            return False

        events = [note, Leaves(), Plays((1, 0)), CountReaches("column", 1, 4)]
        result = explore(*setting, 7, [*map(Sometimes, events)], order="alternating")
        witnesses = [one.witness for one in (*result.findings, *(result.absorptions or ()))]
        assert all(eg.check_history(*setting, w, order="alternating") for w in witnesses if w)
        return result.histories, result.count_pairs, seen, [w and w.rounds for w in witnesses]

    rng = Random(route)
    for row, column in product(rules, rules[:-1]):
        m, n = rng.randint(2, 3), rng.randint(2, 3)
        A, B = ([[rng.randint(0, 2) for _ in range(n)] for _ in range(m)] for _ in "AB")
        setting = eg.Game(A, B), row(n), column(m)
        with routed(route):
            found = summary(setting)
        with routed("general"):
            assert found == summary(setting)
