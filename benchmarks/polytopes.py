"""Vertices from inequalities in dimension 10, against pycddlib with GMP."""

import random
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from statistics import geometric_mean

from benchmarks.timing import available, duration, print_table, ratio, timed
from exactgame.polytopes.polytope import Polytope

SIZE = 10
Inequalities = list[tuple[list[int], int | Fraction]]
Vertices = set[tuple[Fraction, ...]]


def families() -> dict[str, Inequalities]:
    rng = random.Random(0)
    # Eleven probabilities between 1/22 and 3/22; the last is 1 minus the others.
    low, high = Fraction(1, 22), Fraction(3, 22)
    intervals: Inequalities = [([1] * SIZE, 1 - low), ([-1] * SIZE, high - 1)]
    for i in range(SIZE):
        unit = [int(i == j) for j in range(SIZE)]
        intervals += [(unit, high), ([-x for x in unit], -low)]
    signs: Inequalities = [([-int(i == j) for j in range(SIZE)], 0) for i in range(SIZE)]
    return {
        "cross-polytope": [(list(normal), 1) for normal in product((-1, 1), repeat=SIZE)],
        "probability intervals": intervals,
        "random": signs + [([rng.randint(1, 100) for _ in range(SIZE)], 100) for _ in range(35)],
    }


def ours(inequalities: Inequalities) -> tuple[tuple[Fraction, ...], ...]:
    return Polytope.from_inequalities(inequalities).vertices


def cdd_vertices(inequalities: Inequalities) -> tuple[float, Vertices]:
    import cdd
    import cdd.gmp

    rows = [[bound, *[-x for x in normal]] for normal, bound in inequalities]

    def convert() -> list[list[Fraction]]:
        matrix = cdd.gmp.matrix_from_array(rows, rep_type=cdd.RepType.INEQUALITY)
        return list(cdd.gmp.copy_generators(cdd.gmp.polyhedron_from_matrix(matrix)).array)

    seconds, generators = timed(convert)
    return seconds, {tuple(row[1:]) for row in generators}


def measure() -> Iterator[tuple[object, ...]]:
    ratios = []
    for name, inequalities in families().items():
        seconds, vertices = timed(partial(ours, inequalities), budget=1)
        compared = ("", "")
        if available("cdd", module=True):
            peer, expected = cdd_vertices(inequalities)
            assert set(vertices) == expected
            ratios.append(peer / seconds)
            compared = duration(peer), ratio(peer, seconds)
        yield name, len(inequalities), len(vertices), duration(seconds), *compared
    if ratios:
        yield "geometric mean", "", "", "", "", ratio(geometric_mean(ratios), 1)


if __name__ == "__main__":
    header = ("Family", "Inequalities", "Vertices", "exactgame", "pycddlib GMP", "Ratio")
    print_table("Vertex enumeration", header, measure())
