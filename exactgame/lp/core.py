"""The dense block that sparse elimination leaves, solved by FLINT."""

from collections.abc import Mapping, Sequence
from typing import Any

from flint import fmpq, fmpz_mat, nmod_mat

from exactgame.lp.scaled import cleared, dense_matrix, over_common_denominator

# Vectors that are independent modulo a prime are independent. This one is 2^30 - 35: quick, and
# large enough that the converse seldom fails, in which case only a proposed basis is spoilt.
PRIME = 1_073_741_789


class DenseCore:
    """A nonsingular square block of the given matrix, on `rows` and `columns`.

    It is the whole matrix if the caller knows that to be `nonsingular`.
    """

    def __init__(
        self, matrix: Mapping[int, Mapping[int, Any]], columns: Sequence[int], nonsingular: bool
    ) -> None:
        integral = {i: cleared(row) for i, row in matrix.items()}
        self.rows, self.columns = list(matrix), list(columns)
        self._block = dense_matrix((row for row, _ in integral.values()), columns)
        if not nonsingular:
            residues = nmod_mat(self._block, PRIME)
            if not len(self.rows) == len(columns) == residues.rank():
                self.rows = [self.rows[k] for k in _independent_columns(residues.transpose())]
                self.columns = [columns[k] for k in _independent_columns(residues)]
                self._block = dense_matrix((integral[i][0] for i in self.rows), self.columns)
        self._scales = [integral[i][1] for i in self.rows]

    def solve(self, right: Sequence[fmpq]) -> list[fmpq]:
        """The x with `block x = right`."""
        return _solve(self._block, [b * scale for b, scale in zip(right, self._scales)])

    def solve_transposed(self, right: Sequence[fmpq]) -> list[fmpq]:
        """The y with `y block = right`."""
        solution = _solve(self._block.transpose(), right)
        return [y * scale for y, scale in zip(solution, self._scales)]


def _solve(block: fmpz_mat, right: Sequence[fmpq]) -> list[fmpq]:
    if not any(right):
        return list(right)
    # Left to itself, FLINT would multiply the long denominators of the right side into the block.
    numerators, denominator = over_common_denominator(right)
    solution: list[fmpq] = block.solve(fmpz_mat(len(right), 1, numerators)).entries()
    return solution if denominator == 1 else [entry / denominator for entry in solution]


def _independent_columns(matrix: nmod_mat) -> list[int]:
    """The pivot columns of the echelon form: a basis of the column space."""
    echelon, rank = matrix.rref()
    pivots: list[int] = []
    for column in range(matrix.ncols()):
        if len(pivots) < rank and int(echelon[len(pivots), column]):
            pivots.append(column)
    return pivots
