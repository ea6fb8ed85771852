"""Names that people type: strategy labels, keys and options."""

import csv
import unicodedata
from collections.abc import Iterable
from typing import Any

from exactgame.errors import InputError
from exactgame.numbers import describe

_LISTED = 12  # more choices than this would bury the rest of a message


class Names:
    """A list of names. An exact match wins; failing that, case and spacing do not matter.

    >>> Names(["Up", "Down"], "row").index("down", "profile")
    1
    >>> Names(["Up", "Down"], "row").index("Left", "profile")
    Traceback (most recent call last):
    exactgame.errors.InputError: profile: unknown row 'Left'; use one of 'Up', 'Down'
    """

    def __init__(self, names: Iterable[str], what: str) -> None:
        self.names = tuple(names)
        self._what = what
        self._exact = {name: index for index, name in enumerate(self.names)}
        self._loose: dict[str, int | None] = {}
        for index, key in enumerate(map(folded, self.names)):
            self._loose[key] = None if key in self._loose else index

    def find(self, name: str) -> int | None:
        return self._exact[name] if name in self._exact else self._loose.get(folded(name))

    def index(self, name: Any, place: str) -> int:
        if isinstance(name, str) and (index := self.find(name)) is not None:
            return index
        choices = ", ".join(map(describe, self.names[:_LISTED]))
        more = ", ..." if len(self.names) > _LISTED else ""
        quoted = "" if isinstance(name, str) else ", in quotes"
        raise InputError.at(
            place, f"unknown {self._what} {describe(name)}", f"use one of {choices}{more}{quoted}"
        )

    def choose(self, name: Any, place: str) -> str:
        return self.names[self.index(name, place)]


def printable(text: str) -> str:
    """A label or a file's name in a message must not steer the terminal that shows it."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def folded(name: str) -> str:
    spaced = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    return " ".join(spaced.split())


def split_items(text: str, place: str) -> list[str]:
    """Labels between commas. One that holds a comma goes in double quotes."""
    try:
        return next(csv.reader([text], skipinitialspace=True))
    except csv.Error:
        raise InputError.at(place, f"separate the labels in {describe(text)} by commas") from None
