"""The lower and the upper prevision of a gamble. See docs/certificates/prevision.md."""

from fractions import Fraction

from proofs_checks.algebra import dot, scaled, show
from proofs_checks.beliefs.credal import CredalSet
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    stated, problem = problem.split("gamble")
    gamble = stated.vector()
    stated.require(gamble, "expected at least one outcome")
    beta, counts, when = Fraction(1), [Fraction(0)] * len(gamble), ""
    if problem.has("after"):
        after, problem = problem.split("after")
        strength, seen = after.fields("strength", "counts")
        beta, when = strength.rational(), " after the counts"
        strength.require(beta > 0, "expected a positive number")
        counts = [Fraction(count.count()) for count in seen.items(len(gamble))]
    M = CredalSet(problem.fields("credal_set")[0], len(gamble))

    ends = []
    sides = zip((1, -1), claim.fields("lower", "upper"), evidence.fields("lower", "upper"))
    for sign, claimed, proof in sides:
        belief, multipliers = proof.fields("belief", "multipliers")
        attained = dot(gamble, M.member(belief))
        bound = M.scaled_lower_bound(*scaled([sign * payoff for payoff in gamble]), multipliers)
        proof.require(bound >= sign * attained, "the belief is not shown to be extreme")
        ends.append((beta * attained + dot(gamble, counts)) / (beta + sum(counts)))
        claimed.require(claimed.rational() == ends[-1], "this is not the belief's expectation")
    lower, upper = map(show, ends)
    return f"The gamble's lower prevision{when} is {lower}, and its upper prevision {upper}."
