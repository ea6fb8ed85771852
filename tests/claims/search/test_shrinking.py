"""Draws reach rare instances, and shrink to the plainly smallest."""

import pytest

from exactgame import claim, falsify, spaces

WIDE = spaces.integers(0, 10**30)
SEEDS = pytest.mark.parametrize("seed", range(5))


def found(seed, fails, **declared):
    drawn = claim(exhaustive=False, samples=2_000, **declared)(lambda **given: not fails(**given))
    return falsify(drawn, seed=seed, jobs=1).counterexample.instance


@SEEDS
@pytest.mark.parametrize(
    ("fails", "least"),
    [
        (lambda n: n == 0, 0),
        (lambda n: n == 10**30, 10**30),
        (lambda n: n >= 10**20 + 7, 10**20 + 7),
        (lambda n: n > 1000 and n % 7 == 3, 1004),
    ],
)
def test_an_integer_shrinks_to_the_least(seed, fails, least):
    assert found(seed, fails, n=WIDE) == {"n": least}


@SEEDS
def test_a_tie_and_a_sum_survive_shrinking(seed):
    small = spaces.integers(0, 99)
    assert found(seed, lambda a, b: a == b > 4, a=small, b=small) == {"a": 5, "b": 5}
    assert found(seed, lambda a, b: a + b > 120, a=small, b=small) == {"a": 22, "b": 99}


@SEEDS
def test_rows_and_columns_are_dropped(seed):
    games = spaces.games((1, 4), (1, 4), range(10))
    game = found(seed, lambda game: any(x > 6 for row in game.A for x in row), game=games)["game"]
    assert list(map(tuple, game.A)) == [(7,)]


@SEEDS
def test_rounds_are_dropped(seed):
    gains = spaces.gains(1, (1, 24), range(21))
    assert found(seed, lambda gains: (2,) in gains, gains=gains) == {"gains": ((2,),)}
