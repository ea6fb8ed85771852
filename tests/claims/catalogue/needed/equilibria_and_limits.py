"""Equilibria, assessments, behaviour and convergence: Section 5, but for absorption."""

from exactgame.claims.catalogue.qdc_learning.proofs import assessments, behaviour, equilibria
from tests.claims.catalogue.needed import drop

NEEDED = {
    "qdc.equilibrium": drop(equilibria.no_deviation_iff_best_replies, [2, 3], part=1),
    "qdc.fn6": drop(equilibria.only_best_reply_is_pure, 1),
    "qdc.multiple-strict-fixed": drop(equilibria.strict_saddle_is_alone, 0),
    "qdc.fn7": [
        drop(equilibria.admissible_equilibrium_exists, 0),
        drop(equilibria.limit_of_trembles_is_admissible, 2),
    ],
    "qdc.adaptive": [
        drop(assessments.unseen_move_is_forgotten, -1),
        drop(assessments.unseen_move_is_forgotten, -2),
    ],
    "qdc.thm2": drop(assessments.beliefs_approach_frequencies, -1),
    "qdc.empirical-implies-adaptive-fixed": drop(assessments.near_frequencies_forgets, -2),
    "qdc.thm3": drop(behaviour.moves_reply_to_a_belief, -1),
    "qdc.weakening-fixed": drop(behaviour.best_reply_loses_the_spread, 0),
    "qdc.idm-epsilon": drop(behaviour.playable_move_loses_little, -1),
    "qdc.thm6": drop(behaviour.bad_reply_is_given_up, -1),
    "qdc.thm7": [
        drop(behaviour.near_beliefs_lose_little, -1),
        drop(behaviour.best_support_makes_best_reply, -1),
    ],
    "qdc.rule-irrelevant": drop(behaviour.maximin_moves_are_maximal, -1),
}
