"""What the theorems of absorption need. Their first premise is mostly the equilibrium."""

from exactgame.claims.catalogue.qdc_learning.absorption_proofs import theorems
from tests.claims.catalogue.needed import drop

NEEDED = {
    "qdc.thm4-fixed": [drop(theorems.precise_learner_keeps_strict_equilibrium, i) for i in (0, 2)],
    "qdc.thm5-fixed": drop(theorems.forced_equilibrium_stays_forced, 0),
    "qdc.thm5-best-reply": drop(theorems.only_best_reply_stays_forced, 1),
    "qdc.thm5-admissible-reply": drop(theorems.only_admissible_reply_stays_forced, 1),
    "qdc.thm5-maximin": drop(theorems.only_maximin_stays_forced, 1),
    "qdc.thm5-some-maximin-fixed": drop(theorems.maximin_move_is_forced_once_played, 0),
    "qdc.thm5-weak": drop(theorems.best_move_is_only_best_once_played, 2),
    "qdc.thm5-iff": [
        drop(theorems.forced_equilibrium_stays_forced, 1, part=2),
        drop(theorems.lasting_move_is_best_reply, 0),
    ],
    "qdc.lock-in": [drop(theorems.only_best_reply_iff_locked_in, 0, part=i) for i in (0, 1)],
}
