"""Whole numbers as people type large ones."""

import re
from typing import Any

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.text.sizes import digits_in
from exactgame.numbers import describe, natural, rational

_POWER = re.compile(r"(?:([0-9.]+) *[*x] *)?([0-9]+) *(?:\^|\*\*) *([0-9]+)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,_ ])[0-9]{3}(?:\1[0-9]{3})*")
# One thousand in some countries, and one in others.
_DOTTED = re.compile(r"[0-9]{1,3}(\.[0-9]{3})+")


def count(value: Any, place: str) -> int:
    """A whole number as people type large ones.

    >>> [count(text, "rounds") for text in ("1e3", "10^3", "2*10**3", "1,000", "1_000")]
    [1000, 1000, 2000, 1000, 1000]
    """
    if not isinstance(value, str):
        return natural(value, place)
    text = value.strip()
    if power := _POWER.fullmatch(text):
        base, exponent = natural(power[2], place), natural(power[3], place)
        # The power is not computed if even a low estimate of its digits is too high.
        too_long = digits_in(exponent * (base.bit_length() - 1)) > limits.EXPONENT
        if too_long or (number := base**exponent) > 10**limits.EXPONENT:
            raise InputError.at(place, f"{describe(value)} is beyond 10^{limits.EXPONENT}")
        return natural(rational(power[1] or 1, place) * number, place)
    if _DOTTED.fullmatch(text):
        raise InputError.at(place, f"{describe(value)} is ambiguous", "leave the points out")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        return natural(text, place)
    except InputError as error:
        raise InputError.at(
            place, error.problem, "write a count as 1000, 1e100 or 10^100"
        ) from None
