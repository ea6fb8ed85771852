"""A nonsingular part of a guessed kernel. Degenerate solutions use more lines than any has."""

import numpy as np

from exactgame.lp.array_types import Doubles, Indices, Mask

# The ridge, a share of the largest square, lets a singular Gram matrix be factored. It adds to the
# squared distances, so only those that are this many times larger count.
RIDGE, CLEARANCE = 1e-13, 1e6


def regular_part(square: Doubles, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
    """The earliest of the `rows` and `columns`, which name the square's, that make a kernel."""
    kept = independent(square.T)
    rows, columns = rows[independent(square[:, kept])], columns[kept]
    return rows[: len(columns)], columns[: len(rows)]


def independent(vectors: Doubles) -> Mask:
    """Which are far from the span of those before, as a Cholesky factor's diagonal shows."""
    gram = vectors @ vectors.T
    ridge = RIDGE * (gram.max(initial=0) or 1)
    gram.flat[:: len(gram) + 1] += ridge
    return np.asarray(np.linalg.cholesky(gram).diagonal() > (CLEARANCE * ridge) ** 0.5)
