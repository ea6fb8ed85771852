"""The outcome of holding a quantity against the bound that a theorem gives for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from exactgame.games.game import Player
from exactgame.games.labelled import TrueIfHolds
from exactgame.numbers import ZERO, brief, show
from exactgame.records import Record

BoundOutcome: TypeAlias = Literal["holds", "refuted", "premise not met", "undecided"]


@dataclass(frozen=True, repr=False)
class Reading(Record):
    """One player's `actual` value and its `bound`, after `round` rounds.

    The theorem's bound lies from `bound` to `bound + error`, so `actual <= bound` proves it.
    """

    player: Player
    round: int
    actual: Fraction
    bound: Fraction
    error: Fraction = ZERO

    @property
    def ratio(self) -> Fraction | None:
        """The share of the bound that is used; None if the bound is 0."""
        return self.actual / self.bound if self.bound else None


@dataclass(frozen=True, repr=False)
class BoundCheck(TrueIfHolds):
    """True exactly when `verdict` is "holds": the premise is met and no reading is over its bound.

    readings: one for each player examined. `actual` and `bound` are those of the tightest.
    worst: the tightest reading of any round so far, for the checks that go through them all.
    reason: why the premise is not met. There are then no readings.
    """

    verdict: BoundOutcome
    readings: tuple[Reading, ...] = ()
    worst: Reading | None = None
    reason: str | None = None

    @property
    def holds(self) -> bool:
        return self.verdict == "holds"

    @property
    def premise_met(self) -> bool:
        return self.verdict != "premise not met"

    @property
    def exact(self) -> bool:
        """False if a bound was enclosed run by run, and `bound` is the enclosure's lower end."""
        return not any(reading.error for reading in self.readings)

    @property
    def actual(self) -> Fraction | None:
        return tightest(self.readings).actual if self.readings else None

    @property
    def bound(self) -> Fraction | None:
        return tightest(self.readings).bound if self.readings else None

    def _sentence(self) -> str:
        if not self.readings:
            return f"{self.verdict}: {self.reason}"
        reading = self.worst or tightest(self.readings)
        return (
            f"{self.verdict}: {brief(reading.actual)} against the bound {brief(reading.bound)}, "
            f"for the {reading.player} player after round {show(reading.round)}"
        )


def tightest(readings: Iterable[Reading]) -> Reading:
    """The first that uses the largest share of its bound. Any excess over 0 comes before all."""
    return max(readings, key=lambda r: (not r.bound and r.actual > 0, r.ratio or ZERO))


def judged(readings: Iterable[Reading], earlier: Iterable[Reading] | None = None) -> BoundCheck:
    """The verdict on the readings and, if a check goes through all rounds, on the worst of them."""
    now = tuple(readings)
    worst = None if earlier is None else tightest([*earlier, *now])
    everything = now if worst is None else (*now, worst)
    if all(r.actual <= r.bound for r in everything):
        return BoundCheck("holds", now, worst)
    refuted = any(r.actual > r.bound + r.error for r in everything)
    return BoundCheck("refuted" if refuted else "undecided", now, worst)


def premise_not_met(reason: str) -> BoundCheck:
    return BoundCheck("premise not met", reason=reason)
