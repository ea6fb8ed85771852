"""A program with its denominators cleared, and quick exact products with its matrix."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from math import lcm
from operator import mul
from typing import Any

from flint import fmpq, fmpz, fmpz_mat

from exactgame.lp.program import Exact, Program

# From this share of non-zeros on, FLINT's dense routines beat a Python loop that skips the zeros,
# and a dense copy takes no more memory than the dictionaries do.
DENSE_SHARE = 0.25
# Below this many non-zeros, building a FLINT matrix costs more than it saves.
DENSE_ENTRIES = 100


def is_dense(rows: Collection[Collection[int]], width: int) -> bool:
    """Whether FLINT should hold the matrix with these sparse rows."""
    return sum(map(len, rows)) >= max(DENSE_ENTRIES, DENSE_SHARE * len(rows) * width)


def dense_matrix(rows: Iterable[Mapping[int, Any]], columns: Sequence[int]) -> fmpz_mat:
    """The given columns of sparse integer rows."""
    return fmpz_mat([list(map(row.get, columns, repeat(0))) for row in rows])


def to_fmpq(number: Exact) -> fmpq:
    """The same number as a FLINT rational."""
    return number if isinstance(number, fmpq) else fmpq(number.numerator, number.denominator)


def over_common_denominator(vector: Sequence[fmpq]) -> tuple[list[fmpz], fmpz]:
    """Numerators, and their least positive common denominator."""
    common = fmpz(1)
    for entry in vector:
        if entry and common % entry.q:
            common = common.lcm(entry.q)
    zero = fmpz(0)
    return [entry.p * (common // entry.q) if entry else zero for entry in vector], common


def cleared(row: Mapping[int, Exact]) -> tuple[dict[int, int], int]:
    """The non-zeros of the least positive multiple that is integral, and the multiplier."""
    entries: dict[int, Any] = (
        dict(row) if all(row.values()) else {j: a for j, a in row.items() if a}
    )
    if set(map(type, entries.values())) <= {int}:
        return entries, 1
    denominators = [int(a.denominator) for a in entries.values()]
    scale = lcm(*denominators)
    pairs = zip(entries.items(), denominators)
    return {j: int(a.numerator) * (scale // q) for (j, a), q in pairs}, scale


class ScaledProgram:
    """Maximise `gains . x` over the variables (x, A x) between `lower` and `upper`.

    A is integral: its row i is `row_scales[i] > 0` times the program's, bounds included. The gains
    are `gain_scale` times the objective, which is negative for a minimum. The bases are the same.
    """

    def __init__(self, program: Program) -> None:
        self.width, self.height = len(program.objective), len(program.rows)
        integral = [cleared(row) for row in program.rows]
        self.rows = [row for row, _ in integral]
        self.row_scales = [scale for _, scale in integral]
        costs, scale = cleared(dict(enumerate(program.objective)))
        sign = 1 if program.maximise else -1
        self.gains = {j: sign * cost for j, cost in costs.items()}
        self.gain_scale = sign * scale
        scales = [1] * self.width + self.row_scales
        self.lower, self.upper = (
            [None if bound is None else to_fmpq(bound) * s for bound, s in zip(bounds, scales)]
            for bounds in (
                [*program.lower, *program.row_lower],
                [*program.upper, *program.row_upper],
            )
        )

    def crossed(self) -> int | None:
        """The first variable whose lower bound exceeds its upper bound."""
        for variable, (low, high) in enumerate(zip(self.lower, self.upper)):
            if low is not None and high is not None and low > high:
                return variable
        return None

    def times(self, x: Sequence[fmpq]) -> list[fmpq]:
        """A x."""
        if not any(x):
            return [fmpq()] * self.height
        numerators, denominator = over_common_denominator(x)
        if self._dense is not None:
            sums = (self._dense * fmpz_mat(self.width, 1, numerators)).entries()
        else:
            entry = list(map(int, numerators)).__getitem__
            sums = [sum(map(mul, row.values(), map(entry, row))) for row in self.rows]
        return [fmpq(total, denominator) for total in sums]

    def combination(self, y: Sequence[fmpq]) -> tuple[list[int], int]:
        """y A, as numerators and a positive common denominator."""
        if not any(y):
            return [0] * self.width, 1
        numerators, denominator = over_common_denominator(y)
        if self._dense is not None:
            product = fmpz_mat(1, self.height, numerators) * self._dense
            return list(map(int, product.entries())), int(denominator)
        sums = [0] * self.width
        for weight, row in zip(map(int, numerators), self.rows):
            if weight:
                for j, a in row.items():
                    sums[j] += weight * a
        return sums, int(denominator)

    @cached_property
    def _dense(self) -> fmpz_mat | None:
        if not is_dense(self.rows, self.width):
            return None
        return dense_matrix(self.rows, range(self.width))
