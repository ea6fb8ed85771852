"""The vocabulary of games: what each condition of a statement means.

`U[a][j]` is a player's payoff for its move a against the opposing move j.
"""

from collections.abc import Callable

from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import (
    Condition,
    Exists,
    ForAll,
    Formula,
    at_most,
    both,
    equal,
    every,
    implies,
    less,
    some,
)
from proofs_checks.theorems.polynomials import ONE, ZERO, Polynomial, dot, total
from proofs_checks.theorems.terms import Matrix, Scope, Vector, exactly, matrix, vector


def mix(p: Vector, U: Matrix) -> Vector:
    """The weighted sum of the rows."""
    return [dot(p, column) for column in zip(*U)]


def mixture(p: Vector) -> Formula:
    return both(*(at_most(ZERO, weight) for weight in p), equal(total(p), ONE))


def replies_best(U: Matrix, p: Vector, q: Vector) -> Formula:
    """No move pays more against q than p does."""
    payoff = dot(mix(p, U), q)
    return every(at_most(dot(row, q), payoff) for row in U)


def admissible(U: Matrix, p: Vector) -> Formula:
    """No mixture weakly dominates p. Dually, p replies best to some positive weights."""
    payoffs = mix(p, U)

    def does_not_dominate(r: Vector) -> Formula:
        rival = mix(r, U)
        as_good = both(mixture(r), *map(at_most, payoffs, rival))
        return implies(as_good, every(map(at_most, rival, payoffs)))

    def supports(q: Vector) -> Formula:
        return both(*(less(ZERO, weight) for weight in q), replies_best(U, p, q))

    undominated = Condition(
        "admissible", ForAll(len(U), does_not_dominate), Exists(len(U[0]), supports)
    )
    return both(mixture(p), undominated)


def has_value(A: Matrix, v: Polynomial) -> Formula:
    """The row player can guarantee v and no more. Dually, the column player can concede just v."""

    def guarantees(p: Vector) -> Formula:
        return both(mixture(p), *(at_most(v, payoff) for payoff in mix(p, A)))

    def gets_no_more(p: Vector) -> Formula:
        return implies(mixture(p), some(at_most(payoff, v) for payoff in mix(p, A)))

    def concedes(q: Vector) -> Formula:
        return both(mixture(q), *(at_most(dot(row, q), v) for row in A))

    no_more = Condition("value", ForAll(len(A), gets_no_more), Exists(len(A[0]), concedes))
    return both(Exists(len(A), guarantees), no_more)


def _mixture(arguments: list[Field], whole: Field, scope: Scope) -> Formula:
    return mixture(vector(exactly(1, arguments, whole)[0], scope))


def _admissible(arguments: list[Field], whole: Field, scope: Scope) -> Formula:
    payoffs, strategy = exactly(2, arguments, whole)
    U = matrix(payoffs, scope)
    return admissible(U, vector(strategy, scope, len(U)))


CONDITIONS: dict[str, Callable[[list[Field], Field, Scope], Formula]] = {
    "mixture": _mixture,
    "admissible": _admissible,
}
