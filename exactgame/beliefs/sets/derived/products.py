"""The strong product: the hull of the independent products of two sets' beliefs."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import TypeVar

from exactgame.beliefs.sets.derived.implicit import require_room
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.kinds import Kind
from exactgame.labels import Labels
from exactgame.matrices import Matrix
from exactgame.numbers import Vector

Number = TypeVar("Number", int, Fraction)

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")


class _VertexHull(Hull):
    """A mixture that gave a product of vertices would have to give both of its marginals."""

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        return self._given


def strong_product(first: Kind, second: Kind) -> Hull:
    own, theirs = first.vertices, second.vertices
    size = first.outcomes * second.outcomes
    require_room(len(own) * len(theirs), size, "the product", "merge outcomes with marginal()")
    P, Q = Matrix.of(own), Matrix.of(theirs)
    if P.short_scale and Q.short_scale:
        # Rows sum to their scale, so neither table has a common factor, and nor has the product.
        return _VertexHull(Matrix(_products(P.integers, Q.integers), P.scale * Q.scale))
    return _VertexHull(Matrix.of(_products(own, theirs)))


def _products(
    first: Iterable[Sequence[Number]], second: Iterable[Sequence[Number]]
) -> tuple[tuple[Number, ...], ...]:
    return tuple([tuple([x * y for x in p for y in q]) for p, q in product(first, second)])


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
