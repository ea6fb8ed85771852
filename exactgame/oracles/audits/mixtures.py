"""Weights that are claimed to be a mixture. Their distance from the simplex is an error."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.games.game import Game, Player
from exactgame.labels import aligned
from exactgame.numbers import Vector, brief, scaled
from exactgame.oracles.audits.judging import BadAnswer, read_point, reading_answer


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


def read_strategy(game: Game, player: Player, values: Any, place: str) -> ClaimedMixture:
    with reading_answer():
        return _measured(game.aligned(player, values, place), place)


def read_mixture(values: Any, place: str, count: int) -> ClaimedMixture:
    """A mixture of the rows of a table without labels."""
    with reading_answer():
        return _measured(aligned(values, None, count, place, "rows", absent=0), place)


def _measured(entries: Sequence[Any], place: str) -> ClaimedMixture:
    given = read_point(entries, place, len(entries))
    numerators, denominator = scaled(given)
    weights = tuple(max(numerator, 0) for numerator in numerators)
    if not (positive := sum(weights)):
        raise BadAnswer.at(place, f"every weight is 0{' or less' * any(numerators)}")
    negative = positive - sum(numerators)
    error = Fraction(negative + abs(positive - denominator), denominator)
    return ClaimedMixture(place, given, weights, error)
