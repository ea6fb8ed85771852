"""Labelled coordinates, unbounded sets, and what a time-out says."""

import pickle
import random
import re

import pytest

import exactgame as eg
from exactgame import Polytope
from exactgame.polytopes import recession

pd = pytest.importorskip("pandas")

POINTS = pd.DataFrame({"x": [0, 2, 0], "y": [0, 0, 1]})


def test_coordinates_are_matched_by_label():
    cuts = [({"y": -1}, 0), (pd.Series({"y": 2, "x": 1}), 2), ({"x": -1}, 0)]
    for triangle in (
        Polytope.from_vertices(POINTS),
        Polytope.from_vertices(POINTS[["y", "x"]]),
        Polytope.from_vertices(POINTS, labels=["y", "x"]),
        Polytope.from_vertices([POINTS.iloc[0], {"y": 0, "x": 2}, POINTS.iloc[2][::-1]]),
        pickle.loads(pickle.dumps(Polytope.from_inequalities(cuts))),
    ):
        assert {triangle} == {Polytope.from_vertices(POINTS)}
        assert pd.Series({"y": 0, "x": 2}) in triangle
        assert {"y": 2, "x": 0} not in triangle
        assert "'x'" in repr(triangle)
        assert re.search("x & y|y & x", eg.to_latex(triangle))
    assert Polytope.from_vertices(POINTS) != Polytope.from_vertices(
        POINTS.set_axis(["y", "x"], axis=1)
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: POINTS.iloc[0] in Polytope.from_vertices([(0, 0)]), "coordinates have none"),
        (lambda: {"x": 0} in Polytope.from_vertices(POINTS), "no entry for 'y'"),
        (lambda: Polytope.from_vertices([{"x": 0}, {"z": 0}]), "not include 'z'"),
        (lambda: Polytope.from_inequalities([({"x": -1}, 0)]), "direction {'x': 1}"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()


def open_cone():
    """Every normal has a negative first entry, so the first axis is a direction without end."""
    rng = random.Random(0)
    return [([-rng.randint(1, 9), *(rng.randint(-9, 9) for _ in range(8))], 9) for _ in range(89)]


def test_a_large_unbounded_set_is_refused_without_a_list():
    units = set()
    with eg.progress(lambda unit, _: units.add(unit)), pytest.raises(eg.InputError) as caught:
        Polytope.from_inequalities(open_cone())
    direction = list(map(int, re.findall(r"-?\d+", str(caught.value))))
    assert any(direction)
    assert all(sum(a * d for a, d in zip(normal, direction)) <= 0 for normal, _ in open_cone())
    assert "candidate vertices" not in units


def test_programs_and_enumeration_agree(monkeypatch):
    def outcome(*constraints):
        try:
            return Polytope.from_inequalities(*constraints).vertices
        except eg.InputError:
            return "unbounded"

    rng = random.Random(1)

    def drawn(count):
        return [([rng.randint(-2, 2) for _ in range(3)], rng.randint(-1, 3)) for _ in range(count)]

    cases = [(drawn(rng.randint(1, 8)), drawn(rng.randint(0, 1))) for _ in range(200)]
    listed = [outcome(*case) for case in cases]
    assert {(), "unbounded"} < set(listed)
    monkeypatch.setattr(recession, "may_be_large", lambda *_: True)
    assert [outcome(*case) for case in cases] == listed


def test_what_a_time_out_counts_is_not_called_vertices():
    units = set()
    with eg.progress(lambda unit, _: units.add(unit)):
        Polytope.from_vertices(POINTS)
    assert units == {"candidate vertices"}
