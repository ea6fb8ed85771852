"""Logarithms and exponentials between two integers, in units of 2^-bits, by their series."""

from fractions import Fraction


def divide_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def logarithm(x: Fraction, bits: int) -> tuple[int, int]:
    """Bounds on ln(x) for x >= 1, as k ln(2) + ln(x / 2^k) with x / 2^k in [1, 2)."""
    k = int(x).bit_length() - 1
    low, high = _near_one(x / 2**k, bits)
    two_low, two_high = _near_one(Fraction(2), bits)
    return low + k * two_low, high + k * two_high


def _near_one(y: Fraction, bits: int) -> tuple[int, int]:
    """ln(y) = 2 (z + z^3/3 + z^5/5 + ...), where z = (y - 1) / (y + 1) is in [0, 1/3]."""
    p, q = ((y - 1) / (y + 1)).as_integer_ratio()
    p_squared, q_squared = p * p, q * q
    below, above = (p << bits) // q, divide_up(p << bits, q)  # the current power of z
    low, high, odd = 0, 0, 1
    while above > 1:
        low, high = low + below // odd, high + divide_up(above, odd)
        below, above = below * p_squared // q_squared, divide_up(above * p_squared, q_squared)
        odd += 2
    # What is left of the series is at most 9/8 of the current power.
    return 2 * low, 2 * (high + 2 * above)


def exponential(low: int, high: int, bits: int) -> tuple[int, int]:
    """Bounds on exp(y) for 0 <= low <= y <= high, as exp(y / 2^k) squared k times."""
    k = max(high.bit_length() - bits + 1, 0)  # so that y / 2^k <= 1/2
    below = above = 1 << bits  # the current term
    lower, upper, index = 0, 0, 1
    while above > 1:
        lower, upper = lower + below, upper + above
        below = below * low // (index << bits + k)
        above = divide_up(above * high, index << bits + k)
        index += 1
    upper += 2 * above  # each term left is at most half of the one before
    for _ in range(k):
        lower, upper = lower * lower >> bits, divide_up(upper * upper, 1 << bits)
    return lower, upper
