"""Weights, memory, discounting and regret matching, against their definitions."""

import pickle
from collections import Counter
from itertools import product
from random import Random

import pytest

import exactgame as eg
from tests.learning.rules.standard import drawn_setting, offered
from tests.support import verified

MATCH = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])


def wandering(rng, setting, rounds):
    """A history that is mostly playable, with some long runs."""
    history = []
    while len(history) < rounds:
        moves = offered(*setting, history) if rng.random() < 0.9 else map(range, setting[0].shape)
        history += [tuple(map(rng.choice, moves))] * rng.choice([1, 1, 1, 1, 2, 7])
    return history


@pytest.mark.parametrize("seed", range(40))
def test_play_follows_the_definitions(seed):
    setting = drawn_setting(Random(seed))
    for ties, pick in ("lowest", min), ("highest", max):
        history = []
        for _ in range(20):
            history.append(tuple(map(pick, offered(*setting, history))))
        played = eg.play(*setting, 20, ties)
        assert list(played) == history
        verified(played)


@pytest.mark.parametrize("seed", range(60))
def test_checks_and_states_follow_the_definitions(seed):
    rng = Random(seed)
    game, *rules = setting = drawn_setting(rng)
    history = wandering(rng, setting, 10)
    sets = [offered(*setting, history[:t]) for t in range(len(history) + 1)]
    faults = (
        t + 1 for t, (a, b) in enumerate(history) if a not in sets[t][0] or b not in sets[t][1]
    )
    check = eg.check_history(*setting, history)
    assert (check.violation and check.violation.round) == next(faults, None)
    verified(check)
    assert eg.playable_moves(*setting, history) == sets[-1]
    U = list(game.A)
    state = rules[0].start(U)
    for t, profile in enumerate(history):
        assert tuple(rules[0].playable(U, state)) == sets[t][0]
        state = rules[0].after(U, state, *profile)


@pytest.mark.parametrize("seed", range(25))
def test_the_explorer_counts_the_histories(seed):
    setting, histories = drawn_setting(Random(seed)), [[]]
    for _ in range(3):
        histories = [[*h, p] for h in histories for p in product(*offered(*setting, h))]
    assert eg.count_histories(*setting, 3) == len(histories)


def test_absorption_with_a_classical_player_who_must_follow_the_escape():
    game = eg.Game([[1, 0], [0, 1]], [[0, 1], [0, 1]])
    setting = game, eg.FictitiousPlayer(memory=4), eg.FictitiousPlayer(1)
    check = eg.check_absorption(*setting, [(0, 0)] * 4, (0, 1))
    assert (list(check.escape), check.max_run) == ([(0, 1), (0, 1), (1, 1)], 3)
    verified(check)


@pytest.mark.parametrize("seed", range(40))
def test_absorption_agrees_with_repeating_the_profile(seed):
    rng = Random(seed)
    setting = drawn_setting(rng)
    history = list(eg.play(*setting, rng.randint(1, 6), "random", seed=seed))
    a, b = profile = history[-1]
    sets = [offered(*setting, history + [profile] * k) for k in range(25)]
    check = eg.check_absorption(*setting, history, profile)
    assert check.holds == all(moves == ((a,), (b,)) for moves in sets)
    ends = (k for k, (rows, columns) in enumerate(sets) if a not in rows or b not in columns)
    assert check.max_run == next(ends, None)
    verified(check)
    verified(eg.check_absorption(*setting, history, (a, rng.randint(0, 1)), order="alternating"))


def test_a_lead_of_one_part_in_two_to_the_googol_decides():
    """With the discount 1/2 the latest round outweighs all others together, if only just."""
    rule, game = eg.FictitiousPlayer(None, discount="1/2"), eg.Game([[1, 0], [0, 1]])
    for length in 100, 10**100:
        history = eg.History.from_runs([((0, 0), length), ((0, 1), 1), ((0, 1), 1)])
        check = eg.check_history(game, rule, eg.Scripted([(0, length), (1, 2)]), history)
        assert (check.violation.round, check.violation.playable) == (length + 2, (1,))
        verified(check)


def test_a_lead_outlasts_rounds_that_cancel():
    game = eg.Game([[2, -1, 1], [0, 0, 0]])
    script = eg.Scripted([2] + [0, 1] * 200, repeat=False)
    setting = game, eg.FictitiousPlayer(discount="1/2"), script
    played = eg.play(*setting, 401, "highest")
    assert played.row_counts == (401, 0) and not played.ties
    verified(played)


def test_random_regret_matching_draws_in_proportion():
    setting = eg.Game([[0], [1], [3]]), eg.RegretMatcher(), eg.Scripted([0])
    plays = (eg.play(*setting, 1, "random", seed=seed, history=[(0, 0)]) for seed in range(400))
    drawn = Counter(played.profile_at(2)[0] for played in plays)
    assert drawn[0] == 0 and 70 < drawn[1] < 130


def test_weights_go_by_label_and_decide_round_1():
    game = eg.Game([[1, 0], [0, 1]], column_labels=["Left", "Right"])
    rule = pickle.loads(pickle.dumps(eg.FictitiousPlayer(weights={"Right": 2, "Left": 1})))
    assert repr(rule) == "FictitiousPlayer(opening=None, weights={'Right': 2, 'Left': 1})"
    assert eg.playable_moves(game, rule, eg.FictitiousPlayer(None)) == ((1,), (0, 1))
    assert eg.playable_moves(game, eg.FictitiousPlayer(0, [1, 2]), eg.RegretMatcher())[0] == (0,)


@pytest.mark.parametrize(
    "options",
    [
        *({"discount": d} for d in (0, "3/2", -1, "half")),
        *({"memory": m} for m in (0, -2, "3/2")),
        *({"weights": w} for w in ([1, -1], [1, 2, 3], [], 3, {"Up": 1}, [1, None])),
        {"memory": 10**9, "discount": "1/2"},
    ],
    ids=str,
)
def test_bad_options_name_the_rule(options):
    with pytest.raises(eg.InputError, match=f"FictitiousPlayer, {next(iter(options))}"):
        eg.play(MATCH, eg.FictitiousPlayer(**options), eg.RegretMatcher(), 1)


def test_spaces():
    spaces = eg.spaces
    listed = spaces.fictitious_players("column", memory=(1, 2)).listing(game=eg.Game([[0, 1, 2]]))
    assert set(listed) == {eg.FictitiousPlayer(a, memory=m) for a in range(3) for m in (1, 2)}
    weighted = spaces.fictitious_players("row", weights=spaces.counts("row", total=1))
    assert {rule.weights for rule in weighted.listing(game=MATCH)} == {(0, 1), (1, 0)}
    assert [rule.plus for rule in spaces.regret_matchers().listing()] == [False, True]
