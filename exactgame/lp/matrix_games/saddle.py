"""The answer to a matrix game."""

from typing import NamedTuple


class Saddle(NamedTuple):
    """The value and optimal strategies, as numerators over one positive denominator."""

    value: int
    row: list[int]
    column: list[int]
    denominator: int
