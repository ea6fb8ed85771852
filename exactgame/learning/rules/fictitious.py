"""Classical fictitious play (Brown, "Iterative Solution of Games by Fictitious Play")."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import Self, cast

from exactgame.certificates import Json
from exactgame.games.game import Game, Player
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.history import Counts
from exactgame.learning.histories.moves import Move, read_move
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.replying import ReplyingRule, counted
from exactgame.learning.rules.rule import LearningRule, Payoffs
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class FictitiousPlayer(Record, LearningRule):
    """Plays `opening` in round 1, then any best reply to the opponent's frequencies so far."""

    opening: Move = 0

    def __post_init__(self) -> None:
        self.__dict__["opening"] = read_move(self.opening, "opening")

    def start(self, U: Payoffs) -> Counts:
        return (0,) * len(U[0])

    def playable(self, U: Payoffs, state: Counts) -> tuple[Move, ...]:
        if not any(state):
            return (self.opening,)
        totals = [sum(map(mul, payoffs, state)) for payoffs in U]
        best = max(totals)
        return tuple(move for move, total in enumerate(totals) if total == best)

    def after(self, U: Payoffs, state: Counts, own: int, opposing: int) -> Counts:
        return counted(state, opposing)

    def in_game(self, game: Game, player: Player) -> Self:
        opening = game.strategy(player, self.opening, f"{player} learner, opening")
        return self if opening == self.opening else self.with_opening(opening)

    def bind(self, game: Game, player: Player) -> ReplyingRule:
        counting = CountingPlayer(game.own_payoffs(player))
        return ReplyingRule(self, game, player, counting, cast(int, self.opening))

    def with_opening(self, move: Move) -> Self:
        return self._changed(opening=read_move(move, "opening"))

    def to_json(self) -> Json:
        return {"opening": self.opening}

    def in_words(self, labels: Sequence[str]) -> str:
        move = self.opening
        return f"fictitious play, opening with {move if isinstance(move, str) else labels[move]}"


FictitiousPlayer.forms = (RuleForm("fictitious", {}, {"opening": "move"}, FictitiousPlayer),)
