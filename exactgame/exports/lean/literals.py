"""Numbers of an accepted certificate, as Lean terms and declarations."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from exactgame.certificates import Json
from exactgame.numbers import numeral, parse

# A string is a certificate's numeral, which Lean reads as it stands.
Number = str | int | Fraction

EVERY_FIELD = "∀ (K : Type) [OrderedField K],"
COMPUTED = "(by decide +kernel)"  # a proof by evaluation in the kernel
# Lean finds the type of a longer literal late, and then reads its numerals in quadratic time.
_LONGEST_LITERAL = 32
_LONGEST_NUMERAL = 4000  # digits, which it also reads in quadratic time


def exact(numeral: str) -> Fraction:
    return Fraction(*parse(numeral))


def number(value: Number) -> str:
    """A term that can be an argument."""
    text = bare(value)
    return text if text.isdigit() else f"({text})"


def listed(terms: Iterable[str | int]) -> str:
    return _list(list(map(str, terms)), ", ")


def lines(terms: Iterable[str]) -> str:
    """A list with one item a line."""
    return _list([f"\n  {term}" for term in terms], ",")


def _list(terms: list[str], separator: str) -> str:
    if len(terms) <= _LONGEST_LITERAL:
        return f"[{separator.join(terms)}]"
    starts = range(0, len(terms), _LONGEST_LITERAL)
    pieces = (_list(terms[start : start + _LONGEST_LITERAL], separator) for start in starts)
    return f"(List.flatten {listed(pieces)})"


def numbers(entries: Iterable[Number]) -> str:
    return listed(map(bare, entries))


def vector(entries: Iterable[Number]) -> str:
    return f"vector {numbers(entries)}"


def matrix(rows: Iterable[Iterable[Number]]) -> str:
    return f"matrix {lines(map(numbers, rows))}"


def mixture(pairs: Iterable[Any], size: int) -> str:
    """The vector of a certificate's pairs [row, weight]."""
    weights = dict(pairs)
    return vector(weights.get(row, 0) for row in range(size))


def credal_set(stated: Json) -> str:
    if "points" in stated:
        size, V = len(stated["points"]), matrix(stated["points"])
    else:
        size, V = stated["outcomes"], "only"
    C = stated.get("constraints", [])
    generators = f"(points := {size}) (V := {V})"
    return f"CredalSet.mk {generators}\n  (constraints := {len(C)}) (C := {matrix(C)})"


def conjunction(*statements: str) -> str:
    """In every ordered field K, all of these."""
    return f"{EVERY_FIELD}\n  " + " ∧\n  ".join(statements)


def define(name: str, type: str, term: str) -> str:
    return f"def {name} : {type} := {term}"


def bare(value: Number) -> str:
    """A term that needs no brackets in a list, or after `:=`."""
    text = value if isinstance(value, str) else numeral(value)
    if len(text) <= _LONGEST_NUMERAL:
        return text
    return re.sub("[0-9]+", lambda digits: _in_halves(digits[0]), text)


def _in_halves(digits: str) -> str:
    if len(digits) <= _LONGEST_NUMERAL:
        return digits.lstrip("0") or "0"
    half = len(digits) // 2
    return f"({_in_halves(digits[:-half])} * 10 ^ ({half} : Nat) + {_in_halves(digits[-half:])})"
