import pickle
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import InputError, Undecided, limits
from exactgame.polytopes import cones
from exactgame.polytopes.polytope import Polytope
from tests import naive


def clouds(size, most):
    return st.lists(st.tuples(*[st.integers(-1, 2)] * size), min_size=1, max_size=most)


def box(size):
    return [([sign * x for x in unit], 1) for unit in naive.units(size) for sign in (1, -1)]


@given(st.integers(1, 4).flatmap(lambda size: clouds(size, 9)))
def test_vertices_to_inequalities_and_back(points):
    hull = Polytope.from_vertices(points)
    back = Polytope.from_inequalities(hull.inequalities, hull.equalities)
    assert back.vertices == hull.vertices and set(hull.vertices) <= set(points)
    assert (back.inequalities, back.equalities) == (hull.inequalities, hull.equalities)
    assert all(point in back for point in points)
    assert back.dimension == len(points[0]) - len(back.equalities)


@given(clouds(4, 5), clouds(4, 2), st.booleans())
def test_agrees_with_solving_every_square_system(rows, planes, flat):
    planes = [(row[:-1], row[-1]) for row in planes] if flat else []
    cuts = box(3) + [(row[:-1], row[-1]) for row in rows]
    every = cuts + planes + [([-x for x in a], -b) for a, b in planes]
    corners = {naive.solve([[*a, b] for a, b in tight]) for tight in combinations(cuts + planes, 3)}
    inside = sorted(x for x in corners if x and all(naive.dot(a, x) <= b for a, b in every))
    hull = Polytope.from_vertices(inside, coordinates=3)
    for polytope in Polytope.from_inequalities(cuts, planes), Polytope.from_inequalities(every):
        assert list(polytope.vertices) == inside
        assert (polytope.inequalities, polytope.equalities) == (hull.inequalities, hull.equalities)


@pytest.mark.parametrize("size", [1, 2, 100, 2**29, 2**70])
@pytest.mark.parametrize("seed", range(4))
def test_arrays_agree_with_plain_integers(seed, size, monkeypatch):
    rng = Random(seed)
    cuts = [(size, *(rng.randint(-size, size) for _ in range(5)), 0) for _ in range(20)]
    cuts += [cuts[9], [-x for x in cuts[12]]][: seed % 3]
    plane = [(0, 1, 1, -1, 0, 0, 0)][: seed % 2]
    answers = []
    for many in (10**9, 1):
        monkeypatch.setattr(cones, "_MANY_RAYS", many)
        labels = sorted(cones.incidence(cuts, dimension=7).labels)
        answers.append((cones.extreme_rays(cuts, plane, dimension=7), labels))
    assert answers[0] == answers[1]


def test_cube_and_cross_polytope():
    signs = list(product((-1, 1), repeat=7))
    assert list(Polytope.from_inequalities(box(7)).vertices) == signs
    cross = Polytope.from_vertices([normal for normal, _ in box(7)])
    assert list(cross.inequalities) == [(normal, 1) for normal in signs]
    assert pickle.loads(pickle.dumps(cross)) == cross
    assert [Fraction(1, 7)] * 7 in cross and [Fraction(1, 6)] * 7 not in cross


def test_empty_is_not_unbounded():
    empty = Polytope.from_inequalities([([1, 0], 0), ([-1, 0], -1)])
    assert (empty.vertices, empty.dimension, (0, 0) in empty) == ((), -1, False)
    assert Polytope.from_inequalities(empty.inequalities) == empty


@pytest.mark.parametrize(
    ("inequalities", "message"),
    [
        ([([-1, 0], 0), ([0, -1], 0), ([1, 0], 1)], r"unbounded in the direction \(0, 1\)"),
        ([([-1, 0], 0), ([1, 0], 1)], r"unbounded in the direction \(0, 1\)"),
        ([([1, 0], 0), ([1], 1)], r"inequalities\[1\]\[0\]: expected 2 entries"),
        ([[1, 0, 1]], "expected a pair"),
        ([([0.1], 1)], "ambiguous"),
        ([], "coordinates"),
    ],
)
def test_bad_input(inequalities, message):
    with pytest.raises(InputError, match=message):
        Polytope.from_inequalities(inequalities)


@pytest.mark.parametrize("size", [30, 40])
def test_budgets(size, monkeypatch):
    with pytest.raises(Undecided, match="time limit"):
        Polytope.from_inequalities(box(size), time_limit=0)
    monkeypatch.setattr(limits, "LISTING_BYTES", 10**6)
    with pytest.raises(Undecided, match="memory limit"):
        Polytope.from_inequalities(box(size))


def test_the_bare_constructor_names_the_two_ways():
    with pytest.raises(InputError, match=r"from_vertices.* or .*from_inequalities"):
        Polytope([(0, 0), (1, 1)])
