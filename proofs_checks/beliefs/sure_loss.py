"""Bounds on expectations that no distribution meets. See docs/certificates/prevision.md."""

from proofs_checks.algebra import dot, show
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    evidence.fields()
    stated, sides, prices, placed = problem.fields("gambles", "bounds", "prices", "stakes")
    gambles = stated.matrix()
    buying = [side.choice("lower", "upper") == "lower" for side in sides.items(len(gambles))]
    (claimed,) = claim.fields("loss")
    stakes, loss = placed.vector(len(gambles)), claimed.rational()
    placed.require(min(stakes) >= 0, "a stake is negative")
    claimed.require(loss > 0, "expected a positive number")

    # Under a distribution that met the bounds, no bet would have a negative expectation.
    bought = [stake if buys else -stake for stake, buys in zip(stakes, buying)]
    cost = dot(bought, prices.vector(len(gambles)))
    most = max(dot(bought, payoffs) for payoffs in zip(*gambles))
    claimed.require(cost - most == loss, "this is not the least loss of the bets")
    return (
        f"No distribution meets the bounds: the bets lose at least {show(loss)} in every outcome."
    )
