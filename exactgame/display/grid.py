"""What an object hands over to be shown as a table."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

# The names of the rows and of the columns of a game or a program, as far as it has any.
AxisLabels: TypeAlias = tuple[Sequence[str] | None, Sequence[str] | None]


class Grid(NamedTuple):
    """A table whose rows are made on demand, so that only those shown cost anything.

    With `of_parts`, the headings are names of parts, which decide how a cell is labelled.
    """

    height: int
    row: Callable[[int], Sequence[object]]
    row_label: Callable[[int], str] | None = None
    headings: Sequence[str] | None = None
    of_parts: bool = False


class Terms(NamedTuple):
    """A sum of coefficients times names. The name "" marks a constant."""

    terms: Sequence[tuple[Fraction, str]]


class Label(str):
    """The name of a strategy or a variable."""

    __slots__ = ()


class PayoffPair(NamedTuple):
    """A cell of a bimatrix."""

    row: Fraction
    column: Fraction
