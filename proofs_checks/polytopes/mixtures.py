"""That some distributions are exactly the vertices of {w a distribution with C w >= 0}."""

from fractions import Fraction
from itertools import product

from proofs_checks.algebra import scaled, support
from proofs_checks.reading import Field, Matrix


def require_vertices(C: Matrix, points: Matrix, listed: Field, proof: Field) -> None:
    listed.require(points, "no vertex is listed")
    size = len(points[0])
    if proof.value != {}:
        from proofs_checks.polytopes.rays import require_extreme_rays

        zero, one = Fraction(0), Fraction(1)
        units = [[one if j == k else zero for j in range(size)] for k in range(size)]
        require_extreme_rays(units + C, points, listed, proof)
    elif C:
        _require_exchanges(_intervals(C, proof), points, listed)
    else:
        pure = sorted(map(support, points)) == [[j] for j in range(size)]
        listed.require(pure, "these are not the unit vectors")


def _intervals(C: Matrix, proof: Field) -> Matrix:
    """The least and the greatest weights, where each row bounds just one."""
    size = len(C[0])
    low, high = [Fraction(0)] * size, [Fraction(1)] * size
    for row in C:
        common = sorted(row)[size // 2]
        others = [j for j in range(size) if row[j] != common]
        proof.require(len(others) == 1, "a constraint is no bound on one weight")
        (j,) = others
        bound = common / (common - row[j])  # the row says: common + (row[j] - common) w[j] >= 0
        if row[j] > common:
            low[j] = max(low[j], bound)
        else:
            high[j] = min(high[j], bound)
    return [low, high]


def _require_exchanges(bounds: Matrix, points: Matrix, listed: Field) -> None:
    """Each edge from a listed vertex ends at a listed one. The graph of edges is connected."""
    size = len(points[0])
    entries, _ = scaled([entry for row in bounds + points for entry in row])
    low, high, *rows = (tuple(entries[k : k + size]) for k in range(0, len(entries), size))
    known = set(rows)
    listed.require(len(known) == len(rows), "a point is repeated")
    for w in rows:
        inside = all(low[j] <= w[j] <= high[j] for j in range(size))
        listed.require(inside, "a point is outside the set")
        givers = {j for j in range(size) if w[j] > low[j]}
        takers = {j for j in range(size) if w[j] < high[j]}
        free = givers & takers
        listed.require(len(free) <= 1, "a point is no vertex")
        edges = (
            [*product(free, takers), *product(givers, free)] if free else product(givers, takers)
        )
        for i, j in edges:
            end, mass = list(w), min(w[i] - low[i], high[j] - w[j])
            end[i] -= mass
            end[j] += mass
            listed.require(tuple(end) in known, "a vertex is missing")
