"""Counts, gambles, points and tables, which may carry labels, in the order of the outcomes."""

from collections.abc import Iterable, KeysView, Mapping, Sequence, Set
from typing import Any

from exactgame.errors import InputError
from exactgame.games.tables import reordered
from exactgame.labels import (
    Labels,
    aligned,
    are_indices,
    axis_labels,
    axis_order,
    distinct_labels,
    is_series,
    listed,
    positions,
)
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, distribution, is_frame, sequence

_PLAIN = (list, tuple)


def is_table(values: Any) -> bool:
    """Whether this is a frame, or a matrix whose columns have labels, as those of a game may."""
    return is_frame(values) or (isinstance(values, Matrix) and values.labels[1] is not None)


def keys_of(values: Any) -> list[Any] | None:
    """The keys of a mapping, the index of a Series or the columns of a table."""
    if type(values) in _PLAIN:
        return None
    if is_frame(values):
        return list(values.columns)
    if isinstance(values, Matrix):
        return list(values.labels[1] or ()) or None
    return list(values.keys()) if isinstance(values, Mapping) or is_series(values) else None


def outcome_labels(labels: Any, parts: Iterable[Any], place: str) -> Labels | None:
    """The labels given, or else those of the longest part that has keys other than indices."""
    if labels is not None:
        given = labels if isinstance(labels, KeysView) else sequence(labels, "labels")
        return distinct_labels(given, "labels", "outcomes")
    keyed = [keys for keys in map(keys_of, parts) if keys]
    size = max(map(len, keyed), default=0)
    named = [keys for keys in keyed if not are_indices(keys, size)]
    longest = max(named, key=len, default=[])
    return distinct_labels(longest, place, "outcomes") or None


def by_outcome(
    values: Any, labels: Labels | None, count: int | None, place: str, absent: Any = ...
) -> Sequence[Any]:
    """An entry for each outcome. Without a `count`, there are as many as labels or entries."""
    if count is None and labels is not None:
        count = len(labels)
    if (keys := keys_of(values)) is None:
        return sequence(values, place, count)
    count = len(keys) if count is None else count
    if labels is None and not are_indices(keys, max(count, len(keys))):
        raise InputError.at(
            place,
            f"has the labels {listed(keys)}, but the {count} outcomes have none",
            "name them all with labels= where the set or model is made, or use a plain list",
        )
    if labels is None and is_series(values) and not hasattr(values.index, "step"):
        # Not a RangeIndex: `value_counts()` may give 0, 1 by chance, and leave out what is unseen.
        values = dict(zip(keys, sequence(values, place)))
    return aligned(values, labels, count, place, "outcomes", absent)


def gamble_of(gamble: Any, labels: Labels | None, count: int | None, place: str) -> Sequence[Any]:
    """A payoff for every outcome. A set is an event, which pays 1 if it happens."""
    if type(gamble) in _PLAIN or not isinstance(gamble, Set):
        return by_outcome(gamble, labels, count, place)
    if count is None and labels is None:
        raise InputError.at(place, "an event does not say which outcomes there are", "give labels=")
    return by_outcome(dict.fromkeys(sorted(gamble, key=str), 1), labels, count, place, absent=0)


def parts_of(table: Any, place: str) -> tuple[Any, Sequence[Any]]:
    """The table in a form that can be read twice, and the parts of it that may have keys."""
    if is_table(table):
        return table, [table]
    if not is_series(table) and (hasattr(table, "shape") or hasattr(table, "tolist")):
        return table, []
    rows = sequence(table, place)
    return rows, [row for row in rows if type(row) not in _PLAIN]


def in_columns(table: Any, labels: Labels | None, count: int | None, place: str) -> Any:
    """A table from `parts_of`, whose rows are gambles, with its columns in the outcomes' order."""
    if is_table(table):
        columns = keys_of(table) or []
        size = len(labels or columns) if count is None else count
        order = axis_order(columns, labels, size, place, "outcomes")
        if order is None or order == list(range(len(columns))):
            return table
        return table.iloc[:, order] if is_frame(table) else reordered(table, None, order)
    if type(table) not in _PLAIN:
        return table
    return [
        row if type(row) in _PLAIN else gamble_of(row, labels, count, f"{place}[{i}]")
        for i, row in enumerate(table)
    ]


def labelled_point(
    point: Any, labels: Any, place: str, floats: Floats
) -> tuple[Vector, Labels | None]:
    """One probability vector, and the labels of its outcomes."""
    names = outcome_labels(labels, [point], place)
    masses = by_outcome(point, names, None, place, absent=0)
    return distribution(masses, place, floats=floats), names


def labelled_points(points: Any, labels: Any, floats: Floats) -> tuple[list[Vector], Labels | None]:
    """The points of a credal set, and the labels of their outcomes."""
    place = "credal set"
    if hasattr(points, "tolist") and not hasattr(points, "dtype") and not is_table(points):
        points = points.tolist()  # SymPy's and FLINT's matrices iterate over cells, not rows
    points, parts = parts_of(points, place)
    names = outcome_labels(labels, parts, place)
    rows = sequence(in_columns(points, names, None, place) if is_table(points) else points, place)
    if not rows:
        raise InputError.at(place, "it is empty", "give a point, or use CredalSet.vacuous(n)")
    count = len(names) if names else max(map(len, filter(None, map(keys_of, rows))), default=None)
    checked = []
    for index, row in enumerate(rows):
        masses = by_outcome(row, names, count, f"{place}[{index}]", absent=0)
        checked.append(distribution(masses, f"{place}[{index}]", floats=floats))
        count = len(masses)
    return checked, names


def row_labels(table: Any) -> Labels | None:
    """Those of a table. An index that repeats itself, as after `concat`, names nothing."""
    if isinstance(table, Matrix):
        return table.labels[0]
    labels = axis_labels(table.index) if is_frame(table) or is_series(table) else None
    return labels if labels and len(set(labels)) == len(labels) else None


def reordering(own: Labels, labels: Iterable[Any], place: str) -> list[int]:
    """Where each of the labels stands among a set's own, which must be the same ones."""
    wanted = distinct_labels(labels, place, "outcomes")
    differences = [
        f"{listed(odd)} only {where}"
        for some, others, where in ((wanted, set(own), "here"), (own, set(wanted), "in the set"))
        if (odd := [label for label in some if label not in others])
    ]
    if differences:
        raise InputError.at(
            place, f"the labels differ from those of the credal set: {'; '.join(differences)}"
        )
    return positions(wanted, own, len(own), place, "outcomes")
