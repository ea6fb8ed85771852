"""The generators of a polyhedral cone, by double description on integers and bitsets.

The method is that of Fukuda and Prodon, "Double Description Method Revisited": start from the
whole space and cut it by one half-space after another. Sets of rays, and of cuts, are bitsets.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from operator import mul
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.polytopes.bitsets import bitset, holders, members
from exactgame.polytopes.memory import CANDIDATES, require_room, vector_bytes
from exactgame.polytopes.rays import Ray, crossing, on_most, only_two_on
from exactgame.polytopes.redundancy import touching

# From so many rays on, a cut is quicker on arrays, where the labels of a ray must fit one word.
_MANY_RAYS = 64
_WORD_BITS = 64
# With more cuts, it is quicker on the graph of edges, unless many rays lie on more cuts than they
# must: one in so many, or more.
_CROWDED = 4
# Up to so many rays, trying each is quicker than keeping an index of the rays on each cut.
_FEW_RAYS = 48
# Steps between looks at the clock and at the memory.
_STRIDE = 256


class Generators(NamedTuple):
    """A cone as the non-negative combinations of `rays` plus the span of `lines`.

    Neither list has a redundant member, and every vector has coprime entries. A cone without
    lines has only one such list of rays; otherwise a ray is fixed only up to adding lines.
    """

    rays: list[Ray]
    lines: list[Ray]


class Facets(NamedTuple):
    """A cone as {x: a.x >= 0 for each of `inequalities`, e.x = 0 for each of `equalities`}.

    Neither list has a redundant member, and every vector has coprime entries.
    """

    inequalities: list[Ray]
    equalities: list[Ray]


def facets(rays: Iterable[Sequence[int]], *, dimension: int) -> Facets:
    """The sorted inequalities and equalities of the cone that the rays span.

    They generate the dual cone, which the rays cut out as inequalities.

    >>> facets([(0, 1, 0), (2, 1, 0), (1, 1, 0)], dimension=3)
    Facets(inequalities=[(-1, 2, 0), (1, 0, 0)], equalities=[(0, 0, 1)])
    """
    return Facets(*extreme_rays(rays, dimension=dimension))


def extreme_rays(
    inequalities: Iterable[Sequence[int]],
    equalities: Iterable[Sequence[int]] = (),
    *,
    dimension: int,
) -> Generators:
    """The sorted generators of {x: a.x >= 0 for each inequality a, e.x = 0 for each equality e}.

    The inequalities cut in the order given, which affects the time but not the cone.

    >>> extreme_rays([(1, 0, 0), (-1, 2, 0)], dimension=3)
    Generators(rays=[(0, 1, 0), (2, 1, 0)], lines=[(0, 0, 1)])
    """
    cone, normals = _Cone(dimension), list(inequalities)
    for normal in equalities:
        if not cone.lines:
            break
        cone.take_line_across(normal)
    done = cone.cut_while_small(normals)
    rays = list(cone.rays.values())
    if done < len(normals) <= _WORD_BITS:
        from exactgame.polytopes.batches import finish

        array = finish(rays, normals, done, cone.rank, need_rays=True)[1]
        assert array is not None
        rays = [tuple(row.tolist()) for row in array]
    elif done < len(normals):
        rays = cone.finish_on_skeleton(normals[done:])
    return Generators(sorted(rays), sorted(cone.lines))


class Incidence(NamedTuple):
    """`labels[k]` is the set of inequalities on which extreme ray k lies.

    `ray(k)` is that ray, or None if the search could do without it.
    """

    labels: list[int]
    ray: Callable[[int], Sequence[int] | None]


def incidence(inequalities: Sequence[Sequence[int]], *, dimension: int) -> Incidence:
    """The extreme rays by their labels, which for long numbers is much quicker than by entries.

    >>> sorted(incidence([(1, 0), (0, 1), (-1, 2)], dimension=2).labels)
    [1, 4]
    """
    cone = _Cone(dimension)
    done = cone.cut_while_small(inequalities)
    rays = list(cone.rays.values())
    if len(inequalities) > _WORD_BITS:
        if done < len(inequalities):
            rays = cone.finish_on_skeleton(inequalities[done:])
        touched = touching(rays, inequalities)
        return Incidence(list(map(bitset, touched)), rays.__getitem__)
    if done == len(inequalities):
        return Incidence([cone.labels(number) for number in cone.rays], rays.__getitem__)
    from exactgame.polytopes.batches import finish

    labels, array = finish(rays, inequalities, done, cone.rank, need_rays=False)
    return Incidence(labels, lambda k: None if array is None else array[k].tolist())


class _Cone:
    """The generators of the cuts made so far, and which ray lies on which cut.

    Every line lies on every cut. A cut that removes nothing is not recorded on the rays.
    """

    def __init__(self, dimension: int) -> None:
        require_room(dimension, 8 * dimension, "directions")
        self.lines = units(dimension)
        self.rays: dict[int, Ray] = {}
        self.cuts_through: dict[int, int] = {}
        self.cut_count = 0
        # The inverse of `cuts_through`, kept from the first time that it is needed.
        self.rays_on: list[int] | None = None
        # The cuts that have a number although they removed nothing.
        self.idle: dict[int, Sequence[int]] = {}
        # The cuts that took a line. Their sum is positive on every ray.
        self.independent: list[Sequence[int]] = []
        # The numbers of removed rays are used again, which keeps the sets of rays short.
        self.free_numbers: list[int] = []

    @property
    def rank(self) -> int:
        """That of the cuts: an extreme ray lies on rank - 1 independent ones."""
        return len(self.independent)

    def labels(self, number: int) -> int:
        """The positions of the normals that a ray lies on, if they fit a word."""
        ray, labels = self.rays[number], self.cuts_through[number]
        for cut, normal in self.idle.items():
            if not sum(map(mul, normal, ray)):
                labels |= 1 << cut
        return labels

    def take_line_across(self, normal: Sequence[int]) -> Ray | None:
        """Remove a line with normal.line > 0, and slide all else along it into the hyperplane."""
        heights = [sum(map(mul, normal, line)) for line in self.lines]
        position = next((i for i, height in enumerate(heights) if height), None)
        if position is None:
            return None
        across, rise = self.lines.pop(position), heights.pop(position)
        if rise < 0:
            across, rise = tuple(-x for x in across), -rise
        self.lines = [
            crossing(across, rise, line, height) if height else line
            for line, height in zip(self.lines, heights)
        ]
        for number, ray in self.rays.items():
            if height := sum(map(mul, normal, ray)):
                self.rays[number] = crossing(across, rise, ray, height)
        return across

    def cut_while_small(self, normals: Sequence[Sequence[int]]) -> int:
        """Make the cuts, or stop where another method should take over. Returns how many."""
        fit_a_word = len(normals) <= _WORD_BITS
        for done, normal in enumerate(normals):
            if not (self.rays or self.lines):
                break
            many = len(self.rays) >= _MANY_RAYS
            if many and (fit_a_word or self._mostly_simple()) and self._keeps_lines(normals[done:]):
                return done
            checkpoint(CANDIDATES, len(self.rays))
            self.cut(normal)
            if fit_a_word and self.cut_count == done:
                self.idle[done] = normal
                self._record_cut(())
        return len(normals)

    def finish_on_skeleton(self, normals: Sequence[Sequence[int]]) -> list[Ray]:
        """The rays after these further cuts, which keep the lines."""
        from exactgame.polytopes.skeleton import Skeleton

        cuts = [tuple(members(self.cuts_through[number])) for number in self.rays]
        gauge = tuple(map(sum, zip(*self.independent)))
        skeleton = Skeleton(list(self.rays.values()), cuts, self.rank, gauge)
        for normal in normals:
            skeleton.cut(normal)
        return list(skeleton.rays.values())

    def _mostly_simple(self) -> bool:
        counts = list(map(int.bit_count, self.cuts_through.values()))
        return (len(counts) - counts.count(self.rank - 1)) * _CROWDED < len(counts)

    def _keeps_lines(self, normals: Sequence[Sequence[int]]) -> bool:
        return not any(sum(map(mul, normal, line)) for line in self.lines for normal in normals)

    def cut(self, normal: Sequence[int]) -> None:
        """Keep the part of the cone where normal.x >= 0."""
        if self.lines and (across := self.take_line_across(normal)):
            earlier_cuts = (1 << self.cut_count) - 1 - bitset(self.idle)
            self._record_cut(self.rays)
            self._add_ray(across, earlier_cuts)
            self.independent.append(normal)
            return
        heights = {number: sum(map(mul, normal, ray)) for number, ray in self.rays.items()}
        below = [number for number, height in heights.items() if height < 0]
        if not below:
            return
        above = [number for number, height in heights.items() if height > 0]
        new_cut = 1 << self.cut_count
        crossings = []
        for lost, kept, shared in self._edges(below, above):
            ray = crossing(self.rays[kept], heights[kept], self.rays[lost], heights[lost])
            crossings.append((ray, shared))
            if not len(crossings) % _STRIDE:
                # Each cut takes a bit in the ray's set of cuts, and one in the cut's set of rays.
                size = vector_bytes(len(ray), max(map(abs, ray)).bit_length())
                size += self.cut_count // 3
                require_room(len(self.rays) + len(crossings), size, CANDIDATES)
        self._remove_rays(below)
        self._record_cut([number for number, height in heights.items() if not height])
        for step, (ray, shared) in enumerate(crossings, 1):
            if not step % _STRIDE:
                checkpoint(CANDIDATES, len(self.rays))
            self._add_ray(ray, shared | new_cut)

    def _edges(self, below: list[int], above: list[int]) -> Iterator[tuple[int, int, int]]:
        """The adjacent pairs of a ray below and a ray above, each with the cuts through both.

        Two rays are adjacent when no third lies on all the cuts that they share. That takes
        at least rank - 2 shared cuts, and so many suffice when one of the rays lies on only
        rank - 1, since those are independent.
        """
        needed, cuts_through = self.rank - 2, self.cuts_through
        many = len(above) > _FEW_RAYS
        above_set, every_ray = bitset(above) if many else 0, 0
        for lost in below:
            cuts = cuts_through[lost]
            count = cuts.bit_count()
            spare = count - needed
            candidates: Iterable[int] = above
            if many:
                checkpoint(CANDIDATES, len(self.rays))
                # Sifting takes count * spare operations on sets; the plain way takes one a ray.
                if count * spare < len(above):
                    candidates = on_most(above_set, cuts, spare, self._index())
            for kept in candidates:
                shared = cuts & cuts_through[kept]
                if shared.bit_count() >= needed:
                    if spare > 1:
                        every_ray = every_ray or bitset(self.rays)
                        if not only_two_on(every_ray, shared, self._index()):
                            continue
                    yield lost, kept, shared

    def _index(self) -> list[int]:
        if self.rays_on is None:
            numbers = range(len(self.rays) + len(self.free_numbers))
            self.rays_on = holders([self.cuts_through.get(k, 0) for k in numbers], self.cut_count)
        return self.rays_on

    def _record_cut(self, rays_on_it: Collection[int]) -> None:
        for number in rays_on_it:
            self.cuts_through[number] |= 1 << self.cut_count
        self.cut_count += 1
        if self.rays_on is not None:
            self.rays_on.append(bitset(rays_on_it))

    def _add_ray(self, ray: Ray, cuts: int) -> None:
        number = self.free_numbers.pop() if self.free_numbers else len(self.rays)
        self.rays[number], self.cuts_through[number] = ray, cuts
        if self.rays_on is not None:
            member = 1 << number
            for cut in members(cuts):
                self.rays_on[cut] |= member

    def _remove_rays(self, numbers: list[int]) -> None:
        for number in numbers:
            del self.rays[number], self.cuts_through[number]
        self.free_numbers += numbers
        if self.rays_on is not None:
            others = ~bitset(numbers)
            self.rays_on = [rays & others for rays in self.rays_on]


def units(dimension: int) -> list[Ray]:
    """The unit vectors, which as inequalities say that no entry is negative."""
    zeros = (0,) * dimension
    return [(*zeros[:i], 1, *zeros[i + 1 :]) for i in range(dimension)]
