"""One question about many rows: in batches where floats pay, and one by one where they do not."""

from collections.abc import Iterator
from fractions import Fraction

from exactgame.beliefs.replies.batches import best_or_beaten, least_expectations
from exactgame.beliefs.replies.decision_problem import Beaten, DecisionProblem, UpdatedProblem
from exactgame.beliefs.sets.constraints import Constraints, Plan
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.weights import Weights
from exactgame.budget import checkpoint
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows


def best_somewhere(problem: UpdatedProblem) -> list[Weights | Beaten]:
    """For each row, a belief at which it is best, or its defeat."""
    table, constraints = problem.rows, problem.constraints
    if any(problem.shift):
        allowed = CredalSet.trusted(constraints.size, None, constraints)
        problem = UpdatedProblem(DecisionProblem(Matrix.of(table), allowed))
    decision = problem.decision
    found: list[Weights | Beaten | None] = list(map(problem.best_generator, table))
    # Among few outcomes and very many rows, hardly any row is best at its corner.
    if constraints and constraints.greedy and len(table) <= constraints.size**3:
        found = list(_best_at_own_corner(decision))
    rows = [row for row, belief in enumerate(found) if belief is None]
    if rows:
        batch = best_or_beaten(decision.U.integers, decision.M.kind, decision.table, rows)
        for row, verdict in zip(rows, batch):
            found[row] = Beaten((row,), verdict) if isinstance(verdict, Plan) else verdict
    verdicts = []
    for row, belief in enumerate(found):
        checkpoint("options", row)
        verdicts.append(problem.common_belief((row,)) if belief is None else belief)
    return verdicts


def _best_at_own_corner(decision: DecisionProblem) -> Iterator[Weights | None]:
    """With many outcomes, a row is often best where it gains most on the average row."""
    table, constraints = decision.table, decision.M.constraints
    totals = list(map(sum, zip(*table)))
    for a, row in enumerate(table):
        checkpoint("options", a)
        shortfall = [total - len(table) * payoff for total, payoff in zip(totals, row)]
        corner = constraints.worst_weights(shortfall)
        payoffs = decision.payoffs(corner)
        yield corner if payoffs[a] == max(payoffs) else None


def least_values(gambles: Rows, constraints: Constraints) -> list[Fraction]:
    """The lower expectations alone, which is much quicker if they need no program."""
    if constraints.greedy:
        return [Fraction(*constraints.least_ratio(gamble)) for gamble in gambles]
    found = least_expectations(gambles, constraints)
    return [Fraction(least.value, least.denominator) for least in found]
