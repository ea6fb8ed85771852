"""The routes for many points and many rows, against one program for each."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

import exactgame as eg
import proofs_checks
from exactgame.beliefs.replies.batches import admissible_rows
from exactgame.games.dominance.admissibility import Supported
from exactgame.numbers import dot


def cloud(seed, count, outcomes, top):
    """Small weights give repeats and points within faces. Some clouds are flat."""
    rng = Random(seed)
    rows = [[rng.randint(0, top) for _ in range(outcomes - 1)] for _ in range(count)]
    rows = [[*row, row[0] if seed % 2 else 1] for row in rows if any(row)]
    rows += [[x + y for x, y in zip(*rng.sample(rows, 2))] for _ in range(5)]
    return [tuple(Fraction(x, sum(row)) for x in row) for row in rows]


def is_mixture(point, others):
    return eg.linprog([0] * len(others), A_eq=list(zip(*others)), b_eq=point).status == "optimal"


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(("outcomes", "top"), [(2, 50), (4, 3), (6, 2), (7, 1), (8, 10**40)])
def test_vertices_are_the_points_that_no_others_mix_to(seed, outcomes, top):
    points = list(dict.fromkeys(cloud(seed, 22, outcomes, top)))
    others = {p: [q for q in points if q != p] for p in points}
    expected = tuple(p for p in points if not others[p] or not is_mixture(p, others[p]))
    assert eg.CredalSet(points).vertices == expected


def test_points_that_floats_cannot_tell_apart():
    tiny = Fraction(1, 10**400)
    points = [[Fraction(1, 8) + tiny * (8 * x - 1) for x in p] for p in cloud(0, 20, 8, 9)]
    assert len(eg.CredalSet(points).vertices) == len(eg.CredalSet(cloud(0, 20, 8, 9)).vertices)


@pytest.mark.parametrize("seed", [0, 1])
def test_inclusion_of_many_points(seed):
    points = cloud(seed, 30, 4, 9)
    whole = eg.CredalSet(points)
    inside = [[(x + y) / 2 for x, y in zip(p, q)] for p, q in pairwise(points)]
    assert eg.CredalSet(inside) <= whole
    for stray in cloud(2, 5, 4, 9):
        assert (eg.CredalSet([*inside, stray]) <= whole) == is_mixture(stray, points)


@pytest.mark.parametrize(("columns", "top"), [(4, 50), (12, 1), (50, 9)])
def test_each_verdict_of_an_admissibility_batch_is_a_proof(columns, top):
    rng = Random(columns)
    U = [[rng.randint(-top, top) for _ in range(columns)] for _ in range(30)]
    verdicts = dict(admissible_rows(eg.Matrix.of(U).integers))
    assert len(verdicts) > 15
    for row, verdict in verdicts.items():
        if isinstance(verdict, Supported):
            assert min(verdict.belief) > 0
            assert dot(U[row], verdict.belief) == max(dot(u, verdict.belief) for u in U)
        else:
            assert verdict.mixture[row] == sum(verdict.mixture) == sum(verdict.by)
            assert all(dot(verdict.by, c) > dot(verdict.mixture, c) for c in zip(*U))


@pytest.mark.parametrize("lower", [None, "1/30"])
def test_the_checker_accepts_absorption_among_many_moves(lower):
    rng = Random(3)
    A = [[rng.randint(-9, 9) for _ in range(16)] for _ in range(16)]
    A[0][0] = 10
    prior = eg.CredalSet.from_intervals([lower] * 16, ["1/5"] * 16)
    both = eg.Learner(eg.IDM("7/2", prior))
    result = eg.check_absorption(eg.Game(A, A), both, both, [(1, 2)], (0, 0))
    assert result.lock_in > 1
    proofs_checks.verify(result.certificate)
