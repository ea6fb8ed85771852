"""The rounds of a play in which a player had a choice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from exactgame.budget import checkpoint
from exactgame.learning.counting.packed_scores import PackedScores
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.play.log import Log, Stretch
from exactgame.records import Record

# Runs between two looks at the clock: some milliseconds.
_BATCH = 4096


@dataclass(frozen=True, repr=False)
class Tie(Record):
    """Rounds `first` to `last`, counted from 1, in which these rows and columns were playable."""

    first: int
    last: int
    rows: tuple[int, ...]
    columns: tuple[int, ...]


def joined(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """Neighbours with the same playable moves become one."""
    held: Stretch | None = None
    for first, last, rows, columns in stretches:
        if held and held[1:] == (first - 1, rows, columns):
            first = held[0]
        elif held:
            yield held
        held = first, last, rows, columns
    if held:
        yield held


def precise_ties(
    players: Sequence[CountingPlayer], log: Log, given: int, second: bool
) -> Iterator[Stretch]:
    """For two precise players, after the `given` rounds, in which any opening was made.

    The move made leads throughout its run, and the gaps are linear. So the moves that tie with it
    inside the run are those that do so at both ends.
    """
    row, column = (PackedScores(player.scores, log.rounds + 1) for player in players)
    rows, columns = lru_cache(_BATCH)(row.moves), lru_cache(_BATCH)(column.moves)
    xs, ys, played = row.start, column.start, 0
    for number, (a, b, length) in enumerate(log):
        if not number % _BATCH:
            checkpoint("runs", number)
        dx, dy = row.steps[b], column.steps[a]
        if played < given:
            skipped = min(length, given - played)
            xs, ys, played = xs + skipped * dx, ys + skipped * dy, played + skipped
            if not (length := length - skipped):
                continue
        ahead = dy if second else 0
        x, y = row.level(xs, row.shifts[a]), column.level(ys + ahead, column.shifts[b])
        if x.bit_count() + y.bit_count() > 2:
            yield played + 1, played + 1, rows(x), columns(y)
        xs, ys, played = xs + length * dx, ys + length * dy, played + length
        if length > 1:
            u = row.level(xs - dx, row.shifts[a])
            v = column.level(ys - dy + ahead, column.shifts[b])
            if u.bit_count() + v.bit_count() > 2:
                x, y = x & u, y & v
                if length > 2 and x.bit_count() + y.bit_count() > 2:
                    yield played - length + 2, played - 1, rows(x), columns(y)
                yield played, played, rows(u), columns(v)
