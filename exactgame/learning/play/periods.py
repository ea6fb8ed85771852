"""Play against a repeating script, many periods at a time.

Suppose that each move is either beaten, at every belief, by the move that was played, or gains as
much as that one over a period. Beaten moves bear on no rule. So the next period offers the same
choices as the last, and so on until a beaten move catches up.
"""

from collections.abc import Sequence
from functools import cache
from math import floor
from typing import NamedTuple

from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.history import Profile
from exactgame.learning.play.log import Log
from exactgame.learning.rules.rule import BoundRule, Tracker

# Runs added between two looks at the clock: some milliseconds.
_BATCH = 2**16


class _Mark(NamedTuple):
    """Where play stood at the start of a period."""

    played: int
    ties: int
    last: Profile | None


class Periods:
    """`length` is the script's period. `skip` is to be called whenever one ends."""

    def __init__(
        self, player: CountingPlayer, script: BoundRule, rule: object, log: Log, second: bool
    ) -> None:
        self._second = second
        self._player, self._side, self._rule, self._log = player, 1 - script.side, rule, log
        self.length = sum(length for _, length in script.cycle)
        self._counts = [0] * len(player.steps)
        for move, length in script.cycle:
            self._counts[move] += length
        self._gains = self._player.shift_at(self._counts)
        self._needed = cache(self._leads_needed)
        self._mark: _Mark | None = None
        self._origin: tuple[int, list[int]] | None = None
        # An attempt costs as much as a period, so attempts that fail grow ever rarer.
        self._next_attempt, self._failures = 0, 0

    @classmethod
    def of(
        cls, players: Sequence[BoundRule], rules: Sequence[object], log: Log
    ) -> "Periods | None":
        """If one player repeats a script of several runs, and the other goes by counts."""
        for player, script in zip(players, reversed(players)):
            if player.counting is not None and len(script.cycle) > 1:
                return cls(player.counting, script, rules[player.side], log, player.second)
        return None

    def skip(self, played: int, horizon: int, trackers: Sequence[Tracker]) -> int:
        """Repeat the period that has just ended as often as is sure. Returns the rounds added."""
        log, mark, times = self._log, self._mark, 0
        if mark and played >= self._next_attempt:
            runs = log.tail(self.length)
            most = min((horizon - played) // self.length, (log.room(None) - 1) // len(runs))
            if self._choices_recur(mark):
                times = self._repeats(mark.played, runs, min(most, _BATCH // len(runs) + 1))
            if times > 0:
                self._repeat(runs, mark, times, trackers)
            self._failures = 0 if times > 0 else self._failures + 1
            self._next_attempt = played + self._failures * self.length
        added = max(times, 0) * self.length
        self._mark = _Mark(played + added, len(log.tied), log.last)
        return added

    def _choices_recur(self, mark: _Mark) -> bool:
        """Whether the same playable moves would lead to the same choices."""
        if self._rule == "keep":
            return mark.last == self._log.last
        return self._rule in ("lowest", "highest") or mark.ties == len(self._log.tied)

    def _repeats(self, start: int, runs: Sequence[tuple[Profile, int]], most: int) -> int:
        """Leads are linear in the counts, so the two ends of each run suffice."""
        shift, gains = self._shift_at(start), self._gains
        for profile, length in runs:
            move, step = profile[self._side], self._player.steps[profile[1 - self._side]]
            for rival, needed in self._needed(move).items():
                gain = step[move] - step[rival]
                drift = self._second * gain + min(0, (length - 1) * gain)
                spare = shift[move] - shift[rival] + drift - needed
                if spare < 0 and gains[rival] != gains[move]:
                    return 0
                if gains[rival] > gains[move]:
                    most = min(most, spare // (gains[rival] - gains[move]))
            shift = [x + length * y for x, y in zip(shift, step)]
        return most

    def _leads_needed(self, move: int) -> dict[int, int]:
        """The least lead in the shift at which the move beats each rival at every belief."""
        return {rival: floor(-lead) + 1 for rival, lead in self._player.least_leads(move).items()}

    def _shift_at(self, played: int) -> list[int]:
        """At the start of a period. A history that was given need not have followed the script."""
        if self._origin is None:
            counts = self._log.counts(1 - self._side, len(self._counts))
            self._origin = self._log.rounds, self._player.shift_at(counts)
        then, shift = self._origin
        return [x + (played - then) // self.length * y for x, y in zip(shift, self._gains)]

    def _repeat(
        self,
        runs: Sequence[tuple[Profile, int]],
        mark: _Mark,
        times: int,
        trackers: Sequence[Tracker],
    ) -> None:
        log, rounds = self._log, times * self.length
        log.repeat(runs, times)
        if tied := log.tied[mark.ties :]:
            log.tied += [
                (first + later, last + later, rows, columns)
                for later in range(self.length, rounds + 1, self.length)
                for first, last, rows, columns in tied
            ]
        # The one player heeds only the opposing counts, and the script only the round.
        for opposing, count in enumerate(self._counts):
            if count:
                trackers[self._side].observe(0, opposing, times * count)
        trackers[1 - self._side].observe(0, 0, rounds)
