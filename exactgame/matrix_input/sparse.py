"""Exact vectors and sparse rows, from lists, dense arrays and SciPy's sparse ones.

NumPy is imported only once an array has been given, and SciPy never.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import compress, pairwise
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.matrix_input.arrays import frame_cells, is_narrow, plain_array, whole_numbers
from exactgame.numbers import Floats, is_frame, rational, sequence

IntOrFraction: TypeAlias = int | Fraction


def exact_number(value: Any, place: str, floats: Floats) -> IntOrFraction:
    """A whole number comes as an int, on which the solver is quickest."""
    number = rational(value, place, floats)
    return number.numerator if number.denominator == 1 else number


def is_nested(value: Any) -> bool:
    if hasattr(value, "shape"):
        return bool(value.shape)
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def listed(data: Any, place: str) -> Sequence[Any]:
    """The items along the first axis of a list, an array or a matrix."""
    if type(data) in (list, tuple):
        return data  # type: ignore[no-any-return]
    if (array := _array(data, place)) is not None:
        if array.dtype.kind == "b":
            array = array.astype(int)
        return sequence(array if is_narrow(array) and array.ndim else array.tolist(), place)
    return sequence(data.tolist() if hasattr(data, "tolist") else data, place)


def flattened(data: Any, place: str) -> Sequence[Any]:
    """The entries of a scalar, a list, or a matrix of one row or one column."""
    if not is_nested(data):
        return [data[()] if hasattr(data, "ndim") else data]
    items = listed(data, place)
    if not items or not is_nested(items[0]):
        return items
    parts = [flattened(item, f"{place}[{i}]") for i, item in enumerate(items)]
    if len(parts) > 1 and any(len(part) != 1 for part in parts):
        raise InputError.at(place, "expected a list of numbers, got a matrix")
    return [entry for part in parts for entry in part]


def exact_vector(data: Any, place: str, floats: Floats) -> list[IntOrFraction]:
    if hasattr(data, "tocoo"):
        raise InputError.at(place, "expected a dense vector, got a sparse one", "use its toarray()")
    array = _array(data, place)
    if array is not None and array.squeeze().ndim <= 1:
        return _from_array(array.ravel(), lambda k: f"{place}[{k}]", floats)
    return _from_list(flattened(data, place), place, floats, {})


def exact_rows(data: Any, place: str, width: int, floats: Floats) -> list[dict[int, IntOrFraction]]:
    """The rows of a matrix of `width` columns, each from column to entry."""
    if hasattr(data, "tocoo"):
        _check_shape(data.shape, place, width)
        sparse = data.tocoo()
        order = sparse.row.argsort(kind="stable")
        cells = sparse.row[order], sparse.col[order], sparse.data[order]
        return _from_cells(*cells, data.shape[0], place, floats)
    array = _array(data, place)
    if array is not None and array.dtype.kind in "biuf":
        if not array.size and len(array) <= 1:
            return []
        _check_shape(array.shape, place, width)
        i, j = array.nonzero()
        return _from_cells(i, j, array[i, j], len(array), place, floats)
    given, rows = listed(data, place), []
    known: dict[Any, IntOrFraction] = {}
    for i, row in enumerate(given):
        entries = _from_list(listed(row, f"{place}[{i}]"), f"{place}[{i}]", floats, known)
        if not entries and len(given) == 1:
            return []
        if len(entries) != width:
            raise InputError.at(
                f"{place}[{i}]",
                f"has length {len(entries)} but c has length {width}",
                "give one number for each variable",
            )
        rows.append(dict(compress(enumerate(entries), entries)))
    return rows


def _array(data: Any, place: str) -> Any:
    """A plain NumPy array, if the data is an array or a pandas object; else None."""
    if not hasattr(data, "ndim") or not hasattr(data, "__array__"):
        return None
    import numpy as np

    if isinstance(data, np.ma.MaskedArray) and data.mask.any():
        raise InputError.at(place, "has masked entries", "fill them in")
    if is_frame(data):
        truths = [dtype.kind == "b" for dtype in data.dtypes]
        if any(truths):
            data = data.set_axis(range(len(truths)), axis=1)
            data = data.astype({j: "Int8" for j, truth in enumerate(truths) if truth})
        cells = frame_cells(data, place)
        data = np.array(cells, object).reshape(data.shape) if type(cells) is list else cells
    return plain_array(data, place)


def _check_shape(shape: tuple[int, ...], place: str, width: int) -> None:
    if len(shape) != 2 or shape[1] != width:
        raise InputError.at(
            place,
            f"has the shape {shape} but c has length {width}",
            "give a matrix with one column for each variable",
        )


def _from_list(
    values: Sequence[Any], place: str, floats: Floats, known: dict[Any, IntOrFraction]
) -> list[IntOrFraction]:
    """`known` keeps each float and numeral once converted."""
    if set(map(type, values)) <= {int}:
        return list(values)
    numbers = []
    for j, value in enumerate(values):
        if type(value) is int:
            number: IntOrFraction | None = value
        elif not isinstance(value, float | str):
            number = exact_number(value, f"{place}[{j}]", floats)
        elif (number := known.get(value)) is None:
            number = known[value] = exact_number(value, f"{place}[{j}]", floats)
        numbers.append(number)
    return numbers  # type: ignore[return-value]


def _from_array(values: Any, place: Callable[[int], str], floats: Floats) -> list[IntOrFraction]:
    import numpy as np

    kind = values.dtype.kind
    if kind in "biu":
        return list((values.astype(int) if kind == "b" else values).tolist())
    if kind == "f":
        if (words := whole_numbers(values)) is not None:
            return list(words.tolist())
        distinct, positions = np.unique(values, return_inverse=True)
        with suppress(InputError):  # naming cells is slow, so it waits until one is known to be bad
            numbers = [exact_number(value, "", floats) for value in distinct]
            return list(map(numbers.__getitem__, positions.tolist()))
    return [exact_number(value, place(k), floats) for k, value in enumerate(values)]


def _from_cells(
    i: Any, j: Any, values: Any, height: int, place: str, floats: Floats
) -> list[dict[int, IntOrFraction]]:
    """Rows from arrays of cells, sorted by row. Repeats of a cell are added up exactly."""
    import numpy as np

    entries = _from_array(values, lambda k: f"{place}[{i[k]}][{j[k]}]", floats)
    columns, rows = j.tolist(), []
    for start, end in pairwise(i.searchsorted(np.arange(height + 1)).tolist()):
        row: dict[int, Any] = dict(zip(columns[start:end], entries[start:end]))
        if len(row) < end - start:
            row = dict.fromkeys(row, 0)
            for column, entry in zip(columns[start:end], entries[start:end]):
                row[column] += entry
        rows.append(row)
    return rows
