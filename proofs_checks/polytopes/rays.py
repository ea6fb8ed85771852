"""That some points are exactly the extreme rays of {x: c.x >= 0 for each cut c}.

Points and cuts play the same part: each gives a face of the cone that the others span.
"""

from collections.abc import Sequence
from functools import reduce
from math import gcd
from operator import and_, mul

from proofs_checks.algebra import scaled
from proofs_checks.rank import rank_modulo
from proofs_checks.reading import Field, Matrix, Vector


def require_extreme_rays(given: Matrix, points: Matrix, listed: Field, proof: Field) -> None:
    """There is at least one point."""
    cuts, rays = list(map(whole, given)), list(map(whole, points))
    multipliers, modulus, side, flag, simplices = proof.fields(
        "multipliers", "modulus", "simplices_of", "flag", "simplices"
    )
    cuts_at: list[set[int]] = [set() for _ in rays]
    rays_on: list[set[int]] = [set() for _ in cuts]
    for k, ray in enumerate(rays):
        for i, cut in enumerate(cuts):
            height = sum(map(mul, cut, ray))
            listed.require(height >= 0, "a point is outside the set")
            if not height:
                cuts_at[k].add(i)
                rays_on[i].add(k)

    equations = [cuts[i] for i in always_tight(cuts, multipliers)]
    dimension = len(rays[0]) - rank_modulo(equations, modulus)  # at least that of the cone
    if side.choice("cuts", "vertices") == "cuts":
        _require_all_facets(cuts_at, len(cuts), flag.items(dimension), simplices)
    else:
        _require_all_facets(rays_on, len(rays), flag.items(dimension), simplices)

    # The points span the cone. So one is extreme unless another shares its least face.
    holders, everyone = list(map(_bits, rays_on)), 2 ** len(rays) - 1
    for k, tight in enumerate(cuts_at):
        alone = reduce(and_, (holders[i] for i in tight), everyone) == 1 << k
        listed.require(alone, "a point is repeated, or is no vertex")


def whole(vector: Vector) -> list[int]:
    """The positive multiple with coprime whole entries."""
    entries, _ = scaled(vector)
    divisor = gcd(*entries) or 1
    return [entry // divisor for entry in entries]


def always_tight(cuts: Sequence[Sequence[int]], multipliers: Field) -> list[int]:
    """Terms that are not negative, and sum to 0, are all 0."""
    y, _ = scaled(multipliers.vector(len(cuts)))
    multipliers.require(min(y) >= 0, "a weight is negative")
    sums = (sum(map(mul, y, column)) for column in zip(*cuts))
    multipliers.require(not any(sums), "the cuts do not cancel")
    return [i for i, weight in enumerate(y) if weight]


def _require_all_facets(
    faces: list[set[int]], size: int, flag: list[Field], simplices: Field
) -> None:
    """Each facet of the cone of `size` generators is among the `faces`, as sets of generators.

    The simplices form a cycle modulo 2 in the cone's boundary. So they cover all of its generic
    points equally often modulo 2, and those near the flag an odd number of times.
    """
    levels, remaining = [], set(range(size))
    for step in flag:
        face = faces[step.index(len(faces))]
        levels.append(remaining - face)
        step.require(levels[-1], "the flag does not descend")
        remaining &= face

    ridges: set[int] = set()
    at_flag = 0
    for face, group in zip(faces, simplices.items(len(faces)), strict=True):
        for stated in group.each():
            simplex = stated.indices(size)
            stated.require(len(simplex) == len(flag) - 1, "the simplex has the wrong size")
            stated.require(face.issuperset(simplex), "the simplex is not in this face")
            stated.require(len(face) < size, "this face is the whole cone")
            stated.require(remaining.isdisjoint(simplex), "the simplex has a zero generator")
            members = _bits(simplex)
            ridges ^= {members - (1 << generator) for generator in simplex}
            at_flag += not any(level.isdisjoint(simplex) for level in levels[1:])
    simplices.require(not ridges, "the simplices leave a gap")
    simplices.require(at_flag % 2, "the simplices do not cover the flag")


def _bits(members: Sequence[int] | set[int]) -> int:
    return sum(1 << member for member in members)
