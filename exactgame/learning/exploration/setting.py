"""What the rounds of one search share: the game, the players, the horizon and the memory."""

from copy import copy
from functools import cached_property
from typing import Any

from exactgame import limits
from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game
from exactgame.games.nash.earnings import pure_equilibria
from exactgame.learning.exploration.position import Detail
from exactgame.learning.histories.history import Profile
from exactgame.learning.rules.pair import Pair
from exactgame.learning.rules.rule import LearningRule, require_rounds
from exactgame.numbers import natural

# Python keeps 30 bits of a long integer in 4 bytes.
BITS_A_BYTE = 7


class MemoryBudget:
    """Sizes are in bytes. They are estimates, on the high side."""

    def __init__(self, allowed: int) -> None:
        self.allowed = self._free = allowed

    def require(self, size: int) -> None:
        """Stop the search unless so much is free."""
        if size > self._free:
            raise Undecided.because(
                f"the search would need more than {self.allowed:,} bytes of memory; "
                "use fewer rounds, or allow more memory"
            )

    def keep(self, size: int) -> None:
        self.require(size)
        self._free -= size


class SearchSetting:
    def __init__(
        self,
        game: Game,
        row: LearningRule,
        column: LearningRule,
        rounds: Any,
        max_memory: Any,
        order: Any = "simultaneous",
    ) -> None:
        self.game, self.rules = game, (row, column)
        self.pair = Pair(game, row, column, order)
        self.players, self.detail = self.pair.players, Detail.COUNTS
        self.horizon = natural(rounds, "rounds")
        if self.horizon > limits.EXPLORED_ROUNDS:
            raise InputError.at(
                "rounds",
                f"at most {limits.EXPLORED_ROUNDS:,} can be explored",
                "play follows one tie rule for any number",
            )
        require_rounds(self.players, self.horizon)
        self.memory = MemoryBudget(natural(max_memory, "max_memory"))

    def keeping(self, detail: Detail) -> "SearchSetting":
        """For another search, whose nodes keep that, and which has all the memory to itself."""
        twin = copy(self)
        twin.detail, twin.memory = detail, MemoryBudget(self.memory.allowed)
        return twin

    @cached_property
    def equilibria(self) -> list[Profile]:
        """The pure ones."""
        return list(pure_equilibria(self.game.A, self.game.B))

    @cached_property
    def absorbing(self) -> list[Profile] | None:
        """The profiles that play never leaves once nothing else is playable, an opening apart.

        For rules that reply to counts these are the pure equilibria, in either order: a repeat
        only adds to the lead of each move. For others it is not known.
        """
        return self.equilibria if all(player.counting for player in self.players) else None
