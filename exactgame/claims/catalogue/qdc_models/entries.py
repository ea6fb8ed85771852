"""The entries on payoffs, previsions and the Dirichlet models of Quaeghebeur and de Cooman."""

from exactgame.claims.catalogue.algebra import proofs
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_models import gambles
from exactgame.claims.catalogue.qdc_models import updating as updates
from exactgame.claims.entry import Entry

_POLYTOPE = "The prior means form a non-empty polytope."
_INTERIOR = "The strength is positive, and the mean is positive everywhere."

ENTRIES = (
    Entry(
        "qdc.eq1",
        "The expected payoff of mixed strategies p and q is the bilinear form pUq.",
        "The players randomise independently.",
        claims=(gambles.expected_payoff,),
        **qdc("1.1", "printed"),
    ),
    Entry(
        "qdc.eq2",
        "The strategy gamble of p combines the evaluation gambles, with coefficients pU.",
        claims=(gambles.evaluation_gambles,),
        **qdc("2.1", "printed"),
    ),
    Entry(
        "qdc.eq3",
        "A linear prevision values a strategy at its payoff against the mean, itself a strategy.",
        "Checked for previsions that weigh finitely many opposing strategies.",
        claims=(gambles.prevision_through_mean,),
        **qdc("2.2", "printed"),
    ),
    Entry(
        "qdc.fn1",
        "The simplex is compact, and limits in it do not depend on the norm.",
        "Finite form: it is the hull of N points, and the sup-norm and 1-norm bound each other.",
        claims=(gambles.norms_agree,),
        **qdc("1.1", "printed"),
    ),
    Entry(
        "qdc.prop1",
        "The strategy gambles form a convex and compact set: the hull of the rows.",
        "The sup-norm is that on gambles, where the paper names the simplex.",
        claims=(gambles.strategy_gambles,),
        **qdc("2.1", "printed"),
    ),
    Entry(
        "qdc.eq4",
        "f/B is a density with mean rho, under which all counts have positive probability.",
        f"{_INTERIOR} The integral is over N - 1 coordinates.",
        claims=(gambles.dirichlet_integrals, gambles.positive_likelihood),
        **qdc("2.2", "printed"),
    ),
    Entry(
        "qdc.eq5",
        "The IDM is the lower envelope of its PDMs; for a strategy gamble a vertex attains it.",
        "The prior means form a polytope inside the simplex.",
        claims=(gambles.lower_envelope,),
        **qdc("2.3", "printed"),
    ),
    Entry(
        "qdc.thm1",
        "The means of the previsions that dominate an IDM fill the closed hull of its means.",
        f"{_POLYTOPE} Domination is checked on linear gambles.",
        claims=(gambles.dominating_means, gambles.hull_is_filled),
        **qdc("3.3", "printed"),
    ),
    Entry(
        "qdc.conjugacy",
        "Bayes' rule, f L / P(L), takes f to the f of the updated parameters.",
        f"{_INTERIOR} f is the unnormalised product that the paper defines.",
        claims=(updates.conjugate_kernels,),
        repaired_by="qdc.conjugacy-fixed",
        **qdc("4.1", "printed", "refuted"),
    ),
    Entry(
        "qdc.conjugacy-fixed",
        "Bayes' rule takes the density f/B to the f/B of the updated parameters.",
        _INTERIOR,
        claims=(updates.conjugate_densities,),
        proofs=(proofs.conjugacy,),
        **qdc("4.1", "repair"),
    ),
    Entry(
        "qdc.eq6",
        "Counts n of total t take b to b + t and rho to (b rho + n)/(b + t), in any batches.",
        _INTERIOR,
        claims=(updates.precise_update,),
        proofs=(proofs.update_identity, proofs.order_independence),
        **qdc("4.2", "printed"),
    ),
    Entry(
        "qdc.eq7",
        "An IDM is updated by moving each of its means as a PDM's, in any batches.",
        _POLYTOPE,
        claims=(updates.imprecise_update,),
        proofs=(proofs.update_identity, proofs.order_independence),
        **qdc("4.2", "printed"),
    ),
    Entry(
        "qdc.lower-likelihood",
        "Counts have positive lower probability iff every vertex is positive on all that was "
        "seen. Under near-ignorance it is 0.",
        f"{_POLYTOPE} For the second part, at least two outcomes and one observation.",
        claims=(updates.least_likelihood, updates.ignorant_likelihood),
        **qdc("4.2", "ours"),
    ),
    Entry(
        "qdc.regular-extension",
        "Conditioning every prior that gives the counts positive probability yields Equation 7.",
        "The prior means are the relative interior of a polytope, and positive everywhere. "
        "Uniqueness, which the paper cites from Walley, is not checked.",
        claims=(updates.regular_extension,),
        **qdc("4.2", "printed"),
    ),
    Entry(
        "qdc.fn8",
        "M_t is M_0, scaled by b/(b + t) and shifted.",
        _POLYTOPE,
        claims=(updates.similar_sets,),
        proofs=(proofs.update_identity,),
        **qdc("6.2", "printed"),
    ),
    Entry(
        "qdc.shrinking",
        "With more observations, each mean of an IDM lies closer and closer to that of any PDM.",
        '"Closer and closer" is read as never further; the PDM has any strength.',
        claims=(updates.ever_closer,),
        repaired_by="qdc.shrinking-fixed",
        **qdc("6.2", "reading", "refuted"),
    ),
    Entry(
        "qdc.shrinking-fixed",
        "A mean of an IDM never moves away from that of a PDM of the same strength. For any two "
        "strengths they are within s/(s + t), where s is the greater.",
        "The means are positive everywhere.",
        claims=(updates.closer_at_equal_strength, updates.close_in_the_limit),
        **qdc("6.2", "repair"),
    ),
    Entry(
        "qdc.pdm-is-idm",
        "A PDM is the IDM with a single prior mean.",
        _INTERIOR,
        claims=(updates.one_vertex,),
        **qdc("6.2", "printed"),
    ),
)
