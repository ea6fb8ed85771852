"""Labels of outcomes, strategies and variables, and the one rule that matches input to them.

Two labelled things are matched by label. A plain list goes by position, and so does a pandas axis
with the default numbering. Where there are no labels, whole-number keys are indices from 0.
"""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.numbers import Keyed, describe, is_frame, sequence

Labels: TypeAlias = tuple[str, ...]
# The keys along one side of a table. None if it has none, not even pandas' numbering.
AxisKeys: TypeAlias = Sequence[Any] | None

_PLAIN = frozenset((list, tuple))
_LISTED = 6  # more labels than this would bury the rest of a message


def is_series(values: Any) -> bool:
    """Whether this is a pandas Series."""
    return type(values) is not list and hasattr(values, "iloc") and not is_frame(values)


def is_keyed(values: Any) -> bool:
    """Whether this is a mapping or a Series. Some of SciPy's sparse matrices are dicts too."""
    if values is None or type(values) in _PLAIN:
        return False
    return is_series(values) or (isinstance(values, Mapping) and not hasattr(values, "tocoo"))


def axis_labels(axis: Iterable[Any]) -> Labels | None:
    """The labels of a pandas axis as text. None for the numbering 0, 1, 2, ..."""
    keys = list(axis)
    numbered = all(_is_index(key) and key == position for position, key in enumerate(keys))
    return None if numbered else tuple(map(str, keys))


def are_indices(keys: Iterable[Any], count: int) -> bool:
    """Whether all keys are whole numbers that can be positions among `count` things."""
    return all(_is_index(key) and 0 <= key < count for key in keys)


def carried_labels(values: Any) -> Labels | None:
    """The labels that a mapping or a Series carries. None for what goes by position."""
    if isinstance(values, Mapping):
        return tuple(map(str, values))
    return axis_labels(values.index) if is_series(values) else None


def distinct_labels(labels: Iterable[Any], place: str, what: str) -> Labels:
    """The labels as text. `what` is the plural of what they name."""
    texts = tuple(map(str, labels))
    if len(set(texts)) < len(texts):
        label, uses = Counter(texts).most_common(1)[0]
        raise InputError.at(place, f"{describe(label)} names {uses} {what}", "rename all but one")
    return texts


def label_of(key: Any, labels: Container[str]) -> str:
    """A key as text. A tuple also names a cell of a two-way table, such as "new, lived"."""
    if isinstance(key, tuple) and (cell := ", ".join(map(str, key))) in labels:
        return str(key) if str(key) in labels or len(key) < 2 else cell
    return str(key)


def positions(
    keys: Iterable[Any], labels: Labels | None, count: int, place: str, what: str
) -> list[int]:
    """Where each key stands among `count` things, which `what` names in the plural.

    >>> positions(["b", "a"], ("a", "b", "c"), 3, "event", "outcomes")
    [1, 0]
    >>> positions(["d"], ("a", "b", "c"), 3, "event", "outcomes")
    Traceback (most recent call last):
    exactgame.errors.InputError: event: the outcomes are 'a', 'b', 'c', which do not include 'd'
    """
    keys = list(keys)
    texts = distinct_labels(keys, place, "entries")
    if labels is None:
        if are_indices(keys, count):
            return list(map(int, keys))
        raise InputError.at(
            place,
            f"has the labels {listed(texts)}, but the {what} have none",
            f"give the {what} labels, or use a plain list",
        )
    position = {label: index for index, label in enumerate(labels)}
    if not all(text in position for text in texts):
        texts = distinct_labels([label_of(key, position) for key in keys], place, "entries")
    if unknown := [text for text in texts if text not in position]:
        raise InputError.at(
            place, f"the {what} are {listed(labels)}, which do not include {listed(unknown)}"
        )
    return [position[text] for text in texts]


def aligned(
    values: Any, labels: Labels | None, count: int, place: str, what: str, absent: Any = ...
) -> Sequence[Any]:
    """One entry for each of `count` things, in their order, from a list, a mapping or a Series.

    An entry that labelled input leaves out is `absent`, or an error if that is not given.

    >>> aligned({"b": 3, "a": 1}, ("a", "b", "c"), 3, "counts", "outcomes", absent=0)
    [1, 3, 0]
    >>> aligned({"b": 3, "a": 1}, ("a", "b", "c"), 3, "gamble", "outcomes")
    Traceback (most recent call last):
    exactgame.errors.InputError: gamble: has no entry for 'c'; give one for each of the outcomes
    """
    if isinstance(values, Mapping):
        keys, entries = list(values), list(values.values())
    elif is_series(values) and not _goes_by_position(values.index, labels):
        keys, entries = list(values.index), list(sequence(values, place))
    else:
        return sequence(values, place, count)
    order = _order(keys, labels, count, place, what, complete=absent is ...)
    ordered = [absent if source is None else entries[source] for source in order]
    return ordered if labels is None else Keyed(ordered, labels)


def aligned_rows(rows: Sequence[Any], place: str) -> tuple[Sequence[Any], Labels | None]:
    """Rows in the order of the first one that carries labels, and those labels."""
    keyed = [row for row in rows if is_keyed(row)]
    if not keyed:
        return rows, None
    named = (row.keys() for row in keyed if set(row.keys()) != set(range(len(row))))
    labels = tuple(map(str, next(named, ()))) or None
    count = len(labels or keyed[0])
    rows = [aligned(row, labels, count, f"{place}[{i}]", "columns") for i, row in enumerate(rows)]
    return rows, labels


def is_plain_table(table: Any) -> bool:
    """Whether it is lists or tuples within a list or tuple, and so carries no labels."""
    return type(table) in _PLAIN and _PLAIN.issuperset(map(type, table))


def carried_axes(table: Any, place: str) -> tuple[Any, AxisKeys, AxisKeys]:
    """The table with its rows aligned, and the keys that it carries for its rows and columns."""
    if is_plain_table(table):
        return table, None, None
    if is_frame(table):
        return table, list(table.index), list(table.columns)
    if not is_series(table) and (hasattr(table, "tolist") or hasattr(table, "ndim")):
        return table, None, None
    lines = sequence(table, place)
    rows = list(table.index) if is_series(table) else _series_names(lines)
    lines, columns = aligned_rows(lines, place)
    return lines, rows, columns


def _series_names(rows: Sequence[Any]) -> AxisKeys:
    """A row taken from a frame is a Series that bears its label as a name."""
    if not rows or not all(map(is_series, rows)):
        return None
    names = [row.name for row in rows]
    named = all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
    return names if named else None


def axis_order(
    axis: Any, labels: Labels | None, count: int, place: str, what: str
) -> list[int] | None:
    """For each of `count` things, its position on a frame's axis. None if that goes by position."""
    if _goes_by_position(axis, labels):
        return None
    order = _order(list(axis), labels, count, place, what, complete=True)
    return [source for source in order if source is not None]


def listed(labels: Sequence[Any]) -> str:
    """The first few labels, quoted for a message."""
    more = f" and {len(labels) - _LISTED:,} more" if len(labels) > _LISTED else ""
    return ", ".join(map(describe, labels[:_LISTED])) + more


def _order(
    keys: list[Any], labels: Labels | None, count: int, place: str, what: str, complete: bool
) -> list[int | None]:
    order: list[int | None] = [None] * count
    for source, target in enumerate(positions(keys, labels, count, place, what)):
        order[target] = source
    if complete and len(keys) < count:
        left_out = [name for name, source in zip(labels or range(count), order) if source is None]
        raise InputError.at(
            place, f"has no entry for {listed(left_out)}", f"give one for each of the {what}"
        )
    return order


def _goes_by_position(axis: Any, labels: Labels | None) -> bool:
    """The numbering 0, 1, 2, ... is no label, unless those very numbers are labels of the other."""
    if axis_labels(axis) is not None:
        return False
    return labels is None or not set(map(str, axis)) <= set(labels)


def _is_index(key: Any) -> bool:
    return isinstance(key, Integral) and not isinstance(key, bool)
