"""The base of games, credal sets, programs and results: how they print, display and export."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar

from exactgame.numbers import brief, numeral
from exactgame.pickling import parts_of, state_of

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels, Grid

_WHOLE = 24  # entries that take a line or two; of a longer collection a repr gives half as many


class Record:
    """Base of a `@dataclass(frozen=True, repr=False)`.

    A verdict, or an object too large to spell out, gives a `_sentence` and prints as `<sentence>`.
    Anything else prints as `Name(part=value, ...)`. Notebooks and exports go by the same hooks,
    none of which may start a costly computation.
    """

    __slots__ = ()

    # The attributes that are the parts. By default: the public fields without `repr=False`.
    _shown: ClassVar[tuple[str, ...] | None] = None
    # The attribute, perhaps dotted, that holds the game or program whose labels apply.
    _labelled_by: ClassVar[str | None] = None
    # Whether all instances have the same parts, so that several can share a table.
    _tabulates: ClassVar[bool] = True

    def _parts(self) -> dict[str, Any]:
        names = self._shown
        if names is None:
            fields = dataclasses.fields(self)  # type: ignore[arg-type]
            names = tuple(f.name for f in fields if f.repr and not f.name.startswith("_"))
        return {name: getattr(self, name) for name in names}

    def _sentence(self) -> str | None:
        return None

    def _caption(self) -> str:
        return self._sentence() or type(self).__name__

    def _labels(self) -> AxisLabels | None:
        source = attrgetter(self._labelled_by)(self) if self._labelled_by else None
        return None if source is None else source._labels()

    def _grid(self) -> Grid | None:
        """A table to show in the place of the parts."""
        return None

    def _exported(self) -> object:
        """What `to_sympy` and `to_numpy` convert."""
        return self._parts()

    def _written(self, write: Callable[[object], str]) -> str:
        """The parts spelt out, each by `write`, which is `sketch` or `render`."""
        shown = {name: self._printed(name, part) for name, part in self._parts().items()}
        parts = (f"{name}={write(part)}" for name, part in shown.items())
        return f"{type(self).__name__}({', '.join(parts)})"

    def _printed(self, name: str, part: object) -> object:
        """What stands for a part in a line of text."""
        return part

    def __repr__(self) -> str:
        if (sentence := self._sentence()) is None:
            return self._written(sketch)
        from exactgame.display.escaping import visible

        return f"<{visible(sentence)}>"

    def __getstate__(self) -> dict[str, Any]:
        return state_of(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(parts_of(state))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis would otherwise report the fields of the dataclass."""
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        from exactgame.display.notebook import to_html

        return to_html(self)


def render(value: object) -> str:
    """Like repr, with rationals of any length as p/q, and with no entry left out."""
    return _text(value, render)


def sketch(value: object) -> str:
    """Like `render`, but with long fractions rounded, and only the beginning of a long collection.

    >>> sketch(tuple(range(1000)))
    '(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, ... 988 more)'
    """
    return _text(value, sketch)


def is_abridged(count: int) -> bool:
    return count > _WHOLE


def abridged(texts: Iterable[str], count: int, separator: str = ", ") -> str:
    """The `count` texts joined or, if they are many, the first few and the number of the rest."""
    if is_abridged(count):
        texts = [*islice(texts, _WHOLE // 2), f"... {count - _WHOLE // 2:,} more"]
    return separator.join(texts)


def _text(value: Any, write: Callable[[object], str]) -> str:
    def listed(texts: Iterable[str]) -> str:
        return ", ".join(texts) if write is render else abridged(texts, len(value))

    kind = type(value)
    if isinstance(value, Fraction) or kind is int:
        return brief(value) if write is sketch and value.denominator > 1 else numeral(value)
    if isinstance(value, Record) and write is render:
        return value._written(write)
    if kind is tuple:
        return f"({listed(map(write, value))}{',' * (len(value) == 1)})"
    if kind is list:
        return f"[{listed(map(write, value))}]"
    if isinstance(value, dict):
        return f"{{{listed(f'{write(key)}: {write(entry)}' for key, entry in value.items())}}}"
    if kind is frozenset and value:
        return f"frozenset({{{listed(map(write, value))}}})"
    return repr(value)
