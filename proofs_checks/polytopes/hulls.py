"""That some of the given points are exactly the vertices of their hull."""

from operator import mul

from proofs_checks.algebra import mix, scaled
from proofs_checks.reading import Field, Matrix


def require_hull(given: Matrix, vertices: Matrix, listed: Field, proof: Field) -> None:
    normals, mixtures = proof.fields("normals", "mixtures")
    known = set(map(tuple, vertices))
    listed.require(known <= set(map(tuple, given)), "a vertex is not among the points")
    ratios = list(map(scaled, vertices))
    for (v, unit), normal in zip(ratios, normals.items(len(vertices)), strict=True):
        a, _ = scaled(normal.vector(len(v)))
        own = sum(map(mul, a, v))
        as_high = sum(sum(map(mul, a, u)) * unit >= own * scale for u, scale in ratios)
        normal.require(as_high == 1, "the vertex is not alone the highest")
    inner = [point for point in given if tuple(point) not in known]
    for point, mixture in zip(inner, mixtures.items(len(inner)), strict=True):
        among, weights = mixture.fields("vertices", "weights")
        used = [vertices[k] for k in among.indices(len(vertices))]
        mixture.require(mix(weights.distribution(len(used)), used) == point, "it is another point")
