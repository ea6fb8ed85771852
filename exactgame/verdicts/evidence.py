"""What a claim says of one instance."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from exactgame.callbacks import as_truth, wrong_return
from exactgame.certificates import Json, bundle
from exactgame.errors import InputError, Undecided
from exactgame.numbers import describe
from exactgame.records import Record


class PremiseNotMet(Exception):
    """A check found that the instance lies outside its theorem, so it neither holds nor fails."""


def _is_check(answer: object) -> bool:
    """Whether this is a result whose truth means that something holds, as a history's does not."""
    kind = type(answer)
    return hasattr(kind, "__bool__") and (
        kind.__name__.endswith("Check") or hasattr(answer, "holds")
    )


def truth(answer: object, source: str = "a check") -> bool:
    """A bool, or the answer of a check. Other values, whose truth is an accident, are refused."""
    if (plain := as_truth(answer)) is not None:
        return plain
    if _is_check(answer):
        outcome = getattr(answer, "outcome", getattr(answer, "verdict", None))
        if outcome in ("premise not met", "premise never met"):
            raise PremiseNotMet
        if outcome == "undecided" or getattr(answer, "holds", False) is None:
            raise Undecided("a check was undecided")
        return bool(answer)
    raise wrong_return(answer, source, "True, False, the result of a check or Evidence")


@dataclass(frozen=True, repr=False, init=False)
class Evidence(Record):
    """Whether a claim holds of an instance, with the results that show why.

    A result is an object with a `certificate`, or a certificate itself. Certificates are built
    only for the instance that is reported.
    """

    holds: bool
    results: tuple[Any, ...]
    note: str

    def __init__(self, holds: object, *results: Any, note: str = "") -> None:
        holds = truth(holds, "the condition given to Evidence")
        for result in results:
            if as_truth(result) is not None:  # it would be ignored
                raise InputError.at(
                    "Evidence", f"{describe(result)} is no result", "join conditions with `and`"
                )
        vars(self).update(holds=holds, results=results, note=note)

    def __bool__(self) -> bool:
        return self.holds

    @property
    def certificate(self) -> Json | None:
        """The results' certificates as one, or None if they have none."""
        offered = (
            deepcopy(r) if isinstance(r, dict) else getattr(r, "certificate", None)
            for r in self.results
        )
        parts = [part for part in offered if part is not None]
        return bundle(parts) if len(parts) > 1 else next(iter(parts), None)


def as_evidence(answer: object) -> Evidence:
    """Whatever a claim may return, in one form. The result of a check is its own evidence."""
    if isinstance(answer, Evidence):
        return answer
    if _is_check(answer):
        return Evidence(answer, answer)
    return Evidence(truth(answer, "the claim"))
