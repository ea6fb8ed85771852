"""Best-reply regions, exactly. Nothing here needs Matplotlib."""

from typing import Any

from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector
from exactgame.polytopes.polytope import Polytope


def best_reply_regions(U: Any, *, floats: Floats = None) -> tuple[tuple[Vector, ...], ...]:
    """For each own strategy, the vertices of the set of beliefs to which it is a best reply.

    >>> [len(region) for region in best_reply_regions([[2, 0], [0, 2], [1, 1], [0, 0]])]
    [2, 2, 1, 0]
    """
    rows = Matrix.of(U, "U", floats).integers
    outcomes = range(len(rows[0]))
    non_negative = [([-(j == k) for j in outcomes], 0) for k in outcomes]
    total = [([1] * len(outcomes), 1)]
    regions = []
    for own in rows:
        no_better = [([b - a for a, b in zip(own, rival)], 0) for rival in rows]
        regions.append(Polytope.from_inequalities(non_negative + no_better, total).vertices)
    return tuple(regions)
