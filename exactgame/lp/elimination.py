"""Exact sparse Gaussian elimination: singletons, then Markowitz pivots, then a dense core.

See Markowitz, "The elimination form of the inverse and its application to linear programming".
"""

from collections.abc import Collection, Iterator, Mapping
from heapq import heapify, heappop, heappush
from typing import Any

from flint import fmpq

from exactgame.lp.core import DenseCore
from exactgame.lp.scaled import is_dense

# When even the cheapest pivot updates this many entries, what is left is about to fill in.
CORE_COST = 150

Vector = dict[int, fmpq]
# The pivot's row, column and value, the rest of its row, and the multiples of it that were
# subtracted from other rows.
Step = tuple[int, int, fmpq, dict[int, Any], list[tuple[int, fmpq]]]


class Factors:
    """The factors of a nonsingular square block, on `rows` and `columns`, of a sparse matrix.

    The matrix maps a row to its non-zeros by column, and is used up. It may have any shape and
    rank: dependent rows and columns are left out. A `nonsingular` matrix is kept whole.
    """

    def __init__(self, matrix: dict[int, dict[int, Any]], *, nonsingular: bool = False) -> None:
        self._steps: list[Step] = []
        if not is_dense(matrix.values(), len(set().union(*matrix.values()))):
            self._steps = list(_eliminate(matrix))
        self.rows = [step[0] for step in self._steps]
        self.columns = [step[1] for step in self._steps]
        self._core = None
        if columns := sorted(set().union(*matrix.values())):
            self._core = DenseCore({i: r for i, r in matrix.items() if r}, columns, nonsingular)
            self.rows += self._core.rows
            self.columns += self._core.columns

    def solve(self, right: Mapping[int, fmpq]) -> Vector:
        """The non-zeros of the x with `block x = right`. Other rows of `right` are ignored."""
        zero = fmpq()
        rest = dict(right)
        for row, _, _, _, multiples in self._steps:
            if multiples and (value := rest.get(row)):
                for other, multiple in multiples:
                    rest[other] = rest.get(other, zero) - multiple * value
        x: Vector = {}
        if core := self._core:
            solution = core.solve([rest.get(row, zero) for row in core.rows])
            x = {column: value for column, value in zip(core.columns, solution) if value}
        for row, column, pivot, entries, _ in reversed(self._steps):
            value = rest.get(row, zero)
            for other, entry in entries.items():
                if other in x:
                    value -= x[other] * entry
            if value:
                x[column] = value / pivot
        return x

    def solve_transposed(self, right: Mapping[int, fmpq]) -> Vector:
        """The non-zeros of the y with `y block = right`. Other columns of `right` are ignored."""
        zero = fmpq()
        rest = dict(right)
        y: Vector = {}
        for row, column, pivot, entries, _ in self._steps:
            if value := rest.get(column):
                y[row] = value = value / pivot
                for other, entry in entries.items():
                    rest[other] = rest.get(other, zero) - value * entry
        if core := self._core:
            solution = core.solve_transposed([rest.get(column, zero) for column in core.columns])
            y.update(zip(core.rows, solution))
        for row, _, _, _, multiples in reversed(self._steps):
            for other, multiple in multiples:
                if other in y:
                    y[row] = y.get(row, zero) - multiple * y[other]
        return {row: value for row, value in y.items() if value}


class _Shortest:
    """Finds a shortest non-empty line (row or column) while the lines change.

    A line is queued again whenever it changes, and entries that are out of date are skipped.
    """

    def __init__(self, lines: Mapping[int, Collection[int]]) -> None:
        self._lines = lines
        self._queue = [(len(line), index) for index, line in lines.items() if line]
        heapify(self._queue)

    def changed(self, indices: Collection[int]) -> None:
        for index in indices:
            if length := len(self._lines[index]):
                heappush(self._queue, (length, index))

    def find(self) -> int | None:
        while self._queue:
            length, index = self._queue[0]
            if len(self._lines.get(index, ())) == length:
                return index
            heappop(self._queue)
        return None


def _eliminate(rows: dict[int, dict[int, Any]]) -> Iterator[Step]:
    """Pivot while that is cheap, and leave the Schur complement in `rows`."""
    columns: dict[int, set[int]] = {j: set() for j in set().union(*rows.values())}
    for i, row in rows.items():
        for j in row:
            columns[j].add(i)
    short_rows, short_columns = _Shortest(rows), _Shortest(columns)

    def cost(position: tuple[int, int]) -> int:
        return (len(rows[position[0]]) - 1) * (len(columns[position[1]]) - 1)

    while (column := short_columns.find()) is not None:
        if len(columns[column]) == 1:
            (i,), j = columns[column], column
        else:
            shortest = short_rows.find()
            assert shortest is not None
            if len(rows[shortest]) == 1:
                i, (j,) = shortest, rows[shortest]
            else:
                positions = [(k, column) for k in columns[column]]
                i, j = min(positions + [(shortest, k) for k in rows[shortest]], key=cost)
                if cost((i, j)) >= max(CORE_COST, len(rows)):
                    return
        entries, below = rows.pop(i), columns.pop(j)
        pivot = fmpq(entries.pop(j))
        below.remove(i)
        for k in entries:
            columns[k].remove(i)
        multiples = [(other, rows[other].pop(j) / pivot) for other in below]
        for other, multiple in multiples:
            row = rows[other]
            for k, entry in entries.items():
                if k not in row:
                    row[k] = -multiple * entry
                    columns[k].add(other)
                elif value := row[k] - multiple * entry:
                    row[k] = value
                else:
                    del row[k]
                    columns[k].remove(other)
        short_rows.changed(below)
        short_columns.changed(entries)
        yield i, j, pivot, entries, multiples
