"""Fractions from their binary digits, by continued fractions. The caller checks the result."""

from typing import Any

# Spare digits, so that a wrong denominator is most unlikely to look right.
GUARD_BITS = 96
# A batch of Euclid's steps shortens the remainders by at most so many bits.
BATCH_BITS = 64
# From this length on, FLINT's products repay the conversions.
FLINT_FROM = 2000


def convergent_denominator(numerator: int, bits: int, error: int) -> int:
    """The denominator of the first convergent within error / 2**bits of numerator / 2**bits."""
    # Modulo 2**bits, a is `previous * numerator` and b is `current * numerator`.
    a, b, previous, current = (_long(x, bits) for x in (1 << bits, numerator % (1 << bits), 0, 1))
    error_bits = error.bit_length()
    while b and (excess := b.bit_length() - current.bit_length() - error_bits) > 0:
        cut = a.bit_length() - 2 * BATCH_BITS - GUARD_BITS // 4
        if excess > 2 * BATCH_BITS + GUARD_BITS and (head := int(b >> cut)) >> 2 * BATCH_BITS:
            p, q, r, s = _batch(int(a >> cut), head)
            a, b = p * a + q * b, r * a + s * b
            previous, current = p * previous + q * current, r * previous + s * current
            # The last quotient of a batch may be off, which later steps put right.
            if b < 0:
                b, current = -b, -current
        else:
            quotient, remainder = divmod(a, b)
            a, b, previous, current = b, remainder, current, previous - quotient * current
    return abs(int(current))


def _batch(a: int, b: int) -> tuple[int, int, int, int]:
    """The matrix of Euclid's first steps, which depend only on the leading bits.

    Lehmer, "Euclid's Algorithm for Large Numbers".
    """
    # Each remainder carries its multiple of b in its low bits, so one division is a whole step.
    room, half = BATCH_BITS + 4, 1 << BATCH_BITS + 3
    x, y, least = a << room, (b << room) + 1, a << room - BATCH_BITS
    while y > least:
        x, y = y, x % y
    (u, q), (v, s) = divmod(x + half, 2 * half), divmod(y + half, 2 * half)
    q, s = q - half, s - half
    return (u - q * b) // a, q, (v - s * b) // a, s


def rationals(
    approximations: list[int], bits: int, tolerance: int, denominator: int
) -> tuple[list[int], int] | None:
    """Numerators over a multiple of `denominator`, if there are digits enough to be sure."""
    numerators: list[int] = []
    half, common = _long(1 << bits - 1, bits), _long(denominator, bits)
    for approximation in approximations:
        scaled = common * approximation
        nearest = scaled + half >> bits
        if abs(scaled - (nearest << bits)) >> tolerance > common:
            factor = convergent_denominator(int(scaled), bits, int(common) << tolerance)
            common *= factor
            numerators = [factor * numerator for numerator in numerators]
            nearest = scaled * factor + half >> bits
        if common.bit_length() + tolerance + GUARD_BITS // 2 > bits:
            return None
        numerators.append(int(nearest))
    return numerators, int(common)


def _long(number: int, bits: int) -> Any:
    """The number in the type that multiplies faster at this length."""
    if bits < FLINT_FROM:
        return number
    from flint import fmpz

    return fmpz(number)
