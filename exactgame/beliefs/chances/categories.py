"""Observed values as categories: which are missing, which are the same, and in what order."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, KeysView
from typing import Any

from exactgame import limits
from exactgame.errors import InputError
from exactgame.labels import Labels, distinct_labels, listed
from exactgame.numbers import describe, sequence

# What R, pandas, databases and spreadsheets write. "None" is too often a real category.
_MISSING = frozenset(("", "na", "n/a", "n.a", "nan", "nat", "null", "<na>", "?", "-", ".", "\\n"))
_SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])")
_WHOLE = re.compile(r"(-?[0-9]+)\.0+")


def spelling(label: str) -> str:
    """What is left without case, spacing and a full stop. pandas may turn 1 into 1.0, too."""
    plain = unicodedata.normalize("NFKC", label).casefold()
    plain = "".join(c for c in plain if c.isprintable() and c not in " _")
    return whole[1] if (whole := _WHOLE.fullmatch(plain)) else plain.rstrip(".") or plain


class Categories:
    """The categories of one variable: those declared, or else those met so far.

    `notes` name the values that were counted under another spelling.
    """

    def __init__(self, declared: Any = None, option: str = "categories=") -> None:
        self.is_declared, self._option = declared is not None, option
        self.notes: list[str] = []
        self._label_of: dict[str, str] = {}
        self._spelt: dict[str, list[str]] = {}
        self._labels: list[str] = []
        if declared is not None:
            place = option.rstrip("=") or "categories"
            given = declared if isinstance(declared, KeysView) else sequence(declared, place)
            for label in distinct_labels(given, place, "categories"):
                self._add(label)

    @property
    def labels(self) -> Labels:
        """In the order in which they were declared or met."""
        return tuple(self._labels)

    def sort(self) -> None:
        """The order of the observations means nothing, so it must not order the categories."""
        if not self.is_declared:
            self._labels.sort(key=_sort_key)

    def knows(self, text: str) -> bool:
        return spelling(text) in self._spelt

    def label(self, value: Any) -> str:
        """The category of a value. The caller adds the place to an error."""
        if _is_missing(value):
            raise InputError("the value is missing", "fill it in, or leave the observation out")
        if (text := str(value)) not in self._label_of:
            self._meet(text)
        return self._label_of[text]

    def _meet(self, text: str) -> None:
        alike = self._spelt.get(key := spelling(text), [])
        if self.is_declared and len(alike) == 1:
            self._label_of[text] = alike[0]
            self.notes.append(f"{describe(text)} is counted as {describe(alike[0])}.")
        elif alike:
            raise InputError(
                f"{describe(text)} differs from {describe(alike[0])} only in case, spacing or form",
                f"spell them alike or, with {self._option}, declare one to count them together "
                "and both to count them apart"
                if self._option
                else "spell it as the table does",
            )
        elif key in _MISSING or _SPREADSHEET_ERROR.fullmatch(key):
            declare = f", or declare it with {self._option}" if key and self._option else ""
            raise InputError(
                f"the value is missing ({describe(text)})" if key else "the value is missing",
                f"fill it in, or leave the observation out{declare}",
            )
        elif self.is_declared:
            raise InputError(
                f"unknown category {describe(text)}",
                f"correct it, or add it to the categories, which are {listed(self._labels)}",
            )
        else:
            self._add(text)

    def _add(self, label: str) -> None:
        self._labels.append(label)
        require_few(len(self._labels))
        self._label_of[label] = label
        self._spelt.setdefault(spelling(label), []).append(label)


def require_few(categories: int) -> None:
    if categories > limits.CATEGORIES:
        raise InputError(
            f"there are more categories than the limit of {limits.CATEGORIES:,}",
            "group them, or choose another column",
        )


def warn(notes: Iterable[str]) -> None:
    """How Python says what a report would: at the line that called the caller."""
    for note in notes:
        warnings.warn(note, stacklevel=3)


def _is_missing(value: Any) -> bool:
    """NaN and NaT differ from themselves, and pandas' NA refuses to say."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def _sort_key(label: str) -> tuple[float, list[str], str]:
    number = float(label) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", label) else float("inf")
    return number, [part.zfill(20) if part.isdigit() else part for part in _runs(label)], label


def _runs(label: str) -> list[str]:
    return re.split("([0-9]+)", label.casefold())
