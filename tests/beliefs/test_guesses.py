"""Whatever a floating-point guess about beliefs does, the exact route takes over."""

import random
from fractions import Fraction

import numpy as np
import pytest

import exactgame as eg
from exactgame.beliefs.replies import batches
from exactgame.beliefs.replies.float_programs import MarginPrograms
from exactgame.beliefs.sets import exposed_points, extreme_points
from exactgame.beliefs.sets.constraints import Constraints

RNG = random.Random(0)
U = [[RNG.randint(-9, 9) for _ in range(4)] for _ in range(12)]
CUTS = [[2, -1, 0, 0], [0, 3, -1, -1], [-1, 0, 2, 1]]
POINTS = [[RNG.randint(1, 30) for _ in range(7)] for _ in range(20)]
POINTS.append([a + b for a, b in zip(*POINTS[:2])])


def raises(found):
    raise np.linalg.LinAlgError


def filled(value):
    def spoil(found):
        for part in (found.margins, found.weights, found.duals):
            part[...] = value
        return found

    return spoil


def shuffled(found):
    return type(found)(*(np.roll(part, 1, axis=0) for part in found))


def answers():
    decided = batches.least_expectations(U, Constraints(CUTS, 4))
    least = [Fraction(found.value, found.denominator) for found in decided]
    return least, eg.admissible_supports(U).supports


@pytest.mark.parametrize("spoil", [raises, filled(np.nan), filled(np.inf), filled(1), shuffled])
def test_margin_programs(spoil, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WORK", 10**18)
    expected, solve, calls = answers(), MarginPrograms._solve, []
    monkeypatch.setattr(batches, "BATCH_WORK", 0)
    monkeypatch.setattr(
        MarginPrograms, "_solve", lambda *given: calls.append(1) or spoil(solve(*given))
    )
    assert answers() == expected
    assert calls


@pytest.mark.parametrize("entry", [np.nan, np.inf, 0.0, 1.0, None])
def test_exposing_gambles(entry, monkeypatch):
    def directions(cloud, places):
        if entry is None:
            raise np.linalg.LinAlgError
        return [(int(place), np.full(cloud.shape[1], entry)) for place in places]

    expected = extreme_points._by_programs(POINTS, set())
    assert len(POINTS) - 1 not in expected
    monkeypatch.setattr(exposed_points, "_directions", directions)
    assert extreme_points.extreme_places(POINTS) == expected
