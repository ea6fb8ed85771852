"""Cases for the tests, and the checker's judgement of what is found."""

from exactgame.prover.identities.finder import find_identity
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case, conjuncts, refute
from proofs_checks.theorems.decisions import caps, mix, mixture, replies_best
from proofs_checks.theorems.formulas import at_most, both, less
from proofs_checks.theorems.learning import Learner, well_formed
from proofs_checks.theorems.polynomials import ZERO, dot, unknown


def closed(*facts, **options):
    """The identity that is found, once the checker has accepted it; or None."""
    signs = conjuncts(both(*facts))
    step = find_identity(dict(enumerate(signs)), **options)
    if step is not None:
        names = {x for sign in signs for monomial in sign.polynomial.terms for x in monomial}
        refute(Case({x: unknown(x) for x in names}, tuple(signs)), Field([step], "proof"))
    return step


def vector(name, n):
    return [unknown(f"{name}{i}") for i in range(n)]


def matrix(name, n):
    return [vector(f"{name}{i}_", n) for i in range(n)]


def equilibrium(A, p, q):
    B = [[-entry for entry in column] for column in zip(*A)]
    return both(mixture(p), mixture(q), replies_best(A, p, q), replies_best(B, q, p))


# Each of these lists premises, then the negation of what follows from them.


def weak_duality(n):
    A, p, q, (v, w) = matrix("a", n), vector("p", n), vector("q", n), vector("v", 2)
    secures = both(*(at_most(v, payoff) for payoff in mix(p, A)))
    concedes = both(*(at_most(dot(row, q), w) for row in A))
    return [mixture(p), mixture(q), secures, concedes, less(w, v)]


def interchange(n):
    A, (p, q, r, s) = matrix("a", n), (vector(name, n) for name in "pqrs")
    return [equilibrium(A, p, q), equilibrium(A, r, s), less(dot(mix(p, A), s), dot(A[0], s))]


def undominated(n):
    A, (p, q, r) = matrix("a", n), (vector(name, n) for name in "pqr")
    as_good = both(*map(at_most, mix(p, A), mix(r, A)))
    positive = both(*(less(ZERO, weight) for weight in q))
    better = less(mix(p, A)[0], mix(r, A)[0])
    return [mixture(p), mixture(r), positive, replies_best(A, p, q), as_good, better]


def correlated(n):
    A, B, p, q = matrix("a", n), matrix("b", n), vector("p", n), vector("q", n)
    nash = both(mixture(p), mixture(q), replies_best(A, p, q), replies_best(B, q, p))
    return [nash, less(p[0] * dot(A[0], q), p[0] * dot(A[1], q))]


def only_equilibrium(n):
    A, p, q = matrix("a", n), vector("p", n), vector("q", n)
    strict = both(*(both(less(A[i][0], A[0][0]), less(A[0][0], A[0][i])) for i in range(1, n)))
    return [strict, equilibrium(A, p, q), less(ZERO, p[1])]


def learner_stays(n):
    """Move 0 is best under the prior and against move 0, so it stays best as that is seen."""
    A, v, counts, s = matrix("a", n), vector("v", n), vector("n", n), unknown("s")
    weights = [s * v[0] + counts[0], *(s * each for each in v[1:])]
    return [
        both(mixture(v), less(ZERO, s), less(ZERO, counts[0])),
        both(*(at_most(dot(row, v), dot(A[0], v)) for row in A[1:])),
        both(*(less(row[0], A[0][0]) for row in A[1:])),
        at_most(dot(A[0], weights), dot(A[1], weights)),
    ]


def imprecise_learner_stays(n):
    """If move 0 replies best in the hull and to move 0, no mixture beats it after k more."""
    A, counts, r, w = matrix("a", n), vector("n", n), vector("r", n - 1), vector("w", 2)
    prior, (s, k, lead) = [vector("u", n), vector("v", n)], vector("x", 3)
    learner = Learner(A, counts, "maximin", s, prior, filtered=False)
    now, (own, *rivals) = learner.table, learner.after(0, k).table
    return [
        both(well_formed(learner), caps(now, w, dot(now[0], w)), at_most(ZERO, k)),
        both(*(at_most(row[0], A[0][0]) for row in A[1:])),
        both(mixture(r), less(ZERO, lead)),
        both(*(at_most(ours + lead, theirs) for ours, theirs in zip(own, mix(r, rivals)))),
    ]


THEOREMS = [
    imprecise_learner_stays,
    weak_duality,
    interchange,
    undominated,
    correlated,
    only_equilibrium,
    learner_stays,
]
