"""The weights of weighted majority and the gain that they expect: exactly, or between bounds.

Gains are integers here. Multiplying all weights by one positive number changes no probability, so
a round's factors are taken relative to any convenient one.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from proofs_checks.experts.powers import Powers
from proofs_checks.experts.series import divide_up
from proofs_checks.reading import require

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
    """Weight i lies from `lower[i]` to `upper[i]`, in units of 2^-lags[i]. Rounding is outwards.

    The lags let an expert fall any distance behind, and return, at no cost in length or precision.
    """

    def __init__(self, rule: Rule, n: int, bits: int) -> None:
        self.rule, self.bits, self.one, self.updates = rule, bits, 2**bits, 0
        self.lower, self.upper, self.lags = [self.one] * n, [self.one] * n, [0] * n
        self.below = self.above = 0  # bounds on the expected gain, in units of 2^-bits
        self.powers = Powers(1 + rule.epsilon, bits)

    def play(self, row: list[int], low: int, high: int) -> None:
        self.below += low * self.one
        self.above += low * self.one
        if low == high:  # the gain is certain, and all weights grow alike
            return
        excess = [gain - low for gain in row]
        lower, upper = self._halved(self.lags)
        self.below += sum(map(mul, lower, excess)) * self.one // sum(upper)
        self.above += divide_up(sum(map(mul, upper, excess)) * self.one, sum(lower))
        p, q = self.rule.divisor(row).as_integer_ratio()
        if self.rule.update == "linear":
            one, slope = self.rule.epsilon.denominator * p, self.rule.epsilon.numerator * q
            factors = [one + slope * gain for gain in row]
            self._multiply(list(zip(factors, factors)), one + slope * low)
        else:
            self._raise([gain * q for gain in excess], p)
        self.updates += 1
        if self.updates % _TRIM_EVERY == 0:
            self._trim()

    def expected_gain(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.below, self.one), Fraction(self.above, self.one)

    def _raise(self, exponents: list[int], p: int) -> None:
        """Multiply weight i by (1 + epsilon)^(exponents[i] / p)."""
        slack = 0
        if p >= self.one or self.rule.normalise != "g_max":
            # Exponents are rounded down to one short denominator, which loses less than a unit.
            exponents, p, slack = [x * self.one // p for x in exponents], self.one, 1
        for factors in self.powers.factors(exponents, p, slack):
            self._multiply(factors, self.one)

    def _multiply(self, factors: list[tuple[int, int]], unit: int) -> None:
        """Multiply each weight by a number between its two factors over `unit`."""
        self.lower = [w * least // unit for w, (least, _) in zip(self.lower, factors)]
        self.upper = [divide_up(w * most, unit) for w, (_, most) in zip(self.upper, factors)]

    def _halved(self, times: list[int]) -> tuple[list[int], list[int]]:
        """The bounds, each over 2^times[i]. Shifts spare writing out powers of any length."""
        lower = [w >> k for w, k in zip(self.lower, times)]
        upper = [-(-w >> k) for w, k in zip(self.upper, times)]
        return lower, upper

    def _trim(self) -> None:
        """Cut each lower bound back to bits + 1 bits. No factor is below 1, so none is shorter."""
        cuts = [w.bit_length() - self.bits - 1 for w in self.lower]
        self.lower, self.upper = self._halved(cuts)
        lags = [lag - cut for lag, cut in zip(self.lags, cuts)]
        lead = min(lags)
        self.lags = [lag - lead for lag in lags]
