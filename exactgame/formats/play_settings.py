"""How long to play and how to break ties, from a study's [play] table or from options."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.documents import fields
from exactgame.formats.labels import Names
from exactgame.learning.play import TIE_RULES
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
        # 3.33 bits are a digit, so the limit is that of 1e10000.
        if (
            3 * exponent * (base.bit_length() - 1) > 10 * limits.EXPONENT
            or (number := base**exponent) > 10**limits.EXPONENT
        ):
            raise InputError(f"{place}: {describe(value)} is beyond 10^{limits.EXPONENT}")
        return natural(rational(power[1] or 1, place) * number, place)
    if _DOTTED.fullmatch(text):
        raise InputError(f"{place}: {describe(value)} is ambiguous; leave the points out")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        return natural(text, place)
    except InputError as error:
        reason = str(error).partition("; ")[0]
        raise InputError(f"{reason}; write a count as 1000, 1e100 or 10^100") from None


_READERS: dict[str, Callable[[Any, str], Any]] = {
    "rounds": count,
    "ties": Names(TIE_RULES, "tie rule").choose,
    "seed": natural,
    "max_runs": count,
}


def from_table(value: Any, place: str) -> dict[str, Any]:
    """The arguments of `play` that the table gives."""
    given = fields(value, place, optional=_READERS)
    settings = {key: _READERS[key](item, f"{place}.{key}") for key, item in given.items()}
    if "seed" in settings and settings.get("ties") != "random":
        raise InputError(f'{place}.seed: only random ties use it; add ties = "random"')
    return settings


def with_options(settings: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The same arguments, where an option that was typed overrides the table."""
    merged = dict(settings)
    for key, read in _READERS.items():
        if options[key] is not None:
            merged[key] = read(options[key], f"--{key.replace('_', '-')}")
    if merged.get("ties") != "random":
        if options["seed"] is not None:
            raise InputError("--seed: only random ties use it; add --ties random")
        merged.pop("seed", None)
    if "rounds" not in merged:
        raise InputError("--rounds is missing; say how long to play, such as --rounds 1e6")
    return merged
