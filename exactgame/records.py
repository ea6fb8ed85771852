"""The base of results: a repr that works for numbers of any length."""

import dataclasses
from fractions import Fraction
from typing import Any

from exactgame.numbers import numeral


class Record:
    """Base of a `@dataclass(frozen=True, repr=False)`. Fields with `repr=False` are left out."""

    __slots__ = ()

    def __repr__(self) -> str:
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        shown = (f"{f.name}={render(getattr(self, f.name))}" for f in fields if f.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis would otherwise report the fields of the dataclass."""
        printer.text(repr(self))


def render(value: object) -> str:
    """Like repr, with rationals as p/q."""
    if isinstance(value, Fraction) or type(value) is int:
        return numeral(value)
    if type(value) is tuple:
        return f"({', '.join(map(render, value))}{',' * (len(value) == 1)})"
    return repr(value)
