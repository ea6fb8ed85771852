"""Exact matrices and vectors, from nested sequences or from the arrays of other libraries.

`dense` reads the cells of a `Matrix`, and `sparse` the rows of a program. Both go through `arrays`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import numpy as np

Rows: TypeAlias = Sequence[Sequence[int]]
FrozenRows: TypeAlias = tuple[tuple[int, ...], ...]
Array: TypeAlias = "np.ndarray[Any, Any]"  # of int64, or of float64 where that is said
# Numerators, with their least common denominator or else each one's own, in lowest terms.
Cells: TypeAlias = tuple["FrozenRows | Array", int | FrozenRows]

# Up to this length, a common scale costs about as much memory as a denominator for each cell.
SHORT_SCALE_BITS = 256


def folded(cells: Sequence[int], width: int) -> FrozenRows:
    """The rows of a matrix whose cells are listed row after row."""
    return tuple([tuple(cells[start : start + width]) for start in range(0, len(cells), width)])
