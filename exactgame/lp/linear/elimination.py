"""Exact sparse Gaussian elimination: singletons, then Markowitz pivots, then a dense core.

See Markowitz, "The elimination form of the inverse and its application to linear programming".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from itertools import chain
from typing import Any, TypeAlias

from flint import fmpq

from exactgame.budget import checkpoint
from exactgame.lp.linear.dense_core import DenseCore, is_dense
from exactgame.lp.scaled import Sparse

# When even the cheapest pivot updates this many entries, what is left is about to fill in.
CORE_COST = 150
# The clock is read once in this many pivots or substitutions, or at any pivot that costs as much.
WATCH = 64

SparseRow: TypeAlias = dict[int, Any]
# The pivot's row, column and value, and the rest of its row.
Step: TypeAlias = tuple[int, int, Any, SparseRow]
# The multiples of a pivot's row that were subtracted from other rows.
Multiples: TypeAlias = list[tuple[int, fmpq]]


class Factors:
    """The factors of a nonsingular square block, on `rows` and `columns`, of a sparse matrix.

    The matrix maps a row to its non-zeros by column, and is used up. It may have any shape and
    rank: dependent rows and columns are left out. A `nonsingular` matrix is kept whole.

    The block is ordered to be triangular but for a *nucleus*. The `_first` unknowns follow from one
    row each, then come those of the nucleus, and then the `_last`. Only the nucleus is eliminated.
    """

    def __init__(self, matrix: dict[int, SparseRow], *, nonsingular: bool = False) -> None:
        self._first, self._last = _take_singletons(matrix)
        early = {step[1] for step in self._first}
        # What the rows of the nucleus hold in the first columns.
        self._border = {
            i: {j: row.pop(j) for j in early.intersection(row)}
            for i, row in matrix.items()
            if not early.isdisjoint(row)
        }
        self._lower: list[tuple[int, Multiples]] = []
        self._upper: list[Step] = []
        if not is_dense(matrix.values(), len(set().union(*matrix.values()))):
            for step, multiples in _eliminate(matrix):
                self._upper.append(step)
                self._lower.append((step[0], multiples))
        steps = self._first + self._upper + self._last
        self.rows, self.columns = [step[0] for step in steps], [step[1] for step in steps]
        self._core = None
        if columns := sorted(set().union(*matrix.values())):
            self._core = DenseCore({i: r for i, r in matrix.items() if r}, columns, nonsingular)
            self.rows += self._core.rows
            self.columns += self._core.columns
        self.core_work = self._core.work if self._core else 0

    def solve(self, right: Mapping[int, fmpq]) -> Sparse:
        """The non-zeros of the x with `block x = right`. Other rows of `right` are ignored."""
        zero = fmpq()
        rest = dict(right)
        x: Sparse = {}
        _substitute(self._first, rest, x)
        for row, entries in self._border.items():
            for column, entry in entries.items():
                if column in x:
                    rest[row] = rest.get(row, zero) - x[column] * entry
        for row, multiples in self._lower:
            if value := rest.get(row):
                for other, multiple in multiples:
                    rest[other] = rest.get(other, zero) - multiple * value
        if core := self._core:
            solution = core.solve([rest.get(row, zero) for row in core.rows])
            x.update((column, value) for column, value in zip(core.columns, solution) if value)
        scale = _clear_denominator(x, rest) if core else 1
        _substitute(reversed(self._last + self._upper), rest, x)
        return x if scale == 1 else {column: value / scale for column, value in x.items()}

    def solve_transposed(self, right: Mapping[int, fmpq]) -> Sparse:
        """The non-zeros of the y with `y block = right`. Other columns of `right` are ignored."""
        zero = fmpq()
        rest = dict(right)
        y: Sparse = {}
        _scatter(self._last + self._upper, rest, y)
        if core := self._core:
            solution = core.solve_transposed([rest.get(column, zero) for column in core.columns])
            y.update(zip(core.rows, solution))
        scale = _clear_denominator(y, rest) if core else 1
        for done, (row, multiples) in enumerate(reversed(self._lower), 1):
            if not done % WATCH:
                checkpoint("unknowns", len(y))
            for other, multiple in multiples:
                if other in y:
                    y[row] = y.get(row, zero) - multiple * y[other]
        for row, entries in self._border.items():
            if value := y.get(row):
                for column, entry in entries.items():
                    rest[column] = rest.get(column, zero) - value * entry
        _scatter(reversed(self._first), rest, y)
        return {row: value if scale == 1 else value / scale for row, value in y.items() if value}


def _clear_denominator(known: Sparse, right: Sparse) -> Any:
    """Multiply both by the longest denominator, and return it.

    The core's unknowns share most of it, and every sum of them would repeat a long gcd.
    """
    scale = max((value.q for value in known.values()), default=1)
    for vector in known, right:
        for index in vector:
            vector[index] *= scale
    return scale


def _substitute(steps: Iterable[Step], right: Sparse, x: Sparse) -> None:
    """Find each pivot's unknown from its row."""
    zero = fmpq()
    for row, column, pivot, entries in steps:
        value = right.get(row, zero)
        for other in entries:
            if other in x:
                value -= x[other] * entries[other]
        if value:
            x[column] = value / pivot
            if not len(x) % WATCH:
                checkpoint("unknowns", len(x))


def _scatter(steps: Iterable[Step], right: Sparse, y: Sparse) -> None:
    """Find the weight of each pivot's row, and take that multiple off the right side."""
    zero = fmpq()
    for row, column, pivot, entries in steps:
        if value := right.get(column):
            y[row] = value = value / pivot
            for other, entry in entries.items():
                right[other] = right.get(other, zero) - value * entry
            if not len(y) % WATCH:
                checkpoint("unknowns", len(y))


def _take_singletons(rows: dict[int, SparseRow]) -> tuple[list[Step], list[Step]]:
    """Remove the rows that have one unknown left, then those that alone hold some column."""
    no_short_row = min(map(len, rows.values()), default=0) > 1
    if no_short_row and 1 not in Counter(chain.from_iterable(rows.values())).values():
        return [], []
    holders: dict[int, list[int]] = defaultdict(list)
    for i, row in rows.items():
        for j in row:
            holders[j].append(i)

    first: list[Step] = []
    unknowns = {i: len(row) for i, row in rows.items()}
    ready = [i for i, count in unknowns.items() if count == 1]
    for i in ready:
        if unknowns[i]:
            row = rows.pop(i)
            for j in row:
                if j in holders:
                    break
            first.append((i, j, row.pop(j), row))
            for other in holders.pop(j):
                unknowns[other] -= 1
                if unknowns[other] == 1:
                    ready.append(other)

    last: list[Step] = []
    ready = [j for j, column in holders.items() if len(column) == 1]
    counts = {j: len(column) for j, column in holders.items()}
    for j in ready:
        if counts[j]:
            for i in holders[j]:
                if i in rows:
                    break
            row = rows.pop(i)
            last.append((i, j, row.pop(j), row))
            for other in row:
                if other in counts:
                    counts[other] -= 1
                    if counts[other] == 1:
                        ready.append(other)
    return first, last


def _eliminate(rows: dict[int, SparseRow]) -> Iterator[tuple[Step, Multiples]]:
    """Pivot while that is cheap, and leave the Schur complement in `rows`.

    The pivot is the cheapest in a shortest column or a shortest row. A line is queued again
    whenever it changes, and entries of the queues that are out of date are skipped.
    """
    columns: dict[int, set[int]] = defaultdict(set)
    for i, row in rows.items():
        for j in row:
            columns[j].add(i)
    short_rows = [(len(row), i) for i, row in rows.items()]
    short_columns = [(len(column), j) for j, column in columns.items()]
    heapify(short_rows)
    heapify(short_columns)
    height = len(rows)

    while (j := _shortest(short_columns, columns)) >= 0:
        length, i = min([(len(rows[k]), k) for k in columns[j]])
        cost = (length - 1) * (len(columns[j]) - 1)
        if cost > 1:
            shortest = _shortest(short_rows, rows)
            length, k = min([(len(columns[k]), k) for k in rows[shortest]])
            if (other_cost := (length - 1) * (len(rows[shortest]) - 1)) < cost:
                i, j, cost = shortest, k, other_cost
            if cost >= max(CORE_COST, len(rows)):
                return
        if cost >= WATCH or not len(rows) % WATCH:
            checkpoint("eliminated rows", height - len(rows))
        entries, below = rows.pop(i), columns.pop(j)
        pivot = fmpq(entries.pop(j))
        below.remove(i)
        multiples = []
        for other in below:
            row = rows[other]
            multiple = row.pop(j) / pivot
            multiples.append((other, multiple))
            opposite = -multiple
            for k, entry in entries.items():
                if k not in row:
                    row[k] = opposite * entry
                    columns[k].add(other)
                elif value := opposite * entry + row[k]:
                    row[k] = value
                else:
                    del row[k]
                    columns[k].remove(other)
            heappush(short_rows, (len(row), other))
        for k in entries:
            column = columns[k]
            column.remove(i)
            heappush(short_columns, (len(column), k))
        yield (i, j, pivot, entries), multiples


def _shortest(queue: list[tuple[int, int]], lines: Mapping[int, Any]) -> int:
    """A shortest line that is not empty, or -1."""
    while queue:
        length, index = queue[0]
        if length and index in lines and len(lines[index]) == length:
            return index
        heappop(queue)
    return -1
