"""One answer's fields, and what judging them has found."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any

from exactgame.callbacks import as_truth
from exactgame.labels import aligned
from exactgame.numbers import ZERO, brief, describe, numeral
from exactgame.oracles.audits.answers import lines_of, with_indices
from exactgame.oracles.audits.judging import BadAnswer, read_number, reading_answer
from exactgame.oracles.audits.mixtures import ClaimedMixture


class Sheet:
    """A field must be taken to be judged, so that none is passed over unseen.

    `hint` is the answer stored with the case, which may be wrong.
    """

    def __init__(
        self, answer: Mapping[str, Any], hint: Any, tolerance: Fraction, exact: bool
    ) -> None:
        self.tolerance, self.wants_exact = tolerance, exact
        self.hint: Mapping[str, Any] = hint if isinstance(hint, Mapping) else {}
        self.unread = dict(answer)
        self.known: list[str] = []
        self.faults: list[str] = []
        self.measures: dict[str, Any] = {}

    def has(self, *fields: str) -> bool:
        """Whether the answer holds any of these."""
        self.known += [field for field in fields if field not in self.known]
        return any(field in self.unread for field in fields)

    def take(self, field: str) -> Any:
        if not self.has(field):
            raise BadAnswer.at(field, "is missing")
        return with_indices(lines_of(self.unread.pop(field)))

    def mixture(self, mixture: ClaimedMixture) -> tuple[int, ...]:
        """Its weights, once its distance from the simplex has been judged."""
        self.faults += mixture.faults(self.tolerance)
        self.note_simplex_error(mixture.error)
        return mixture.weights

    def note_simplex_error(self, error: Fraction) -> None:
        if error > self.measures.get("simplex_error", 0):
            self.measures["simplex_error"] = error

    def number(self, field: str) -> Fraction | None:
        """None if the field is left out. A null, which is how some write NaN, is refused."""
        return read_number(self.take(field), field) if self.has(field) else None

    def near(self, field: str, truth: Callable[[], Any]) -> None:
        """A number, or nested lists of them, that must be right within the tolerance."""
        if self.has(field):
            error, place, right = _worst(self.take(field), truth(), field)
            self.measures[f"{field}_error"] = error
            if error > self.tolerance:
                self.faults.append(f"{place} should be {brief(right)}: an error of {brief(error)}")

    def same(self, field: str, truth: Callable[[], Any], sets_from: int | None = None) -> None:
        """Truth values, counts or indices. Lists at depth `sets_from` or more are in any order."""
        if self.has(field):
            given, right = _listed(self.take(field)), truth()
            if _written(given, sets_from) != _written(right, sets_from):
                self.faults.append(f"{field} should be {_written(right)}, not {_written(given)}")


def _worst(given: Any, truth: Any, place: str) -> tuple[Fraction, str, Fraction]:
    """The largest error, its place, and the right number there."""
    if not isinstance(truth, Sequence):
        return abs(read_number(given, place) - truth), place, truth
    with reading_answer():
        entries = aligned(given, None, len(truth), place, "entries")
    errors = (_worst(entry, truth[i], f"{place}[{i}]") for i, entry in enumerate(entries))
    return max(errors, key=lambda found: found[0], default=(ZERO, place, ZERO))


def _listed(value: Any, depth: int = 2) -> Any:
    """With arrays, sets and iterators as lists."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | Set | Iterator) and depth:
        return [_listed(entry, depth - 1) for entry in value]
    return value


def _written(value: Any, sets_from: int | None = None, depth: int = 0) -> str:
    """Text that is the same for equal values. No true answer nests lists deeper than two."""
    if isinstance(value, list | tuple) and depth < 2:
        entries = [_written(entry, sets_from, depth + 1) for entry in value]
        unordered = sets_from is not None and depth >= sets_from
        return f"[{', '.join(sorted(entries) if unordered else entries)}]"
    if (truth := as_truth(value)) is not None or value is None:
        return {None: "null", True: "true", False: "false"}[truth]
    try:
        return numeral(read_number(value, "entry"))
    except BadAnswer:
        return describe(value)
