"""Maximin strategies under a credal set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame.beliefs.replies.decision_problem import DecisionProblem, UpdatedProblem
from exactgame.beliefs.replies.evidence import belief_json, multipliers_json, positive_belief_json
from exactgame.beliefs.replies.labelled import Labelled
from exactgame.beliefs.replies.maximin_set import admissible_optimum
from exactgame.beliefs.sets.constraints import Plan
from exactgame.certificates import Json
from exactgame.games.dominance.admissibility import Supported
from exactgame.games.zero_sum.optimal_face import optimal_face
from exactgame.matrix_input import Rows
from exactgame.numbers import Floats, Vector, dot, normalised, numeral, numerals
from exactgame.polytopes.cones import extreme_rays, units


@dataclass(frozen=True, repr=False)
class Maximin(Labelled):
    """The admissible `strategy` secures `value` throughout the set; at `belief` none earns more."""

    value: Fraction
    strategy: Vector
    belief: Vector
    _problem: UpdatedProblem = field(repr=False, compare=False)
    _plan: Plan = field(repr=False, compare=False)

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        """All vertices of the optimal set, admissible or not, sorted; by exhaustive search."""
        rows, belief = self._problem.rows, self._problem.solution.belief
        if constraints := self._problem.constraints:
            rows, belief = _local_game(rows, belief, constraints)
        return optimal_face(rows, belief)

    @cached_property
    def admissible(self) -> tuple[bool, ...]:
        """For each of the `vertices`, whether it is admissible."""
        supports = (tuple(i for i, weight in enumerate(p) if weight) for p in self.vertices)
        verdicts = map(self._problem.decision.admissibility, supports)
        return tuple(isinstance(verdict, Supported) for verdict in verdicts)

    @property
    def certificate(self) -> Json:
        """Proves the value, and that the strategy is optimal and admissible."""
        decision = self._problem.decision
        claim = {"value": numeral(self.value), "strategy": numerals(self.strategy)}
        evidence = {
            "belief": belief_json(self._problem.solution.belief),
            "multipliers": multipliers_json(decision, self._plan),
            "positive_belief": positive_belief_json(decision, self._plan.support),
        }
        return decision.certificate("maximin", claim, evidence)


def _local_game(rows: Rows, belief: Sequence[int], constraints: Rows) -> tuple[Rows, list[int]]:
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


def maximin(U: Any, M: Any, *, floats: Floats = None) -> Maximin:
    """The mixed strategies whose least expected payoff over M is greatest.

    >>> maximin([[1, 2, 3], [0, 3, 1]], [["1/8", "1/8", "3/4"], ["1/8", "3/4", "1/8"]])
    Maximin(value=17/8, strategy=(2/3, 1/3), belief=(1/8, 5/8, 1/4))
    """
    problem = UpdatedProblem(DecisionProblem.of(U, M, floats))
    plan = admissible_optimum(problem)
    belief = problem.decision.M.kind.mixture(problem.solution.belief)
    strategy = normalised(plan.weights)
    return Maximin(*problem.decision.labels, problem.value, strategy, belief, problem, plan)
