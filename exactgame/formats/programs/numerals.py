"""Numbers as MPS and LP files spell them."""

from fractions import Fraction
from math import gcd
from typing import Literal, TypeAlias

from exactgame.errors import InputError
from exactgame.numbers import describe, from_coprime, parse

Number: TypeAlias = int | Fraction
Side: TypeAlias = Literal[-1, 1]

LOWER: Side = -1
UPPER: Side = 1
INFINITIES = ("inf", "infinity")

# Floating-point tools write 1e30 for "no bound".
_NO_BOUND = 10**30
# A fixed MPS field has 12 characters, and a double prints in at most 24.
_SHORT = 25
_POWERS = [10**places for places in range(_SHORT)]


class Numerals(dict[str, Number]):
    """The value of any numeral. Files repeat theirs, so each is converted only once."""

    def __missing__(self, text: str) -> Number:
        whole, _, decimals = text.partition(".")
        unsigned = whole.removeprefix("-") + decimals
        if unsigned.isdigit() and text.isascii() and len(text) < _SHORT:
            numerator, denominator = int(whole + decimals), _POWERS[len(decimals)]
        else:
            numerator, denominator = _parse(text)
        common = gcd(numerator, denominator)
        value: Number = numerator // common
        if common != denominator:
            value = from_coprime(numerator // common, denominator // common)
        self[text] = value
        return value

    def bound(self, text: str, side: Side) -> Number | None:
        """A lower or an upper bound, or None if the text says that there is none."""
        if text[-1] in "fFyY" and text.lower().removeprefix("+").removeprefix("-") in INFINITIES:
            if text.startswith("-") == (side == LOWER):
                return None
            kind = "a lower" if side == LOWER else "an upper"
            raise InputError(f"{describe(text)} cannot be {kind} bound", "give a finite number")
        value = self[text]
        if type(value) is int and value == side * _NO_BOUND and "e" in _plain(text):
            return None
        return value


def _plain(text: str) -> str:
    """Fortran marks an exponent with D."""
    return text.lower().replace("d", "e")


def _parse(text: str) -> tuple[int, int]:
    try:
        return parse(_plain(text))
    except InputError:
        return parse(text, "bad number")  # fails too, and quotes the file's own spelling
