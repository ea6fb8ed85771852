"""The strong product: the hull of the independent products of two sets' beliefs."""

import re
from itertools import product

from exactgame.beliefs.sets.derived.implicit import require_room
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.kinds import Kind
from exactgame.labels import Labels
from exactgame.matrices import Matrix

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")


def strong_product(first: Kind, second: Kind) -> Hull:
    own, theirs = first.vertices, second.vertices
    size = first.outcomes * second.outcomes
    require_room(len(own) * len(theirs), size, "the product", "merge outcomes with marginal()")
    points = tuple(tuple([x * y for x in p for y in q]) for p, q in product(own, theirs))
    hull = Hull(Matrix.of(points))
    # A mixture that gave a product of vertices would have to give both of its marginals.
    hull.vertices = points
    return hull


def pair_labels(own: Labels | None, theirs: Labels | None, sizes: tuple[int, int]) -> Labels | None:
    """The text of each pair, so that a tuple such as ("heads", 6) finds its outcome."""
    if own is None and theirs is None:
        return None
    sides = (
        [int(label) if _WHOLE.fullmatch(label) else label for label in side]
        if side
        else range(size)
        for side, size in zip((own, theirs), sizes)
    )
    return tuple(map(str, product(*sides)))
