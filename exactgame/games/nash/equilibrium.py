"""Whether a pair of mixed strategies is a Nash equilibrium."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgame.certificates import Json, certificate
from exactgame.games.game import Game, Player, require_game
from exactgame.games.labelled import TrueIfHolds
from exactgame.games.nash.earnings import Earnings, earnings_against
from exactgame.numbers import Floats, Vector, numeral, numerals, readable, scaled
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Deviation(Record):
    """A player gains `gain` by switching to the pure strategy with index `strategy`."""

    player: Player
    strategy: int
    gain: Fraction

    def explain(self, game: Game, write: Callable[[Fraction], str]) -> str:
        label = game.names(self.player)[self.strategy]
        return f"the {self.player} player gains {write(self.gain)} by playing {label!r}"


@dataclass(frozen=True, repr=False)
class EquilibriumCheck(TrueIfHolds):
    """Whether (row, column) is an equilibrium; true in an `if` exactly when it is.

    A regret is the most that a player gains by deviating alone, and `deviation` attains the
    larger one. An equilibrium is strict when each strategy is the only best reply to the other.
    """

    game: Game
    row: Vector
    column: Vector
    row_regret: Fraction
    column_regret: Fraction
    strict: bool
    deviation: Deviation | None

    _shown = ("holds", "row", "column", "row_regret", "column_regret")
    _labelled_by = "game"

    @property
    def holds(self) -> bool:
        return self.deviation is None

    @property
    def certificate(self) -> Json:
        problem = {
            "game": self.game.to_json(),
            "row": numerals(self.row),
            "column": numerals(self.column),
        }
        move = self.deviation
        claim = {
            "equilibrium": self.holds,
            "strict": self.strict,
            "row_regret": numeral(self.row_regret),
            "column_regret": numeral(self.column_regret),
            "deviation": move
            and {"player": move.player, "strategy": move.strategy, "gain": numeral(move.gain)},
        }
        return certificate("equilibrium", problem, claim, {})

    def _sentence(self) -> str:
        if (move := self.deviation) is None:
            return "a strict equilibrium" if self.strict else "an equilibrium, not strict"
        return f"not an equilibrium: {move.explain(self.game, readable)}"


def check_equilibrium(game: Game, p: Any, q: Any, *, floats: Floats = None) -> EquilibriumCheck:
    """Decide whether neither player gains by deviating from the row mix p and the column mix q.

    >>> check_equilibrium(Game([[1, 0], [0, 1]]), [1, 0], ["1/2", "1/2"])
    <not an equilibrium: the column player gains 1/2 by playing 'c2'>
    """
    row = require_game(game).mixture("row", p, "p", floats)
    column = game.mixture("column", q, "q", floats)
    row_weights, column_weights = scaled(row)[0], scaled(column)[0]
    first = earnings_against(game.A, column_weights)
    second = earnings_against(game.own_payoffs("column"), row_weights)
    row_regret, column_regret, deviation = regrets(first, second, row_weights, column_weights)
    strict = deviation is None and len(first.best_replies) == len(second.best_replies) == 1
    return EquilibriumCheck(game, row, column, row_regret, column_regret, strict, deviation)


def regrets(
    first: Earnings, second: Earnings, row: Sequence[int], column: Sequence[int]
) -> tuple[Fraction, Fraction, Deviation | None]:
    """Of the players with these earnings and weights, and a deviation that gains the larger."""
    row_regret, column_regret = first.regret(row), second.regret(column)
    deviation = None
    if column_regret > row_regret:
        deviation = Deviation("column", second.best_replies[0], column_regret)
    elif row_regret:
        deviation = Deviation("row", first.best_replies[0], row_regret)
    return row_regret, column_regret, deviation
