"""The labels in the arguments of `linprog`, turned into positions and names.

The first argument that labels the variables fixes their order, and a matrix fixes that of its rows.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from exactgame.errors import InputError
from exactgame.labels import (
    Labels,
    aligned,
    axis_labels,
    axis_order,
    carried_labels,
    distinct_labels,
    is_keyed,
    is_series,
    listed,
)
from exactgame.numbers import is_frame, sequence

_END = re.compile(r"(lo|lb|min|l$)|up|ub|max|hi|u$", re.IGNORECASE)


def names_in(values: Any) -> Labels | None:
    """The labels of a dict or a Series. A dict whose keys are 0, 1, ... in any order has none."""
    if not is_keyed(values):
        return None
    if isinstance(values, Mapping) and set(values) == set(range(len(values))):
        return None
    return carried_labels(values)


def as_series(values: Any) -> Any:
    """A frame of one column or one row as a Series; anything else as it is."""
    if not is_frame(values) or 1 not in values.shape:
        return values
    height, width = values.shape
    if height > 1 or (width == 1 and axis_labels(values.index)):
        return values.iloc[:, 0]
    # Taking the row itself would give its entries a common type.
    return type(values.dtypes)(sequence(values, "")[0], values.columns, dtype=object)


def variable_names(c: Any, A_ub: Any, A_eq: Any, bounds: Any) -> Labels | None:
    for place, names in (
        ("c", names_in(c)),
        ("A_ub", _column_names(A_ub)),
        ("A_eq", _column_names(A_eq)),
        ("bounds", _bounded_names(bounds)),
    ):
        if names:
            return distinct_labels(names, place, "variables")
    return None


def in_order(values: Any, names: Labels | None, count: int, place: str, what: str) -> Any:
    """The entries of a dict or a Series in the order of the names; anything else as it is."""
    if not is_keyed(values):
        return values
    if carried_labels(values) == names and is_series(values):
        return values  # so even labels that repeat can match
    return aligned(values, names, count, place, what)


def ordered_columns(A: Any, names: Labels | None, width: int, place: str) -> Any:
    """The matrix with its columns in the variables' order. A row's dict may leave zeros out."""
    if is_frame(A):
        order = axis_order(A.columns, names, width, place, "variables") if len(A) else None
        return A if order is None else A.iloc[:, order]
    if isinstance(A, Mapping) and is_keyed(A):
        raise InputError.at(
            place, "a dict may hold rows or columns", "give a list of rows, or a DataFrame"
        )
    rows = _listed_rows(A)
    if not any(map(is_keyed, rows)):
        return A
    return [
        aligned(row, names, width, f"{place}[{i}]", "variables", ... if is_series(row) else 0)
        for i, row in enumerate(rows)
    ]


def ordered_sides(A: Any, b: Any, height: int, place: str) -> tuple[Any, Labels | None]:
    """The right-hand sides in the order of the rows, and the names of those."""
    names = (axis_labels(A.index) if is_frame(A) or is_series(A) else None) or names_in(b)
    numbered = is_frame(A) and not axis_labels(A.index)
    if numbered and names and set(names) == set(map(str, A.index)):
        return in_order(b, tuple(map(str, A.index)), height, place, "rows"), None  # b is shuffled
    if names and len(names) != height:
        return list(b.values()) if isinstance(b, Mapping) else b, None  # refused for its length
    if names and is_keyed(b) and carried_labels(b) not in (None, names):
        distinct_labels(names, place, "rows")
    return in_order(b, names, height, place, "rows"), names


def ordered_bounds(bounds: Any, names: Labels | None, width: int) -> Any:
    """Bounds by position. A variable that a dict leaves out has the default, (0, None)."""
    if bounds is None:
        return None
    if is_frame(bounds):
        bounds = _by_variable(bounds)
        ends = _end_order(axis_labels(bounds.columns), "bounds")
        order = axis_order(bounds.index, names, width, "bounds", "variables")
        return bounds.iloc[slice(None) if order is None else order, ends or slice(None)]
    if _is_one_pair(bounds):
        return ordered_pair(bounds, "bounds")
    if not isinstance(bounds, Mapping) and not names_in(bounds):
        return bounds
    absent = ... if is_series(bounds) else (0, None)
    pairs = aligned(bounds, names, width, "bounds", "variables", absent)
    places = [f"bounds[{name!r}]" for name in names or range(width)]
    return [sequence(ordered_pair(pair, place), place, 2) for pair, place in zip(pairs, places)]


def ordered_pair(pair: Any, place: str) -> Any:
    """The lower end and then the upper."""
    if not is_keyed(pair):
        return pair
    ends = list(pair.values()) if isinstance(pair, Mapping) else sequence(pair, place)
    order = _end_order(carried_labels(pair), place)
    return [ends[k] for k in order] if order else ends


def _end_order(labels: Labels | None, place: str) -> list[int] | None:
    if labels is None:
        return None
    if not _are_ends(labels):
        raise InputError.at(place, f"has the labels {listed(labels)}", "use 'lower' and 'upper'")
    return [0, 1] if _is_lower(labels[0]) else [1, 0]


def _is_lower(label: str) -> bool | None:
    match = _END.match(label)
    return match and bool(match[1])


def _are_ends(labels: Labels | None) -> bool:
    return labels is not None and len(labels) == 2 and set(map(_is_lower, labels)) == {True, False}


def _is_one_pair(bounds: Any) -> bool:
    if not _are_ends(names_in(bounds)):
        return False
    ends = bounds.values() if isinstance(bounds, Mapping) else bounds
    return not any(hasattr(end, "__len__") and not isinstance(end, str) for end in ends)


def _by_variable(bounds: Any) -> Any:
    """The frame of bounds with a row for each variable."""
    columns = axis_labels(bounds.columns)
    if _are_ends(columns) or not _are_ends(axis_labels(bounds.index)):
        return bounds
    rows = sequence(bounds, "bounds")
    return type(bounds)(list(zip(*rows)), bounds.columns, bounds.index, dtype=object)


def _bounded_names(bounds: Any) -> Labels | None:
    """A dict lends no names: it may leave variables out."""
    if is_frame(bounds):
        return axis_labels(_by_variable(bounds).index)
    return names_in(bounds) if is_series(bounds) and not _is_one_pair(bounds) else None


def _listed_rows(A: Any) -> Sequence[Any]:
    return list(A) if is_series(A) else A if type(A) in (list, tuple) else ()


def _column_names(A: Any) -> Labels | None:
    """A dict lends no names: it may leave variables out."""
    if is_frame(A):
        return axis_labels(A.columns)
    return next(filter(None, map(names_in, filter(is_series, _listed_rows(A)))), None)
