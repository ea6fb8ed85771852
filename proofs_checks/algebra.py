"""Exact products of vectors and matrices, and numbers as text."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from proofs_checks.reading import SHORT_DIGITS, Matrix, Vector, over_common_denominator

_LONG = 10**SHORT_DIGITS


def scaled(vector: Sequence[Fraction]) -> tuple[list[int], int]:
    """Numerators over a common denominator."""
    return over_common_denominator(list(map(Fraction.as_integer_ratio, vector)))


def times(matrix: Sequence[Sequence[Fraction]], vector: Sequence[Fraction]) -> Vector:
    """The product of each row with the vector."""
    used = support(vector)
    weights, denominator = scaled([vector[j] for j in used])
    rows = (scaled([row[j] for j in used]) for row in matrix)
    return [Fraction(sum(map(mul, row, weights)), scale * denominator) for row, scale in rows]


def dot(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    return times([left], right)[0]


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix)]


def mix(weights: Sequence[Fraction], matrix: Matrix) -> Vector:
    """The weighted sum of the rows."""
    used = support(weights)
    if not used:
        return [Fraction(0)] * len(matrix[0])
    return times(transposed([matrix[i] for i in used]), [weights[i] for i in used])


def support(vector: Sequence[Fraction]) -> list[int]:
    return [i for i, entry in enumerate(vector) if entry]


def show(number: Fraction | int) -> str:
    numerator = _digits(number.numerator)
    return numerator if number.denominator == 1 else f"{numerator}/{_digits(number.denominator)}"


def _digits(whole: int) -> str:
    if abs(whole) < _LONG:
        return str(whole)
    from proofs_checks.shortcuts.numerals import written

    return written(whole)
