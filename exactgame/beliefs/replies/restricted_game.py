"""A matrix game whose column player may use only weights w with C w >= 0.

Every question about a credal set comes down to this game: the columns are the set's points.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from exactgame.beliefs.sets.intervals import Intervals
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.numbers import dot
from exactgame.polytopes.cones import extreme_rays, units

Rows: TypeAlias = Sequence[Sequence[int]]

# From this many payoffs on, exact pivots cost more than a fresh solve that floats guide.
LARGE = 1000


def is_large(table: Rows, constraints: Rows = ()) -> bool:
    return (len(table) + len(constraints)) * len(table[0]) >= LARGE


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
    if isinstance(constraints, Intervals):
        return _solve_within_intervals(rows, constraints)
    # With positive payoffs, y = w / value is the largest y with G y <= 1 in the cone C y >= 0.
    lift = 1 - min(map(min, rows))
    program = [[payoff + lift for payoff in row] for row in rows]
    program += [[-entry for entry in constraint] for constraint in constraints]
    optimum = maximize([1] * len(rows[0]), program, [1] * len(rows) + [0] * len(constraints))
    assert isinstance(optimum, Optimum)
    plan = Plan(optimum.dual[: len(rows)], optimum.dual[len(rows) :])
    return Solution(optimum.denominator - lift * optimum.value, optimum.value, plan, optimum.primal)


def _solve_within_intervals(rows: Rows, intervals: Intervals) -> Solution:
    """The program finds the strategy; its value and multipliers then follow greedily."""
    weights: Sequence[int] = [1]
    belief = None
    if len(rows) > 1:
        top = max(map(max, rows))
        shortfalls = [[payoff - top for payoff in row] for row in rows]
        _, _, belief, weights = furthest_belief(shortfalls, [1] * len(rows), intervals)
    used = [(weight, row) for weight, row in zip(weights, rows) if weight]
    shares = [weight for weight, _ in used]
    gamble = [dot(shares, column) for column in zip(*(row for _, row in used))]
    worst, _ = intervals.worst(gamble)
    plan = Plan([intervals.scale * weight for weight in weights], intervals.multipliers(gamble))
    return Solution(dot(gamble, worst), sum(plan.weights), plan, belief or worst)


def local_game(rows: Rows, constraints: Rows, belief: Sequence[int]) -> tuple[Rows, list[int]]:
    """A game without constraints that has the same optimal rows, and its opponent's optimum.

    A strategy is optimal exactly when it is best at the capping belief and that belief is its
    worst: when no direction that leads from there into the set lowers its payoff. So the columns
    are the belief, and a step from it in each direction that generates the others.
    """
    size = len(belief)
    walls = [wall for wall in [*units(size), *constraints] if not dot(wall, belief)]
    rays, lines = extreme_rays(walls, [[1] * size], dimension=size)
    balanced = [[0] * size, *lines, *([-x for x in line] for line in lines)]
    steps = [[(k, x) for k, x in enumerate(step) if x] for step in [*balanced, *rays]]
    table = []
    for row in rows:
        there = dot(row, belief)
        table.append([there + sum(row[k] * x for k, x in step) for step in steps])
    return table, [1] * len(balanced) + [0] * len(rays)


class Reach(NamedTuple):
    """k = reach / denominator is attained at `belief`, whose weights sum to the denominator."""

    reach: int
    denominator: int
    belief: Sequence[int]
    duals: Sequence[int]


def furthest_belief(rows: Rows, rates: Sequence[int], constraints: Rows) -> Reach:
    """The greatest k with `row . w + k * rate <= 0` in every row, over the allowed beliefs w.

    Some k >= 0 must be possible, and some rate positive.
    """
    size = len(rows[0])
    program = [[1] * size + [0], *([*row, rate] for row, rate in zip(rows, rates))]
    if isinstance(constraints, Intervals):
        # In x = scale * w - floor, lower bounds need no row and upper bounds a row of one entry.
        floor, scale = constraints.floor, constraints.scale
        caps = [(j, room) for j, room in enumerate(constraints.room) if room < constraints.slack]
        program += [[0] * j + [1] + [0] * (size - j) for j, _ in caps]
        sides = [constraints.slack, *(-dot(row, floor) for row in rows), *(r for _, r in caps)]
    else:
        floor, scale = [0] * size, 1
        program += [[-entry for entry in row] + [0] for row in constraints]
        sides = [1] + [0] * (len(program) - 1)
    optimum = maximize([0] * size + [1], program, sides, 1)
    assert isinstance(optimum, Optimum)
    belief = [x + optimum.denominator * low for x, low in zip(optimum.primal, floor)]
    duals = optimum.dual[1 : len(rows) + 1]
    return Reach(optimum.value, optimum.denominator * scale, belief, duals)
