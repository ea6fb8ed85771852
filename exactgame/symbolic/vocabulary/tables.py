"""Tables of terms, with the labels that they carry."""

from typing import Any, NamedTuple

import sympy

from exactgame import limits
from exactgame.errors import InputError
from exactgame.games.tables import LabelledTable
from exactgame.labels import AxisKeys, Labels, axis_labels, carried_axes, distinct_labels
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, require_floats, sequence
from exactgame.symbolic.vocabulary.unknowns import exact_term

# A SymPy matrix has no labels of its own, so a game's matrices bear them under this name.
_LABELS = "exactgame_labels"


class Table(NamedTuple):
    """`cells` is a `Tuple` of rows, and the keys are those that came with them."""

    cells: Any
    rows: AxisKeys = None
    columns: AxisKeys = None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    @property
    def labels(self) -> tuple[Labels | None, Labels | None]:
        return axis_labels(self.rows or ()), axis_labels(self.columns or ())

    def matched(self, rows: AxisKeys, columns: AxisKeys, place: str) -> "Table":
        """The same table in the order of those axes. A side without labels takes the other's."""
        height, width = self.shape
        numbered = Matrix.of([list(range(r * width, (r + 1) * width)) for r in range(height)])
        order = LabelledTable(numbered, self.rows, self.columns).matched(rows, columns, place)
        flat = [cell for row in self.cells for cell in row]
        cells = as_rows([flat[int(k)] for k in row] for row in order.payoffs)
        return Table(cells, order.rows, order.columns)

    def transposed(self) -> "Table":
        return Table(as_rows(zip(*self.cells)), self.columns, self.rows)

    def matrix(self) -> Any:
        """A SymPy matrix, from which `read_terms` takes the labels again."""
        matrix = sympy.ImmutableMatrix([list(row) for row in self.cells])
        setattr(matrix, _LABELS, (self.rows, self.columns))
        return matrix


def as_rows(rows: Any) -> Any:
    return sympy.Tuple(*(sympy.Tuple(*row) for row in rows))


def read_terms(data: Any, place: str, floats: Floats = None) -> Table:
    """Nested lists, a matrix of any library, a frame, or rows that are mappings or Series."""
    require_floats(floats)
    rows: AxisKeys
    columns: AxisKeys
    if isinstance(data, Matrix):
        rows, columns = data.labels
    elif isinstance(data, sympy.MatrixBase):
        (rows, columns), data = getattr(data, _LABELS, (None, None)), data.tolist()
    else:
        data, rows, columns = carried_axes(data, place)
        if hasattr(data, "nrows"):  # FLINT's matrices iterate over cells
            data = data.tolist()
    lines = sequence(data, place)
    width = len(sequence(lines[0], f"{place}[0]")) if lines else 0
    if not 0 < len(lines) * width <= limits.SYMBOLIC_CELLS:
        raise InputError.at(
            place, f"is {len(lines)}x{width}", f"give 1 to {limits.SYMBOLIC_CELLS:,} entries"
        )
    for axis, what in (rows, "rows"), (columns, "columns"):
        distinct_labels(axis or (), place, what)
    cells = as_rows(
        [
            exact_term(cell, f"{place}[{r}][{c}]", floats)
            for c, cell in enumerate(sequence(line, f"{place}[{r}]", width))
        ]
        for r, line in enumerate(lines)
    )
    return Table(cells, rows, columns)
