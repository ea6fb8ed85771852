"""Many programs at once, where floats pay. None stands for one that is left to exact pivots."""

from collections.abc import Iterable, Iterator, Sequence

from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.constraints import Constraints, Plan, Solution
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.weights import Products, Weights, generator_weights
from exactgame.budget import checkpoint
from exactgame.games.dominance.admissibility import Dominated, Supported
from exactgame.matrix_input import Rows

# Programs times their cells. Below this, exact pivots are done before NumPy would be loaded.
BATCH_WORK = 3000
# A step of a batch costs the square of its columns. Past this, a sparse solver is quicker.
WIDEST_BATCH = 200


def _worth_a_batch(programs: int, height: int, width: int) -> bool:
    return width <= WIDEST_BATCH and programs * height * width > BATCH_WORK


def best_or_beaten(
    U: Rows, M: Kind, table: Rows, rows: Sequence[int]
) -> Sequence[Weights | Plan | None]:
    """For each of the rows, a belief at which it is best or a plan that beats it everywhere.

    `table` holds the payoffs at the generators of M.
    """
    width = len(table[0])
    if not M.constraints:
        # A basis needs at most rank + 1 columns; as many again leave room for exchanges.
        width = min(width, 2 * min(len(table), M.outcomes) + 2)
    if len(table) < 2 or not _worth_a_batch(len(rows), len(table) + len(M.constraints), width):
        return [None] * len(rows)
    from exactgame.beliefs.replies.proposals import checked_margins

    return list(checked_margins(U, M, table, rows, width))


def admissible_rows(U: Rows) -> Iterator[tuple[int, Supported | Dominated]]:
    """The rows that one batch settles: those beaten everywhere, and those somewhere best alone."""
    products, totals = Products(U), list(map(sum, U))
    for row, found in enumerate(best_or_beaten(U, Bounded((), len(U[0])), U, range(len(U)))):
        if isinstance(found, Plan):
            by = list(found.weights)
            yield row, Dominated([sum(by) * x for x in generator_weights(row, len(U))], by)
        elif found is not None:
            payoffs = products.at(found)
            if payoffs.count(payoffs[row]) == 1:
                # A weight of 1 more on every column makes the belief positive, and keeps the lead.
                lead = payoffs[row] - max(x for x in payoffs if x != payoffs[row])
                factor = (max(totals) - totals[row]) // lead + 1
                yield row, Supported([factor * weight + 1 for weight in found])


def least_expectations(gambles: Rows, constraints: Constraints) -> list[Solution]:
    """For each gamble on the generators, its lower expectation with a belief and multipliers."""
    batch: Iterable[Solution | None] = [None] * len(gambles)
    if not constraints.greedy and _worth_a_batch(len(gambles), len(constraints), constraints.size):
        from exactgame.beliefs.replies.proposals import checked_minima

        batch = checked_minima(gambles, constraints)
    solutions = []
    for done, (gamble, found) in enumerate(zip(gambles, batch)):
        checkpoint("expectations", done)
        solutions.append(found or constraints.least(gamble))
    return solutions
