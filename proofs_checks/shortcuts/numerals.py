"""Long integers to and from text. Python does both in quadratic time, and limits the digits."""

from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from functools import lru_cache

_DIRECT_DIGITS = 600  # the interpreter's limit is never below 640
_DIRECT_BITS = 4096  # Decimal converts these quickly
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


@lru_cache(maxsize=64)  # the entries of a vector tend to share a few long denominators
def parsed(digits: str) -> int:
    """`int(digits)`"""
    return _by_halves(digits)


def written(whole: int) -> str:
    """`str(whole)`"""
    return str(_decimal(whole))


def _by_halves(digits: str) -> int:
    if len(digits) <= _DIRECT_DIGITS:
        return int(digits)
    half = len(digits) // 2
    return _by_halves(digits[:-half]) * _power_of_ten(half) + _by_halves(digits[-half:])


@lru_cache(maxsize=64)
def _power_of_ten(exponent: int) -> int:
    power: int = 10**exponent
    return power


def _decimal(whole: int) -> Decimal:
    """By halves, since Decimal multiplies long numbers quickly but converts them slowly."""
    if whole.bit_length() <= _DIRECT_BITS:
        return Decimal(whole)
    half = whole.bit_length() // 2
    high, low = whole >> half, whole & ((1 << half) - 1)
    return _EXACT.fma(_decimal(high), _EXACT.power(2, half), _decimal(low))
