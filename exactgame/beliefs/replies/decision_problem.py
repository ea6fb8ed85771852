"""A player's payoffs under a credal set, in integers: what every decision rule works on."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from exactgame.beliefs.replies.batches import admissible_rows
from exactgame.beliefs.sets.constraints import Plan, Solution
from exactgame.beliefs.sets.credal import CredalSet, credal_set
from exactgame.beliefs.sets.outcomes import (
    in_columns,
    is_table,
    outcome_labels,
    parts_of,
    row_labels,
)
from exactgame.beliefs.sets.weights import Products, generator_weights
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.dominance.admissibility import Dominated, Supported, decide_support
from exactgame.labels import Labels
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import Floats

# Once this many rows, and one in this many, were asked about, a batch for all of them pays.
ROWS_BEFORE_BATCH = 12


class Beaten(NamedTuple):
    """`by` earns more than the even mixture of the rows in `support` at every belief."""

    support: tuple[int, ...]
    by: Plan


class DecisionProblem:
    """Own payoffs U and a credal set, with what is known about admissibility so far.

    `table[a][k]` is `unit` times the payoff of row a at the set's generator k. A belief is a list
    of unnormalised weights on the generators.
    """

    def __init__(
        self, U: Matrix, M: CredalSet, factor: int = 1, options: Labels | None = None
    ) -> None:
        self.U = U
        self.M = M
        self.options = options
        table, scale = M.kind.expectations(U.integers)
        self.table = table if factor == 1 else [[factor * x for x in row] for row in table]
        self.unit = factor * scale * U.scale
        self.payoffs = Products(self.table).at
        self._supports: dict[tuple[int, ...], Supported | Dominated] = {}
        self._rows_asked = 0

    @classmethod
    def of(cls, U: Any, M: Any, floats: Floats) -> "DecisionProblem":
        """The outcomes take the order of a labelled table's columns."""
        options = row_labels(U)
        U, parts = parts_of(U, "U")
        columns = outcome_labels(None, parts, "U")
        beliefs = credal_set(M, floats, columns).in_order(columns if is_table(U) else None, "U")
        outcomes = beliefs.labels or columns
        count = len(outcomes) if outcomes else beliefs.outcomes
        payoffs = Matrix.of(in_columns(U, outcomes, count, "U"), "U", floats)
        if payoffs.shape[1] != beliefs.outcomes:
            raise InputError(
                f"U has {payoffs.shape[1]} columns, but the credal set has {beliefs.outcomes} "
                "outcomes",
                "U[a][j] is the payoff of own strategy a against outcome j",
            )
        return cls(payoffs, beliefs.named(outcomes), 1, options)

    @property
    def labels(self) -> tuple[Labels | None, Labels | None]:
        """Those of the options, and those of the outcomes."""
        return self.options, self.M.labels

    def admissibility(self, support: tuple[int, ...]) -> Supported | Dominated:
        """It depends on the support alone, whatever the beliefs, so each is decided once."""
        if len(support) == 1 and support not in self._supports:
            self._rows_asked += 1
            if self._rows_asked == max(ROWS_BEFORE_BATCH, len(self.table) // ROWS_BEFORE_BATCH):
                found = {(row,): verdict for row, verdict in admissible_rows(self.U.integers)}
                self._supports = found | self._supports
        if support not in self._supports:
            self._supports[support] = decide_support(self.U.integers, support)
        return self._supports[support]

    def certificate(self, kind: str, claim: Json, evidence: Json, **question: Any) -> Json:
        problem = {"U": self.U.to_json(), "credal_set": self.M.to_json(), **question}
        return certificate(kind, problem, claim, evidence)


class UpdatedProblem:
    """A decision after some observations, which add `shift[a]` to row a at every belief."""

    def __init__(self, decision: DecisionProblem, shift: Sequence[int] | None = None) -> None:
        self.decision = decision
        self.constraints = decision.M.constraints
        self.shift = shift or [0] * len(decision.table)
        self._solved: dict[tuple[int, ...], Sequence[int] | Beaten] = {}

    @cached_property
    def rows(self) -> Rows:
        pairs = zip(self.decision.table, self.shift)
        return [[payoff + add for payoff in row] if add else row for row, add in pairs]

    def payoffs(self, belief: Sequence[int]) -> list[int]:
        """What each row earns, times the sum of the weights."""
        total = sum(belief)
        return [x + total * add for x, add in zip(self.decision.payoffs(belief), self.shift)]

    @cached_property
    def solution(self) -> Solution:
        """The maximin value, with a strategy that secures it and a belief that caps it."""
        return self.constraints.solve(self.rows)

    @property
    def value(self) -> Fraction:
        return Fraction(self.solution.value, self.solution.denominator * self.decision.unit)

    @cached_property
    def _best_at_generators(self) -> list[int]:
        return list(map(max, zip(*self.rows)))

    def best_generator(self, total: Sequence[int], size: int = 1) -> list[int] | None:
        """A generator in the set at which `size` rows with this total are all best."""
        if not self.constraints:
            for k, best in enumerate(self._best_at_generators):
                if total[k] == size * best:
                    return generator_weights(k, len(total))
        return None

    def common_belief(self, support: tuple[int, ...]) -> Sequence[int] | Beaten:
        """A belief at which all these rows are best, or the proof that there is none.

        They are all best exactly where no row gains on their even mixture.
        """
        size = len(support)
        total = [sum(column) for column in zip(*(self.rows[row] for row in support))]
        if generator := self.best_generator(total, size):
            return generator
        if support not in self._solved:
            self._solved[support] = self._solve(support, total)
        return self._solved[support]

    def _solve(self, support: tuple[int, ...], total: list[int]) -> Sequence[int] | Beaten:
        size = len(support)
        gains = [[size * x - y for x, y in zip(row, total)] for row in self.rows]
        solution = self.constraints.solve(gains)
        if solution.value <= 0:
            return solution.belief
        weights, multipliers = solution.plan
        return Beaten(support, Plan([size * weight for weight in weights], multipliers))

    def reply(self, support: tuple[int, ...], admissible: bool) -> "Witness | Beaten | Dominated":
        """Whether the mixtures of these rows are best replies and, if asked, admissible."""
        return self.judged(support, self.common_belief(support), admissible)

    def judged(
        self, support: tuple[int, ...], belief: Sequence[int] | Beaten, admissible: bool
    ) -> "Witness | Beaten | Dominated":
        """The same, given what `common_belief` finds."""
        if isinstance(belief, Beaten):
            return belief
        if admissible and isinstance(verdict := self.decision.admissibility(support), Dominated):
            return verdict
        weights = [0] * len(self.shift)
        for row in support:
            weights[row] = 1
        return Witness(Plan(weights), belief)


class Witness(NamedTuple):
    """An optimal strategy, and a belief to which it is a best reply."""

    plan: Plan
    belief: Sequence[int]
