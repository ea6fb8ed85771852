"""An exact matrix, held as integers so that a large one is never a heap of Fractions."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from operator import neg
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgame import limits
from exactgame.errors import InputError
from exactgame.labels import Labels, axis_labels, carried_axes
from exactgame.matrix_input import SHORT_SCALE_BITS, Array, FrozenRows
from exactgame.matrix_input.dense import common_multiple, read_cells, rescaled, seldom_repeat
from exactgame.numbers import Floats, Vector, numeral, require_floats, scaled_numerals, unscaled
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import Grid

MatrixLabels: TypeAlias = tuple[Labels | None, Labels | None]

SHOWN_CELLS = 400  # a screenful
# With so many cells for each value in their range, it pays to write out every such value.
_CELLS_PER_VALUE = 10


class Matrix(Record):
    """An immutable matrix of rationals with at least one entry. Build one with `Matrix.of`.

    It keeps the labels of a frame, or of rows that are mappings. They play no part in equality.

    >>> M = Matrix.of([[1, "1/2"], ["0.25", -3]])
    >>> M.integers, M.scale
    (((4, 2), (1, -12)), 4)
    >>> M[0]
    (Fraction(1, 1), Fraction(1, 2))
    """

    __slots__ = ("_array", "_axes", "_denominators", "_numerators", "_shape")

    def __init__(
        self,
        numerators: "FrozenRows | Array",
        denominators: int | FrozenRows = 1,
        labels: MatrixLabels = (None, None),
    ) -> None:
        """Unchecked. `denominators` is the least common one, or each cell's in lowest terms."""
        self._numerators: FrozenRows | None
        self._array: Array | None
        if isinstance(numerators, tuple):
            self._numerators, self._array = numerators, None
        else:
            numerators.setflags(write=False)
            self._numerators, self._array = None, numerators
        self._denominators, self._axes = denominators, labels
        self._shape = len(numerators), len(numerators[0])

    @staticmethod
    def of(data: Any, place: str = "A", floats: Floats = None) -> "Matrix":
        """A copy of nested sequences, or of a NumPy, SciPy, pandas, SymPy or FLINT matrix."""
        require_floats(floats)
        if isinstance(data, Matrix):
            return data
        data, rows, columns = carried_axes(data, place)
        cells, labels = read_cells(data, place, floats), axis_labels(rows) if rows else None
        # An index that repeats itself, as after `concat`, names nothing.
        labels = labels if labels and len(set(labels)) == len(labels) else None
        return Matrix(*cells, (labels, axis_labels(columns) if columns else None))

    @property
    def labels(self) -> MatrixLabels:
        """Those of the rows and those of the columns. A side without labels has None."""
        return self._axes

    def with_labels(self, rows: Labels | None, columns: Labels | None) -> "Matrix":
        """The same entries under just these labels."""
        if (rows, columns) == self._axes:
            return self
        return Matrix(self._stored(), self._denominators, (rows, columns))

    def _stored(self) -> "FrozenRows | Array":
        return self._numerator_rows() if self._array is None else self._array

    @property
    def shape(self) -> tuple[int, int]:
        return self._shape

    @property
    def scale(self) -> int:
        """The least common denominator of the entries."""
        if isinstance(self._denominators, int):
            return self._denominators
        cells = self._shape[0] * self._shape[1]
        scale = common_multiple(set(chain(*self._denominators)), limits.SCALED_BITS // cells)
        if scale is None:
            raise InputError(
                f"the common denominator of {cells:,} entries is too long to hold them in memory",
                "use fewer different denominators",
            )
        return scale

    @property
    def short_scale(self) -> int | None:
        """`scale`, or None if denominators are so unrelated that rows are better scaled apart."""
        return self._denominators if isinstance(self._denominators, int) else None

    @property
    def integers(self) -> FrozenRows:
        """The entries times `scale`. With many unrelated denominators each use is costly."""
        if isinstance(self._denominators, int):
            return self._numerator_rows()
        return rescaled(self._numerator_rows(), self._denominators, self.scale)

    @property
    def array(self) -> "Array | None":
        """`integers` as a read-only int64 array, if the matrix came from an array of such."""
        return None if self._array is None or self._array.dtype == float else self._array

    @property
    def doubles(self) -> "Array | None":
        """The same as float64, if the matrix came from floats and int64 is too short for them."""
        return self._array if self._array is not None and self._array.dtype == float else None

    def _numerator_rows(self) -> FrozenRows:
        if self._numerators is None:
            self._numerators = tuple([tuple(self._numerator_row(i)) for i in range(len(self))])
        return self._numerators

    def _numerator_row(self, index: int) -> Sequence[int]:
        if self._array is None:
            return self._numerator_rows()[index]
        row: list[Any] = self._array[index].tolist()
        return list(map(float.__trunc__, row)) if type(row[0]) is float else row

    def scaled_row(self, index: int) -> tuple[Sequence[int], int]:
        """One row as integers over a positive denominator, which other rows need not share."""
        row = self._numerator_row(index)
        if isinstance(self._denominators, int):
            return row, self._denominators
        scale = math.lcm(*set(self._denominators[index]))
        return rescaled((tuple(row),), (self._denominators[index],), scale)[0], scale

    def transposed(self) -> "Matrix":
        below = self._denominators
        return Matrix(
            tuple(zip(*self._numerator_rows())) if self._array is None else self._array.T,
            below if isinstance(below, int) else tuple(zip(*below)),
            (self._axes[1], self._axes[0]),
        )

    def __neg__(self) -> "Matrix":
        if self._array is not None:
            return Matrix(-self._array, self._denominators, self._axes)
        negated = tuple([tuple(map(neg, row)) for row in self._numerator_rows()])
        return Matrix(negated, self._denominators, self._axes)

    def __getitem__(self, index: int) -> Vector:
        if isinstance(self._denominators, int):
            return unscaled(*self.scaled_row(index))
        return tuple(map(Fraction, self._numerator_rows()[index], self._denominators[index]))

    def __len__(self) -> int:
        return self._shape[0]

    def __iter__(self) -> Iterator[Vector]:
        return map(self.__getitem__, range(len(self)))

    def to_json(self) -> list[list[str]]:
        """The rows as numerals in lowest terms."""
        scale = self._denominators
        if not isinstance(scale, int):
            return [list(map(numeral, row)) for row in self]
        if (array := self.array) is not None:
            import numpy as np

            low, high = int(array.min()), int(array.max())
            if high - low < array.size / _CELLS_PER_VALUE:
                table = [numeral(Fraction(n, scale)) for n in range(low, high + 1)]
                return list(np.array(table, object)[array - low].tolist())
        rows = self._numerator_rows()
        if seldom_repeat(rows):
            return [scaled_numerals(row, scale) for row in rows]
        values = list(set(chain(*rows)))
        texts = dict(zip(values, scaled_numerals(values, scale)))
        return [list(map(texts.__getitem__, row)) for row in rows]

    def to_pandas(self, dtype: Any = object) -> Any:
        """A frame with the labels, if there are any: fractions, or `dtype=float`."""
        from exactgame.display import frames

        return frames.frame(self, *self.labels, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix):
            return NotImplemented
        if self._denominators == other._denominators:
            return self._numerator_rows() == other._numerator_rows()
        alike = type(self._denominators) is type(other._denominators)
        return not alike and list(self) == list(other)

    def __hash__(self) -> int:
        if isinstance(self._denominators, int) and self.scale.bit_length() <= SHORT_SCALE_BITS:
            return hash((self.integers, self.scale))
        return hash(tuple(map(hash, self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Matrix, (self._stored(), self._denominators, self._axes)

    def _sentence(self) -> str | None:
        rows, columns = self._shape
        return f"Matrix {rows}x{columns}" if rows * columns > SHOWN_CELLS else None

    def _written(self, write: Callable[[object], str]) -> str:
        return f"Matrix.of({self.to_json()})"

    def _labels(self) -> MatrixLabels | None:
        return self._axes if any(self._axes) else None

    def _grid(self) -> "Grid":
        from exactgame.display.grid import Grid

        rows, columns = self._axes
        return Grid(len(self), self.__getitem__, rows.__getitem__ if rows else None, columns)
