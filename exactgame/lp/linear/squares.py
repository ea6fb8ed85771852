"""A square integer system, solved by FLINT."""

from collections.abc import Sequence
from typing import Any

from flint import fmpz_mat

from exactgame.matrix_input import Rows


def solve_square(matrix: Rows, side: Sequence[int]) -> tuple[list[int], int] | None:
    """x and the least d > 0 with matrix x = d side. None if the matrix is singular."""
    try:
        solution: Any = fmpz_mat(matrix).solve(fmpz_mat(len(side), 1, side))
    except ZeroDivisionError:
        return None
    numerators, denominator = solution.numer_denom()
    return list(map(int, numerators.entries())), int(denominator)
