"""Reading untrusted JSON into exact values. Anything unexpected is rejected, with its place."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, TypeAlias

Vector: TypeAlias = list[Fraction]
Matrix: TypeAlias = list[Vector]

MAX_DIGITS = 1_000_000
_NUMERAL = re.compile(r"(-?)(0|[1-9][0-9]*)(?:/([1-9][0-9]*))?")


class Rejected(Exception):
    """The certificate does not prove its claim."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


def _integer(digits: str) -> int:
    """Halving keeps clear of the interpreter's limit on digits, which is at least 640."""
    if len(digits) <= 600:
        return int(digits)
    half = len(digits) // 2
    return _integer(digits[:-half]) * _power_of_ten(half) + _integer(digits[-half:])


@lru_cache(maxsize=64)
def _power_of_ten(exponent: int) -> int:
    power: int = 10**exponent
    return power


class Field:
    """A JSON value and its place in the certificate."""

    def __init__(self, value: object, place: str) -> None:
        self.value = value
        self.place = place

    def reject(self, reason: str) -> Rejected:
        return Rejected(f"{self.place}: {reason}")

    def require(self, condition: object, reason: str) -> None:
        if not condition:
            raise self.reject(reason)

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def fields(self, *keys: str) -> list["Field"]:
        """The members of an object that has exactly these keys."""
        if not isinstance(self.value, dict) or self.value.keys() != set(keys):
            raise self.reject(f"expected an object with exactly the keys {list(keys)}")
        return [Field(self.value[key], f"{self.place}.{key}") for key in keys]

    def split(self, key: str) -> tuple["Field", "Field"]:
        """One member of an object, and the object without it."""
        if not isinstance(self.value, dict) or key not in self.value:
            raise self.reject(f"expected an object with the key {key!r}")
        rest = dict(self.value)
        return Field(rest.pop(key), f"{self.place}.{key}"), Field(rest, self.place)

    def _list(self, length: int | None) -> list[object]:
        if not isinstance(self.value, list):
            raise self.reject("expected a list")
        if length is not None and len(self.value) != length:
            raise self.reject(f"expected {length} entries")
        return self.value

    def items(self, length: int | None = None) -> list["Field"]:
        return [Field(item, f"{self.place}[{i}]") for i, item in enumerate(self._list(length))]

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.reject("expected true or false")
        return self.value

    def choice(self, *options: str) -> str:
        if not isinstance(self.value, str) or self.value not in options:
            raise self.reject(f"expected one of {list(options)}")
        return self.value

    def index(self, size: int) -> int:
        if type(self.value) is not int or not 0 <= self.value < size:
            raise self.reject(f"expected an index from 0 to {size - 1}")
        return self.value

    def indices(self, size: int) -> list[int]:
        """A set of indices, in ascending order."""
        indices = [item.index(size) for item in self.items()]
        self.require(indices == sorted(set(indices)), "expected ascending indices")
        return indices

    def rational(self) -> Fraction:
        text = self.value
        match = isinstance(text, str) and len(text) <= MAX_DIGITS and _NUMERAL.fullmatch(text)
        if not match:
            raise self.reject('expected a numeral such as "-3" or "1/3"')
        sign, numerator, denominator = match.groups("1")
        return Fraction(
            -_integer(numerator) if sign else _integer(numerator), _integer(denominator)
        )

    def count(self) -> int:
        """A whole number of any size, written as a numeral."""
        number = self.rational()
        self.require(number.denominator == 1 and number >= 0, "expected a count")
        return number.numerator

    def vector(self, length: int | None = None, known: dict[str, Fraction] | None = None) -> Vector:
        """A list of numerals. `known` remembers them, since large tables repeat a few."""
        known = {} if known is None else known
        texts: list[Any] = self._list(length)
        with suppress(KeyError, TypeError):
            return list(map(known.__getitem__, texts))
        for i, text in enumerate(texts):
            if type(text) is not str or text not in known:
                known[text] = Field(text, f"{self.place}[{i}]").rational()
        return list(map(known.__getitem__, texts))

    def matrix(
        self,
        rows: int | None = None,
        columns: int | None = None,
        known: dict[str, Fraction] | None = None,
    ) -> Matrix:
        """A rectangular table with at least one entry."""
        lines = self.items(rows)
        self.require(lines and lines[0]._list(columns), "expected a table that is not empty")
        known = {} if known is None else known
        width = len(lines[0]._list(columns))
        return [line.vector(width, known) for line in lines]

    def weights(self, length: int | None = None) -> Vector:
        weights = self.vector(length)
        self.require(all(weight.numerator >= 0 for weight in weights), "a weight is negative")
        return weights

    def distribution(self, length: int | None = None) -> Vector:
        weights = self.weights(length)
        common = lcm(*{weight.denominator for weight in weights})
        total = sum(weight.numerator * (common // weight.denominator) for weight in weights)
        self.require(total == common, "the weights do not sum to 1")
        return weights
