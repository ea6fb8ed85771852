"""Double description on the graph of a cone's edges, for many cuts and many rays.

A cut walks down the edges to a ray that it removes, and from there meets only the other such rays
and their neighbours. So it costs what it changes, however large the rest of the cone is.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from operator import mul

from exactgame.budget import checkpoint
from exactgame.polytopes.bitsets import holders
from exactgame.polytopes.memory import CANDIDATES, require_room, vector_bytes
from exactgame.polytopes.rays import Ray, crossing, on_most, only_two_on

Cuts = tuple[int, ...]

# Steps between looks at the clock and at the memory.
_STRIDE = 256


class Skeleton:
    """The extreme rays of a cone whose cuts have this `rank`, with their cuts and neighbours.

    `gauge` is positive on every ray, so that the rays are the vertices of a polytope.
    """

    def __init__(self, rays: Sequence[Ray], cuts: Sequence[Cuts], rank: int, gauge: Ray) -> None:
        self.rays, self.cuts_through = dict(enumerate(rays)), dict(enumerate(cuts))
        self.neighbours: dict[int, list[int]] = {number: [] for number in self.rays}
        self.rank, self.gauge = rank, gauge
        self._ray_numbers, self._cut_numbers = count(len(rays)), count(max(chain(*cuts)) + 1)
        # The face whose edges are still to be found. After the last cut nobody needs them.
        self._unjoined = list(self.rays)

    def cut(self, normal: Sequence[int]) -> None:
        """Keep the part of the cone where normal.x >= 0."""
        checkpoint(CANDIDATES, len(self.rays))
        if self._unjoined:
            self._join(self._unjoined)
            self._unjoined = []
        rays, cuts_through, neighbours = self.rays, self.cuts_through, self.neighbours
        if not rays or (first := self._first_below(normal)) is None:
            return
        new_cut = next(self._cut_numbers)
        heights = {first: sum(map(mul, normal, rays[first]))}
        below, facet = [first], []
        # The rays below are connected, and each ray at height 0 has a neighbour among them.
        for step, lost in enumerate(below, 1):
            ray, cuts = rays.pop(lost), set(cuts_through.pop(lost))
            for other in neighbours.pop(lost):
                height = heights.get(other)
                if height is None:
                    height = heights[other] = sum(map(mul, normal, rays[other]))
                    if height < 0:
                        below.append(other)
                    elif not height:
                        cuts_through[other] += (new_cut,)
                        facet.append(other)
                if height >= 0:
                    neighbours[other].remove(lost)
                if height > 0:
                    new = next(self._ray_numbers)
                    rays[new] = crossing(rays[other], height, ray, heights[lost])
                    cuts_through[new] = (*filter(cuts.__contains__, cuts_through[other]), new_cut)
                    neighbours[new] = [other]
                    neighbours[other].append(new)
                    facet.append(new)
                    if not new % _STRIDE:
                        self._watch(rays[new])
            if not step % _STRIDE:
                checkpoint(CANDIDATES, len(rays))
        self._unjoined = facet

    def _watch(self, ray: Ray) -> None:
        checkpoint(CANDIDATES, len(self.rays))
        # A ray also has its cuts, its neighbours and, while it is new, a key for each edge.
        size = vector_bytes(len(ray), max(map(abs, ray)).bit_length()) + 400 + 80 * self.rank
        require_room(len(self.rays), size, CANDIDATES)

    def _first_below(self, normal: Sequence[int]) -> int | None:
        """From the newest ray, go down in height over gauge. A local minimum is the least."""
        rays, gauge = self.rays, self.gauge
        here = next(reversed(rays))
        height, size = sum(map(mul, normal, rays[here])), sum(map(mul, gauge, rays[here]))
        while height >= 0:
            start = here
            for other in self.neighbours[start]:
                other_height = sum(map(mul, normal, rays[other]))
                if other_height < 0:
                    return other
                other_size = sum(map(mul, gauge, rays[other]))
                if other_height * size < height * other_size:
                    here, height, size = other, other_height, other_size
            if here == start:
                return None
        return here

    def _join(self, face: list[int]) -> None:
        """Add the missing edges among the rays of a face, which no other ray has a say in."""
        lists = [self.neighbours[number] for number in face]
        for i, k in _edges([self.cuts_through[number] for number in face], self.rank):
            if face[k] not in lists[i]:
                lists[i].append(face[k])
                lists[k].append(face[i])


def _edges(rays: Sequence[Cuts], rank: int) -> Iterator[tuple[int, int]]:
    """The positions of the adjacent pairs among all the rays of a face, given by their cuts.

    A ray is simple if it lies on just rank - 1 cuts. Those are independent, so leaving out any one
    gives an edge. Two other rays are adjacent if no third lies on all the cuts that they share.
    """
    bit = {cut: 1 << place for place, cut in enumerate(set(chain.from_iterable(rays)))}
    labels: list[int] = []
    crowded: list[int] = []
    loose_ends: dict[int, int] = {}
    for i, cuts in enumerate(rays):
        if i % _STRIDE == _STRIDE - 1:
            checkpoint("searches for edges", i)
        bits = list(map(bit.__getitem__, cuts))
        labels.append(sum(bits))
        if len(cuts) >= rank:
            crowded.append(i)
            continue
        for edge in map(labels[i].__xor__, bits):
            if (k := loose_ends.setdefault(edge, i)) != i:
                del loose_ends[edge]
                yield i, k
    if not crowded:
        return
    rays_on, every_ray = holders(labels, len(bit)), (1 << len(rays)) - 1
    for i in crowded:
        checkpoint("searches for edges", i)
        spare = len(rays[i]) - (rank - 2)
        sift = len(rays[i]) * spare < len(rays)
        for k in on_most(every_ray, labels[i], spare, rays_on) if sift else range(len(rays)):
            shared = labels[i] & labels[k]
            if shared.bit_count() >= rank - 2 and (
                len(rays[k]) < rank or (k < i and only_two_on(every_ray, shared, rays_on))
            ):
                yield i, k
