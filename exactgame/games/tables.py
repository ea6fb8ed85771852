"""Tables of payoffs with the labels that they carry, and how two of them are matched."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.errors import InputError
from exactgame.labels import (
    AxisKeys,
    Labels,
    axis_labels,
    axis_order,
    carried_axes,
    distinct_labels,
)
from exactgame.matrices import Matrix
from exactgame.matrix_input.dense import read_cells
from exactgame.numbers import Floats, is_frame, require_floats, sequence


class LabelledTable(NamedTuple):
    payoffs: Matrix
    rows: AxisKeys = None
    columns: AxisKeys = None

    def matched(self, rows: AxisKeys, columns: AxisKeys, place: str) -> "LabelledTable":
        """The same table in the order of those axes. A side without labels takes the other's."""
        height, width = self.payoffs.shape
        row_order, rows = _match(self.rows, rows, height, place, "rows")
        column_order, columns = _match(self.columns, columns, width, place, "columns")
        return LabelledTable(reordered(self.payoffs, row_order, column_order), rows, columns)


def read_table(
    data: Any, place: str, floats: Floats, diagonal: Fraction | None = None
) -> LabelledTable:
    """A matrix, a frame, or rows that are mappings or Series. `diagonal` fills empty cells there.

    >>> read_table([{"a": 1, "b": 2}, {"b": 4, "a": 3}], "A", None)
    LabelledTable(payoffs=Matrix.of([['1', '2'], ['3', '4']]), rows=None, columns=('a', 'b'))
    """
    if isinstance(data, Matrix):
        return LabelledTable(data, *data.labels)
    require_floats(floats)
    data, rows, columns = carried_axes(data, place)
    if diagonal is not None:
        data = _filled(data, rows, columns, diagonal, place)
    return LabelledTable(Matrix(*read_cells(data, place, floats)), rows, columns)


def read_payoffs(data: Any, place: str, floats: Floats) -> Matrix:
    """One player's payoffs. Any labels that they carry must be distinct."""
    payoffs, rows, columns = read_table(data, place, floats)
    return payoffs.with_labels(_labels(rows, place, "rows"), _labels(columns, place, "columns"))


def _labels(axis: AxisKeys, place: str, what: str) -> Labels | None:
    labels = axis and axis_labels(axis)
    return distinct_labels(labels, place, what) if labels else None


def _filled(
    data: Any, rows: AxisKeys, columns: AxisKeys, value: Fraction, place: str
) -> list[list[Any]]:
    """Where both sides have the same labels, the diagonal is where a label meets itself."""
    if hasattr(data, "tolist") and not hasattr(data, "dtype") and not is_frame(data):
        data = data.tolist()  # SymPy's and FLINT's matrices iterate over cells, not rows
    cells = [list(sequence(row, f"{place}[{i}]")) for i, row in enumerate(sequence(data, place))]
    if any(len(row) != len(cells) for row in cells):
        raise InputError.at("diagonal", f"{place} is not square, so it has no diagonal")
    where = {str(key): j for j, key in enumerate(columns or ())}
    by_label = rows is not None and set(map(str, rows)) == set(where)
    for i, row in enumerate(cells):
        j = where[str(rows[i])] if rows and by_label else i
        if _is_empty(row[j]):
            row[j] = value
    return cells


def _is_empty(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    if cell is None or type(cell).__name__ in ("NAType", "MaskedConstant"):
        return True
    return hasattr(cell, "as_integer_ratio") and bool(cell != cell)


def _match(
    own: AxisKeys, other: AxisKeys, count: int, place: str, what: str
) -> tuple[list[int] | None, AxisKeys]:
    """Where each key of the other axis stands on the own one, and the axis that they then share."""
    if own is None or other is None:
        return None, other or own
    texts = tuple(map(str, other))
    if texts == tuple(map(str, own)):
        return None, other if axis_labels(other) else own
    if axis_labels(other) is None and set(texts) != set(map(str, own)):
        return None, own
    return axis_order(own, distinct_labels(texts, place, what), count, place, what), other


def reordered(payoffs: Matrix, rows: list[int] | None, columns: list[int] | None) -> Matrix:
    """None leaves a side in its order."""
    if rows is None and columns is None:
        return payoffs
    height, width = payoffs.shape
    return submatrix(payoffs, rows or range(height), columns or range(width))


def submatrix(payoffs: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Matrix:
    """The entries in these rows and columns, in the order given."""
    array = payoffs.doubles if payoffs.array is None else payoffs.array
    if array is not None and (len(set(rows)), len(set(columns))) == payoffs.shape:
        # Every entry is kept, so the common denominator is still the least.
        return Matrix(array.take(rows, axis=0).take(columns, axis=1), payoffs.scale)
    entries = payoffs.integers if payoffs.short_scale == 1 else payoffs
    return Matrix.of([[row[c] for c in columns] for row in map(entries.__getitem__, rows)])
