import copy
import pickle
from fractions import Fraction

import pytest

import exactgame as eg
from exactgame import spaces

PENNIES = eg.Game([[1, -1], [-1, 1]])


def again(value):
    return pickle.loads(pickle.dumps(value))


def uniform(seen):
    return ["1/2", "1/2"]


def test_a_play_keeps_its_learners_lambda():
    sure = eg.GeneralLearner(lambda seen: [1, 0] if len(seen) % 2 else [0, 1])
    result = again(eg.play(PENNIES, sure, eg.Scripted([0]), 4, lambda choice: choice[0]))
    assert [profile for profile, _ in result.runs] == [(1, 0), (0, 0)] * 2
    assert result.row.assess([0]) == eg.CredalSet([[1, 0]])


def test_a_function_may_refer_to_its_own_record():
    learner = eg.GeneralLearner(lambda seen: learner.assess(seen[1:]) if seen else [1, 0])
    assert again(learner).assess([1, 1]) == eg.CredalSet([[1, 0]])


def test_a_named_function_stays_itself():
    assert again(eg.GeneralLearner(uniform)) == eg.GeneralLearner(uniform)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_shares_the_function(duplicate):
    learner = eg.GeneralLearner(lambda seen: [1, 0])
    assert duplicate(learner) == learner


def test_an_exploration_with_a_lambda_for_an_event():
    learner = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
    asked = eg.Sometimes(lambda at: at.round == 2)
    result, asked = again((eg.explore(PENNIES, learner, learner, 3, [asked]), asked))
    assert result.findings[0].witness.rounds == 2
    assert callable(asked.event)


def test_the_checks_of_a_learner_with_a_lambda():
    learner = eg.GeneralLearner(lambda seen: [1, 0])
    result = eg.check_history(PENNIES, learner, learner, [(0, 1)])
    assert again(result).certificate == result.certificate


def test_a_verdict_with_a_function_and_a_local_class_in_its_instance():
    class Half:
        value = Fraction(1, 2)

    functions = spaces.one_of([lambda x: x + 1])
    fixed = eg.claim(f=functions, x=spaces.one_of([Half()]))(lambda f, x: f(x.value) == x.value)
    instance = again(eg.falsify(fixed)).counterexample.instance
    assert instance["f"](instance["x"].value) == Fraction(3, 2)
