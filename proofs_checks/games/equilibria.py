"""A list of Nash equilibria, by the best-reply condition. See docs/certificates/equilibria.md."""

from operator import mul
from typing import TypeAlias

from proofs_checks.algebra import scaled, support, transposed
from proofs_checks.games import read_game
from proofs_checks.reading import Field, Matrix

Pairs: TypeAlias = set[tuple[int, int]]


def whole(payoffs: Matrix) -> list[list[int]]:
    """The table times its least common denominator."""
    cells, width = scaled([payoff for row in payoffs for payoff in row])[0], len(payoffs[0])
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _strategies(listed: Field, opposing_payoffs: Matrix) -> list[tuple[set[int], set[int]]]:
    """For each strategy, its support and the opponent's best replies to it."""
    size = len(opposing_payoffs[0])
    strategies = [item.distribution(size) for item in listed.items()]
    weights = [tuple(scaled(strategy)[0]) for strategy in strategies]
    listed.require(len(set(weights)) == len(weights), "a strategy is listed twice")
    # A positive factor, on the table or on the weights, changes no best reply.
    table = whole(opposing_payoffs)
    found = []
    for strategy, own in zip(strategies, weights):
        payoffs = [sum(map(mul, row, own)) for row in table]
        best = max(payoffs)
        found.append((set(support(strategy)), {a for a, x in enumerate(payoffs) if x == best}))
    return found


def read_equilibria(A: Matrix, B: Matrix, claim: Field) -> Pairs:
    """The claim's pairs, once they are seen to be distinct equilibria."""
    listed_rows, listed_columns, listed_pairs = claim.fields("rows", "columns", "pairs")
    rows, columns = _strategies(listed_rows, transposed(B)), _strategies(listed_columns, A)

    pairs: Pairs = set()
    for pair in listed_pairs.items():
        first, second = pair.items(2)
        i, j = first.index(len(rows)), second.index(len(columns))
        pair.require((i, j) not in pairs, "the pair is listed twice")
        pairs.add((i, j))
        (rows_played, best_columns), (columns_played, best_rows) = rows[i], columns[j]
        pair.require(rows_played <= best_rows, "a row that is played is not a best reply")
        pair.require(columns_played <= best_columns, "a column that is played is not a best reply")
    listed_pairs.require(pairs, "the list is empty")
    listed_rows.require(len({i for i, _ in pairs}) == len(rows), "a strategy is in no pair")
    listed_columns.require(len({j for _, j in pairs}) == len(columns), "a strategy is in no pair")
    return pairs


def check(problem: Field, claim: Field, evidence: Field) -> str:
    evidence.fields()
    pairs = read_equilibria(*read_game(problem.fields("game")[0]), claim)
    if len(pairs) == 1:
        return "The listed profile is an equilibrium. There may be others."
    return f"The {len(pairs)} listed profiles are distinct equilibria. There may be others."
