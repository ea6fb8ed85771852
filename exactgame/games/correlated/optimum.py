"""The correlated equilibrium, or the coarse one, that is best for a linear objective."""

from dataclasses import dataclass, field
from fractions import Fraction
from operator import add
from typing import Any, NamedTuple

from exactgame import budget
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.correlated.check import expectation
from exactgame.games.correlated.profiles import as_table, read_profiles
from exactgame.games.correlated.program import Prices, Start, best_distribution, require_program
from exactgame.games.game import Game, require_game
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, describe, flag, numeral, numerals, require_floats
from exactgame.records import Record

OBJECTIVES = {
    "welfare": "sum of payoffs",
    "row": "payoff of the row player",
    "column": "payoff of the column player",
}


class Goal(NamedTuple):
    """`objective` is one of the `OBJECTIVES`, or a coefficient for each profile."""

    objective: str | Matrix
    maximise: bool

    def table(self, game: Game) -> Matrix:
        if isinstance(self.objective, Matrix):
            return self.objective
        if self.objective == "welfare":
            return Matrix.of([list(map(add, a, b)) for a, b in zip(game.A, game.B)])
        return game.A if self.objective == "row" else game.B

    def in_words(self) -> str:
        name = OBJECTIVES[self.objective] if isinstance(self.objective, str) else "objective"
        return f"{'greatest' if self.maximise else 'least'} expected {name}"


def read_goal(game: Game, maximize: Any, minimize: Any, floats: Floats) -> Goal:
    """With neither, welfare is maximised."""
    require_floats(floats)
    if maximize is not None and minimize is not None:
        raise InputError.at("minimize", "there is an objective to maximize too", "give only one")
    place, given = ("maximize", maximize) if minimize is None else ("minimize", minimize)
    if given is None:
        given = "welfare"
    elif not isinstance(given, str):
        given = as_table(game, read_profiles(game, given, place, floats))
    elif given not in OBJECTIVES:
        remedy = 'use "welfare", "row", "column", or a coefficient for each profile'
        raise InputError.at(place, f"{describe(given)} is unknown", remedy)
    return Goal(given, minimize is None)


@dataclass(frozen=True, repr=False)
class CorrelatedEquilibrium(Record):
    """`distribution[r][c]` is the chance of a profile, and `value` the optimum of the objective.

    Other distributions may attain it too. `row_payoff` and `column_payoff` are under this one.
    """

    game: Game
    coarse: bool
    goal: Goal
    distribution: Matrix
    value: Fraction
    _prices: tuple[Prices, Prices] = field(compare=False)

    _shown = ("value", "distribution", "coarse")
    _labelled_by = "game"

    @property
    def row_payoff(self) -> Fraction:
        return expectation(self.game.A, self.distribution)

    @property
    def column_payoff(self) -> Fraction:
        return expectation(self.game.B, self.distribution)

    def to_pandas(self, dtype: Any = object) -> Any:
        """The distribution as a frame with the game's labels: fractions, or `dtype=float`."""
        labels = self.game.row_labels, self.game.column_labels
        return self.distribution.with_labels(*labels).to_pandas(dtype)

    @property
    def certificate(self) -> Json:
        objective, maximise = self.goal
        problem = {
            "game": self.game.to_json(),
            "coarse": self.coarse,
            "direction": "maximise" if maximise else "minimise",
            "objective": objective if isinstance(objective, str) else objective.to_json(),
        }
        claim = {"distribution": self.distribution.to_json(), "value": numeral(self.value)}
        row, column = (list(map(numerals, prices)) for prices in self._prices)
        return certificate("correlated", problem, claim, {"row": row, "column": column})


def correlated_equilibrium(
    game: Game,
    maximize: Any = None,
    coarse: bool = False,
    *,
    minimize: Any = None,
    floats: Floats = None,
    time_limit: Any = None,
) -> CorrelatedEquilibrium:
    """The correlated equilibrium, or the `coarse` one, with the best expected objective.

    Either `maximize` or `minimize` is "welfare" (the sum of the payoffs), "row", "column", or a
    coefficient for each profile, given as a distribution is. By default welfare is maximised.

    >>> correlated_equilibrium(Game([[6, 2], [7, 0]], symmetric=True)).value
    Fraction(21, 2)
    """
    require_program(require_game(game), flag(coarse, "coarse"))  # before the objective is read
    with budget.time_limit(time_limit):
        return optimise(game, read_goal(game, maximize, minimize, floats), coarse)


def optimise(game: Game, goal: Goal, coarse: bool, start: Start = "auto") -> CorrelatedEquilibrium:
    """From a "cold" start, floating point has no say in which optimum is found."""
    require_program(game, coarse)
    budget.checkpoint("pivots", 0)
    table = goal.table(game)
    weights, row, column = best_distribution(
        game, table if goal.maximise else -table, coarse, start
    )
    joint = as_table(game, weights)
    return CorrelatedEquilibrium(
        game, coarse, goal, joint, expectation(table, joint), (row, column)
    )
