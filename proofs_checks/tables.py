"""A matrix in integers, for many products with one table.

A decision among m rows may list m beliefs, and each needs every row's payoff. Those products are
nearly all of its check, so they are made without fractions and, where they fit, all rows at once.
"""

import struct
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from operator import mul

from proofs_checks.algebra import scaled
from proofs_checks.reading import Matrix

# With fewer rows, packing the columns saves nothing.
TALL = 32


class Table:
    """Integer `rows` over `scale`. Products are over `scale` as well."""

    def __init__(self, matrix: Matrix) -> None:
        entries, self.scale = scaled([entry for row in matrix for entry in row])
        width = len(matrix[0]) if matrix else 1
        self.rows = [entries[start : start + width] for start in range(0, len(entries), width)]
        self._peak = max(map(abs, entries), default=0)
        self._digits = struct.Struct(f"<{len(self.rows)}Q")

    def times(self, vector: Sequence[int]) -> list[int]:
        """The product of each row with the vector.

        A column can be read as the digits of one number in base 2^64. The same combination of those
        numbers then has all the products as its digits, once `lift` puts each in 0 to 2^64 - 1.
        """
        lift = self._peak * sum(map(abs, vector))
        if len(self.rows) < TALL or not 0 < lift < 2**63:
            return [sum(map(mul, row, vector)) for row in self.rows]
        ones, columns = self._packed
        number = lift * ones + sum(map(mul, columns, vector))
        digits = self._digits.unpack(number.to_bytes(self._digits.size, "little"))
        return [digit - lift for digit in digits]

    @cached_property
    def _packed(self) -> tuple[int, list[int]]:
        def number(digits: list[int]) -> int:
            return int.from_bytes(self._digits.pack(*digits), "little")

        ones, peak = number([1] * len(self.rows)), self._peak
        return ones, [
            number([x + peak for x in column]) - peak * ones for column in zip(*self.rows)
        ]

    def mix(self, weights: Sequence[int]) -> list[int]:
        """The weighted sum of the rows. Some weight must not be 0."""
        used = list(filter(None, weights))
        return [sum(map(mul, used, column)) for column in zip(*compress(self.rows, weights))]
