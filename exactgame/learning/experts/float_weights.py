"""The expected gain of a long run of weighted majority, in doubles with a proved error bound.

Only +, * and / round here, each to the nearest double; no library exponential is trusted. Every
quantity is non-negative, so nothing cancels. Say that a quantity carries k roundings if it is its
true value times a factor between (1 - u)^k and (1 - u)^-k, where u = 2^-53. A product or quotient
carries those of both operands and one more, and a sum of n terms n more than its worst term.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, ball, midpoint
from exactgame.learning.experts.gain_table import GainTable
from exactgame.learning.experts.weights import WeightUpdate
from exactgame.precision import working_precision

_GROWTH_BITS = 900  # of a weight within a block, so that no sum of weights overflows
_BLOCK_CELLS = 2**15  # a block stays in the processor's cache
_PLACES = 42  # kept of each round's gain, at most 1: a million of them sum within an int64
_MOST_ROUNDS = 2**20
_MOST_EPSILON = 2**100  # so that roundings * u stays below 1/4, and a block holds several rounds
_VANISHED = -2000  # a weight this many bits behind the greatest is 0 as a double
_TAYLOR = [1 / math.factorial(k) for k in range(11, -1, -1)]


def applies(table: GainTable, rule: WeightUpdate) -> bool:
    """Whether the analysis covers a run whose gains are not negative."""
    return (
        rule.normalise == "g_max" and rule.epsilon < _MOST_EPSILON and table.rounds < _MOST_ROUNDS
    )


def float_gains(table: GainTable, rule: WeightUpdate, stops: Sequence[int]) -> list[Enclosure]:
    """The expected gain after each of these numbers of rounds, which ascend."""
    growth = math.ceil(1 + rule.epsilon).bit_length()
    height = max(min(_GROWTH_BITS // growth, _BLOCK_CELLS // table.experts), 1)
    factors = _Factors(rule)
    # A weight is mantissa * 2^exponent, so an expert can fall any distance behind and return.
    mantissas, exponents = np.full(table.experts, 0.5), np.zeros(table.experts, np.int64)
    earned = np.zeros(stops[-1] + 1, np.int64)
    for start in range(0, stops[-1], height):
        checkpoint("rounds", start)
        stop = min(start + height, stops[-1])
        with np.errstate(under="ignore"):
            x = _normalised(table, rule, start, stop)
            products = np.cumprod(factors.of(x), axis=0)
            lags = np.maximum(exponents - exponents.max(), _VANISHED).astype(np.intc)
            weights = np.tile(np.ldexp(mantissas, lags), (len(x), 1))
            weights[1:] *= products[:-1]
            means = (weights * x).sum(axis=1) / weights.sum(axis=1)
        earned[start + 1 : stop + 1] = np.ldexp(means, _PLACES)
        mantissas, carried = np.frexp(mantissas * products[-1])
        exponents += carried

    enclosures = []
    unit = rule.g_max / 2**_PLACES
    for t, total in zip(stops, np.cumsum(earned)[list(stops)].tolist()):
        # A weight carries at most t (factor + 2) roundings. A mean carries twice that, the 3 of
        # x, and those of a product, two sums and a quotient.
        roundings = 2 * t * (factors.roundings + 2) + 2 * table.experts + 5
        # As roundings * u < 1/4, the relative error is under 2 * roundings * u. Each round also
        # lost under one unit to truncation, and far less than one to underflow: the weights sum
        # to at least 1/2, and a loss of 2^-1074 grows at most 2^900 times.
        error = (total + 2 * t) * roundings // 2**52 + 1 + 2 * t
        enclosures.append(Enclosure((total - error) * unit, (total + error) * unit))
    return enclosures


def _normalised(table: GainTable, rule: WeightUpdate, start: int, stop: int) -> Any:
    """x = gain / g_max, with at most 3 roundings."""
    p, q = (rule.g_max * table.scale).as_integer_ratio()
    array = table.matrix.array
    if array is not None and abs(p.bit_length() - q.bit_length()) < _GROWTH_BITS:
        return array[start:stop].astype(float) * (q / p)
    return np.array([[gain * q / p for gain in row] for row in table.rows(start, stop)])


class _Factors:
    """The factors of the update, and how many roundings each carries."""

    def __init__(self, rule: WeightUpdate) -> None:
        self.linear = rule.update == "linear"
        if self.linear:
            self.slope, self.roundings = float(rule.epsilon), 7
            return
        with working_precision(128):
            rate = midpoint(ball(rule.epsilon).log1p())
        self.squarings = int(rate * 8).bit_length()
        self.slope = float(rate / 2**self.squarings)
        # The argument is at most 1/8, so its 6 roundings make one in the exponential. Horner's
        # rule adds 23 with its coefficients, and the tail of the series is below u. A squaring
        # doubles the count and adds one.
        self.roundings = 32 << self.squarings

    def of(self, x: Any) -> Any:
        y = x * self.slope
        if self.linear:
            return 1 + y
        power = np.full_like(y, _TAYLOR[0])
        for coefficient in _TAYLOR[1:]:
            power *= y
            power += coefficient
        for _ in range(self.squarings):
            power *= power
        return power
