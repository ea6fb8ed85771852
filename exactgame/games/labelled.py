"""Payoffs that know the labels of their strategies, and results that print in those labels."""

from typing import TYPE_CHECKING, Any

from exactgame.labels import Labels, aligned
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, distribution
from exactgame.records import Record, sketch

if TYPE_CHECKING:
    from exactgame.display.grid import Grid


class LabelledMatrix(Matrix):
    """It equals the bare matrix. A side without labels has None."""

    __slots__ = ("_sides",)

    def __init__(self, payoffs: Matrix, rows: Labels | None, columns: Labels | None) -> None:
        cells = payoffs._numerator_rows() if payoffs.array is None else payoffs.array
        super().__init__(cells, payoffs._denominators)
        self._sides = rows, columns

    def __reduce__(self) -> tuple[Any, ...]:
        return LabelledMatrix, (with_labels(self, None, None), *self._sides)

    def transposed(self) -> Matrix:
        rows, columns = self._sides
        return LabelledMatrix(super().transposed(), columns, rows)

    def __neg__(self) -> Matrix:
        return LabelledMatrix(super().__neg__(), *self._sides)

    def _labels(self) -> tuple[Labels | None, Labels | None]:
        return self._sides

    def _grid(self) -> "Grid":
        rows, columns = self._sides
        row_label = rows.__getitem__ if rows else None
        return super()._grid()._replace(row_label=row_label, headings=columns)


def with_labels(payoffs: Matrix, rows: Labels | None, columns: Labels | None) -> Matrix:
    """The same entries under just these labels."""
    if rows or columns:
        return LabelledMatrix(payoffs, rows, columns)
    if isinstance(payoffs, LabelledMatrix):
        return Matrix(*Matrix.__reduce__(payoffs)[1])
    return payoffs


def labels_on(payoffs: Matrix) -> tuple[Labels | None, Labels | None]:
    """The labels of the rows and of the columns."""
    return payoffs._sides if isinstance(payoffs, LabelledMatrix) else (None, None)


def row_mixture(payoffs: Matrix, values: Any, place: str, floats: Floats) -> Vector:
    """A mixture of the rows. A weight that labelled input leaves out is 0."""
    weights = aligned(values, labels_on(payoffs)[0], len(payoffs), place, "rows of U", absent=0)
    return distribution(weights, place, floats=floats)


def default_labels(player: str, count: int) -> Labels:
    return tuple([f"{player[0]}{k + 1}" for k in range(count)])


class LabelledResult(Record):
    """Where the user gave labels, a mixture prints as a dict of the strategies that it uses."""

    __slots__ = ()

    def _sketch(self, name: str, part: object) -> str:
        rows, columns = (
            None if not side or any(side == default_labels(p, len(side)) for p in "rc") else side
            for side in self._labels() or (None, None)
        )
        if rows or columns:
            from exactgame.display.labelling import labelled, plain

            part = plain(labelled(name, part, (rows, columns)))
        return sketch(part)

    def __repr__(self) -> str:
        if self._sentence() is not None:
            return super().__repr__()
        parts = (f"{name}={self._sketch(name, part)}" for name, part in self._parts().items())
        return f"{type(self).__name__}({', '.join(parts)})"
