"""A matrix game whose column player may use only weights w with C w >= 0.

Every question about a credal set comes down to this game: the columns are the set's points.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from exactgame.lp.dense import Optimum, maximize
from exactgame.lp.matrix_game import solve_matrix_game

Rows: TypeAlias = Sequence[Sequence[int]]


class Plan(NamedTuple):
    """A mixed strategy p and multipliers m >= 0, both to be divided by the sum of the weights.

    Since C w >= 0, the strategy earns at least the least entry of p G - m C at every allowed w.
    """

    weights: Sequence[int]
    multipliers: Sequence[int] = ()

    @property
    def support(self) -> tuple[int, ...]:
        return tuple([row for row, weight in enumerate(self.weights) if weight])


class Solution(NamedTuple):
    """`plan` secures value / denominator, and at `belief` (unnormalised) no row earns more."""

    value: int
    denominator: int
    plan: Plan
    belief: Sequence[int]


def solve_restricted_game(rows: Rows, constraints: Rows) -> Solution:
    """The constraints must allow some weights."""
    if not constraints:
        saddle = solve_matrix_game(rows)
        return Solution(saddle.value, saddle.denominator, Plan(saddle.row), saddle.column)
    # With positive payoffs, y = w / value is the largest y with G y <= 1 in the cone C y >= 0.
    lift = 1 - min(map(min, rows))
    program = [[payoff + lift for payoff in row] for row in rows]
    program += [[-entry for entry in constraint] for constraint in constraints]
    optimum = maximize([1] * len(rows[0]), program, [1] * len(rows) + [0] * len(constraints))
    assert isinstance(optimum, Optimum)
    plan = Plan(optimum.dual[: len(rows)], optimum.dual[len(rows) :])
    return Solution(optimum.denominator - lift * optimum.value, optimum.value, plan, optimum.primal)
