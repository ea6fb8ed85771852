"""Roughly optimal strategies of a matrix game, from products with vectors in single precision.

The method is the primal-dual hybrid gradient with reflection, anchoring and restarts: Lu and Yang,
"Restarted Halpern PDHG for linear programming". It only shortens the simplex method's path.
"""

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.hints.step_sizes import BORDER, FIRST_RUN, GROWTH, Singles, norm_estimate


def leanings(payoffs: Singles, steps: int) -> tuple[Doubles, Doubles]:
    """For each row and each column: its weight if it seems played, else minus what it loses."""
    m, n = payoffs.shape
    # On strategies, the means of rows and columns act as linear terms. Taking them out of the
    # matrix lessens its norm, which allows longer steps.
    even_row, even_column = np.full(m, 1 / m, np.float32), np.full(n, 1 / n, np.float32)
    column_means = even_row @ payoffs
    mean = column_means @ even_column
    row_means = payoffs @ even_column - mean
    coupling = np.zeros((m + 1, n + 1), np.float32)
    np.subtract(payoffs, column_means, coupling[:m, :n])
    coupling[:m] -= row_means[:, None]
    coupling[:, n] = 0
    step = 1 / norm_estimate(coupling)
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
