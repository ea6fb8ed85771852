"""The strengths at which a history is compatible, or a profile absorbs play.

A move is a best reply to x + n for a convex set of x = beta q, so the strengths beta at which it is
playable after counts n form an interval. See docs/certificates/strengths.md.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from proofs_checks.algebra import show, transposed
from proofs_checks.beliefs.optimality import Decision, even_mixture
from proofs_checks.games import read_game
from proofs_checks.learning import history
from proofs_checks.learning.rule import Run, read_rule
from proofs_checks.learning.witnesses import read_behaviour
from proofs_checks.reading import Field, Matrix


class Span(NamedTuple):
    """The positive strengths between two ends. None is no end."""

    low: Fraction = Fraction(0)
    high: Fraction | None = None


def meet(spans: list[Span | None]) -> Span | None:
    """Of closed spans. None is the empty one."""
    if len(given := [span for span in spans if span]) < len(spans):
        return None
    low = max(low for low, _ in [Span(), *given])
    high = min((high for _, high in given if high is not None), default=None)
    return Span(low, high) if high is None or (high > 0 and high >= low) else None


def between(spans: list[Span | None]) -> Iterator[Span]:
    """The open spans that these closed ones leave."""
    reached = Fraction(0)
    for low, high in sorted(filter(None, spans), key=lambda span: span.low):
        if low > reached:
            yield Span(reached, low)
        if high is None:
            return
        reached = max(reached, high)
    yield Span(reached)


class Varied:
    """A maximality learner, whose strength is left open."""

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        prior, stated = stated.split("prior")
        maximin, self.admissible = read_behaviour(stated)
        stated.require(not maximin, "only a maximality learner can be varied")
        self.decision = Decision(U, prior)
        belief, self.proofs = evidence.fields("belief", "spans")
        self.decision.belief(belief)  # the prior set is not empty

    def spans(self, runs: list[Run], kept: int | None) -> list[Span | None]:
        """Of each move at both ends of its run, or of all but the `kept` one after the runs."""
        asked, counts, table = [], [0] * len(self.decision.U[0]), self.decision.table
        for move, opposing, rounds in runs:
            for step in (rounds - 1, 1) if rounds > 1 else (1,):
                asked.append((move, table.times(counts)))
                counts[opposing] += step
        if kept is not None:
            asked = [(a, table.times(counts)) for a in range(self.decision.size) if a != kept]
        return [self.span(*one, proof) for one, proof in zip(asked, self.proofs.items(len(asked)))]

    def span(self, move: int, earned: list[int], proof: Field) -> Span | None:
        """Exactly the strengths at which the move is playable."""
        decision = self.decision
        if self.admissible and proof.has("dominated"):
            proof.require(decision.dominated_rows(proof) == [move], "it is about other rows")
            return None
        plans, witness = proof.fields("plans", "witness")
        span = meet([self.unbeaten(move, earned, plan) for plan in plans.items()])
        if span is None:
            witness.require(witness.value is None, "expected null")
            return None
        positive, beliefs = witness.fields("positive_belief", "beliefs")
        if self.admissible:
            decision.require_admissible([move], positive)
        else:
            positive.require(positive.value is None, "expected no belief")
        for end, listed in zip(span, beliefs.items(2)):
            q = decision.belief(listed)
            # Where there is no end, a move that is best at q stays best as more of q is added.
            weight, counts = (1, 0) if end is None else (end, q.denominator)
            payoffs = [weight * x + counts * y for x, y in zip(q.payoffs, earned)]
            listed.require(payoffs[move] == max(payoffs), "the move is not best at this end")
        return span

    def unbeaten(self, move: int, earned: list[int], plan: Field) -> Span | None:
        """At strength beta the plan gains at least beta * rate + gain on the move."""
        mixture, multipliers = plan.fields("mixture", "multipliers")
        difference = self.decision.mixture(mixture).minus(even_mixture([move]))
        rate = self.decision.secured(difference, multipliers, self.decision.nothing)
        gain = difference.average(earned)
        if rate == 0:
            return None if gain > 0 else Span()
        return Span(high=-gain / rate) if rate > 0 else Span(low=-gain / rate)


def check(problem: Field, claim: Field, evidence: Field) -> str:
    stated_profile = None
    if problem.has("profile"):
        stated_profile, problem = problem.split("profile")
    game, row, column, past = problem.fields("game", "row", "column", "history")
    A, B = read_game(game)
    payoffs, sizes = [A, transposed(B)], (len(A), len(A[0]))
    runs = history.read_runs(past, sizes)
    views = [runs, [(b, a, rounds) for a, b, rounds in runs]]
    profile = stated_profile and [x.index(n) for x, n in zip(stated_profile.items(2), sizes)]
    rules, proofs = (row, column), evidence.fields(*history.PLAYERS)
    varied = [side for side in (0, 1) if rules[side].has("prior") and not rules[side].has("beta")]
    problem.require(varied, "no strength is varied")

    spans, possible = [], True
    for side, (U, stated, proof, view) in enumerate(zip(payoffs, rules, proofs, views)):
        if side in varied:
            spans += Varied(U, stated, proof).spans(view, profile[side] if profile else None)
        elif profile:
            possible &= _playable(U, stated, proof, view) == [profile[side]]
        else:
            possible &= _compatible(problem, 1 - side, views[1 - side], proof)
        if profile:  # by the theorem of absorption, it must be an equilibrium
            against = [payoff[profile[1 - side]] for payoff in U]
            possible &= against[profile[side]] == max(against)
    found = list(filter(None, between(spans) if profile else [meet(spans)])) if possible else []

    ends = (interval.items(2) for interval in claim.fields("intervals")[0].items())
    claimed = [(x.rational(), None if y.value is None else y.rational()) for x, y in ends]
    claim.require(claimed == found, "the strengths are others")
    subject = f"The profile {profile} absorbs play" if profile else "The history is compatible"
    whose = " and ".join(f"the {history.PLAYERS[side]} player" for side in varied)
    where = " or ".join(_interval(span, closed=not profile) for span in found)
    if not found:
        return f"{subject} at no strength of {whose}."
    return f"{subject} exactly when the strength of {whose} is in {where}."


def _playable(U: Matrix, stated: Field, proof: Field, runs: list[Run]) -> list[int]:
    """The moves of a fixed player after the runs."""
    from proofs_checks.learning.absorption import Absorbing

    options, proof = proof.split("options")
    rule = read_rule(U, stated, proof)
    covered = isinstance(rule, Absorbing) and rule.absorbing_witnesses(runs)
    stated.require(covered, "the theorem of absorption does not cover this learner")
    return rule.playable(runs, options)


def _compatible(problem: Field, varied: int, runs: list[Run], proof: Field) -> bool:
    """Whether the fixed player could have made its moves, against a script of the other's."""
    script = [[move, show(rounds)] for move, _, rounds in runs] or [[0, "1"]]
    assert isinstance(problem.value, dict)
    scripted = problem.value | {history.PLAYERS[varied]: {"script": script, "repeat": True}}
    claim, evidence = proof.fields("claim", "evidence")
    history.check(Field(scripted, problem.place), claim, evidence)
    return claim.split("compatible")[0].boolean()


def _interval(span: Span, closed: bool) -> str:
    low, high = span
    end = "infinity)" if high is None else show(high) + ("]" if closed else ")")
    return f"{'[' if closed and low else '('}{show(low)}, {end}"
