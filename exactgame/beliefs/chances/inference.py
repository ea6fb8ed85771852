"""What a Dirichlet model says about the chance of an event, over all its priors.

Under strength beta and a mean that gives the event probability m, the chance has the distribution
Beta(beta m, beta (1 - m)). It rises stochastically with m, so the event's lower and upper
probability give the two extreme distributions, whatever the credal set (Walley, "Inferences from
Multinomial Data: Learning about a Bag of Marbles").
"""

from fractions import Fraction
from typing import Any, NamedTuple

from exactgame import limits
from exactgame.beliefs.chances import exceedance
from exactgame.beliefs.chances.beta import Beta, complement, distribution_function, quantile
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.derived.events import outcomes_in
from exactgame.enclosures import Enclosure, read_width
from exactgame.errors import InputError
from exactgame.numbers import Floats, rational, show

WIDTH = Fraction(1, 10**20)
_EDGE_WIDTH = Fraction(1, 10**6)  # of a bound that has to be searched for along edges


class Estimate(NamedTuple):
    """The lower and upper probability of an event, and the credible interval of its chance."""

    lower: Fraction
    upper: Fraction
    interval: tuple[Enclosure, Enclosure]


class Chance(NamedTuple):
    """The chance of an event with this lower and upper probability, at strength `beta`."""

    beta: Fraction
    lower: Fraction
    upper: Fraction

    @classmethod
    def of(cls, beta: Fraction, M: CredalSet, event: Any, place: str = "event") -> "Chance":
        inside = indicator(event, M, place)
        return cls(beta, M.lower(inside), M.upper(inside))

    def _extreme(self, high: bool) -> Beta:
        mean = self.upper if high else self.lower
        return Beta(_bounded(self.beta) * mean, self.beta * (1 - mean))

    def cdf(self, x: Any, upper: bool, width: Any, floats: Floats) -> Enclosure:
        if not 0 <= (point := rational(x, "x", floats)) <= 1:
            raise InputError.at("x", f"{show(point)} is no chance", "give a number from 0 to 1")
        return distribution_function(self._extreme(high=not upper), point, _width(width))

    def interval(self, level: Fraction, width: Any = None) -> tuple[Enclosure, Enclosure]:
        tail, wanted = (1 - level) / 2, _width(width)
        return (
            quantile(self._extreme(high=False), tail, wanted),
            quantile(self._extreme(high=True), 1 - tail, wanted),
        )

    def estimate(self, level: Fraction) -> Estimate:
        return Estimate(self.lower, self.upper, self.interval(level))

    def exceeds(self, other: "Chance", upper: bool, width: Any = None) -> Enclosure:
        """A bound on the probability of being greater than an independent chance."""
        X, Y = self._extreme(high=upper), other._extreme(high=not upper)
        return exceedance.between(X, Y, _width(width))


def outcome_chances(beta: Fraction, M: CredalSet) -> list[Chance]:
    return [Chance(beta, *ends) for ends in zip(M.lower_probabilities, M.upper_probabilities)]


def exceeds_within(
    beta: Fraction, M: CredalSet, event: Any, than: Any, upper: bool, width: Any = None
) -> Enclosure:
    """A bound on the probability that one event has a greater chance than another of one model."""
    pairs = list(zip(indicator(event, M, "event"), indicator(than, M, "than")))
    # The outcomes that the events share add the same to both chances.
    first, second = [int(x > y) for x, y in pairs], [int(y > x) for x, y in pairs]
    if upper:
        first, second = second, first
    if width is None:
        wanted = WIDTH if exceedance.has_corner(M, first, second) else _EDGE_WIDTH
    else:
        wanted = read_width(width)
    least = exceedance.least_within(
        _bounded(beta), M, first, second, ties=upper, width=wanted, insist=width is not None
    )
    return complement(least) if upper else least


def indicator(event: Any, M: CredalSet, place: str) -> list[int]:
    inside = set(outcomes_in(event, M.labels, M.outcomes, place))
    return [int(j in inside) for j in range(M.outcomes)]


def read_level(level: Any, place: str = "level") -> Fraction:
    """A level is a wish and no datum, so a float stands for its decimal."""
    if isinstance(level, str) and level.rstrip().endswith("%"):
        number = rational(level.rstrip()[:-1], place) / 100
    else:
        number = rational(level, place, "decimal")
    if not 0 < number < 1:
        raise InputError.at(
            place, f"must lie strictly between 0 and 1, got {show(number)}", "write 95% as 0.95"
        )
    return number


def level_text(level: Fraction) -> str:
    percent = f"{float(100 * level):.12g}"
    return f"{percent}%" if Fraction(percent) == 100 * level else show(level)


def _width(width: Any) -> Fraction:
    return WIDTH if width is None else read_width(width)


def _bounded(beta: Fraction) -> Fraction:
    if beta > limits.INFERENCE_STRENGTH:
        raise InputError(
            f"the counts and the strength sum to more than the limit of "
            f"{limits.INFERENCE_STRENGTH:,}"
        )
    return beta
