"""What one player may do if a profile is repeated after a history. Times count the repeats.

The profile fixes all that the player sees, so each player's future is independent of the other's.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import compress
from typing import Protocol

from exactgame import limits
from exactgame.beliefs.replies.decision_problem import UpdatedProblem, Witness
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.learning.counting.player import CountingPlayer, MoveVerdicts, playable
from exactgame.learning.histories.history import Counts, History
from exactgame.learning.rules.rule import BoundRule, Moves


class Future(Protocol):
    """The two searches are asked at rising times, from 0, and never past what they last said.

    They give `repeats` if the thing happens then, a later time at which to ask again, or None if
    it never happens.
    """

    def playable(self, repeats: int) -> Moves: ...

    def departure(self, repeats: int) -> int | None:
        """Another move is playable."""

    def end(self, repeats: int) -> int | None:
        """The move is not playable."""

    def lock_in(self) -> int | None:
        """From when on no other move is playable, if the move is the only best reply."""


class CountingFuture:
    """By the theorem of docs/certificates/absorption.md: a forced best reply stays forced."""

    def __init__(self, player: CountingPlayer, counts: Counts, move: int, opposing: int) -> None:
        self.player, self.move = player, move
        self._now, self._opposing = player.updated(counts), opposing
        self._options: dict[int, MoveVerdicts] = {}
        self.segments, self._run = player.follow(self._now, move, opposing, None)

    def playable(self, repeats: int) -> Moves:
        return playable(self.options(repeats))

    def departure(self, repeats: int) -> int | None:
        return self._run if self.playable(0) == (self.move,) else 0

    def end(self, repeats: int) -> int | None:
        return self._run

    def after(self, rounds: int) -> UpdatedProblem:
        return self.player.after(self._now, self._opposing, rounds)

    def options(self, rounds: int) -> MoveVerdicts:
        if rounds not in self._options:
            self._options[rounds] = self.player.options(self.after(rounds))
        return self._options[rounds]

    def lock_in(self) -> int:
        """The repeats after which no other move is playable; the move is the only best reply.

        Any other strategy then falls behind, so it is optimal for a bounded stretch, which is
        skipped whole. Once the move alone is playable it stays so.
        """
        if not self.player.maximin:
            return self._last_rival_falls()
        rounds = 0
        while rivals := [
            verdict
            for move, verdict in enumerate(self.options(rounds))
            if move != self.move and isinstance(verdict, Witness)
        ]:
            problem = self.after(rounds)
            segments = (self.player.extend(problem, w, self._opposing, None) for w in rivals)
            rounds += max(segment.rounds or 0 for segment in segments)
        return rounds

    def _last_rival_falls(self) -> int:
        """The repeats after which the move beats every undominated rival at every belief."""
        shift, step, move = self._now.shift, self.player.steps[self._opposing], self.move
        waits = [
            ((shift[rival] - shift[move] - lead) // (step[move] - step[rival]) + 1, rival)
            for rival, lead in self.player.least_leads(move).items()
        ]
        late = (pair for pair in sorted(waits, reverse=True) if pair[0] > 0)
        return next((wait for wait, rival in late if not self.player.is_dominated(rival)), 0)


class SpanFuture:
    """For a rule that `settles`: its playable sets, each with the time at which it begins."""

    def __init__(self, player: BoundRule, past: History, move: int, opposing: int) -> None:
        tracker = player.tracker_after(past, opposing)
        self._move, self._starts, self._offered = move, [0], [tracker.playable()]
        if player.second and not player.looks(past.rounds):
            # It observes its opening round, and then the opposing move of the next.
            tracker.observe(move, opposing, 2)
            self._starts.append(1)
            self._offered.append(tracker.playable())
        while span := tracker.steady(move, opposing):
            checkpoint("runs", len(self._starts))
            tracker.observe(move, opposing, span)
            self._starts.append(self._starts[-1] + span)
            self._offered.append(tracker.playable())

    def playable(self, repeats: int) -> Moves:
        return self._offered[bisect_right(self._starts, repeats) - 1]

    def _first(self, happens: Callable[[Moves], bool]) -> int | None:
        return next(compress(self._starts, map(happens, self._offered)), None)

    def departure(self, repeats: int) -> int | None:
        return self._first(lambda moves: moves != (self._move,))

    def end(self, repeats: int) -> int | None:
        return self._first(lambda moves: self._move not in moves)

    def lock_in(self) -> int | None:
        since = None
        for start, moves in zip(reversed(self._starts), reversed(self._offered)):
            if moves != (self._move,):
                break
            since = start
        return since


class StateFuture:
    """Follows any rule until a state recurs. From there on its future repeats itself.

    Only the state at the latest power of two is kept (Brent, "An Improved Monte Carlo
    Factorization Algorithm").
    """

    def __init__(self, player: BoundRule, past: History, move: int, opposing: int) -> None:
        self._player, self._move, self._opposing = player, move, opposing
        self._state, self._played = player.choosing_after(past, opposing)
        self._mark, self._marked = 0, self._state
        self._offered = [player.playable(self._state, self._played)]
        if player.second and not self._played:
            # It observes its opening round after the choice, so this state is no part of a cycle.
            self._state = player.after(self._state, move, opposing, 0)
            self._played, self._marked = 1, object()
        # Once closed, the playable sets from the mark on recur for ever.
        self._closed = False

    def playable(self, repeats: int) -> Moves:
        while repeats >= len(self._offered) and not self._closed:
            self._step()
        if repeats >= len(self._offered):
            repeats = self._mark + (repeats - self._mark) % (len(self._offered) - self._mark)
        return self._offered[repeats]

    def _step(self) -> None:
        player, repeats = self._player, len(self._offered)
        checkpoint("rounds", repeats)
        if repeats > limits.GENERAL_ROUNDS:
            raise Undecided(
                f"undecided: no state of the {player.name} player's rule was seen to recur in "
                f"{limits.GENERAL_ROUNDS:,} repeats of the profile; use play to see what follows"
            )
        played = self._played + repeats
        state = player.after(self._state, self._move, self._opposing, played - 1)
        self._closed = state == self._marked
        if not self._closed:
            self._offered.append(player.playable(state, played))
            self._state = state
            if repeats >= 2 * self._mark:
                self._mark, self._marked = repeats, state

    def _next(self, repeats: int) -> int | None:
        return None if self._closed and repeats + 1 >= len(self._offered) else repeats + 1

    def departure(self, repeats: int) -> int | None:
        return repeats if self.playable(repeats) != (self._move,) else self._next(repeats)

    def end(self, repeats: int) -> int | None:
        return repeats if self._move not in self.playable(repeats) else self._next(repeats)

    def lock_in(self) -> int | None:
        while not self._closed:
            self._step()
        free = [time for time, moves in enumerate(self._offered) if moves != (self._move,)]
        last = max(free, default=-1)
        return last + 1 if last < self._mark else None
