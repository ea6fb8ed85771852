"""What the decision criteria share: the options' ranges, and the form of a criterion's result."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgame.beliefs.replies.batches import least_expectations
from exactgame.beliefs.replies.decision_problem import Beaten, DecisionProblem, UpdatedProblem
from exactgame.beliefs.replies.evidence import belief_json, multipliers_json
from exactgame.beliefs.replies.rowwise import best_somewhere
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import Weights, generator_weights, negated
from exactgame.certificates import Json
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector


class Extreme(NamedTuple):
    """A lower or upper expectation, in the user's units, with its belief and its proof."""

    value: Fraction
    belief: Weights
    plan: Plan


class Options:
    """A decision, with what several criteria ask about it worked out once."""

    def __init__(self, decision: DecisionProblem) -> None:
        self.decision, self.problem = decision, UpdatedProblem(decision)
        self.table, self.size = decision.table, len(decision.table)

    def lowest(self, gambles: Rows, total: int = 1) -> list[Extreme]:
        """Of combinations of the table's rows, whose weights are over `total`."""
        unit = total * self.decision.unit
        return [
            Extreme(
                Fraction(found.value, found.denominator * unit),
                found.belief,
                Plan([total * found.plan.weights[0]], found.plan.multipliers),
            )
            for found in least_expectations(gambles, self.decision.M.constraints)
        ]

    def highest(self, gambles: Rows, total: int = 1) -> list[Extreme]:
        found = self.lowest(negated(gambles), total)
        return [Extreme(-value, belief, plan) for value, belief, plan in found]

    @cached_property
    def lower(self) -> list[Extreme]:
        return self.lowest(self.table)

    @cached_property
    def upper(self) -> list[Extreme]:
        return self.highest(self.table)

    @cached_property
    def replies(self) -> list[Weights | Beaten]:
        return best_somewhere(self.problem)

    def pure(self, option: int) -> list[int]:
        return generator_weights(option, self.size)


class BeliefList:
    """The beliefs that a certificate lists once, and refers to by number."""

    def __init__(self, decision: DecisionProblem) -> None:
        self._decision = decision
        self.numbers: dict[tuple[int, ...], int] = {}

    def belief(self, weights: Weights) -> int:
        return self.numbers.setdefault(tuple(weights), len(self.numbers))

    def multipliers(self, extreme: Extreme) -> list[str]:
        return multipliers_json(self._decision, extreme.plan)

    def extreme(self, extreme: Extreme) -> Json:
        return {"belief": self.belief(extreme.belief), "multipliers": self.multipliers(extreme)}

    def extremes(self, extremes: Sequence[Extreme]) -> list[Json]:
        return list(map(self.extreme, extremes))

    def to_json(self) -> list[list[str]]:
        return list(map(belief_json, self.numbers))


class CriterionResult(ABC):
    """What one criterion finds."""

    chosen: tuple[int, ...]
    value: Fraction | None = None
    strategy: Weights | None = None
    scores: Vector | None = None

    def __init__(self, options: Options) -> None:
        self._options = options

    @abstractmethod
    def beliefs(self, option: int) -> Sequence[Weights]:
        """The beliefs that bear on this option."""

    def rival(self, option: int) -> Weights:
        """What is preferred to an option that is not chosen."""
        return self.strategy or self._options.pure(self.chosen[0])

    @abstractmethod
    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        """The criterion's own keys of the claim and of the evidence."""
