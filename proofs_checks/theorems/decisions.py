"""What the conditions of one decision mean.

`U[a][j]` is a player's payoff for its move a against the opposing move j, and `T[a][k]` its payoff
at point k of a hull of beliefs. Weights w on the points are a belief of the hull.
"""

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
    negation,
    some,
)
from proofs_checks.theorems.polynomials import ONE, ZERO, Polynomial, dot, total
from proofs_checks.theorems.terms import Matrix, Vector


def mix(p: Vector, U: Matrix) -> Vector:
    """The weighted sum of the rows."""
    return [dot(p, column) for column in zip(*U)]


def at_points(U: Matrix, M: Matrix) -> Matrix:
    return [[dot(row, point) for point in M] for row in U]


def pure(move: int, moves: int) -> Vector:
    return [ONE if other == move else ZERO for other in range(moves)]


def mixture(p: Vector) -> Formula:
    return both(*(at_most(ZERO, weight) for weight in p), equal(total(p), ONE))


def secures(T: Matrix, p: Vector, z: Polynomial) -> Formula:
    """p is a mixture of the rows that pays at least z in every column."""
    return both(mixture(p), *(at_most(z, payoff) for payoff in mix(p, T)))


def caps(T: Matrix, w: Vector, z: Polynomial) -> Formula:
    """w is a mixture of the columns against which no row pays more than z."""
    return both(mixture(w), *(at_most(dot(row, w), z) for row in T))


def replies_best(U: Matrix, p: Vector, q: Vector) -> Formula:
    """No move pays more against q than p does."""
    payoff = dot(mix(p, U), q)
    return every(at_most(dot(row, q), payoff) for row in U)


def undominated(U: Matrix, p: Vector) -> Formula:
    """No mixture weakly dominates the mixture p. Dually, p replies best to positive weights."""
    payoffs = mix(p, U)

    def does_not_dominate(r: Vector) -> Formula:
        rival = mix(r, U)
        as_good = both(mixture(r), *map(at_most, payoffs, rival))
        return implies(as_good, every(map(at_most, rival, payoffs)))

    def supports(q: Vector) -> Formula:
        return both(*(less(ZERO, weight) for weight in q), replies_best(U, p, q))

    return Condition("admissible", ForAll(len(U), does_not_dominate), Exists(len(U[0]), supports))


def best_somewhere(rivals: Matrix, own: Vector) -> Formula:
    """At some belief of the hull, no rival pays more. Dually, no mixture always pays more."""
    if len(own) == 1 or not rivals:
        return every(at_most(rival[0], own[0]) for rival in rivals)
    if len(rivals) == 1:
        return some(map(at_most, rivals[0], own))
    return Condition("best_reply", _belief_favours(rivals, own), _no_mixture_beats(rivals, own))


def unbeaten(rivals: Matrix, own: Vector) -> Formula:
    """The same, with the definition and the dual form exchanged."""
    if len(own) == 1:
        return best_somewhere(rivals, own)
    return Condition("unbeaten", _no_mixture_beats(rivals, own), _belief_favours(rivals, own))


def _belief_favours(rivals: Matrix, own: Vector) -> Formula:
    return Exists(len(own), lambda w: caps(rivals, w, dot(own, w)))


def _no_mixture_beats(rivals: Matrix, own: Vector) -> Formula:
    def beats(values: Vector) -> Formula:
        *r, lead = values
        ahead = (at_most(ours + lead, theirs) for ours, theirs in zip(own, mix(r, rivals)))
        return both(mixture(r), less(ZERO, lead), *ahead)

    return negation(Exists(len(rivals) + 1, beats))


def secures_most(T: Matrix, p: Vector) -> Formula:
    """No mixture secures more than the mixture p. Dually, a belief caps all at what p secures."""
    payoffs = mix(p, T)
    if len(payoffs) == 1:
        return best_somewhere(T, payoffs)

    def secures_no_more(values: Vector) -> Formula:
        *r, z = values
        return implies(secures(T, r, z), every(at_most(z, payoff) for payoff in payoffs))

    def capped(values: Vector) -> Formula:
        *w, z = values
        return both(caps(T, w, z), *(at_most(z, payoff) for payoff in payoffs))

    return Condition(
        "maximin", ForAll(len(T) + 1, secures_no_more), Exists(len(payoffs) + 1, capped)
    )


def in_hull(x: Vector, points: Matrix) -> Formula:
    """x is a mixture of the points. Dually, no linear function separates it from them."""

    def gives(w: Vector) -> Formula:
        return both(mixture(w), *map(equal, mix(w, points), x))

    def separates(values: Vector) -> Formula:
        *f, gap = values
        return both(less(ZERO, gap), *(at_most(dot(f, x) + gap, dot(f, v)) for v in points))

    return Condition("in_hull", Exists(len(points), gives), negation(Exists(len(x) + 1, separates)))


def admissible(U: Matrix, p: Vector) -> Formula:
    return both(mixture(p), undominated(U, p))


def weakly_dominated(U: Matrix, p: Vector) -> Formula:
    return both(mixture(p), negation(undominated(U, p)))


def strictly_dominated(U: Matrix, p: Vector) -> Formula:
    return both(mixture(p), negation(unbeaten(U, mix(p, U))))


def optimal_strategy(U: Matrix, p: Vector) -> Formula:
    return both(mixture(p), secures_most(U, p))


def best_reply(U: Matrix, p: Vector, M: Matrix) -> Formula:
    T = at_points(U, M)
    return both(mixture(p), *map(mixture, M), best_somewhere(T, mix(p, T)))


def maximal(U: Matrix, p: Vector, M: Matrix) -> Formula:
    T = at_points(U, M)
    return both(admissible(U, p), *map(mixture, M), unbeaten(T, mix(p, T)))


def maximin(U: Matrix, p: Vector, M: Matrix) -> Formula:
    return both(mixture(p), *map(mixture, M), secures_most(at_points(U, M), p))
