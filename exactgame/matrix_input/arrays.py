"""What every reader does with a NumPy array or a frame. NumPy is loaded only once one is given."""

from typing import Any

from exactgame.errors import InputError
from exactgame.matrix_input import Array
from exactgame.numbers import sequence

# Entries of a kept array are below this in size, so that negating or adding two cannot overflow.
WORD_BITS = 62
# Wider floats than doubles are trusted to no more bits than a double has.
DOUBLE_BITS = 53


def frame_cells(frame: Any, place: str) -> Any:
    """An array if the columns share one NumPy type; else rows whose entries keep their own."""
    import numpy as np

    types = set(frame.dtypes)
    if len(types) == 1 and isinstance(types.pop(), np.dtype):
        return frame.to_numpy()
    return sequence(frame, place)


def plain_array(data: Any, place: str) -> Any:
    """The entries as a NumPy array of no special class. Dates and durations are refused."""
    import numpy as np

    array = np.asarray(data)
    if array.dtype.kind in "mM":
        raise InputError.at(place, f"expected numbers, got an array of {array.dtype}")
    return array


def whole_numbers(array: Any) -> "Array | None":
    """A copy in machine words, if the entries are integers that fit, and none is ambiguous."""
    import numpy as np

    kind = array.dtype.kind
    if kind not in "iuf" or not array.size:
        return None
    # A whole float this small prints as its exact value, so it is not ambiguous.
    bits = min(np.finfo(array.dtype).nmant + 1, DOUBLE_BITS) if kind == "f" else WORD_BITS
    small = -(2**bits) < array.min().item() and array.max().item() < 2**bits
    # The first row is looked at first, since it seldom passes unless all do.
    if not small or (kind == "f" and any((a != np.trunc(a)).any() for a in (array[:1], array))):
        return None
    words: Array = array.astype(np.int64, order="C")
    return words


def is_narrow(array: Any) -> bool:
    """Whether it holds floats other than doubles. As Python values they print other decimals."""
    return bool(array.dtype.kind == "f" and array.dtype != float)
