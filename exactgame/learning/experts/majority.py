"""Weighted majority, and a rigorous verdict on its regret bound.

With E the expected gain, G the best expert's total and n experts, Theorem 3.3 of Karlin's lecture
"Algorithms for single shot and repeated 0-sum games" is E >= G (1 - eps/2) - g_max ln(n) / eps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import Any

from exactgame import limits
from exactgame.certificates import Json, certificate
from exactgame.enclosures import Enclosure, TooWide
from exactgame.errors import InputError, Undecided
from exactgame.games.labelled import TrueIfHolds
from exactgame.labels import Labels, listed
from exactgame.learning.experts.gain_table import LARGE, GainTable
from exactgame.learning.experts.logarithms import FIRST_BITS, GUARD_BITS, less_logarithm, magnitude
from exactgame.learning.experts.weights import (
    ExactWeights,
    Normalisation,
    Update,
    WeightUpdate,
    ball_gains,
    ball_strategy,
)
from exactgame.numbers import (
    Floats,
    Vector,
    describe,
    flag,
    natural,
    normalised,
    numeral,
    numerals,
    positive,
    rational,
    readable,
    sequence,
    show,
)
from exactgame.records import Record

_TIE_BITS = 4096  # a gain that still overlaps its target at this precision is treated as a tie
_EXACT_CELLS = 64  # a certificate this small states a rational gain exactly, for its reader
_CLAIM_STEPS = 2**20  # a certificate states the gain to about six digits of g_max, or more
_SHORT_BITS = 2**17  # an exact answer up to this length takes milliseconds


@dataclass(frozen=True, repr=False)
class RegretPoint(Record):
    """A run after `round` rounds. `regret` is G - E; `bound` is G eps/2 + g_max ln(n) / eps."""

    round: int
    best_gain: Fraction
    expected_gain: Enclosure
    regret: Enclosure
    bound: Enclosure


@dataclass(frozen=True, repr=False)
class WeightedMajority(TrueIfHolds):
    """A run of weighted majority. It is true if the expected gain reaches `bound`.

    `labels` names the experts, in the order of `weights`, if the gains did.
    """

    rounds: int
    experts: int
    epsilon: Fraction
    g_max: Fraction
    update: Update
    normalise: Normalisation
    signed: bool
    target: Fraction | None
    best_gain: Fraction
    _table: GainTable = field(repr=False)
    _exact: bool = field(repr=False)
    labels: Labels | None = field(default=None, repr=False)

    @cached_property
    def best_experts(self) -> tuple[int, ...]:
        """The indices of those whose total is `best_gain`."""
        (totals,) = self._table.totals([self.rounds])
        best = max(totals)
        return tuple(i for i, total in enumerate(totals) if total == best)

    def _best_named(self) -> str:
        return f" ({listed([self.labels[i] for i in self.best_experts])})" if self.labels else ""

    @cached_property
    def enclosure(self) -> Enclosure:
        """The expected gain between two rationals: cheap at any length, and refinable."""
        if self._table.level_rounds() == self.rounds:
            return Enclosure(self.best_gain, self.best_gain)
        first = self._gains([self.rounds])[0]
        return Enclosure(first.lower, first.upper, partial(_refined_gain, self._table, self._rule))

    @cached_property
    def expected_gain(self) -> Fraction | Enclosure:
        """A Fraction if the weights are rational and the run short or `exact`; else `enclosure`."""
        if self._table.level_rounds() == self.rounds:
            return self.best_gain
        weights = self._exact_weights(self._table.last_uneven_round(), self.rounds)
        return weights.expected_gain() if weights else self.enclosure

    @cached_property
    def bound(self) -> Enclosure:
        """What the expected gain should reach: G (1 - eps/2) - g_max ln(n) / eps, or `target`."""
        if self.target is not None:
            return Enclosure(self.target, self.target)
        share, price = self.best_gain * (1 - self.epsilon / 2), self.g_max / self.epsilon
        return less_logarithm(share, price, self.experts)

    @property
    def holds(self) -> bool:
        """Whether E >= bound. Only a `target` that an irrational run meets can be `Undecided`."""
        gain, bound = self._separated
        return gain.lower >= bound.upper

    def weights(self, rounds: Any = None) -> Vector | tuple[Enclosure, ...]:
        """The weights after so many rounds (by default all), divided by their sum.

        They are Fractions on the same terms as `expected_gain`, and otherwise enclosures.
        """
        t = self.rounds if rounds is None else natural(rounds, "rounds", self.rounds + 1)
        if weights := self._exact_weights(t, self.experts):
            return normalised(next(islice(weights, t, None)))
        return ball_strategy(self._table, self._rule, t, FIRST_BITS)

    def trajectory(self, rounds: Any) -> tuple[RegretPoint, ...]:
        """The regret and its bound after each of these numbers of rounds, found in one pass."""
        asked = [
            natural(t, f"rounds[{k}]", self.rounds + 1)
            for k, t in enumerate(sequence(rounds, "rounds"))
        ]
        if not asked:
            return ()
        stops, level = sorted(set(asked)), self._table.level_rounds()
        price = less_logarithm(Fraction(0), self.g_max / self.epsilon, self.experts)
        points = {}
        for t, best, gain in zip(stops, self._table.best_totals(stops), self._gains(stops)):
            if t <= level:
                gain = Enclosure(best, best)
            share = best * self.epsilon / 2
            regret = Enclosure(best - gain.upper, best - gain.lower)
            bound = Enclosure(share - price.upper, share - price.lower)
            points[t] = RegretPoint(t, best, gain, regret, bound)
        return tuple(points[t] for t in asked)

    @property
    def certificate(self) -> Json:
        claimed, evidence = self._evidence()
        problem = {
            "gains": self._table.numerals(),
            "denominator": numeral(self._table.scale),
            "epsilon": numeral(self.epsilon),
            "g_max": numeral(self.g_max),
            "update": self.update,
            "normalise": self.normalise,
            "signed": self.signed,
            "target": None if self.target is None else numeral(self.target),
        }
        claim = {
            "holds": self.holds,
            "best_gain": numeral(self.best_gain),
            "expected_gain": numerals(claimed),
        }
        return certificate("experts", problem, claim, evidence)

    def __str__(self) -> str:
        name = "The regret bound" if self.target is None else "The target"
        gain, bound = self._separated
        return (
            f"{name} {'holds' if self.holds else 'fails'} after {self.rounds:,} rounds.\n"
            f"Expected gain: {gain}\nRequired: {bound}\nBest expert: {readable(self.best_gain)}"
            + self._best_named()
        )

    @cached_property
    def _rule(self) -> WeightUpdate:
        return WeightUpdate(self.epsilon, self.g_max, self.update, self.normalise)

    @cached_property
    def _rational_weights(self) -> ExactWeights | None:
        """The weights, if all that affect E are rational. Only then can a tie be certified."""
        return ExactWeights.of(self._table, self._rule, self._table.last_uneven_round())

    def _gains(self, stops: Sequence[int]) -> list[Enclosure]:
        if stops[-1] * self.experts >= LARGE and not self.signed:
            from exactgame.learning.experts import float_weights

            if float_weights.applies(self._table, self._rule):
                return float_weights.float_gains(self._table, self._rule, stops)
        return ball_gains(self._table, self._rule, stops, FIRST_BITS)

    def _exact_weights(self, rounds: int, numbers: int) -> ExactWeights | None:
        """None if they are irrational, or if so many numbers of their length were not asked for."""
        if not self._exact and rounds * numbers > _SHORT_BITS:
            return None
        weights = ExactWeights.of(self._table, self._rule, rounds)
        if weights is None or (length := weights.length(rounds) * numbers) <= _SHORT_BITS:
            return weights
        if self._exact and length > limits.EXPERT_BITS:
            raise InputError.at(
                "exact",
                f"the fractions may need {length:,} bits, beyond the limit of "
                f"{limits.EXPERT_BITS:,}",
                "use .enclosure.refined(width), or fewer rounds",
            )
        return weights if self._exact else None

    @cached_property
    def _separated(self) -> tuple[Enclosure, Enclosure]:
        """Enclosures of E and the bound that are disjoint, or both exact.

        E is algebraic. With two experts or more the regret bound is transcendental, so refining
        ends. With one, both are exact from the start. Only a target can tie.
        """
        gain, bound, bits = self.enclosure, self.bound, FIRST_BITS
        while gain.lower <= bound.upper and bound.lower <= gain.upper:
            if gain.exact and bound.exact and self._rational_weights:
                break
            if self.target is not None and isinstance(self.expected_gain, Fraction):
                return Enclosure.of(self.expected_gain), bound
            if self.target is not None and bits > _TIE_BITS:
                raise TooWide(
                    gain,
                    "it may equal the target, which only rational weights and exact=True prove",
                )
            width = self.g_max / 2**bits
            gain, bound, bits = gain.refined(width), bound.refined(width), 2 * bits
        return gain, bound

    def _evidence(self) -> tuple[tuple[Fraction, Fraction], Json]:
        """An interval for E, wide enough to hold the checker's own, and how to compute that."""
        gain, bound = self._separated
        gap = max(gain.lower - bound.upper, bound.lower - gain.upper)
        # Half of the gap is left for the checker's error in the logarithm.
        bits = magnitude(self.g_max / self.epsilon / gap) if gap else 0
        spare = GUARD_BITS + self.experts.bit_length().bit_length()
        precision = {"bits": max(bits, 0) + spare}
        if self._table.level_rounds() == self.rounds:
            return (gain.lower, gain.upper), precision
        if not gap or self.rounds * self.experts <= _EXACT_CELLS:
            weights = self._rational_weights
            exact = self.expected_gain if gap else gain.lower
            if weights and isinstance(exact, Fraction):
                root = {"root": numeral(weights.root), "degree": weights.degree}
                return (exact, exact), precision | root
        step = Fraction(2) ** -magnitude(max(4 / gap, _CLAIM_STEPS / self.g_max))
        lower, upper = (gain.lower // step - 1) * step, (gain.upper // step + 2) * step
        # The checker's weights drift by some units a round, and each round's gain feels that.
        drift = (self.rounds**2 + self.rounds * self.experts) * magnitude(2 + self.epsilon)
        bits = max(bits, magnitude(self.g_max / step * drift))
        return (lower, upper), {"bits": bits + spare}

    def _sentence(self) -> str:
        name = "the regret bound" if self.target is None else "the target"
        verdict = {True: "holds", False: "fails", None: "is undecided"}[self._verdict()]
        best = readable(self.best_gain) + self._best_named()
        return f"{name} {verdict}: rounds={self.rounds}, best_gain={best}"

    def _parts(self) -> dict[str, Any]:
        gain = {"enclosure": self.enclosure, "bound": self.bound}
        named = {"labels": self.labels} if self.labels else {}
        return {"holds": self._verdict()} | super()._parts() | named | gain

    def _verdict(self) -> bool | None:
        try:
            return self.holds
        except Undecided:
            return None


def weighted_majority(
    gains: Any,
    epsilon: Any,
    g_max: Any,
    update: Update = "power",
    *,
    exact: bool = False,
    normalise: Normalisation = "g_max",
    signed: bool = False,
    target: Any = None,
    floats: Floats = None,
) -> WeightedMajority:
    """Follow each expert in proportion to a weight that grows with `gains[round][expert]`.

    With x = gain / g_max, a round multiplies a weight by (1 + epsilon)^x, or with
    `update="linear"` by 1 + epsilon x. `exact` asks for Fractions however long they are.

    Three arguments state claims that can fail. `normalise="sum"` or `"max"` divides by the round's
    sum or maximum in place of g_max. `signed` allows gains down to -g_max. `target` is a total for
    the expected gain to reach, in place of the regret bound.

    >>> run = weighted_majority([[1, 0], [0, 1]], 1, 1)
    >>> run.expected_gain, run.best_gain, run.holds
    (Fraction(5, 6), Fraction(1, 1), True)
    """
    epsilon, g_max = positive(epsilon, "epsilon", floats), positive(g_max, "g_max", floats)
    require_update(update)
    exact, signed = flag(exact, "exact"), flag(signed, "signed")
    if normalise not in ("g_max", "sum", "max"):
        raise InputError.at(
            "normalise", f"{describe(normalise)} is unknown", 'use "g_max", "sum" or "max"'
        )
    if signed and normalise != "g_max":
        raise InputError.at("normalise", 'signed gains can be divided only by "g_max"')
    table = GainTable(gains, floats)
    least = table.require_within(g_max, signed)
    if signed and update == "linear" and g_max + epsilon * least <= 0:
        raise InputError.at(
            "epsilon",
            f"the gain {show(least)} would leave a weight that is not positive",
            f'use an epsilon below {show(g_max / -least)}, or update="power"',
        )
    return WeightedMajority(
        table.rounds,
        table.experts,
        epsilon,
        g_max,
        update,
        normalise,
        signed,
        None if target is None else rational(target, "target", floats),
        table.best_totals([table.rounds])[0],
        table,
        exact,
        table.labels,
    )


def require_update(update: object) -> None:
    if update not in ("power", "linear"):
        raise InputError.at("update", f"{describe(update)} is unknown", 'use "power" or "linear"')


def _refined_gain(table: GainTable, rule: WeightUpdate, width: Fraction) -> Enclosure:
    bits = max(magnitude(rule.g_max * table.rounds**2 / width) + GUARD_BITS, FIRST_BITS)
    while (gain := ball_gains(table, rule, [table.rounds], bits)[0]).width > width:
        bits *= 2
    return gain
