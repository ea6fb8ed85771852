"""Statements about Dirichlet updating, for any strength and counts and a given number of outcomes.

Counts are real and non-negative, which includes whole numbers. A sum to one is built in, by writing
the last coordinate as one minus the others.
"""

from collections.abc import Sequence

import sympy

from exactgame.claims.catalogue.qdc_models.terms import dot, updated
from exactgame.symbolic.proving.statements import Expression, Statement, at_most, equal, less

Expressions = Sequence[Expression]

STRENGTH = sympy.Symbol("b", positive=True)


def _mean(name: str, outcomes: int) -> list[Expression]:
    free = sympy.symbols(f"{name}:{outcomes - 1}", real=True)
    return [*free, 1 - sum(free)]


def _counts(name: str, outcomes: int) -> Expressions:
    return list(sympy.symbols(f"{name}:{outcomes}", nonnegative=True))


def empirical_distance(outcomes: int) -> list[Statement]:
    """Each coordinate of v_t - n/t is b/(b+t) times that of v - n/t, so within b/(b+t) of zero."""
    b, v, n = STRENGTH, _mean("v", outcomes), _counts("n", outcomes)
    t, epsilon = sum(n), sympy.Symbol("epsilon", positive=True)
    kept, started, late = b / (b + t), less(0, t), at_most(b, epsilon * t)
    statements = [less(0, kept), less(kept, epsilon).given(late).using(late, 1 / (b + t))]
    for prior, posterior, count in zip(v, updated(b, v, n), n):
        error = posterior - count / t
        low, high = at_most(0, prior), at_most(prior, 1)
        statements += [
            equal(error, kept * (prior - count / t)).given(started),
            at_most(error, kept).given(started, high).using(high, kept),
            at_most(-kept, error).given(started, low).using(low, kept),
        ]
    return statements


def lock_in_inequality(outcomes: int) -> list[Statement]:
    """With d = U_a - U_c: a beats c after k more plays of j iff k d_j > -(b + t) d.v.

    The advantage is linear in v, so the vertices decide it; and if d_j > 0 it lasts.
    """
    b, v, w = STRENGTH, _mean("v", outcomes), _mean("w", outcomes)
    t, k, more = sympy.symbols("t k m", nonnegative=True)
    d, share = sympy.symbols(f"d:{outcomes}", real=True), sympy.Symbol("s", real=True)
    mixed = [share * x + (1 - share) * y for x, y in zip(v, w)]

    def advantage(mean: Expressions, j: int, plays: Expression) -> Expression:
        return dot(d, updated(b + t, mean, [plays * int(i == j) for i in range(outcomes)]))

    statements = []
    for j in range(outcomes):
        enough, strict = less(-(b + t) * dot(d, v), k * d[j]), less(0, d[j])
        ahead, later = less(0, advantage(v, j, k)), b + t + k + more
        lasting = less(0, advantage(v, j, k + more)).given(enough, strict)
        statements += [
            ahead.given(enough),
            enough.given(ahead),
            lasting.using(enough, 1 / later).using(strict, more / later),
            equal(
                advantage(mixed, j, k),
                share * advantage(v, j, k) + (1 - share) * advantage(w, j, k),
            ),
        ]
    return statements
