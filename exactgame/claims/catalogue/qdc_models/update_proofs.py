"""Theorems on updating: Sections 4 and 6.2 of Quaeghebeur and de Cooman.

Strengths are any positive reals, and counts any reals that are not negative.
"""

from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_models.terms import (
    HULLS,
    OUTCOMES,
    Terms,
    dot,
    equal,
    mixed,
    points,
    updated,
)
from exactgame.symbolic.proving.prover import prove
from exactgame.symbolic.proving.sized import theorem
from exactgame.verdicts.verdict import Verdict


def _positive(name: str) -> Any:
    from sympy import Symbol

    return Symbol(name, positive=True)


def _counts(name: str, size: int) -> Terms:
    from sympy import symbols

    return list(symbols(f"{name}_:{size}", nonnegative=True))


def _less(first: Terms, second: Terms) -> list[Any]:
    return [x - y for x, y in zip(first, second)]


def conjugacy() -> Verdict:
    """Bayes' rule takes f/B to that of the updated parameters. Gamma allows no certificate."""
    from exactgame.claims.catalogue.qdc_models import densities

    scope = (
        "conjugacy of f/B inside the simplex, for every strength, prior mean and counts, "
        f"on {OUTCOMES[0]} to {OUTCOMES[-1]} outcomes, taking B as the integral of f"
    )
    return prove(*(each for size in OUTCOMES for each in densities.conjugacy(size)), scope=scope)


@theorem(sizes=OUTCOMES, duality=False)
def any_batches(size: int) -> Any:
    """An update gives a mean again, and two batches, in either order, act as their sum.

    One batch may be a single observation. A size is the number of outcomes.
    """
    b, rho, n, m = _positive("b"), sym.unknowns("rho", size), _counts("n", size), _counts("m", size)
    at_once = updated(b, rho, [x + y for x, y in zip(n, m)])
    orders = (updated(b + sum(x), updated(b, rho, x), y) for x, y in ((n, m), (m, n)))
    return [
        sym.hinted(sym.mixture(updated(b, rho, n)), given=[sym.mixture(rho)]),
        *(equal(stepwise, at_once) for stepwise in orders),
    ]


@theorem(sizes=HULLS, duality=False)
def update_commutes_with_mixing(size: int, count: int) -> Any:
    """The updated means of a hull are the hull of its updated points, with the same weights.

    A size is outcomes x points.
    """
    b, n, M = _positive("b"), _counts("n", size), points(size, count)
    weights = sym.unknowns("weight", count)
    return sym.hinted(
        equal(updated(b, mixed(M, weights), n), mixed([updated(b, v, n) for v in M], weights)),
        given=[sym.mixture(weights)],
    )


@theorem(sizes=OUTCOMES, duality=False)
def scaled_and_shifted(size: int) -> Any:
    """Each mean is scaled by b/(b+t), which is in (0, 1], and shifted by the same n/(b+t).

    A size is the number of outcomes.
    """
    b, v, n = _positive("b"), sym.unknowns("v", size), _counts("n", size)
    total = b + sum(n)
    kept = b / total
    moved = equal(updated(b, v, n), [kept * x + count / total for x, count in zip(v, n)])
    return moved & (kept > 0) & (kept <= 1)


@theorem(sizes=OUTCOMES, duality=False)
def never_further(size: int) -> Any:
    """At equal strengths, more counts multiply the gap between two means by a factor in (0, 1].

    A size is the number of outcomes.
    """
    b, (v, w) = _positive("b"), points(size, 2)
    n, more = _counts("n", size), _counts("m", size)
    later = [x + y for x, y in zip(n, more)]
    before, after = (_less(updated(b, v, seen), updated(b, w, seen)) for seen in (n, later))
    factor = (b + sum(n)) / (b + sum(later))
    return [equal(after, [factor * gap for gap in before]), (factor > 0) & (factor <= 1)]


@theorem(sizes=OUTCOMES, duality=False)
def within_the_greater_strength(size: int) -> Any:
    """Means of strengths s >= c come within s/(s+t) on each outcome. A size is their number."""
    s, c, (v, w), n = _positive("s"), _positive("c"), points(size, 2), _counts("n", size)
    bound = s / (s + sum(n))
    return [
        sym.hinted((-bound <= gap) & (gap <= bound), given=[c <= s, sym.mixture(v), sym.mixture(w)])
        for gap in _less(updated(s, v, n), updated(c, w, n))
    ]


@theorem(sizes=OUTCOMES, duality=False)
def single_mean(size: int) -> Any:
    """The hull of one mean holds no other, so the IDM's only PDM is that one.

    After any counts, its lower and upper previsions are that PDM's. A size is the number of
    outcomes.
    """
    from sympy import Equivalent

    b, n, (rho, other) = _positive("b"), _counts("n", size), points(size, 2)
    gamble, mean = sym.unknowns("gamble", size), updated(b, rho, n)
    previsions = [sym.lower_prevision(gamble, [mean]), sym.upper_prevision(gamble, [mean])]
    return [
        Equivalent(sym.in_hull(other, [rho]), equal(other, rho)),
        equal(previsions, [dot(gamble, mean)] * 2),
    ]


@theorem(sizes=OUTCOMES, duality=False)
def chance_of_the_next(size: int) -> Any:
    """The next outcome has positive chance iff the prior mean allows it or it has been seen.

    A size is the number of outcomes.
    """
    from sympy import Equivalent

    b, rho, n = _positive("b"), sym.unknowns("rho", size), _counts("n", size)
    return [
        sym.hinted(Equivalent(chance > 0, (share > 0) | (count > 0)), given=[sym.mixture(rho)])
        for chance, share, count in zip(updated(b, rho, n), rho, n)
    ]


@theorem(sizes=OUTCOMES, duality=False)
def nearby_priors(size: int) -> Any:
    """Moving a prior mean a share of the way to another moves its update by that share at most.

    A size is the number of outcomes.
    """
    b, share, n, (v, w) = _positive("b"), _positive("share"), _counts("n", size), points(size, 2)
    near = updated(b, mixed([v, w], [1 - share, share]), n)
    return [
        sym.hinted((-share <= gap) & (gap <= share), given=[sym.mixture(v), sym.mixture(w)])
        for gap in _less(near, updated(b, v, n))
    ]
