"""The binary digits of the solution of a square integer system, from one float inverse.

Each step finds some more digits and updates an exact integer residual: Wan, "An algorithm to solve
integer linear systems exactly using numerical methods".
"""

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.linear.words import Integers, Words, joined, limbs

# A long matrix is cut into planes of this many bytes: a row's products with digits fit in a word.
PLANE_BYTES = 3


class Expansion:
    """`matrix @ numerators + residual = target * 2**bits`, for a matrix of machine words."""

    def __init__(self, matrix: Words, inverse: Doubles, target: Words, digit_bytes: int) -> None:
        self.matrix = np.ascontiguousarray(matrix)
        self.digit_bytes = digit_bytes
        self.shift = 8 * digit_bytes
        self.inverse = inverse * 2.0**self.shift
        self.remainder = target
        self.numerators = [0] * len(inverse)
        self.bits = 0

    def extend(self, bits: int) -> None:
        """Find at least so many more digits."""
        digits = np.empty((bits // self.shift + 1, len(self.numerators)), np.int64)
        for count, digit in enumerate(digits):
            checkpoint("bits of the solution", self.bits + count * self.shift)
            self._step(digit)
        found = self.shift * len(digits)
        self.bits += found
        tails = joined(digits[::-1], self.digit_bytes)
        self.numerators = [(head << found) + tail for head, tail in zip(self.numerators, tails)]

    def _step(self, digit: Words) -> None:
        digit[:] = np.rint(self.inverse @ self.remainder)
        # Both terms may wrap around, but their difference is small, and so is exact.
        self.remainder = (self.remainder << self.shift) - np.einsum("ij,j->i", self.matrix, digit)

    def residual(self) -> list[int]:
        return list(self.remainder.tolist())


class LongExpansion(Expansion):
    """The same for a matrix given as planes, with the inverse of `leading(planes)`."""

    def __init__(self, planes: Words, inverse: Doubles, target: Integers) -> None:
        # The residual is about a row's length, so two more limbs hold it and its next shift.
        remainder = np.zeros((len(planes) + 2, len(target)), np.int64)
        start = limbs(target.tolist(), PLANE_BYTES)
        remainder[: len(start)] = start
        super().__init__(planes, inverse, remainder, PLANE_BYTES)
        self.places = _places(len(planes), len(remainder))

    def _step(self, digit: Words) -> None:
        remainder, shift = self.remainder, self.shift
        digit[:] = np.rint(self.inverse @ (self.places @ remainder))
        remainder[1:] = remainder[:-1]
        remainder[0] = 0
        remainder[:-2] -= np.einsum("kij,j->ki", self.matrix, digit)
        # Two rounds of carries leave each limb near half the base at most, so none can cancel.
        for _ in range(2):
            carries = remainder[:-1] + (1 << shift - 1) >> shift
            remainder[:-1] -= carries << shift
            remainder[1:] += carries

    def residual(self) -> list[int]:
        return joined(self.remainder, PLANE_BYTES)


def leading(planes: Words) -> Doubles:
    """The matrix in floating point, in units of its highest plane."""
    return np.tensordot(_places(len(planes), len(planes)), planes, 1)


def _places(planes: int, count: int) -> Doubles:
    return np.ldexp(1.0, 8 * PLANE_BYTES * (np.arange(count) - planes + 1))
