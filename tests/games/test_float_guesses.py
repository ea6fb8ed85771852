"""Whatever a floating-point guess does, the exact route takes over."""

import random

import numpy as np
import pytest

import exactgame as eg
from exactgame.lp.hints.float_tableau import FloatTableau
from exactgame.lp.hints.parametric import Kernel
from exactgame.lp.matrix_games import large_game
from tests.games.nash.test_lemke_howson import assert_equilibrium, random_pair


@pytest.mark.parametrize("seed", range(4))
def test_differences_that_floats_barely_see(seed):
    rng = random.Random(seed)
    A, B = (
        [[rng.randint(0, 2) * 10**10 + rng.randint(-1, 1) for _ in range(50)] for _ in range(50)]
        for _ in "AB"
    )
    assert_equilibrium(A, B, eg.one_equilibrium(eg.Game(A, B)))


def raising(error):
    def guess(*_):
        raise error

    return guess


def spoiling(self, entering, leaving, pivot=FloatTableau.pivot):
    pivot(self, entering, leaving)
    self.rows[:] = np.nan


@pytest.mark.parametrize(
    ("method", "guess"),
    [
        *(("pivot", raising(error)) for error in (ValueError, IndexError, RuntimeError)),
        ("pivot", spoiling),
        ("pivot", lambda *_: None),
        ("lexicographic_leaving", lambda self, _: self.basic[0]),
        ("lexicographic_leaving", lambda self, _: self.basic[-1]),
        ("lexicographic_leaving", lambda *_: 10**6),
        ("lexicographic_leaving", lambda *_: None),
    ],
)
def test_a_path_in_floats(method, guess, monkeypatch):
    monkeypatch.setattr(FloatTableau, method, guess)
    A, B = random_pair(21, lambda rng: rng.randint(0, 9))
    assert_equilibrium(A, B, eg.one_equilibrium(eg.Game(A, B)))


def test_a_listeners_error_is_not_taken_for_a_failed_guess():
    errors = [ValueError("stop")]

    def listener(unit, done):
        if errors:
            raise errors.pop()

    with pytest.raises(ValueError, match="stop"), eg.progress(listener):
        eg.one_equilibrium(eg.Game(*random_pair(21, lambda rng: rng.randint(0, 9))))


@pytest.mark.parametrize(
    "guess",
    [
        raising(ValueError),
        raising(FloatingPointError),
        lambda *_: iter(()),
        lambda *_: iter([Kernel([0, 1], [0, 1])] * 3),
    ],
)
def test_the_supports_of_a_large_game(guess, monkeypatch):
    A, B = random_pair(16, lambda rng: rng.randint(-99, 99))

    def answers():
        margin = eg.check_dominated(A, ["1/16"] * 16).margin
        return eg.optimal_strategies(eg.Game(A)), margin, eg.eliminate_dominated(eg.Game(A, B)).rows

    with monkeypatch.context() as patch:
        patch.setattr("exactgame.lp.matrix_games.solve.TABLEAU_WORK", 10**9)
        expected = answers()
    monkeypatch.setattr(large_game, "propose_kernels", guess)
    assert answers() == expected
