"""The boundary of a cone in simplices, from which generator lies on which face alone.

This is the pulling triangulation: a face is the join of its first generator with the facets that
miss it. Faces are bitsets of generators, and the rank of a face is the dimension of its span.
"""

from collections.abc import Iterator, Sequence

from exactgame.budget import checkpoint
from exactgame.polytopes.bitsets import holders, members
from exactgame.polytopes.rays import on_most

# Faces within faces, which the interpreter's stack must hold.
_DEEPEST = 300


class TooMany(Exception):
    pass


class Boundary:
    """The `facets` of a cone of this `rank`, none repeated, over `size` extreme generators."""

    def __init__(self, facets: Sequence[int], size: int, rank: int) -> None:
        self.facets, self.rank = facets, rank
        self._through = holders(facets, size)
        # Of each face that is no simplex: its number of simplices, and the facets that it joins.
        self._pulled: dict[int, tuple[int, list[int]]] = {}

    def count(self, most: int) -> int:
        """The number of simplices. Raises `TooMany` as soon as it passes `most`."""
        total, rank = 0, self.rank - 1
        for facet in self.facets:
            near: list[int] = []
            if (excess := facet.bit_count() - rank) > 0:
                found = on_most((1 << len(self.facets)) - 1, facet, excess + 1, self._through)
                near = [self.facets[k] for k in found]
            total += self._count(facet, rank, near, most - total)
            if total > most:
                raise TooMany
        return total

    def _count(self, face: int, rank: int, siblings: list[int], most: int) -> int:
        if face.bit_count() == rank:
            return 1
        if face not in self._pulled:
            checkpoint("faces", len(self._pulled))
            if self.rank - rank > _DEEPEST:
                raise TooMany
            meets = {face & other for other in siblings} - {face}
            facets = maximal([meet for meet in meets if meet.bit_count() >= rank - 1])
            far, total = [facet for facet in facets if not facet & face & -face], 0
            for facet in far:
                total += self._count(facet, rank - 1, facets, most - total)
                if total > most:
                    raise TooMany
            self._pulled[face] = total, far
        return self._pulled[face][0]

    def simplices(self, face: int) -> Iterator[list[int]]:
        """Those of a face that was counted."""
        pending = [(0, face)]
        while pending:
            apexes, rest = pending.pop()
            if rest in self._pulled:
                pending += [(apexes | rest & -rest, far) for far in self._pulled[rest][1]]
            else:
                yield list(members(apexes | rest))


def maximal(sets: Sequence[int]) -> list[int]:
    """Those that lie within no other, each once."""
    found: list[int] = []
    for bits in sorted(sets, key=int.bit_count, reverse=True):
        if bits not in map(bits.__and__, found):
            found.append(bits)
    return found


def flag(facets: Sequence[int], size: int) -> list[int]:
    """The places of facets that cut the cone down, one rank at a time, to nothing."""
    face, places = (1 << size) - 1, []
    while any(face & ~facet for facet in facets):
        sizes = [(face & facet).bit_count() if face & ~facet else -1 for facet in facets]
        places.append(sizes.index(max(sizes)))
        face &= facets[places[-1]]
    return places
