"""Guesses at a game's kernel in long fixed-point numbers, where doubles cannot see it.

The path is that of `parametric`. Unlike exact pivots, these keep their numbers short however large
the kernel is, and FLINT applies many of them by one product. Nothing here is trusted.
"""

from collections.abc import Iterator
from random import Random

from flint import fmpz, fmpz_mat

from exactgame.budget import checkpoint
from exactgame.lp.hints.parametric import PIVOTS_PER_VARIABLE, Kernel, kernel_of
from exactgame.lp.linear.words import Integers

# Updates wait until this many can be applied by one matrix product.
DELAY = 16
# Differences in the payoffs' last place are divided by, and multiplied together. So the first
# attempt has this many times their length, and some bits to spare for rounding.
LENGTHS, SPARE_BITS = 3, 128
# Each attempt has twice the bits of the last. Beyond these, exact pivots are no dearer.
ATTEMPTS = 4


def propose_precisely(payoffs: Integers, units: Integers, kernel: Kernel) -> Iterator[Kernel]:
    """Better and better guesses for `payoffs / units`, whose value is at least 0."""
    payoffs, units = payoffs.astype(object), units.astype(object)
    largest = abs(payoffs).max(axis=1, keepdims=True)
    divisors = units * ((largest // units).max() + 1)
    bits = LENGTHS * largest.max().bit_length() + SPARE_BITS
    for _ in range(ATTEMPTS):
        positive = (payoffs << 2 * bits) // divisors + (1 << 2 * bits)
        tableau = PreciseTableau(positive.tolist(), bits)
        tableau.enter(kernel)
        tableau.follow_path()
        kernel = kernel_of(tableau.variables, len(payoffs))
        yield kernel
        bits *= 2


class PreciseTableau:
    """`variables` lists the m basic ones, then the others; `levels` their values, then costs.

    Vectors count in units of 2**-bits. The tableau counts in the square of that unit, and is
    `entries - lefts^T rights`, over the updates that wait.
    """

    def __init__(self, positive: list[list[int]], bits: int) -> None:
        self.m, self.n = m, n = len(positive), len(positive[0])
        self.bits, self.one = bits, fmpz(1) << bits
        # Rounding errors are trusted to stay within the last third of the bits.
        self.noise = fmpz(1) << bits // 3
        self.entries = fmpz_mat(positive)
        self.lefts, self.rights = fmpz_mat(m, DELAY), fmpz_mat(DELAY, n)
        self.pivots = 0
        self.variables = [*range(n, n + m), *range(n)]
        self.levels = [self.one] * m + [-self.one] * n

    def enter(self, kernel: Kernel) -> None:
        """Move from the slack basis to as much of the kernel as is regular."""
        rows = list(kernel.rows)
        for j in kernel.columns:
            column = self._column(j)
            _, i = max((abs(column[i]), i) for i in rows)
            # Most of the bits must survive the division, or the path would start in noise.
            if abs(column[i]) >> 3 * self.bits // 4:
                rows.remove(i)
                self._pivot(i, j, self._row(i), column, [self.levels])

    def follow_path(self) -> None:
        """Pivot so that levels + t * weights stays positive while t falls to 0."""
        m, bits, noise, levels = self.m, self.bits, self.noise, self.levels
        draw = Random(bits)
        weights = [self.one + draw.getrandbits(bits) for _ in levels]
        for _ in range(PIVOTS_PER_VARIABLE * len(levels)):
            crossings = [
                ((-level << bits) // weight, k)
                for k, (level, weight) in enumerate(zip(levels, weights))
                if -level > noise and weight > 0
            ]
            if not crossings:
                return
            t, first = max(crossings)
            if first < m:
                row = self._row(first)
                speeds = [(-entry, m + j) for j, entry in enumerate(row)]
            else:
                column = self._column(first - m)
                speeds = [(entry, i) for i, entry in enumerate(column)]
            blocks = [
                ((levels[k] * self.one + t * weights[k]) // speed, k)
                for speed, k in speeds
                if speed > noise
            ]
            if not blocks:
                return
            _, second = min(blocks)
            if first < m:
                self._pivot(first, second - m, row, self._column(second - m), [levels, weights])
            else:
                self._pivot(second, first - m, self._row(second), column, [levels, weights])

    def _row(self, i: int) -> list[fmpz]:
        factors = fmpz_mat(1, DELAY, [self.lefts[i, k] for k in range(DELAY)])
        changes = (factors * self.rights).entries()
        return [self.entries[i, j] - change >> self.bits for j, change in enumerate(changes)]

    def _column(self, j: int) -> list[fmpz]:
        factors = fmpz_mat(DELAY, 1, [self.rights[k, j] for k in range(DELAY)])
        changes = (self.lefts * factors).entries()
        return [self.entries[i, j] - change >> self.bits for i, change in enumerate(changes)]

    def _pivot(
        self, i: int, j: int, row: list[fmpz], column: list[fmpz], borders: list[list[fmpz]]
    ) -> None:
        """With these two changes, one outer product updates the pivot's row and column too."""
        checkpoint("fixed-point pivots", self.pivots)
        m, bits, pivot = self.m, self.bits, row[j]
        column[i] -= self.one
        row[j] += self.one
        row = [(entry << bits) // pivot for entry in row]
        for border in borders:
            step, rate = (border[i] << bits) // pivot, border[m + j]
            border[:m] = [a - (step * b >> bits) for a, b in zip(border, column)]
            border[m:] = [a - (rate * b >> bits) for a, b in zip(border[m:], row)]
        self.variables[i], self.variables[m + j] = self.variables[m + j], self.variables[i]

        waiting = self.pivots % DELAY
        for k, entry in enumerate(column):
            self.lefts[k, waiting] = entry
        for k, entry in enumerate(row):
            self.rights[waiting, k] = entry
        self.pivots += 1
        if waiting == DELAY - 1:
            self.entries -= self.lefts * self.rights
            self.lefts, self.rights = fmpz_mat(m, DELAY), fmpz_mat(DELAY, self.n)
