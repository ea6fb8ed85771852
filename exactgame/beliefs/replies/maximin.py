"""Maximin strategies under a credal set."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame.beliefs.replies.decision_problem import DecisionProblem, UpdatedProblem
from exactgame.beliefs.replies.evidence import belief_json, multipliers_json, positive_belief_json
from exactgame.beliefs.replies.labelled import Labelled
from exactgame.beliefs.replies.maximin_set import admissible_optimum
from exactgame.beliefs.replies.restricted_game import Plan, local_game
from exactgame.certificates import Json
from exactgame.games.dominance.admissibility import Supported
from exactgame.games.zero_sum.optimal_face import optimal_face
from exactgame.labels import Labels
from exactgame.numbers import Floats, Vector, normalised, numeral, numerals


@dataclass(frozen=True, repr=False)
class Maximin(Labelled):
    """The admissible `strategy` secures `value` throughout the set; at `belief` none earns more."""

    value: Fraction
    strategy: Vector
    belief: Vector
    _outlook: UpdatedProblem = field(repr=False, compare=False)
    _plan: Plan = field(repr=False, compare=False)
    options: Labels | None = field(default=None, repr=False, compare=False)
    outcomes: Labels | None = field(default=None, repr=False, compare=False)

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        """All vertices of the optimal set, admissible or not, sorted; by exhaustive search."""
        outlook = self._outlook
        if not outlook.constraints:
            return optimal_face(outlook.rows, outlook.solution.belief)
        return optimal_face(*local_game(outlook.rows, outlook.constraints, outlook.solution.belief))

    @cached_property
    def admissible(self) -> tuple[bool, ...]:
        """For each of the `vertices`, whether it is admissible."""
        supports = (tuple(i for i, weight in enumerate(p) if weight) for p in self.vertices)
        verdicts = map(self._outlook.decision.admissibility, supports)
        return tuple(isinstance(verdict, Supported) for verdict in verdicts)

    @property
    def certificate(self) -> Json:
        """Proves the value, and that the strategy is optimal and admissible."""
        decision = self._outlook.decision
        claim = {"value": numeral(self.value), "strategy": numerals(self.strategy)}
        evidence = {
            "belief": belief_json(self._outlook.solution.belief),
            "multipliers": multipliers_json(decision, self._plan),
            "positive_belief": positive_belief_json(decision, self._plan.support),
        }
        return decision.certificate("maximin", claim, evidence)


def maximin(U: Any, M: Any, *, floats: Floats = None) -> Maximin:
    """The mixed strategies whose least expected payoff over M is greatest.

    >>> maximin([[1, 2, 3], [0, 3, 1]], [["1/8", "1/8", "3/4"], ["1/8", "3/4", "1/8"]])
    Maximin(value=17/8, strategy=(2/3, 1/3), belief=(1/8, 5/8, 1/4))
    """
    outlook = UpdatedProblem(DecisionProblem.of(U, M, floats))
    plan = admissible_optimum(outlook)
    belief = outlook.decision.M.mixture(outlook.solution.belief)
    return Maximin(
        outlook.value, normalised(plan.weights), belief, outlook, plan, *outlook.decision.labels
    )
