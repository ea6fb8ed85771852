"""Admissibility and weak dominance. See docs/certificates/admissibility.md."""

from proofs_checks.algebra import dot, show, support, times
from proofs_checks.dominance import positive_belief, require_admissible, require_dominated
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    payoffs, strategy = problem.fields("U", "strategy")
    U = payoffs.matrix()
    p = strategy.distribution(len(U))
    admissible, claimed_slack = claim.fields("admissible", "slack")
    slack = claimed_slack.rational()
    if admissible.boolean():
        require_admissible(U, support(p), evidence.fields("belief")[0])
        claimed_slack.require(slack == 0, "an admissible strategy has slack 0")
        return "The strategy is admissible."

    belief, dominating = evidence.fields("belief", "dominating")
    gains = require_dominated(U, p, dominating.distribution(len(U)))
    claimed_slack.require(sum(gains) == slack, "the dominating strategy gains another amount")
    # If tU >= pU then min(q) * sum(tU - pU) <= (tU - pU)q <= max(Uq) - pUq.
    q = positive_belief(U, belief)
    against_q = times(U, q)
    regret = max(against_q) - dot(p, against_q)
    belief.require(regret <= min(q) * slack, "the belief does not rule out a larger slack")
    return f"The strategy is weakly dominated, with slack {show(slack)}."
