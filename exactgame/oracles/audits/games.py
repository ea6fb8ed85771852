"""The audit of a claimed equilibrium, and of a claimed value."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame.certificates import Json
from exactgame.games.equilibrium import Deviation, check_equilibrium
from exactgame.games.game import Game, require_game
from exactgame.games.minimax import Minimax, minimax
from exactgame.numbers import Vector, brief, normalised, positive
from exactgame.oracles.audits.judging import (
    NEAR,
    Judgement,
    read_number,
    read_tolerance,
    read_weights,
)
from exactgame.oracles.audits.nearest import Profile, apart, nearest_equilibrium, nearest_optimum
from exactgame.oracles.audits.payoffs import earnings


@dataclass(frozen=True, repr=False)
class Audit(Judgement):
    """How far a pair of strategies is from equilibrium. `payoff` is the row player's under it."""

    game: Game
    tolerance: Fraction
    value: Fraction | None
    payoff: Fraction
    row_regret: Fraction
    column_regret: Fraction
    deviation: Deviation | None
    _weights: tuple[tuple[int, ...], tuple[int, ...]]

    _shown = ("holds", "payoff", "row_regret", "column_regret", "deviation", "tolerance")
    _labelled_by = "game"

    @property
    def regret(self) -> Fraction:
        """The most that either player gains by deviating alone."""
        return max(self.row_regret, self.column_regret)

    @cached_property
    def row(self) -> Vector:
        return normalised(self._weights[0])

    @cached_property
    def column(self) -> Vector:
        return normalised(self._weights[1])

    @cached_property
    def value_error(self) -> Fraction | None:
        """How far the claimed value is from the game's or, in a general-sum game, from `payoff`."""
        return None if self.value is None else abs(self.value - self._true_value)

    @cached_property
    def exact(self) -> Profile | None:
        """The nearest equilibrium, if it is within a hundredth of the answer's largest weight."""
        return self.nearest(NEAR * max(self.row + self.column))

    @property
    def distance(self) -> Fraction | None:
        """The largest difference between a weight of the answer and that of `exact`."""
        return None if self.exact is None else apart(self.exact, Profile(self.row, self.column))

    def nearest(self, radius: Any) -> Profile | None:
        """The nearest equilibrium, if no weight of it differs by more than `radius`."""
        radius = positive(radius, "radius", "decimal")
        answer = Profile(self.row, self.column)
        if not self.regret:
            return answer
        if self.game.constant_sum is None:
            return nearest_equilibrium(self.game, answer, radius)
        found = nearest_optimum(self.game, self._solved, answer)
        return found if apart(found, answer) <= radius else None

    @property
    def certificate(self) -> Json:
        """The proof of both regrets."""
        return check_equilibrium(self.game, self.row, self.column).certificate

    @cached_property
    def _solved(self) -> Minimax:
        return minimax(self.game)

    @property
    def _true_value(self) -> Fraction:
        if not self.regret or self.game.constant_sum is None:
            return self.payoff
        return self._solved.value

    def _faults(self) -> Iterator[str]:
        if (move := self.deviation) and move.gain > self.tolerance:
            labels = self.game.row_labels if move.player == "row" else self.game.column_labels
            label = labels[move.strategy]
            yield f"the {move.player} player gains {brief(move.gain)} by playing {label!r}"
        if self.value is None:
            return
        # The true value lies between these two, which mostly spares a solve.
        ends = self.payoff - self.column_regret, self.payoff + self.row_regret
        if all(abs(self.value - end) <= self.tolerance for end in ends):
            return
        if (error := abs(self.value - self._true_value)) > self.tolerance:
            truth = brief(self._true_value)
            yield f"the value is {truth}, not {brief(self.value)}: an error of {brief(error)}"

    def _measures(self) -> str:
        return f"regret {brief(self.regret)}"


def audit(game: Game, p: Any, q: Any, *, value: Any = None, tolerance: Any = None) -> Audit:
    """Judge the row mix p, the column mix q and, if given, the row player's value.

    Floats count at their binary value, and each mix is rescaled to sum to 1. The answer passes if
    the regret and the error in the value are at most `tolerance`; with none, it must be exact.

    >>> game = Game([[2, -1], [-1, 1]])
    >>> audit(game, [0.5, 0.5], [0.4, 0.6], tolerance=1e-9)
    <fails: the column player gains ~0.200000 by playing 'c2'>
    >>> print(*audit(game, [0.4, 0.6], [0.4, 0.6]).exact.row)
    2/5 3/5
    """
    rows, columns = require_game(game).shape
    bound = read_tolerance(tolerance)
    row, column = read_weights(p, "p", rows), read_weights(q, "q", columns)
    claimed = None if value is None else read_number(value, "value")
    first, second = earnings(game, row, column)
    payoff = first.of(row)
    row_regret, column_regret = first.best - payoff, second.best - second.of(column)
    deviation = None
    if column_regret > row_regret:
        deviation = Deviation("column", second.best_replies[0], column_regret)
    elif row_regret:
        deviation = Deviation("row", first.best_replies[0], row_regret)
    weights = tuple(row), tuple(column)
    return Audit(game, bound, claimed, payoff, row_regret, column_regret, deviation, weights)
