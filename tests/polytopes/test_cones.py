from fractions import Fraction
from itertools import combinations, product
from math import comb, gcd
from random import Random

import pytest
from flint import fmpz_mat
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.polytopes.cones import extreme_rays, incidence, units
from exactgame.polytopes.simplex_slices import slice_vertices
from exactgame.polytopes.skeleton import Skeleton


def dot(a, x):
    return sum(u * v for u, v in zip(a, x, strict=True))


def kernel(rows, dimension):
    basis, nullity = fmpz_mat([*map(list, rows), [0] * dimension]).nullspace()
    return [[int(x) for x in column] for column in basis.transpose().tolist()[:nullity]]


def primitive(vector):
    return tuple(x // gcd(*vector) for x in vector)


def naive_rays(inequalities, equalities, dimension):
    """The directions in a cone without lines that some of its constraints fix."""
    found = set()
    for size in range(dimension):
        for tight in combinations(inequalities, size):
            directions = kernel([*tight, *equalities], dimension)
            if len(directions) == 1:
                for ray in (directions[0], [-x for x in directions[0]]):
                    if all(dot(a, ray) >= 0 for a in inequalities):
                        found.add(primitive(ray))
    return sorted(found)


def rows(dimension, most):
    return st.lists(st.tuples(*[st.integers(-2, 2)] * dimension), max_size=most)


@settings(max_examples=150)
@given(st.integers(1, 5).flatmap(lambda n: st.tuples(st.just(n), rows(n, 8), rows(n, 2))))
def test_generators_are_those_of_the_definition(system):
    dimension, inequalities, equalities = system
    rays, lines = extreme_rays(inequalities, equalities, dimension=dimension)
    constraints = inequalities + equalities
    assert len(lines) == len(kernel(constraints, dimension))
    assert len(kernel(lines, dimension)) == dimension - len(lines)
    assert all(dot(a, line) == 0 for a in constraints for line in lines)
    assert all(gcd(*vector) == 1 for vector in rays + lines)

    def up_to_lines(found):
        return sorted(primitive([dot(a, ray) for a in constraints]) for ray in found)

    assert up_to_lines(rays) == up_to_lines(naive_rays(inequalities, equalities + lines, dimension))


@pytest.mark.parametrize("seed", range(40))
def test_slices_have_the_vertices_of_the_definition(seed):
    random = Random(seed)
    n = random.randint(1, 6)
    cuts = [[random.randint(-2, 3) for _ in range(n)] for _ in range(random.randint(1, 5))]
    if seed % 3 == 0:
        cuts.append([-x for x in cuts[0]])

    expected = [
        tuple(Fraction(x, sum(ray)) for x in ray) for ray in naive_rays(units(n) + cuts, [], n)
    ]
    assert slice_vertices(cuts, dimension=n) == sorted(expected)


@pytest.mark.parametrize("seed", range(3))
def test_cube_and_cross_polytope_are_polar_in_any_order(seed):
    n = 7
    corners = [(1, *signs) for signs in product((-1, 1), repeat=n)]
    tips = [(1, *(sign * (i == j) for j in range(n))) for i in range(n) for sign in (-1, 1)]
    for normals, rays in ((corners, tips), (tips, corners)):
        shuffled = Random(seed).sample(normals * 2, 2 * len(normals))
        assert extreme_rays(shuffled, dimension=n + 1) == (sorted(rays), [])


def test_cyclic_polytope_has_as_many_facets_as_the_upper_bound_theorem_says():
    moment_curve = [[t**k for k in range(7)] for t in Random(0).sample(range(16), 16)]
    assert len(extreme_rays(moment_curve, dimension=7).rays) == 16 * comb(13, 3) // 13


def test_doubly_stochastic_matrices_are_mixtures_of_permutations():
    cells = list(product(range(4), repeat=2))
    signs = [[int(cell == other) for other in cells] for cell in cells]
    equal_sums = [[(r == i) - (c == j) for r, c in cells] for i, j in cells]
    rays, lines = extreme_rays(signs, equal_sums, dimension=16)
    assert (len(set(rays)), lines) == (24, [])
    assert all(sorted(ray) == [0] * 12 + [1] * 4 for ray in rays)


def test_a_slice_may_be_one_point_or_empty():
    cycle = [(0, 1, -1), (-1, 0, 1), (1, -1, 0)]
    assert slice_vertices(cycle, dimension=3) == [(Fraction(1, 3),) * 3]
    assert slice_vertices([*cycle, (1, -1, -1)], dimension=3) == []


@pytest.mark.parametrize("seed", range(60))
def test_cuts_on_the_skeleton_give_the_rays_of_the_definition(seed):
    """Short entries make many rays crowded, and an opposite cut flattens the cone."""
    random = Random(seed)
    n, size = random.randint(3, 5), random.choice([1, 2, 9])
    cuts = [[random.randint(-size, size + 1) for _ in range(n)] for _ in range(6)]
    if seed % 4 == 0:
        cuts[3] = [-x for x in cuts[1]]
    skeleton = Skeleton(units(n), list(combinations(range(n), n - 1))[::-1], n, (1,) * n)
    for cut in cuts:
        skeleton.cut(cut)
    assert sorted(skeleton.rays.values()) == naive_rays(units(n) + cuts, [], n)


def test_long_cyclic_polytope_and_its_incidences():
    """By the upper bound theorem n points in four dimensions have n(n - 3)/2 simplicial facets."""
    curve = [[t**k for k in range(5)] for t in Random(0).sample(range(80), 80)]
    assert len(extreme_rays(curve, dimension=5).rays) == 80 * 77 // 2
    labels = incidence(curve, dimension=5).labels
    assert (len(set(labels)), {found.bit_count() for found in labels}) == (80 * 77 // 2, {4})
