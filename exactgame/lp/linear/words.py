"""Exact arithmetic between NumPy integer matrices and vectors of long integers."""

import struct
from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Either int64 with entries below WORD_BOUND in size, or Python ints. The functions of this folder
# also take doubles that are whole numbers, on which other arithmetic would round.
Integers: TypeAlias = NDArray[Any]
Words: TypeAlias = NDArray[np.int64]
Planes: TypeAlias = NDArray[np.int32]

# Leaves room in 64 bits for the residuals of lifting, which are some hundred entries long.
WORD_BOUND = 2**54
# Work on digits grows as the product of two lengths, so past these bits FLINT multiplies faster.
LONGEST_BY_DIGITS = 400
# So many products are quicker one by one than cut into digits.
FEW_WORDS = 800
# With more digits than this in a vector, it pays to look at the leading ones first. They are as
# many as the matrix has, and a few more.
HEADS_FROM, _SPARE_DIGITS = 100, 4
# A sum of so many products of 16-bit digits is below 2**53, so doubles get it exactly in any order.
_EXACT_TERMS = 2**20


def integers(rows: Any) -> Integers:
    """The rows as machine words if they are short enough."""
    try:
        if isinstance(rows, np.ndarray):
            words = rows.astype(np.int64, copy=False)
        else:
            # Three times as quick as NumPy's own conversion.
            packed = b"".join(starmap(struct.Struct(f"{len(rows[0])}q").pack, rows))
            words = np.frombuffer(packed, np.int64).reshape(len(rows), -1)
        if words.min() > -WORD_BOUND and words.max() < WORD_BOUND:
            return words
    except (OverflowError, struct.error):
        pass
    return np.asarray(rows, object)


def python_ints(numbers: Integers) -> Integers:
    if numbers.dtype == float:
        return np.asarray(np.frompyfunc(float.__trunc__, 1, 1)(numbers))
    return numbers.astype(object, copy=False)


def longest(numbers: Integers) -> int:
    """The most bits of any of them."""
    if numbers.dtype == object:
        return max(map(int.bit_length, numbers.flat))
    return max(int(numbers.max()), -int(numbers.min())).bit_length()


def wrapped(numbers: Integers) -> Words:
    """Long integers modulo 2**64."""
    if numbers.dtype == object:
        words: Words = (numbers & 2**64 - 1).astype(np.uint64).view(np.int64)
    else:
        rest = numbers - np.rint(numbers / 2.0**64) * 2.0**64  # some of its bits, so exact
        words = np.where(rest < 2.0**63, rest, -rest).astype(np.int64)
    return words


def planes(matrix: Integers, size: int, count: int) -> Planes:
    """`limbs` for each entry, of up to 3 bytes: `count` matrices of digits, which must do."""
    if matrix.dtype == object:
        return (
            limbs(matrix.ravel().tolist(), size, count).astype(np.int32).reshape(-1, *matrix.shape)
        )
    matrix = np.ascontiguousarray(matrix)
    digits, base = np.empty((count, *matrix.shape), np.int32), 256**size
    if matrix.dtype == float:
        for plane in digits[:-1]:
            # No step rounds: each result is the double times a power of two, or some of its bits.
            higher = np.floor(matrix * (1 / base))
            plane[:], matrix = matrix - higher * base, higher
        digits[-1] = matrix
    else:
        for k, plane in enumerate(digits):
            np.right_shift(matrix, 8 * size * k, out=plane, casting="unsafe")
        digits[:-1] &= base - 1
    return digits


def limbs(numbers: Sequence[int], size: int, count: int = 0) -> Words:
    """Digits of `size` bytes, a row for each place from the lowest. Only the last has a sign."""
    count = count or max(map(int.bit_length, numbers)) // (8 * size) + 1
    data = b"".join([number.to_bytes(count * size, "little", signed=True) for number in numbers])
    # Read a whole word at each digit's address, and keep its low bytes.
    words = np.ndarray((count, len(numbers)), "<i8", data + bytes(8), 0, (size, count * size))
    digits: Words = np.bitwise_and(words, 256**size - 1, order="C")
    digits[-1] -= digits[-1] >> 8 * size - 1 << 8 * size
    return digits


def joined(digits: Words, size: int) -> list[int]:
    """The inverse of `limbs`, for digits of any sign and size."""
    count = digits.shape[1]
    carried = _carried(digits.copy(), size)
    octets = np.ascontiguousarray(carried.T, "<i8").view(np.uint8).reshape(count, -1, 8)
    numbers = np.hstack([octets[:, :-1, :size].reshape(count, -1), octets[:, -1]])
    return [int.from_bytes(number.tobytes(), "little", signed=True) for number in numbers]


def _carried(digits: Words, size: int) -> Words:
    """In place, add to each digit what the one below holds beyond its bytes."""
    shift = np.full(digits.shape[1], 8 * size)
    for lower, higher in pairwise(digits):
        higher += lower >> shift
    return digits


def product_is_nonnegative(matrix: Integers, vector: Sequence[int]) -> bool:
    """Whether no entry of matrix @ vector is negative, exactly."""
    if matrix.size <= FEW_WORDS and matrix.dtype == np.int64:
        return all(entry >= 0 for entry in matrix.dot(np.array(vector, object)))
    if (bits := longest(matrix)) > LONGEST_BY_DIGITS:
        return min(product(matrix, vector)) >= 0
    parts, digits = planes(matrix, 2, bits // 16 + 1), limbs(vector, 2)
    if len(digits) > HEADS_FROM:
        # The leading digits settle all rows but those whose product is 0, or nearly: the rest of
        # an entry of the vector is less than one unit of the last leading digit.
        heads = joined(_product_digits(parts, digits[-len(parts) - _SPARE_DIGITS :]), 2)
        doubt = len(vector) << bits
        parts = parts.take([i for i, head in enumerate(heads) if head < doubt], axis=1)
    return bool((_carried(_product_digits(parts, digits), 2)[-1] >= 0).all())


def product(matrix: Integers, vector: Sequence[int]) -> list[int]:
    """matrix @ vector, exactly."""
    if (bits := longest(matrix)) <= LONGEST_BY_DIGITS:
        return joined(_product_digits(planes(matrix, 2, bits // 16 + 1), limbs(vector, 2)), 2)
    from flint import fmpz_mat

    column = fmpz_mat(python_ints(matrix).tolist()) * fmpz_mat(len(vector), 1, list(vector))
    return list(map(int, column.entries()))


def _product_digits(parts: Planes, digits: Words) -> Words:
    """The product in base 2**16, with no carry made."""
    if digits.shape[1] > _EXACT_TERMS:
        # A word holds 2**31 products, which is more than 26 planes of the longest row have.
        half = digits.shape[1] // 2
        first = _product_digits(parts[:, :, :half], digits[:, :half])
        return first + _product_digits(parts[:, :, half:], digits[:, half:])
    floats, part = digits.astype(float), np.empty((len(digits), parts.shape[1]))
    places = np.zeros((len(digits) + len(parts) - 1, parts.shape[1]), np.int64)
    for k, plane in enumerate(parts):
        np.matmul(floats, plane.T.astype(float), out=part)
        window = places[k : k + len(digits)]
        np.add(window, part, out=window, dtype=np.int64, casting="unsafe")
    return places
