"""Games of doubles and of long fractions, solved with neither pivots nor FLINT's solver."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from exactgame import Game, minimax, security_levels
from exactgame.lp.linear import lifting
from exactgame.lp.matrix_games import large_game
from exactgame.lp.matrix_games.large_game import solve_large_game
from proofs_checks import verify

SHAPE = 34, 30


def spread(r, bits):
    return np.ldexp(r.normal(size=SHAPE), -r.integers(0, bits, SHAPE) * (r.random(SHAPE) < 0.3))


DRAWS = {
    "uniform": lambda r: r.random(SHAPE),
    "normal": lambda r: r.normal(size=SHAPE),
    "58 bits": lambda r: r.random(SHAPE) / 2 ** r.integers(0, 6, SHAPE),
    "single precision": lambda r: r.normal(size=SHAPE).astype(np.float32),
    "85 bits": lambda r: spread(r, 26),
    "150 bits": lambda r: spread(r, 90),
    "a scale for each row": lambda r: spread(r, 400),
    "large": lambda r: r.normal(size=SHAPE) * 1e60,
    "huge": lambda r: r.normal(size=SHAPE) * 1e300,
}


@pytest.mark.parametrize("floats", ["binary", "decimal"])
@pytest.mark.parametrize("name", DRAWS)
def test_lifting_alone_solves_them(name, floats, monkeypatch):
    monkeypatch.setattr(lifting, "LIFTING_FROM", 0)
    monkeypatch.setattr(lifting, "LONG_LIFTING_FROM", 0)
    monkeypatch.delattr(lifting, "_solve_with_flint")
    monkeypatch.delattr(large_game, "_pivot_from")
    solution = minimax(Game(DRAWS[name](np.random.default_rng(1)), floats=floats))
    verify(solution.certificate)


def test_a_wrong_guess_at_doubles_is_put_right():
    game = Game(spread(np.random.default_rng(2), 26)[:11, :12], floats="binary")
    wrong = large_game.Kernel([0, 1], [0, 1])
    value, _, _, denominator = solve_large_game(game.A.doubles, propose=lambda *_: [wrong])
    assert Fraction(value, denominator * game.A.scale) == minimax(Game(list(game.A))).value


def test_two_matrices_of_doubles():
    r = np.random.default_rng(3)
    for A in (r.random(SHAPE), r.normal(size=SHAPE)):
        B = -A
        assert Game(A, B, floats="binary").constant_sum == 0
        B[-1, -1] = np.nextafter(B[-1, -1], 9) + 2.0**-53
        game = Game(A, B, floats="binary")
        assert game.constant_sum is None
        verify(security_levels(game).certificate)
    A = r.random(SHAPE)
    assert Game(A, 1 - A, floats="binary").constant_sum == 1


def test_frames_of_doubles_are_matched_by_label():
    labels = [f"r{i}" for i in range(SHAPE[0])], [f"c{j}" for j in range(SHAPE[1])]
    for name in ("uniform", "normal"):
        frame = pd.DataFrame(DRAWS[name](np.random.default_rng(4)), *labels)
        game = Game(frame, frame.iloc[::-1, ::-1], floats="binary")
        assert list(game.B) == [tuple(map(Fraction, row)) for row in frame.to_numpy()]
