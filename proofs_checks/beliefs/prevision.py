"""The lower and the upper prevision of a gamble. See docs/certificates/prevision.md."""

from fractions import Fraction

from proofs_checks.algebra import dot, scaled, show
from proofs_checks.beliefs.credal import CredalSet
from proofs_checks.reading import Field, Vector


class Beliefs:
    """Those of a set, rescaled once outcome j has become `target[j]`, or is ruled out if absent."""

    def __init__(self, stated: Field, outcomes: int) -> None:
        self.outcomes = outcomes
        self._start_from(stated)

    def _start_from(self, stated: Field) -> None:
        self.M, self.original = CredalSet(stated, self.outcomes), range(self.outcomes)
        self.target = {j: j for j in self.original}

    def least(self, gamble: Vector, proof: Field) -> Fraction:
        """v is least if a belief gives it, and gamble - v, called off elsewhere, secures 0."""
        belief, multipliers = proof.fields("belief", "multipliers")
        q = self.M.member(belief)
        chance = sum(q[j] for j in self.target)
        belief.require(chance, "the belief gives the event no chance")
        v = Fraction(sum(q[j] * gamble[k] for j, k in self.target.items()), chance)
        net = [
            gamble[self.target[j]] - v if j in self.target else Fraction() for j in self.original
        ]
        bound = self.M.scaled_lower_bound(*scaled(net), multipliers)
        proof.require(bound >= 0, "the belief is not shown to be extreme")
        return v

    def condition(self, step: Field, proof: Field) -> str:
        given, rule = step.fields("given", "rule")
        event, name = set(given.indices(self.outcomes)), rule.choice("regular", "natural")
        if name == "regular":
            proof.fields()
        elif not self.least([Fraction(k in event) for k in range(self.outcomes)], proof):
            self._start_from(Field({"outcomes": self.outcomes}, step.place))
        self.target = {j: k for j, k in self.target.items() if k in event}
        return f" given an event by {name} extension"

    def merge(self, step: Field, proof: Field) -> str:
        proof.fields()
        blocks = [block.indices(self.outcomes) for block in step.fields("blocks")[0].items()]
        members = sorted(k for block in blocks for k in block)
        step.require(all(blocks) and members == list(range(self.outcomes)), "expected a partition")
        block_of = {k: b for b, block in enumerate(blocks) for k in block}
        self.target, self.outcomes = {j: block_of[k] for j, k in self.target.items()}, len(blocks)
        return " on blocks of outcomes"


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
    steps: list[tuple[Field, Field]] = []
    if problem.has("steps"):
        (listed, problem), (proofs, evidence) = problem.split("steps"), evidence.split("steps")
        steps = list(zip(listed.items(), proofs.items(len(listed.items()))))

    # The first partition lists the set's outcomes. Without one, the gamble does.
    partitions = (step.split("blocks")[0].items() for step, _ in steps if step.has("blocks"))
    outcomes = next((sum(len(block.items()) for block in p) for p in partitions), len(gamble))
    M = Beliefs(problem.fields("credal_set")[0], outcomes)
    how = ",".join((M.merge if step.has("blocks") else M.condition)(step, p) for step, p in steps)
    stated.require(len(gamble) == M.outcomes, "expected a payoff for each block")

    ends = []
    sides = zip((1, -1), claim.fields("lower", "upper"), evidence.fields("lower", "upper"))
    for sign, claimed, proof in sides:
        attained = sign * M.least([sign * payoff for payoff in gamble], proof)
        ends.append((beta * attained + dot(gamble, counts)) / (beta + sum(counts)))
        claimed.require(claimed.rational() == ends[-1], "this is not the belief's expectation")
    lower, upper = map(show, ends)
    return f"The gamble's lower prevision{how}{when} is {lower}, and its upper prevision {upper}."
