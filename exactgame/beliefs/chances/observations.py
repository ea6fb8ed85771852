"""How often each category was observed, or each pair of categories in a two-way table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgame.beliefs.chances.categories import Categories, require_few, warn
from exactgame.beliefs.chances.margins import without_margins
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.labels import Labels, distinct_labels, is_keyed, is_series, positions
from exactgame.numbers import describe, is_frame, natural
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import Grid

# The count of each category, or of each pair, by its labels.
Cells: TypeAlias = Mapping[tuple[str, ...], int]

_BATCH = 2**14


@dataclass(frozen=True, init=False, repr=False)
class Observations(Record):
    """The `counts` of some `categories`, from one observed value an item.

    `values` is any iterable, such as a list or a Series. `by` gives each observation's row in a
    two-way table, whose columns are the values. `categories` declares the values, so that some may
    be unseen; a categorical Series declares its own.

    >>> Observations(["red", "blue", "blue"], categories=["red", "green", "blue"])
    Observations({'red': 1, 'green': 0, 'blue': 2})
    >>> trial = Observations(["lived", "died", "lived"], by=["new", "old", "old"])
    >>> trial.categories
    ('new, died', 'new, lived', 'old, died', 'old, lived')
    >>> trial.given("old")
    Observations({'died': 1, 'lived': 1})
    """

    categories: Labels
    counts: tuple[int, ...]
    rows: Labels | None  # of a two-way table, whose cells are the categories, row by row
    columns: Labels

    _tabulates = False

    def __init__(self, values: Any, *, by: Any = None, categories: Any = None) -> None:
        variables = {"observations": _column(values, "observations")}
        axes = [_categories(variables["observations"], categories)]
        if by is not None:
            variables = {"by": _paired(_column(by, "by"), variables["observations"]), **variables}
            axes.insert(0, _categories(variables["by"], None))
        cells = _tally(variables, axes)
        for axis in axes:
            axis.sort()
        self._hold(axes, cells)
        warn(note for axis in axes for note in axis.notes)

    @classmethod
    def from_counts(cls, counts: Any, *, categories: Any = None) -> "Observations":
        """From a dict or Series of counts, or a two-way table: a crosstab or a dict of dicts.

        Margins that are labelled as totals are checked, and left out.
        """
        if not is_frame(counts) and not is_keyed(counts):
            raise InputError.at(
                "counts", f"expected a dict, a Series or a frame, got {describe(counts)}"
            )
        entries = [(key, count, f"counts[{_keys(key)}]") for key, count in _entries(counts)]
        axes = [Categories() for _ in entries[0][0][1:]] if entries else []
        axes.append(Categories(categories))
        made = cls.of_entries(axes, entries)
        warn(axes[-1].notes)
        return made

    @classmethod
    def of_entries(
        cls, axes: Sequence[Categories], entries: Iterable[tuple[tuple[Any, ...], Any, str]]
    ) -> "Observations":
        """From triples of the keys, the count and its place."""
        counted = [(key, natural(count, place), place) for key, count, place in entries]
        for key, _, place in counted:
            if not len(key) == len(axes) <= 2:
                raise InputError.at(place, "each count needs one category, or each a pair of them")
        cells: Counter[tuple[str, ...]] = Counter()
        for key, count, place in without_margins(counted, axes):
            cells[_labels(key, axes, lambda _: place)] += count  # noqa: B023
        return cls.of_cells(axes, cells)

    @classmethod
    def of_cells(cls, axes: Sequence[Categories], cells: Cells) -> "Observations":
        made = cls.__new__(cls)
        made._hold(axes, cells)
        return made

    def _hold(self, axes: Sequence[Categories], cells: Cells) -> None:
        labels = [axis.labels for axis in axes]
        if not all(labels):
            raise InputError("there are no observations", "give some, or declare the categories")
        require_few(prod(map(len, labels)))
        keys = list(product(*labels))
        self.__dict__.update(
            categories=distinct_labels(map(", ".join, keys), "observations", "cells"),
            counts=tuple([cells.get(key, 0) for key in keys]),
            rows=labels[0] if len(labels) == 2 else None,
            columns=labels[-1],
        )

    @property
    def total(self) -> int:
        return sum(self.counts)

    def given(self, row: Any) -> "Observations":
        """The observations in one row of a two-way table."""
        if self.rows is None:
            raise InputError.at("row", "these observations have no rows", "make them with by=")
        start = len(self.columns) * positions([row], self.rows, len(self.rows), "row", "rows")[0]
        return self._of_columns(self.counts[start : start + len(self.columns)])

    def by_row(self) -> dict[str, "Observations"]:
        """The observations in each row of a two-way table."""
        return dict(zip(self.rows or (), map(self._of_columns, self._table())))

    def event(self, *, row: Any = None, column: Any = None) -> frozenset[str]:
        """The cells of a two-way table in that row, in that column, or in both."""
        if self.rows is None:
            raise InputError("these observations are no two-way table", "use a set of categories")
        rows, columns = (
            labels if key is None else [labels[positions([key], labels, 0, side, f"{side}s")[0]]]
            for key, labels, side in ((row, self.rows, "row"), (column, self.columns, "column"))
        )
        return frozenset(map(", ".join, product(rows, columns)))

    def to_dict(self) -> dict[str, int]:
        """The count of each category, as `update` takes it."""
        return dict(zip(self.categories, self.counts))

    def to_pandas(self) -> Any:
        """A Series of counts, or the frame of a two-way table."""
        from exactgame.display import frames

        columns = frames.index(self.columns)
        if self.rows is None:
            return frames.series(self.counts, columns, "count", object).infer_objects()
        return frames.frame(self._table(), frames.index(self.rows), columns, object).infer_objects()

    def _of_columns(self, counts: tuple[int, ...]) -> "Observations":
        made = Observations.__new__(Observations)
        vars(made).update(categories=self.columns, counts=counts, rows=None, columns=self.columns)
        return made

    def _table(self) -> list[tuple[int, ...]]:
        width = len(self.columns)
        return [self.counts[start : start + width] for start in range(0, len(self.counts), width)]

    def _exported(self) -> object:
        return self.to_dict()

    def _written(self, write: Callable[[object], str]) -> str:
        return f"Observations({write(self.to_dict())})"

    def _grid(self) -> "Grid":
        from exactgame.display.grid import Grid

        table, names = self._table(), self.rows or ("count",)
        return Grid(len(table), table.__getitem__, names.__getitem__, self.columns)


def _column(values: Any, place: str) -> Any:
    if is_frame(values):
        if len(values.columns) == 1:
            return _column(values.iloc[:, 0], place)
        raise InputError.at(
            place,
            "a table may hold observations or counts",
            "choose a column, or two with Observations(one, by=other); "
            "for a crosstab use Observations.from_counts(table)",
        )
    if isinstance(values, Mapping) or _are_value_counts(values):
        raise InputError.at(
            place,
            "these seem to be counts",
            "use Observations.from_counts(counts) or, if they are observations, make them a list",
        )
    if isinstance(values, str | bytes | Set) or not isinstance(values, Iterable):
        raise InputError.at(
            place,
            f"expected a list or a Series, got {describe(values)}",
            "for a file use read_observations(path)",
        )
    return values


def _are_value_counts(values: Any) -> bool:
    """pandas names the index of `value_counts()` or `groupby().size()` after the variable."""
    if not is_series(values) or values.dtype.kind not in "iuf" or hasattr(values.index, "step"):
        return False
    named = any(name is not None for name in values.index.names)
    return values.name in ("count", "proportion") or (values.name is None and named)


def _paired(by: Any, values: Any) -> Any:
    if is_series(by) and is_series(values) and not by.index.equals(values.index):
        if not by.index.is_unique or len(by.index.symmetric_difference(values.index)):
            raise InputError.at("by", "its index differs from the observations'", "align the two")
        return by.loc[values.index]
    return by


def _categories(values: Any, declared: Any) -> Categories:
    if declared is None:
        declared = getattr(getattr(values, "dtype", None), "categories", None)
    return Categories(declared)


def _tally(variables: Mapping[str, Any], axes: Sequence[Categories]) -> Cells:
    """Values are counted in batches, and only the distinct ones of a batch are looked at."""
    cells: Counter[tuple[str, ...]] = Counter()
    names, columns = list(variables), list(variables.values())
    rows, done = zip(*columns, strict=True), 0
    for batch in _batches(rows):
        checkpoint("observations", done)
        try:
            counted = Counter(batch)
        except TypeError:
            raise InputError.at(
                "observations", "an observation is no single value", "give one category an item"
            ) from None
        for key, count in counted.items():

            def place(axis: int) -> str:
                index = done + next(i for i, item in enumerate(batch) if item is key)  # noqa: B023
                shown = columns[axis].index[index] if is_series(columns[axis]) else index
                return f"{names[axis]}[{_keys((shown,))}]"

            cells[_labels(key, axes, place)] += count
        require_few(len(cells))
        done += len(batch)
    return cells


def _batches(rows: Iterator[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    try:
        while batch := list(islice(rows, _BATCH)):
            yield batch
    except ValueError as error:
        if not str(error).startswith("zip()"):
            raise
        raise InputError.at("by", "it needs one entry for each observation") from None


def _labels(
    key: tuple[Any, ...], axes: Sequence[Categories], place: Callable[[int], str]
) -> tuple[str, ...]:
    labels = []
    for axis, value in enumerate(key):
        try:
            labels.append(axes[axis].label(value))
        except InputError as error:
            raise error.within(place(axis)) from None
    return tuple(labels)


def _keys(key: tuple[Any, ...]) -> str:
    return ", ".join(describe(part.item() if hasattr(part, "item") else part) for part in key)


def _entries(counts: Any) -> Iterator[tuple[tuple[Any, ...], Any]]:
    for key, entry in counts.iterrows() if is_frame(counts) else counts.items():
        keys = key if isinstance(key, tuple) else (key,)
        if is_keyed(entry):
            yield from (((*keys, *inner), count) for inner, count in _entries(entry))
        else:
            yield keys, entry
