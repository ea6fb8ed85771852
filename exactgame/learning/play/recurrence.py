"""Notice that play has become periodic for ever.

The log proposes a period: runs that its latter half repeats. Each rule then decides, by `recurs`,
whether further copies would offer the same moves. If so a fixed tie rule makes the same choices.
"""

from collections.abc import Sequence
from typing import NamedTuple

from exactgame.learning.histories.history import OwnRun
from exactgame.learning.play.log import Log
from exactgame.learning.rules.rule import BoundRule

# A look can cost as much as the play so far, so each waits until that has grown by a factor.
_FIRST_LOOK, _GROWTH = 64, 4
# The first copy only leads in, and a rule needs two more to compare.
_LEAST_COPIES = 3


class Cycle(NamedTuple):
    """The runs `before`, and then `copies` of the `period`, as the row player sees them.

    A period of one run goes on with the last run before it. Otherwise all runs are whole.
    """

    before: list[OwnRun]
    period: list[OwnRun]
    copies: int

    @property
    def start(self) -> int:
        return sum(length for _, _, length in self.before)

    @property
    def length(self) -> int:
        return sum(length for _, _, length in self.period)

    def most_runs(self, rounds: int) -> int:
        """A bound on the runs in that many rounds."""
        periods = (rounds - self.start) // self.length + 1 if len(self.period) > 1 else 1
        return len(self.before) + periods * len(self.period)

    def cells(self, rounds: int) -> list[int]:
        """Those of a log of that many rounds, which must reach beyond `before`."""
        cells = [cell for run in self.before for cell in run]
        if len(self.period) == 1:
            cells[-1] += rounds - self.start
            return cells
        whole, rest = divmod(rounds - self.start, self.length)
        cells += [cell for run in self.period for cell in run] * whole
        for a, b, length in self.period:
            if rest > 0:
                cells += a, b, min(length, rest)
            rest -= length
        return cells


class Recurrence:
    """Call it after each step of play. Once it returns True, `cycle` goes on for ever."""

    def __init__(
        self, players: Sequence[BoundRule], rules: Sequence[object], log: Log, horizon: int
    ) -> None:
        self._players, self._rules, self._log, self._horizon = players, rules, log, horizon
        self._given = self._runs_then = len(log)
        self._steps, self._steps_then, self._due = 0, 0, _FIRST_LOOK
        self.cycle: Cycle | None = None

    def __call__(self) -> bool:
        self._steps += 1
        if self._steps < self._due and len(self._log) - self._given < self._due:
            return False
        runs = len(self._log)
        if _GROWTH * self._log.rounds < self._horizon:
            cycle = self._last_run() if runs == self._runs_then else self._repeated_runs()
            if cycle and self._without_chance(cycle) and self._recurs(cycle):
                self.cycle = cycle
        self._due = _GROWTH * max(self._steps, runs - self._given)
        self._runs_then, self._steps_then = runs, self._steps
        return self.cycle is not None

    def _last_run(self) -> Cycle:
        """No move has changed since the last look, though some state keeps changing."""
        *before, (a, b, length) = self._log
        copies = (self._steps - self._steps_then) // 2
        return Cycle([*before, (a, b, length - copies)], [(a, b, 1)], copies)

    def _repeated_runs(self) -> Cycle | None:
        """The last run may be unfinished, and is left out."""
        size = (len(self._log) - self._given) // 2 - 1
        if size < 2 * _LEAST_COPIES:
            return None
        cells = self._log.cells[-3 * size - 3 : -3]
        lengths = cells[2::3]
        if max(lengths[: size // 2]) != max(lengths[size // 2 :]):
            return None
        numbers: dict[OwnRun, int] = {}
        tail = zip(cells[::3], cells[1::3], lengths)
        text = "".join([f",{numbers.setdefault(run, len(numbers))};" for run in tail])
        shift = text.find(text[: len(text) // 2], 1)
        if shift < 0 or not text.startswith(text[shift:]):
            return None
        count = text.count(",", 0, shift)
        if (copies := size // count) < _LEAST_COPIES:
            return None
        runs = list(self._log)[:-1]
        return Cycle(runs[: -copies * count], runs[-count:], copies)

    def _without_chance(self, cycle: Cycle) -> bool:
        """Whether no player who draws lots, or asks a function, has had a choice in the copies."""
        free = [side for side, rule in enumerate(self._rules) if rule == "random" or callable(rule)]
        if free and "keep" in self._rules:
            return False  # the log does not hold the ties
        start = cycle.start
        return not any(
            len(offered[side]) > 1
            for side in free
            for _, last, *offered in self._log.tied
            if last > start
        )

    def _recurs(self, cycle: Cycle) -> bool:
        for player in sorted(self._players, key=lambda player: player.counting is None):
            before, period = (
                [(b, a, length) for a, b, length in runs] if player.side else runs
                for runs in (cycle.before, cycle.period)
            )
            lead = list(player.observed([*before, *period]))
            seen = list(player.observed([*before, *period, *period]))[len(lead) :]
            if not player.recurs(lead, seen, cycle.copies - 1):
                return False
        return True
