"""What the checks of a study share: a game, two learners, a history and the order of moves."""

from dataclasses import dataclass, field

from exactgame.errors import InputError
from exactgame.formats.text.names import Names
from exactgame.games.game import Game, Player
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class StudyContext(Record):
    """What the checks of one study share. A study need only give the parts that it uses."""

    stated_game: Game | None
    row: LearningRule | None
    column: LearningRule | None
    history: History
    order: Order = field(default="simultaneous", kw_only=True, repr=False)

    @property
    def game(self) -> Game:
        if self.stated_game is None:
            raise InputError("the key 'game' is missing", "add a [game] table to the study")
        return self.stated_game

    def strategies(self, player: Player) -> Names:
        return Names(self.game.names(player), player)

    def opposing(self, player: Player) -> Names:
        return self.strategies("column" if player == "row" else "row")

    def learner(self, player: Player, place: str) -> LearningRule:
        if (learner := self.row if player == "row" else self.column) is None:
            raise InputError.at(
                place, f"needs the {player} player's learner", f"add a [{player}] table"
            )
        return learner
