"""Draws of small decisions and plays, in the terms of `tests.naive`, with many ties."""

from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

import exactgame as eg
from exactgame import testing
from tests import naive

PAYOFFS = [(0, 1), (0, 1, 2, 3), (-2, -1, 0, 1, 4), ("-1/2", 0, "1/3", "3/4", 1, "7/5")]
STRENGTHS = st.sampled_from([1, 2, 5, "1/2", "7/3"]).map(Fraction)


def sizes(largest):
    """A side of 1 is an edge case, so it is drawn less often."""
    return st.sampled_from([*range(2, largest + 1)] * 3 + [1])


@cache
def tables(rows, columns):
    return st.one_of([testing.payoffs(rows, columns, values) for values in PAYOFFS]).map(tuple)


@cache
def point_sets(outcomes, most=3):
    drawn = testing.credal_sets(outcomes, points=(1, most), vacuous=True)
    return drawn.map(lambda M: M.points)


@st.composite
def decisions(draw):
    """Own payoffs, and the points of a credal set."""
    rows, outcomes = draw(sizes(4)), draw(sizes(3))
    return draw(tables(rows, outcomes)), draw(point_sets(outcomes))


def learners(outcomes):
    rules = st.sampled_from(["maximality", "maximin"])
    return st.builds(naive.Learner, rules, STRENGTHS, point_sets(outcomes))


@st.composite
def plays(draw):
    rows, columns = draw(sizes(3)), draw(sizes(3))
    A = draw(tables(rows, columns))
    B = draw(tables(rows, columns) | st.just(tuple(tuple(-x for x in row) for row in A)))
    return naive.Play(A, B, draw(learners(columns)), draw(learners(rows)))


def profiles(play):
    return st.tuples(st.integers(0, len(play.A) - 1), st.integers(0, len(play.A[0]) - 1))


@st.composite
def histories(draw, play, most_runs=4):
    """Runs that mostly begin with playable moves, so that a violation can come late."""
    history = []
    for _ in range(draw(st.integers(0, most_runs))):
        legal = st.tuples(*map(st.sampled_from, play.playable(history)))
        profile = draw(legal if draw(st.integers(0, 7)) < 7 else profiles(play))
        history += [profile] * draw(st.sampled_from([1, 1, 2, 4]))
    return history


def credal_set(points):
    """The library's form of these points."""
    size = len(points[0])
    return eg.CredalSet.vacuous(size) if points == naive.units(size) else eg.CredalSet(points)


def learner(drawn):
    precise = len(drawn.prior) == 1 and all(drawn.prior[0])
    if precise:
        return eg.Learner(eg.PDM(drawn.beta, drawn.prior[0]), drawn.rule)
    return eg.Learner(eg.IDM(drawn.beta, credal_set(drawn.prior)), drawn.rule)


def setting(play):
    """The library's game, row learner and column learner."""
    return eg.Game(play.A, play.B), learner(play.row), learner(play.column)


@st.composite
def constrained_sets(draw, outcomes):
    """A credal set given by constraints on the weights of its generators, and its points."""
    generators = draw(point_sets(outcomes))
    size = len(generators)
    inside = draw(testing.mixed_strategies(size))
    cuts = draw(st.lists(st.tuples(*[st.integers(-2, 2)] * size), min_size=1, max_size=2))
    cuts = [cut if naive.dot(cut, inside) >= 0 else tuple(-x for x in cut) for cut in cuts]
    points = tuple(naive.mix(w, generators) for w in naive.vertices(cuts, size))
    return eg.CredalSet.trusted(outcomes, credal_set(generators).generators, cuts), points
