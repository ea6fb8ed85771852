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
    even_row, even_column = np.full(m, 1 / m), np.full(n, 1 / n)
    column_means = even_row @ payoffs
    mean = column_means @ even_column
    row_means = payoffs @ even_column - mean
    coupling = np.zeros((m + 1, n + 1), np.float32)
    coupling[:m, :n] = payoffs - row_means[:, None] - column_means
    step = 1 / _norm_estimate(coupling)
    coupling *= step
    # The last coordinate of each player is the free multiplier of the other's "weights sum to 1".
    coupling[m, :n], coupling[:m, n] = BORDER / n**0.5, BORDER / m**0.5
    point, drift, floor, free, new = np.zeros((5, m + n + 2), np.float32)
    (y, x), (y_drift, x_drift), (y_floor, x_floor), (free_y, free_x), (new_y, new_x) = (
        (vector[: m + 1], vector[m + 1 :]) for vector in (point, drift, floor, free, new)
    )
    y[:m], y_drift[:m], y_drift[m] = even_row, step * row_means, -BORDER / n**0.5
    x[:n], x_drift[:n], x_drift[n] = even_column, step * (mean - column_means), BORDER / m**0.5
    floor[m] = floor[-1] = -np.inf

    done, run = 0, FIRST_RUN
    while done < steps:
        # A last run too short to be of use is joined to this one.
        run = run if steps - done >= 2 * run else steps - done
        anchor = point.copy()
        for k in range(run):
            checkpoint("steps", done + k)
            np.add(point, drift, free)
            free_x -= y.dot(coupling)
            np.maximum(free_x, x_floor, out=new_x)
            np.subtract(new_x + new_x, x, x)
            free_y += coupling.dot(x)
            np.maximum(free_y, y_floor, out=new_y)
            np.subtract(new_y + new_y, y, y)
            point -= anchor
            point *= (k + 1) / (k + 2)
            point += anchor
        point[:] = new
        done, run = done + run, int(run * GROWTH)
    leaning = np.where(free > 0, free, free / step).astype(float)
    return leaning[:m], leaning[m + 1 : -1]


def _norm_estimate(matrix: Singles) -> float:
    """The spectral norm by power iteration, raised a little since that approaches from below."""
    vector = np.cos(np.arange(matrix.shape[1], dtype=np.float32) ** 2)
    square = 1.0
    for _ in range(POWER_STEPS):
        vector = matrix.dot(vector / square).dot(matrix)
        square = float(vector.dot(vector)) ** 0.5 + TINY
    return float(NORM_MARGIN * square**0.5)
