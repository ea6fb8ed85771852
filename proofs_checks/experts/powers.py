"""Bounds on many powers of one base. A series for each would cost far more than the replay."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial

from proofs_checks.experts.series import divide_up, exponential, logarithm

RADIX = 2**14  # an exponent is split into digits, and the power for each digit is remembered


class Powers:
    """Bounds are whole numbers, in units of 2^-bits."""

    def __init__(self, base: Fraction, bits: int) -> None:
        self.bits = bits
        # The series lose some bits, and more for a long base.
        self.guard = 16 + 2 * int(base).bit_length().bit_length()
        self.log = logarithm(base, bits + self.guard)
        self._table = cache(lambda *place: cache(partial(self._bounds, *place)))

    def factors(self, exponents: list[int], p: int, slack: int) -> Iterator[list[tuple[int, int]]]:
        """Lists whose i-th pairs multiply to bounds on `base ** (x / p)`.

        That holds for every x from `exponents[i]` to `exponents[i] + slack`.
        """
        place, greatest = 1, max(*exponents, 1)
        while place <= greatest:
            bounds = self._table(p, place, slack if place == 1 else 0)
            yield [bounds(x // place % RADIX) for x in exponents]
            place *= RADIX

    def _bounds(self, p: int, place: int, slack: int, digit: int) -> tuple[int, int]:
        x = digit * place
        low, high = self.log[0] * x // p, divide_up(self.log[1] * (x + slack), p)
        lower, upper = exponential(low, high, self.bits + self.guard)
        return lower // 2**self.guard, divide_up(upper, 2**self.guard)
