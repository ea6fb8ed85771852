"""What the rounds of one search share, and what each of them offers."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, Protocol, TypeAlias

from exactgame import limits
from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game
from exactgame.learning.exploration.choices import PlayableMasks
from exactgame.learning.exploration.packing import Packing, Pair
from exactgame.learning.histories.history import Profile
from exactgame.learning.histories.moves import PLAYERS
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.rule import LearningRule, bind_rules, require_rounds
from exactgame.learning.rules.scripted import Scripted
from exactgame.numbers import natural

Membership: TypeAlias = Callable[[Pair], bool]


class Layer(Protocol):
    """The count pairs that occur after `round` rounds, perhaps with their numbers of histories.

    A state's kind is the bit mask of its playable rows and columns.
    """

    round: int

    def __len__(self) -> int: ...

    def histories(self) -> int:
        """How many lead to this layer. It must have been counted."""

    def following(self) -> "Layer":
        """The layer of the next round."""

    def after(self, profile: int) -> "Layer":
        """Where the states that can play this profile, given as a kind, are led by it."""

    def kinds(self) -> Iterable[int]:
        """The kinds that occur, once each."""

    def example(self, kind: int) -> Pair:
        """A state of a kind that occurs."""

    def reaching(self, side: int, move: int, count: int) -> Pair | None:
        """A state in which the move was played at least that often."""

    def within(self, side: int, move: int, count: int) -> "Layer":
        """All the states in which it was played that often. They may be uncounted."""

    def without(self, kinds: Collection[int]) -> "Layer":
        """The states of other kinds."""

    def states(self) -> Iterator[tuple[Pair, int]]:
        """Every state with its kind."""

    def kept(self) -> Membership:
        """What a walk back needs of this layer. Its memory is charged to the space."""


class StateSpace:
    def __init__(
        self, game: Game, row: LearningRule, column: LearningRule, rounds: Any, max_memory: Any
    ) -> None:
        for name, learner in zip(PLAYERS, (row, column)):
            if isinstance(learner, GeneralLearner):
                raise InputError.at(
                    f"{name} learner",
                    "histories are merged by their counts, but a general learner may heed the "
                    "order of moves",
                    "explore a PDM, IDM, fictitious or scripted one",
                )
        self.game, self.learners = game, (row, column)
        self.players = bind_rules(game, row, column)
        self.horizon = natural(rounds, "rounds")
        if self.horizon > limits.EXPLORED_ROUNDS:
            raise InputError.at(
                "rounds",
                f"at most {limits.EXPLORED_ROUNDS:,} can be explored",
                "play follows one tie rule for any number",
            )
        require_rounds(self.players, self.horizon)
        self._memory = self._free = natural(max_memory, "max_memory")
        self.most_profiles = game.shape[0] * game.shape[1]
        self.packing = Packing(game.shape, self.horizon)
        self.row = PlayableMasks(self.players[0], 0, self.packing)
        self.column = PlayableMasks(self.players[1], 1, self.packing)

    @cached_property
    def equilibria(self) -> list[Profile]:
        """The pure ones."""
        against_column, against_row = (list(zip(*player.U.integers)) for player in self.players)
        row_best, column_best = list(map(max, against_column)), list(map(max, against_row))
        return [
            (row, column)
            for row, payoffs in enumerate(against_row)
            for column, payoff in enumerate(payoffs)
            if payoff == column_best[row] and against_column[column][row] == row_best[column]
        ]

    @cached_property
    def absorbing(self) -> list[Profile] | None:
        """The profiles that play never leaves once nothing else is playable. None with a script."""
        if any(isinstance(learner, Scripted) for learner in self.learners):
            return None
        return self.equilibria

    def kind_at(self, pair: Pair) -> int:
        return self.row.at(pair[1]) | self.column.at(pair[0])

    def kind_of(self, profile: Profile) -> int:
        """The kind of the states in which nothing else is playable."""
        return self.row.bits[profile[0]] | self.column.bits[profile[1]]

    def moves(self, kind: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return (
            tuple([move for move, bit in enumerate(self.row.bits) if kind & bit]),
            tuple([move for move, bit in enumerate(self.column.bits) if kind & bit]),
        )

    def profiles(self, kind: int) -> list[Profile]:
        rows, columns = self.moves(kind)
        return [(row, column) for row in rows for column in columns]

    def require(self, size: int) -> None:
        """Stop unless that many bytes are free. Sizes are estimates, on the high side."""
        if size > self._free:
            raise Undecided.because(
                f"the search would need more than {self._memory:,} bytes of memory; "
                "use fewer rounds, or allow more memory"
            )

    def keep(self, size: int) -> None:
        self.require(size)
        self._free -= size
