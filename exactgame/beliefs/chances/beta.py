"""The beta distribution: its distribution function and its quantiles, enclosed by Arb."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from flint import acb, arb, ctx, fmpq, fmpz

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, ball, midpoint
from exactgame.errors import Undecided
from exactgame.precision import working_precision

HALF = Fraction(1, 2)
EXACT_BITS = 2**16  # a rational that may be longer is enclosed, which is far quicker

_GUARD_BITS = 40
_FEWEST_TERMS = 32
_TINY_BITS = 1100  # below the least double, a probability is only said to be that small
_NEWTON_STEPS = 60  # after them bisection takes over, which is sure to end
_PLAIN_DENOMINATOR = 10**9  # a quantile is tested for being a fraction with no greater one


class Beta(NamedTuple):
    """The density is proportional to x^(a-1) (1-x)^(b-1).

    With a = 0 all the mass is at 0, and with b = 0 at 1.
    """

    a: Fraction
    b: Fraction

    @property
    def mirrored(self) -> "Beta":
        """The distribution of 1 - X."""
        return Beta(self.b, self.a)

    @property
    def mean(self) -> Fraction:
        return self.a / (self.a + self.b)


def distribution_function(X: Beta, x: Fraction, width: Fraction) -> Enclosure:
    """P(X <= x), for x from 0 to 1.

    >>> print(distribution_function(Beta(Fraction(2), Fraction(1)), Fraction(1, 3), HALF))
    exactly 1/9
    """
    if (exact := _rational_value(X, x)) is not None:
        return Enclosure.of(exact)
    found = enclosed_probability(lambda: _value(X, x), X.a + X.b, width)
    return Enclosure(*found, partial(distribution_function, X, x))


def complement(probability: Enclosure) -> Enclosure:
    """1 minus the number."""
    refiner = partial(_refined_complement, probability) if probability.refiner else None
    return Enclosure(1 - probability.upper, 1 - probability.lower, refiner)


def _refined_complement(probability: Enclosure, width: Fraction) -> Enclosure:
    return complement(probability.refined(width))


def enclosed_probability(
    value: Callable[[], arb], size: Fraction, width: Fraction
) -> tuple[Fraction, Fraction]:
    """Bounds within that width, by raising the precision. `size` is that of the parameters."""
    tiny = min(width, Fraction(1, 2**_TINY_BITS))
    bits = _bits(size, width)
    for attempt in count():
        checkpoint("evaluations", attempt)
        with working_precision(_affordable(bits << attempt)):
            found = value()
            if found < ball(tiny):
                return Fraction(0), tiny
            if found.is_finite() and 4 * found.rad() < ball(width):
                break
    ends = Enclosure.of_ball(found)
    return max(ends.lower, Fraction(0)), min(ends.upper, Fraction(1))


def _bits(size: Fraction, width: Fraction) -> int:
    """The logarithms of the gamma functions are about as large as the parameters, and cancel."""
    return int(1 / width).bit_length() + int(size).bit_length() + _GUARD_BITS


def _affordable(bits: int) -> int:
    if bits > 4 * limits.ENCLOSURE_BITS:
        raise Undecided.because("the precision ran out on a beta distribution")
    return bits


def log_beta(a: Fraction, b: Fraction) -> arb:
    return ball(a).lgamma() + ball(b).lgamma() - ball(a + b).lgamma()


def _value(X: Beta, x: Fraction) -> arb:
    """P(X <= x) is x^a (1 - x)^b / (a B(a, b)) times 2F1(a + b, 1; a + 1; x), a positive series.

    Arb sums it and bounds the remainder. It is told how many terms to take, because its own
    `beta_lower` stalls in the tails once a parameter is near a million.
    """
    if x > HALF:
        return 1 - _value(X.mirrored, 1 - x)
    negligible = arb(2) ** -ctx.prec
    if x < X.mean:
        negligible *= _tail_bound(X, x)
    elif (above := _tail_bound(X, x)) < negligible:
        return (1 - above).union(1)
    terms = _FEWEST_TERMS
    # What the first terms leave out is the same probability, with a greater by their number.
    while x >= (rest := Beta(X.a + terms, X.b)).mean or _tail_bound(rest, x) > negligible:
        terms *= 2
    series = acb(ball(x)).hypgeom([ball(X.a + X.b), 1], [ball(X.a + 1)], n=terms)
    return _weighted_density(X, x) * ball((1 - x) / X.a) * series.real


def _tail_bound(X: Beta, x: Fraction) -> arb:
    """Chernoff's bound on the probability of lying beyond x, as seen from the mean."""
    left, right = x / X.mean, (1 - x) / (1 - X.mean)
    return (ball(X.a) * ball(left).log() + ball(X.b) * ball(right).log()).exp()


def _weighted_density(X: Beta, x: Fraction) -> arb:
    """x times the density at x."""
    return (ball(X.a) * ball(x).log() + ball(X.b - 1) * ball(1 - x).log() - log_beta(*X)).exp()


def _rational_value(X: Beta, x: Fraction) -> Fraction | None:
    """P(X <= x) if a closed form shows it to be a rational of moderate length."""
    if not X.a or x == 1:
        return Fraction(1)
    if not X.b or not x:
        return Fraction(0)
    if X.a == X.b and x == HALF:
        return HALF
    if (X.a + X.b) * (x.denominator * X.a.denominator * X.b.denominator).bit_length() > EXACT_BITS:
        return None
    if X.a.denominator == 1 and (X.b.denominator > 1 or X.a < X.b):
        above = _finite_sum(X.mirrored, 1 - x)
        return None if above is None else 1 - above
    return _finite_sum(X, x) if X.b.denominator == 1 else None


def _finite_sum(X: Beta, x: Fraction) -> Fraction | None:
    """For whole b, P(X <= x) is x^a times the sum over j < b of (a)_j (1 - x)^j / j!."""
    degree, parts = X.a.denominator, (x.numerator, x.denominator)
    if degree > x.denominator.bit_length():  # no whole number above 1 is such a power
        return None
    roots = [int(fmpz(part).root(degree)) for part in parts]
    if tuple(root**degree for root in roots) != parts:
        return None
    a, rest, total = fmpq(*X.a.as_integer_ratio()), 1 - fmpq(*parts), fmpq(1)
    for j in range(int(X.b) - 1, 0, -1):
        total = 1 + total * ((a + j - 1) * rest / j)
    return Fraction(roots[0], roots[1]) ** X.a.numerator * Fraction(int(total.p), int(total.q))


@lru_cache(maxsize=1024)  # among many categories, counts repeat
def quantile(X: Beta, p: Fraction, width: Fraction) -> Enclosure:
    """The least x with P(X <= x) >= p, for p strictly between 0 and 1.

    >>> print(quantile(Beta(Fraction(2), Fraction(1)), Fraction(1, 9), Fraction(1, 10**20)))
    exactly 1/3
    """
    if not X.a or not X.b:
        return Enclosure.of(X.mean)
    if p > HALF:
        return complement(quantile(X.mirrored, 1 - p, width))
    low, high = _bracket(X, p, width)
    plain = ((low + high) / 2).limit_denominator(_PLAIN_DENOMINATOR)
    if low <= plain <= high and _rational_value(X, plain) == p:
        return Enclosure.of(plain)
    return Enclosure(low, high, partial(quantile, X, p))


def _bracket(X: Beta, p: Fraction, width: Fraction) -> tuple[Fraction, Fraction]:
    """Newton's method proposes points on a grid. Only a proved sign moves an end of the bracket."""
    step = Fraction(1, 4 << int(1 / width).bit_length())
    bits = _bits(X.a + X.b, width * p)
    low, high, guess = Fraction(0), Fraction(1), X.mean
    for tried in count():
        if high - low <= width:
            break
        checkpoint("evaluations", tried)
        if tried > _NEWTON_STEPS or not low - step < guess < high + step:
            guess = (low + high) / 2
        x = min(max(round(guess / step) * step, low + step), high - step)
        with working_precision(_affordable(bits)):
            value = _value(X, x)
            if value < ball(p):
                low, guess = x, _newton(X, x, value, p)
            elif value > ball(p):
                high, guess = x, _newton(X, x, value, p)
            elif _surrounds(X, p, x - step, x + step):  # x may be the quantile itself
                return x - step, x + step
            else:
                bits *= 2
    return low, high


def _surrounds(X: Beta, p: Fraction, low: Fraction, high: Fraction) -> bool:
    return bool(_value(X, low) < ball(p) < _value(X, high))


def _newton(X: Beta, x: Fraction, value: arb, p: Fraction) -> Fraction:
    """A step for log P(X <= x) against log x, nearly a line in the tail. It is 2 if it fails."""
    guess = ball(x) * ((ball(p) / value).log() * value / _weighted_density(X, x)).exp()
    if not guess < 1:
        return Fraction(2)
    return midpoint(guess + 1) - 1  # the sum drops digits far below the precision
