import sympy

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_models import gamble_proofs as gambles
from exactgame.claims.catalogue.qdc_models import update_proofs as updates
from tests.claims.catalogue.needed import drop, spoil


def vectors(point, names):
    return ([point[f"{name}_{j}"] for j in range(2)] for name in names)


def undominating(point):
    """On two outcomes, one of the evaluation gambles shows it."""
    q, v, w = vectors(point, "qvw")
    return any(q[j] < min(v[j], w[j]) for j in range(2))


def with_a_second_mean(equivalence):
    v, w, z = (sym.unknowns(name, 2) for name in "vwz")
    return equivalence.xreplace({sym.in_hull(w, [v]): sym.in_hull(w, [v, z])})


NEEDED = {
    "qdc.eq1": drop(gambles.bilinear_payoff, 2),
    "qdc.eq2": spoil(gambles.evaluation_coefficients, lambda eq: sympy.Eq(eq.lhs, eq.rhs / 2)),
    "qdc.eq3": drop(gambles.payoff_at_the_mean, 0),
    "qdc.fn1": drop(gambles.simplex_and_its_norms, 0),
    "qdc.prop1": drop(gambles.hull_of_the_rows, 0),
    "qdc.eq4": drop(updates.chance_of_the_next, 0),
    "qdc.eq5": drop(gambles.least_at_a_vertex, 0),
    "qdc.thm1": [
        drop(gambles.hull_dominates, 0, confirm=undominating),
        drop(gambles.dominating_means_are_in_the_hull, 0),
    ],
    "qdc.eq6": drop(updates.any_batches, 0),
    "qdc.eq7": drop(updates.update_commutes_with_mixing, 0),
    "qdc.regular-extension": drop(updates.nearby_priors, 1),
    "qdc.fn8": spoil(
        updates.scaled_and_shifted, lambda whole: whole.replace(sympy.LessThan, sympy.Lt)
    ),
    "qdc.shrinking-fixed": drop(updates.within_the_greater_strength, 0),
    "qdc.pdm-is-idm": spoil(updates.single_mean, with_a_second_mean),
}
