"""The findings about a decision, written as docs/certificates/optimality.md specifies."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exactgame.beliefs.replies.decision_problem import Beaten, DecisionProblem
from exactgame.beliefs.replies.maximin_set import Unused
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import FewWeights
from exactgame.certificates import Json
from exactgame.games.dominance.admissibility import Dominated, Supported
from exactgame.numbers import numeral, scaled_numerals


def belief_json(weights: Sequence[int]) -> list[str]:
    return scaled_numerals(weights, sum(weights))


def mixture_json(weights: Sequence[int]) -> list[list[Any]]:
    used = _positive(weights)
    total = sum(used.values())
    return [[row, numeral(Fraction(weight, total))] for row, weight in used.items()]


def _positive(weights: Sequence[int]) -> dict[int, int]:
    if isinstance(weights, FewWeights):
        return weights.positive
    return {row: weight for row, weight in enumerate(weights) if weight}


def multipliers_json(decision: DecisionProblem, plan: Plan) -> list[str]:
    if not plan.multipliers:
        return []
    unit = sum(_positive(plan.weights).values()) * decision.unit
    return [numeral(Fraction(m, unit)) if m else "0" for m in plan.multipliers]


def plan_json(decision: DecisionProblem, plan: Plan) -> Json:
    return {"mixture": mixture_json(plan.weights), "multipliers": multipliers_json(decision, plan)}


def positive_belief_json(decision: DecisionProblem, support: tuple[int, ...]) -> list[str]:
    verdict = decision.admissibility(support)
    assert isinstance(verdict, Supported)
    return belief_json(verdict.belief)


def refusal_json(decision: DecisionProblem, refusal: Beaten | Dominated | Unused) -> Json:
    """Why some rows are not played."""
    if isinstance(refusal, Beaten):
        return {"beaten": list(refusal.support), "by": plan_json(decision, refusal.by)}
    if isinstance(refusal, Dominated):
        return {"dominated": mixture_json(refusal.mixture), "by": mixture_json(refusal.by)}
    cases = [
        refusal_json(decision, c) if isinstance(c, Dominated) else {"belief": belief_json(c)}
        for c in refusal.cases
    ]
    return {"secure": plan_json(decision, refusal.secure), "cases": cases}
