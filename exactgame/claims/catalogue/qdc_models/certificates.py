"""The certificate of a Dirichlet update, which refutations about the models carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import factorial, prod

from exactgame.beliefs.dirichlet.models import PDM
from exactgame.certificates import Json, certificate
from exactgame.numbers import Vector, numerals
from exactgame.records import Record


def multinomial(counts: Sequence[int]) -> int:
    return factorial(sum(counts)) // prod(map(factorial, counts))


def spread(points: Sequence[Vector]) -> Fraction:
    """The greatest distance between two of the points, in the sup-norm."""
    return Fraction(max(max(column) - min(column) for column in zip(*points)))


@dataclass(frozen=True, repr=False)
class UpdatedModels(Record):
    """Some precise models that all see the same counts."""

    priors: tuple[PDM, ...]
    counts: tuple[int, ...]

    @property
    def certificate(self) -> Json:
        before = [prior.rho for prior in self.priors]
        after = [prior.update(self.counts).rho for prior in self.priors]
        likelihoods = [prior.likelihood(self.counts) for prior in self.priors]
        problem = {
            "means": list(map(numerals, before)),
            "strengths": numerals(prior.beta for prior in self.priors),
            "counts": numerals(self.counts),
        }
        claim = {
            "means": list(map(numerals, after)),
            "likelihoods": numerals(likelihoods),
            "factors": numerals(multinomial(self.counts) / chance for chance in likelihoods),
            "spread": numerals([spread(before), spread(after)]),
        }
        return certificate("dirichlet", problem, claim, {})
