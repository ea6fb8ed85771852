"""A program with its denominators cleared, and quick exact products with its matrix."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq, fmpz

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.lp.array_types import Indices, Mask, Objects
from exactgame.lp.program import Exact, Program

Sparse: TypeAlias = dict[int, fmpq]

# Products of long numbers are formed this many at a time, so that they never fill the memory.
BATCH = 20_000
# A common denominator may be this many times as long as the longest one, and a little more.
# Independent blocks have unrelated denominators, whose product would make every number long.
GROWTH, SPARE_BITS = 2, 1000
# Past this many bits in all, a common denominator may lengthen the average number only so many
# times. In a staircase a few long denominators would otherwise set the size of every entry.
BULKY_BITS, BULKY_GROWTH = 2**27, 3
# Up to this length, Python's integers are quicker than FLINT's.
SHORT_BITS = 1000


def to_fmpq(number: Exact) -> fmpq:
    """The same number as a FLINT rational."""
    return number if isinstance(number, fmpq) else fmpq(number.numerator, number.denominator)


def objects(items: Iterable[Any]) -> Objects:
    """An array of the items themselves."""
    return np.fromiter(items, object)


def terms(numbers: Collection[Exact]) -> tuple[Objects, Objects]:
    """Numerators and denominators, as ints."""
    # A Fraction's slots are read, since each use of the public properties is a Python call.
    exact: Any = numbers
    plain: Any = Fraction
    return (
        objects([x._numerator if type(x) is plain else int(x.numerator) for x in exact]),
        objects([x._denominator if type(x) is plain else int(x.denominator) for x in exact]),
    )


def over_common_denominator(numbers: Collection[fmpq]) -> tuple[Objects, int]:
    """Integers over a positive denominator; or, if that would be far longer, the numbers over 1."""
    denominators = [number.q for number in numbers]
    common = max(denominators, default=fmpz(1))
    allowed = GROWTH * common.bit_length() + SPARE_BITS
    for denominator in denominators:
        if common % denominator:
            common = common.lcm(denominator)
            if common.bit_length() > allowed:
                return objects(numbers), 1
    bulk = common.bit_length() * len(numbers)
    if bulk > BULKY_BITS and bulk > BULKY_GROWTH * sum(q.bit_length() for q in denominators):
        return objects(numbers), 1
    numerators = [number.p * (common // q) for number, q in zip(numbers, denominators)]
    short = common.bit_length() <= SHORT_BITS
    return objects(map(int, numerators) if short else numerators), int(common)


class ScaledProgram:
    """Maximise `gains . x` over the variables (x, r) within bounds, where `A x = row_scales * r`.

    So r is the activity of the program's rows, and A is integral. Its non-zeros are `entries`, at
    `row_of` and `column_of`, in order of row. The gains are `gain_scale` times the objective, which
    is negative for a minimum.

    Programs repeat their numbers, so each is converted once: the `*_kinds` arrays give the places
    of the program's own entries, costs and bounds in `numerators` and `denominators`.
    """

    def __init__(self, program: Program) -> None:
        rows = program.rows
        self.width, self.height = width, height = len(program.objective), len(rows)
        self.size = size = width + height
        bounds = program.lower, program.row_lower, program.upper, program.row_upper
        values = [row.values() for row in rows]
        numbers, kinds = _distinct(objects(chain(*bounds, program.objective, *values)))
        present = np.array([number is not None for number in numbers], bool)
        numbers[~present] = 0
        self.numerators, self.denominators = terms(numbers)
        nonzero = self.numerators.astype(bool)

        self.lower_kinds, self.upper_kinds = kinds[:size], kinds[size : 2 * size]
        self.has_lower, self.has_upper = present[self.lower_kinds], present[self.upper_kinds]
        self.nonzero_lower = nonzero[self.lower_kinds]
        self.nonzero_upper = nonzero[self.upper_kinds]
        is_bound, exact = np.zeros(len(numbers), bool), np.full(len(numbers), None)
        is_bound[kinds[: 2 * size]] = True
        is_bound &= present
        exact[is_bound] = objects(map(fmpq, self.numerators[is_bound], self.denominators[is_bound]))
        self.lower: list[Any] = exact[self.lower_kinds].tolist()
        self.upper: list[Any] = exact[self.upper_kinds].tolist()
        self.fixed, self.crossed = self._compare_bounds()

        self.cost_kinds = kinds[2 * size : 2 * size + width]
        gains, (scale,) = self._cleared(self.cost_kinds, np.zeros(width, np.intp), 1)
        self.gains, self.gain_scale = (gains, scale) if program.maximise else (-gains, -scale)

        kinds = kinds[2 * size + width :]
        kept = nonzero[kinds]
        self.entry_kinds = kinds[kept]
        self.row_of = np.arange(height).repeat(np.fromiter(map(len, rows), np.intp))[kept]
        self.column_of = np.fromiter(chain.from_iterable(rows), np.intp, len(kinds))[kept]
        self.entries, self.row_scales = self._cleared(self.entry_kinds, self.row_of, height)
        self._scales = objects(self.row_scales)

    def times(self, x: Mapping[int, fmpq], rows: Mask) -> tuple[Objects, int]:
        """A x on the given rows and zero on the rest, as numerators and a positive denominator."""
        return self._product(x, self.column_of, self.width, self.row_of, rows)

    def combination(self, y: Mapping[int, fmpq], columns: Mask) -> tuple[Objects, int]:
        """y A on the given columns, in the same form."""
        return self._product(y, self.row_of, self.height, self.column_of, columns)

    def strays(self, sums: Objects, denominator: int, rows: Mask) -> dict[int, int]:
        """+1 for each row whose `sums / denominator` of A x is too low, and -1 if too high."""
        found = {}
        for sign, present, kinds in (
            (1, self.has_lower, self.lower_kinds),
            (-1, self.has_upper, self.upper_kinds),
        ):
            (chosen,) = (rows & present[self.width :]).nonzero()
            bounds = kinds[self.width + chosen]
            level = sums[chosen] * self.denominators[bounds]
            limit = self.numerators[bounds] * self._scales[chosen] * denominator
            outside = level < limit if sign > 0 else level > limit
            found.update(dict.fromkeys((self.width + chosen[outside]).tolist(), sign))
        return dict(sorted(found.items()))

    def block(self, rows: Mask, columns: Mask) -> dict[int, dict[int, Any]]:
        """The non-zeros of a part of A, by row and then by column."""
        chosen = (rows[self.row_of] & columns[self.column_of]).nonzero()[0]
        block: dict[int, dict[int, Any]] = {i: {} for i in rows.nonzero()[0].tolist()}
        parts = self.row_of, self.column_of, self.entries
        for i, j, entry in zip(*(part[chosen].tolist() for part in parts)):
            block[i][j] = entry
        return block

    def _product(
        self,
        vector: Mapping[int, fmpq],
        source: Indices,
        length: int,
        target: Indices,
        wanted: Mask,
    ) -> tuple[Objects, int]:
        sums = np.zeros(len(wanted), object)
        if not vector:
            return sums, 1
        support, used = np.fromiter(vector, np.intp), np.zeros(length, bool)
        used[support] = True
        chosen = (used[source] & wanted[target]).nonzero()[0]
        # Only the entries of the vector that meet a wanted line are converted.
        used[:] = False
        used[source[chosen]] = True
        weights, needed = np.empty(length, object), used.nonzero()[0]
        weights[needed], denominator = over_common_denominator([vector[k] for k in needed.tolist()])
        for start in range(0, len(chosen), BATCH):
            if start:
                checkpoint("products", start)
            batch = chosen[start : start + BATCH]
            np.add.at(sums, target[batch], weights[source[batch]] * self.entries[batch])
        return sums, denominator

    def _compare_bounds(self) -> tuple[Mask, int | None]:
        """Which variables are fixed, and the first whose lower bound exceeds its upper."""
        fixed = self.has_lower & self.has_upper
        boxed = (fixed & (self.lower_kinds != self.upper_kinds)).nonzero()[0]
        low, high = self.lower_kinds[boxed], self.upper_kinds[boxed]
        p, q = self.numerators, self.denominators
        room = p[high] * q[low] - p[low] * q[high]
        fixed[boxed] = room == 0
        return fixed, next(iter(boxed[room < 0].tolist()), None)

    def _cleared(self, kinds: Indices, row_of: Indices, height: int) -> tuple[Objects, list[int]]:
        """Each row's least positive multiple that is integral, and the multipliers."""
        entries, scales = self.numerators[kinds], np.ones(height, object)
        used = np.zeros(len(self.denominators), bool)
        used[kinds] = True
        denominators: Any = np.where(used, self.denominators, 1)
        common = 1
        for denominator in set(denominators.tolist()):
            common = min(lcm(common, denominator), 2**63)
            if common == 2**63:
                break
        else:
            denominators = denominators.astype(np.int64)
        if common > 1:
            denominators = denominators[kinds]
            starts = np.append(0, (row_of[1:] != row_of[:-1]).nonzero()[0] + 1)
            scales = scales.astype(denominators.dtype)
            scales[row_of[starts]] = np.lcm.reduceat(denominators, starts)
            lengths = np.fromiter(map(int.bit_length, scales.tolist()), np.int64)
            if lengths[row_of].sum() > limits.SCALED_BITS:
                raise InputError(
                    "the program's rows have too many unrelated denominators to fit in memory",
                    "round the entries, or rescale the columns",
                )
            factors = scales[row_of] // denominators
            (grown,) = (factors != 1).nonzero()
            entries[grown] *= factors[grown]
        return entries, scales.tolist()


def _distinct(items: Objects) -> tuple[Objects, Indices]:
    """The different objects, and the place of each item among them. They go by identity."""
    addresses = np.frombuffer(items.tobytes(), np.uintp)
    places, table = np.arange(len(items)), np.empty(2 * len(items) + 1, np.intp)
    slots = (addresses % len(table)).astype(np.intp)
    table[slots] = places
    owners = table[slots]
    # Only the few that lost their slot to another object are sorted.
    (lost,) = (addresses[owners] != addresses).nonzero()
    _, first, alike = np.unique(addresses[lost], return_index=True, return_inverse=True)
    owners[lost] = lost[first][alike]
    is_owner = owners == places
    return items[is_owner], (is_owner.cumsum() - 1)[owners]
