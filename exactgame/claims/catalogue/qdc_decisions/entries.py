"""One decision: Section 3 of Quaeghebeur and de Cooman, and some tempting shortcuts."""

from exactgame.claims.catalogue import false_statements
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_decisions import choices as claims
from exactgame.claims.catalogue.qdc_decisions import convention_proofs, conventions, proofs, ties
from exactgame.claims.entry import Entry

_POLYTOPE = "M is a non-empty polytope of beliefs."
_UNPRINTED = "The paper does not claim this."

ENTRIES = (
    Entry(
        "qdc.prop2",
        "Among the strategies that maximise the least payoff over M, one is admissible.",
        f"{_POLYTOPE} The least payoff over any set is that over its closed hull.",
        (claims.admissible_maximin,),
        proofs=(proofs.some_maximin_is_admissible,),
        proofs_suffice=True,
        **qdc("3.1", "printed"),
    ),
    Entry(
        "qdc.cor1",
        "Every game has an admissible maximin strategy.",
        claims=(claims.admissible_maximin_of_game,),
        proofs=(proofs.some_optimal_strategy_is_admissible,),
        proofs_suffice=True,
        **qdc("3.1", "printed"),
    ),
    Entry(
        "qdc.cor2",
        "Every belief has an admissible best reply. A best row with the greatest sum is one.",
        claims=(claims.admissible_reply,),
        proofs=(proofs.belief_has_admissible_reply,),
        proofs_suffice=True,
        **qdc("3.1", "printed"),
    ),
    Entry(
        "qdc.prop3",
        "The best replies to one belief are the mixtures of its best rows. So they form a compact "
        "convex set, and every row that one of them uses is a best reply.",
        claims=(claims.replies_form_a_face,),
        proofs=(proofs.replies_mix_best_rows,),
        proofs_suffice=True,
        **qdc("3.1", "printed"),
    ),
    Entry(
        "qdc.prop4",
        "Every M-maximin strategy is a best reply to a belief in M. One belief serves them all.",
        _POLYTOPE,
        (claims.maximin_is_a_reply,),
        proofs=(proofs.one_belief_serves_every_maximin,),
        proofs_suffice=True,
        **qdc("3.1", "printed"),
    ),
    Entry(
        "qdc.cor3",
        "Some best reply to M is admissible, and it can be pure.",
        _POLYTOPE,
        (claims.admissible_reply_to_set,),
        proofs=(proofs.set_has_admissible_reply,),
        proofs_suffice=True,
        **qdc("3.1", "printed"),
    ),
    Entry(
        "qdc.argmax-is-bayes",
        "Any strategy that maximises the expected payoff at the mean belief is a Bayes strategy.",
        "None: the sentence before Proposition 5 leaves out admissibility.",
        (claims.argmax_is_bayes.vary(symbolic=false_statements.argmax_is_bayes),),
        repaired_by="qdc.argmax-is-bayes-fixed",
        **qdc("3.2", "printed", "refuted"),
    ),
    Entry(
        "qdc.argmax-is-bayes-fixed",
        "Any strategy that maximises the expected payoff at a positive mean is a Bayes strategy.",
        "Every outcome has positive probability, as under a PDM. For other means see qdc.prop5.",
        (claims.argmax_is_bayes_inside,),
        proofs=(proofs.reply_to_positive_mean_is_bayes,),
        proofs_suffice=True,
        **qdc("3.2", "repair"),
    ),
    Entry(
        "qdc.prop5",
        "The Bayes strategies of a linear prevision are the admissible best replies to its mean.",
        claims=(claims.bayes_is_admissible_reply,),
        proofs=(proofs.bayes_is_admissible_reply_to_mean,),
        proofs_suffice=True,
        **qdc("3.2", "printed"),
    ),
    Entry(
        "qdc.fn3",
        "Under a linear prevision, the maximal strategies are the Bayes strategies.",
        claims=(claims.maximal_generalises_bayes,),
        proofs=(proofs.maximal_is_bayes_at_one_mean,),
        proofs_suffice=True,
        **qdc("3.3", "printed"),
    ),
    Entry(
        "qdc.prop6-bayes",
        "A strategy is maximal exactly if it is a Bayes strategy under some linear prevision that "
        "dominates the lower prevision.",
        f"{_POLYTOPE} It holds the means of those previsions.",
        (claims.maximal_is_bayes_somewhere,),
        proofs=(proofs.maximal_is_bayes_at_some_mean,),
        proofs_suffice=True,
        **qdc("3.3", "printed"),
    ),
    Entry(
        "qdc.prop6",
        "A strategy is maximal exactly if it is an admissible best reply to some belief in M.",
        f"{_POLYTOPE} It lies in the opponent's simplex; the paper's superscript names the "
        "player's own.",
        (claims.maximal_is_admissible_reply, ties.rivals_may_be_mixed),
        proofs=(proofs.maximal_is_admissible_reply_to_set,),
        proofs_suffice=True,
        **qdc("3.3", "printed"),
    ),
    Entry(
        "qdc.cor4",
        "There is a maximal strategy, and it can be pure.",
        _POLYTOPE,
        (claims.maximal_exists,),
        proofs=(proofs.some_row_is_maximal,),
        proofs_suffice=True,
        **qdc("3.3", "printed"),
    ),
    Entry(
        "qdc.pure-competitors",
        "An admissible row is maximal if no single row earns more at every belief in M.",
        f"{_UNPRINTED} Its definition takes mixed rivals.",
        (claims.pure_rivals_suffice.vary(symbolic=false_statements.pure_rivals_suffice),),
        repaired_by="qdc.prop6",
        **qdc("3.3", "ours", "refuted"),
    ),
    Entry(
        "qdc.cor5",
        "The admissible strategies of greatest lower prevision are the admissible M-maximin "
        "strategies. There is one, and each is maximal.",
        _POLYTOPE,
        (claims.maximin_is_maximal, ties.no_maximin_row_is_lost),
        proofs=(proofs.admissible_maximin_is_maximal, proofs.some_maximin_is_admissible),
        proofs_suffice=True,
        **qdc("3.3", "printed"),
    ),
    Entry(
        "qdc.br-convex",
        "The best replies to M form a convex set.",
        f"{_POLYTOPE} The paper claims this only of a single belief.",
        (claims.replies_are_convex.vary(symbolic=false_statements.replies_are_convex),),
        repaired_by="qdc.prop3",
        **qdc("3.1", "ours", "refuted"),
    ),
    Entry(
        "qdc.admissible-convex",
        "The admissible strategies form a convex set.",
        _UNPRINTED,
        (claims.admissible_is_convex.vary(symbolic=false_statements.admissible_is_convex),),
        repaired_by="qdc.admissible-convex-fixed",
        **qdc("3.1", "ours", "refuted"),
    ),
    Entry(
        "qdc.admissible-convex-fixed",
        "Every mixture of the rows that one admissible strategy uses is admissible.",
        claims=(claims.admissibility_is_inherited,),
        proofs=(proofs.support_inherits_admissibility,),
        proofs_suffice=True,
        **qdc("3.1", "repair"),
    ),
    Entry(
        "qdc.admissibility-inessential",
        "The finite forms of Theorems 6 and 7, and the vanishing loss that they rest on, hold for "
        "learners who may play dominated strategies. Such learners do have more histories.",
        "PDM and IDM learners under either rule, and a history that they can produce.",
        (conventions.bounds_need_no_admissibility, conventions.admissibility_changes_histories),
        proofs=(convention_proofs.unfiltered_moves_are_nearly_best,),
        left="The maximin rule, and the sums over rounds in Theorems 6 and 7.",
        **qdc("3.1", "reading"),
    ),
    Entry(
        "qdc.open-prior",
        "Lower previsions, and so maximin strategies, are the same for a set of means and for its "
        "closure. But a maximal row may be a best reply on the boundary alone.",
        "The means fill the relative interior of a polytope.",
        (conventions.interior_has_same_previsions, conventions.reply_on_boundary_alone),
        proofs=(
            convention_proofs.interior_has_same_infimum,
            convention_proofs.maximal_row_best_on_boundary_alone,
        ),
        proofs_suffice=True,
        **qdc("4.3", "ours"),
    ),
)
