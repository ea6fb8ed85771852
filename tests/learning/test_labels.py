"""Labelled input gives what the same input gives in the game's order, or a refusal."""

import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from flint import ctx

import exactgame as eg
import proofs_checks
from exactgame.verdicts.description import Roles

ROWS, COLUMNS = ["up", "down"], ["left", "middle", "right"]
A, B = [[3, 0, 1], [0, 2, 1]], [[2, 1, 0], [0, 1, 3]]
GAME = eg.Game(A, B, row_labels=ROWS, column_labels=COLUMNS)
PLAIN = eg.Learner(eg.PDM(9, ["8/10", "1/10", "1/10"])), eg.Learner(eg.PDM(9, ["9/10", "1/10"]))
PAST = [(0, 0), (0, 0)]


def shuffled():
    row = eg.PDM(9, {"right": "1/10", "middle": "1/10", "left": "8/10"})
    return eg.Learner(row), eg.Learner(eg.PDM(9, pd.Series({"down": "1/10", "up": "9/10"})))


QUESTIONS = {
    "play": lambda r, c: eg.play(GAME, r, c, 30).certificate,
    "at": lambda r, c: eg.play(GAME, r, c, 3).at().row_beliefs.credal_set.vertices,
    "history": lambda r, c: eg.check_history(GAME, r, c, PAST).certificate,
    "playable": lambda r, c: eg.playable_moves(GAME, r, c),
    "absorption": lambda r, c: eg.check_absorption(GAME, r, c, PAST, (0, 0)).certificate,
    "explore": lambda r, c: eg.explore(GAME, r, c, 4).certificate,
    "state": lambda r, c: eg.state_at(GAME, PAST, 2, r, c).column_beliefs.credal_set.vertices,
    "compatible": lambda r, c: eg.compatible_strengths(GAME, r, c, PAST),
    "absorbing": lambda r, c: eg.absorbing_strengths(GAME, r, c, [(1, 2)], (0, 0)),
    "near": lambda r, c: eg.check_near_best_replies(GAME, r, c, PAST),
    "empirical": lambda r, c: eg.check_empirical_beliefs(GAME, r, c, PAST),
    "repetition": lambda r, c: eg.check_repetition_limit(GAME, r, c, [], (0, 0)),
    "frequencies": lambda r, c: eg.check_frequency_equilibrium(GAME, r, c, PAST),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_prior_goes_by_its_labels(name):
    assert QUESTIONS[name](*shuffled()) == QUESTIONS[name](*PLAIN)


def test_a_prior_about_other_moves_is_refused():
    with pytest.raises(eg.InputError, match=r"row learner: its prior names 'down', 'up', but"):
        eg.playable_moves(GAME, *shuffled()[::-1])
    with pytest.raises(eg.InputError, match="the opponent's moves are 'c1', 'c2', 'c3'"):
        eg.playable_moves(eg.Game(A, B), *shuffled())


def test_assessments_go_by_their_labels():
    middle = {"middle": 1, "right": 0, "left": 0}  # down is the reply; by position, up would be
    for belief in (middle, pd.Series(middle), [middle], pd.DataFrame([middle])):
        learner = eg.GeneralLearner(lambda seen, belief=belief: belief)
        played = eg.play(GAME, learner, eg.Scripted([0]), 2)
        assert list(played) == [(1, 0)] * 2
        assert proofs_checks.verify(played.certificate).claim["compatible"]


def test_a_table_of_assessments_may_be_keyed_by_label():
    table = eg.GeneralLearner({("right",): [0, 1, 0]}, default=[1, 0, 0])
    assert list(eg.play(GAME, table, eg.Scripted(["right"]), 3)) == [(0, 2), (1, 2), (0, 2)]
    with pytest.raises(eg.InputError, match="takes the moves as labels"):
        table.along([2])


def test_moves_go_by_label():
    script = eg.Scripted([("right", 2), "left"])
    assert eg.play(GAME, eg.FictitiousPlayer("down"), script, 3).runs[0].profile == (1, 2)
    assert eg.check_absorption(GAME, *PLAIN, [("up", "left")], ("up", "left")).holds
    for event in (eg.Plays(("up", "left")), eg.CountReaches("column", "left", 7)):
        assert eg.check_property(GAME, *PLAIN, 8, eg.Sometimes(event)).holds
    assert eg.check_property(GAME, *PLAIN, 8, eg.Never(eg.Leaves(("up", "left")))).holds
    vacuous = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(3)))
    assert list(eg.play(GAME, vacuous, script, 1, lambda moves: "down")) == [(1, 2)]
    with pytest.raises(eg.InputError, match="do not include 'left'"):
        eg.play(GAME, eg.FictitiousPlayer("left"), script, 1)


@pytest.mark.parametrize(
    "history",
    [
        [("up", "middle"), ("up", "middle")],
        [{"column": 1, "row": 0}, pd.Series({"column": "middle", "row": "up"})],
        {"column": [1, 1], "row": [0, 0]},
        pd.DataFrame({"round": [1, 2], "Column": [1, 1], "Row": [0, 0]}),
        pd.DataFrame({"times": [2], "column": ["middle"], "row": ["up"]}),
        pd.DataFrame([[0, 1], [0, 1]]),
    ],
)
def test_histories_go_by_their_headings(history):
    state = eg.state_at(GAME, history)
    assert (state.row_counts, state.column_counts) == ((2, 0), (0, 2, 0))


def test_histories_with_two_readings_are_refused():
    with pytest.raises(eg.InputError, match="its columns are 'bob', 'ann'"):
        eg.History(pd.DataFrame({"bob": [0], "ann": [1]}))
    with pytest.raises(eg.InputError, match="expected round 1"):
        eg.History({"round": [2, 1], "row": [0, 1], "column": [0, 1]})
    prices = eg.Game([[1, 0], [0, 1]], row_labels=["1", "2"], column_labels=["1", "2"])
    with pytest.raises(eg.InputError, match="may be labels or indices"):
        eg.state_at(prices, pd.DataFrame({"row": [1], "column": [1]}))


@pytest.mark.parametrize(
    "moves",
    [
        [[1, 0], [0, 1]],
        [[0, 1], [0, 1]],
        np.eye(2, dtype=int),
        [pd.Series({"up": 1, "down": 1})],
        eg.History([(1, 1)]),
    ],
)
def test_a_script_is_no_table_of_weights_or_profiles(moves):
    with pytest.raises(eg.InputError, match=r"runs \(move, rounds\)"):
        eg.Scripted(moves)


def test_experts_go_by_name():
    rounds = [{"Ann": 0, "Bo": 1}, pd.Series({"Bo": 1, "Ann": 0})]
    for gains in (rounds, pd.DataFrame({"Ann": [0, 0], "Bo": [1, 1]})):
        run = eg.weighted_majority(gains, 1, 1)
        assert (run.labels, run.best_experts) == (("Ann", "Bo"), (1,))
        assert run.weights() == (Fraction(1, 5), Fraction(4, 5))
        assert "2 ('Bo')" in str(run)
    with pytest.raises(eg.InputError, match="seems to label the rounds"):
        eg.weighted_majority(pd.DataFrame({"round": [1, 2], "Bo": [1, 1]}), 1, 5)


def test_the_opponent_of_weighted_majority_goes_by_label():
    game, right = eg.Game(A, column_labels=COLUMNS), {"right": 1, "left": 0, "middle": 0}
    for opponent in (right, pd.Series(right), [right], pd.DataFrame([right])):
        assert eg.weighted_majority_game(game, 3, 1, opponent).column == (0, 0, 1)


@pytest.mark.parametrize("answer", [[False], 1, "no", None, np.array([True]), iter([])])
@pytest.mark.parametrize("asked", [eg.Always, eg.Sometimes, eg.Never])
def test_an_event_returns_a_truth_value(asked, answer):
    with pytest.raises(eg.InputError, match=r"the event at .*round=0.*must return True or False"):
        eg.check_property(GAME, *PLAIN, 2, asked(lambda at: answer))
    assert eg.check_property(GAME, *PLAIN, 2, eg.Always(lambda at: np.True_)).holds


@pytest.mark.parametrize("answer", [None, True, "left", PLAIN[0].model])
def test_an_assessment_returns_beliefs(answer):
    with pytest.raises(eg.InputError, match=r"row learner, assessment for round 1.*must return"):
        eg.playable_moves(GAME, eg.GeneralLearner(lambda seen: answer), PLAIN[1])


def test_roles_go_by_whole_words():
    first, second = PLAIN
    for names in (("protocol", "rival"), ("a", "arrow")):
        assert Roles(dict(zip(names, PLAIN))).learners == [first, second]
    for names in (("colPlayer", "a"), ("a", "row_learner"), ("column", "row")):
        assert Roles(dict(zip(names, PLAIN))).learners == [second, first]
    assert Roles({"bargain": A, "gains": B}).gains == [B]


def test_threads_leave_the_precision_of_arb_alone():
    def job(k):
        eg.check_frequency_equilibrium(GAME, *PLAIN, eg.History.from_runs([((0, 0), 10**k)]))
        return eg.weighted_majority_game(eg.Game(A), 50, "1/3").run.holds

    before, interval = ctx.prec, sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(job, range(4, 24)))
    finally:
        sys.setswitchinterval(interval)
    assert ctx.prec == before
