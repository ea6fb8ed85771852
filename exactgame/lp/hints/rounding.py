"""A program rounded and rescaled so that doubles can see it. Nothing here is trusted."""

from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np

from exactgame.lp.array_types import Doubles, Indices, Mask, Objects
from exactgame.lp.scaled import ScaledProgram

# HiGHS's own scaling copes with numbers within this many binary places of 1.
COMFORTABLE = 24
# Alternate scalings of rows and columns gain little after this many.
SWEEPS = 6
# Scaling is used if it leaves at most this share of the spread of the exponents.
WORTHWHILE = 0.9


class Wide(NamedTuple):
    """The numbers `mantissas * 2**exponents`: doubles without a limit on their range."""

    mantissas: Doubles
    exponents: Indices

    def take(self, places: Indices | Mask) -> "Wide":
        return Wide(self.mantissas[places], self.exponents[places])

    def where(self, present: Mask, otherwise: float) -> "Wide":
        return Wide(np.where(present, self.mantissas, otherwise), self.exponents)

    def doubles(self, shifts: Any) -> Doubles:
        """The numbers times `2**shifts`. Those beyond the range of doubles stop at its edge."""
        exponents = np.minimum(np.maximum(self.exponents + shifts, -1000), 1000)
        doubles: Doubles = np.ldexp(self.mantissas, exponents.astype(np.intc))
        return doubles

    def sizes(self, shifts: Any) -> Indices:
        """The exponents, after the shifts, of the numbers that are neither zero nor infinite."""
        ordinary = np.isfinite(self.mantissas) & (self.mantissas != 0)
        sizes: Indices = (self.exponents + shifts)[ordinary]
        return sizes


def rounded(numerators: Objects, denominators: Objects) -> Wide:
    """The quotients of ints, to 53 bits."""
    shifts: Any = 0
    try:
        quotients = numerators.astype(float) / denominators.astype(float)
    except OverflowError:
        pairs = list(zip(numerators, denominators))
        shifts = [p.bit_length() - q.bit_length() for p, q in pairs]
        quotients = np.array(
            [p / (q << s) if s > 0 else (p << -s) / q for (p, q), s in zip(pairs, shifts)]
        )
    mantissas, exponents = np.frexp(quotients)
    return Wide(mantissas, exponents.astype(np.intp) + shifts)


@dataclass(frozen=True)
class FloatProgram:
    """Maximise `gains . x` with the variables (x, A x) between `lower` and `upper`.

    A's non-zeros are in order of row. Variable v is best measured in units of `2**units[v]`.
    """

    row_of: Indices
    column_of: Indices
    entries: Wide
    gains: Wide
    lower: Wide
    upper: Wide
    units: Indices


def float_program(program: ScaledProgram) -> FloatProgram:
    """The program as it was written."""
    numbers = rounded(program.numerators, program.denominators)
    entries, costs = numbers.take(program.entry_kinds), numbers.take(program.cost_kinds)
    return FloatProgram(
        program.row_of,
        program.column_of,
        entries,
        costs if program.gain_scale > 0 else Wide(-costs.mantissas, costs.exponents),
        numbers.take(program.lower_kinds).where(program.has_lower, -inf),
        numbers.take(program.upper_kinds).where(program.has_upper, inf),
        balanced_units(program.row_of, program.column_of, entries, program.width, program.height),
    )


def balanced_units(
    row_of: Indices, column_of: Indices, entries: Wide, width: int, height: int
) -> Indices:
    """Units in which the entries of each row and column have a geometric mean near 1.

    See Curtis and Reid, "On the automatic scaling of matrices for Gaussian elimination".
    """
    sizes = entries.exponents
    if np.abs(sizes).max(initial=0) <= COMFORTABLE:
        return np.zeros(width + height, np.intp)
    in_row = np.bincount(row_of, minlength=height).clip(1)
    in_column = np.bincount(column_of, minlength=width).clip(1)
    columns = np.zeros(width)
    for _ in range(SWEEPS):
        rows = np.bincount(row_of, sizes + columns[column_of], height) / in_row
        columns = np.bincount(column_of, rows[row_of] - sizes, width) / in_column
    if (sizes + columns[column_of] - rows[row_of]).std() > WORTHWHILE * sizes.std():
        # The spread is not the lines' doing, and scaling them would only hide what is typical.
        columns[:], rows[:] = 0, np.median(sizes)
    units: Indices = np.concatenate([columns, rows]).round().astype(np.intp)
    return units


def typical(sizes: Indices) -> int:
    """The median exponent, or 0 if that is near enough."""
    median = int(np.sort(sizes)[len(sizes) // 2]) if len(sizes) else 0
    return median if abs(median) > COMFORTABLE // 2 else 0
