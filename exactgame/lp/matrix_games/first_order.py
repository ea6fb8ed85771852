"""Roughly optimal strategies of a matrix game, from products with vectors in single precision.

The method is the primal-dual hybrid gradient with reflection, anchoring and restarts: Lu and Yang,
"Restarted Halpern PDHG for linear programming". It only shortens the simplex method's path.
"""

import numpy as np
from numpy.typing import NDArray

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles

Singles = NDArray[np.float32]

# Each run is this much longer than the last: early anchors are poor and are soon replaced.
FIRST_RUN, GROWTH = 12, 1.5
# The norm of the constraints "weights sum to 1". Steps of length 1 need a norm below 1.
BORDER = 0.9
# So many steps of power iteration usually come within this factor of the norm.
POWER_STEPS, NORM_MARGIN = 10, 1.05
# Keeps the norm of a zero matrix from being divided by.
TINY = 1e-12


def leanings(payoffs: Doubles, steps: int) -> tuple[Doubles, Doubles]:
    """For each row and each column: its weight if it seems played, else minus what it loses."""
    m, n = payoffs.shape
    # On strategies, the means of rows and columns act as linear terms. Taking them out of the
    # matrix lessens its norm, which allows longer steps.
    column_means = payoffs.mean(axis=0)
    mean = column_means.mean()
    row_means = payoffs.mean(axis=1) - mean
    coupling = np.zeros((m + 1, n + 1), np.float32)
    coupling[:m, :n] = payoffs - row_means[:, None] - column_means
    step = 1 / _norm_estimate(coupling)
    coupling *= step
    # The last coordinate of each player is the free multiplier of the other's "weights sum to 1".
    coupling[m, :n], coupling[:m, n] = BORDER / n**0.5, BORDER / m**0.5
    gains = np.append(step * row_means, -BORDER / n**0.5).astype(np.float32)
    costs = np.append(step * (column_means - mean), -BORDER / m**0.5).astype(np.float32)
    floor = np.zeros(m + n + 2, np.float32)
    floor[m] = floor[-1] = -np.inf
    point = np.concatenate([np.full(m, 1 / m), [0], np.full(n, 1 / n), [0]], dtype=np.float32)
    y, x, y_floor, x_floor = point[: m + 1], point[m + 1 :], floor[: m + 1], floor[m + 1 :]

    done, run = 0, FIRST_RUN
    while done < steps:
        anchor = point.copy()
        for k in range(run):
            checkpoint("steps", done + k)
            free_x = x - y @ coupling - costs
            new_x = np.maximum(free_x, x_floor)
            np.subtract(new_x + new_x, x, out=x)
            free_y = y + coupling @ x + gains
            new_y = np.maximum(free_y, y_floor)
            np.subtract(new_y + new_y, y, out=y)
            point -= anchor
            point *= (k + 1) / (k + 2)
            point += anchor
        y[:], x[:] = new_y, new_x
        done, run = done + run, int(run * GROWTH)
    row, column = (np.where(z > 0, z, z / step)[:-1].astype(float) for z in (free_y, free_x))
    return row, column


def _norm_estimate(matrix: Singles) -> float:
    """The spectral norm by power iteration, raised a little since that approaches from below."""
    vector = np.cos(np.arange(matrix.shape[1], dtype=np.float32) ** 2)
    square = 1.0
    for _ in range(POWER_STEPS):
        vector = (matrix @ (vector / square)) @ matrix
        square = float(np.linalg.norm(vector.astype(float))) + TINY
    return float(NORM_MARGIN * square**0.5)
