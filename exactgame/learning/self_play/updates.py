"""One round of each rule, written once for FLINT's fractions and for Arb's balls."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from operator import mul
from typing import Any, NamedTuple, TypeAlias

from flint import arb, arb_mat, fmpq, fmpq_mat

from exactgame.enclosures import ball
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.learning.self_play.rules import MultiplicativeWeights
from exactgame.matrices import Matrix
from exactgame.numbers import Vector

Rule: TypeAlias = MultiplicativeWeights | RegretMatcher
Numbers: TypeAlias = list[Any]  # all `fmpq`, or all `arb`

SHORT_BITS = 1024  # a fraction with more gives way to a ball
_HALF = fmpq(1, 2)


class NotShort(Exception):
    """The next number is no short fraction."""


class Imprecise(Exception):
    """The balls are too wide to go on."""


class Standing(NamedTuple):
    """A player's mixture for this round, and its weights or regrets."""

    mixture: Numbers
    memory: Numbers


def gain_tables(
    rules: Sequence[Rule], payoffs: Sequence[Matrix], starts: Sequence[Vector]
) -> list[Matrix]:
    """For each player, the table whose expectations its rule reads.

    Balls cannot show that two numbers are equal. So the tables are rewritten, with no effect on
    the mixtures, to give exactly 0 to a player whom the form of the game keeps indifferent.
    """
    tables = []
    for rule, U, twins in zip(rules, payoffs, reversed(_twins(payoffs, starts))):
        gains = rule.gains(U) if isinstance(rule, MultiplicativeWeights) else U
        rows = [_pooled(row, twins) for row in gains.integers]
        # Only differences within a column matter, and small entries keep the balls small.
        centres = [(min(column) + max(column)) // 2 for column in zip(*rows)]
        if isinstance(rule, RegretMatcher) or rule.update != "linear":
            rows = [[u - centre for u, centre in zip(row, centres)] for row in rows]
        tables.append(Matrix.of([[Fraction(u, gains.scale) for u in row] for row in rows]))
    return tables


def _twins(payoffs: Sequence[Matrix], starts: Sequence[Vector]) -> list[list[int]]:
    """For each move of each player, the first that is sure to have its weight in every round.

    Twins start alike and have the same total payoff against each class of opposing twins.
    """
    twins = [_firsts(start) for start in starts]
    while True:
        finer = [
            _firsts([(twin, *_pooled(row, opposing)) for twin, row in zip(own, U.integers)])
            for U, own, opposing in zip(payoffs, twins, reversed(twins))
        ]
        if finer == twins:
            return twins
        twins = finer


def _firsts(keys: Sequence[object]) -> list[int]:
    first: dict[object, int] = {}
    return [first.setdefault(key, k) for k, key in enumerate(keys)]


def _pooled(row: Sequence[int], twins: Sequence[int]) -> list[int]:
    pooled = [0] * len(row)
    for payoff, twin in zip(row, twins):
        pooled[twin] += payoff
    return pooled


def is_exact(numbers: Numbers) -> bool:
    return isinstance(numbers[0], fmpq)


class MixingPlayer:
    """A player is exact for as long as it can be, even if its opponent no longer is."""

    def __init__(self, rule: Rule, gains: Matrix, start: Vector) -> None:
        self._in_fractions, self._in_balls = (_Updater(rule, gains, e) for e in (True, False))
        mixture = [fmpq(p.numerator, p.denominator) for p in start]
        memory = [fmpq(0)] * len(start) if isinstance(rule, RegretMatcher) else mixture
        self._standing = Standing(mixture, memory)

    @property
    def mixture(self) -> Numbers:
        return self._standing.mixture

    def observe(self, opposing: Numbers) -> None:
        if is_exact(self.mixture) and is_exact(opposing):
            with suppress(NotShort):
                later = self._in_fractions.after(self._standing, opposing)
                short = all(x.height_bits() <= SHORT_BITS for x in chain(*later))
                self._standing = later if short else _as_balls(later)
                return
        own = _as_balls(self._standing) if is_exact(self.mixture) else self._standing
        self._standing = self._in_balls.after(own, opposing)


def _as_balls(own: Standing) -> Standing:
    return Standing(list(map(arb, own.mixture)), list(map(arb, own.memory)))


class _Updater:
    """A rule on its table of gains: in fractions if `exact`, or else at the working precision."""

    def __init__(self, rule: Rule, gains: Matrix, exact: bool) -> None:
        self.rule, self.exact, self.scale = rule, exact, gains.scale
        self.number: Any = fmpq if exact else arb
        self.matrix: Any = fmpq_mat if exact else arb_mat
        self.gains = self.matrix(gains.integers)
        self.base = (
            None if isinstance(rule, RegretMatcher) or not rule.epsilon else 1 + rule.epsilon
        )
        if not exact:
            self.rate = (arb(1) if self.base is None else ball(self.base).log()) / self.scale

    def after(self, own: Standing, opposing: Numbers) -> Standing:
        gains = (self.gains * self.matrix(len(opposing), 1, opposing)).entries()
        if isinstance(self.rule, RegretMatcher):
            return self._matched(own, gains, self.rule.plus)
        factors = gains if self.rule.update == "linear" else self._powers(gains)
        weights = list(map(mul, own.memory, factors))
        mixture = self._shares(
            list(map(mul, weights, factors)) if self.rule.optimistic else weights
        )
        return Standing(mixture, self._shares(weights) if self.exact else weights)

    def _matched(self, own: Standing, gains: Numbers, plus: bool) -> Standing:
        """No sign is guessed: a positive part is continuous, so it is enclosed whatever the sign.

        The rule jumps only where no regret is positive, and that must be proved or disproved.
        """
        zero, earned = self.number(0), sum(map(mul, own.mixture, gains))
        regrets = [total + (gain - earned) for total, gain in zip(own.memory, gains)]
        parts = [
            r if r > 0 else zero if r <= 0 else r.nonnegative_part()  # the last if a ball holds 0
            for r in regrets
        ]
        uniform = all(part == 0 for part in parts)
        mixture = self._shares([self.number(1)] * len(parts) if uniform else parts)
        return Standing(mixture, parts if plus else regrets)

    def _powers(self, gains: Numbers) -> Numbers:
        if not self.exact:
            return [(self.rate * gain).exp() for gain in gains]
        return [_rational_power(self.base, (gain - gains[0]) / self.scale) for gain in gains]

    def _shares(self, weights: Numbers) -> Numbers:
        total = sum(weights)
        if not total > 0:
            raise Imprecise
        inverse = 1 / total
        shares = [weight * inverse for weight in weights]
        # A share near 1 is known far better from the others than from its own weight.
        for k, share in enumerate(shares):
            if share > _HALF:
                shares[k] = self.number(1) - sum(shares[:k] + shares[k + 1 :])
        return shares


def _rational_power(base: Fraction | None, exponent: fmpq) -> fmpq:
    """A base of None is e."""
    if not exponent:
        return fmpq(1)
    if base is None or exponent.q >= base.numerator.bit_length():
        raise NotShort
    whole, degree = fmpq(base.numerator, base.denominator), int(exponent.q)
    root = fmpq(whole.p.root(degree), whole.q.root(degree))
    if root**degree != whole or abs(exponent.p) * root.height_bits() > SHORT_BITS:
        raise NotShort
    return root ** int(exponent.p)
