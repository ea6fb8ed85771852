"""Play between two precise learners under a fixed tie rule, at one ratio test a run.

Each move has a score. A player keeps its move until another scores more, and then takes the first
of the best: the rule "keep". For "lowest" and "highest", a bonus below one unit breaks every tie.
If the column player is `second`, its scores count the row player's present move as well.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from exactgame.budget import checkpoint
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.play.log import Log
from exactgame.numbers import dot

# Runs between two looks at the clock: some milliseconds.
_BATCH = 4096
# With this many moves in all, a run is quicker in NumPy, once there are rounds to repay its import.
_WIDE, _LONG = 24, 1000
# Gaps below this are exact in doubles, with room to spare for `_wide_runs` to order its quotients.
_EXACT_GAP = 2**48
# Entries kept about recent profiles: some tens of megabytes.
_CACHED_CELLS = 2**21

FlatRuns: TypeAlias = list[int]


class _Side(NamedTuple):
    """One player's scores, what each opposing move adds to them, and the move that it makes now.

    Moves are numbered by their place in the players' `scores`.
    """

    scores: list[int]
    steps: list[list[int]]
    move: int


def play_by_scores(
    players: Sequence[CountingPlayer],
    rules: Sequence[object],
    log: Log,
    horizon: int,
    second: bool,
    recurs: Callable[[], bool],
) -> None:
    """Extend the log to the horizon, or until it is full. No opening may be due."""
    moves = [player.scores.moves for player in players]
    while left := horizon - log.rounds:
        row = _side(players, 0, rules[0], log)
        column = _side(players, 1, rules[1], log, moves[0][row.move] if second else None)
        room = log.room((moves[0][row.move], moves[1][column.move]))
        if not room:
            return
        wide = len(row.scores) + len(column.scores) >= _WIDE and left >= _LONG
        if wide and (exact := min(left, _exact_rounds(row), _exact_rounds(column))) >= _LONG:
            batches = _wide_runs(row, column, exact, room, second)
        else:
            batches = _narrow_runs(row, column, left, room, second)
        checkpoint("runs", len(log))
        for cells in batches:
            for side, player in enumerate(players):
                if player.filters:
                    cells[side::3] = [moves[side][place] for place in cells[side::3]]
            log.extend(cells)
            if len(cells) == 3 * _BATCH:
                checkpoint("runs", len(log))
                if recurs():
                    return


def _side(
    players: Sequence[CountingPlayer], side: int, rule: object, log: Log, seen: int | None = None
) -> _Side:
    moves, scores, steps = players[side].scores
    counts = log.counts(1 - side, len(steps))
    if seen is not None:
        counts[seen] += 1
    scores = [score + dot(counts, payoffs) for score, payoffs in zip(scores, zip(*steps))]
    steps = [steps[opposing] for opposing in players[1 - side].scores.moves]
    if rule != "keep":
        size, bonus = len(moves), 1 if rule == "highest" else -1
        scores = [size * score + bonus * place for place, score in enumerate(scores)]
        steps = [[size * payoff for payoff in step] for step in steps]
    best = max(scores)
    leaders = [place for place, score in enumerate(scores) if score == best]
    kept = [place for place in leaders if log.last and moves[place] == log.last[side]]
    return _Side(scores, steps, (kept or leaders)[0])


def _rivals(step: list[int], move: int) -> list[tuple[int, int]]:
    """The moves that gain on this one, and how much in each round."""
    own = step[move]
    return [(rival, payoff - own) for rival, payoff in enumerate(step) if payoff > own]


def _narrow_runs(
    row: _Side, column: _Side, left: int, room: int, second: bool
) -> Iterator[FlatRuns]:
    """Batches of runs, in Python's integers. Both players are written out, as calls are slow."""
    (xs, row_steps, a), (ys, column_steps, b) = row, column
    rows, columns = range(len(xs)), range(len(ys))
    width = len(ys)
    known: dict[int, Any] = {}
    while room and left:
        cells: FlatRuns = []
        batch = min(room, _BATCH)
        for _ in range(batch):
            try:
                row_rivals, column_rivals, dx, dy = known[a * width + b]
            except KeyError:
                if len(known) * (len(xs) + width) > _CACHED_CELLS // 8:
                    known.clear()
                dx, dy = row_steps[b], column_steps[a]
                row_rivals, column_rivals = _rivals(dx, a), _rivals(dy, b)
                known[a * width + b] = row_rivals, column_rivals, dx, dy
            # After i further rounds the row move still leads, and after j the column move.
            i = j = left
            lead = xs[a]
            for rival, gain in row_rivals:
                if (rounds := (lead - xs[rival]) // gain) < i:
                    i = rounds
            lead = ys[b]
            for rival, gain in column_rivals:
                if (rounds := (lead - ys[rival]) // gain) < j:
                    j = rounds
            length = (i if i < j else j) + 1
            if length >= left:
                yield [*cells, a, b, left]
                return
            cells += (a, b, length)
            left -= length
            for move in rows:
                xs[move] += length * dx[move]
            for move in columns:
                ys[move] += length * dy[move]
            if i < length:
                a = xs.index(max(xs))
                if second:
                    ys = [y - old + new for y, old, new in zip(ys, dy, column_steps[a])]
                    j = length if ys[b] == max(ys) else 0
            if j < length:
                b = ys.index(max(ys))
        room -= batch
        yield cells


def _exact_rounds(side: _Side) -> int:
    """For this many rounds no two scores are `_EXACT_GAP` apart."""
    spread = max(max(step) - min(step) for step in side.steps)
    return (_EXACT_GAP - max(side.scores) + min(side.scores)) // (spread + 1)


def _wide_runs(row: _Side, column: _Side, left: int, room: int, second: bool) -> Iterator[FlatRuns]:
    """The same in NumPy, with one array for how far each move is behind its player's, plus 1/2.

    The doubles hold integers and halves below 2^48, so sums and products are exact. Only the
    quotients that pick the first overtaker are rounded. If two rivals overtake in different rounds,
    their quotients differ by more than one part in 2^50, and rounding keeps them in order.
    """
    import numpy as np

    a, b, height = row.move, column.move, len(row.scores)
    gaps = np.array([s.scores[s.move] - x for s in (row, column) for x in s.scores], float) + 0.5
    row_gaps, column_gaps, work = gaps[:height], gaps[height:], np.empty_like(gaps)
    row_steps, column_steps = (
        np.array([[x - step[0] for x in step] for step in s.steps], float) for s in (row, column)
    )
    known: dict[int, Any] = {}
    divide, multiply, subtract = np.divide, np.multiply, np.subtract
    # NumPy takes an array of no dimensions faster than a Python number.
    scalar = np.zeros(())
    while room and left:
        cells: FlatRuns = []
        batch = min(room, _BATCH)
        for _ in range(batch):
            if (gains := known.get(b * height + a)) is None:
                if len(known) * len(gaps) > _CACHED_CELLS:
                    known.clear()
                dx, dy = row_steps[b], column_steps[a]
                gains = known[b * height + a] = np.concatenate((dx - dx[a], dy - dy[b]))
            first = int(divide(gains, gaps, work).argmax())
            gain = int(gains.item(first))
            length = int(gaps.item(first)) // gain + 1 if gain > 0 else left
            if length >= left:
                yield [*cells, a, b, left]
                return
            cells += (a, b, length)
            left -= length
            if length > 1:
                scalar[()] = length
                gains = multiply(gains, scalar, work)
            subtract(gaps, gains, gaps)
            if (gap := row_gaps.item(best := row_gaps.argmin())) < 0:
                if second:
                    change = column_steps[best] - column_steps[a]
                    subtract(column_gaps, change - change[b], column_gaps)
                a, scalar[()] = int(best), gap - 0.5
                subtract(row_gaps, scalar, row_gaps)
            if (gap := column_gaps.item(best := column_gaps.argmin())) < 0:
                b, scalar[()] = int(best), gap - 0.5
                subtract(column_gaps, scalar, column_gaps)
        room -= batch
        yield cells
