"""The drawn ranges of `exactgame.spaces` as Hypothesis strategies that need no other value.

A size is a number or a pair (least, most), both included.
"""

from typing import Any, NamedTuple

from hypothesis.strategies import SearchStrategy

from exactgame import spaces
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.games.game import Game, require_game
from exactgame.learning.histories.history import History
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.pair import Order
from exactgame.lp.program import Program
from exactgame.matrices import Matrix
from exactgame.numbers import Vector
from exactgame.spaces.settings import read_span

_SIZE = (1, 4)
_ROUNDS = (0, 10)
# Each is exactly a double, so that a floating-point solver sees the same problem.
_DOUBLES = (*range(-4, 10), "1/2", "-1/2", "1/4")


class Play(NamedTuple):
    """The arguments of `check_history`, in their order."""

    game: Game
    row: Learner
    column: Learner
    history: History


def games(
    rows: Any = _SIZE, columns: Any = _SIZE, values: Any = _DOUBLES, *, zero_sum: bool | None = None
) -> SearchStrategy[Game]:
    """Games with payoffs among `values`: zero-sum, general-sum, or by default both."""
    return spaces.games(rows, columns, values, zero_sum=zero_sum).strategy()


def payoffs(
    rows: Any = _SIZE, columns: Any = _SIZE, values: Any = _DOUBLES
) -> SearchStrategy[Matrix]:
    """One player's payoff matrices."""
    return spaces.payoffs(rows, columns, values).strategy()


def mixed_strategies(size: Any = _SIZE, **settings: Any) -> SearchStrategy[Vector]:
    """Probability vectors, with the settings of `spaces.strategies`: `weights` and `interior`."""
    return spaces.strategies(read_span(size, "size"), **settings).strategy()


def credal_sets(outcomes: Any = _SIZE, **settings: Any) -> SearchStrategy[CredalSet]:
    """With the settings of `spaces.credal_sets`: `points`, `weights`, `interior` and `vacuous`."""
    return spaces.credal_sets(read_span(outcomes, "outcomes"), **settings).strategy()


def learners(
    outcomes: Any = _SIZE, *, precise: bool = False, **settings: Any
) -> SearchStrategy[Learner]:
    """Dirichlet learners whose opponent has so many strategies.

    The settings are those of `spaces.learners`: `rule`, `strength` and `admissible`.
    """
    span = read_span(outcomes, "outcomes")
    prior = spaces.beliefs(span, interior=True) if precise else spaces.credal_sets(span)
    return spaces.learners("row", prior=prior, **settings).strategy()


def compatible_histories(
    game: Game, row: Any, column: Any, rounds: Any = _ROUNDS, *, order: Order = "simultaneous"
) -> SearchStrategy[History]:
    """Histories that these two learners can play."""
    space = spaces.histories(rounds, compatible=True, order=order)
    return space.strategy(game=require_game(game), row=row, column=column)


def plays(
    rows: Any = (1, 3),
    columns: Any = (1, 3),
    values: Any = _DOUBLES,
    *,
    rounds: Any = _ROUNDS,
    zero_sum: bool | None = None,
    order: Order = "simultaneous",
    **settings: Any,
) -> SearchStrategy[Play]:
    """A game, two learners with the settings of `learners`, and a history compatible with them."""
    return spaces.instances(
        game=spaces.games(rows, columns, values, zero_sum=zero_sum),
        row=spaces.learners("row", **settings),
        column=spaces.learners("column", **settings),
        history=spaces.histories(rounds, compatible=True, order=order),
    ).map(lambda drawn: Play(**drawn))


def programs(
    rows: Any = (0, 4), columns: Any = _SIZE, values: Any = _DOUBLES
) -> SearchStrategy[Program]:
    """Linear programs with rows and bounds of every kind. Many are infeasible or unbounded."""
    return spaces.programs(rows, columns, values).strategy()
