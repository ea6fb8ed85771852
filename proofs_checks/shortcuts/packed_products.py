"""Many products with one tall matrix, such as every option's payoff at each of many beliefs."""

import struct
from collections.abc import Sequence
from functools import cached_property
from operator import mul


class PackedMatrix:
    """Each column is held as the digits of one number in base 2^64."""

    def __init__(self, rows: list[list[int]]) -> None:
        self._peak = max(max(map(abs, row)) for row in rows)
        self._rows, self._digits = rows, struct.Struct(f"<{len(rows)}Q")

    def times(self, vector: Sequence[int]) -> list[int] | None:
        """`[sum(map(mul, row, vector)) for row in rows]`, or None if a digit might not hold it.

        That combination of the columns has the products as its digits, once `lift` puts each in
        0 to 2^64 - 1.
        """
        lift = self._peak * sum(map(abs, vector))
        if not 0 < lift < 2**63:
            return None
        ones, columns = self._packed
        number = lift * ones + sum(map(mul, columns, vector))
        digits = self._digits.unpack(number.to_bytes(self._digits.size, "little"))
        return [digit - lift for digit in digits]

    @cached_property
    def _packed(self) -> tuple[int, list[int]]:
        def number(digits: list[int]) -> int:
            return int.from_bytes(self._digits.pack(*digits), "little")

        ones, peak = number([1] * len(self._rows)), self._peak
        columns = [number([x + peak for x in column]) - peak * ones for column in zip(*self._rows)]
        return ones, columns
