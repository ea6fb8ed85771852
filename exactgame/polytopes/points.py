"""Rays as rational points."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.numbers import Vector, unscaled
from exactgame.polytopes.memory import require_room, vector_bytes

# Numerators, and a positive denominator.
Scaled: TypeAlias = tuple[Sequence[int], int]


def in_point_order(rays: Sequence[Scaled]) -> list[Scaled]:
    """Sorted as their points are, lexicographically, without comparing fractions."""
    if len(rays) < 2:
        return list(rays)
    bits = max(denominator for _, denominator in rays).bit_length()
    # The ray stays, and its point has an object and two integers for each entry.
    require_room(len(rays), 2 * vector_bytes(len(rays[0][0]), 2 * bits), "vertices")

    def position(ray: Scaled) -> list[int]:
        """Unequal entries differ by more than 4^-bits, so these integers keep their order."""
        numerators, denominator = ray
        return [(numerator << 2 * bits) // denominator for numerator in numerators]

    return sorted(rays, key=position)


def points(rays: Sequence[Scaled]) -> list[Vector]:
    if len(rays) < 16:  # too few to repay a cache
        return [unscaled(*ray) for ray in rays]
    fraction = lru_cache(maxsize=4096)(Fraction)  # a regular polytope has few distinct entries
    found: list[Vector] = []
    for numerators, denominator in rays:
        found.append(tuple([fraction(numerator, denominator) for numerator in numerators]))
        if not len(found) % 1024:
            checkpoint("vertices", len(found))
    return found
