"""Points that are shown extreme by a gamble at which they alone are best.

Floats propose the gambles, by Gilbert, "An iterative procedure for computing the minimum of a
quadratic form on a convex set". Exact arithmetic decides whether each serves.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from exactgame.budget import checkpoint
from exactgame.lp.hints.guessing import guessing
from exactgame.lp.linear.words import integers, product_is_nonnegative
from exactgame.matrix_input import Rows
from exactgame.numbers import dot

# The cloud is about 1 wide. Smaller widths and leads than this are rounding noise.
NOISE = 1e-9
# So many steps cost a point far less than the program that they may save.
STEPS = 200
# Points whose gambles are sought together. Their products with all others should fit the cache.
BATCH = 128
# The gambles are rounded to integers of this length.
BITS = 30


def exposed(points: Rows) -> set[int]:
    """The places of some extreme points, usually of nearly all."""
    found: set[int] = set()
    with guessing():
        found.update(_exposed(points))
    return found


def _exposed(points: Rows) -> Iterator[int]:
    totals = list(map(sum, points))
    cloud = np.array([[mass / total for mass in point] for point, total in zip(points, totals)])
    cloud -= cloud.mean(axis=0)
    # The steps are longest when the cloud is equally wide in every direction.
    _, widths, axes = np.linalg.svd(cloud, full_matrices=False)
    wide = widths > NOISE * widths[0] + np.finfo(float).tiny ** 0.5
    rounding = axes[wide].T / widths[wide]
    exact = integers(points)
    for start in range(0, len(points), BATCH):
        checkpoint("points", start)
        places = np.arange(start, min(start + BATCH, len(points)))
        for place, direction in _directions(cloud @ rounding, places):
            payoffs = rounding @ direction
            gamble = [round(x) for x in (payoffs / np.abs(payoffs).max() * 2**BITS).tolist()]
            # Under these gains the point expects at least 1, and no other may expect above 0.
            bar = dot(gamble, points[place]) // totals[place] - 1
            others = np.delete(exact, place, axis=0)
            if product_is_nonnegative(others, [bar - payoff for payoff in gamble]):
                yield place


def _directions(
    cloud: NDArray[np.float64], places: NDArray[np.intp]
) -> Iterator[tuple[int, NDArray[np.float64]]]:
    """Move a mixture of the others towards each point, until the gap between them exposes it."""
    gaps = cloud[places]
    for _ in range(STEPS):
        heights, each = gaps @ cloud.T, np.arange(len(places))
        own = heights[each, places]
        heights[each, places] = -np.inf
        rivals = heights.argmax(axis=1)
        won = own > heights[each, rivals] + NOISE
        yield from zip(places[won].tolist(), gaps[won])
        places, gaps, rivals = places[~won], gaps[~won], rivals[~won]
        if not len(places):
            return
        ways = cloud[rivals] - cloud[places] + gaps
        shares = (ways * gaps).sum(axis=1) / ((ways * ways).sum(axis=1) + NOISE**2)
        gaps = gaps - shares.clip(0, 1)[:, None] * ways
