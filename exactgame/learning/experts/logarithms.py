"""Enclosures of the logarithm in a regret bound, and the precisions that they need."""

from fractions import Fraction
from functools import lru_cache, partial

from exactgame.enclosures import Enclosure, ball
from exactgame.precision import working_precision

FIRST_BITS = 96  # the first precision: 53 bits are left after a million rounds
GUARD_BITS = 16  # beyond those that a width asks for, to absorb the roundings on the way


def magnitude(number: Fraction) -> int:
    """A k with 2^(k - 2) < number < 2^k."""
    return number.numerator.bit_length() - number.denominator.bit_length() + 1


def less_logarithm(
    share: Fraction, price: Fraction, n: int, width: Fraction | None = None
) -> Enclosure:
    """share - price ln(n), to that width if one is given."""
    bits = FIRST_BITS if width is None else max(magnitude(price / width) + GUARD_BITS, FIRST_BITS)
    log = _logarithm(n, bits)
    refiner = partial(less_logarithm, share, price, n)
    return Enclosure(share - price * log.upper, share - price * log.lower, refiner)


@lru_cache(maxsize=64)
def _logarithm(n: int, bits: int) -> Enclosure:
    with working_precision(bits):
        return Enclosure.of_ball(ball(n).log())
