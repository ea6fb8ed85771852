"""Conditions and terms of one decision. U is a player's own payoffs, and M lists a hull's points.

A strategy p may be a vector of terms, or the index or label of a move.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Any

from exactgame.beliefs.replies.best_replies import best_replies, maximal_strategies
from exactgame.beliefs.replies.maximin import maximin as numeric_maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.dominance.dominated import check_dominated
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax
from exactgame.numbers import flag
from exactgame.prover.theorems import Syntax
from exactgame.symbolic.vocabulary.arguments import (
    against,
    is_mixture,
    read_hull,
    read_payoffs,
    terms,
)
from exactgame.symbolic.vocabulary.base import Condition, Defined, Writer


def mixture(p: Any) -> Any:
    """The entries are not negative, and sum to 1."""
    return Mixture(terms(p, "p"))


def in_hull(x: Any, points: Any) -> Any:
    """x is a mixture of the points, which need not be beliefs."""
    hull = read_hull(points, "points")
    return InHull(against(x, hull, "x"), hull.points)


def admissible(U: Any, p: Any) -> Any:
    """p is a mixture, and no mixture weakly dominates it."""
    return Admissible(*_strategy(U, p))


def dominated(U: Any, p: Any, strict: bool = True) -> Any:
    """p is a mixture, and another dominates it: strictly or, if not `strict`, weakly."""
    return (StrictlyDominated if flag(strict, "strict") else WeaklyDominated)(*_strategy(U, p))


def optimal_strategy(U: Any, p: Any) -> Any:
    """p is a mixture that guarantees the most, whatever the opponent does."""
    return OptimalStrategy(*_strategy(U, p))


def best_reply(U: Any, p: Any, M: Any) -> Any:
    """p is a best reply to some belief in the hull of M. That is also called E-admissible."""
    return BestReply(*_decision(U, p, M))


def maximal(U: Any, p: Any, M: Any) -> Any:
    """p is admissible, and no mixture pays more throughout M. At one point: a Bayes strategy."""
    return Maximal(*_decision(U, p, M))


def maximin(U: Any, p: Any, M: Any) -> Any:
    """No mixture has a greater least payoff over M than p, which need not be admissible."""
    return Maximin(*_decision(U, p, M))


def payoff(U: Any, p: Any, q: Any) -> Any:
    """The term pUq: what p pays against q."""
    rows, own, opposing = read_payoffs(U)
    belief = opposing.strategy(q, "q")
    return expectation(own.strategy(p, "p"), [expectation(row, belief) for row in rows])


def lower_prevision(gamble: Any, M: Any) -> Any:
    """The least expectation of the gamble at a point of M, as a term."""
    hull = read_hull(M, "M")
    return LowerPrevision(against(gamble, hull, "gamble"), hull.points)


def upper_prevision(gamble: Any, M: Any) -> Any:
    """The greatest expectation of the gamble at a point of M, as a term."""
    hull = read_hull(M, "M")
    return UpperPrevision(against(gamble, hull, "gamble"), hull.points)


def maximin_value(U: Any, M: Any) -> Any:
    """The most that a mixture can secure at every point of M, as a term."""
    rows, _, opposing = read_payoffs(U)
    return MaximinValue(rows, opposing.points(read_hull(M, "M"), "M"))


def expectation(gamble: Sequence[Any], weights: Sequence[Any]) -> Any:
    return sum(map(mul, gamble, weights))


def at_points(U: Any, points: Any) -> list[list[Any]]:
    return [[expectation(row, point) for point in points] for row in U]


def value_of(table: Any) -> Fraction:
    return minimax(Game(table)).value


def least_payoff(table: Any, p: Sequence[Fraction]) -> Any:
    return min(expectation(column, p) for column in zip(*table))


def _strategy(U: Any, p: Any) -> tuple[Any, Any]:
    rows, own, _ = read_payoffs(U)
    return rows, own.strategy(p, "p")


def _decision(U: Any, p: Any, M: Any) -> tuple[Any, Any, Any]:
    rows, own, opposing = read_payoffs(U)
    return rows, own.strategy(p, "p"), opposing.points(read_hull(M, "M"), "M")


class Mixture(Condition):
    operator = "mixture"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        return is_mixture(*arguments)


class InHull(Condition):
    operator = "in_hull"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        """The value of this game is minus the distance from x to the hull."""
        x, points = arguments
        gaps = [[s * (a - b) for a, b in zip(point, x) for s in (1, -1)] for point in points]
        return value_of(gaps) == 0


class _OfStrategy(Condition):
    """Its arguments are U, p and perhaps M."""

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        U, p, *hull = arguments
        points = hull[0] if hull else ()
        if not all(map(is_mixture, (p, *points))):
            return False
        return bool(cls.check(U, p, CredalSet(points) if hull else CredalSet.vacuous(len(U[0]))))

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        raise NotImplementedError


class Admissible(_OfStrategy):
    operator = "admissible"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        return check_admissible(U, p)


class StrictlyDominated(_OfStrategy):
    operator = "strictly_dominated"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        return check_dominated(U, p)


class WeaklyDominated(_OfStrategy):
    operator = "weakly_dominated"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        return check_dominated(U, p, strict=False)


class BestReply(_OfStrategy):
    operator = "best_reply"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        return p in best_replies(U, M)


class Maximal(_OfStrategy):
    operator = "maximal"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        return p in maximal_strategies(U, M)


class Maximin(_OfStrategy):
    operator = "maximin"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        gamble = [expectation(column, p) for column in zip(*U)]
        return M.lower(gamble) == numeric_maximin(U, M).value


class OptimalStrategy(_OfStrategy):
    operator = "optimal_strategy"

    @staticmethod
    def check(U: Any, p: Any, M: CredalSet) -> object:
        return least_payoff(U, p) == value_of(U)


class LowerPrevision(Defined):
    operator = "lower_prevision"
    extreme: Any = min

    @classmethod
    def computed(cls, arguments: tuple[Any, ...]) -> Fraction:
        gamble, points = arguments
        return Fraction(cls.extreme(at_points([gamble], points)[0]))

    def definition(self, writer: Writer) -> Syntax:
        gamble, points = self.args
        return [self.extreme.__name__, *map(writer.term, at_points([gamble], points)[0])]


class UpperPrevision(LowerPrevision):
    operator = "upper_prevision"
    extreme = max


class MaximinValue(Defined):
    operator = "maximin_value"

    @classmethod
    def computed(cls, arguments: tuple[Any, ...]) -> Fraction:
        return value_of(at_points(*arguments))

    def definition(self, writer: Writer) -> Syntax:
        return ["value", writer.matrix(at_points(*self.args))]
