"""The trackers of imprecise learners against the definitions, on games full of ties."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
from exactgame import testing
from exactgame.beliefs.sets import constraints
from exactgame.learning.counting import large_maximin, maximality, moving_game
from exactgame.learning.counting.imprecise import tracker
from exactgame.learning.counting.maximin import MaximinTracker
from exactgame.learning.counting.player import CountingPlayer
from exactgame.matrices import Matrix
from tests import naive, strategies

RULES = ["maximality", "maximin"]
FAR = 10**30


@pytest.fixture(params=["small", "large"], autouse=True, scope="module")
def route(request):
    """Every test also takes the route that is meant for large tables."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "large":
            patch.setattr(constraints, "LARGE", 0)
            patch.setattr(moving_game, "NEAR", 1)
            patch.setattr(maximality, "BATCH_PROGRAMS", 1)
            patch.setattr(large_maximin, "CALM_SOLVES", 1)
        yield


def player_of(U, beta, prior, rule):
    return CountingPlayer(Matrix.of(U), eg.IDM(beta, prior), rule == "maximin", admissible=True)


def around(centre, below, above):
    lower, upper = [max(x - below, 0) for x in centre], [min(x + above, 1) for x in centre]
    return eg.CredalSet.from_intervals(lower, upper, tighten=True)


@st.composite
def priors(draw, outcomes):
    kind = draw(st.sampled_from(["points", "constraints", "intervals"]))
    if kind == "constraints":
        return draw(strategies.constrained_sets(outcomes))
    if kind == "points":
        points = draw(strategies.point_sets(outcomes))
        return strategies.credal_set(points), points
    widths = st.sampled_from([0, "1/6", "1/4", 1]).map(Fraction)
    prior = around(draw(testing.mixed_strategies(outcomes)), draw(widths), draw(widths))
    return prior, prior.vertices


def added(counts, opposing, rounds):
    return tuple(n + rounds * (j == opposing) for j, n in enumerate(counts))


def walk(tracked, truth, outcomes, rng, runs):
    """Hold every answer against `truth(counts)` along some random runs."""
    counts = (0,) * outcomes
    for _ in range(runs):
        j = rng.randrange(outcomes)
        for _ in range(rng.randint(1, 3)):
            moves = tracked.playable()
            assert moves == truth(counts)
            assert tracked.draw(rng) in moves
            elsewhere = tuple(rng.randrange(4) for _ in counts)
            assert tracked.playable_at(elsewhere) == truth(elsewhere)
            move = rng.choice(moves)
            steady, lasts = tracked.steady(0, j), tracked.lasts(move, j)
            assert (steady is None) == all(
                truth(added(counts, j, k)) == moves for k in (FAR, steady or 1)
            )
            assert all(truth(added(counts, j, k)) == moves for k in ends(steady))
            assert all(move in truth(added(counts, j, k)) for k in ends(lasts))
            rounds = rng.choice([1, 2, min(steady or 5, 50)])
            tracked.observe(0, j, rounds)
            counts = added(counts, j, rounds)


def ends(rounds):
    assert rounds is None or rounds >= 1
    return (1, 3, FAR) if rounds is None else (rounds // 2, rounds - 1)


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=30)
@given(data=st.data(), beta=strategies.STRENGTHS, seed=st.integers(0, 999))
def test_tracking_agrees_with_the_definitions(rule, data, beta, seed):
    outcomes = data.draw(strategies.sizes(3))
    U = data.draw(strategies.tables(data.draw(strategies.sizes(3)), outcomes))
    prior, points = data.draw(priors(outcomes))
    learner = naive.Learner(rule, beta, points)
    tracked = tracker(player_of(U, beta, prior, rule))
    walk(tracked, lambda n: naive.playable(U, learner, n), outcomes, random.Random(seed), 2)


def larger_player(rule, seed, beta):
    rng = random.Random(seed)
    bound = rng.choice([1, 2, 30])
    U = [[rng.randint(-bound, bound) for _ in range(5)] for _ in range(6)]
    intervals = around([Fraction(1, 5)] * 5, Fraction(1, 10), Fraction(1, 5))
    inequalities = eg.CredalSet.from_inequalities([[1, -1, 0, 0, 0]], [0], [[0, 0, 1, -2, 0]], [0])
    return player_of(U, beta, [eg.CredalSet.vacuous(5), intervals, inequalities][seed % 3], rule)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(9))
def test_tracking_agrees_with_fresh_solves_on_larger_games(rule, seed):
    player = larger_player(rule, seed, 20)
    walk(tracker(player), player.playable_at, 5, random.Random(seed), 6)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(12))
def test_steps_do_not_grow_with_the_strength(rule, seed):
    player = larger_player(rule, seed, 10**100)
    tracked, seen = tracker(player), 0
    for _ in range(60):
        if (rounds := tracked.steady(0, 0)) is None:
            break
        tracked.observe(0, 0, rounds)
        seen += rounds
    assert rounds is None
    assert tracked.playable() == player.playable_at([seen]) == player.playable_at([10**200])


def test_a_move_that_stays_while_the_mixture_changes_lasts_for_ever():
    tracked = MaximinTracker(player_of([[1, 0], [0, 1]], 100, eg.CredalSet.vacuous(2), "maximin"))
    # The even mixture is optimal until the first outcome has probability 1/2 at every belief.
    assert (tracked.lasts(0, 0), tracked.lasts(1, 0)) == (None, 100)


def test_draws_follow_the_maximin_mixture():
    tracked = tracker(player_of([[3, 0], [0, 1]], 1, eg.CredalSet.vacuous(2), "maximin"))
    rng = random.Random(0)
    drawn = Counter(tracked.draw(rng) for _ in range(4000))
    # The mixture is (1/4, 3/4), and the standard deviation 27.
    assert abs(drawn[0] - 1000) < 110


@pytest.mark.parametrize("intervals", [False, True])
def test_moves_decided_in_a_batch(intervals):
    rng = random.Random(0)
    U = [[rng.randint(-5, 5) for _ in range(6)] for _ in range(30)]
    width = Fraction(1, 8)
    prior = around([Fraction(1, 6)] * 6, width, width) if intervals else eg.CredalSet.vacuous(6)
    player = player_of(U, "25/2", prior, "maximality")
    walk(tracker(player), player.playable_at, 6, rng, 1)
