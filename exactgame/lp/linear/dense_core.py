"""The dense block that sparse elimination leaves, solved by FLINT."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat, nmod_mat

from exactgame.budget import checkpoint

# Vectors that are independent modulo a prime are independent. This one is 2^30 - 35: quick, and
# large enough that the converse seldom fails, in which case only a proposed basis is spoilt.
PRIME = 1_073_741_789
# From this share of non-zeros on, FLINT's dense routines beat a Python loop that skips the zeros,
# and a dense copy takes no more memory than the dictionaries do.
DENSE_SHARE = 0.25
# Below this many non-zeros, building a FLINT matrix costs more than it saves.
DENSE_ENTRIES = 100
# Fitted to FLINT's times on cores of 60 to 400 rows.
SHORT_SPEED, WORD_BITS = 5, 64


def is_dense(rows: Collection[Collection[int]], width: int) -> bool:
    """Whether FLINT should hold the matrix with these sparse rows."""
    return sum(map(len, rows)) >= max(DENSE_ENTRIES, DENSE_SHARE * len(rows) * width)


class DenseCore:
    """A nonsingular square block of the given matrix, on `rows` and `columns`.

    It is the whole matrix if the caller knows that to be `nonsingular`.
    """

    def __init__(
        self, matrix: Mapping[int, Mapping[int, Any]], columns: Sequence[int], nonsingular: bool
    ) -> None:
        self.rows, self.columns = list(matrix), list(columns)
        self._load(matrix)
        if not nonsingular:
            residues = nmod_mat(self._block, PRIME)
            if not len(self.rows) == len(columns) == residues.rank():
                self.rows = [self.rows[k] for k in _independent_columns(residues.transpose())]
                self.columns = [columns[k] for k in _independent_columns(residues)]
                self._load(matrix)

    @property
    def work(self) -> int:
        """Roughly proportional to the time of a solution. The diagonal is a sample of entries."""
        size = len(self.rows)
        longest = max((self._block[k, k].bit_length() for k in range(size)), default=0)
        longest = max([longest, *(scale.bit_length() for scale in self._scales)])
        return int(size**2 * (longest + size * min(longest, WORD_BITS) // SHORT_SPEED))

    def solve(self, right: Sequence[fmpq]) -> list[fmpq]:
        """The x with `block x = right`."""
        return _solve(self._block, [b * scale for b, scale in zip(right, self._scales)])

    def solve_transposed(self, right: Sequence[fmpq]) -> list[fmpq]:
        """The y with `y block = right`."""
        solution = _solve(self._block.transpose(), right)
        return [y * scale for y, scale in zip(solution, self._scales)]

    def _load(self, matrix: Mapping[int, Mapping[int, Any]]) -> None:
        lines = [cleared(map(matrix[i].get, self.columns, repeat(0))) for i in self.rows]
        self._block = fmpz_mat([row.entries() for row, _ in lines])
        self._scales = [scale for _, scale in lines]


def cleared(numbers: Iterable[Any]) -> tuple[fmpz_mat, fmpz]:
    """A column of numerators, and their common denominator."""
    entries = list(numbers)
    return fmpq_mat(len(entries), 1, entries).numer_denom()


def _solve(block: fmpz_mat, right: Sequence[fmpq]) -> list[fmpq]:
    if not any(right):
        return list(right)
    checkpoint("rows of a basis loaded", len(right))
    # Left to itself, FLINT would multiply the long denominators of the right side into the block.
    numerators, denominator = cleared(right)
    solution: list[fmpq] = block.solve(numerators).entries()
    return solution if denominator == 1 else [entry / denominator for entry in solution]


def _independent_columns(matrix: nmod_mat) -> list[int]:
    """The pivot columns of the echelon form: a basis of the column space."""
    echelon, rank = matrix.rref()
    pivots: list[int] = []
    for column in range(matrix.ncols()):
        if len(pivots) < rank and int(echelon[len(pivots), column]):
            pivots.append(column)
    return pivots
