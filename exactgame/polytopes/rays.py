"""What every form of double description does with integer vectors and sets of rays."""

from collections.abc import Iterator, Sequence
from math import gcd

from exactgame.polytopes.bitsets import members

Ray = tuple[int, ...]


def crossing(u: Ray, u_height: int, v: Ray, v_height: int) -> Ray:
    """The combination of u (at a positive height) and v that has height 0 and keeps v's sign."""
    entries = [u_height * y - v_height * x for x, y in zip(u, v)]
    divisor = gcd(*entries)
    return tuple(entries if divisor == 1 else [entry // divisor for entry in entries])


def on_most(rays: int, cuts: int, spare: int, rays_on: Sequence[int]) -> Iterator[int]:
    """Those of the rays that lie on all but at most `spare` of the cuts."""
    missing_at_most = [rays] * (spare + 1)
    for cut in members(cuts):
        on_cut = rays_on[cut]
        for k in range(spare, 0, -1):
            missing_at_most[k] = missing_at_most[k] & on_cut | missing_at_most[k - 1]
        missing_at_most[0] &= on_cut
    return members(missing_at_most[spare])


def only_two_on(rays: int, cuts: int, rays_on: Sequence[int]) -> bool:
    """Whether just two of the rays lie on all the cuts, given that two do."""
    for cut in members(cuts):
        rays &= rays_on[cut]
        if rays.bit_count() == 2:
            return True
    return rays.bit_count() == 2
