"""What the conditions of a game mean. Both `A` and `B` are indexed `[row][column]`."""

from proofs_checks.theorems.decisions import caps, mix, mixture, replies_best, secures
from proofs_checks.theorems.formulas import (
    Condition,
    Exists,
    ForAll,
    Formula,
    at_most,
    both,
    implies,
    less,
    some,
)
from proofs_checks.theorems.polynomials import ZERO, Polynomial
from proofs_checks.theorems.terms import Matrix, Vector


def transposed(B: Matrix) -> Matrix:
    return [list(column) for column in zip(*B)]


def equilibrium(A: Matrix, B: Matrix, p: Vector, q: Vector) -> Formula:
    return both(mixture(p), mixture(q), replies_best(A, p, q), replies_best(transposed(B), q, p))


def deviation_losses(A: Matrix, B: Matrix, row: int, column: int) -> Vector:
    """What each pure deviation from the profile costs the player who makes it."""
    by_row = [A[row][column] - A[a][column] for a in range(len(A)) if a != row]
    return by_row + [B[row][column] - B[row][j] for j in range(len(B[0])) if j != column]


def strict_equilibrium(
    A: Matrix, B: Matrix, row: int, column: int, margin: Polynomial | None
) -> Formula:
    losses = deviation_losses(A, B, row, column)
    wide = [] if margin is None else [at_most(margin, loss) for loss in losses]
    return both(*(less(ZERO, loss) for loss in losses), *wide)


def has_value(A: Matrix, v: Polynomial) -> Formula:
    """The row player can guarantee v and no more. Dually, the column player can concede just v."""

    def gets_no_more(p: Vector) -> Formula:
        return implies(mixture(p), some(at_most(payoff, v) for payoff in mix(p, A)))

    conceded = Exists(len(A[0]), lambda q: caps(A, q, v))
    no_more = Condition("value", ForAll(len(A), gets_no_more), conceded)
    return both(Exists(len(A), lambda p: secures(A, p, v)), no_more)
