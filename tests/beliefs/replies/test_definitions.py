"""Beliefs and decisions, against their definitions."""

from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
import proofs_checks
from exactgame import testing
from tests import naive, strategies
from tests.support import verified


def assert_replies(U, M, points, admissible):
    replies = eg.best_replies(U, M, admissible)
    assert replies.pure == naive.pure_replies(U, points, admissible)
    assert replies.supports == naive.maximal_supports(U, points, admissible)
    assert verified(replies).claim == {"pure": list(replies.pure)}
    proved = proofs_checks.verify(replies.supports_certificate)
    assert proved.claim["supports"] == list(map(list, replies.supports))
    for row in range(len(U)):
        belief = replies.belief(row)
        assert (belief is not None) == (row in replies.pure)
        if belief:
            assert naive.in_hull(belief, points)
            assert naive.dot(U[row], belief) == max(naive.dot(other, belief) for other in U)


def assert_maximin(U, M, points):
    result = eg.maximin(U, M)
    assert (result.value, result.vertices) == naive.maximin(U, points)
    assert result.admissible == tuple(naive.admissible(U, p) for p in result.vertices)
    assert naive.admissible(U, result.strategy)
    assert min(naive.dot(naive.mix(result.strategy, U), v) for v in points) == result.value
    assert naive.in_hull(result.belief, points)
    assert max(naive.dot(row, result.belief) for row in U) == result.value
    assert verified(result).claim["value"] == str(result.value)


@given(strategies.decisions(), st.booleans())
def test_best_replies(decision, admissible):
    U, points = decision
    assert_replies(U, strategies.credal_set(points), points, admissible)


@given(strategies.decisions(), st.data())
def test_maximal_and_bayes_strategies(decision, data):
    U, points = decision
    p = data.draw(testing.mixed_strategies(len(U)))
    rows = naive.support(p)
    assert (p in eg.maximal_strategies(U, points)) == naive.is_reply(U, points, rows, True)
    assert (p in eg.bayes_strategies(U, points[0])) == naive.is_reply(U, points[:1], rows, True)


@given(strategies.decisions())
def test_maximin(decision):
    U, points = decision
    assert_maximin(U, strategies.credal_set(points), points)


@settings(max_examples=settings().max_examples // 2)
@given(strategies.tables(3, 3), strategies.constrained_sets(3), st.booleans())
def test_sets_given_by_constraints(U, constrained, admissible):
    M, points = constrained
    assert_replies(U, M, points, admissible)
    assert_maximin(U, M, points)
    assert M.lower(U[0]) == min(naive.dot(U[0], v) for v in points)


@given(strategies.point_sets(3, most=5))
def test_vertices(points):
    M = strategies.credal_set(points)
    assert M.vertices == naive.extreme_points(points)
    same = eg.CredalSet(M.vertices[::-1])
    assert same == M
    assert hash(same) == hash(M)


@given(strategies.learners(3), st.tuples(*[st.integers(0, 4)] * 3), strategies.tables(1, 3))
def test_previsions_after_an_update(learner, counts, gambles):
    model, points = strategies.learner(learner).model.update(counts), learner.beliefs(counts)
    expectations = [naive.dot(gambles[0], v) for v in points]
    assert model.beta == learner.beta + sum(counts)
    assert model.lower(gambles[0]) == min(expectations)
    assert model.upper(gambles[0]) == max(expectations)
    assert model.credal_set.lower_probabilities == tuple(map(min, zip(*points)))
    assert model.credal_set.upper_probabilities == tuple(map(max, zip(*points)))
