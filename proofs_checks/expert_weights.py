"""The weights of weighted majority and the gain that they expect: exactly, or between bounds.

Gains are integers here. Multiplying all weights by one positive number changes no probability, so
a round's factors are taken relative to any convenient one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from operator import mul, rshift

from proofs_checks.reading import require
from proofs_checks.series import divide_up, exponential, logarithm

_DIGIT_BITS = 14  # an exponent is split into digits, each with a table of powers
_TRIM_EVERY = 16  # rounds; the mantissas grow little in between


@dataclass(frozen=True)
class Rule:
    epsilon: Fraction
    g_max: Fraction
    update: str
    normalise: str

    def divisor(self, row: list[int]) -> Fraction:
        """The normalised gain x is gain / divisor. Not for a round of zeros."""
        if self.normalise == "g_max":
            return self.g_max
        return Fraction(sum(row) if self.normalise == "sum" else max(row))


class ExactRun:
    """For rational weights: `root ** degree` is 1 + epsilon."""

    def __init__(self, rule: Rule, n: int, root: Fraction, degree: int) -> None:
        self.rule, self.root, self.degree = rule, root, degree
        self.weights, self.total = [Fraction(1)] * n, Fraction(0)
        self.pending: list[int] = []

    def play(self, row: list[int], low: int, high: int) -> None:
        """An update waits until a round needs it: weights that nothing uses may be irrational."""
        if low < high:
            if self.pending:
                self._update(self.pending)
            self.pending = row
        self.total += Fraction(sum(map(mul, self.weights, row)), sum(self.weights))

    def _update(self, row: list[int]) -> None:
        low = min(row)
        divisor = self.rule.divisor(row)
        if self.rule.update == "linear":
            factors = [1 + self.rule.epsilon * gain / divisor for gain in row]
        else:
            powers = [(gain - low) * self.degree / divisor for gain in row]
            require(all(power.denominator == 1 for power in powers), "a weight is not rational")
            factors = [self.root**power.numerator for power in powers]
        self.weights = list(map(mul, self.weights, factors))

    def expected_gain(self) -> tuple[Fraction, Fraction]:
        return self.total, self.total


class RoundedRun:
    """Weight i lies from `lower[i]` to `-upper[i]`, in units of 2^-lags[i].

    Upper bounds are held negated, so that rounding down moves both ends outwards. The lags let an
    expert fall any distance behind, and return, at no cost in length or precision.
    """

    def __init__(self, rule: Rule, n: int, bits: int) -> None:
        self.rule, self.bits, self.updates = rule, bits, 0
        self.lower, self.upper, self.lags = [1 << bits] * n, [-1 << bits] * n, [0] * n
        self.below = self.above = 0  # bounds on the expected gain, in units of 2^-bits
        # The series lose some bits, and more for a long 1 + epsilon.
        self.guard = 16 + 2 * int(1 + rule.epsilon).bit_length().bit_length()
        self.log = logarithm(1 + rule.epsilon, bits + self.guard)
        self.tables: dict[tuple[int, int], list[Callable[[int], int]]] = {}

    def play(self, row: list[int], low: int, high: int) -> None:
        self.below += low << self.bits
        self.above += low << self.bits
        if low == high:  # the gain is certain, and all weights grow alike
            return
        excess = [gain - low for gain in row] if low else row
        lower = list(map(rshift, self.lower, self.lags))
        upper = list(map(rshift, self.upper, self.lags))
        self.below += (sum(map(mul, lower, excess)) << self.bits) // -sum(upper)
        self.above += divide_up(-sum(map(mul, upper, excess)) << self.bits, sum(lower))
        p, q = self.rule.divisor(row).as_integer_ratio()
        if self.rule.update == "linear":
            one, slope = self.rule.epsilon.denominator * p, self.rule.epsilon.numerator * q
            factors, least = [one + slope * gain for gain in row], one + slope * low
            self.lower = [w * factor // least for w, factor in zip(self.lower, factors)]
            self.upper = [w * factor // least for w, factor in zip(self.upper, factors)]
        else:
            self._raise(excess if q == 1 else [gain * q for gain in excess], p)
        self.updates += 1
        if self.updates % _TRIM_EVERY == 0:
            self._trim()

    def expected_gain(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.below, 1 << self.bits), Fraction(self.above, 1 << self.bits)

    def _raise(self, powers: list[int], p: int) -> None:
        """Multiply weight i by (1 + epsilon)^(powers[i] / p), digit by digit."""
        bits, slack = self.bits, 0
        if p >> bits or self.rule.normalise != "g_max":
            # Exponents are cut to one short denominator. The upper bound takes a unit more.
            powers, p, slack = [(power << bits) // p for power in powers], 1 << bits, 1
        length, mask = max(powers).bit_length(), (1 << _DIGIT_BITS) - 1
        for shift in range(0, length or 1, _DIGIT_BITS):
            digits = powers if length <= _DIGIT_BITS else [x >> shift & mask for x in powers]
            if (p, shift) not in self.tables:
                extra = 0 if shift else slack
                self.tables[p, shift] = [
                    cache(partial(self._power, p, shift, extra, side)) for side in (0, 1)
                ]
            below, above = self.tables[p, shift]
            self.lower = [w * f >> bits for w, f in zip(self.lower, map(below, digits))]
            self.upper = [w * f >> bits for w, f in zip(self.upper, map(above, digits))]

    def _power(self, p: int, shift: int, extra: int, side: int, digit: int) -> int:
        """A lower (side 0) or upper bound on (1 + epsilon)^(digit 2^shift / p)."""
        x = digit << shift
        low, high = self.log[0] * x // p, divide_up(self.log[1] * (x + extra), p)
        lower, upper = exponential(low, high, self.bits + self.guard)
        return divide_up(upper, 1 << self.guard) if side else lower >> self.guard

    def _trim(self) -> None:
        """Cut each lower bound back to bits + 1 bits. No factor is below 1, so none is shorter."""
        cuts = [w.bit_length() - self.bits - 1 for w in self.lower]
        self.lower = list(map(rshift, self.lower, cuts))
        self.upper = list(map(rshift, self.upper, cuts))
        lags = [lag - cut for lag, cut in zip(self.lags, cuts)]
        lead = min(lags)
        self.lags = [lag - lead for lag in lags]
