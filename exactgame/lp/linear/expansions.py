"""The binary digits of the solution of a square integer system, from one float inverse.

Each step finds some more digits and updates an exact integer residual: Wan, "An algorithm to solve
integer linear systems exactly using numerical methods".
"""

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.linear.words import Integers, Planes, Words, joined, limbs, wrapped

# A long matrix is cut into planes of this many bytes: so many of their products with digits add
# up exactly in a double.
PLANE_BYTES, _RUN = 3, 32
# While an entry and a digit have at most so many bits between them, doubles get a row's product
# with the digits right to well within 2**63.
WIDE_BITS = 108
# Steps between two looks at the clock.
_STEPS = 8


class Expansion:
    """`matrix @ numerators + residual = target * 2**bits`, for a matrix of machine words."""

    def __init__(self, matrix: Integers, inverse: Doubles, target: Words, digit_bytes: int) -> None:
        self.matrix = np.ascontiguousarray(matrix)
        self.digit_bytes = digit_bytes
        self.shift = 8 * digit_bytes
        self.inverse = inverse * 2.0**self.shift
        self.remainder = target.copy()
        # On short vectors NumPy is quicker with a second array than with a Python number.
        self.base = np.full(len(inverse), 1 << self.shift)
        self.numerators = [0] * len(inverse)
        self.bits = 0

    def extend(self, bits: int) -> None:
        """Find at least so many more digits."""
        digits = np.empty((bits // self.shift + 1, len(self.numerators)), np.int64)
        for count, digit in enumerate(digits):
            if not count % _STEPS:
                checkpoint("bits of the solution", self.bits + count * self.shift)
            self._step(digit)
        found = self.shift * len(digits)
        self.bits += found
        tails = joined(digits[::-1], self.digit_bytes)
        self.numerators = [(head << found) + tail for head, tail in zip(self.numerators, tails)]

    def _step(self, digit: Words) -> None:
        digit[:] = np.rint(self.inverse.dot(self.remainder))
        self._subtract(digit)

    def _subtract(self, digit: Words) -> None:
        # Both terms may wrap around, but their difference is small, and so is exact.
        self.remainder *= self.base
        self.remainder -= np.einsum("ij,j->i", self.matrix, digit)

    def residual(self) -> list[int]:
        return list(self.remainder.tolist())


class WideExpansion(Expansion):
    """The same for entries somewhat longer than a word, given modulo 2**64 and as doubles.

    The words give the low bits of the residual, and the doubles how often it has wrapped around.
    """

    def __init__(
        self, words: Words, floats: Doubles, inverse: Doubles, target: Integers, digit_bytes: int
    ) -> None:
        super().__init__(words, inverse, wrapped(target), digit_bytes)
        # These count in units of 2**64.
        self.floats, self.unit = floats / 2.0**64, np.full(len(target), 2.0**-64)
        self.rough: Doubles = target.astype(float) * self.unit
        self.inverse *= 2.0**64
        self.growth = self.base.astype(float)

    def _step(self, digit: Words) -> None:
        digit[:] = rounded = np.rint(self.inverse.dot(self.rough))
        self._subtract(digit)
        low = self.remainder.astype(float) * self.unit
        self.rough = np.rint(self.rough * self.growth - self.floats.dot(rounded) - low) + low

    def residual(self) -> list[int]:
        wraps = np.rint(self.rough - self.remainder * self.unit).tolist()
        return [(int(high) << 64) + low for high, low in zip(wraps, self.remainder.tolist())]


class LongExpansion(Expansion):
    """The same for a matrix given as planes, with the inverse of `leading(planes)`."""

    def __init__(self, planes: Planes, inverse: Doubles, target: Integers) -> None:
        # The residual is about a row's length, so two more limbs hold it and its next shift.
        remainder = np.zeros((len(planes) + 2, len(target)), np.int64)
        start = limbs(target.tolist(), PLANE_BYTES)
        remainder[: len(start)] = start
        size, runs = len(target), -(-len(target) // _RUN)
        self.padded = np.zeros((runs, 1, _RUN))
        blocks = np.zeros((runs * _RUN, len(planes), size))
        blocks[:size] = planes.transpose(2, 0, 1)
        super().__init__(blocks.reshape(runs, _RUN, -1), inverse, remainder, PLANE_BYTES)
        self.places = _places(len(planes), len(remainder))

    def _step(self, digit: Words) -> None:
        remainder, shift = self.remainder, self.shift
        digit[:] = np.rint(self.inverse @ (self.places @ remainder))
        remainder[1:] = remainder[:-1]
        remainder[0] = 0
        self.padded.ravel()[: len(digit)] = digit
        sums = (self.padded @ self.matrix).astype(np.int64).sum(axis=0)
        remainder[:-2] -= sums.reshape(-1, len(digit))
        # Two rounds of carries leave each limb near half the base at most, so none can cancel.
        for _ in range(2):
            carries = remainder[:-1] + (1 << shift - 1) >> shift
            remainder[:-1] -= carries << shift
            remainder[1:] += carries

    def residual(self) -> list[int]:
        return joined(self.remainder, PLANE_BYTES)


def leading(planes: Planes) -> Doubles:
    """The matrix in floating point, in units of its highest plane."""
    return np.tensordot(_places(len(planes), len(planes)), planes, 1)


def _places(planes: int, count: int) -> Doubles:
    return np.ldexp(1.0, 8 * PLANE_BYTES * (np.arange(count) - planes + 1))
