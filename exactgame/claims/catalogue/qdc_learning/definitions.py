"""Each learner's side of a repeated game, by the definitions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.definitions import earnings
from exactgame.games.game import Game
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.learner import Learner
from exactgame.learning.statistics import counts_at
from exactgame.learning.theorems.results import BoundCheck
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Vector

# The share of a bound that a claim allows. A smaller one asks whether the bound is tight.
WHOLE = Fraction(1)


@dataclass(frozen=True)
class PlayerView:
    """A learner with its own payoffs U, after it has seen the opposing `counts`."""

    U: Matrix
    learner: Learner
    counts: Sequence[int]

    @property
    def beliefs(self) -> CredalSet:
        return self.learner.model.update(self.counts).credal_set


def player_views(game: Game, row: Learner, column: Learner, history: History) -> list[PlayerView]:
    rows, columns = counts_at(game.shape, history, history.rounds)
    return [PlayerView(game.A, row, columns), PlayerView(game.own_payoffs("column"), column, rows)]


def followed_by(history: History, profile: Profile, rounds: int = 1) -> History:
    return History.from_runs([*history.runs, (profile, rounds)])


def regret(U: Matrix, move: int, q: Vector) -> Fraction:
    """What the move earns less than the best one against q."""
    earned = earnings(U, q)
    return max(earned) - earned[move]


def spread(U: Matrix, points: Iterable[Vector]) -> Fraction:
    """D: the most by which the lead of one move over another differs between two of the points."""
    table = [earnings(U, q) for q in points]
    changes = ([x - y for x, y in zip(first, second)] for first, second in combinations(table, 2))
    return max((max(change) - min(change) for change in changes), default=ZERO)


def deviation_losses(game: Game, profile: Profile) -> list[Fraction]:
    """What each pure deviation from the profile costs the player who makes it."""
    row, column = profile
    by_row = [game.A[row][column] - payoffs[column] for a, payoffs in enumerate(game.A) if a != row]
    by_column = [game.B[row][column] - x for j, x in enumerate(game.B[row]) if j != column]
    return by_row + by_column


def is_equilibrium(game: Game, profile: Profile) -> bool:
    return all(loss >= 0 for loss in deviation_losses(game, profile))


def is_strict(game: Game, profile: Profile) -> bool:
    return all(loss > 0 for loss in deviation_losses(game, profile))


def within(check: BoundCheck, share: Fraction) -> BoundCheck | bool:
    """The check, with each of its bounds cut to this share."""
    return check and all(r.actual <= share * r.bound for r in check.readings)
