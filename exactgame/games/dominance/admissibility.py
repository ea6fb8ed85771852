"""Admissibility: whether any mixed strategy weakly dominates a given one.

A strategy is admissible exactly when it is a best reply to a strictly positive belief (Arrow,
Barankin and Blackwell, "Admissible Points of Convex Sets"), so only its support matters.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.certificates import Json, certificate
from exactgame.games.labelled import LabelledResult, TrueIfHolds, row_mixture
from exactgame.games.tables import read_payoffs
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import (
    ZERO,
    Floats,
    Vector,
    coprime,
    dot,
    normalised,
    numeral,
    numerals,
    readable,
    scaled,
)


class Supported(NamedTuple):
    """Strictly positive weights on the columns, at which every row of the support is best."""

    belief: list[int]


class Dominated(NamedTuple):
    """Weights on all rows: `mixture` lies within the support, and `by` weakly dominates it."""

    mixture: list[int]
    by: list[int]


def decide_support(U: Rows, support: Sequence[int]) -> Supported | Dominated:
    """Whether the strategies with this non-empty support are admissible. Weights are unnormalised.

    >>> U = [[3, 0], [0, 3], [2, 2]]
    >>> decide_support(U, [2])
    Supported(belief=[1, 1])
    >>> decide_support(U, [0, 1])
    Dominated(mixture=[1, 1, 0], by=[0, 0, 1])
    """
    if belief := _evident_belief(U, support):
        return Supported(belief)
    mixture = [0] * len(U)
    for a in support:
        mixture[a] = 1
    slack, by, belief = _greatest_improvement(U, mixture)
    return Dominated(mixture, by) if slack else Supported(belief)


def _evident_belief(U: Rows, support: Sequence[int]) -> list[int] | None:
    """The uniform belief, or for one row a belief that leans on one column, if either serves."""
    totals = list(map(sum, U))
    belief, best = [1] * len(U[0]), max(totals)
    if all(totals[a] == best for a in support):
        return belief
    if len(support) == 1:
        row, total = U[support[0]], totals[support[0]]
        ahead = [rival for rival, rival_total in zip(U, totals) if rival_total > total]
        for j, column in enumerate(zip(*U)):
            if row[j] == max(column) and all(rival[j] < row[j] for rival in ahead):
                # The row leads each of those by at least 1 here, and trails by at most this in all.
                belief[j] += best - total
                return belief
    return None


def _greatest_improvement(U: Rows, weights: list[int]) -> tuple[Fraction, list[int], list[int]]:
    """The maximum of sum(tU - pU) over mixed t with tU >= pU, for p proportional to `weights`.

    With it come multiples of a t that attains it, if it is positive, and of a belief: 1 plus the
    duals of tU >= pU. At that vector no row beats p by more than the maximum.

    With the constraints made homogeneous, sum(t) <= 1 suffices and t = 0 is a feasible start.
    """
    size = sum(weights)
    shortfalls = []
    for column in zip(*U):
        payoff = dot(weights, column)
        shortfalls.append([payoff - size * entry for entry in column])
    gains = [-sum(row) for row in zip(*shortfalls)]
    optimum = maximize(gains, [*shortfalls, [1] * len(U)], [0] * len(shortfalls) + [1])
    assert isinstance(optimum, Optimum)
    belief = [optimum.denominator + price for price in optimum.dual[:-1]]
    slack = Fraction(optimum.value, optimum.denominator * size)
    return slack, coprime(optimum.primal), coprime(belief)


@dataclass(frozen=True, repr=False)
class AdmissibilityCheck(LabelledResult, TrueIfHolds):
    """Whether a strategy p is admissible; true in an `if` exactly when it is.

    `slack` is the largest sum over the columns of tU - pU for mixed t with tU >= pU. If it is 0,
    p is best at the strictly positive `belief`. Otherwise `dominating` is a t that attains it,
    and so is itself admissible.
    """

    payoffs: Matrix
    strategy: Vector
    slack: Fraction
    dominating: Vector | None
    _bounding_belief: Vector

    _shown = ("holds", "strategy", "belief", "dominating", "slack")
    _labelled_by = "payoffs"

    @property
    def holds(self) -> bool:
        return self.dominating is None

    @property
    def belief(self) -> Vector | None:
        return self._bounding_belief if self.holds else None

    @property
    def certificate(self) -> Json:
        evidence = {"belief": numerals(self._bounding_belief)}
        if self.dominating is not None:
            evidence["dominating"] = numerals(self.dominating)
        return certificate(
            "admissibility",
            {"U": self.payoffs.to_json(), "strategy": numerals(self.strategy)},
            {"admissible": self.holds, "slack": numeral(self.slack)},
            evidence,
        )

    def _sentence(self) -> str:
        if self.dominating is None:
            return f"admissible: best at the belief {self._sketch('belief', self.belief)}"
        by = self._sketch("dominating", self.dominating)
        return f"dominated by {by}, with slack {readable(self.slack)}"


def check_admissible(U: Any, p: Any, *, floats: Floats = None) -> AdmissibilityCheck:
    """Decide whether no mixed strategy is as good as p in every column of U and better in one.

    >>> check_admissible([[3, 0], [0, 3], [2, 2]], ["1/2", "1/2", 0])
    <dominated by (0, 0, 1), with slack 1>
    """
    payoffs = read_payoffs(U, "U", floats)
    strategy = row_mixture(payoffs, p, "p", floats)
    rows, weights = payoffs.integers, scaled(strategy)[0]
    support = [a for a, weight in enumerate(weights) if weight]
    if belief := _evident_belief(rows, support):
        return AdmissibilityCheck(payoffs, strategy, ZERO, None, normalised(belief))
    slack, by, belief = _greatest_improvement(rows, weights)
    slack, dominating = slack / payoffs.scale, normalised(by) if slack else None
    return AdmissibilityCheck(payoffs, strategy, slack, dominating, normalised(belief))
