"""Rational solutions of a square integer system and of its transpose.

They are rebuilt from binary digits by continued fractions, so the caller checks the result.
"""

from math import frexp, log, log2

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.hints.guessing import guessing
from exactgame.lp.linear.expansions import (
    PLANE_BYTES,
    WIDE_BITS,
    Expansion,
    LongExpansion,
    WideExpansion,
    leading,
)
from exactgame.lp.linear.reconstruction import GUARD_BITS, convergent_denominator, rationals
from exactgame.lp.linear.words import (
    Integers,
    joined,
    longest,
    planes,
    product,
    python_ints,
    wrapped,
)
from exactgame.numbers import dot

Solutions = tuple[list[int], list[int], int]

# The bits of a double that a digit and the matrix's condition may use between them.
PRECISION = 50
# With fewer rows than this, FLINT is faster than lifting in words, or than lifting in planes.
LIFTING_FROM, LONG_LIFTING_FROM = 17, 40


def solve_sides(matrix: Integers, right: list[int], left: list[int]) -> Solutions | None:
    """x, y and d > 0 with matrix @ x = d * right and y @ matrix = d * left; None if singular."""
    size = len(matrix)
    if size < LIFTING_FROM or (size < LONG_LIFTING_FROM and not _wide_bytes(longest(matrix))):
        return _solve_with_flint(matrix, right, left)
    return lift_sides(matrix, right, left) or _solve_with_flint(matrix, right, left)


def lift_sides(matrix: Integers, right: list[int], left: list[int]) -> Solutions | None:
    """The same, but None also if floating point cannot resolve the matrix."""
    with guessing():
        return _lift(matrix, right, left)
    return None


def _solve_with_flint(matrix: Integers, right: list[int], left: list[int]) -> Solutions | None:
    from flint import fmpq_mat, fmpz_mat

    square = fmpz_mat(python_ints(matrix).tolist())
    b, c = (fmpz_mat(len(side), 1, side) for side in (right, left))
    try:
        entries = square.solve(b).entries() + square.transpose().solve(c).entries()
    except ZeroDivisionError:
        return None
    scaled, denominator = fmpq_mat(1, len(entries), entries).numer_denom()
    numerators = list(map(int, scaled.entries()))
    return numerators[: len(matrix)], numerators[len(matrix) :], int(denominator)


def _lift(matrix: Integers, b: list[int], c: list[int]) -> Solutions | None:
    """None if floating point cannot resolve the matrix."""
    size, in_words, length = len(matrix), matrix.dtype == np.int64, longest(matrix)
    wide_bytes = 8 if in_words else _wide_bytes(length)
    if long := not wide_bytes:
        parts = planes(matrix, PLANE_BYTES, length // (8 * PLANE_BYTES) + 1)
        floats, unit_bits = leading(parts), 8 * PLANE_BYTES * (len(parts) - 1)
    else:
        floats, unit_bits = matrix.astype(float), 0
    sign, log_determinant = np.linalg.slogdet(floats)
    if not sign:
        return None
    inverse = np.asarray(np.linalg.inv(floats), float)
    condition_bits = log2(np.linalg.norm(floats) * np.linalg.norm(inverse) / size**0.5)
    if not condition_bits + 8 * (PLANE_BYTES if long else 1) <= PRECISION:
        return None
    whole_x, rest_of_b = _whole_part(matrix, inverse, unit_bits, b)
    whole_y, rest_of_c = _whole_part(matrix.T, inverse.T, unit_bits, c)
    digit_bytes = min(int(PRECISION - condition_bits) // 8, wide_bytes)
    if long:
        right: Expansion = LongExpansion(parts, inverse, rest_of_b)
        left: Expansion = LongExpansion(parts.swapaxes(1, 2), inverse.T, rest_of_c)
        row_bits = joined(np.bitwise_or.reduce(parts, axis=2, dtype=np.int64), PLANE_BYTES)
    elif not in_words:
        words = wrapped(matrix)
        right = WideExpansion(words, floats, inverse, rest_of_b, digit_bytes)
        left = WideExpansion(words.T, floats.T, inverse.T, rest_of_c, digit_bytes)
        row_bits = np.bitwise_or.reduce(words, axis=1).tolist()
    else:
        right = Expansion(matrix, inverse, rest_of_b, digit_bytes)
        left = Expansion(matrix.T, inverse.T, rest_of_c, digit_bytes)
        row_bits = np.bitwise_or.reduce(matrix, axis=1).tolist()
    right.numerators, left.numerators = whole_x, whole_y

    tolerance = int(condition_bits) + 8
    bits = int(log_determinant / log(2)) + size * unit_bits + tolerance + GUARD_BITS
    # Rows of doubles on a common scale end in zeros. Only those of one row can be in a denominator.
    bits -= sum(sorted((x & -x).bit_length() - 1 for x in row_bits if x)[:-1])
    error = int(np.abs(floats).max() + 1) << unit_bits + 2 * tolerance
    # Twice the determinant's digits always suffice, and once is enough if `c @ x` has nearly
    # the whole denominator: the two expansions together give that number to twice their length.
    for _ in range(2):
        right.extend(bits)
        left.extend(bits)
        c_times_x = dot(c, right.numerators) << right.bits
        c_times_x += dot(left.numerators, right.residual())
        denominator = convergent_denominator(c_times_x, 2 * right.bits, error)
        found = rationals(right.numerators + left.numerators, right.bits, tolerance, denominator)
        if found:
            numerators, denominator = found
            return numerators[:size], numerators[size:], denominator
    return None


def _wide_bytes(bits: int) -> int:
    """The longest digit of a `WideExpansion` with such entries; 0 where planes are quicker."""
    size = (WIDE_BITS - bits) // 8
    return size if size > 1 else 0


def _whole_part(
    matrix: Integers, inverse: Doubles, unit_bits: int, side: list[int]
) -> tuple[list[int], Integers]:
    """Integers x near the solution, and `side - matrix @ x`, which an expansion can start from.

    The inverse is that of the matrix over `2**unit_bits`.
    """
    x, last = [0] * len(side), None
    while True:
        cut = max(max(map(int.bit_length, side)) - PRECISION, 0)
        rough = inverse @ np.array([entry >> cut for entry in side], float)
        bits = frexp(np.abs(rough).max())[1] + cut - unit_bits
        if bits <= 1 or not rough.any():
            return x, np.array(side, np.int64 if matrix.dtype == np.int64 else object)
        if last is not None and bits >= last:
            raise FloatingPointError
        checkpoint("bits of the solution", 0)
        shift, last = max(bits - PRECISION, 0), bits
        step = np.rint(np.ldexp(rough, cut - unit_bits - shift)).astype(np.int64).tolist()
        x = [entry + (more << shift) for entry, more in zip(x, step)]
        side = [entry - (used << shift) for entry, used in zip(side, product(matrix, step))]
