"""All the cells of a matrix, as integers over denominators."""

import math
import sys
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from operator import itemgetter, mul
from typing import Any

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.labels import aligned_rows
from exactgame.matrix_input import SHORT_SCALE_BITS, Cells, FrozenRows, folded
from exactgame.matrix_input.arrays import (
    DOUBLE_BITS,
    frame_cells,
    is_narrow,
    plain_array,
    whole_numbers,
)
from exactgame.matrix_input.decimals import scaled_decimals
from exactgame.numbers import Floats, is_frame, parse, rational, sequence, vector

# Lists of floats are read as an array from so many cells on, or the second if NumPy must be loaded.
ARRAY_FROM, _WORTH_NUMPY = 100, 20_000
# Up to this length, a plain loop over a row is quicker than setting up one in C.
_SHORT_ROW = 40
# So many conversions take some hundredths of a second.
_BETWEEN_CHECKPOINTS = 2**14


def read_cells(data: Any, place: str, floats: Floats) -> Cells:
    """A copy of the entries. `place` names the matrix in errors."""
    if type(data) not in (list, tuple):
        numpy = sys.modules.get("numpy")
        if is_frame(data) or hasattr(data, "toarray"):
            if len(data.shape) == 2:
                _check_size(data.shape[0], data.shape[1], place)
            data = frame_cells(data, place) if is_frame(data) else data.toarray()
        if numpy and isinstance(data, numpy.ndarray):
            return _from_array(data, place, floats)
        data = data.tolist() if hasattr(data, "tolist") else data
    rows = _rectangle(data, place)
    if _all_ints(rows):
        return tuple(map(tuple, rows)), 1
    return _from_floats(rows, floats) or _from_entries(rows, place, floats)


def _all_ints(rows: Sequence[Sequence[Any]]) -> bool:
    width = len(rows[0])
    if width > _SHORT_ROW:
        return all(list(map(type, row)).count(int) == width for row in rows)
    for row in rows:
        for entry in row:
            if type(entry) is not int:
                return False
    return True


def _check_size(height: int, width: int, place: str) -> None:
    if not height or not width:
        raise InputError.at(place, "the matrix is empty", "give at least one row and one column")
    if height * width > limits.CELLS or height > limits.STRATEGIES or width > limits.STRATEGIES:
        raise InputError.at(
            place,
            f"{height:,} x {width:,} is beyond the limit of {limits.CELLS:,} entries and "
            f"{limits.STRATEGIES:,} rows or columns",
        )


def _rectangle(data: Any, place: str) -> Sequence[Sequence[Any]]:
    rows = data if type(data) is list else sequence(data, place)
    for row in rows:
        if type(row) is not list and type(row) is not tuple:
            matched, _ = aligned_rows(rows, place)
            rows = [sequence(row, f"{place}[{i}]") for i, row in enumerate(matched)]
            break
    width = len(rows[0]) if rows else 0
    for row in rows:
        if len(row) != width:
            i = [len(row) == width for row in rows].index(False)
            raise InputError.at(
                f"{place}[{i}]",
                f"has {len(row)} entries but {place}[0] has {width}",
                "give every row the same length",
            )
    _check_size(len(rows), width, place)
    return rows


def _from_array(array: Any, place: str, floats: Floats) -> Cells:
    if array.ndim != 2:
        raise InputError.at(
            place, f"expected rows and columns, got an array of shape {array.shape}"
        )
    _check_size(array.shape[0], array.shape[1], place)
    if hasattr(array, "mask") and array.mask.any():
        return read_cells(array.tolist(), place, floats)  # names the first masked cell
    array = plain_array(array, place)
    if (words := whole_numbers(array)) is not None:
        return words, 1
    if array.size >= ARRAY_FROM:
        from exactgame.matrix_input.floats import float_cells

        if cells := float_cells(array, floats):
            return cells
    if array.dtype.kind == "f" and not is_narrow(array):
        return _from_entries(array.tolist(), place, floats)
    if is_narrow(array):
        return _from_entries(list(map(list, array)), place, floats, array.dtype.type)
    return read_cells(array.tolist(), place, floats)


def _from_floats(rows: Sequence[Sequence[Any]], floats: Floats) -> Cells | None:
    """A short cut for many doubles, with any ints that doubles hold; None for anything else."""
    numpy = sys.modules.get("numpy")
    if len(rows) * len(rows[0]) < max(ARRAY_FROM, 0 if numpy else _WORTH_NUMPY):
        return None
    allowed = {int, float, numpy.float64} if numpy else {int, float}
    if type(rows[0][0]) not in allowed or not (types := set(map(type, chain(*rows)))) <= allowed:
        return None
    import numpy as np

    from exactgame.matrix_input.floats import float_cells

    try:
        array = np.array(rows, float)
    except OverflowError:
        return None
    if int in types and np.abs(array).max() >= 2**DOUBLE_BITS:
        return None
    return float_cells(array, floats)


class _Ratios(dict[Any, tuple[int, int]]):
    """Numerators and denominators in lowest terms, each worked out once."""

    def __init__(self, floats: Floats, float_type: type) -> None:
        self.floats = floats
        self.converted = 0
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
        self.converted += 1
        if not self.converted % _BETWEEN_CHECKPOINTS:
            checkpoint("numbers read", self.converted)
        if type(entry) is Fraction:
            ratio = entry.as_integer_ratio()
            if type(ratio[0]) is type(ratio[1]) is int:
                return ratio
        if type(entry) is float and self.floats and math.isfinite(entry):
            if self.floats == "binary":
                return entry.as_integer_ratio()
            entry = repr(entry)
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
) -> Cells:
    if cells := _from_fractions(rows):
        return cells
    known = _Ratios(floats, float_type)
    if type(rows[0][0]) is str and (cells := _from_numerals(rows, known)):
        return cells
    numerators, denominators = [], []
    for i, row in enumerate(rows):
        ratios = known.of_row(row, f"{place}[{i}]")
        numerators.append(tuple(map(itemgetter(0), ratios)))
        denominators.append(tuple(map(itemgetter(1), ratios)))
    above, below = tuple(numerators), tuple(denominators)
    scale = common_multiple(set(chain(*below)), SHORT_SCALE_BITS)
    if scale is None:
        return above, below
    return above if scale == 1 else rescaled(above, below, scale), scale


def _from_numerals(rows: Sequence[Sequence[Any]], known: _Ratios) -> Cells | None:
    """A short cut for a table of numerals with a short scale; None for anything else."""
    try:
        if seldom_repeat(rows) and (found := scaled_decimals([*chain(*rows)], SHORT_SCALE_BITS)):
            return folded(found[0], len(rows[0])), found[1]
        texts = set[Any]().union(*rows)
        if any(type(text) is not str for text in texts):
            return None
        ratios = {text: known[text] for text in texts}
    except (TypeError, InputError):
        return None
    scale = common_multiple({below for _, below in ratios.values()}, SHORT_SCALE_BITS)
    if scale is None:
        return None
    integers = {text: above * (scale // below) for text, (above, below) in ratios.items()}
    return tuple([tuple(map(integers.__getitem__, row)) for row in rows]), scale


def seldom_repeat(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether the first cells are mostly different, so that a table of the values would not pay."""
    sample = list(islice(chain(*rows), _BETWEEN_CHECKPOINTS))
    return 2 * len(set(sample)) > len(sample)


def _from_fractions(rows: Sequence[Sequence[Any]]) -> Cells | None:
    """A short cut for plain Fractions and ints with a short scale; None for anything else.

    It reads their slots, since each use of the public properties is a Python call.
    """
    denominators = set()
    for row in rows:
        for x in row:
            # A Fraction may have been built from NumPy integers, which overflow.
            plain = type(x) is Fraction
            if plain and type(x._numerator) is int and type(x._denominator) is int:
                denominators.add(x._denominator)
            elif type(x) is not int:
                return None
    scale = common_multiple(denominators, SHORT_SCALE_BITS)
    if scale is None:
        return None
    factors = {below: scale // below for below in denominators}
    scaled = [
        tuple(
            [x * scale if type(x) is int else x._numerator * factors[x._denominator] for x in row]
        )
        for row in rows
    ]
    return tuple(scaled), scale


def common_multiple(numbers: set[int], most_bits: int) -> int | None:
    """The least common multiple, or None as soon as it is known to be longer than `most_bits`."""
    multiple = 1
    for number in numbers:
        multiple = math.lcm(multiple, number)
        if multiple.bit_length() > most_bits:
            return None
    return multiple


def rescaled(numerators: FrozenRows, denominators: FrozenRows, scale: int) -> FrozenRows:
    factor = {below: scale // below for below in set(chain(*denominators))}.__getitem__
    return tuple(
        [tuple(map(mul, row, map(factor, below))) for row, below in zip(numerators, denominators)]
    )
