"""A linear program in sparse bounded form."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from operator import methodcaller
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpq

from exactgame import limits
from exactgame.errors import InputError
from exactgame.numbers import describe, flag, is_frame
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import Grid, Labels

Exact: TypeAlias = int | Fraction | fmpq
Bound: TypeAlias = Exact | None

_EXACT_TYPES = {int, Fraction, fmpq}


@dataclass(frozen=True, repr=False)
class Program(Record):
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
        self._check_containers()
        width, height = len(self.objective), len(self.rows)
        _check_count(width, limits.PROGRAM_LINES, "columns")
        _check_count(height, limits.PROGRAM_LINES, "rows")
        if not all(issubclass(kind, Mapping) for kind in set(map(type, self.rows))):
            i = [isinstance(row, Mapping) for row in self.rows].index(False)
            raise InputError(f"rows[{i}]: expected a dict from column to entry, as {{0: 3, 2: 1}}")
        _check_count(sum(map(len, self.rows)), limits.CELLS, "entries")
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
        if not columns.issuperset(chain.from_iterable(self.rows)):
            i = [columns.issuperset(row) for row in self.rows].index(False)
            raise InputError(f"rows[{i}] has an unknown column; use 0 to {width - 1}")
        bounds = chain(self.lower, self.upper, self.row_lower, self.row_upper)
        values = map(methodcaller("values"), self.rows)
        coefficients = chain(self.objective, [self.constant], *values)
        types = (set(map(type, bounds)) - {type(None)}) | set(map(type, coefficients))
        if inexact := sorted(kind.__name__ for kind in types - _EXACT_TYPES):
            raise InputError(f"the program holds a {inexact[0]}; use ints or Fractions")

    def _check_containers(self) -> None:
        """Iterating over a dict would silently take its keys for the numbers."""
        required = "objective", "rows", "row_lower", "row_upper", "lower", "upper"
        for field in (*required, "column_names", "row_names"):
            given = getattr(self, field)
            unordered = isinstance(given, str | bytes | Mapping | Set) or is_frame(given)
            scalar = getattr(given, "ndim", None) == 0
            is_list = isinstance(given, Collection) and not unordered and not scalar
            if not is_list and (given is not None or field in required):
                raise InputError(f"{field}: expected a list, got {describe(given)}")
        flag(self.maximise, "maximise")

    def _sentence(self) -> str:
        direction = "maximise" if self.maximise else "minimise"
        height, width = len(self.rows), len(self.objective)
        rows, columns = f"{height} row{'s' * (height != 1)}", f"{width} column{'s' * (width != 1)}"
        return f"Program: {direction}, {rows}, {columns}"

    def _labels(self) -> "Labels":
        return self.row_names, self.column_names

    def _grid(self) -> "Grid":
        from exactgame.lp.program_views import program_grid

        return program_grid(self)

    def _exported(self) -> object:
        from exactgame.lp.program_views import dense_parts

        return dense_parts(self)


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"the program has {count:,} {what}; the limit is {limit:,}")
