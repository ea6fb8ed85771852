"""The lower and the upper prevision of a gamble, with their proof."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.beliefs.sets.derived.images import Image
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.least import Least
from exactgame.certificates import Json, certificate
from exactgame.labels import Labels
from exactgame.numbers import Vector, numeral, numerals
from exactgame.records import Record


class Observed(NamedTuple):
    """The counts with which a Dirichlet model of this strength is updated."""

    strength: Fraction
    counts: Sequence[int]

    def moved(self, mean: Vector) -> Vector:
        total = self.strength + sum(self.counts)
        return tuple([(self.strength * q + n) / total for q, n in zip(mean, self.counts)])


@dataclass(frozen=True, repr=False)
class Prevision(Record):
    """The `gamble` has the expectation `lower` at `lower_belief`, and `upper` at `upper_belief`.

    No belief of the set gives less, or more. Vectors are in the order of `labels`, if any.
    """

    lower: Fraction
    upper: Fraction
    lower_belief: Vector
    upper_belief: Vector
    gamble: Vector = field(repr=False)
    labels: Labels | None = field(repr=False)
    _set: Kind = field(repr=False, compare=False)
    _after: Observed | None = field(repr=False, compare=False)
    _ends: tuple[Least, Least] = field(repr=False, compare=False)

    @property
    def certificate(self) -> Json:
        """Proves both previsions. For a conditional or marginal set, it states the original."""
        M = self._set
        origin, steps = (M.origin, M.steps) if isinstance(M, Image) else (M, ())
        problem: Json = {"credal_set": origin.to_json(), "gamble": numerals(self.gamble)}
        if self._after is not None:
            strength, counts = self._after
            problem["after"] = {"strength": numeral(strength), "counts": numerals(counts)}
        claim = {"lower": numeral(self.lower), "upper": numeral(self.upper)}
        evidence: Json = {side: end.to_json() for side, end in zip(claim, self._ends)}
        if steps:
            problem["steps"] = [step.to_json() for step in steps]
            evidence["steps"] = [step.evidence() for step in steps]
        return certificate("prevision", problem, claim, evidence)

    def _parts(self) -> dict[str, Any]:
        from exactgame.display.labelling import named

        beliefs = {"lower_belief": self.lower_belief, "upper_belief": self.upper_belief}
        return super()._parts() | {name: named(q, self.labels) for name, q in beliefs.items()}

    def _exported(self) -> object:
        return super()._parts() | ({"labels": self.labels} if self.labels else {})


def prevision(
    M: Kind, labels: Labels | None, gamble: Vector, after: Observed | None = None
) -> Prevision:
    loss = [-payoff for payoff in gamble]
    if isinstance(M, Image):
        ends = M.least(gamble), M.least(loss)
        worst, best = map(M.belief, ends)
    else:
        ends = Least.of(M, gamble), Least.of(M, loss)
        worst, best = (M.mixture(end.solution.belief) for end in ends)
    if after is not None:
        worst, best = after.moved(worst), after.moved(best)
    lower, upper = (sum(map(Fraction.__mul__, gamble, q), Fraction(0)) for q in (worst, best))
    return Prevision(lower, upper, worst, best, gamble, labels, M, after, ends)
