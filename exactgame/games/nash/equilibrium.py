"""Whether a pair of mixed strategies is a Nash equilibrium."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any, NamedTuple

from exactgame.certificates import Json, certificate
from exactgame.games.game import Game, Player, require_game
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, dot, numeral, numerals, scaled, show
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Deviation(Record):
    """A player gains `gain` by switching to the pure strategy with index `strategy`."""

    player: Player
    strategy: int
    gain: Fraction


@dataclass(frozen=True, repr=False)
class EquilibriumCheck(Record):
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

    def __bool__(self) -> bool:
        return self.holds

    def _sentence(self) -> str:
        if (move := self.deviation) is None:
            return "a strict equilibrium" if self.strict else "an equilibrium, not strict"
        labels = self.game.row_labels if move.player == "row" else self.game.column_labels
        return (
            f"not an equilibrium: the {move.player} player gains {show(move.gain)} "
            f"by playing {labels[move.strategy]!r}"
        )


def check_equilibrium(game: Game, p: Any, q: Any, *, floats: Floats = None) -> EquilibriumCheck:
    """Decide whether neither player gains by deviating from the row mix p and the column mix q.

    >>> check_equilibrium(Game([[1, 0], [0, 1]]), [1, 0], ["1/2", "1/2"])
    <not an equilibrium: the column player gains 1/2 by playing 'c2'>
    """
    row = require_game(game).mixture("row", p, "p", floats)
    column = game.mixture("column", q, "q", floats)
    row_mix, column_mix = scaled(row), scaled(column)
    first = _best_replies(game.own_payoffs("row"), row_mix, column_mix)
    second = _best_replies(game.own_payoffs("column"), column_mix, row_mix)
    deviation = None
    if second.regret > first.regret:
        deviation = Deviation("column", second.lowest, second.regret)
    elif first.regret:
        deviation = Deviation("row", first.lowest, first.regret)
    strict = deviation is None and first.unique and second.unique
    return EquilibriumCheck(game, row, column, first.regret, second.regret, strict, deviation)


class _BestReplies(NamedTuple):
    lowest: int
    unique: bool
    regret: Fraction


def _best_replies(
    U: Matrix, own: tuple[list[int], int], opposing: tuple[list[int], int]
) -> _BestReplies:
    """Each strategy is given as integer weights and their sum."""
    (weights, total), (belief, belief_total) = own, opposing
    used = list(filter(None, belief))
    rows = map(U.scaled_row, range(len(U)))
    sums, scales = zip(*[(dot(compress(row, belief), used), scale) for row, scale in rows])
    payoffs: Sequence[int | Fraction] = sums
    scale = scales[0]
    if len(set(scales)) > 1:
        payoffs, scale = list(map(Fraction, sums, scales)), 1
    best = max(payoffs)
    shortfall = best * total - sum(map(mul, weights, payoffs))
    regret = Fraction(shortfall, total * belief_total * scale)
    return _BestReplies(payoffs.index(best), payoffs.count(best) == 1, regret)
