"""Whole arrays of floats, read exactly with no Fraction for each cell."""

from typing import Any

import numpy as np

from exactgame.budget import checkpoint
from exactgame.matrix_input import SHORT_SCALE_BITS, Cells, FrozenRows, folded
from exactgame.matrix_input.arrays import DOUBLE_BITS, WORD_BITS, is_narrow
from exactgame.matrix_input.decimals import scaled_decimals
from exactgame.numbers import Floats, shortest_decimal

# Whole numbers are kept as doubles up to this length, at which their squares are still finite.
_KEPT_BITS = 400
# So many cells stay in the cache.
_BLOCK = 2**14


def float_cells(array: Any, floats: Floats) -> Cells | None:
    """None if the cells must be read one by one, as when one of them is to be refused."""
    if array.dtype.kind != "f" or array.itemsize > 8 or not np.isfinite(array).all():
        return None
    if array.size >= _BLOCK:
        checkpoint("numbers read", array.size)
    with np.errstate(all="ignore"):
        if floats == "decimal":
            return _short_decimals(array) or _long_decimals(array)
        doubles = array.astype(float, order="C", copy=False)
        places = _binary_places(doubles)
        if floats == "binary":
            return _binary(doubles, places)
        # A value with so few decimal digits is what its float prints as, so both readings agree.
        above, below = float(np.abs(doubles).max()).as_integer_ratio()
        is_short = above * 10**places < below * 10 ** np.finfo(array.dtype).precision
        return _binary(doubles, places) if is_short else None


def _binary_places(doubles: Any) -> int:
    """How many the longest entry has after the point."""
    places = 0
    for block in np.array_split(doubles.ravel(), doubles.size // _BLOCK + 1):
        shifted = np.ldexp(block, places)  # exact, or infinite where the entry was whole already
        longer = block[shifted != np.rint(shifted)]
        if longer.size:
            places = -int(_odd_parts(longer)[1].min())
    return places


def _odd_parts(doubles: Any) -> tuple[Any, Any]:
    """Each is `odd * 2**exponent`, and zero is `0 * 2**0`."""
    mantissas, exponents = np.frexp(doubles)
    digits = np.ldexp(mantissas, DOUBLE_BITS).astype(np.int64)
    zeros = np.bitwise_count((digits & -digits) - 1)
    return digits >> zeros, np.where(digits, exponents - DOUBLE_BITS + zeros, 0)


def _binary(doubles: Any, places: int) -> Cells:
    bits = int(np.frexp(max(doubles.max(), -doubles.min()))[1]) + places
    if places < SHORT_SCALE_BITS and bits <= _KEPT_BITS:
        whole = np.ldexp(doubles, places)
        return whole.astype(np.int64) if bits <= WORD_BITS else whole, 1 << places
    odd, exponents = _odd_parts(doubles)
    if places < SHORT_SCALE_BITS:
        return _frozen(odd.astype(object) << exponents + places), 1 << places
    powers = np.array([1 << k for k in range(places + 1)], object)
    return _frozen(odd.astype(object) << exponents.clip(0)), _frozen(powers[(-exponents).clip(0)])


def _frozen(array: Any) -> FrozenRows:
    return tuple(map(tuple, array.tolist()))


def _short_decimals(array: Any) -> Cells | None:
    """Floats that were rounded to a few decimal places.

    Of the decimals with at most `precision` digits, only one rounds to a given float, so that one
    is what the float prints as. Dividing its digits by a power of ten is just that rounding.
    """
    precision = np.finfo(array.dtype).precision

    def digits(part: Any, unit: int) -> Any:
        whole = np.rint(part.astype(float) * unit)
        fits = np.abs(whole).max() < 10**precision
        return whole if fits and (whole.astype(array.dtype) / unit == part).all() else None

    for unit in (10**places for places in range(precision + 1)):
        if digits(array[0], unit) is not None and (whole := digits(array, unit)) is not None:
            words = whole.astype(np.int64, order="C")
            common = int(np.gcd.reduce(words[0], initial=unit))
            if common > 1:
                common = int(np.gcd.reduce(words, None, initial=common))
            return words // common, unit // common
    return None


def _long_decimals(array: Any) -> Cells | None:
    texts: list[str] = []
    for row in array:
        texts += map(shortest_decimal, row) if is_narrow(array) else map(repr, row.tolist())
        if len(texts) % _BLOCK < len(row):
            checkpoint("numbers read", len(texts))
    found = scaled_decimals(texts, SHORT_SCALE_BITS)
    return found and (folded(found[0], array.shape[1]), found[1])
