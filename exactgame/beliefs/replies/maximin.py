"""Maximin strategies under a credal set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

from exactgame.beliefs.replies.decision_problem import DecisionProblem, UpdatedProblem
from exactgame.beliefs.replies.evidence import (
    belief_json,
    multipliers_json,
    positive_belief_json,
    refusal_json,
)
from exactgame.beliefs.replies.labelled import Labelled
from exactgame.beliefs.replies.maximin_set import admissible_optimum
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import combination, negated
from exactgame.certificates import Json
from exactgame.games.dominance.admissibility import Supported
from exactgame.games.zero_sum.optimal_face import optimal_face
from exactgame.matrix_input import Rows
from exactgame.numbers import Floats, Vector, dot, normalised, numeral, numerals, scaled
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

    @property
    def complete_certificate(self) -> Json:
        """Proves the value, `admissible`, and that `vertices` are exactly the optimal set's."""
        from exactgame.polytopes.completeness import (
            mixtures_proof,
            points_json,
            vertices_certificate,
        )

        decision, (value, denominator, _, cap) = self._problem.decision, self._problem.solution
        beliefs = [cap, *_beliefs_around(cap, self._problem.constraints)]
        cuts = [
            [denominator * earned - value * sum(q) for earned in self._problem.payoffs(q)]
            for q in beliefs
        ]
        optima = [scaled(p)[0] for p in self.vertices]
        evidence = {
            "complete": mixtures_proof(cuts, optima),
            "beliefs": list(map(belief_json, beliefs)),
            "optima": [_optimum_json(decision, p) for p in optima],
        }
        claim = {
            "value": numeral(self.value),
            "vertices": points_json(self.vertices),
            "admissible": list(self.admissible),
        }
        problem = {"U": decision.U.to_json(), "credal_set": decision.M.to_json()}
        return vertices_certificate("maximin", problem, claim, evidence)


def _optimum_json(decision: DecisionProblem, p: Sequence[int]) -> Json:
    least = decision.M.constraints.least(combination(p, decision.table)).plan
    plan = Plan([least.weights[0] * weight for weight in p], least.multipliers)
    verdict = decision.admissibility(plan.support)
    reason = (
        belief_json(verdict.belief)
        if isinstance(verdict, Supported)
        else refusal_json(decision, verdict)
    )
    return {"multipliers": multipliers_json(decision, plan), "admissibility": reason}


def _directions(belief: Sequence[int], constraints: Rows) -> tuple[Rows, Rows]:
    """Generators of the steps from the belief into the set: the reversible, and the others."""
    size = len(belief)
    walls = [wall for wall in [*units(size), *constraints] if not dot(wall, belief)]
    rays, lines = extreme_rays(walls, [[1] * size], dimension=size)
    return [*lines, *negated(lines)], rays


def _beliefs_around(cap: Sequence[int], constraints: Rows) -> Rows:
    """Beliefs such that a strategy that earns the value at them and at the cap secures it."""
    if not constraints:
        return units(len(cap))
    walls, beliefs = [*units(len(cap)), *constraints], []
    for step in chain(*_directions(cap, constraints)):
        slopes = ((wall, dot(wall, step)) for wall in walls)
        reach = min(Fraction(dot(wall, cap), -slope) for wall, slope in slopes if slope < 0)
        beliefs.append([reach.denominator * x + reach.numerator * d for x, d in zip(cap, step)])
    return beliefs


def _local_game(rows: Rows, belief: Sequence[int], constraints: Rows) -> tuple[Rows, list[int]]:
    """A game without constraints that has the same optimal rows, and its opponent's optimum.

    A strategy is optimal exactly when it is best at the capping belief and that belief is its
    worst: when no direction that leads from there into the set lowers its payoff. So the columns
    are the belief, and a step from it in each direction that generates the others.
    """
    lines, rays = _directions(belief, constraints)
    balanced = [[0] * len(belief), *lines]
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
