"""Every label leads to an equilibrium, on degenerate games too and whatever floats do."""

import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import testing
from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game
from exactgame.games.nash import lemke_howson
from exactgame.games.nash.lemke_howson import one_equilibrium
from tests import naive
from tests.support import verified


def assert_equilibrium(A, B, found):
    p, q = found.row, found.column
    assert sum(p) == sum(q) == 1
    assert min(p + q) >= 0
    assert max(naive.dot(row, q) for row in A) == naive.dot(naive.mix(p, A), q)
    assert max(naive.mix(p, B)) == naive.dot(naive.mix(p, B), q)
    assert verified(found).claim["equilibrium"]


def random_pair(size, entry):
    rng = random.Random(size)
    return [[[entry(rng) for _ in range(size)] for _ in range(size)] for _ in "AB"]


@given(st.data())
def test_exact_and_float_paths_end_alike_from_every_label(data):
    drawn = data.draw(testing.games((1, 5), (1, 4), (-1, 0, 1), zero_sum=False))
    A, B = drawn.A.integers, drawn.B.integers
    for label in range(len(A) + len(A[0])):
        found = one_equilibrium(Game(A, B), label=label)
        assert found.label == label
        assert_equilibrium(A, B, found)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(lemke_howson, "FEW_CELLS", 0)
            assert one_equilibrium(Game(A, B), label=label) == found


def test_the_paths_of_von_stengels_example():
    """From "Equilibrium Computation for Two-Player Games in Strategic and Extensive Form"."""
    game = Game([[3, 3], [2, 5], [0, 6]], [[3, 2], [2, 6], [3, 1]])
    third = Fraction(1, 3)
    assert one_equilibrium(game, label=0).row == (1, 0, 0)
    found = one_equilibrium(game, label=1)
    assert (found.row, found.column) == ((0, third, 2 * third), (third, 2 * third))
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    "entry",
    [
        lambda rng: rng.randint(-100, 100),
        lambda rng: rng.randint(0, 1),
        lambda rng: rng.randint(0, 1) * 10**20 + rng.randint(0, 9),
        lambda rng: 10 ** rng.randint(0, 40),
    ],
    ids=["random", "degenerate", "hidden differences", "many scales"],
)
def test_larger_games_with_labels_taking_turns(entry, monkeypatch):
    monkeypatch.setattr(lemke_howson, "HEAD_START", 1)
    A, B = random_pair(22, entry)
    assert_equilibrium(A, B, one_equilibrium(Game(A, B), label=30))


def test_exact_pivots_finish_if_floats_never_do(monkeypatch):
    monkeypatch.setattr(lemke_howson._Paths, "_proposed_end", lambda *_: None)
    A, B = random_pair(21, lambda rng: rng.randint(0, 9))
    assert_equilibrium(A, B, one_equilibrium(Game(A, B)))


def test_bad_labels_and_budgets():
    with pytest.raises(InputError, match="label"):
        one_equilibrium(Game([[1, 2]]), label=3)
    with pytest.raises(Undecided):
        one_equilibrium(Game([[1, 2]]), time_limit=0)
