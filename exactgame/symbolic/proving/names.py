"""Names that a certificate allows, for symbols that may be called anything."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from proofs_checks.theorems.terms import NAME

_LONGEST = 56  # leaves room for a number


def safe_name(name: str, taken: Collection[str]) -> str:
    """The name itself if it will do, and otherwise one that reads like it.

    >>> safe_name(r"\\beta_{1}", ()), safe_name("α₂", ()), safe_name("x'", ()), safe_name("x", "x")
    ('beta_1', 'alpha2', 'x_prime', 'x_2')
    """
    if not NAME.fullmatch(name):
        spelt = "".join(map(_spelt, unicodedata.normalize("NFKD", name)))
        name = "_".join(re.findall("[A-Za-z0-9]+", spelt))
        name = (name if name[:1].isalpha() else f"x{name}")[:_LONGEST]
    return unused(name, taken) if name in taken else name


def unused(name: str, taken: Collection[str]) -> str:
    return next(each for k in count(2) if (each := f"{name[:_LONGEST]}_{k}") not in taken)


def _spelt(character: str) -> str:
    words = unicodedata.name(character, "").replace("LAMDA", "LAMBDA").split()
    if words[:1] == ["GREEK"]:
        return words[-1].title() if character.isupper() else words[-1].lower()
    return {"'": "_prime_", "′": "_prime_", "*": "_star_"}.get(character, character)  # noqa: RUF001
