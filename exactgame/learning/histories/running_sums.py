"""Running sums over the runs of a history, read at any round by a search and a short replay."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice
from typing import TypeAlias, TypeVar

from exactgame.budget import checkpoint

T = TypeVar("T")

Runs: TypeAlias = Sequence[tuple[tuple[int, int], int]]

# Replaying this many runs costs about as much as building one result.
_LEAST_STRIDE = 32
# Runs between two looks at the clock: some milliseconds.
_BATCH = 4096


def paced(runs: Iterable[T]) -> Iterator[T]:
    """The runs, with a checkpoint between batches."""

    def batches(rest: Iterator[T]) -> Iterator[list[T]]:
        done = 0
        while batch := list(islice(rest, _BATCH)):
            if done:
                checkpoint("runs", done)
            yield batch
            done += len(batch)

    return chain.from_iterable(batches(iter(runs)))


class RunningSums:
    """Sums are kept only at every `stride`-th run.

    The stride is at least the number of moves in use, so memory follows the runs alone.
    """

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._starts = list(accumulate((length for _, length in runs), initial=0))
        used = sum(len({profile[side] for profile, _ in runs}) for side in (0, 1))
        self._stride = max(_LEAST_STRIDE, used)
        self._counts: list[tuple[dict[int, int], dict[int, int]]] = [({}, {})]
        for block in self._full_blocks(self._stride):
            self._counts.append(_counted(self._counts[-1], block))

    def run_of(self, round_: int) -> int:
        """The index of the run that holds this round, which is counted from 1."""
        return bisect_left(self._starts, round_) - 1

    def start_of(self, run: int) -> int:
        """The number of rounds before that run."""
        return self._starts[run]

    def counts(self, rounds: int) -> tuple[dict[int, int], dict[int, int]]:
        """How often each row and each column was played in the first rounds."""
        mark, rest = self._since_mark(rounds, self._stride)
        return _counted(self._counts[mark], rest)

    def joint_counts(self, rounds: int) -> dict[tuple[int, int], int]:
        """How often each profile was played in the first rounds."""
        stride, marks = self._joint_marks
        mark, rest = self._since_mark(rounds, stride)
        return _jointly_counted(marks[mark], rest)

    @cached_property
    def _joint_marks(self) -> tuple[int, list[dict[tuple[int, int], int]]]:
        """Profiles can be far more than moves, so their sums have a stride of their own."""
        stride = max(_LEAST_STRIDE, len({profile for profile, _ in self._runs}))
        marks: list[dict[tuple[int, int], int]] = [{}]
        for block in self._full_blocks(stride):
            marks.append(_jointly_counted(marks[-1], block))
        return stride, marks

    def _full_blocks(self, stride: int) -> Iterator[Runs]:
        for end in range(stride, len(self._runs) + 1, stride):
            if end % _BATCH < stride:
                checkpoint("runs", end)
            yield self._runs[end - stride : end]

    def _since_mark(self, rounds: int, stride: int) -> tuple[int, Runs]:
        """The last mark before the round, and the runs from there up to the round."""
        if not rounds:
            return 0, ()
        run = self.run_of(rounds)
        mark = run // stride
        last = self._runs[run][0], rounds - self._starts[run]
        return mark, [*self._runs[mark * stride : run], last]


class PeriodicSums(RunningSums):
    """After `start` rounds a period repeats for ever. The runs hold at least one whole period."""

    def __init__(self, runs: Runs, start: int, period: int) -> None:
        super().__init__(runs)
        self._start, self._period = start, period

    def counts(self, rounds: int) -> tuple[dict[int, int], dict[int, int]]:
        return _counted(({}, {}), list(self.joint_counts(rounds).items()))

    def joint_counts(self, rounds: int) -> dict[tuple[int, int], int]:
        periods = max(rounds - self._start, 0) // self._period
        joint = super().joint_counts(rounds - periods * self._period)
        first = super().joint_counts(self._start)
        for profile, count in super().joint_counts(self._start + self._period).items():
            if added := periods * (count - first.get(profile, 0)):
                joint[profile] = joint.get(profile, 0) + added
        return joint


def _counted(
    before: tuple[dict[int, int], dict[int, int]], runs: Runs
) -> tuple[dict[int, int], dict[int, int]]:
    rows, columns = before[0].copy(), before[1].copy()
    for (row, column), length in runs:
        rows[row] = rows.get(row, 0) + length
        columns[column] = columns.get(column, 0) + length
    return rows, columns


def _jointly_counted(before: dict[tuple[int, int], int], runs: Runs) -> dict[tuple[int, int], int]:
    joint = before.copy()
    for profile, length in runs:
        joint[profile] = joint.get(profile, 0) + length
    return joint
