"""Reading untrusted JSON into exact values. Anything unexpected is rejected, with its place."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias, TypeVar

Vector: TypeAlias = list[Fraction]
Matrix: TypeAlias = list[Vector]
# A numerator and a positive denominator. For long numbers, lowest terms cost more than any proof.
Ratio: TypeAlias = tuple[int, int]
T = TypeVar("T")

MAX_DIGITS = 1_000_000  # characters in one numeral
MAX_SCALED_BITS = 2**35  # entries of one vector or table, times the bits of their denominator
SHORT_DIGITS = 600  # the interpreter converts these under any setting of its limit
_NUMERAL = re.compile(r"(-?)(0|[1-9][0-9]*)(?:/([1-9][0-9]*))?")


class Rejected(Exception):
    """The certificate does not prove its claim."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


def _integer(digits: str) -> int:
    if len(digits) <= SHORT_DIGITS:
        return int(digits)
    from proofs_checks.shortcuts.numerals import parsed

    return parsed(digits)


def over_common_denominator(ratios: Sequence[Ratio]) -> tuple[list[int], int]:
    """Sums of these numerators need no reduction on the way."""
    common = 1
    for denominator in {denominator for _, denominator in ratios}:
        common = lcm(common, denominator)
        if len(ratios) * common.bit_length() > MAX_SCALED_BITS:
            raise Rejected("too large to check: a common denominator is too long")
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


class Field:
    """A JSON value and its place in the certificate."""

    __slots__ = ("place", "value")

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
        return [self._at(i, item) for i, item in enumerate(self._list(length))]

    def each(self) -> Iterator["Field"]:
        """The items one at a time, for lists that may have millions."""
        return (self._at(i, item) for i, item in enumerate(self._list(None)))

    def _at(self, position: int, item: object) -> "Field":
        return Field(item, f"{self.place}[{position}]")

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
        indices: list[Any] = list(self._list(None))
        for i, item in enumerate(indices):
            if type(item) is not int or not 0 <= item < size:
                raise self._at(i, item).reject(f"expected an index from 0 to {size - 1}")
        self.require(indices == sorted(set(indices)), "expected ascending indices")
        return indices

    def ratio(self) -> Ratio:
        text = self.value
        if isinstance(text, str) and len(text) > MAX_DIGITS:
            raise self.reject(f"expected a numeral of at most {MAX_DIGITS:,} characters")
        match = isinstance(text, str) and _NUMERAL.fullmatch(text)
        if not match:
            raise self.reject('expected a numeral such as "-3" or "1/3"')
        sign, numerator, denominator = match.groups("1")
        return -_integer(numerator) if sign else _integer(numerator), _integer(denominator)

    def rational(self) -> Fraction:
        return Fraction(*self.ratio())

    def count(self) -> int:
        """A whole number of any size, written as a numeral."""
        numerator, denominator = self.ratio()
        number, remainder = divmod(numerator, denominator)
        self.require(number >= 0 and not remainder, "expected a count")
        return number

    def numbers(
        self, read: Callable[["Field"], T], length: int | None, known: dict[str, T]
    ) -> list[T]:
        """A list of numerals, each `read` once and kept in `known`: large tables repeat a few."""
        texts: list[Any] = self._list(length)
        with suppress(KeyError, TypeError):
            return list(map(known.__getitem__, texts))
        for i, text in enumerate(texts):
            if type(text) is not str or text not in known:
                known[text] = read(self._at(i, text))
        return list(map(known.__getitem__, texts))

    def ratios(self, length: int | None = None) -> list[Ratio]:
        return self.numbers(Field.ratio, length, {})

    def vector(self, length: int | None = None) -> Vector:
        return self.numbers(Field.rational, length, {})

    def table(
        self,
        read: Callable[["Field"], T],
        known: dict[str, T],
        rows: int | None = None,
        columns: int | None = None,
    ) -> list[list[T]]:
        """A rectangular table with at least one entry."""
        lines = self.items(rows)
        self.require(lines and lines[0]._list(columns), "expected a table that is not empty")
        width = len(lines[0]._list(columns))
        return [line.numbers(read, width, known) for line in lines]

    def matrix(self, rows: int | None = None, columns: int | None = None) -> Matrix:
        return self.table(Field.rational, {}, rows, columns)

    def shares(self, length: int | None = None) -> list[int]:
        """A distribution, as whole numbers in the same proportions."""
        return self._shares(self.ratios(length))

    def distribution(self, length: int | None = None) -> Vector:
        weights = self.vector(length)
        self._shares([weight.as_integer_ratio() for weight in weights])
        return weights

    def _shares(self, weights: list[Ratio]) -> list[int]:
        self.require(all(numerator >= 0 for numerator, _ in weights), "a weight is negative")
        shares, common = over_common_denominator(weights)
        self.require(sum(shares) == common, "the weights do not sum to 1")
        return shares
