"""The answer to a matrix game, and the submatrix that determines it."""

from typing import NamedTuple


class Saddle(NamedTuple):
    """The value and optimal strategies, as numerators over one positive denominator."""

    value: int
    row: list[int]
    column: list[int]
    denominator: int


class Kernel(NamedTuple):
    """Equally many rows and columns, on which each player makes the other indifferent.

    Every game has an optimal one: Shapley and Snow, "Basic solutions of discrete games".
    """

    rows: list[int]
    columns: list[int]
