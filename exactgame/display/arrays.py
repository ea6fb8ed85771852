"""Numbers, vectors, matrices and whole results as values of SymPy and of NumPy."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError
from exactgame.numbers import describe

# A float is the infinity that stands for a program's missing bound, or the caller's own.
_NUMBERS = {int, Fraction, float}


def to_sympy(value: Any) -> Any:
    """A number as a Rational, a vector as a column, a matrix as a Matrix, a result as a dict.

    >>> to_sympy((Fraction(1, 3), Fraction(2, 3))).T
    Matrix([[1/3, 2/3]])
    """
    import sympy

    def number(x: Any) -> Any:
        if type(x) is float:
            return sympy.oo * (1 if x > 0 else -1) if math.isinf(x) else x
        return sympy.Rational(x.numerator, x.denominator)

    def matrix(rows: Sequence[Any]) -> Any:
        return sympy.Matrix([list(map(number, row)) for row in rows])

    return _converted(value, number, lambda entries: matrix([entries]).T, matrix)


def to_numpy(value: Any, dtype: Any = object) -> Any:
    """A vector or a matrix as an array of exact numbers, and a result as a dict of its parts.

    With `dtype=float` every rational is rounded to the nearest float.

    >>> to_numpy((Fraction(1, 4), Fraction(3, 4)), dtype=float)
    array([0.25, 0.75])
    """
    import numpy as np

    require_dtype(dtype)

    def number(x: Any) -> Any:
        return float(x) if dtype is not object and type(x) is Fraction else x

    def array(entries: Sequence[Any]) -> Any:
        return np.array(entries, dtype)

    def matrix(rows: Any) -> Any:
        is_scaled = dtype is not object and hasattr(rows, "scaled_row")
        return array(_float_rows(rows) if is_scaled else list(rows))

    with rounding_to_floats():
        return _converted(value, number, array, matrix)


def require_dtype(dtype: Any) -> None:
    import numpy as np

    if dtype not in (object, float, np.float64):
        raise InputError.at(
            "dtype", f"{describe(dtype)} is not offered", "use object (exact) or float"
        )


@contextmanager
def rounding_to_floats() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise InputError.at(
            "dtype", "a number is too large for a float", "leave dtype out"
        ) from None


def _float_rows(matrix: Any) -> list[list[float]]:
    """Dividing the integers rounds correctly too, and spares a Fraction for each cell."""
    scaled = map(matrix.scaled_row, range(len(matrix)))
    return [[n / scale for n in row] for row, scale in scaled]


def _converted(
    value: Any,
    number: Callable[[Any], Any],
    vector: Callable[[Any], Any],
    matrix: Callable[[Any], Any],
) -> Any:
    def convert(part: Any) -> Any:
        if type(part) in _NUMBERS:
            return number(part)
        if hasattr(type(part), "scaled_row"):
            return matrix(part)
        if hasattr(type(part), "_exported"):
            return convert(part._exported())
        if isinstance(part, tuple) and hasattr(part, "_asdict"):
            part = part._asdict()
        if isinstance(part, Mapping):
            return {name: convert(entry) for name, entry in part.items()}
        if not isinstance(part, tuple | list):
            return part
        if _is_vector(part):
            return vector(part)
        if all(map(_is_vector, part)) and len(set(map(len, part))) == 1:
            return matrix(part)
        return tuple(map(convert, part))

    is_ours = hasattr(type(value), "_exported") or type(value) in (int, Fraction)
    if not is_ours and not isinstance(value, tuple | list | Mapping):
        raise InputError.at(
            "value",
            f"cannot export {describe(value)}",
            "give a result, a Fraction, or a tuple of such",
        )
    return convert(value)


def _is_vector(value: Any) -> bool:
    return isinstance(value, tuple | list) and _NUMBERS.issuperset(map(type, value))
