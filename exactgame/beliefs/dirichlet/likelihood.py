"""The probability of unordered counts n under a Dirichlet distribution, and its bounds over a set.

At mean v it is `multinomial(n) * prod(rise(beta v[j], n[j])) / rise(beta, t)`, where rise is the
rising factorial and t the total. It grows with each v[j], and its logarithm is concave. So it is
least at a vertex, and a tangent to the logarithm bounds it from above.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import floor, prod

from flint import arb, fmpq, fmpz

from exactgame import limits
from exactgame.beliefs.dirichlet.knapsack import UNIT, Item, Knapsack
from exactgame.beliefs.dirichlet.quadratics import QuadraticSearch, diagonal, inner, nearest_within
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, ball, midpoint
from exactgame.errors import InputError
from exactgame.lp.scaled import to_fmpq
from exactgame.numbers import ZERO, Vector, rational, scaled
from exactgame.precision import working_precision

# Unless a width is asked for, an enclosure is this narrow beside the number.
_RELATIVE_WIDTH = Fraction(1, 10**15)
# Proving a maximum exact sums a fraction for each count; beyond this length that takes seconds.
_PROOF_BITS = 2**18
# Enough for the default width in one pass. The precision doubles whenever it is used up.
_FIRST_BITS = 128
# Beyond the working precision, for the rounding in sums of special functions.
_GUARD_BITS = 64
# So many factors are multiplied quicker in a row than by halves.
_SHORT_PRODUCT = 32


class Likelihood:
    """The likelihood of some counts, as a function of the mean."""

    def __init__(self, beta: Fraction, counts: Sequence[int]) -> None:
        self.beta, self.counts, self.total = beta, counts, sum(counts)
        if self.total > limits.OBSERVATIONS:
            raise InputError.at(
                "counts", f"a likelihood takes at most {limits.OBSERVATIONS:,} observations in all"
            )
        self.seen = [j for j, times in enumerate(counts) if times]

    def at(self, mean: Vector) -> Fraction:
        masses, scale = scaled(mean)
        return self._from_product(
            prod(self._rise(masses[j], scale, self.counts[j]) for j in self.seen), scale
        )

    def _length(self, scale: int) -> int:
        """About how many bits the exact likelihood takes at a mean with this denominator."""
        largest = scale * (self.beta.numerator + self.total * self.beta.denominator)
        return self.total * largest.bit_length()

    def _require_short(self, scale: int) -> None:
        if self._length(scale) > limits.LIKELIHOOD_BITS:
            raise InputError.at(
                "counts",
                "their exact likelihood would have millions of digits",
                "use fewer observations, or shorter numbers in the model",
            )

    def _rise(self, mass: int, scale: int, times: int) -> fmpz:
        """rise(beta * mass / scale, times), each factor times scale and beta's denominator."""
        self._require_short(scale)
        return _progression(self.beta.numerator * mass, self.beta.denominator * scale, times)

    def _from_product(self, product: fmpq | fmpz | int, scale: int) -> Fraction:
        orders = _progression(1, 1, self.total) // prod(_progression(1, 1, n) for n in self.counts)
        return rational(fmpq(orders) * product / self._rise(scale, scale, self.total))

    def least(self, M: CredalSet) -> Fraction:
        if not self.total:
            return Fraction(1)
        if any(not M.lower_probabilities[j] for j in self.seen):
            return ZERO
        if M.constraints and M.kind.interval_bounds():
            return self._least_within(M.lower_probabilities, M.upper_probabilities)
        values: list[Fraction] = []
        for point in M.points:
            checkpoint("vertices", len(values))
            values.append(self.at(point))
        return min(values)

    def _least_within(self, lower: Vector, upper: Vector) -> Fraction:
        """Outcomes not seen take all the slack they can, and the others share the rest."""
        ends, scale = scaled([*lower, *upper])
        items = list(map(Item, ends[: len(lower)], ends[len(lower) :], self.counts))
        slack = scale - sum(item.floor if item.times else item.ceiling for item in items)
        seen = [items[j] for j in self.seen]
        loose = Counter(item for item in seen if slack > 0 and item.floor < item.ceiling)

        def factor(mass: int, times: int) -> fmpz:
            return self._rise(mass, scale, times)

        self._require_short(scale)
        product = fmpq(prod(factor(item.floor, item.times) for item in seen if item not in loose))
        if loose:
            product *= Knapsack(loose, slack, factor, partial(self._log_rise, scale)).least()
        return self._from_product(product, scale)

    def _log_rise(self, scale: int, mass: int, times: int) -> int:
        """UNIT times the logarithm of rise(beta * mass / scale, times), to within 2."""
        bits = UNIT.bit_length() + _GUARD_BITS
        while True:
            with working_precision(bits):
                log = (ball(self.beta) * mass / scale).rising(times).log() * UNIT
                if log.rad() < 1:
                    return floor(midpoint(log))
            bits *= 2

    def greatest(self, M: CredalSet, width: Fraction | None) -> Enclosure:
        """Newton's method proposes means. Arb bounds the likelihood there, and its tangent."""
        if any(not M.upper_probabilities[j] for j in self.seen):
            return Enclosure.of(0)
        if not self.total or sum(M.upper_probabilities) == 1:
            return Enclosure.of(self.at(M.upper_probabilities))
        if bounds := M.kind.interval_bounds():
            M = CredalSet.of_kind(Intervals(*bounds))
        favourable = [
            M.kind.worst_belief([Fraction(-(k == j)) for k in range(M.outcomes)]) for j in self.seen
        ]
        mean = tuple([sum(masses, ZERO) / len(favourable) for masses in zip(*favourable)])
        # Differences of the digamma function cancel when beta is large.
        guard = _GUARD_BITS + 2 * int(self.beta).bit_length()
        region = bounds or QuadraticSearch(M.kind.worst_belief)
        bits = _FIRST_BITS
        for steps in count():
            checkpoint("steps", steps)
            with working_precision(bits + guard):
                goal, decrement = self._newton_goal(region, mean, bits)
                mean = self._towards(mean, goal, decrement)
                if decrement * 2 ** (bits // 2) > 1:
                    continue
                lower = Enclosure.of_ball(_writable(self._around(goal))).lower
                upper = self._ceiling(M, mean)
            if upper - lower <= (lower * _RELATIVE_WIDTH if width is None else width):
                break
            if decrement * 2**bits < 1:
                bits *= 2
        # A rational maximum with a short denominator shows as a convergent of the goal.
        simple = tuple([mass.limit_denominator(2 ** (bits // 6)) for mass in goal])
        for guess in (simple, goal):
            if sum(guess) == 1 and self._is_greatest(M, guess):
                return Enclosure.of(self.at(guess))
        return Enclosure(lower, upper, partial(self.greatest, M))

    def _around(self, mean: Vector) -> arb:
        beta, value = ball(self.beta), arb.fac_ui(self.total)
        for j in self.seen:
            value *= (beta * ball(mean[j])).rising(self.counts[j]) / arb.fac_ui(self.counts[j])
        return value / beta.rising(self.total)

    def _slopes(self, mean: Vector) -> list[arb]:
        """The gradient of the logarithm."""
        beta, slopes = ball(self.beta), [arb(0)] * len(mean)
        for j in self.seen:
            start = beta * ball(mean[j])
            slopes[j] = beta * ((start + self.counts[j]).digamma() - start.digamma())
        return slopes

    def _ceiling(self, M: CredalSet, mean: Vector) -> Fraction:
        """The tangent at any mean, even one that rounding took out of the set, lies above."""
        slopes = self._slopes(mean)
        reach = ball(M.upper([Enclosure.of_ball(slope).upper for slope in slopes]))
        rise = reach - sum(slope * ball(mass) for slope, mass in zip(slopes, mean))
        bound = self._around(mean) * rise.exp()
        return Enclosure.of_ball(bound).upper if bound < 1 else Fraction(1)

    def _newton_goal(
        self, region: tuple[Vector, Vector] | QuadraticSearch, mean: Vector, bits: int
    ) -> tuple[Vector, Fraction]:
        """The best mean for the logarithm's quadratic model, and its squared distance in it."""
        # Outcomes not seen get a slight curvature, so that there is only one best mean.
        beta, curvatures = ball(self.beta), [arb(2) ** -bits] * len(mean)
        for j in self.seen:
            start = beta * ball(mean[j])
            curvatures[j] = beta**2 * (arb(2).zeta(start) - arb(2).zeta(start + self.counts[j]))
        bends = list(map(midpoint, curvatures))
        aims = zip(mean, self._slopes(mean), curvatures)
        target = tuple([midpoint(ball(mass) + slope / bend) for mass, slope, bend in aims])
        if isinstance(region, QuadraticSearch):
            goal = region.least_point(
                diagonal(bends), [-b * x for b, x in zip(bends, target)], bits
            )
        else:
            goal = nearest_within(*region, target, tuple([midpoint(1 / c) for c in curvatures]))
        return goal, inner(bends, [(new - old) ** 2 for old, new in zip(mean, goal)])

    def _towards(self, mean: Vector, goal: Vector, decrement: Fraction) -> Vector:
        """Halve the step until it gains enough, or is short enough to be sure to.

        The logarithm is self-concordant, so a step of at most 1/2 in the model's norm is safe.
        """
        step = Fraction(1)
        while True:
            moved = tuple([midpoint(ball(x + step * (y - x))) for x, y in zip(mean, goal)])
            if 4 * step * step * decrement <= 1:
                return moved
            if self._around(moved) > self._around(mean) * ball(step * decrement / 4).exp():
                return moved
            step /= 2

    def _is_greatest(self, M: CredalSet, mean: Vector) -> bool:
        """Whether the mean is in the set, and no direction within the set leads uphill from it."""
        if self._length(scaled(mean)[1]) > _PROOF_BITS or not all(mean[j] for j in self.seen):
            return False
        starts = (to_fmpq(self.beta * mass) for mass in mean)
        slopes = [rational(sum(1 / (x + i) for i in range(n))) for x, n in zip(starts, self.counts)]
        return M.upper(slopes) == inner(slopes, mean) and mean in M


def _writable(greatest: arb) -> arb:
    """A ball's exponent is unbounded, but its ends are to be written as fractions.

    Only the result is held to this. A mean that is tried on the way may have likelihood 0.
    """
    if greatest < arb(2) ** -limits.LIKELIHOOD_BITS:
        raise InputError.at(
            "counts",
            f"their likelihood is below the limit of 2^-{limits.LIKELIHOOD_BITS}",
            "use fewer observations",
        )
    return greatest


def _progression(first: int, step: int, length: int) -> fmpz:
    """The product of an arithmetic progression. Halving keeps the factors alike in length."""
    if length <= _SHORT_PRODUCT:
        return fmpz(prod(range(first, first + step * length, step)))
    half = length // 2
    return _progression(first, step, half) * _progression(first + half * step, step, length - half)
