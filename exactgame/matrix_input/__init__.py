"""Exact matrices and vectors, from nested sequences or from the arrays of other libraries.

`dense` reads the cells of a `Matrix`, and `sparse` the rows of a program. Both go through `arrays`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import numpy as np

Rows: TypeAlias = Sequence[Sequence[int]]
FrozenRows: TypeAlias = tuple[tuple[int, ...], ...]
Array: TypeAlias = "np.ndarray[Any, np.dtype[np.int64]]"
