"""One question about many rows: in batches where floats pay, and one by one where they do not."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactgame.beliefs.replies.decision_problem import (
    Beaten,
    DecisionProblem,
    UpdatedProblem,
    generator_weights,
)
from exactgame.beliefs.replies.restricted_game import Plan, Rows, Solution, solve_restricted_game
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.budget import checkpoint
from exactgame.games.dominance.admissibility import Dominated, Supported
from exactgame.matrices import Matrix
from exactgame.numbers import dot

# Programs times their cells. Below this, exact pivots are done before NumPy would be loaded.
BATCH_WORK = 3000
# A step of a batch costs the square of its columns. Past this, a sparse solver is quicker.
WIDEST_BATCH = 200


def best_somewhere(outlook: UpdatedProblem) -> list[Sequence[int] | Beaten]:
    """For each row, a belief at which it is best, or its defeat."""
    table, constraints = outlook.rows, outlook.constraints
    if any(outlook.shift):
        allowed = CredalSet.trusted(len(table[0]), None, constraints)
        outlook = UpdatedProblem(DecisionProblem(Matrix.of(table), allowed))
    found: list[Sequence[int] | Beaten | None] = list(map(outlook.best_generator, table))
    # Among few outcomes and very many rows, hardly any row is best at its corner.
    if isinstance(constraints, Intervals) and len(table) <= len(table[0]) ** 3:
        found = list(_best_at_own_corner(outlook.decision, constraints))
    rows = [row for row, belief in enumerate(found) if belief is None]
    width = len(table[0])
    if not constraints:
        # A basis needs at most rank + 1 columns; as many again leave room for exchanges.
        width = min(width, 2 * min(len(table), outlook.decision.M.outcomes) + 2)
    if len(table) > 1 and _worth_a_batch(len(rows), len(table) + len(constraints), width):
        from exactgame.beliefs.replies.batches import best_or_beaten

        for row, verdict in zip(rows, best_or_beaten(outlook.decision, rows, width)):
            found[row] = Beaten((row,), verdict) if isinstance(verdict, Plan) else verdict
    verdicts = []
    for row, belief in enumerate(found):
        checkpoint("options", row)
        verdicts.append(outlook.common_belief((row,)) if belief is None else belief)
    return verdicts


def _best_at_own_corner(
    decision: DecisionProblem, intervals: Intervals
) -> Iterator[list[int] | None]:
    """With many outcomes, a row is often best where it gains most on the average row."""
    table = decision.table
    totals = list(map(sum, zip(*table)))
    for a, row in enumerate(table):
        checkpoint("options", a)
        corner, _ = intervals.worst([total - len(table) * x for total, x in zip(totals, row)])
        payoffs = decision.payoffs(corner)
        yield corner if payoffs[a] == max(payoffs) else None


def admissible_rows(U: Matrix) -> Iterator[tuple[int, Supported | Dominated]]:
    """The rows that one batch settles: those beaten everywhere, and those somewhere best alone."""
    rows, columns = U.shape
    width = min(columns, 2 * rows + 2)
    if rows < 2 or not _worth_a_batch(rows, rows, width):
        return
    from exactgame.beliefs.replies.batches import best_or_beaten

    decision = DecisionProblem(U, CredalSet.vacuous(columns))
    totals = list(map(sum, decision.table))
    for row, found in enumerate(best_or_beaten(decision, range(rows), width)):
        if isinstance(found, Plan):
            by = list(found.weights)
            yield row, Dominated([sum(by) * x for x in generator_weights(row, rows)], by)
        elif found is not None:
            payoffs = decision.payoffs(found)
            if payoffs.count(payoffs[row]) == 1:
                # A weight of 1 more on every column makes the belief positive, and keeps the lead.
                lead = payoffs[row] - max(x for x in payoffs if x != payoffs[row])
                factor = (max(totals) - totals[row]) // lead + 1
                yield row, Supported([factor * weight + 1 for weight in found])


def least_expectations(gambles: Rows, constraints: Rows) -> list[Solution]:
    """For each gamble on the generators, its lower expectation with a belief and multipliers."""
    found: Sequence[Solution | None] = [None] * len(gambles)
    greedy = not constraints or isinstance(constraints, Intervals)
    if not greedy and _worth_a_batch(len(gambles), len(constraints), len(constraints[0])):
        from exactgame.beliefs.replies.batches import least_in_batches

        found = list(least_in_batches(gambles, constraints))
    solutions = []
    for done, (gamble, solution) in enumerate(zip(gambles, found)):
        checkpoint("expectations", done)
        solutions.append(solution or _least(gamble, constraints))
    return solutions


def least_values(gambles: Rows, constraints: Rows) -> list[Fraction]:
    """The lower expectations alone, which for intervals is much quicker."""
    if isinstance(constraints, Intervals):
        return [Fraction(dot(x, constraints.worst(x)[0]), constraints.scale) for x in gambles]
    found = least_expectations(gambles, constraints)
    return [Fraction(least.value, least.denominator) for least in found]


def _least(gamble: Sequence[int], constraints: Rows) -> Solution:
    if constraints:
        return solve_restricted_game([gamble], constraints)
    least = min(gamble)
    return Solution(least, 1, Plan([1]), generator_weights(gamble.index(least), len(gamble)))


def _worth_a_batch(programs: int, height: int, width: int) -> bool:
    return width <= WIDEST_BATCH and programs * height * width > BATCH_WORK
