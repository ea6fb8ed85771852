"""A linear program in sparse bounded form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from operator import methodcaller
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpq

from exactgame import limits
from exactgame.errors import InputError
from exactgame.lp.program_input import are_plain, by_position, numbered_rows, plain_number
from exactgame.numbers import flag
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels, Grid

Exact: TypeAlias = int | Fraction | fmpq
Bound: TypeAlias = Exact | None


@dataclass(frozen=True, repr=False)
class Program(Record):
    """Minimise or maximise `objective . x + constant` over the points with
    `row_lower <= A x <= row_upper` and `lower <= x <= upper`.

    `rows[i]` maps a column to its entry in row i of A, and may leave zeros out. None is no bound.
    Numbers are ints, Fractions or FLINT rationals, mixed freely. A dict or a Series in place of a
    list is matched to the names, or gives them; a row may be keyed by them. Plain lists are kept,
    not copied, so they must not be changed afterwards.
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
        flag(self.maximise, "maximise")
        lists = self.objective, self.rows, self.row_lower, self.row_upper, self.lower, self.upper
        names = [given for given in (self.column_names, self.row_names) if given is not None]
        if not set(map(type, chain(lists, names))) <= {list, tuple}:
            vars(self).update(by_position(vars(self)))
        width, height = len(self.objective), len(self.rows)
        _check_count(width, limits.PROGRAM_LINES, "columns")
        _check_count(height, limits.PROGRAM_LINES, "rows")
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
                    f"{field} has {len(entries)} entries", f"give {length}, one for each {each}"
                )
        keyed = all(issubclass(kind, Mapping) for kind in set(map(type, self.rows)))
        if keyed:
            _check_count(sum(map(len, self.rows)), limits.CELLS, "entries")
        if not keyed or not set(range(width)).issuperset(chain.from_iterable(self.rows)):
            vars(self)["rows"] = numbered_rows(self.rows, self.column_names, width)
        self._settle_numbers()

    def _settle_numbers(self) -> None:
        sides = "lower", "upper", "row_lower", "row_upper"
        fields = vars(self)
        bounds = [bound for side in sides for bound in fields[side] if bound is not None]
        values = map(methodcaller("values"), self.rows)
        if are_plain(list(chain(bounds, self.objective, [self.constant], *values))):
            return
        for side in sides:
            fields[side] = [None if end is None else plain_number(end) for end in fields[side]]
        fields["objective"] = list(map(plain_number, self.objective))
        fields["constant"] = plain_number(self.constant)
        fields["rows"] = [{j: plain_number(a) for j, a in row.items()} for row in self.rows]

    def _sentence(self) -> str:
        direction = "maximise" if self.maximise else "minimise"
        height, width = len(self.rows), len(self.objective)
        rows, columns = f"{height} row{'s' * (height != 1)}", f"{width} column{'s' * (width != 1)}"
        return f"Program: {direction}, {rows}, {columns}"

    def _labels(self) -> "AxisLabels":
        return self.row_names, self.column_names

    def _grid(self) -> "Grid":
        from exactgame.lp.program_views import program_grid

        return program_grid(self)

    def _exported(self) -> object:
        from exactgame.lp.program_views import dense_parts

        return dense_parts(self)


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"the program has {count:,} {what}", f"the limit is {limit:,}")
