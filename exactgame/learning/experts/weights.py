"""How weighted majority weighs its experts: in Arb balls, and in integers where that is exact."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice, repeat
from operator import mul
from typing import TYPE_CHECKING, Literal, TypeAlias

from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, ball
from exactgame.learning.experts.gain_table import GainTable
from exactgame.numbers import dot
from exactgame.precision import working_precision

if TYPE_CHECKING:
    from flint import arb

Update: TypeAlias = Literal["power", "linear"]
Normalisation: TypeAlias = Literal["g_max", "sum", "max"]


@dataclass(frozen=True)
class WeightUpdate:
    """A weight is multiplied by (1 + epsilon)^x or 1 + epsilon x, x being the normalised gain."""

    epsilon: Fraction
    g_max: Fraction
    update: Update = "power"
    normalise: Normalisation = "g_max"

    def divisor(self, row: Sequence[int], scale: int) -> tuple[int, int]:
        """(p, q) such that x = gain * q / p, for a round's gains over the denominator `scale`."""
        if self.normalise == "g_max":
            return self.g_max.numerator * scale, self.g_max.denominator
        # In a round of zeros x is 0 whatever the divisor.
        return (sum(row) if self.normalise == "sum" else max(row)) or 1, 1

    def linear_factor(self, gain: int, p: int, q: int) -> int:
        """1 + epsilon x, times a positive number that the whole round shares."""
        return self.epsilon.denominator * p + self.epsilon.numerator * q * gain

    def factors(self, scale: int) -> Callable[[Sequence[int]], Iterable["arb"]]:
        """A function from a round's gains to its factors, up to a common multiple."""
        from flint import arb

        rate = ball(self.epsilon).log1p()
        known: dict[tuple[int, int], arb] = {}

        def of_round(row: Sequence[int]) -> Iterable[arb]:
            p, q = self.divisor(row, scale)
            if self.update == "linear":
                return map(arb, map(self.linear_factor, row, repeat(p), repeat(q)))
            if len(known) > _KNOWN_FACTORS:
                known.clear()
            for gain in row:
                if (gain, p) not in known:
                    known[gain, p] = (rate * (gain * q) / p).exp()
            return [known[gain, p] for gain in row]

        return of_round


_KNOWN_FACTORS = 2**16  # some megabytes


def ball_weights(table: GainTable, rule: WeightUpdate) -> Iterator[list["arb"]]:
    """The weights after 0, 1, 2, ... rounds, at the working precision."""
    from flint import arb

    factors = rule.factors(table.scale)
    weights = [arb(1)] * table.experts
    yield weights
    for row in table.rows():
        weights = list(map(mul, weights, factors(row)))
        yield weights


def ball_gains(
    table: GainTable, rule: WeightUpdate, stops: Sequence[int], bits: int
) -> list[Enclosure]:
    """The expected gain after each of these numbers of rounds, which ascend."""
    from flint import arb

    with working_precision(bits):
        rounds = zip(table.rows(), ball_weights(table, rule))
        total, enclosures = arb(0), []
        for start, stop in zip([0, *stops], stops):
            for row, weights in islice(rounds, stop - start):
                total += sum(map(mul, weights, row)) / sum(weights)
            enclosures.append(Enclosure.of_ball(total / table.scale))
        return enclosures


def ball_strategy(
    table: GainTable, rule: WeightUpdate, rounds: int, bits: int
) -> tuple[Enclosure, ...]:
    with working_precision(bits):
        weights = next(islice(ball_weights(table, rule), rounds, None))
        total = sum(weights)
        # Adding 1 rounds away a share too small to write as a fraction.
        shares = [Enclosure.of_ball(weight / total + 1 - 1) for weight in weights]
    return tuple(Enclosure(max(s.lower, Fraction(0)), min(s.upper, Fraction(1))) for s in shares)


@dataclass(frozen=True)
class ExactWeights:
    """Weights that stay rational. Under the power update, `root ** degree` is 1 + epsilon."""

    table: GainTable
    rule: WeightUpdate
    root: Fraction
    degree: int

    @staticmethod
    def of(table: GainTable, rule: WeightUpdate, rounds: int) -> "ExactWeights | None":
        """None if some round among these makes the ratio of two weights irrational."""
        base, degree = 1 + rule.epsilon, 1
        if rule.update == "power":
            for row in table.rows(0, rounds):
                p, q = rule.divisor(row, table.scale)
                step = math.gcd(*[gain - row[0] for gain in row]) * q
                degree = math.lcm(degree, p // math.gcd(p, step))
                if degree >= base.numerator.bit_length():  # no whole root above 1 is left
                    return None
        root = _root(base, degree)
        return None if root is None else ExactWeights(table, rule, root, degree)

    def length(self, rounds: int) -> int:
        """A bound on the bits of a weight after so many rounds."""
        if self.rule.update == "power":
            return 2 * rounds * self.degree * self.root.numerator.bit_length()
        most = self.rule.g_max.numerator * self.table.scale * self.table.experts
        return rounds * ((1 + self.rule.epsilon).numerator * most).bit_length()

    def __iter__(self) -> Iterator[list[int]]:
        """Integers in the proportions of the weights, after 0, 1, 2, ... rounds."""
        weights = [1] * self.table.experts
        yield weights
        above, below = self.root.as_integer_ratio()
        for t, row in enumerate(self.table.rows()):
            checkpoint("rounds", t)
            p, q = self.rule.divisor(row, self.table.scale)
            if self.rule.update == "linear":
                factors = [self.rule.linear_factor(gain, p, q) for gain in row]
            else:
                least = min(row)
                powers = [(gain - least) * q * self.degree // p for gain in row]
                top = max(powers)
                factors = [above**power * below ** (top - power) for power in powers]
            weights = list(map(mul, weights, factors))
            yield weights

    def expected_gain(self) -> Fraction:
        from flint import fmpq

        terms = [fmpq(dot(w, row), sum(w)) for row, w in zip(self.table.rows(), self)]
        while len(terms) > 1:  # in pairs, so that few of the sums are long
            checkpoint("rounds", self.table.rounds)
            terms = [sum(terms[i : i + 2], fmpq(0)) for i in range(0, len(terms), 2)]
        return Fraction(int(terms[0].p), int(terms[0].q)) / self.table.scale


@lru_cache(maxsize=256)
def _root(base: Fraction, degree: int) -> Fraction | None:
    from flint import fmpz

    root = Fraction(*(int(fmpz(part).root(degree)) for part in base.as_integer_ratio()))
    return root if root**degree == base else None
