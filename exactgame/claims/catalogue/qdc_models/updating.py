"""Claims about updating: Sections 4 and 6.2 of Quaeghebeur and de Cooman."""

from fractions import Fraction
from typing import Any

from exactgame import spaces
from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.definitions import centre, expectation, mixture
from exactgame.claims.catalogue.qdc_models.certificates import UpdatedModels, multinomial, spread
from exactgame.claims.catalogue.qdc_models.definitions import (
    Counts,
    added,
    between,
    conditional_mean,
    counts_chance,
    integral,
    monomial,
    moved,
    with_exponents,
)
from exactgame.claims.catalogue.qdc_models.gambles import (
    OUTCOMES,
    WEIGHTS_ON_POINTS,
    linear_prevision,
)
from exactgame.claims.claim import claim
from exactgame.numbers import Vector, show
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence

_MEANS = spaces.beliefs(interior=True)
_SETS = spaces.credal_sets(weights=box(2, 6))
_STRENGTHS = spaces.strengths()
_COUNTS = spaces.counts("M")
# Previsions respect shifts and scaling, so gambles that look like beliefs stand for all.
_GAMBLES = spaces.beliefs("M")
_DENSITIES: dict[str, Any] = {
    "exponents": spaces.counts(OUTCOMES),
    "n": spaces.counts("exponents"),
    "q": spaces.beliefs("exponents", weights=box(1, 6), interior=True),
}


def _bayes_rule(exponents: Counts, n: Counts, q: Vector, normalise: bool) -> Evidence:
    prior = with_exponents(exponents)
    posterior = prior.update(n)
    new_exponents = [int(posterior.beta * share) - 1 for share in posterior.rho]

    def density(powers: Counts) -> Fraction:
        return monomial(powers, q) / (integral(powers) if normalise else Fraction(1))

    left = density(exponents) * multinomial(n) * monomial(n, q) / prior.likelihood(n)
    right = density(new_exponents)
    note = (
        f"with the strength {show(prior.beta)} and the mean ({', '.join(map(show, prior.rho))}), "
        f"Bayes' rule gives {show(left)} at q, and the updated parameters give {show(right)}"
    )
    return Evidence(left == right, UpdatedModels((prior,), tuple(n)), note=note)


@claim(**_DENSITIES)
def conjugate_kernels(exponents: Counts, n: Counts, q: Vector) -> Evidence:
    """f L / P(L) is the f of the updated parameters. The prior's f has these exponents."""
    return _bayes_rule(exponents, n, q, normalise=False)


@claim(**_DENSITIES)
def conjugate_densities(exponents: Counts, n: Counts, q: Vector) -> Evidence:
    """(f/B) L / P(L) is the f/B of the updated parameters, with B found by integration."""
    return _bayes_rule(exponents, n, q, normalise=True)


@claim(rho=_MEANS, b=_STRENGTHS, n=spaces.counts("rho"), m=spaces.counts("rho"))
def precise_update(rho: Vector, b: Fraction, n: Counts, m: Counts) -> bool:
    """Equation 6 gives the conditional mean, in one batch or in two, in either order."""
    prior, both = PDM(b, rho), added(n, m)
    mean = conditional_mean(b, rho, both)
    routes = prior.update(both), prior.update(n).update(m), prior.update(m).update(n)
    agree = all((model.beta, model.rho) == (b + sum(both), mean) for model in routes)
    return agree and moved(b, rho, both) == mean


@claim(M=_SETS, b=_STRENGTHS, n=_COUNTS, m=spaces.counts("M", total=box((0, 1), (0, 12))))
def imprecise_update(M: CredalSet, b: Fraction, n: Counts, m: Counts) -> bool:
    """Each vertex moves by Equation 6, whatever the batches and however the set is stated."""
    both = added(n, m)
    vertices = {moved(b, v, both) for v in M.vertices}
    by_bounds = IDM(b, CredalSet.from_inequalities(*M.inequalities))
    routes = IDM(b, M).update(n).update(m), IDM(b, M).update(m).update(n), by_bounds.update(both)
    return all(
        (model.beta, set(model.credal_set.vertices)) == (b + sum(both), vertices)
        for model in routes
    )


@claim(M=_SETS, weights=WEIGHTS_ON_POINTS, b=_STRENGTHS, n=_COUNTS)
def least_likelihood(M: CredalSet, weights: Vector, b: Fraction, n: Counts) -> bool:
    """The likelihood is least at a vertex, and 0 iff a vertex rules out an observed outcome."""
    least = min(counts_chance(b, v, n) for v in M.vertices)
    ruled_out = any(count and not share for v in M.vertices for share, count in zip(v, n))
    inside = counts_chance(b, mixture(M.points, weights), n)
    return IDM(b, M).lower_likelihood(n) == least <= inside and (least == 0) == ruled_out


@claim(n=spaces.counts(OUTCOMES), b=_STRENGTHS, premise=lambda n: len(n) >= 2 and sum(n) >= 1)
def ignorant_likelihood(n: Counts, b: Fraction) -> bool:
    """Under near-ignorance every observation has lower probability 0."""
    return IDM(b, CredalSet.vacuous(len(n))).lower_likelihood(n) == 0


@claim(
    M=_SETS,
    b=_STRENGTHS,
    n=_COUNTS,
    gamble=_GAMBLES,
    share=spaces.one_of(box([Fraction(1, 1000)], [Fraction(1, k) for k in (10**6, 1000, 2)])),
    premise=lambda M: all(centre(M.points)),
)
def regular_extension(
    M: CredalSet, b: Fraction, n: Counts, gamble: Vector, share: Fraction
) -> bool:
    """Conditioning interior priors near the vertices comes down to the lower prevision of M_t.

    A prior moves `share` of the way from its vertex to the centre, and the excess is at most that.
    """
    middle = centre(M.points)
    priors = (between(v, middle, share) for v in M.vertices)
    least = min(expectation(gamble, conditional_mean(b, rho, n)) for rho in priors)
    return 0 <= least - IDM(b, M).update(n).lower(gamble) <= share


def contraction(b: Fraction, n: Counts) -> Fraction:
    return b / (b + sum(n))


@claim(M=_SETS, b=_STRENGTHS, n=_COUNTS)
def similar_sets(M: CredalSet, b: Fraction, n: Counts) -> bool:
    """About its centre, M_t is M_0 scaled by b/(b+t)."""

    def shape(means: CredalSet, factor: Fraction) -> set[Vector]:
        middle = centre(means.vertices)
        return {tuple(factor * (x - c) for x, c in zip(v, middle)) for v in means.vertices}

    return shape(IDM(b, M).update(n).credal_set, Fraction(1)) == shape(M, contraction(b, n))


_TWO_PRIORS: dict[str, Any] = {
    "rho": _MEANS,
    "sigma": spaces.beliefs("rho", interior=True),
    "b": _STRENGTHS,
    "c": _STRENGTHS,
    "n": spaces.counts("rho"),
}


def _distance_after(rho: Vector, sigma: Vector, b: Fraction, c: Fraction, n: Counts) -> Fraction:
    return spread([PDM(b, rho).update(n).rho, PDM(c, sigma).update(n).rho])


@claim(**_TWO_PRIORS)
def ever_closer(rho: Vector, sigma: Vector, b: Fraction, c: Fraction, n: Counts) -> Evidence:
    """Counts never take a mean rho of an IDM of strength b further from that of PDM(c, sigma)."""
    before, after = spread([rho, sigma]), _distance_after(rho, sigma, b, c, n)
    note = f"the means are {show(before)} apart, then {show(after)}"
    return Evidence(
        after <= before, UpdatedModels((PDM(b, rho), PDM(c, sigma)), tuple(n)), note=note
    )


@claim(**_TWO_PRIORS, premise=lambda b, c: b == c)
def closer_at_equal_strength(
    rho: Vector, sigma: Vector, b: Fraction, c: Fraction, n: Counts
) -> bool:
    """At equal strengths, counts multiply the distance between the means by b/(b+t)."""
    return _distance_after(rho, sigma, b, c, n) == contraction(b, n) * spread([rho, sigma])


@claim(**_TWO_PRIORS)
def close_in_the_limit(rho: Vector, sigma: Vector, b: Fraction, c: Fraction, n: Counts) -> bool:
    """The two means are at most s/(s+t) apart, where s is the greater strength."""
    return _distance_after(rho, sigma, b, c, n) <= contraction(max(b, c), n)


@claim(
    M=spaces.credal_sets(points=1, weights=box(2, 6), interior=True),
    b=_STRENGTHS,
    n=_COUNTS,
    gamble=_GAMBLES,
)
def one_vertex(M: CredalSet, b: Fraction, n: Counts, gamble: Vector) -> bool:
    """An IDM on one mean has that PDM's likelihoods and, after any counts, its previsions."""
    rho, model = M.points[0], IDM(b, M)
    later = model.update(n)
    precise = linear_prevision(PDM(b + sum(n), conditional_mean(b, rho, n)), gamble)
    same_likelihood = model.lower_likelihood(n) == counts_chance(b, rho, n)
    return same_likelihood and later.lower(gamble) == precise == later.upper(gamble)
