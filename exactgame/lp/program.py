"""A linear program in sparse bounded form."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, compress
from operator import methodcaller
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpq

from exactgame import limits
from exactgame.errors import InputError
from exactgame.frozen import FrozenDict
from exactgame.lp.dense_rows import DenseRows
from exactgame.lp.program_input import LINES, are_plain, by_position, numbered_rows, plain_number
from exactgame.matrix_input import Rows
from exactgame.numbers import ZERO, flag, rational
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
    list is matched to the names, or gives them; a row may be keyed by them. The program keeps
    read-only copies.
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
        if not set(map(type, chain(lists, names))) <= {list, tuple, DenseRows}:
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
        if isinstance(self.rows, DenseRows) and self.rows.width == width:
            self._settle_numbers(())
        else:
            self._settle_rows(width)
        self._freeze()

    def _settle_rows(self, width: int) -> None:
        fields = vars(self)
        keyed = all(issubclass(kind, Mapping) for kind in set(map(type, self.rows)))
        if keyed:
            _check_count(sum(map(len, self.rows)), limits.CELLS, "entries")
        if not keyed or not set(range(width)).issuperset(chain.from_iterable(self.rows)):
            fields["rows"] = numbered_rows(self.rows, self.column_names, width)
        if not self._settle_numbers(map(methodcaller("values"), self.rows)):
            fields["rows"] = [{j: plain_number(a) for j, a in row.items()} for row in self.rows]
        fields["rows"] = tuple(map(FrozenDict, self.rows))

    def _freeze(self) -> None:
        """Results work out their certificates from the program later, so it must not change."""
        fields = vars(self)
        for name in (*LINES["column"], *LINES["row"], "column_names", "row_names"):
            if fields[name] is not None and name != "rows":
                fields[name] = tuple(fields[name])

    def _settle_numbers(self, values: Iterable[Iterable[Exact]]) -> bool:
        """Make the vectors' numbers plain, and say whether they and the `values` already were."""
        sides = "lower", "upper", "row_lower", "row_upper"
        fields = vars(self)
        bounds = [bound for side in sides for bound in fields[side] if bound is not None]
        if are_plain(list(chain(bounds, self.objective, [self.constant], *values))):
            return True
        for side in sides:
            fields[side] = [None if end is None else plain_number(end) for end in fields[side]]
        fields["objective"] = list(map(plain_number, self.objective))
        fields["constant"] = plain_number(self.constant)
        return False

    def _sentence(self) -> str:
        direction = "maximise" if self.maximise else "minimise"
        height, width = len(self.rows), len(self.objective)
        rows, columns = f"{height} row{'s' * (height != 1)}", f"{width} column{'s' * (width != 1)}"
        return f"Program: {direction}, {rows}, {columns}"

    def _labels(self) -> "AxisLabels":
        return self.row_names, self.column_names

    def _grid(self) -> "Grid":
        """The objective, then the rows, then the bounds of each variable."""
        from exactgame.display.grid import Grid, Terms

        height = len(self.rows)

        def linear(entries: Iterable[tuple[int, Exact]], constant: Exact = 0) -> Terms:
            names = self.column_names
            terms = [(rational(a), names[j] if names else f"x[{j}]") for j, a in entries if a]
            return Terms(terms + [(rational(constant), "")] * bool(constant))

        def bounded(lower: Bound, terms: Terms, upper: Bound) -> list[object]:
            least, most = (None if bound is None else rational(bound) for bound in (lower, upper))
            return [least, terms, most]

        def row(line: int) -> list[object]:
            if not line:
                return [None, linear(enumerate(self.objective), self.constant), None]
            if (i := line - 1) < height:
                terms = linear(self.rows[i].items())
                return bounded(self.row_lower[i], terms, self.row_upper[i])
            j = i - height
            return bounded(self.lower[j], linear([(j, 1)]), self.upper[j])

        def label(line: int) -> str:
            if not line:
                return "maximise" if self.maximise else "minimise"
            if line > height:
                return "variable"
            return self.row_names[line - 1] if self.row_names else f"row {line - 1}"

        return Grid(1 + height + len(self.objective), row, label, ("at least", "", "at most"))

    def _exported(self) -> object:
        """Dense vectors and a matrix. A missing bound is infinite."""
        width = len(self.objective)
        if len(self.rows) * width > limits.CELLS:
            raise InputError.at(
                "program",
                f"a dense matrix may have at most {limits.CELLS:,} entries",
                "read the sparse program.rows instead",
            )

        def bounds(given: Sequence[Bound], missing: float) -> list[Fraction | float]:
            return [missing if bound is None else rational(bound) for bound in given]

        return {
            "maximise": self.maximise,
            "objective": list(map(rational, self.objective)),
            "constant": rational(self.constant),
            "A": [
                [rational(row[j]) if j in row else ZERO for j in range(width)] for row in self.rows
            ],
            "row_lower": bounds(self.row_lower, -math.inf),
            "row_upper": bounds(self.row_upper, math.inf),
            "lower": bounds(self.lower, -math.inf),
            "upper": bounds(self.upper, math.inf),
        }


def plain_program(**fields: Any) -> Program:
    """A program from a reader that vouches for all its fields, so only the limits are checked."""
    _check_count(len(fields["objective"]), limits.PROGRAM_LINES, "columns")
    _check_count(len(fields["rows"]), limits.PROGRAM_LINES, "rows")
    _check_count(sum(map(len, fields["rows"])), limits.CELLS, "entries")
    program = object.__new__(Program)
    vars(program).update(fields, rows=tuple(map(FrozenDict, fields["rows"])))
    program._freeze()
    return program


def inequality_program(c: Sequence[int], A: Rows, b: Sequence[int], equalities: int) -> Program:
    """Maximise c . x over x >= 0 with A x <= b, where the first `equalities` rows are equations."""
    return Program(
        objective=c,
        rows=[dict(compress(enumerate(row), row)) for row in A],
        row_lower=[*b[:equalities], *[None] * (len(b) - equalities)],
        row_upper=b,
        lower=[0] * len(c),
        upper=[None] * len(c),
        maximise=True,
    )


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"the program has {count:,} {what}", f"the limit is {limit:,}")
