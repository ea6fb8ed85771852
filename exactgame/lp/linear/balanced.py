"""A square system with lines in unlike units, which would pass for ill conditioning."""

from collections.abc import Callable
from operator import lshift

import numpy as np

from exactgame.lp.linear.lifting import Solutions
from exactgame.lp.linear.words import Integers

Solver = Callable[[Integers, list[int], list[int]], Solutions | None]

# Lifting copes with lines whose lengths differ by this much.
UNEVEN_BITS = 4


def solve_balanced(
    solve: Solver, matrix: Integers, right: list[int], left: list[int]
) -> Solutions | None:
    """What `solve` gives, found with the short lines multiplied by powers of two."""
    matrix, rows = _lengthened(matrix)
    transposed, columns = _lengthened(matrix.T)
    solved = solve(transposed.T, [*map(lshift, right, rows)], [*map(lshift, left, columns)])
    if solved is None:
        return None
    x, y, denominator = solved
    return [*map(lshift, x, columns)], [*map(lshift, y, rows)], denominator


def _lengthened(matrix: Integers) -> tuple[Integers, list[int]]:
    """The matrix with no row much shorter than the longest, and the bits that each has gained."""
    lengths = [int(largest).bit_length() for largest in np.abs(matrix).max(axis=1).tolist()]
    enough = max(lengths) - UNEVEN_BITS
    shifts = [max(enough - length, 0) for length in lengths]
    if any(shifts):
        matrix = matrix * np.array([1 << shift for shift in shifts], matrix.dtype)[:, None]
    return matrix, shifts
