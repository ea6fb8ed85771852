"""Quick counts that refuse a text before a parser builds anything from it."""

import re
from itertools import accumulate
from typing import Any

from exactgame import limits
from exactgame.errors import InputError

# Fortran writes D for E, and TOML lets underscores group the digits.
_EXPONENT = re.compile(r"[eEdD](?<=[0-9.].)[+-]?+[0_]*+((?:[0-9]_?){3,5}+)(?![0-9])")
# Under this table, whatever that pattern matches begins 0e000 or 0e+000.
_EXPONENT_SHAPE = bytes.maketrans(b"123456789._EdD-", b"00000000000eee+")
# JSON and TOML may spell a character of a quoted numeral by its code.
_ESCAPED = re.compile(r"\\(?:u00|U000000|x)([2-6][0-9a-fA-F])")
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"\.(?:{_KEY}\.){{{limits.NESTING}}}")
_HEADER_OR_DOTTED_KEY = re.compile(
    rf"^[ \t]*+\[\[?{_KEY}(?:\.{_KEY})*+\]\]?[ \t]*+(?:#|$)|(?:^|[{{,]){_KEY}(?:\.{_KEY})++=", re.M
)
_BLANKS = bytes(ord(" ") if chr(byte) in " \t\n\r\v\f" else ord("x") for byte in range(256))

TOO_DEEP = f"the lists are nested too deeply; the limit is {limits.NESTING} levels"


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"there are more than the limit of {limit:,} {what}")


def word_count(text: str) -> int:
    """How many words the blanks separate, found without splitting the text."""
    shape = text.encode(errors="replace").translate(_BLANKS)
    return shape.count(b" x") + shape.startswith(b"x")


def digits_in(bits: int) -> int:
    """A little too few, as a bit is 0.301 digits."""
    return bits * 3 // 10


def check_expansion(digits: int) -> None:
    """Refuse short text that stands for this many digits."""
    if digits > limits.EXPANDED_DIGITS:
        raise InputError(
            "written out, the numbers would have more than the limit of "
            f"{limits.EXPANDED_DIGITS:,} digits in all",
            "use smaller numbers, or fewer",
        )


def check_running_totals(runs: int, rounds: int) -> None:
    """Each run keeps the number of its last round, so one long count makes all the others long."""
    check_expansion(digits_in(runs * rounds.bit_length()))


def check_exponents(text: str) -> None:
    """Seven characters, 1e10000, stand for ten thousand digits, and a file may repeat them."""
    too_short = len(text) * limits.EXPONENT <= limits.EXPANDED_DIGITS
    if too_short or not any(letter in text for letter in "eEdD\\"):
        return
    if "\\" in text:
        text = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)
    shape = text.encode(errors="replace").translate(_EXPONENT_SHAPE)
    if shape.count(b"e") * limits.EXPONENT <= limits.EXPANDED_DIGITS:
        return
    if b"0e000" not in shape and b"0e+000" not in shape:  # far quicker than the pattern
        return
    exponents = (int(found[1].replace("_", "")) for found in _EXPONENT.finditer(text))
    # A larger one is part of a name, or is refused with its place when it is read.
    for digits in accumulate(power for power in exponents if power <= limits.EXPONENT):
        check_expansion(digits)


def check_document(text: str) -> None:
    """Refuse JSON or TOML that holds too much."""
    check_count(text.count("[") + text.count("{"), limits.FILE_LISTS, "lists and tables")
    check_count(text.count(":") + text.count("="), limits.FILE_LISTS, "keys")
    check_count(text.count(","), limits.FILE_VALUES, "values")
    check_exponents(text)


def check_toml(text: str) -> None:
    """tomllib spends a kilobyte on each part of a key such as a.b.c, and more on a long key."""
    check_document(text)
    check_count(text.count("\n"), limits.TABLE_LINES, "lines")
    if _DEEP_KEY.search(text):
        raise InputError(TOO_DEEP)
    parts = (key[0].count(".") + 1 for key in _HEADER_OR_DOTTED_KEY.finditer(text))
    for keys in accumulate(parts, initial=text.count("=")):
        check_count(keys, limits.TOML_KEYS, "keys")


def check_nesting(document: Any) -> None:
    level = [document] if isinstance(document, list | dict) else []
    for _ in range(limits.NESTING):
        members = (inner.values() if type(inner) is dict else inner for inner in level)
        level = [x for items in members for x in items if type(x) is list or type(x) is dict]
        if not level:
            return
    raise InputError(TOO_DEEP)
