"""Claims about one decision. U is the player's payoffs, M a credal set, and q one belief.

Where a statement says that something exists, a derived value names it and the claim checks it.
"""

from fractions import Fraction
from typing import Any

from exactgame import spaces
from exactgame.beliefs.criteria.decide import decide
from exactgame.beliefs.replies.best_replies import (
    bayes_strategies,
    best_replies,
    maximal_strategies,
)
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.definitions import (
    at_points,
    centre,
    earnings,
    first_mover,
    is_admissible,
    is_best_reply,
    is_maximal,
    mixture,
    pure,
    secured,
    support,
)
from exactgame.claims.claim import claim
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, show_vector
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence

# A search stops at its first counterexample, so a high ceiling costs a false claim nothing.
PATIENT = 20_000

_U = spaces.payoffs()
_UNLABELLED = spaces.payoffs(up_to_relabelling=True)
_M, _Q, _P = spaces.credal_sets("U"), spaces.beliefs("U"), spaces.strategies("U")
_PURE_FIRST = spaces.strategies("U", weights=box(1, 6))
_BLEND: dict[str, Any] = {
    "p": _PURE_FIRST,
    "r": _PURE_FIRST,
    "weight": spaces.rationals("1/12", "11/12"),
}


def maximin_strategy(U: Matrix, M: CredalSet) -> Vector:
    return maximin(U, M).strategy


def maximin_belief(U: Matrix, M: CredalSet) -> Vector:
    return maximin(U, M).belief


def admissible_maximin_vertices(U: Matrix, M: CredalSet) -> tuple[Vector, ...]:
    found = maximin(U, M)
    return tuple(p for p, admissible in zip(found.vertices, found.admissible) if admissible)


def all_beliefs(U: Matrix) -> CredalSet:
    return CredalSet.vacuous(U.shape[1])


def best_row_of_greatest_sum(U: Matrix, q: Vector) -> Vector:
    earned = earnings(U, q)
    return pure(max(range(len(U)), key=lambda row: (earned[row], sum(U[row]))), len(U))


def best_row_at_a_point(U: Matrix, M: CredalSet) -> Vector:
    return best_row_of_greatest_sum(U, M.points[0])


@claim(U=_U, M=_M, p=spaces.derived(maximin_strategy))
def admissible_maximin(U: Matrix, M: CredalSet, p: Vector) -> Evidence:
    """p is admissible, and no mixture has a greater least payoff over M."""
    table = at_points(U, M)
    holds = min(mixture(table, p)) == secured(table) and is_admissible(U, p)
    return Evidence(holds, maximin(U, M), check_admissible(U, p))


admissible_maximin_of_game = admissible_maximin.vary(M=spaces.derived(all_beliefs))


@claim(U=_U, q=_Q, p=spaces.derived(best_row_of_greatest_sum))
def admissible_reply(U: Matrix, q: Vector, p: Vector) -> Evidence:
    """p is an admissible best reply to q."""
    replies, admissible = best_replies(U, [q]), check_admissible(U, p)
    return Evidence(p in replies and admissible.holds, replies, admissible)


@claim(U=_U, M=_M, p=spaces.derived(best_row_at_a_point))
def admissible_reply_to_set(U: Matrix, M: CredalSet, p: Vector) -> Evidence:
    """p is an admissible best reply to some belief in M."""
    replies, admissible = best_replies(U, M), check_admissible(U, p)
    return Evidence(p in replies and admissible.holds, replies, admissible)


@claim(U=_U, M=_M, p=spaces.derived(best_row_at_a_point))
def maximal_exists(U: Matrix, M: CredalSet, p: Vector) -> Evidence:
    """p is admissible, and no mixture earns more at every belief in M."""
    return Evidence(is_maximal(U, M, p), maximal_strategies(U, M))


@claim(U=_UNLABELLED, M=spaces.credal_sets("U", points=1), p=_P)
def replies_form_a_face(U: Matrix, M: CredalSet, p: Vector) -> Evidence:
    """p is a best reply to M's one belief exactly if every row that it uses is."""
    replies = best_replies(U, M)
    best = any(is_best_reply(U, p, q) for q in M.points)
    return Evidence(best == (p in replies) == (set(support(p)) <= set(replies.pure)), replies)


@claim(U=_U, M=_M, q=spaces.derived(maximin_belief))
def maximin_is_a_reply(U: Matrix, M: CredalSet, q: Vector) -> Evidence:
    """q is in M, and every vertex of the maximin strategies is a best reply to it."""
    found = maximin(U, M)
    return Evidence(q in M and all(is_best_reply(U, p, q) for p in found.vertices), found)


@claim(U=_UNLABELLED, q=_Q, p=_PURE_FIRST, premise=is_best_reply)
def argmax_is_bayes(U: Matrix, q: Vector, p: Vector) -> Evidence:
    """A strategy p that earns the most against q is a Bayes strategy."""
    return Evidence(p in bayes_strategies(U, q), best_replies(U, [q]), check_admissible(U, p))


argmax_is_bayes_inside = argmax_is_bayes.vary(q=spaces.beliefs("U", interior=True))


@claim(U=_UNLABELLED, q=_Q, p=_PURE_FIRST)
def bayes_is_admissible_reply(U: Matrix, q: Vector, p: Vector) -> Evidence:
    """p is a Bayes strategy exactly if it is admissible and earns the most against q."""
    bayes = bayes_strategies(U, q)
    return Evidence((p in bayes) == (is_best_reply(U, p, q) and is_admissible(U, p)), bayes)


@claim(U=_UNLABELLED, M=spaces.credal_sets("U", points=1), p=_PURE_FIRST)
def maximal_generalises_bayes(U: Matrix, M: CredalSet, p: Vector) -> Evidence:
    """p is maximal under M's one belief exactly if it is a Bayes strategy for it."""
    bayes = bayes_strategies(U, centre(M.points))
    return Evidence(is_maximal(U, M, p) == (p in bayes), bayes, maximal_strategies(U, M))


@claim(U=_UNLABELLED, M=_M, p=_PURE_FIRST)
def maximal_is_admissible_reply(U: Matrix, M: CredalSet, p: Vector) -> Evidence:
    """p is maximal by the definition exactly if it is an admissible best reply to M."""
    replies = best_replies(U, M, admissible=True)
    return Evidence(is_maximal(U, M, p) == (p in replies), replies)


def belief_of_least_regret(U: Matrix, M: CredalSet, p: Vector) -> Vector:
    """A belief of M at which p trails the best row least. If p is best anywhere, it is there."""
    table = at_points(U, M)
    leads = [[paid - x for x in column] for paid, column in zip(mixture(table, p), zip(*table))]
    return mixture(M.points, first_mover(leads).x[:-1])


@claim(U=_UNLABELLED, M=_M, p=_PURE_FIRST, q=spaces.derived(belief_of_least_regret, symmetric=True))
def maximal_is_bayes_somewhere(U: Matrix, M: CredalSet, p: Vector, q: Vector) -> Evidence:
    """p is maximal by the definition exactly if it is Bayes at q, the belief that suits it best."""
    bayes = bayes_strategies(U, q)
    return Evidence(q in M and is_maximal(U, M, p) == (p in bayes), bayes)


@claim(
    U=spaces.payoffs(box(2, (3, 4)), box(2, (3, 4)), up_to_relabelling=True),
    M=spaces.credal_sets("U", points=box((1, 2), (2, 3)), weights=1),
    samples=PATIENT,
)
def pure_rivals_suffice(U: Matrix, M: CredalSet) -> Evidence:
    """Every admissible row that no other row beats throughout M is maximal."""
    unbeaten, maximal = decide(U, M, "maximality"), maximal_strategies(U, M)
    for row in unbeaten.chosen:
        if row not in maximal.pure and (admissible := check_admissible(U, pure(row, len(U)))):
            unmatched = decide(U, M, "maximality", mixed=True)
            rival = show_vector(unmatched.witness(row).rival or ())
            note = f"row {row} is admissible, and no row beats it throughout M, but {rival} does"
            return Evidence(False, unbeaten, admissible, unmatched, note=note)
    return Evidence(True, unbeaten, maximal)


@claim(U=_U, M=_M, optima=spaces.derived(admissible_maximin_vertices))
def maximin_is_maximal(U: Matrix, M: CredalSet, optima: tuple[Vector, ...]) -> Evidence:
    """There are optima. Each is maximal, and its lower prevision is the maximin value."""
    value = secured(at_points(U, M))
    holds = all(M.lower(mixture(U, p)) == value and is_maximal(U, M, p) for p in optima)
    return Evidence(bool(optima) and holds, maximin(U, M), maximal_strategies(U, M))


def _both_are_replies(U: Matrix, M: CredalSet, p: Vector, r: Vector) -> bool:
    replies = best_replies(U, M)
    return p != r and p in replies and r in replies


@claim(
    U=spaces.payoffs(
        box((2, 3), (1, 4)), values=box(range(2), range(-4, 10)), up_to_relabelling=True
    ),
    M=_M,
    **_BLEND,
    premise=_both_are_replies,
    samples=PATIENT,
)
def replies_are_convex(U: Matrix, M: CredalSet, p: Vector, r: Vector, weight: Fraction) -> Evidence:
    """A mixture of two best replies to M is one too."""
    replies, blend = best_replies(U, M), mixture([p, r], [weight, 1 - weight])
    if blend in replies:
        return Evidence(True, replies)
    note = f"{show_vector(blend)} is a best reply to no belief in M"
    return Evidence(False, replies.supports_certificate, note=note)


def _both_are_admissible(U: Matrix, p: Vector, r: Vector) -> bool:
    return p != r and check_admissible(U, p).holds and check_admissible(U, r).holds


@claim(
    U=spaces.payoffs(box(3, (1, 4)), values=box(range(4), range(-4, 10)), up_to_relabelling=True),
    **_BLEND,
    premise=_both_are_admissible,
    samples=PATIENT,
)
def admissible_is_convex(U: Matrix, p: Vector, r: Vector, weight: Fraction) -> Evidence:
    """A mixture of two admissible strategies is admissible."""
    blend = check_admissible(U, mixture([p, r], [weight, 1 - weight]))
    return Evidence(blend, check_admissible(U, p), check_admissible(U, r), blend)


def strategies_within_support(p: Vector) -> spaces.Space:
    return spaces.strategies(len(support(p)))


@claim(
    U=_UNLABELLED,
    p=_PURE_FIRST,
    weights=spaces.derived(strategies_within_support, symmetric=True),
    premise=is_admissible,
)
def admissibility_is_inherited(U: Matrix, p: Vector, weights: Vector) -> Evidence:
    """If p is admissible, so is any other weighting of the rows that it uses."""
    other = check_admissible(U, mixture([pure(row, len(U)) for row in support(p)], weights))
    return Evidence(other, check_admissible(U, p), other)
