"""The runs of a play in the making, kept flat because there may be a million."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from exactgame.learning.histories.history import History, OwnRun, Profile

# A first and a last round, and the rows and the columns that were playable in them.
Stretch: TypeAlias = tuple[int, int, tuple[int, ...], tuple[int, ...]]


class Log:
    """`cells` holds row move, column move and length of each run in turn.

    `tied` holds the stretches with a choice that `step` saw on its way: all, if `holds_ties`.
    """

    holds_ties = True

    def __init__(self, history: History, max_runs: int) -> None:
        self.cells = [cell for profile, length in history.runs for cell in (*profile, length)]
        self._most = len(history.runs) + max_runs
        self.tied: list[Stretch] = []

    @property
    def last(self) -> Profile | None:
        return (self.cells[-3], self.cells[-2]) if self.cells else None

    @property
    def rounds(self) -> int:
        return sum(self.cells[2::3])

    def __len__(self) -> int:
        return len(self.cells) // 3

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        cells = iter(self.cells)
        return zip(cells, cells, cells)

    def room(self, profile: Profile | None) -> int:
        """How many runs may follow if the first has this profile, and so may lengthen the last."""
        return self._most - len(self) + (profile == self.last)

    def extend(self, cells: list[int]) -> None:
        """Add runs of which no two neighbours are alike."""
        if cells and (cells[0], cells[1]) == self.last:
            self.cells[-1] += cells[2]
            cells = cells[3:]
        self.cells += cells

    def tail(self, rounds: int) -> list[tuple[Profile, int]]:
        """The runs of the last rounds."""
        runs, end = [], len(self.cells)
        while rounds > 0:
            row, column, length = self.cells[end - 3 : end]
            runs.append(((row, column), min(length, rounds)))
            rounds, end = rounds - length, end - 3
        return runs[::-1]

    def repeat(self, runs: Sequence[tuple[Profile, int]], times: int) -> None:
        """Add several runs again and again. Only the first and the last may be alike."""
        cells = [cell for profile, length in runs for cell in (*profile, length)]
        if runs[0][0] != runs[-1][0]:
            self.extend(cells * times)
            return
        joined = [*cells[3:-1], cells[-1] + cells[2]]
        self.extend(cells[:3] + joined * (times - 1) + cells[3:])

    def own_runs(self, side: int) -> Iterator[OwnRun]:
        return zip(self.cells[side::3], self.cells[1 - side :: 3], self.cells[2::3])

    def counts(self, side: int, size: int) -> list[int]:
        """How often one player has made each move."""
        counts = [0] * size
        for move, length in zip(self.cells[side::3], self.cells[2::3]):
            counts[move] += length
        return counts
