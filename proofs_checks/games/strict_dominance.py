"""Strict dominance by a mixture. See docs/certificates/strict_dominance.md."""

from proofs_checks.algebra import dot, mix, show, times
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    payoffs, strategy = problem.fields("U", "strategy")
    U = payoffs.matrix()
    p = strategy.distribution(len(U))
    dominated, claimed = claim.fields("dominated", "margin")
    margin = claimed.rational()
    dominated.require(dominated.boolean() == (margin > 0), "the margin says otherwise")
    if margin > 0:
        belief, dominating = evidence.fields("belief", "dominating")
        gains = mix([t - x for t, x in zip(dominating.distribution(len(U)), p, strict=True)], U)
        dominating.require(min(gains) >= margin, "it gains less than the margin in some column")
    else:
        (belief,) = evidence.fields("belief")
    against_q = times(U, belief.distribution(len(U[0])))
    regret = max(against_q) - dot(p, against_q)
    belief.require(regret <= margin, "the belief does not rule out a larger margin")
    if margin > 0:
        return f"The strategy is strictly dominated, and the best margin is {show(margin)}."
    return "The strategy is not strictly dominated."
