"""A matrix in integers, for many products with one table."""

from collections.abc import Sequence
from itertools import compress
from operator import mul

from proofs_checks.algebra import scaled
from proofs_checks.reading import Matrix

TALL = 32  # with fewer rows, the shortcut saves nothing


class Table:
    """Integer `rows` over `scale`. Products are over `scale` as well."""

    def __init__(self, matrix: Matrix) -> None:
        entries, self.scale = scaled([entry for row in matrix for entry in row])
        width = len(matrix[0]) if matrix else 1
        self.rows = [entries[start : start + width] for start in range(0, len(entries), width)]
        self._shortcut = None
        if len(self.rows) >= TALL:
            from proofs_checks.shortcuts.packed_products import PackedMatrix

            self._shortcut = PackedMatrix(self.rows)

    def times(self, vector: Sequence[int]) -> list[int]:
        """The product of each row with the vector."""
        if self._shortcut and (products := self._shortcut.times(vector)):
            return products
        return [sum(map(mul, row, vector)) for row in self.rows]

    def mix(self, weights: Sequence[int]) -> list[int]:
        """The weighted sum of the rows. Some weight must not be 0."""
        used = list(filter(None, weights))
        return [sum(map(mul, used, column)) for column in zip(*compress(self.rows, weights))]
