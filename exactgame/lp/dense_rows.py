"""The rows of a program that came as dense matrices. They become dicts only if someone asks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.frozen import FrozenDict
from exactgame.matrices import Matrix
from exactgame.matrix_input.sparse import IntOrFraction, exact_rows
from exactgame.numbers import Floats, is_frame

Block: TypeAlias = Matrix | list[dict[int, IntOrFraction]]

# From this share of non-zeros on, and this many of them, a matrix is quicker than sparse rows.
DENSE_SHARE, DENSE_ENTRIES = 0.25, 1000


def is_dense(entries: int, height: int, width: int) -> bool:
    return entries >= max(DENSE_ENTRIES, DENSE_SHARE * height * width)


def holds_dense(rows: Sequence[Mapping[int, Any]], width: int) -> bool:
    return isinstance(rows, DenseRows) or is_dense(sum(map(len, rows)), len(rows), width)


class DenseRows(Sequence[Mapping[int, IntOrFraction]]):
    """The rows of the `blocks`, one below another. It equals the tuple of their non-zeros."""

    def __init__(self, blocks: Sequence[Matrix]) -> None:
        self.blocks = tuple(blocks)
        self.width = blocks[0].shape[1]

    @cached_property
    def _rows(self) -> tuple[Mapping[int, IntOrFraction], ...]:
        rows: list[Mapping[int, IntOrFraction]] = []
        for block in self.blocks:
            for i in range(len(block)):
                checkpoint("rows", len(rows))
                row, scale = block.scaled_row(i)
                entries = {
                    j: Fraction(a, scale) if a % scale else a // scale
                    for j, a in enumerate(row)
                    if a
                }
                rows.append(FrozenDict(entries))
        return tuple(rows)

    def __len__(self) -> int:
        return sum(map(len, self.blocks))

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __iter__(self) -> Iterator[Mapping[int, IntOrFraction]]:
        return iter(self._rows)

    def __eq__(self, other: object) -> bool:
        return self._rows == (other._rows if isinstance(other, DenseRows) else other)

    def __hash__(self) -> int:
        return hash(self._rows)

    def __repr__(self) -> str:
        return repr(self._rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return DenseRows, (self.blocks,)


def read_block(data: Any, place: str, width: int, floats: Floats) -> Block:
    """A matrix if the data is plainly a dense one, and otherwise sparse rows."""
    if _looks_dense(data, width):
        with suppress(InputError):  # sparse rows take more kinds of input, and word the refusals
            matrix = Matrix.of(data, place, floats)
            if matrix.shape[1] == width:
                return matrix
    return exact_rows(data, place, width, floats)


def stacked(blocks: Sequence[Block], width: int) -> Sequence[Mapping[int, IntOrFraction]]:
    """The rows of all the blocks, kept as matrices if they are dense together."""
    height = sum(map(len, blocks))
    matrix_rows = sum(len(block) for block in blocks if isinstance(block, Matrix))
    if matrix_rows > height / 2 and height * width <= limits.CELLS:
        return DenseRows([_as_matrix(block, width) for block in blocks if len(block)])
    return [row for b in blocks for row in (DenseRows([b]) if isinstance(b, Matrix) else b)]


def _as_matrix(block: Block, width: int) -> Matrix:
    if isinstance(block, Matrix):
        return block
    return Matrix.of([[row.get(j, 0) for j in range(width)] for row in block])


def _looks_dense(data: Any, width: int) -> bool:
    if type(data) in (list, tuple):
        if len(data) * width < DENSE_ENTRIES or not set(map(type, data)) <= {list, tuple}:
            return False
        with suppress(TypeError, ValueError):  # an entry that cannot be compared is refused later
            return is_dense(sum(len(row) - row.count(0) for row in data), len(data), width)
        return False
    if hasattr(data, "tocoo"):
        # Repeats of a cell would be added up in floating point.
        plain = getattr(data, "has_canonical_format", False) and data.dtype.kind in "iuf"
        return plain and is_dense(data.nnz, data.shape[0], width)
    cells = data.to_numpy() if is_frame(data) else data
    if not hasattr(cells, "__array__") or getattr(cells, "ndim", 0) != 2:
        return False
    kind = getattr(getattr(cells, "dtype", None), "kind", "O")
    return kind in "iuf" and is_dense(int((cells != 0).sum() or 0), len(cells), width)
