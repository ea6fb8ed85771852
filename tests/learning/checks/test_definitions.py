"""Histories and absorption, against stepping through the definitions round by round."""

import random
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
from tests import naive, strategies
from tests.support import verified

# Repeats are stepped through this far, and tried singly beyond it.
HORIZON = 6
FAR = 10**9

fewer = settings(max_examples=settings().max_examples // 2)


def assert_history(play, setting, history):
    result = eg.check_history(*setting, history)
    found = result.violation
    stated = found and (found.round, found.player, found.move, found.playable)
    assert stated == play.violation(history)
    assert verified(result).claim["compatible"] is bool(result) is (found is None)
    assert eg.playable_moves(*setting, history) == play.playable(history)


def assert_absorption(play, setting, history, profile):
    def allowed(repeats, moves=profile):
        return all(map(tuple.__contains__, play.playable(history, profile, repeats), moves))

    def forced(repeats):
        return play.playable(history, profile, repeats) == ((profile[0],), (profile[1],))

    result = eg.check_absorption(*setting, history, profile)
    assert verified(result).claim["absorbed"] is bool(result)
    assert result.compatible == (play.violation(history) is None)
    assert result.playable == play.playable(history)
    assert result.equilibrium == all(gain <= 0 for gain in play.gains(profile))
    assert result.strict == all(gain < 0 for gain in play.gains(profile))

    if result.max_run is None:
        assert all(map(allowed, [*range(HORIZON), FAR]))
    else:
        assert all(map(allowed, range(result.max_run)))
        assert not allowed(result.max_run)
    if result.strict:
        assert not any(map(forced, range(result.lock_in)))
        assert all(map(forced, [result.lock_in, result.lock_in + 1, FAR]))
    else:
        assert result.lock_in is None
    if result.holds:
        assert result.escape is None
        assert all(map(forced, [*range(HORIZON), FAR]))
    else:
        *repeats, last = result.escape
        assert repeats == [profile] * len(repeats)
        assert last != profile
        assert all(map(allowed, range(len(repeats))))
        assert allowed(len(repeats), last)


@fewer
@given(strategies.plays(), st.data())
def test_history(play, data):
    assert_history(play, strategies.setting(play), data.draw(strategies.histories(play)))


@fewer
@given(strategies.plays(), st.data())
def test_absorption(play, data):
    history = data.draw(strategies.histories(play, most_runs=2))
    legal = st.tuples(*map(st.sampled_from, play.playable(history)))
    profile = data.draw(legal | strategies.profiles(play))
    assert_absorption(play, strategies.setting(play), history, profile)


@settings(max_examples=settings().max_examples // 6)
@given(strategies.plays(), st.data())
def test_priors_given_by_constraints(play, data):
    learners, definitions = [], []
    for drawn in play.row, play.column:
        M, points = data.draw(strategies.constrained_sets(len(drawn.prior[0])))
        learners.append(eg.Learner(eg.IDM(drawn.beta, M), drawn.rule))
        definitions.append(drawn._replace(prior=points))
    play, setting = naive.Play(play.A, play.B, *definitions), (eg.Game(play.A, play.B), *learners)
    history = data.draw(strategies.histories(play, most_runs=2))
    assert_history(play, setting, history)
    assert_absorption(play, setting, history, data.draw(strategies.profiles(play)))


def test_maximin_moves_where_only_mixtures_are_dominated():
    """Every row ties at the even belief, so that admissibility alone decides what is playable."""
    rng, splits = random.Random(0), 0
    for _ in range(settings().max_examples // 3):
        starts = [(rng.randint(-2, 2), rng.randint(-2, 2)) for _ in range(4)]
        U = tuple((x, y, -x - y, rng.randint(0, 3)) for x, y in starts)
        prior = naive.units(4)[:3]
        drawn = naive.Learner("maximin", Fraction(1), prior)
        setting = eg.Game(U), strategies.learner(drawn), strategies.learner(drawn)
        result = eg.check_absorption(*setting, [], (0, 0))
        assert result.playable[0] == naive.playable(U, drawn, (0,) * 4)
        assert verified(result).claim["playable"][0] == list(result.playable[0])
        options = result.certificate["evidence"]["row"]["options"][0][1]
        splits += any(len(option.get("cases", ())) > 1 for option in options)
    assert splits


def test_a_maximin_prior_of_one_point_and_a_constraint_is_certified():
    point = eg.CredalSet.trusted(2, eg.Matrix.of([[1, 0]]), [[1]])
    learner = eg.Learner(eg.IDM(1, point), "maximin")
    result = eg.check_history(eg.Game([[0, 0], [0, 1]]), learner, learner, [(1, 0)])
    assert verified(result).claim["compatible"]
