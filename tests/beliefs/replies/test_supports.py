"""Maximal supports, by programs and from the envelope, against brute force."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
import proofs_checks
from exactgame import testing
from exactgame.beliefs.replies import envelope
from exactgame.beliefs.replies.best_replies import admissible_supports
from exactgame.errors import Undecided
from tests import naive, strategies
from tests.support import verified

# The number of programs after which the envelope is listed.
PROGRAMS = st.sampled_from([0, 3, 10**6])


def switch_after(patch, programs):
    patch.setattr(envelope, "_affordable_programs", lambda *_: programs)


@settings(max_examples=40)
@given(testing.payoffs(4, 3, (-1, 0, 1)).map(tuple), PROGRAMS)
def test_admissible_supports(U, programs):
    U = tuple(map(tuple, U))
    with pytest.MonkeyPatch.context() as patch:
        switch_after(patch, programs)
        found = admissible_supports(U)
        assert verified(found).claim["supports"] == list(map(list, found.supports))
    assert found.supports == naive.maximal_supports(U, naive.units(len(U[0])), True)


@settings(max_examples=25)
@given(strategies.tables(4, 3), strategies.constrained_sets(3), st.booleans(), PROGRAMS)
def test_supports_under_constraints(U, drawn, admissible, programs):
    M, points = drawn
    with pytest.MonkeyPatch.context() as patch:
        switch_after(patch, programs)
        replies = eg.best_replies(U, M, admissible)
        assert replies.supports == naive.maximal_supports(U, points, admissible)
        proofs_checks.verify(replies.supports_certificate)


def test_on_a_parabola_only_neighbours_mix():
    U = [[-a * a, -((199 - a) ** 2)] for a in range(200)]
    assert admissible_supports(U).supports == tuple((a, a + 1) for a in range(199))
    with pytest.raises(Undecided):
        admissible_supports(U, time_limit=0)
