"""Any object as text, numbers and nested tables, whatever the markup."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, ClassVar

from exactgame.display.grid import AxisLabels, Grid, Label, PayoffPair, Terms
from exactgame.display.labelling import Amounts, Mixture, labelled
from exactgame.labels import axis_labels, is_series
from exactgame.numbers import is_frame, numeral, rational, sequence

_UNLABELLED: AxisLabels = (None, None)
_LAST_SHOWN = 2  # how a long history ends says as much as how it begins


class Markup(ABC):
    """A subclass supplies the markup. Every method returns markup, with all text escaped."""

    # The most entries of a list, or rows or columns of a table, that are shown. None is all.
    most: ClassVar[int | None] = None
    minus: ClassVar[str]
    tie: ClassVar[str]  # a space at which no line breaks

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def label(self, text: str) -> str: ...

    @abstractmethod
    def number(self, number: Fraction | int) -> str: ...

    @abstractmethod
    def table(
        self, caption: str, headings: list[str] | None, rows: list[list[str]], labelled_rows: bool
    ) -> str:
        """With `labelled_rows` each row's first cell is its label. `caption` is not yet escaped."""

    def decimal(self, text: str) -> str:
        """A float or a Decimal, as Python writes it."""
        return self.text(text)

    def formula(self, expression: Any) -> str:
        """An expression or a set of SymPy."""
        return self.text(str(expression))

    def of(self, value: Any, labels: AxisLabels = _UNLABELLED) -> str:
        if isinstance(value, bool):
            return self.text(str(value))
        if isinstance(value, Rational):
            return self.number(rational(value))
        if _is_record(type(value)):
            return self._record(value, labels)
        match value:
            case Label():
                return self.label(value)
            case str():
                return self.text(value)
            case PayoffPair(row, column):
                return f"{self.number(row)},{self.tie}{self.number(column)}"
            case Terms(terms):
                return self._sum(terms)
            case Mixture():
                return self._sum([(weight, name) for name, weight in value.items()])
            case Amounts():
                return self._amounts(list(value.items()))
            case Mapping():
                return self._parts("", value, labels)
            case tuple() if hasattr(value, "_asdict"):
                return self._parts("", value._asdict(), labels)
            case tuple() | list():
                return self._list(value, labels)
            case frozenset() | set():
                return self._list(list(value), labels)
            case _ if is_frame(value):
                return self._grid("", _frame_grid(value), labels)
            case _ if is_series(value):
                names, entries = axis_labels(value.index), list(sequence(value, "value"))
                if names is None:
                    return self._list(entries, labels)
                grid = Grid(len(names), lambda i: [entries[i]], names.__getitem__)
                return self._grid("", grid, labels)
            case Decimal() | Real():
                return self.decimal(str(value))
            case _ if hasattr(type(value), "tolist"):  # an array of NumPy or a matrix of SymPy
                return self.of(_nested(value), labels)
            case _ if hasattr(type(value), "free_symbols"):
                return self.formula(value)
        return self.text(getattr(value, "__qualname__", None) or repr(value))

    def _record(self, record: Any, labels: AxisLabels) -> str:
        labels = record._labels() or labels
        if (grid := record._grid()) is not None:
            return self._grid(record._caption(), grid, labels)
        return self._parts(record._caption(), record._parts(), labels)

    def _parts(self, caption: str, parts: Mapping[Any, Any], labels: AxisLabels) -> str:
        rows = [
            [self.of(name), self.of(labelled(name, part, labels, parts.get("player")), labels)]
            for name, part in parts.items()
            if part is not None
        ]
        return self.table(caption, None, rows, True) if rows else self.text(caption)

    def _list(self, entries: Sequence[Any], labels: AxisLabels) -> str:
        kinds = set(map(type, entries))
        if kinds and kinds <= {tuple, list} and _is_matrix(entries):
            return self._grid("", Grid(len(entries), entries.__getitem__), labels)
        if any(_takes_a_row(kind) for kind in kinds):
            return self._grid("", _listing(entries), labels)
        return f"({self._joined(entries, lambda entry: self.of(entry, labels))})"

    def _sum(self, terms: Sequence[tuple[Fraction, str]]) -> str:
        written = []
        for k in self._chosen(len(terms)):
            if k is None:
                written.append(f" + {self._gap(len(terms))}")
                continue
            weight, name = terms[k]
            if k:
                written.append(f" {self.minus} " if weight < 0 else " + ")
            elif weight < 0:
                written.append(self.minus)
            written.append(self._term(abs(weight), name))
        return "".join(written) or self.number(0)

    def _term(self, size: Fraction, name: str) -> str:
        if not name:
            return self.number(size)
        return self.label(name) if size == 1 else f"{self.number(size)} {self.label(name)}"

    def _amounts(self, amounts: Sequence[tuple[str, Fraction | int]]) -> str:
        crowded = self.most is not None and len(amounts) > self.most
        kept = [pair for pair in amounts if pair[1]] if crowded else amounts
        listed = self._joined(kept, lambda pair: f"{self.label(pair[0])} = {self.number(pair[1])}")
        if len(kept) == len(amounts):
            return listed
        return listed + self.text("; all others 0" if kept else "all 0")

    def _joined(self, entries: Sequence[Any], write: Callable[[Any], str]) -> str:
        return ", ".join(
            self._gap(len(entries)) if k is None else write(entries[k])
            for k in self._chosen(len(entries))
        )

    def _grid(self, caption: str, grid: Grid, labels: AxisLabels) -> str:
        shown = {i: grid.row(i) for i in self._chosen(grid.height) if i is not None}
        width = max(map(len, shown.values()), default=len(grid.headings or ()))
        columns = range(width) if grid.of_parts else self._chosen(width)
        dots = self.text("…")

        def cell(i: int, j: int) -> str:
            value = shown[i][j]
            if grid.of_parts and grid.headings:
                player = dict(zip(grid.headings, shown[i])).get("player")
                value = labelled(grid.headings[j], value, labels, player)
            return "" if value is None else self.of(value, labels)

        rows = []
        for i in self._chosen(grid.height):
            row = [dots if i is None or j is None else cell(i, j) for j in columns]
            if grid.row_label:
                row.insert(0, dots if i is None else self.text(grid.row_label(i)))
            rows.append(row)
        headings = None
        if grid.headings:
            headings = [""] * bool(grid.row_label)
            headings += [dots if j is None else self.text(grid.headings[j]) for j in columns]
        if not caption and (len(shown) < grid.height or None in columns):
            caption = f"{grid.height:,} by {width:,}"
        return self.table(caption, headings, rows, bool(grid.row_label))

    def _chosen(self, count: int) -> Sequence[int | None]:
        """The positions to show. None stands for those left out."""
        if self.most is None or count <= self.most:
            return range(count)
        return [*range(self.most - _LAST_SHOWN - 1), None, *range(count - _LAST_SHOWN, count)]

    def _gap(self, count: int) -> str:
        return self.text(f"… {count - len(self._chosen(count)) + 1:,} more …")


def _is_matrix(rows: Sequence[Sequence[Any]]) -> bool:
    """Tuples of indices, such as supports, are no matrix even when they are equally long."""
    if len(set(map(len, rows))) > 1 or not rows[0]:
        return False
    if type(rows) is list or type(rows[0]) is list:
        return True
    return any(
        isinstance(entry, Real) and not isinstance(entry, int) for row in rows for entry in row
    )


def _nested(array: Any) -> Any:
    """`tolist` would widen a narrow float, which then prints other decimals."""
    if getattr(getattr(array, "dtype", None), "kind", None) != "f":
        return array.tolist()
    return list(map(_nested, array.__array__())) if array.ndim else array[()]


def _frame_grid(frame: Any) -> Grid:
    rows, names = sequence(frame, "value"), axis_labels(frame.index)
    row_label = names.__getitem__ if names else None
    return Grid(len(rows), lambda i: list(rows[i]), row_label, axis_labels(frame.columns))


def _is_record(kind: type) -> bool:
    return hasattr(kind, "_grid")


def _takes_a_row(kind: type) -> bool:
    """Whether such an entry of a list is too much to share a line with the others."""
    return _is_record(kind) or hasattr(kind, "_asdict") or kind in (Mixture, Amounts)


def _listing(entries: Sequence[Any]) -> Grid:
    """A row for each entry, and a column for each part if the entries have the same ones."""
    first, kind, count = entries[0], type(entries[0]), len(entries)
    if all(type(entry) is kind for entry in entries):
        if hasattr(kind, "_fields") and kind is not Terms:
            return Grid(count, entries.__getitem__, numeral, first._fields, True)
        if _is_record(kind) and first._tabulates and not (first._grid() or first._labels()):
            names = list(first._parts())
            return Grid(count, lambda i: [*entries[i]._parts().values()], numeral, names, True)
    return Grid(count, lambda i: [entries[i]], numeral)
