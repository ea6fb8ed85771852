"""What the user says about a file whose contents allow more than one reading."""

from typing import Any, NamedTuple

from exactgame.errors import InputError
from exactgame.formats.text.documents import string
from exactgame.formats.text.names import Names

WORDS = {
    "form": ("single", "stacked", "side-by-side", "profiles", "sized", "by-row", "by-column"),
    "labels": ("bare", "header", "index", "labelled"),
    "marks": ("pairs", "decimal-point", "decimal-comma", "thousands"),
}
_ASPECTS = {word: aspect for aspect, words in WORDS.items() for word in words}
_MEANINGS = {
    "single": "one matrix",
    "stacked": "A above B",
    "side-by-side": "A beside B",
    "profiles": "a line for each profile",
    "sized": "a line of sizes, then the payoffs",
    "by-row": "the outer keys are rows",
    "by-column": "the outer keys are columns",
    "bare": "no labels",
    "header": "labels in the first line",
    "index": "labels in the first column",
    "labelled": "labels in the first line and column",
    "pairs": "a pair such as 3,1 is two payoffs",
    "decimal-point": "a point marks decimals",
    "decimal-comma": "a comma marks decimals",
    "thousands": "join such cells",
}


class Layout(NamedTuple):
    """One word of `WORDS` for each aspect. None leaves the aspect to the file's contents."""

    form: str | None = None
    labels: str | None = None
    marks: str | None = None

    @classmethod
    def of(cls, stated: Any) -> "Layout":
        """From None, or from words between commas.

        >>> Layout.of("header, stacked")
        Layout(form='stacked', labels='header', marks=None)
        """
        chosen: dict[str, str] = {}
        for typed in [] if stated is None else string(stated, "layout").split(","):
            if (index := Names(_ASPECTS, "word").find(typed.replace("_", "-"))) is None:
                raise InputError.at("layout", f"{typed!r} is unknown", f"use {', '.join(_ASPECTS)}")
            word = list(_ASPECTS)[index]
            if (other := chosen.setdefault(_ASPECTS[word], word)) != word:
                raise InputError.at("layout", f"{other} and {word} exclude each other", "keep one")
        return cls(**chosen)

    def advice(self, *words: str) -> str:
        """How to choose among these readings, and keep what is already stated."""
        choices = (
            f"--layout {','.join(filter(None, self._replace(**{_ASPECTS[word]: word})))} "
            f"({_MEANINGS[word]})"
            for word in words
        )
        return f"pass {' or '.join(choices)}, which is layout= in Python and in a study"

    def ambiguous(
        self, subject: str, reason: str, *words: str, at: str | None = None
    ) -> InputError:
        return InputError(f"{subject} is ambiguous, since {reason}", self.advice(*words), at)


UNSTATED = Layout()
