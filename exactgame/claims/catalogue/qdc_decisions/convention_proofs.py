"""Proofs about two conventions: leaving out dominated strategies, and closing an open prior."""

from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_decisions.proofs import HULLS, decision, mixed
from exactgame.symbolic.proving.sized import theorem


@theorem(sizes=HULLS[:-1])
def unfiltered_moves_are_nearly_best(m: int, n: int, k: int) -> Any:
    """Against the counts, a playable move loses at most b times its greatest lead in the prior.

    A size is rows x columns x points, which may coincide.
    """
    U, _, M = decision(m, n, k)
    b, counts = sym.unknowns("b"), sym.unknowns("n", n)
    lead = list(U[0, :] - U[1, :])  # any two rows, since U is arbitrary
    loss = -sum(x * seen for x, seen in zip(lead, counts))
    playable = sym.playable(U, sym.Learner(b, M, admissible=False), counts, 0)
    return sym.hinted(loss <= b * sym.upper_prevision(lead, M), given=[playable])


def _inside(weights: Any) -> Any:
    """The weights give a point of a hull's relative interior."""
    from sympy import And

    return And(sym.mixture(weights), *(w > 0 for w in weights))


@theorem(sizes=[(n, k) for n in (2, 3, 4) for k in (2, 3)], duality=False)
def interior_has_same_infimum(n: int, k: int) -> Any:
    """Over the relative interior of M, a gamble's expectations have its lower prevision as infimum.

    A size is outcomes x points.
    """
    U, _, M = decision(1, n, k)
    weights, gap = sym.unknowns("c", k), sym.unknowns("gap")
    low, high = sym.lower_prevision(list(U), M), sym.upper_prevision(list(U), M)
    expected = sym.payoff(U, 0, mixed(weights, M))
    share = gap / (gap + high - low)
    near = [[share / k + (1 - share) * int(i == j) for j in range(k)] for i in range(k)]
    approached = sym.exists(weights, _inside(weights) & (expected < low + gap))
    return [
        sym.hinted(low <= expected, given=[_inside(weights)]),
        sym.hinted(approached, given=[gap > 0], witnesses=near),
    ]


@theorem(duality=False)
def maximal_row_best_on_boundary_alone() -> Any:
    """Near-ignorance of strength 1 has seen column 0 once. Row 1 is best at (1/2, 1/2) alone."""
    from sympy import S

    U, M, weights = [[1, 0], [0, 1]], [[1, 0], [S.Half, S.Half]], sym.unknowns("c", 2)
    best_inside = sym.best_reply(U, 1, [mixed(weights, M)])
    return sym.hinted(sym.maximal(U, 1, M) & ~best_inside, given=[_inside(weights)])
