"""A linear program in sparse bounded form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import TypeAlias

from flint import fmpq

from exactgame import limits
from exactgame.errors import InputError

Exact: TypeAlias = int | Fraction | fmpq
Bound: TypeAlias = Exact | None

_EXACT_TYPES = {int, Fraction, fmpq}


@dataclass(frozen=True, repr=False)
class Program:
    """Minimise or maximise `objective . x + constant` over the points with
    `row_lower <= A x <= row_upper` and `lower <= x <= upper`.

    `rows[i]` maps a column to its entry in row i of A, and may leave zeros out. None is no bound.
    Numbers are ints, Fractions or FLINT rationals, mixed freely. The arguments are kept, not
    copied, so they must not be changed afterwards.
    """

    objective: Sequence[Exact]
    rows: Sequence[Mapping[int, Exact]]
    row_lower: Sequence[Bound]
    row_upper: Sequence[Bound]
    lower: Sequence[Bound]
    upper: Sequence[Bound]
    maximise: bool = False
    constant: Exact = 0
    column_names: Sequence[str] | None = None
    row_names: Sequence[str] | None = None

    def __post_init__(self) -> None:
        width, height = len(self.objective), len(self.rows)
        for count, limit, what in (
            (width, limits.PROGRAM_LINES, "columns"),
            (height, limits.PROGRAM_LINES, "rows"),
            (sum(map(len, self.rows)), limits.CELLS, "entries"),
        ):
            if count > limit:
                raise InputError(f"the program has {count:,} {what}; the limit is {limit:,}")
        for field, length, each in (
            ("lower", width, "column"),
            ("upper", width, "column"),
            ("column_names", width, "column"),
            ("row_lower", height, "row"),
            ("row_upper", height, "row"),
            ("row_names", height, "row"),
        ):
            entries = getattr(self, field)
            if entries is not None and len(entries) != length:
                raise InputError(
                    f"{field} has {len(entries)} entries; give {length}, one for each {each}"
                )
        columns = set(range(width))
        for i, row in enumerate(self.rows):
            if not columns.issuperset(row):
                raise InputError(f"rows[{i}] has an unknown column; use 0 to {width - 1}")
        bounds = chain(self.lower, self.upper, self.row_lower, self.row_upper)
        coefficients = chain(self.objective, [self.constant], *(r.values() for r in self.rows))
        types = (set(map(type, bounds)) - {type(None)}) | set(map(type, coefficients))
        if inexact := sorted(kind.__name__ for kind in types - _EXACT_TYPES):
            raise InputError(f"the program holds a {inexact[0]}; use ints or Fractions")

    def __repr__(self) -> str:
        direction = "maximise" if self.maximise else "minimise"
        return f"<Program: {direction}, {len(self.rows)} rows, {len(self.objective)} columns>"
