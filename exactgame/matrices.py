"""An exact matrix, held as integers so that a large one is never a heap of Fractions."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from operator import itemgetter, mul, neg
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgame import limits
from exactgame.errors import InputError
from exactgame.numbers import (
    Floats,
    Vector,
    numeral,
    parse,
    rational,
    require_floats,
    sequence,
    unscaled,
    vector,
)
from exactgame.records import Record

if TYPE_CHECKING:
    import numpy as np

    from exactgame.display.grid import Grid

Rows: TypeAlias = tuple[tuple[int, ...], ...]
Array: TypeAlias = "np.ndarray[Any, np.dtype[np.int64]]"

# Up to this length, a common scale costs about as much memory as a denominator for each cell.
_SHORT_SCALE_BITS = 256
# Entries of a kept array are below this in size, so that negating or adding two cannot overflow.
_ARRAY_BOUND = 2**62


class Matrix(Record):
    """An immutable matrix of rationals with at least one entry. Build one with `Matrix.of`.

    >>> M = Matrix.of([[1, "1/2"], ["0.25", -3]])
    >>> M.integers, M.scale
    (((4, 2), (1, -12)), 4)
    >>> M[0]
    (Fraction(1, 1), Fraction(1, 2))
    """

    __slots__ = ("_array", "_denominators", "_numerators", "_shape")

    def __init__(self, numerators: "Rows | Array", denominators: int | Rows = 1) -> None:
        """Unchecked. `denominators` is the least common one, or each cell's in lowest terms."""
        self._numerators: Rows | None
        self._array: Array | None
        if isinstance(numerators, tuple):
            self._numerators, self._array = numerators, None
        else:
            numerators.setflags(write=False)
            self._numerators, self._array = None, numerators
        self._denominators = denominators
        self._shape = len(numerators), len(numerators[0])

    @staticmethod
    def of(data: Any, place: str = "A", floats: Floats = None) -> "Matrix":
        """A copy of nested sequences, or of a NumPy, SymPy or FLINT matrix."""
        require_floats(floats)
        if type(data) not in (list, tuple):
            if isinstance(data, Matrix):
                return data
            numpy = sys.modules.get("numpy")
            if numpy and isinstance(data, numpy.ndarray):
                return _from_array(data, place, floats)
            data = data.tolist() if hasattr(data, "tolist") else data
        rows = _rectangle(data, place)
        for row in rows:
            for entry in row:
                if type(entry) is not int:
                    return _from_entries(rows, place, floats)
        return Matrix(tuple(map(tuple, rows)))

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
                f"the common denominator of {cells:,} entries is too long to hold them in memory; "
                "use fewer different denominators"
            )
        return scale

    @property
    def short_scale(self) -> int | None:
        """`scale`, or None if denominators are so unrelated that rows are better scaled apart."""
        return self._denominators if isinstance(self._denominators, int) else None

    @property
    def integers(self) -> Rows:
        """The entries times `scale`. With many unrelated denominators each use is costly."""
        if isinstance(self._denominators, int):
            return self._numerator_rows()
        return _rescaled(self._numerator_rows(), self._denominators, self.scale)

    @property
    def array(self) -> "Array | None":
        """`integers` as a read-only int64 array, if the matrix came from an array of such."""
        return self._array

    def _numerator_rows(self) -> Rows:
        if self._numerators is None:
            assert self._array is not None
            self._numerators = tuple(map(tuple, self._array.tolist()))
        return self._numerators

    def scaled_row(self, index: int) -> tuple[Sequence[int], int]:
        """One row as integers over a positive denominator, which other rows need not share."""
        row = self._numerator_rows()[index] if self._array is None else self._array[index].tolist()
        if isinstance(self._denominators, int):
            return row, self._denominators
        scale = math.lcm(*set(self._denominators[index]))
        return _rescaled((row,), (self._denominators[index],), scale)[0], scale

    def transposed(self) -> "Matrix":
        below = self._denominators
        return Matrix(
            tuple(zip(*self._numerator_rows())) if self._array is None else self._array.T,
            below if isinstance(below, int) else tuple(zip(*below)),
        )

    def __neg__(self) -> "Matrix":
        if self._array is not None:
            return Matrix(-self._array, self._denominators)
        negated = tuple([tuple(map(neg, row)) for row in self._numerator_rows()])
        return Matrix(negated, self._denominators)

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
        if self._array is not None:
            import numpy as np

            low, high = int(self._array.min()), int(self._array.max())
            if high - low < self._array.size // 10:  # few enough values to write each one out
                table = [numeral(Fraction(n, scale)) for n in range(low, high + 1)]
                return list(np.array(table, object)[self._array - low].tolist())
        rows = self._numerator_rows()
        texts = {n: numeral(n if scale == 1 else Fraction(n, scale)) for n in set(chain(*rows))}
        return [list(map(texts.__getitem__, row)) for row in rows]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix):
            return NotImplemented
        if self._denominators == other._denominators:
            return self._numerator_rows() == other._numerator_rows()
        alike = type(self._denominators) is type(other._denominators)
        return not alike and list(self) == list(other)

    def __hash__(self) -> int:
        if isinstance(self._denominators, int) and self.scale.bit_length() <= _SHORT_SCALE_BITS:
            return hash((self.integers, self.scale))
        return hash(tuple(map(hash, self)))

    def __reduce__(self) -> tuple[Any, ...]:
        cells = self._numerators if self._array is None else self._array
        return Matrix, (cells, self._denominators)

    def _sentence(self) -> str | None:
        rows, columns = self._shape
        return f"Matrix {rows}x{columns}" if rows * columns > 400 else None  # over a screenful

    def _written(self, write: Callable[[object], str]) -> str:
        return f"Matrix.of({self.to_json()})"

    def _grid(self) -> "Grid":
        from exactgame.display.grid import Grid

        return Grid(len(self), self.__getitem__)


def _check_size(height: int, width: int, place: str) -> None:
    if not height or not width:
        raise InputError(f"{place}: the matrix is empty; give at least one row and one column")
    if height * width > limits.CELLS or height > limits.STRATEGIES or width > limits.STRATEGIES:
        raise InputError(
            f"{place}: {height:,} x {width:,} is beyond the limit of {limits.CELLS:,} entries "
            f"and {limits.STRATEGIES:,} rows or columns"
        )


def _rectangle(data: Any, place: str) -> Sequence[Sequence[Any]]:
    rows = data if type(data) is list else sequence(data, place)
    for row in rows:
        if type(row) is not list and type(row) is not tuple:
            rows = [sequence(row, f"{place}[{i}]") for i, row in enumerate(rows)]
            break
    width = len(rows[0]) if rows else 0
    for row in rows:
        if len(row) != width:
            i = [len(row) == width for row in rows].index(False)
            raise InputError(
                f"{place}[{i}]: has {len(row)} entries but {place}[0] has {width}; "
                "give every row the same length"
            )
    _check_size(len(rows), width, place)
    return rows


def _from_array(array: Any, place: str, floats: Floats) -> Matrix:
    import numpy as np

    if array.ndim != 2:
        raise InputError(f"{place}: expected rows and columns, got an array of shape {array.shape}")
    _check_size(array.shape[0], array.shape[1], place)
    if hasattr(array, "mask") and array.mask.any():
        return Matrix.of(array.tolist(), place, floats)  # names the first masked cell
    array = np.asarray(array)
    kind = array.dtype.kind
    if kind in "iuf":
        # A whole float this small prints as its exact value, so it is not ambiguous.
        bound = 2 ** min(np.finfo(array.dtype).nmant + 1, 53) if kind == "f" else _ARRAY_BOUND
        small = -bound < array.min().item() and array.max().item() < bound
        if small and (kind != "f" or (array == np.trunc(array)).all()):
            return Matrix(array.astype(np.int64, order="C"))
    if kind in "mM":
        raise InputError(f"{place}: expected numbers, got an array of {array.dtype}")
    if kind == "f" and array.dtype != np.float64:
        # As Python values, narrow floats would print other decimals.
        return _from_entries(list(map(list, array)), place, floats, array.dtype.type)
    return Matrix.of(array.tolist(), place, floats)


class _Ratios(dict[Any, tuple[int, int]]):
    """Numerators and denominators in lowest terms, each worked out once."""

    def __init__(self, floats: Floats, float_type: type) -> None:
        self.floats = floats
        # Equal values of other types may convert differently (1 and True), so they are not keys.
        self.key_types = (str, float_type)

    def of_row(self, row: Sequence[Any], place: str) -> list[tuple[int, int]]:
        key_types = self.key_types
        with suppress(InputError):
            return [self[x] if type(x) in key_types else self._convert(x) for x in row]
        # Naming cells is slow, so it waits until one is known to be bad.
        return [x.as_integer_ratio() for x in vector(row, place, floats=self.floats)]

    def _convert(self, entry: Any) -> tuple[int, int]:
        if type(entry) is int:
            return entry, 1
        if type(entry) is Fraction:
            ratio = entry.as_integer_ratio()
            if type(ratio[0]) is type(ratio[1]) is int:
                return ratio
        if type(entry) is not str:
            return rational(entry, floats=self.floats).as_integer_ratio()
        numerator, denominator = parse(entry)
        divisor = math.gcd(numerator, denominator)
        return numerator // divisor, denominator // divisor

    def __missing__(self, entry: Any) -> tuple[int, int]:
        ratio = self[entry] = self._convert(entry)
        return ratio


def _from_entries(
    rows: Sequence[Sequence[Any]], place: str, floats: Floats, float_type: type = float
) -> Matrix:
    if matrix := _from_fractions(rows):
        return matrix
    known = _Ratios(floats, float_type)
    if type(rows[0][0]) is str and (matrix := _from_numerals(rows, known)):
        return matrix
    numerators, denominators = [], []
    for i, row in enumerate(rows):
        ratios = known.of_row(row, f"{place}[{i}]")
        numerators.append(tuple(map(itemgetter(0), ratios)))
        denominators.append(tuple(map(itemgetter(1), ratios)))
    above, below = tuple(numerators), tuple(denominators)
    scale = common_multiple(set(chain(*below)), _SHORT_SCALE_BITS)
    if scale is None:
        return Matrix(above, below)
    return Matrix(above if scale == 1 else _rescaled(above, below, scale), scale)


def _from_numerals(rows: Sequence[Sequence[Any]], known: _Ratios) -> Matrix | None:
    """A short cut for a table of numerals with a short scale; None for anything else."""
    try:
        texts = set[Any]().union(*rows)
        if any(type(text) is not str for text in texts):
            return None
        ratios = {text: known[text] for text in texts}
    except (TypeError, InputError):
        return None
    scale = common_multiple({below for _, below in ratios.values()}, _SHORT_SCALE_BITS)
    if scale is None:
        return None
    integers = {text: above * (scale // below) for text, (above, below) in ratios.items()}
    return Matrix(tuple([tuple(map(integers.__getitem__, row)) for row in rows]), scale)


def _from_fractions(rows: Sequence[Sequence[Any]]) -> Matrix | None:
    """A short cut for plain Fractions with a short scale; None for anything else.

    It reads their slots, since each use of the public properties is a Python call.
    """
    denominators = set()
    for row in rows:
        for x in row:
            # A Fraction may have been built from NumPy integers, which overflow.
            plain = type(x) is Fraction
            if not (plain and type(x._numerator) is int and type(x._denominator) is int):
                return None
            denominators.add(x._denominator)
    scale = common_multiple(denominators, _SHORT_SCALE_BITS)
    if scale is None:
        return None
    factors = {below: scale // below for below in denominators}
    scaled = [tuple([x._numerator * factors[x._denominator] for x in row]) for row in rows]
    return Matrix(tuple(scaled), scale)


def common_multiple(numbers: set[int], most_bits: int) -> int | None:
    """The least common multiple, or None as soon as it is known to be longer than `most_bits`."""
    multiple = 1
    for number in numbers:
        multiple = math.lcm(multiple, number)
        if multiple.bit_length() > most_bits:
            return None
    return multiple


def _rescaled(numerators: Rows, denominators: Rows, scale: int) -> Rows:
    factor = {below: scale // below for below in set(chain(*denominators))}.__getitem__
    return tuple(
        [tuple(map(mul, row, map(factor, below))) for row, below in zip(numerators, denominators)]
    )
