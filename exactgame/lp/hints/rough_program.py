"""A roughly optimal point and prices of a dense program, in single precision.

The method is that of `matrix_games.first_order`, with bounds on both sides and with the primal
weight of Applegate and others, "Practical large-scale linear programming using primal-dual hybrid
gradient". It only shortens the simplex method's path.
"""

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.hints.step_sizes import BORDER, FIRST_RUN, GROWTH, TINY, Singles, norm_estimate


def rough_solution(
    A: Doubles, gains: Doubles, lower: Doubles, upper: Doubles, steps: int
) -> tuple[Doubles, Doubles]:
    """The value and the reduced gain of each variable (x, A x), in units that make them alike."""
    m, n = A.shape
    coupling = _bordered(A)
    step = 1 / norm_estimate(coupling)
    coupling *= step
    pull = np.append(gains * step, 0)
    x_low, x_high = np.append(lower[:n], -np.inf), np.append(upper[:n], np.inf)
    r_low, r_high = np.append(lower[n:] * step, 0), np.append(upper[n:] * step, 0)
    point = np.zeros(n + m + 2, np.float32)
    x, y = point[: n + 1], point[n + 1 :]
    # Values are measured in a unit that lets them move about as far as the prices y do.
    sides = np.concatenate([r_low, r_high])
    unit = (np.linalg.norm(sides[np.isfinite(sides)]) or 1) / (np.linalg.norm(pull) or 1)
    x[:] = x.clip(x_low / unit, x_high / unit)
    done, run = 0, FIRST_RUN
    while True:
        c, low, high, floor, cap = (
            part.astype(np.float32)
            for part in (pull, x_low / unit, x_high / unit, r_low / unit, r_high / unit)
        )
        anchor = point.copy()
        for k in range(run):
            checkpoint("steps", done + k)
            free_x = x + c - y @ coupling
            new_x = np.minimum(np.maximum(free_x, low), high)
            np.subtract(new_x + new_x, x, out=x)
            free_r = y + coupling @ x
            r = np.minimum(np.maximum(free_r, floor), cap)
            new_y = free_r - r
            np.subtract(new_y + new_y, y, out=y)
            point -= anchor
            point *= (k + 1) / (k + 2)
            point += anchor
        x[:], y[:] = new_x, new_y
        done, run = done + run, int(run * GROWTH)
        if done >= steps:
            break
        anchor -= point
        moves = np.linalg.norm(anchor[: n + 1]), np.linalg.norm(anchor[n + 1 :])
        if min(moves) > 0:
            change = float(moves[0] / moves[1]) ** 0.5
            unit *= change
            x /= change
    values = np.append(new_x[:n], r[:m] / step).astype(float) * unit
    return values, np.append((free_x - new_x)[:n] / step, new_y[:m]).astype(float) * unit


def _bordered(A: Doubles) -> Singles:
    """A as `rest + left right`, with a last row that makes a free last column equal `right . x`.

    Entries of one sign have one singular value far above the rest, which would shorten the steps.
    """
    m, n = A.shape
    right = np.ones(n)
    for _ in range(3):
        right = (A @ right) @ A
        right /= np.linalg.norm(right) + TINY
    left = A @ right
    size = np.linalg.norm(left) + TINY
    coupling = np.zeros((m + 1, n + 1), np.float32)
    coupling[:m, :n] = A - np.outer(left, right)
    border = min(BORDER * norm_estimate(coupling), size)
    coupling[:m, n], coupling[m, :n] = left * (border / size), right * border
    coupling[m, n] = -(border**2) / size
    return coupling
