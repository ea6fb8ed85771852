"""A play that has become periodic, and has too many runs to list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, cycle
from typing import Any

from exactgame import limits
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.learning.histories.history import Counts, History, Profile, Run
from exactgame.learning.histories.running_sums import PeriodicSums
from exactgame.learning.play.log import Log
from exactgame.learning.play.played import PlayResult
from exactgame.learning.play.recurrence import Cycle
from exactgame.learning.play.ties import Tie
from exactgame.learning.rules.rule import BoundRule
from exactgame.learning.statistics import counts_at
from exactgame.numbers import show


@dataclass(frozen=True, init=False, repr=False, eq=False)
class PeriodicPlay(PlayResult):
    """From round `period_from` on, play repeats the history `period` for ever.

    `listed` is the play up to the round at which that was proved, with its ties and certificate.
    Counts, states and profiles are known for all rounds.
    """

    listed: PlayResult
    period: History
    period_from: int
    _cycle: Cycle

    @property  # type: ignore[misc]
    def runs(self) -> tuple[Run, ...]:
        return self._whole.runs

    @cached_property
    def _whole(self) -> PlayResult:
        return self._spelt_out(self.horizon)

    def _spelt_out(self, rounds: int) -> PlayResult:
        if self._cycle.most_runs(rounds) > limits.PLAYED_RUNS:
            raise InputError.at(
                "history",
                f"{show(rounds)} rounds of this periodic play have too many runs to list",
                "use its .listed part, its .period or a shorter .prefix(rounds)",
            )
        return _continued(self.listed, self._players(), self._cycle, rounds)

    @cached_property
    def rounds(self) -> int:
        return self.horizon

    @cached_property
    def tally(self) -> PeriodicSums:
        return PeriodicSums(self.listed.runs, self.period_from - 1, self.period.rounds)

    @cached_property
    def row_counts(self) -> Counts:
        return counts_at(self.game.shape, self, self.rounds)[0]

    @cached_property
    def column_counts(self) -> Counts:
        return counts_at(self.game.shape, self, self.rounds)[1]

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        ties = self.listed.ties
        return self._whole.ties if ties and ties[-1].last >= self.period_from else ties

    @cached_property
    def absorbed_from(self) -> None:
        return None

    @property
    def certificate(self) -> Json | None:
        """None if the runs are too many for a certificate to list."""
        fits = self._cycle.most_runs(self.horizon) <= limits.PLAYED_RUNS
        return self._whole.certificate if fits else None

    def profile_at(self, round: Any) -> Profile:
        if (round := self.read_round(round)) >= self.period_from:
            return self.period.profile_at((round - self.period_from) % self.period.rounds + 1)
        return self.listed.profile_at(round)

    def prefix(self, rounds: Any) -> History:
        rounds = self.read_round(rounds, "rounds")
        longer = self._spelt_out(rounds) if rounds > self.listed.rounds else self.listed
        return longer.prefix(rounds)

    def __iter__(self) -> Iterator[Profile]:
        runs = chain(self._cycle.before, cycle(self._cycle.period))
        profiles = ((a, b) for a, b, length in runs for _ in range(length))
        return (profile for _, profile in zip(range(self.rounds), profiles))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PeriodicPlay):
            return NotImplemented
        return (self.listed, self.horizon) == (other.listed, other.horizon)

    def __hash__(self) -> int:
        return hash((self.listed, self.horizon))

    def _sentence(self) -> str:
        return (
            f"Play complete: rounds={show(self.rounds)}, with a period of "
            f"{show(self.period.rounds)} from round {show(self.period_from)}, "
            f"{self._choices()}"
        )


def completed(begun: PlayResult, players: Sequence[BoundRule], found: Cycle) -> PlayResult:
    """The play up to its horizon. Its runs are listed if its budget has room for them."""
    log = begun._log
    if found.most_runs(begun.horizon) <= len(log) + log.room(None):
        return _continued(begun, players, found, begun.horizon)
    listed = PlayResult(**_parts(begun) | {"horizon": begun.rounds})
    period = History.from_runs([((a, b), length) for a, b, length in found.period])
    periodic = {"listed": listed, "period": period, "period_from": found.start + 1, "_cycle": found}
    return PeriodicPlay(**_parts(begun) | periodic)


def _parts(play: PlayResult) -> dict[str, Any]:
    names = (field.name for field in fields(PlayResult) if field.name != "runs")
    return {name: getattr(play, name) for name in names} | {"stopped_by": None}


def _continued(
    begun: PlayResult, players: Sequence[BoundRule], found: Cycle, rounds: int
) -> PlayResult:
    log = Log(History(), 0)
    log.cells = found.cells(rounds)
    length = found.length
    end = found.start + found.copies * length
    log.tied = [stretch for stretch in begun._log.tied if stretch[0] <= end]
    if log.tied and log.tied[-1][1] > found.start:
        # The offers of a user's rule may take several periods to come round.
        log.holds_ties = len(found.period) > 1 and all(player.certified for player in players)
        if log.holds_ties:
            last_copy = [stretch for stretch in log.tied if stretch[0] > end - length]
            log.tied += [
                (first + later, min(last + later, rounds), rows, columns)
                for later in range(length, rounds - end + length, length)
                for first, last, rows, columns in last_copy
                if first + later <= rounds
            ]
    return PlayResult(**_parts(begun) | {"_log": log, "horizon": rounds})
