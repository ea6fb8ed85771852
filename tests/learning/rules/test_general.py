"""General assessment rules, and learners without the admissibility filter, by the definitions."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
from exactgame import limits
from exactgame.learning.rules.general import GeneralLearner
from exactgame.studies.reading import read_study
from tests import naive, strategies
from tests.support import assert_rejected, verified

fewer = settings(max_examples=40)

SADDLE = eg.Game([[1, 2], [0, 3]])
STEADY = GeneralLearner(eg.CredalSet([[1, 0]]))
CONTRARY = GeneralLearner({(): [1, 0], (0,): [0, 1]})
# The second row is weakly dominated, and ties against the first column.
WEAK = eg.Game([[1, 1], [1, 0]])


def optimal_moves(U, M, rule, admissible):
    if rule == "maximality":
        return naive.pure_replies(U, M, admissible)
    optima = [p for p in naive.maximin(U, M)[1] if not admissible or naive.admissible(U, p)]
    return tuple(sorted({a for p in optima for a in naive.support(p)}))


def unfiltered_moves(play, history):
    moves = []
    for side, U, learner in (0, play.A, play.row), (1, naive.transposed(play.B), play.column):
        counts = [sum(profile[1 - side] == j for profile in history) for j in range(len(U[0]))]
        moves.append(optimal_moves(U, learner.beliefs(counts), learner.rule, False))
    return tuple(moves)


def unfiltered(play):
    game, *learners = strategies.setting(play)
    return game, *(eg.Learner(one.model, one.rule, admissible=False) for one in learners)


def assert_check(setting, history, moves_after):
    faults = (
        (t + 1, player, move, moves)
        for t, profile in enumerate(history)
        for player, move, moves in zip(("row", "column"), profile, moves_after(history[:t]))
        if move not in moves
    )
    result = eg.check_history(*setting, history)
    found = result.violation
    assert (found and (found.round, found.player, found.move, found.playable)) == next(faults, None)
    assert verified(result).claim["compatible"] is result.holds
    assert eg.playable_moves(*setting, history) == moves_after(history)


def assert_play(setting, moves_after, rounds=7):
    for rule, pick in ("lowest", min), ("highest", max):
        history = []
        for _ in range(rounds):
            history.append(tuple(map(pick, moves_after(history))))
        played = eg.play(*setting, rounds, rule)
        assert list(played) == history
        tied = [t + 1 for t in range(rounds) if max(map(len, moves_after(history[:t]))) > 1]
        assert [t for tie in played.ties for t in range(tie.first, tie.last + 1)] == tied
        verified(played)
    for rule in "keep", "random":
        history = list(eg.play(*setting, rounds, rule, seed=1))
        assert eg.check_history(*setting, history)


@fewer
@given(strategies.plays(), st.booleans(), st.data())
def test_assessments_that_depend_on_the_order_of_moves(play, admissible, data):
    sets = data.draw(st.lists(strategies.point_sets(len(play.A[0])), min_size=3, max_size=3))

    def assessment(seen):
        return sets[sum(t * (move + 1) for t, move in enumerate(seen, 1)) % 3]

    def moves_after(history):
        M = assessment([column for _, column in history])
        return optimal_moves(play.A, M, play.row.rule, admissible), play.playable(history)[1]

    game, _, column = strategies.setting(play)
    setting = game, GeneralLearner(assessment, play.row.rule, admissible), column
    history = list(eg.play(*setting, 2, "highest")) + data.draw(strategies.histories(play, 2))
    assert_check(setting, history, moves_after)
    assert_play(setting, moves_after, 4)


@fewer
@given(strategies.plays(), st.data())
def test_without_the_filter(play, data):
    setting, history = unfiltered(play), data.draw(strategies.histories(play, 2))
    assert_check(setting, history, lambda past: unfiltered_moves(play, past))
    assert_play(setting, lambda past: unfiltered_moves(play, past))
    profile = data.draw(st.tuples(*map(st.sampled_from, unfiltered_moves(play, history))))
    result = eg.check_absorption(*setting, history, profile)
    verified(result)
    only = (profile[0],), (profile[1],)
    if result:
        assert all(unfiltered_moves(play, history + [profile] * k) == only for k in (0, 1, 2, 50))
    else:
        *repeats, last = result.escape
        assert all(map(tuple.__contains__, unfiltered_moves(play, history + repeats), last))


def test_a_myopic_learner_can_leave_a_strict_equilibrium():
    result = eg.check_history(SADDLE, CONTRARY, STEADY, [(0, 0), (1, 0)])
    assert pickle.loads(pickle.dumps(result)).certificate == result.certificate
    stated = verified(result).problem["row"]["assessments"]
    assert stated == [{"points": [["1", "0"]]}, {"points": [["0", "1"]]}]
    assert eg.play(SADDLE, CONTRARY, STEADY, 1).absorbed_from is None
    absorption = eg.check_absorption(SADDLE, CONTRARY, STEADY, [(0, 0)], (0, 0))
    assert (absorption.holds, list(absorption.escape)) == (False, [(1, 0)])


def test_a_function_becomes_the_table_that_a_history_uses():
    learner = GeneralLearner(lambda seen: [0, 1] if seen else [1, 0])
    assert learner.along([0]) == CONTRARY


def test_a_maximin_mixture_is_sampled():
    game, learner = eg.Game([[9, 0], [0, 1]]), GeneralLearner(eg.CredalSet.vacuous(2), "maximin")
    played = eg.play(game, learner, eg.Scripted([0]), 300, "random", seed=0)
    assert 10 < played.row_counts[0] < 60  # the weight of the first row is 1/10


@pytest.mark.parametrize(
    "assessment, rounds, message",
    [
        (
            {(): [1, 0]},
            2,
            r"row learner, assessment for round ., after the opposing moves \(0,\): the table",
        ),
        ({(): [1, 0, 0]}, 1, "it is over 3 moves, but the opponent has 2"),
        ({(): [1, 0], (2,): [1, 0]}, 1, "opposing move in its table"),
        ({0: [1, 0]}, 1, "no tuple of opposing moves"),
        (lambda seen: [1, 1], 1, "row learner, assessment for round ., after"),
        (lambda seen: None, 1, "row learner, assessment for round ., after"),
        (lambda seen: [1, 0], limits.GENERAL_ROUNDS + 1, "round by round"),
        ([1, 0], 1, "expected a dict or a function"),
    ],
)
def test_bad_assessments(assessment, rounds, message):
    with pytest.raises(eg.InputError, match=message):
        eg.play(SADDLE, GeneralLearner(assessment), STEADY, rounds)


POINT = {"points": [["1", "0"]]}


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"problem.row.assessments.1": POINT}, "not a best reply"),
        ({"problem.history.1.0": 0}, "does not use the move"),
        ({"problem.history.1.2": "2"}, "a round has no assessment"),
        ({"problem.history": [[0, 0, "1"]]}, "one is not used"),
        ({"problem.row.assessments": [POINT]}, "expected 1 entries"),
        ({"problem.row.beta": "1"}, "exactly the keys"),
        ({"problem.row.admissible": False}, "expected no belief"),
        ({"evidence.row.history.segments": []}, "does not apply to a general learner"),
    ],
)
def test_forged_assessments(changes, message):
    result = eg.check_history(SADDLE, CONTRARY, STEADY, [(0, 0), (1, 0)])
    assert_rejected(result.certificate, changes, message)


def test_absorption_is_not_certified_for_a_general_learner():
    precise = eg.Learner(eg.PDM(1, ["3/4", "1/4"]))
    changes = {
        "problem.row": {"rule": "maximality", "assessments": []},
        "evidence.row": {"rounds": [], "history": None, "repeats": [], "options": []},
    }
    result = eg.check_absorption(SADDLE, precise, precise, [], (0, 0))
    assert_rejected(result.certificate, changes, "does not apply to a general learner")


@pytest.mark.parametrize(
    "rule, message", [("maximality", "exactly the keys"), ("maximin", "dominance bars no")]
)
def test_dominance_is_no_refusal_without_the_filter(rule, message):
    model, column = eg.IDM(1, eg.CredalSet([[1, 0]])), eg.Scripted([0])
    assert verified(eg.check_history(WEAK, eg.Learner(model, rule, False), column, [(1, 0)]))
    refused = eg.check_history(WEAK, eg.Learner(model, rule), column, [(1, 0)])
    changes = {"problem.row.admissible": False, "evidence.row.strategies.0.positive_belief": None}
    assert_rejected(refused.certificate, changes, message)


def test_in_a_study(tmp_path):
    text = """
        [game]
        A = [[1, 2], [0, 3]]
        [row]
        rule = "maximality"
        assessments = [{ after = [], beliefs = [1, 0] }, { after = ["c1"], beliefs = { c2 = 1 } }]
        [column]
        rule = "pdm"
        beta = 1
        prior = "uniform"
        admissible = false
    """
    (path := tmp_path / "study.toml").write_text(text)
    study = read_study(path)
    assert study.row == CONTRARY
    assert study.column == eg.Learner(eg.PDM(1, ["1/2", "1/2"]), admissible=False)
    path.write_text(text.replace('["c1"]', "[]"))
    with pytest.raises(eg.InputError, match="assessment 2: an earlier one follows the same moves"):
        read_study(path)


def test_a_second_mover_names_the_round_in_which_it_lacks_an_assessment():
    learner, game = eg.GeneralLearner({(0,): [1, 0]}), eg.Game([[1, 0], [0, 1]])
    with pytest.raises(eg.InputError, match=r"for round 2, after the opposing moves \(0, 0\)"):
        eg.play(game, eg.Scripted([0, 0, 0]), learner, 3, order="alternating")
