"""The sets of strengths, against the checks at single strengths: at, beside and between ends."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import FiniteSet, Interval, Rational, S, oo

import exactgame as eg
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.theorems.thresholds import absorbing_strengths, compatible_strengths
from tests import strategies

SADDLE = eg.Game([[1, 2], [0, 3]])
IGNORANT = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
BESIDE = Fraction(1, 10**9)


def probes(strengths):
    ends = sorted({Fraction(0), *(Fraction(int(x.p), int(x.q)) for x in strengths.boundary)})
    near = {end + step for end in ends for step in (-BESIDE, 0, BESIDE)}
    between = {(x + y) / 2 for x, y in pairwise(ends)}
    return [b for b in {*near, *between, Fraction(1), Fraction(3), 1 / BESIDE} if b > 0]


def assert_set(strengths, check, game, learners, player, *question):
    for b in probes(strengths):
        setting = [
            eg.Learner(eg.IDM(b, one.model.credal_set), one.rule, one.admissible)
            if player in (None, name)
            else one
            for name, one in zip(("row", "column"), learners)
        ]
        assert (Rational(b) in strengths) == check(game, *setting, *question).holds


@settings(max_examples=60)
@given(strategies.plays(), st.sampled_from([None, "row", "column"]), st.booleans(), st.data())
def test_against_single_strengths(play, player, admissible, data):
    game, *drawn = strategies.setting(play)
    learners = []
    for name, one in zip(("row", "column"), drawn):
        prior = one.model.credal_set
        if data.draw(st.integers(0, 3)) == 3:
            prior, _ = data.draw(strategies.constrained_sets(prior.outcomes))
        rule = "maximality" if player in (None, name) else one.rule
        learners.append(eg.Learner(eg.IDM(one.model.beta, prior), rule, admissible))
    history = list(eg.play(game, *learners, data.draw(st.integers(0, 9)), "random", seed=0))
    history += data.draw(st.lists(strategies.profiles(play), max_size=1))
    found = compatible_strengths(game, *learners, history, player)
    assert_set(found, eg.check_history, game, learners, player, history)
    profiles = [(a, b) for a in range(game.shape[0]) for b in range(game.shape[1])]
    stable = [profile for profile in profiles if max(play.gains(profile), default=0) <= 0]
    for profile in {*stable[:2], profiles[0]}:
        found = absorbing_strengths(game, *learners, history, profile, player)
        assert_set(found, eg.check_absorption, game, learners, player, history, profile)


def test_leaving_a_strict_equilibrium():
    # After k plays of the first column, the second row gains at most b - k.
    assert compatible_strengths(SADDLE, IGNORANT, IGNORANT, [(0, 0), (1, 0)]) == Interval(1, oo)
    long = eg.History.from_runs([((0, 0), 10**100)])
    assert absorbing_strengths(SADDLE, IGNORANT, IGNORANT, long, (0, 0)) == Interval.open(
        0, 10**100
    )


def test_a_strong_prior_can_be_needed_for_absorption():
    game = eg.Game([[2, 2, 0], [0, 3, 0], [1, 0, 0]], [[1, 0, 0]] * 3)
    column = eg.Learner(eg.PDM(1, ["1/3"] * 3))
    row = eg.Learner(eg.IDM(1, eg.CredalSet([[1, 0, 0]])))
    # The first row earns 2b + 2 and the second 3.
    assert absorbing_strengths(game, row, column, [(0, 1)], (0, 0)) == Interval.open(S.Half, oo)


def test_one_strength_alone_can_be_compatible():
    # The rows earn 3b/4 and b/4 + 1 in rounds 2 and 3, since the third column adds nothing.
    game, row = (
        eg.Game([[1, 0, 0], [0, 1, 0]]),
        eg.Learner(eg.IDM(1, eg.CredalSet([["3/4", "1/4", 0]]))),
    )
    column = GeneralLearner(eg.CredalSet.vacuous(2), admissible=False)
    assert compatible_strengths(game, row, column, [(0, 1), (0, 2), (1, 2)]) == FiniteSet(2)


def test_refusals():
    cautious = eg.Learner(IGNORANT.model, "maximin")
    with pytest.raises(eg.InputError, match="column learner: thresholds cover the PDM and max"):
        compatible_strengths(SADDLE, IGNORANT, cautious, [])
    with pytest.raises(eg.InputError, match="a learner with a Dirichlet model"):
        compatible_strengths(SADDLE, eg.FictitiousPlayer(), IGNORANT, [], "row")
    with pytest.raises(eg.InputError, match="player"):
        compatible_strengths(SADDLE, IGNORANT, IGNORANT, [], "both")
    with pytest.raises(eg.InputError, match="column learner: thresholds of absorption rest on"):
        absorbing_strengths(SADDLE, IGNORANT, eg.Scripted([0]), [], (0, 0))


def test_a_compromise_is_played_at_middling_strengths():
    # The third row is best only while the belief is between 2/5 and 3/5.
    game, column = eg.Game([[5, 0], [0, 5], [3, 3]], [[0, 1]] * 3), eg.FictitiousPlayer(1)
    row = eg.Learner(eg.PDM(1, ["4/5", "1/5"]))
    history = [(0, 1), (2, 1)]
    # The belief in the first column is (4b/5) / (b + n): 3/5 at b = 3n, and 2/5 at b = n.
    assert compatible_strengths(game, row, column, history) == Interval(1, 3)
    assert absorbing_strengths(game, row, column, history, (1, 1)) == Interval.open(0, 2)
