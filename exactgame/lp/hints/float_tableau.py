"""The lexicographic pivoting of `Tableau` in floating point. It only proposes bases."""

from typing import Any

import numpy as np

from exactgame.lp.array_types import Doubles

# With entries of about 1, differences below this are taken for rounding error.
NOISE = 1e-10


class FloatTableau:
    """The equations `x[basic[i]] + sum(rows[i, j] * x[nonbasic[j]]) = rows[i, -1]`."""

    def __init__(self, rows: Doubles) -> None:
        height, columns = rows.shape[0], rows.shape[1] - 1
        self.rows = rows.copy()
        self.nonbasic = list(range(columns))
        self.basic = list(range(columns, columns + height))

    def lexicographic_leaving(self, entering: int) -> int:
        """Raises FloatingPointError if rounding has left nothing that blocks."""
        speeds = self.rows[:, self.nonbasic.index(entering)]

        def least(tied: Any, k: int) -> Any:
            steps = self.rows[:, k][tied] / speeds[tied]
            return tied[steps <= steps[steps.argmin()] + NOISE]

        tied = (speeds > NOISE).nonzero()[0]
        tied = least(tied, -1) if len(tied) else tied
        slack = len(self.nonbasic)
        while len(tied) > 1:
            if slack in self.nonbasic:
                tied = least(tied, self.nonbasic.index(slack))
            else:
                tied = tied[tied != self.basic.index(slack)]
            slack += 1
        if not len(tied):
            raise FloatingPointError
        return self.basic[int(tied[0])]

    def pivot(self, entering: int, leaving: int) -> None:
        rows = self.rows
        i, j = self.basic.index(leaving), self.nonbasic.index(entering)
        self.basic[i], self.nonbasic[j] = entering, leaving
        factors = rows[:, j, None].copy()
        rows[:, j], rows[i, j] = 0, 1
        pivot_row = rows[i] / factors[i]
        rows -= np.dot(factors, pivot_row[None])
        rows[i] = pivot_row
