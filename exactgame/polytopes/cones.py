"""The generators of a polyhedral cone, by double description on integers and bitsets.

The method is that of Fukuda and Prodon, "Double Description Method Revisited": start from the
whole space and cut it by one half-space after another. Sets of rays, and of cuts, are bitsets.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import gcd
from operator import mul
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.polytopes.bitsets import bitset, members
from exactgame.polytopes.memory import require_room, vector_bytes

Vector = tuple[int, ...]

# From so many rays on, a cut is quicker on arrays, where the labels of a ray must fit one word.
_MANY_RAYS = 64
_WORD_BITS = 64
# Steps between looks at the clock and at the memory.
_STRIDE = 256


class Generators(NamedTuple):
    """A cone as the non-negative combinations of `rays` plus the span of `lines`.

    Neither list has a redundant member, and every vector has coprime entries. A cone without
    lines has only one such list of rays; otherwise a ray is fixed only up to adding lines.
    """

    rays: list[Vector]
    lines: list[Vector]


class Facets(NamedTuple):
    """A cone as {x: a.x >= 0 for each of `inequalities`, e.x = 0 for each of `equalities`}.

    Neither list has a redundant member, and every vector has coprime entries.
    """

    inequalities: list[Vector]
    equalities: list[Vector]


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
    if done < len(normals):
        from exactgame.polytopes.batches import finish

        array = finish(rays, normals, done, cone.rank, need_rays=True)[1]
        assert array is not None
        rays = [tuple(row.tolist()) for row in array]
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
    if done == len(inequalities):
        return Incidence([labels_of(ray, inequalities) for ray in rays], rays.__getitem__)
    from exactgame.polytopes.batches import finish

    labels, array = finish(rays, inequalities, done, cone.rank, need_rays=False)
    return Incidence(labels, lambda k: None if array is None else array[k].tolist())


def labels_of(ray: Sequence[int], normals: Sequence[Sequence[int]]) -> int:
    """The set of the normals on whose hyperplanes the ray lies."""
    return sum([1 << i for i, normal in enumerate(normals) if not sum(map(mul, normal, ray))])


class _Cone:
    """The generators of the cuts made so far, and which ray lies on which cut.

    Every line lies on every cut. A cut that removes nothing is not recorded.
    """

    def __init__(self, dimension: int) -> None:
        require_room(dimension, 8 * dimension, "directions")
        self.lines = units(dimension)
        self.rays: dict[int, Vector] = {}
        self.cuts_through: dict[int, int] = {}
        self.rays_on: list[int] = []
        # The rank of the cuts: an extreme ray lies on rank - 1 independent ones.
        self.rank = 0
        # The numbers of removed rays are used again, which keeps the sets of rays short.
        self.free_numbers: list[int] = []

    def take_line_across(self, normal: Sequence[int]) -> Vector | None:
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
        """Make the cuts, or stop where arrays should take over. Returns how many are made."""
        fit_a_word = len(normals) <= _WORD_BITS
        for done, normal in enumerate(normals):
            if not (self.rays or self.lines):
                break
            if fit_a_word and len(self.rays) >= _MANY_RAYS and self._keeps_lines(normals[done:]):
                return done
            checkpoint("vertices", len(self.rays))
            self.cut(normal)
        return len(normals)

    def _keeps_lines(self, normals: Sequence[Sequence[int]]) -> bool:
        return not any(sum(map(mul, normal, line)) for line in self.lines for normal in normals)

    def cut(self, normal: Sequence[int]) -> None:
        """Keep the part of the cone where normal.x >= 0."""
        if self.lines and (across := self.take_line_across(normal)):
            earlier_cuts = (1 << len(self.rays_on)) - 1
            self._record_cut(self.rays)
            self._add_ray(across, earlier_cuts)
            self.rank += 1
            return
        heights = {number: sum(map(mul, normal, ray)) for number, ray in self.rays.items()}
        below = [number for number, height in heights.items() if height < 0]
        if not below:
            return
        above = [number for number, height in heights.items() if height > 0]
        new_cut = 1 << len(self.rays_on)
        crossings = []
        for lost, kept, shared in self._edges(below, above):
            ray = crossing(self.rays[kept], heights[kept], self.rays[lost], heights[lost])
            crossings.append((ray, shared))
            if not len(crossings) % _STRIDE:
                # Each cut takes a bit in the ray's set of cuts, and one in the cut's set of rays.
                size = vector_bytes(len(ray), max(map(abs, ray)).bit_length())
                size += len(self.rays_on) // 3
                require_room(len(self.rays) + len(crossings), size, "vertices")
        self._remove_rays(below)
        self._record_cut([number for number, height in heights.items() if not height])
        for step, (ray, shared) in enumerate(crossings, 1):
            if not step % _STRIDE:
                checkpoint("vertices", len(self.rays))
            self._add_ray(ray, shared | new_cut)

    def _edges(self, below: list[int], above: list[int]) -> Iterator[tuple[int, int, int]]:
        """The adjacent pairs of a ray below and a ray above, each with the cuts through both.

        Two rays are adjacent when no third lies on all the cuts that they share. That takes
        at least rank - 2 shared cuts, and so many suffice when one of the rays lies on only
        rank - 1, since those are independent.
        """
        needed = self.rank - 2
        above_set, every_ray = bitset(above), bitset(self.rays)
        for lost in below:
            if len(above) > _MANY_RAYS:
                checkpoint("vertices", len(self.rays))
            cuts = self.cuts_through[lost]
            count = cuts.bit_count()
            spare = count - needed
            # Sifting takes count * spare operations on sets; the plain way takes one a ray.
            sift = count * spare < len(above)
            for kept in self._sift(above_set, cuts, spare) if sift else above:
                shared = cuts & self.cuts_through[kept]
                if shared.bit_count() >= needed and (
                    spare == 1 or self._only_two_on(shared, every_ray)
                ):
                    yield lost, kept, shared

    def _sift(self, rays: int, cuts: int, spare: int) -> Iterator[int]:
        """Those of the rays that lie on all but at most `spare` of the cuts."""
        missing_at_most = [rays] * (spare + 1)
        for cut in members(cuts):
            on_cut = self.rays_on[cut]
            for k in range(spare, 0, -1):
                missing_at_most[k] = missing_at_most[k] & on_cut | missing_at_most[k - 1]
            missing_at_most[0] &= on_cut
        return members(missing_at_most[spare])

    def _only_two_on(self, cuts: int, rays: int) -> bool:
        """Whether just two of the rays lie on all the cuts, given that two do."""
        for cut in members(cuts):
            rays &= self.rays_on[cut]
            if rays.bit_count() == 2:
                return True
        return rays.bit_count() == 2

    def _record_cut(self, rays_on_it: Iterable[int]) -> None:
        new_cut, rays = 1 << len(self.rays_on), 0
        for number in rays_on_it:
            self.cuts_through[number] |= new_cut
            rays |= 1 << number
        self.rays_on.append(rays)

    def _add_ray(self, ray: Vector, cuts: int) -> None:
        number = self.free_numbers.pop() if self.free_numbers else len(self.rays)
        self.rays[number], self.cuts_through[number] = ray, cuts
        member = 1 << number
        for cut in members(cuts):
            self.rays_on[cut] |= member

    def _remove_rays(self, numbers: list[int]) -> None:
        for number in numbers:
            del self.rays[number], self.cuts_through[number]
        self.free_numbers += numbers
        others = ~bitset(numbers)
        self.rays_on = [rays & others for rays in self.rays_on]


def crossing(u: Vector, u_height: int, v: Vector, v_height: int) -> Vector:
    """The combination of u (at a positive height) and v that has height 0 and keeps v's sign."""
    entries = [u_height * y - v_height * x for x, y in zip(u, v)]
    divisor = gcd(*entries)
    return tuple(entries if divisor == 1 else [entry // divisor for entry in entries])


def units(dimension: int) -> list[Vector]:
    """The unit vectors, which as inequalities say that no entry is negative."""
    zeros = (0,) * dimension
    return [(*zeros[:i], 1, *zeros[i + 1 :]) for i in range(dimension)]
