"""Best-reply regions, exactly. Nothing here needs Matplotlib."""

from typing import Any

from exactgame.beliefs.replies.envelope import envelope_cuts
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, dot, normalised
from exactgame.polytopes.cones import extreme_rays


def best_reply_regions(U: Any, *, floats: Floats = None) -> tuple[tuple[Vector, ...], ...]:
    """For each own strategy, the vertices of the set of beliefs to which it is a best reply.

    >>> [len(region) for region in best_reply_regions([[2, 0], [0, 2], [1, 1], [0, 0]])]
    [2, 2, 1, 0]
    """
    walls, roofs = envelope_cuts(Matrix.of(U, "U", floats).integers, ())
    rays = extreme_rays([*walls, *roofs], dimension=len(roofs[0])).rays
    corners = sorted((normalised(ray[:-1]), ray) for ray in rays if any(ray[:-1]))
    return tuple(tuple([q for q, ray in corners if not dot(roof, ray)]) for roof in roofs)
