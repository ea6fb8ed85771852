"""The value and optimal strategies of a constant-sum game, and security levels in any game."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from exactgame.certificates import Json, bundle, certificate
from exactgame.errors import InputError
from exactgame.games.constant_sum import require_constant_sum
from exactgame.games.game import PLAYERS, Game, Player, require_game
from exactgame.games.labelled import LabelledResult, default_labels
from exactgame.lp.matrix_games.solve import is_small, solve_matrix_game
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, describe, numeral, numerals, unscaled
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels


@dataclass(frozen=True, repr=False)
class Minimax(LabelledResult):
    """`row` earns at least `value` from `payoffs`, and `column` concedes at most that."""

    value: Fraction
    row: Vector
    column: Vector
    payoffs: Matrix = field(repr=False)
    # The game, and the player whose strategies are the rows of `payoffs`.
    _posed_by: tuple[Game, Player] | None = field(default=None, repr=False, compare=False)

    @property
    def certificate(self) -> Json:
        claim = {
            "value": numeral(self.value),
            "row": numerals(self.row),
            "column": numerals(self.column),
        }
        return certificate("minimax", {"A": self.payoffs.to_json()}, claim, {})

    def to_pandas(self, dtype: Any = object) -> Any:
        """The weights as a Series by player and strategy: fractions, or `dtype=float`."""
        from exactgame.display import frames

        height, width = self.payoffs.shape
        rows, columns = self._labels() or (None, None)
        index = frames.strategy_index(
            rows or default_labels("row", height), columns or default_labels("column", width)
        )
        return frames.series((*self.row, *self.column), index, "weight", dtype)

    def _labels(self) -> "AxisLabels | None":
        if self._posed_by is None:
            return None
        game, player = self._posed_by
        rows, columns = game.row_labels, game.column_labels
        return (rows, columns) if player == "row" else (columns, rows)


@dataclass(frozen=True, repr=False)
class SecurityLevels(Record):
    """What each player can guarantee, on that player's own payoffs.

    In both results `.row` is the player's own safe strategy, and `.column` is the opposing
    strategy that holds the player to `.value`.
    """

    row: Minimax
    column: Minimax

    @property
    def certificate(self) -> Json:
        return bundle([self.row.certificate, self.column.certificate])


def minimax(game: Game, *, select: Literal["any", "even"] = "any") -> Minimax:
    """The row player's value in a constant-sum game, and an optimal strategy for each player.

    With `select="even"` each is the optimal strategy whose weights, sorted from the least, are
    lexicographically greatest. The certificate proves them optimal, and no more.

    >>> minimax(Game([[1, 0], [1, 0], [0, 1]]), select="even").row
    (Fraction(1, 4), Fraction(1, 4), Fraction(1, 2))
    >>> minimax(Game([[2, -1], [-1, 1]]))
    Minimax(value=1/5, row=(2/5, 3/5), column=(2/5, 3/5))
    """
    if not isinstance(select, str) or select not in ("any", "even"):
        raise InputError.at("select", f"{describe(select)} is unknown", 'use "any" or "even"')
    require_constant_sum(
        require_game(game),
        "the game has no minimax value; security_levels(game) gives what each player can guarantee",
    )
    solution = _solve(game.A, game, "row")
    if select == "any":
        return solution
    from exactgame.games.zero_sum.even import even_strategies

    row, column = even_strategies(solution.payoffs, solution.row, solution.column)
    return replace(solution, row=row, column=column)


def security_levels(game: Game) -> SecurityLevels:
    """The most that each player can guarantee, whatever the other does.

    >>> security_levels(Game([[3, 0], [0, 2]], [[1, 0], [0, 3]])).column
    Minimax(value=3/4, row=(3/4, 1/4), column=(3/4, 1/4))
    """
    require_game(game)
    return SecurityLevels(*(_solve(game.own_payoffs(player), game, player) for player in PLAYERS))


def _solve(payoffs: Matrix, game: Game, player: Player) -> Minimax:
    scale, array = payoffs.short_scale, payoffs.doubles if payoffs.array is None else payoffs.array
    if scale is None:
        scale = 1
        saddle = solve_matrix_game(*zip(*map(payoffs.scaled_row, range(len(payoffs)))))
    elif array is None or is_small(
        *payoffs.shape, (payoffs.scaled_row(i)[0] for i in range(len(payoffs)))
    ):
        saddle = solve_matrix_game(payoffs.integers)
    else:
        from exactgame.lp.matrix_games.large_game import solve_large_game

        saddle = solve_large_game(array)
    value, row, column, denominator = saddle
    numbers, height = unscaled([value, *row, *column], denominator), len(row)
    return Minimax(
        numbers[0] if scale == 1 else Fraction(value, denominator * scale),
        numbers[1 : height + 1],
        numbers[height + 1 :],
        payoffs,
        (game, player),
    )
