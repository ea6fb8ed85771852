"""Karlin's lecture "Algorithms for single shot and repeated 0-sum games"."""

from exactgame.claims.catalogue import false_statements
from exactgame.claims.catalogue.algebra import proofs as algebra
from exactgame.claims.catalogue.karlin import proofs, regret, value
from exactgame.claims.catalogue.papers import karlin
from exactgame.claims.entry import Entry

_BOUND = "E >= G (1 - eps/2) - g_max ln(n) / eps"
_TOTALS = "E is the expected total gain, and G the best total of the n experts."
_GAINS = f"eps > 0, and every gain is in [0, g_max]. {_TOTALS}"

ENTRIES = (
    Entry(
        "karlin.wlog-zero-sum",
        "Adding a constant to the payoffs, or multiplying them by one, keeps a game's solutions.",
        "The factor is not 0. The lecture says nothing of its sign.",
        (
            value.rescaling_keeps_solutions.vary(
                symbolic=false_statements.rescaling_keeps_solutions
            ),
        ),
        repaired_by="karlin.wlog-zero-sum-fixed",
        **karlin("3.2", "reading", "refuted"),
    ),
    Entry(
        "karlin.wlog-zero-sum-fixed",
        "A zero-sum game's solutions remain so when its payoffs are multiplied by a positive "
        "factor and shifted, and when their sum is changed from 0 to another constant.",
        "The factor is positive.",
        (value.positive_rescaling_keeps_solutions,),
        proofs=(proofs.rescaling_keeps_solutions,),
        proofs_suffice=True,
        **karlin("3.2", "repair"),
    ),
    Entry(
        "karlin.def3.1",
        "Under two strategy distributions, the double sum of p_i q_j M_ij is the expected payoff: "
        "its weights form a distribution, and either player's draw may be averaged first.",
        "The matrix need not be square.",
        (value.payoff_is_an_expectation,),
        proofs=(proofs.payoff_is_an_expectation,),
        proofs_suffice=True,
        **karlin("3.2.1", "printed"),
    ),
    Entry(
        "karlin.going-first",
        "Going first is no advantage: what any p secures is at most what any q concedes.",
        claims=(value.going_first_is_no_better,),
        proofs=(proofs.going_first_is_no_better,),
        proofs_suffice=True,
        **karlin("3.2.2", "printed"),
    ),
    Entry(
        "karlin.pure-reply",
        "Whoever goes second loses nothing by a pure strategy. Whoever goes first may lose by one.",
        claims=(value.second_mover_can_be_pure, value.first_mover_may_need_to_mix),
        proofs=(proofs.only_the_first_mover_must_mix,),
        proofs_suffice=True,
        **karlin("3.2.3", "printed"),
    ),
    Entry(
        "karlin.thm3.1",
        "The row player earns as much by going first as by going second.",
        claims=(value.minimax_theorem,),
        proofs=(proofs.minimax_theorem,),
        proofs_suffice=True,
        **karlin("3.2.3", "printed"),
    ),
    Entry(
        "karlin.lp",
        "The two players' linear programs give the game's value, and strategies that attain it.",
        "The variables A and B are free in sign.",
        (value.programs_solve_the_game,),
        proofs=(proofs.programs_solve_the_game,),
        proofs_suffice=True,
        **karlin("3.2.3", "printed"),
    ),
    Entry(
        "karlin.sum-le-one",
        "In the row player's program, weights that sum to at most 1 do no better than weights "
        "that sum to 1, since scaling them up can only improve the objective.",
        "None: the proof of Theorem 3.1 takes this step for every matrix.",
        (value.relaxing_changes_nothing.vary(symbolic=false_statements.relaxing_changes_nothing),),
        repaired_by="karlin.sum-le-one-fixed",
        **karlin("3.2.3", "printed", "refuted"),
    ),
    Entry(
        "karlin.sum-le-one-fixed",
        "In the row player's program, weights that sum to at most 1 do no better than weights "
        "that sum to 1, provided that the game's value is not negative.",
        "The value is at least 0. The true dual has the sum equal to 1, and needs no such step.",
        (value.relaxing_keeps_a_nonnegative_value,),
        proofs=(proofs.relaxing_keeps_a_nonnegative_value,),
        proofs_suffice=True,
        **karlin("3.2.3", "repair"),
    ),
    Entry(
        "karlin.thm3.2",
        "A pair of strategies solves the two programs exactly if it is a Nash equilibrium.",
        "The game is zero-sum.",
        (value.solutions_are_the_equilibria,),
        proofs=(proofs.solutions_are_the_equilibria,),
        proofs_suffice=True,
        **karlin("3.2.4", "printed"),
    ),
    Entry(
        "karlin.claim3.1",
        "(1 + eps)^x <= 1 + eps x.",
        "eps >= 0 and 0 <= x <= 1.",
        (regret.power_is_below_chord,),
        (algebra.power_inequality,),
        proofs_suffice=True,
        **karlin("3.3.2", "printed"),
    ),
    Entry(
        "karlin.claim3.2",
        "x - x^2/2 <= ln(1 + x) <= x.",
        "x >= 0, and the logarithm is natural.",
        (regret.logarithm_is_bracketed,),
        (algebra.logarithm_inequality,),
        proofs_suffice=True,
        **karlin("3.3.2", "printed"),
    ),
    Entry(
        "karlin.thm3.3",
        f"If each round multiplies a weight by (1 + eps)^(g_i / sum_j g_j), then {_BOUND}.",
        f"No round has the sum 0, {_GAINS}",
        (regret.bound_as_printed.vary(symbolic=false_statements.bound_as_printed),),
        repaired_by="karlin.thm3.3-fixed",
        **karlin("3.3.2", "printed", "refuted"),
    ),
    Entry(
        "karlin.thm3.3-fixed",
        f"If each round multiplies a weight by (1 + eps)^(g_i / g_max), then {_BOUND}.",
        f"One g_max serves the whole run, {_GAINS}",
        (regret.regret_bound, regret.gain_is_as_defined),
        (algebra.regret_chain,),
        left="The induction on rounds that joins the links.",
        **karlin("3.3.2", "repair"),
    ),
    Entry(
        "karlin.linear-update",
        f"If each round multiplies a weight by 1 + eps g_i / g_max, then {_BOUND}.",
        f"The lecture does not state this variant. As there, {_GAINS}",
        (regret.bound_for_linear_update, regret.linear_gain_is_as_defined),
        proofs=(proofs.linear_round,),
        left="The induction on rounds, with Claim 3.1 for the best weight, and Claim 3.2.",
        **karlin("3.3.2", "ours"),
    ),
    Entry(
        "karlin.negative-gains",
        f"With exponents g_i / g_max, {_BOUND} for gains of either sign.",
        "Every gain is in [-g_max, g_max]. The lecture takes its gains from any payoff matrix. "
        "One expert refutes it, so neither the exponents nor g_max are to blame.",
        (regret.shifted_regret_bound.vary(symbolic=false_statements.bound_for_either_sign),),
        repaired_by="karlin.negative-gains-fixed",
        **karlin("3.3.2", "printed", "refuted"),
    ),
    Entry(
        "karlin.negative-gains-fixed",
        "Gains of either sign obey the bound once they are shifted to be non-negative, with E, G "
        "and g_max all taken after the shift.",
        f"The exponents are the shifted gains over their greatest, and eps > 0. {_TOTALS}",
        (regret.bound_without_losses,),
        proofs=(proofs.shifted_round,),
        left="The bound for the shifted gains, which is karlin.thm3.3-fixed.",
        **karlin("3.3.2", "repair"),
    ),
    Entry(
        "karlin.average-vs-value",
        "Against any sequence of mixed strategies, the best fixed row earns at least the game's "
        "value a round.",
        "The value is that of one round; the lecture leaves a stray t in its formula.",
        (regret.best_row_earns_the_value,),
        proofs=(proofs.best_row_earns_the_value,),
        proofs_suffice=True,
        **karlin("3.3.3", "printed"),
    ),
    Entry(
        "karlin.long-run-value",
        "In the long run, weighted majority earns at least the game's value a round.",
        "eps is fixed, and no payoff is negative. The opponent repeats a cycle that restores equal "
        "weights, so the mean over one cycle is the limit.",
        (
            regret.long_run_reaches_the_value.vary(
                symbolic=false_statements.cycle_reaches_the_value
            ),
        ),
        repaired_by="karlin.long-run-value-fixed",
        left="The mean over a cycle that restores the weights is the limit.",
        **karlin("3.3.3", "reading", "refuted"),
    ),
    Entry(
        "karlin.long-run-value-fixed",
        "Over T rounds of a game of value v, E/T >= v (1 - eps/2) - g_max ln(n) / (eps T). This "
        "tends to v if eps tends to 0 and eps T to infinity.",
        "Every payoff is in [0, g_max], the exponents are g_i / g_max, and eps > 0.",
        (regret.mean_gain_approaches_the_value, regret.long_runs_are_learnt),
        proofs=(proofs.regret_bounds_the_mean_gain,),
        left="The regret bound, which is karlin.thm3.3-fixed, and the limit.",
        **karlin("3.3.3", "repair"),
    ),
)
