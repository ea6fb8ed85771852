"""Rational solutions of a square integer system and its transpose, from one float inverse.

Each step finds some more binary digits and updates an exact integer residual: Wan, "An algorithm
to solve integer linear systems exactly using numerical methods". The caller checks the result.
"""

from math import log, log2
from operator import mul

import numpy as np
from numpy.typing import NDArray

from exactgame.lp.first_order import Floats
from exactgame.lp.words import Integers

Words = NDArray[np.int64]
Solutions = tuple[list[int], list[int], int]

# Spare digits, so that a wrong denominator is most unlikely to look right.
GUARD_BITS = 96


class Expansion:
    """The solution of `matrix @ z = target`, as `numerators / 2**bits` with a small residual."""

    def __init__(self, matrix: Words, inverse: Floats, target: Words, digit_bytes: int) -> None:
        self.matrix = np.ascontiguousarray(matrix)
        self.width = digit_bytes
        self.inverse = inverse * 256.0**digit_bytes
        self.residual = target
        self.numerators = [0] * len(target)
        self.bits = 0

    def extend(self, bits: int) -> bool:
        """Find at least so many more digits; False if they do not converge."""
        shift = 8 * self.width
        digits = np.empty((bits // shift + 1, len(self.matrix)), np.int64)
        residual = self.residual
        for digit in digits:
            digit[:] = np.rint(self.inverse @ residual)
            # Both terms may wrap around, but their difference is small, and so is exact.
            residual = (residual << shift) - np.einsum("ij,j->i", self.matrix, digit)
        self.residual = residual
        self.bits += shift * len(digits)
        self.numerators = [
            (old << shift * len(digits)) + new
            for old, new in zip(self.numerators, _join(digits, self.width))
        ]
        return bool(np.abs(digits).max() < 2**61)


def solve_both_ways(matrix: Integers, last: int) -> Solutions | None:
    """x, y and d > 0 with matrix @ x = y @ matrix = (0, ..., 0, d * last); None if singular."""
    target = np.zeros_like(matrix[0])
    target[-1] = last
    lifted = None if matrix.dtype == object else _lift(matrix, target)
    return lifted or _solve_with_flint(matrix, target)


def _solve_with_flint(matrix: Integers, target: Integers) -> Solutions | None:
    from flint import fmpq_mat, fmpz_mat

    square, side = fmpz_mat(matrix.tolist()), fmpz_mat(len(target), 1, target.tolist())
    try:
        entries = square.solve(side).entries() + square.transpose().solve(side).entries()
    except ZeroDivisionError:
        return None
    scaled, denominator = fmpq_mat(1, len(entries), entries).numer_denom()
    numerators = list(map(int, scaled.entries()))
    return numerators[: len(matrix)], numerators[len(matrix) :], int(denominator)


def _lift(matrix: Words, target: Words) -> Solutions | None:
    """None if floating point cannot resolve the matrix."""
    floats = matrix.astype(float)
    sign, log_determinant = np.linalg.slogdet(floats)
    if not sign:
        return None
    inverse = np.linalg.inv(floats)
    # A residual is about a row's length, which the inverse magnifies; so it does rounding errors.
    magnification = log2(np.linalg.norm(floats) * np.linalg.norm(inverse) / len(matrix) ** 0.5)
    if not magnification <= 42:
        return None
    width = int(50 - magnification) // 8
    right = Expansion(matrix, inverse, target, width)
    left = Expansion(matrix.T, inverse.T, target, width)
    tolerance = int(magnification) + 8
    # Twice the determinant's digits always suffice, and once is enough if `target @ x` has nearly
    # the whole denominator: the two expansions together give that number to twice their length.
    for _ in range(2):
        bits = int(log_determinant / log(2)) + tolerance + GUARD_BITS
        with np.errstate(all="ignore"):
            if not (right.extend(bits) and left.extend(bits)):
                return None
        product = sum(map(mul, target.tolist(), right.numerators)) << right.bits
        product += sum(map(mul, left.numerators, right.residual.tolist()))
        error_bits = 2 * tolerance + int(np.abs(matrix).max()).bit_length()
        denominator = _denominator(product, 2 * right.bits, 1 << error_bits)
        found = _rationals(right.numerators + left.numerators, right.bits, tolerance, denominator)
        if found:
            numerators, denominator = found
            return numerators[: len(matrix)], numerators[len(matrix) :], denominator
    return None


def _join(digits: Words, width: int) -> list[int]:
    """Each column's signed digits, the most significant first, as one integer."""
    shift, size = 8 * width, digits.shape[1]
    carried = digits.copy()
    for k in range(len(digits) - 1, 0, -1):
        carried[k - 1] += carried[k] >> shift
    octets = np.ascontiguousarray(carried.T, ">i8").view(np.uint8).reshape(size, -1, 8)
    data = np.hstack([octets[:, 0], octets[:, 1:, 8 - width :].reshape(size, -1)]).tobytes()
    length = len(data) // size
    return [int.from_bytes(data[k : k + length], signed=True) for k in range(0, len(data), length)]


def _denominator(numerator: int, bits: int, error: int) -> int:
    """The denominator of the first convergent within error / 2**bits of numerator / 2**bits."""
    a, b, previous, current = 1 << bits, numerator % (1 << bits), 0, 1
    error_bits = error.bit_length()
    while b and b.bit_length() > current.bit_length() + error_bits:
        quotient, remainder = divmod(a, b)
        a, b, previous, current = b, remainder, current, previous + quotient * current
    return current


def _rationals(
    approximations: list[int], bits: int, tolerance: int, denominator: int
) -> tuple[list[int], int] | None:
    """Numerators over a multiple of `denominator`, if there are digits enough to be sure."""
    numerators: list[int] = []
    half = 1 << bits - 1
    for approximation in approximations:
        scaled = approximation * denominator
        nearest = scaled + half >> bits
        if abs(scaled - (nearest << bits)) >> tolerance > denominator:
            factor = _denominator(scaled, bits, denominator << tolerance)
            denominator *= factor
            numerators = [factor * numerator for numerator in numerators]
            nearest = scaled * factor + half >> bits
        if denominator.bit_length() + tolerance + GUARD_BITS // 2 > bits:
            return None
        numerators.append(nearest)
    return numerators, denominator
