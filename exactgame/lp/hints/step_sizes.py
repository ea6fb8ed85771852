"""The lengths of steps and runs in the first-order methods."""

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

# Each run is this much longer than the last: early anchors are poor and are soon replaced.
FIRST_RUN, GROWTH = 12, 1.5
# The norm of a constraint that borders the matrix. Steps of length 1 need a norm below 1.
BORDER = 0.9
# So many steps of power iteration usually come within this factor of the norm.
POWER_STEPS, NORM_MARGIN = 10, 1.05
# Keeps the norm of a zero matrix from being divided by.
TINY = 1e-12


def norm_estimate(matrix: Singles) -> float:
    """The spectral norm by power iteration, raised a little since that approaches from below."""
    vector = np.cos(np.arange(matrix.shape[1], dtype=np.float32) ** 2)
    square = 1.0
    for _ in range(POWER_STEPS):
        vector = matrix.dot(vector / square).dot(matrix)
        square = float(vector.dot(vector)) ** 0.5 + TINY
    return float(NORM_MARGIN * square**0.5)
