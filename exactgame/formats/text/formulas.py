"""Rational functions as people type them: (v - c)/2, 2c, 1 - c^2. No text is ever run as code.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}
signed  = {"+" | "-"} power
power   = (number | name | "(" sum ")") [("^" | "**") integer]
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import sympy

from exactgame import limits
from exactgame.errors import InputError
from exactgame.numbers import describe, rational

NAME = re.compile(r"[^\W\d²³][^\W²³]*")

_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|{NAME.pattern}|\*\*|\S")
_SPELLINGS = {"\N{MINUS SIGN}": "-", "\N{MIDDLE DOT}": "*", "²": "^2", "³": "^3"}
_DEEPEST = 30  # brackets within brackets; each level costs several of Python's stack frames


class _Term(NamedTuple):
    value: Any
    bits: int  # a bound on the growth of its coefficients, known before they are computed


def names_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if NAME.fullmatch(token)]


def parse_formula(text: str, names: Mapping[str, Any]) -> Any:
    """The SymPy expression. `names` gives a symbol or a number for each name that may occur.

    >>> parse_formula("(v - c)/2 + 3c^2", {"c": sympy.Symbol("c"), "v": sympy.Integer(4)})
    3*c**2 - c/2 + 2
    """
    if len(text) > limits.FORMULA_LENGTH:
        raise InputError(f"a formula may have at most {limits.FORMULA_LENGTH:,} characters")
    parser = _Parser(text, names)
    term = parser.sum(0)
    if parser.next:
        raise parser.error(f"has an unexpected {describe(parser.next)}")
    return term.value


class _Parser:
    def __init__(self, text: str, names: Mapping[str, Any]) -> None:
        self.text, self.names = text, names
        self.tokens = ["", *reversed(_TOKEN.findall(text.translate(str.maketrans(_SPELLINGS))))]

    @property
    def next(self) -> str:
        return self.tokens[-1]

    def takes(self, *choices: str) -> str | None:
        return self.tokens.pop() if self.next in choices else None

    def error(self, problem: str, remedy: str = "write it as (4 - c)/2 or 2c^2") -> InputError:
        return InputError(f"{describe(self.text)} {problem}", remedy)

    def sum(self, depth: int) -> _Term:
        total, bits = self.product(depth)
        while self.next in ("+", "-"):
            term = self.product(depth)  # which takes the sign
            total, bits = total + term.value, self.bounded(bits + term.bits)
        return _Term(total, bits)

    def product(self, depth: int) -> _Term:
        value, bits = self.signed(depth)
        operator = None
        while True:
            previous, operator = operator, self.takes("*", "/")
            if not operator and not (self.next == "(" or NAME.fullmatch(self.next)):
                return _Term(value, bits)
            if not operator and previous == "/":
                raise self.error("is ambiguous", "write 1/2c as c/2 or as 1/(2c)")
            factor = self.signed(depth)
            bits = self.bounded(bits + factor.bits)
            value *= self.inverse(factor.value) if operator == "/" else factor.value

    def signed(self, depth: int) -> _Term:
        sign = self.sign()
        value, bits = self.atom(depth)
        if self.takes("^", "**"):
            exponent = self.exponent()
            bits = self.bounded(bits * max(abs(exponent), 1))
            value = (self.inverse(value) if exponent < 0 else value) ** abs(exponent)
        return _Term(sign * value, bits)

    def sign(self) -> int:
        sign = 1
        while mark := self.takes("+", "-"):
            sign = -sign if mark == "-" else sign
        return sign

    def exponent(self) -> int:
        is_bracketed, sign = self.takes("("), self.sign()
        digits = self.tokens.pop() if re.fullmatch("[0-9]{1,9}", self.next) else None
        if digits is None or (is_bracketed and not self.takes(")")):
            raise self.error("has a power that is not a small whole number")
        return sign * int(digits)

    def atom(self, depth: int) -> _Term:
        if self.takes("("):
            if depth == _DEEPEST:
                raise self.error(f"has more than {_DEEPEST} levels of brackets", "simplify it")
            term = self.sum(depth + 1)
            if not self.takes(")"):
                raise self.error("lacks a closing bracket")
            return term
        token = self.next
        if _NUMBER.fullmatch(token):
            if any(letter in token and letter in self.names for letter in "eE"):
                raise self.error("is ambiguous, since e also marks an exponent", "write 2*e")
            value = sympy.Rational(rational(token))
        elif token in self.names:
            value = self.names[token]
        elif NAME.fullmatch(token):
            raise self.error(
                f"has the unknown name {describe(token)}",
                f"correct it, or fix its value with --set {token}=NUMBER (in Python, values)",
            )
        else:
            raise self.error(f"has an unexpected {describe(token)}" if token else "ends too soon")
        self.tokens.pop()
        bits = max(value.p.bit_length(), value.q.bit_length()) if value.is_Rational else 1
        return _Term(value, self.bounded(bits))

    def inverse(self, value: Any) -> Any:
        if value == 0:
            raise self.error("divides by zero", "correct it")
        return 1 / value

    def bounded(self, bits: int) -> int:
        if bits > limits.PARAMETRIC_BITS:
            raise self.error(f"is past the limit of {limits.PARAMETRIC_BITS:,} bits", "simplify it")
        return bits
