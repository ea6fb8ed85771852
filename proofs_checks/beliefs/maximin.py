"""A maximin strategy under a credal set. See docs/certificates/maximin.md."""

from proofs_checks.algebra import mix, scaled, show, support, times
from proofs_checks.beliefs.credal import CredalSet
from proofs_checks.dominance import require_admissible
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    payoffs, credal_set = problem.fields("U", "credal_set")
    U = payoffs.matrix()
    M = CredalSet(credal_set, len(U[0]))
    claimed_value, strategy = claim.fields("value", "strategy")
    value, p = claimed_value.rational(), strategy.distribution(len(U))
    belief, multipliers, positive = evidence.fields("belief", "multipliers", "positive_belief")

    secured = M.scaled_lower_bound(*scaled(mix(p, U)), multipliers)
    strategy.require(secured >= value, "the strategy does not secure the value")
    belief.require(max(times(U, M.member(belief))) <= value, "a row earns more than the value")
    require_admissible(U, support(p), positive)
    return f"The maximin value is {show(value)}, and the strategy is admissible and secures it."
