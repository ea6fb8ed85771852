"""False neighbours of the theorems on one decision."""

import sympy

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_decisions import convention_proofs, proofs
from tests.claims.catalogue.needed import drop, spoil

U, p, M = proofs.decision(2, 2, 2)


def every_row(some_row):
    return sympy.And(*some_row.args)


NEEDED = {
    # What is said to hold of some strategy or belief does not hold of all.
    "qdc.prop2": spoil(
        proofs.some_maximin_is_admissible, lambda _: sym.maximin(U, p, M) >> sym.admissible(U, p)
    ),
    "qdc.cor1": spoil(
        proofs.some_optimal_strategy_is_admissible,
        lambda _: sym.optimal_strategy(U, p) >> sym.admissible(U, p),
    ),
    "qdc.prop4": spoil(
        proofs.one_belief_serves_every_maximin,
        lambda _: sym.maximin(U, p, M) >> sym.best_reply(U, p, M[:1]),
    ),
    "qdc.cor3": spoil(proofs.set_has_admissible_reply, every_row),
    "qdc.cor4": spoil(proofs.some_row_is_maximal, every_row),
    "qdc.cor2": drop(proofs.belief_has_admissible_reply, 1, part=1),
    "qdc.prop3": drop(proofs.replies_mix_best_rows, 1, part=1),
    "qdc.argmax-is-bayes-fixed": drop(proofs.reply_to_positive_mean_is_bayes, 0),
    "qdc.prop5": drop(proofs.bayes_is_admissible_reply_to_mean, -1),
    "qdc.fn3": drop(proofs.maximal_is_bayes_at_one_mean, -1),
    "qdc.prop6": [drop(proofs.maximal_is_admissible_reply_to_set, k, part=1) for k in (0, 1)],
    "qdc.prop6-bayes": drop(proofs.maximal_is_bayes_at_some_mean, 1, part=1),
    "qdc.cor5": drop(proofs.admissible_maximin_is_maximal, 0),
    "qdc.admissible-convex-fixed": drop(proofs.support_inherits_admissibility, 2),
    "qdc.admissibility-inessential": drop(convention_proofs.unfiltered_moves_are_nearly_best, 0),
    "qdc.open-prior": drop(convention_proofs.interior_has_same_infimum, 0),
}
