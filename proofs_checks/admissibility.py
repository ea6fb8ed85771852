"""Admissibility and weak dominance. See docs/certificates/admissibility.md."""

from collections.abc import Iterable

from proofs_checks.algebra import dot, mix, show, support, times
from proofs_checks.reading import Field, Matrix, Vector, require


def require_admissible(U: Matrix, support: Iterable[int], belief_node: Field) -> None:
    """Every mixture of these rows is admissible: whatever dominated it would pay more here."""
    payoffs = times(U, _positive_belief(U, belief_node))
    best = max(payoffs)
    for a in support:
        belief_node.require(payoffs[a] == best, f"row {a} is not a best reply to this belief")


def require_dominated(U: Matrix, mixture: Vector, by: Vector) -> Vector:
    """`by` weakly dominates `mixture`; returns its gain in each column.

    Both must have been read as distributions over the rows of U.
    """
    gains = mix([t - p for t, p in zip(by, mixture, strict=True)], U)
    for j, gain in enumerate(gains):
        require(gain >= 0, f"the dominating strategy pays less in column {j}")
    require(any(gains), "the dominating strategy pays more in no column")
    return gains


def _positive_belief(U: Matrix, node: Field) -> Vector:
    """Weights on the columns. Their sum is free, since no use of them depends on it."""
    belief = node.vector(len(U[0]))
    node.require(min(belief) > 0, "the belief is not strictly positive")
    return belief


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
    q = _positive_belief(U, belief)
    against_q = times(U, q)
    regret = max(against_q) - dot(p, against_q)
    belief.require(regret <= min(q) * slack, "the belief does not rule out a larger slack")
    return f"The strategy is weakly dominated, with slack {show(slack)}."
