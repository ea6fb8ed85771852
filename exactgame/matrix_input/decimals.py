"""Many decimal numerals at once, as integers over one denominator."""

import math
import re
from collections.abc import Sequence

from exactgame.budget import checkpoint

# Part of what `numbers.parse` reads: no spaces, and far within its limits.
_DECIMAL = r"[-+]?+(?=\.?[0-9])[0-9]{0,80}+(?:\.[0-9]{0,80}+)?+(?:e[-+]?+[0-9]{1,3}+)?+"
_DECIMALS = re.compile(f"{_DECIMAL}(?:,{_DECIMAL})*+")
# So many take some hundredths of a second.
_BATCH = 2**14


def scaled_decimals(texts: Sequence[str], most_bits: int) -> tuple[list[int], int] | None:
    """Numerators and their least common denominator.

    None if that may be longer than `most_bits`, or if a text is no plain decimal.

    >>> scaled_decimals(["0.25", "-3", "15e-1"], 64)
    ([1, -12, 6], 4)
    """
    digits: list[int] = []
    places: list[int] = []
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        line = ",".join(batch).replace("E", "e")
        if line.count(",") != len(batch) - 1 or not _DECIMALS.fullmatch(line):
            return None
        for text in line.split(","):
            mantissa, _, exponent = text.partition("e")
            whole, _, decimals = mantissa.partition(".")
            digits.append(int(whole + decimals))
            places.append(len(decimals) - int(exponent) if exponent else len(decimals))
        if len(batch) == _BATCH:
            checkpoint("numbers read", len(digits))
    most = max(0, max(places))
    if (10**most).bit_length() > most_bits:
        return None
    factors = {count: 10 ** (most - count) for count in set(places)}
    numerators = [number * factors[count] for number, count in zip(digits, places)]
    common = math.gcd(10**most, *numerators)
    return numerators if common == 1 else [n // common for n in numerators], 10**most // common
