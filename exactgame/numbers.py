"""The one converter in and the one printer out."""

import math
import operator
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from exactgame import limits
from exactgame.errors import InputError

Floats: TypeAlias = Literal["decimal", "binary"] | None
Vector: TypeAlias = tuple[Fraction, ...]

ZERO = Fraction(0)

# The interpreter's limit on digits cannot be set below 640, so shorter numbers always convert.
_SHORT_DIGITS = 600
_SHORT_BITS = 1990
# Past this a gcd costs more than a product and a remainder.
_LONG_DENOMINATOR = 2**100
# Python's products cost the square of their bits. So many take about half a millisecond.
_FLINT_WORK = 10**8
# A reader takes in the size of a numeral of up to so many characters, with no decimal beside it.
_READABLE_INTEGER, _READABLE_FRACTION = 15, 7
# A rounded decimal with its exponent is about this long, so it would not shorten a shorter numeral.
_BRIEF = 12
_READABLE_COUNT = 10**15  # five groups of digits
# Digits worked out beyond those shown, so that cutting off the rest seldom alters the rounding.
_GUARD_DIGITS = 20
DIGITS = 6
# The significant digits of a long number in a report, and whether it is written in full.
_style: ContextVar[tuple[int, bool]] = ContextVar("style", default=(DIGITS, False))

_FRACTION = re.compile(r"([+-]?[0-9]+) ?/ ?([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]+))?")


def rational(value: Any, place: str = "value", floats: Floats = None) -> Fraction:
    """The exact value of a number or a numeral. `place` names it in errors.

    >>> rational("2.5e-3"), rational(0.5), rational(0.1, floats="decimal")
    (Fraction(1, 400), Fraction(1, 2), Fraction(1, 10))
    >>> rational("1/0", "beta")
    Traceback (most recent call last):
    exactgame.errors.InputError: beta: '1/0' has a zero denominator
    """
    if floats is not None:
        require_floats(floats)
    kind = type(value)
    if kind is Fraction and _is_plain(value):
        return value  # type: ignore[no-any-return]
    if kind is int:
        return Fraction(value)
    if isinstance(value, str | Decimal):
        return Fraction(*parse(str(value), place))
    if not isinstance(value, bool | type):
        if hasattr(getattr(value, "numerator", None), "__index__"):
            return Fraction(int(value.numerator), int(value.denominator))
        if hasattr(value, "as_integer_ratio"):
            return _from_float(value, place, floats)
        if getattr(value, "is_Float", False) is True:
            return _from_sympy_float(value, place, floats)
    raise InputError.at(
        place,
        f"{describe(value)} is not a rational number",
        "use an int, a Fraction or text such as '1/3'",
    )


def require_floats(floats: Any) -> None:
    """A mistyped option is refused even where no float occurs."""
    if floats is not None and not (isinstance(floats, str) and floats in ("decimal", "binary")):
        raise InputError.at("floats", f"{describe(floats)} is unknown", 'use "decimal" or "binary"')


def _is_plain(value: Fraction) -> bool:
    """A Fraction made of NumPy integers keeps them, and they overflow silently."""
    numerator, denominator = value.as_integer_ratio()
    return type(numerator) is int and type(denominator) is int


def parse(text: str, place: str = "value") -> tuple[int, int]:
    """A numeral's numerator and positive denominator, not reduced."""
    if len(text) > limits.DIGITS:
        raise InputError.at(place, f"a number may have at most {limits.DIGITS:,} digits")
    numeral = text.strip().replace("\N{MINUS SIGN}", "-")
    if match := _DECIMAL.fullmatch(numeral):
        sign, whole, decimals, exponent = match.groups("")
        power = _integer(exponent) if exponent else 0
        if abs(power) > limits.EXPONENT:
            raise InputError.at(
                place,
                f"the exponent of {describe(text)} is beyond the limit of {limits.EXPONENT:,}",
            )
        digits, power = _integer(sign + whole + decimals), power - len(decimals)
        return (digits * 10**power, 1) if power >= 0 else (digits, 10**-power)
    if match := _FRACTION.fullmatch(numeral):
        if denominator := _integer(match[2]):
            return _integer(match[1]), denominator
        raise InputError.at(place, f"{describe(text)} has a zero denominator")
    raise InputError.at(
        place, f"{describe(text)} is not a finite number", "write it as -3, 1/3, 0.1 or 2.5e-3"
    )


def _integer(digits: str) -> int:
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits.removeprefix("+")))


def _from_float(value: Any, place: str, floats: Floats) -> Fraction:
    try:
        binary = Fraction(*value.as_integer_ratio())
    except (ValueError, OverflowError):
        raise InputError.at(place, f"{value} is not a finite number", "replace it") from None
    return _settle(binary, shortest_decimal(value), place, floats)


def shortest_decimal(value: Any) -> str:
    """NumPy's own str() drops digits under some print options."""
    if isinstance(value, float):
        return float.__repr__(value)
    if type(value).__module__ == "numpy":
        from numpy import format_float_scientific

        return format_float_scientific(value, trim="-")
    return str(value)


def _from_sympy_float(value: Any, place: str, floats: Floats) -> Fraction:
    import sympy

    parse(str(value), place)  # refuses a huge exponent before it is expanded
    return _settle(rational(sympy.Rational(value)), str(value), place, floats)


def _settle(binary: Fraction, printed: str, place: str, floats: Floats) -> Fraction:
    if floats == "binary":
        return binary
    decimal = Fraction(*parse(printed, place))
    if floats is None and decimal != binary:
        raise InputError.at(
            place,
            f"the float {printed} is ambiguous, since its binary value differs from that decimal",
            'pass floats="decimal" or floats="binary", or give it as a string',
        )
    return decimal


def is_frame(values: Any) -> bool:
    """Whether this is a pandas DataFrame."""
    return type(values) is not list and hasattr(values, "iloc") and hasattr(values, "columns")


def sequence(values: Any, place: str, length: int | None = None) -> Sequence[Any]:
    """The items of an ordered collection, which must number `length` if that is given."""
    if type(values) not in (list, tuple):
        if hasattr(values, "ndim"):
            values = _unwrapped(values, place)
        try:
            if isinstance(values, str | bytes | Mapping | Set):
                raise TypeError
            items, count = iter(values), operator.length_hint(values)
        except OverflowError:
            count = limits.CELLS + 1
        except TypeError:
            raise InputError.at(place, f"expected a list, got {describe(values)}") from None
        # A range or a view may be far too long to hold.
        _check_count(count, place)
        values = list(items)
    if length is not None and len(values) != length:
        raise InputError.at(place, f"expected {length} entries, got {len(values)}")
    return values  # type: ignore[no-any-return]


def _check_count(count: int, place: str) -> None:
    if count > limits.CELLS:
        raise InputError.at(place, f"has more than {limits.CELLS:,} entries, which is the limit")


def _unwrapped(array: Any, place: str) -> Any:
    """A form of a pandas, SciPy or NumPy object whose items are its entries, or its rows."""
    if is_frame(array) or hasattr(array, "toarray"):
        _check_count(math.prod(array.shape), place)
        if not is_frame(array):
            return array.toarray()
        # A common type would round long integers, or give narrow floats other decimals.
        columns = [_unwrapped(column, place) for _, column in array.items()]
        return list(zip(*columns)) if columns else [()] * len(array)
    if hasattr(array, "to_numpy") and hasattr(array, "tolist"):
        typed = array.to_numpy()
        # As Python values, narrow floats would print other decimals.
        return typed if typed.dtype.kind == "f" and typed.dtype != float else array.tolist()
    return array.getA() if hasattr(array, "getA") else array  # a numpy.matrix has no flat rows


class Keyed(list[Any]):
    """Entries that were given by label, so that an error names the label and not the position."""

    def __init__(self, entries: Iterable[Any], labels: Sequence[str]) -> None:
        super().__init__(entries)
        self.labels = labels


def entry_place(values: Any, place: str, index: int) -> str:
    """How an error names one of the values."""
    return f"{place}[{describe(values.labels[index]) if type(values) is Keyed else index}]"


def vector(values: Any, place: str, length: int | None = None, floats: Floats = None) -> Vector:
    """A list of exact numbers."""
    require_floats(floats)
    return tuple(
        value
        if type(value) is Fraction and _is_plain(value)
        else rational(value, entry_place(values, place, index), floats)
        for index, value in enumerate(sequence(values, place, length))
    )


def distribution(
    values: Any, place: str, length: int | None = None, floats: Floats = None
) -> Vector:
    """A probability vector. Nothing is normalised."""
    weights = vector(values, place, length, floats)
    numerators, denominator = scaled(weights)
    for index, numerator in enumerate(numerators):
        if numerator < 0:
            entry = entry_place(values, place, index)
            raise InputError.at(entry, f"the weight {show(weights[index])} is negative")
    if sum(numerators) != denominator:
        raise InputError.at(
            place,
            f"the weights sum to {show(Fraction(sum(numerators), denominator))}, not 1",
            "give exact weights such as '1/3'",
        )
    return weights


def positive(value: Any, place: str, floats: Floats = None) -> Fraction:
    """A number above zero."""
    number = rational(value, place, floats)
    if number <= 0:
        raise InputError.at(place, f"must be positive, got {show(number)}")
    return number


def natural(value: Any, place: str, below: int | None = None) -> int:
    """A count, or with `below` an index from 0."""
    if type(value) is not int:
        # No reading of a float with a fractional part is whole, so none is asked for.
        if (number := rational(value, place, "decimal")).denominator != 1:
            got = value if isinstance(value, float) else show(number)
            raise InputError.at(place, f"expected a whole number, got {got}")
        value = rational(value, place).numerator
    if value < 0:
        raise InputError.at(place, f"must not be negative, got {show(value)}")
    if below is not None and value >= below:
        raise InputError.at(place, f"{show(value)} is out of range", f"use 0 to {below - 1}")
    return operator.index(value)


def flag(value: Any, place: str) -> bool:
    """An option that is on or off. The text "false" must not pass as true."""
    if not isinstance(value, bool):
        raise InputError.at(place, f"expected True or False, got {describe(value)}")
    return value


def scaled(values: Sequence[Fraction]) -> tuple[list[int], int]:
    """Numerators over the least common denominator."""
    common = math.lcm(*{value.denominator for value in values})
    return [value.numerator * (common // value.denominator) for value in values], common


def from_coprime(numerator: int, denominator: int) -> Fraction:
    """A Fraction that is known to be in lowest terms, with a positive denominator.

    Its slots are filled directly, since the constructor would check types and repeat the gcd.
    """
    fraction: Any = object.__new__(Fraction)
    fraction._numerator, fraction._denominator = numerator, denominator
    return fraction  # type: ignore[no-any-return]


def unscaled(numerators: Iterable[int], denominator: int) -> Vector:
    """The inverse of `scaled`."""
    if denominator <= 0:
        return tuple([Fraction(n, denominator) if n else ZERO for n in numerators])
    shared = denominator
    if denominator > _LONG_DENOMINATOR:
        numerators = list(numerators)
        shared = _shared_factor(numerators, denominator)
    fractions = []
    for n in numerators:
        if not n:
            fractions.append(ZERO)
        elif (divisor := math.gcd(n, shared)) == 1:
            fractions.append(from_coprime(n, denominator))
        else:
            fractions.append(from_coprime(n // divisor, denominator // divisor))
    return tuple(fractions)


def _shared_factor(numerators: Sequence[int], denominator: int) -> int:
    """The gcd of the denominator with the product of the numerators that are not 0.

    It is usually short, and each numerator has the same gcd with it as with the denominator.
    """
    modulus: Any = denominator
    if len(numerators) * denominator.bit_length() ** 2 > _FLINT_WORK:
        from flint import fmpz

        modulus = fmpz(denominator)
    product = modulus // modulus
    for n in filter(None, numerators):
        product = product * n % modulus
    return math.gcd(product, denominator) if type(product) is int else int(product.gcd(modulus))


def normalised(weights: Sequence[int]) -> Vector:
    """Non-negative weights divided by their sum."""
    return unscaled(weights, sum(weights))


def coprime(integers: Sequence[int]) -> list[int]:
    """The same direction with no common factor. The zero vector stays as it is."""
    divisor = math.gcd(*integers)
    return list(integers) if divisor <= 1 else [integer // divisor for integer in integers]


def dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(operator.mul, left, right))


def numeral(value: Fraction | int) -> str:
    """The exact text "p" or "p/q", at any length."""
    if value.denominator == 1:
        return _digits(value.numerator)
    return f"{_digits(value.numerator)}/{_digits(value.denominator)}"


def numerals(values: Iterable[Fraction | int]) -> list[str]:
    return list(map(numeral, values))


def scaled_numerals(numerators: Sequence[int], denominator: int) -> list[str]:
    """`numerals(unscaled(numerators, denominator))`, with no Fraction if the numbers are short."""
    if max(denominator, max(numerators), -min(numerators)) >> _SHORT_BITS:
        return numerals(unscaled(numerators, denominator))
    divisors = [math.gcd(n, denominator) for n in numerators]
    ends = {d: "" if d == denominator else f"/{denominator // d}" for d in set(divisors)}
    return [f"{n // d}{ends[d]}" for n, d in zip(numerators, divisors)]


def _digits(integer: int) -> str:
    if integer.bit_length() <= _SHORT_BITS:
        return str(integer)
    from flint import fmpz

    return str(fmpz(integer))


def approximate(value: Fraction | int, digits: int = DIGITS) -> str:
    """A decimal of a few significant digits, for reading only. It cannot overflow."""
    if not value:
        return "0"
    numerator, denominator = abs(value.numerator), value.denominator
    shift = digits + _GUARD_DIGITS - int(math.log10(numerator) - math.log10(denominator))
    leading = numerator * 10 ** max(shift, 0) // (denominator * 10 ** max(-shift, 0))
    sign = "-" if value < 0 else ""
    return f"{Decimal(f'{sign}{leading}e{-shift}'):.{digits}g}"


@contextmanager
def printing(digits: int = DIGITS, exact: bool = False) -> Iterator[None]:
    """How long numbers are written inside: to so many significant digits, or in full."""
    token = _style.set((digits, exact))
    try:
        yield
    finally:
        _style.reset(token)


def shown_digits() -> int:
    return _style.get()[0]


def rounded(value: Fraction | int) -> str:
    """A decimal marked as rounded. Its digits are significant ones, so only 0 comes out as 0."""
    return f"~{approximate(value, shown_digits())}"


def is_long(value: Fraction | int) -> bool:
    """Whether a report rounds this number."""
    if _style.get()[1]:
        return False
    return max(map(abs, value.as_integer_ratio())) >= 10**_BRIEF or len(numeral(value)) > _BRIEF


def show(value: Fraction | int) -> str:
    """The exact numeral, with a short decimal beside it when it is long.

    >>> show(Fraction(1, 3)), show(Fraction(297, 1438))
    ('1/3', '297/1438 (~0.206537)')
    """
    text = numeral(value)
    plain = _READABLE_INTEGER if value.denominator == 1 else _READABLE_FRACTION
    return text if len(text) <= plain else f"{text} ({rounded(value)})"


def brief(value: Fraction | int) -> str:
    """The exact numeral if it is short, and otherwise a decimal marked as rounded."""
    return rounded(value) if is_long(value) else numeral(value)


def readable(value: Fraction | int) -> str:
    """For a report: `show`, but a long fraction is only rounded. Errors need `show` itself.

    >>> readable(Fraction(1, 3)), readable(Fraction(1, 3**40))
    ('1/3', '~8.22526e-20')
    """
    return rounded(value) if value.denominator > 1 and is_long(value) else show(value)


def brief_vector(values: Iterable[Fraction | int]) -> str:
    return f"({', '.join(map(brief, values))})"


def count_text(number: int) -> str:
    """Exact if it is short or a power of ten."""
    if number < _READABLE_COUNT:
        return f"{number:,}"
    digits = numeral(number)
    return f"10^{len(digits) - 1}" if digits.rstrip("0") == "1" else f"~{approximate(number)}"


def show_vector(values: Iterable[Fraction | int]) -> str:
    return f"({', '.join(map(numeral, values))})"


def describe(value: object) -> str:
    """A short, escaped rendering of any input, for an error message."""
    if isinstance(value, Fraction | int) and max(map(abs, value.as_integer_ratio())) >> _SHORT_BITS:
        return f"~{approximate(value)}"
    try:
        return reprlib.repr(value)
    except ValueError:  # it holds an int beyond the interpreter's digit limit
        return f"a {type(value).__name__}"
