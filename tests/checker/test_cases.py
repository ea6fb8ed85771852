"""Proofs by cases, written by hand about the cone over a square."""

import random

import pytest
from flint import fmpz_mat

from proofs_checks import Rejected
from proofs_checks.games.cases import Case, Cone, leaves
from proofs_checks.reading import Field

# In the coordinates (x, y, t), the forms are x, y, t - x, t - y and t.
SQUARE = [[1, 0, 0], [0, 1, 0], [-1, 0, 1], [0, -1, 1], [0, 0, 1]]
CORNERS = [(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)]


def case(zero=(), positive=()):
    return Case(frozenset(zero), frozenset(positive))


def cone(forms):
    return Cone([dict(enumerate(form)) for form in forms], len(forms[0]))


def support(ray, forms=SQUARE):
    return cone(forms).extreme_support(ray, Field(None, "ray"))


def walk(tree):
    return [(found, leaf.value) for found, leaf in leaves(Field(tree, "tree"), 3, case([7], [8]))]


def test_a_tree_splits_into_zero_and_then_positive():
    a, b, c, d = ({"leaf": name} for name in "abcd")
    assert walk([a]) == [(case([7], [8]), a)]
    assert walk([0, 1, a, b, 2, c, d]) == [
        (case([7, 0, 1], [8]), a),
        (case([7, 0], [8, 1]), b),
        (case([7, 2], [8, 0]), c),
        (case([7], [8, 0, 2]), d),
    ]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([], "left open"),
        ([0, {}], "left open"),
        ([{}, {}], "settled already"),
        ([3, {}, {}], "expected an index"),
        ([True, {}, {}], "expected an index"),
    ],
)
def test_a_broken_tree(tree, message):
    with pytest.raises(Rejected, match=message):
        walk(tree)


def refute(where, forms, multipliers):
    cone(SQUARE).refute(where, Field({"forms": forms, "multipliers": multipliers}, "leaf"))


def test_opposite_sides_do_not_meet():
    refute(case([0, 2], [4]), [0, 2, 4], ["-1", "-1", "1"])
    refute(case([0, 2], [4]), [0, 1, 2, 4], ["-1/2", "0", "-1/2", "1/2"])


@pytest.mark.parametrize(
    ("where", "forms", "multipliers", "message"),
    [
        (case([0], [4]), [0, 2, 4], ["-1", "-1", "1"], "negative multiplier"),
        (case([0, 2]), [0, 2, 4], ["-1", "-1", "1"], "no positive form"),
        (case([0, 2], [4]), [0, 2, 4], ["0", "0", "0"], "no positive form"),
        (case([0, 2], [4]), [0, 2, 4], ["-2", "-1", "1"], "do not cancel"),
        (case([0, 2], [4]), [0, 2, 4], ["-1", "-1", "2"], "do not cancel"),
        (case([0, 2], [4]), [0, 2, 4], ["-1", "-1", "1", "1"], "expected 3 entries"),
    ],
)
def test_a_false_refutation(where, forms, multipliers, message):
    with pytest.raises(Rejected, match=message):
        refute(where, forms, multipliers)


def test_the_supports_of_corners():
    assert [support(ray) for ray in CORNERS] == [{2, 3, 4}, {0, 3, 4}, {1, 2, 4}, {0, 1, 4}]
    assert support([2], [[1]]) == {0}


@pytest.mark.parametrize(
    ("ray", "forms", "message"),
    [
        ((-1, 0, 0), SQUARE, "violates"),
        ((1, 0, 2), SQUARE, "not extreme"),
        ((0, 0, 0), SQUARE, "not extreme"),
        ((0, 1), [[1, 0]], "not extreme"),  # it is on a whole line of the cone
    ],
)
def test_what_is_no_corner(ray, forms, message):
    with pytest.raises(Rejected, match=message):
        support(ray, forms)


@pytest.mark.parametrize(
    ("where", "corner", "covered"),
    [
        (case([0, 1]), 0, True),
        (case([0, 1]), 1, False),
        (case([0]), 0, False),
        (case([], [2, 3, 4]), 0, True),
        (case([], [0, 2, 3, 4]), 0, True),
        (case([], [2, 4]), 0, False),
    ],
)
def test_covering(where, corner, covered):
    assert cone(SQUARE).covers(where, support(CORNERS[corner])) == covered


def test_the_dimension_that_forms_leave():
    rng = random.Random(0)
    for _ in range(300):
        size, entries = rng.randint(1, 6), rng.choice([(0, 0, 1, -1), (0, 2, 3, -5)])
        forms = [rng.choices(entries, k=size) for _ in range(rng.randint(1, 6))]
        forms.append([a + b for a, b in zip(forms[0], forms[-1])])
        assert cone(forms).freedom(range(len(forms))) == size - fmpz_mat(forms).rank()
