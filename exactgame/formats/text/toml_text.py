"""Values as TOML. Text stays text: nothing in it can end a string, a key or a comment."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from exactgame.numbers import numeral

_BARE_KEY = re.compile("[A-Za-z0-9_-]+")
_WIDTH = 100  # a longer list of lists gets a line for each item
_INTEGER_BOUND = 2**63  # TOML promises no more


def assignments(table: Mapping[str, Any]) -> Iterator[str]:
    """The lines `key = value`."""
    for key, value in table.items():
        line = f"{_key(key)} = {inline(value)}"
        nested = isinstance(value, list) and all(isinstance(v, list | dict) for v in value)
        if nested and len(line) > _WIDTH:
            yield f"{_key(key)} = ["
            yield from (f"    {inline(item)}," for item in value)
            yield "]"
        else:
            yield line


def inline(value: Any) -> str:
    """
    >>> print(inline({"Up": Fraction(1, 3), 'say "no"': [2, True]}))
    { Up = "1/3", 'say "no"' = [2, true] }
    """
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | Fraction):
        bare = value.denominator == 1 and abs(value.numerator) < _INTEGER_BOUND
        return numeral(value) if bare else f'"{numeral(value)}"'
    if isinstance(value, str):
        if '"' in value and "'" not in value and value.isprintable():
            return f"'{value}'"
        return '"' + _printable(value.replace("\\", "\\\\").replace('"', '\\"')) + '"'
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {inline(v)}" for k, v in value.items()) + " }"
    return f"[{', '.join(map(inline, value))}]"


def comment(text: str) -> str:
    return f"# {_printable(text)}"


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline(key)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else _escape(ord(letter)) for letter in text)


def _escape(code: int) -> str:
    if 0xD800 <= code <= 0xDFFF:  # half a surrogate pair is no character, and TOML refuses it
        return f"\\\\u{code:04X}"
    if code == ord("\n"):
        return "\\n"
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
