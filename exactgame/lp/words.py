"""Exact arithmetic between NumPy integer matrices and vectors of long integers."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Either int64 with entries below WORD_BOUND in size, or Python ints.
Integers: TypeAlias = NDArray[Any]

# Leaves room in 64 bits for the residuals of lifting, which are some hundred entries long.
WORD_BOUND = 2**54


def integers(rows: Any) -> Integers:
    """The rows as machine words if they are short enough."""
    try:
        words = np.asarray(rows, np.int64)
        if words.min() > -WORD_BOUND and words.max() < WORD_BOUND:
            return words
    except OverflowError:
        pass
    return np.asarray(rows, object)


def limbs(numbers: Sequence[int], size: int) -> NDArray[np.int64]:
    """Digits of `size` bytes, a row for each place from the lowest. Only the last has a sign."""
    count = max(map(int.bit_length, numbers)) // (8 * size) + 1
    data = b"".join([number.to_bytes(count * size, "little", signed=True) for number in numbers])
    digits = np.frombuffer(data, f"<u{size}").reshape(-1, count).T.astype(np.int64, order="C")
    digits[-1] -= digits[-1] >> 8 * size - 1 << 8 * size
    return digits


def product_is_nonnegative(matrix: Integers, vector: Sequence[int]) -> bool:
    """Whether no entry of matrix @ vector is negative, exactly."""
    if matrix.dtype == object:
        from flint import fmpz_mat

        product = fmpz_mat(matrix.tolist()) * fmpz_mat(len(vector), 1, list(vector))
        return all(entry >= 0 for entry in product.entries())
    # Both factors are cut into 16-bit digits. Sums of up to 2**20 products of digits are whole
    # numbers below 2**53, so floating point computes them exactly, in any order.
    assert len(vector) <= 2**20
    digits = limbs(vector, 2).astype(float)
    planes = int(np.abs(matrix).max()).bit_length() // 16 + 1
    places = np.zeros((len(digits) + planes - 1, len(matrix)), np.int64)
    for k in range(planes):
        plane = matrix >> 16 * k if k == planes - 1 else matrix >> 16 * k & 0xFFFF
        places[k : k + len(digits)] += (digits @ plane.T.astype(float)).astype(np.int64)
    carry = places[0]
    for place in places[1:]:
        carry = place + (carry >> 16)
    return bool(carry.min() >= 0)
