"""What all audits share: reading an answer, the tolerance, and the form of a verdict."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.errors import InputError
from exactgame.games.labelled import TrueIfHolds
from exactgame.numbers import ZERO, Vector, brief, rational, scaled, show, vector
from exactgame.records import abridged

# An answer approximates a solution if they agree to two digits of the answer's largest entry.
NEAR = Fraction(1, 100)


class BadAnswer(InputError):
    """An answer that cannot be measured: a NaN, a wrong length, an unknown label."""


class Judgement(TrueIfHolds):
    """True in an `if` exactly when the answer passes."""

    @property
    def faults(self) -> tuple[str, ...]:
        """What is wrong, in words."""
        return tuple(self._faults())

    @property
    def holds(self) -> bool:
        return next(self._faults(), None) is None

    def _faults(self) -> Iterator[str]:
        """The cheapest to find come first."""
        raise NotImplementedError

    def _measures(self) -> str:
        raise NotImplementedError

    def _sentence(self) -> str:
        faults = self.faults
        return failure(faults) if faults else f"passes: {self._measures()}"


def failure(faults: Sequence[str]) -> str:
    return f"fails: {abridged(faults, len(faults), '; ')}"


def read_tolerance(tolerance: Any) -> Fraction:
    """None is 0. A float is read as it was typed, so 1e-9 is a billionth."""
    bound = ZERO if tolerance is None else rational(tolerance, "tolerance", "decimal")
    if bound < 0:
        raise InputError.at("tolerance", f"must not be negative, got {show(bound)}")
    return bound


@contextmanager
def reading_answer() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise BadAnswer(error.problem, error.remedy, error.place) from None


def read_number(value: Any, place: str) -> Fraction:
    with reading_answer():
        return rational(value, place, "binary")


def read_point(values: Any, place: str, length: int) -> Vector:
    with reading_answer():
        return vector(values, place, length, "binary")


def distance(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    """The largest difference in any entry."""
    return max((abs(a - b) for a, b in zip(left, right, strict=True) if a != b), default=ZERO)


class ClaimedMixture(NamedTuple):
    """`weights` are integers in proportion to the positive entries of the answer `given`.

    Rescaled, they are a nearest point of the simplex in the 1-norm, and `error` is its distance.
    """

    place: str
    given: Vector
    weights: tuple[int, ...]
    error: Fraction

    def faults(self, tolerance: Fraction) -> Iterator[str]:
        if self.error <= tolerance:
            return
        least, excess = min(self.given), sum(self.given, Fraction(-1))
        if -least > abs(excess):
            cause = f"the weight {brief(least)} is negative"
        else:
            cause = f"its weights sum to {brief(abs(excess))} {'more' if excess > 0 else 'less'}"
            cause += " than 1"
        yield f"{self.place} is {brief(self.error)} from the simplex: {cause}"


def read_mixture(entries: Sequence[Any], place: str) -> ClaimedMixture:
    given = read_point(entries, place, len(entries))
    numerators, denominator = scaled(given)
    weights = tuple(max(numerator, 0) for numerator in numerators)
    if not (positive := sum(weights)):
        raise BadAnswer.at(place, f"every weight is 0{' or less' * any(numerators)}")
    negative = positive - sum(numerators)
    error = Fraction(negative + abs(positive - denominator), denominator)
    return ClaimedMixture(place, given, weights, error)
