"""Repeats of a profile, for a rule that the checker follows. See docs/certificates/rules.md.

In the last piece, which has no end, each lead or regret heads for the sign of its gain against the
opposing move. So a move that is playable, or alone playable, stays so exactly if it is a best reply
to that. The exception is a move of positive regret, which stays playable in any case.
"""

from typing import cast

from proofs_checks.learning.alternating import second_view
from proofs_checks.learning.history import Play
from proofs_checks.learning.rule import first_rounds, total_rounds
from proofs_checks.learning.rules.computed import Computed, Follower, follows
from proofs_checks.learning.rules.regret_matcher import Regrets
from proofs_checks.reading import Field


class ComputedFuture:
    """It answers the same questions as `Future` in absorption.py, without evidence."""

    def __init__(
        self, play: Play, side: int, profile: tuple[int, int], repeats: Field, options: Field
    ) -> None:
        self._rule, self._runs = cast(Computed, play.rules[side]), play.runs[side]
        self._second, self.move, self._opposing = (
            play.second[side],
            profile[side],
            profile[1 - side],
        )
        repeats.items(0)
        options.items(0)
        opens = self._rule.opening is not None or (self._second and self._rule.opens)
        repeats.require(self._runs or not opens, "the opening is still due")
        column = self._rule.columns[self._opposing]
        self.best_replies = {a for a, payoff in enumerate(column) if payoff == max(column)}

    def _player(self, repeats: int, seen: int) -> Follower:
        """As it chooses after those repeats, in a round in which the opposing move is `seen`."""
        runs = self._runs + [(self.move, self._opposing, repeats)] * (repeats > 0)
        if self._second:
            runs = first_rounds(second_view([*runs, (self.move, seen, 1)]), total_rounds(runs) + 1)
        player = self._rule.follower()
        for run in runs:
            player.observe(*run)
        return player

    def playable(self, repeats: int) -> list[int]:
        return self._player(repeats, self._opposing).best()

    def answers(self, repeats: int, other: int, options: Field) -> list[int]:
        options.require(options.value is None, "expected null")
        return self._player(repeats, other).best()

    def can_repeat(self, rounds: int | None) -> bool:
        player = self._player(0, self._opposing)
        if rounds is not None:
            return follows(player, self.move, self._opposing, rounds)
        return self._regretted(player) or self._for_ever(player, alone=False)

    def stays(self, repeats: int) -> bool:
        return self._for_ever(self._player(repeats, self._opposing), alone=True)

    def locks_in(self) -> bool:
        """A regret matcher that does not regret its move ends up with no regret, and is free."""
        player = self._player(0, self._opposing)
        return not isinstance(player, Regrets) or self._regretted(player) or not player.regrets[1:]

    def _regretted(self, player: Follower) -> bool:
        return isinstance(player, Regrets) and player.regrets[self.move] > 0

    def _for_ever(self, player: Follower, alone: bool) -> bool:
        move, opposing = self.move, self._opposing
        while rounds := player.piece(opposing):
            if not follows(player, move, opposing, rounds, alone):
                return False
        return move in self.best_replies and follows(player, move, opposing, 1, alone)
