"""Conditional and marginal credal sets: outcomes are ruled out or merged, and beliefs rescaled.

The rules are those of Walley, "Statistical Reasoning with Imprecise Probabilities": the
generalised Bayes rule, natural extension, and the regular extension of appendix J.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.derived.implicit import Implicit
from exactgame.beliefs.sets.derived.lifting import Targets, explicit_image, gathered, merged
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.kinds import Kind, Printout
from exactgame.beliefs.sets.least import Least
from exactgame.beliefs.sets.weights import Weights
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, describe, dot, normalised, scaled

RULES = ("regular", "natural")


class Given(NamedTuple):
    """Conditioning the set `prior`."""

    event: Sequence[int]
    rule: str
    prior: "Image"

    def to_json(self) -> Json:
        return {"given": list(self.event), "rule": self.rule}

    def evidence(self) -> Json:
        """Natural extension depends on the event's lower probability."""
        if self.rule == "regular":
            return {}
        inside = set(self.event)
        return self.prior.least([Fraction(j in inside) for j in range(self.prior.size)]).to_json()


class Blocks(NamedTuple):
    """Taking the marginal."""

    blocks: Sequence[Sequence[int]]

    def to_json(self) -> Json:
        return {"blocks": list(map(list, self.blocks))}

    def evidence(self) -> Json:
        return {}


@dataclass(frozen=True, eq=False)
class Image(Implicit):
    """The beliefs of `source` that give some outcome with a target a chance, carried there.

    The `steps` lead here from `origin`, which is the source unless natural extension forgot it.
    """

    origin: Kind
    steps: tuple[Given | Blocks, ...]
    source: Kind
    targets: Targets
    size: int

    @staticmethod
    def of(M: Kind) -> "Image":
        return M if isinstance(M, Image) else Image(M, (), M, tuple(range(M.outcomes)), M.outcomes)

    def given(self, event: Sequence[int], rule: str) -> "Image":
        if not isinstance(rule, str) or rule not in RULES:
            raise InputError.at("rule", f"got {describe(rule)}", "use 'regular' or 'natural'")
        inside = set(event)
        indicator = [int(j in inside) for j in range(self.size)]
        if not self.lower([-x for x in indicator]):
            raise InputError.at(
                "event",
                "its upper probability is 0, so no belief can be conditioned on it",
                "add an outcome that is possible, or widen the set",
            )
        source, targets = self.source, self.targets
        if rule == "natural" and not self.lower(indicator):
            source, targets = Bounded((), self.size), tuple(range(self.size))
        left = tuple([target if target in inside else None for target in targets])
        return Image(self.origin, (*self.steps, Given(event, rule, self)), source, left, self.size)

    def marginal(self, blocks: Sequence[Sequence[int]]) -> "Image":
        block_of = {j: b for b, block in enumerate(blocks) for j in block}
        targets = tuple([None if j is None else block_of[j] for j in self.targets])
        return replace(self, steps=(*self.steps, Blocks(blocks)), targets=targets, size=len(blocks))

    @property
    def outcomes(self) -> int:
        return self.size

    @property
    def greedy(self) -> bool:
        M = self.source
        return M.greedy if isinstance(M, Implicit) else M.constraints.greedy

    def _called_off(self, gamble: Sequence[int]) -> list[int]:
        """The gamble on the source's outcomes, which pays 0 at those that are ruled out."""
        return [0 if target is None else gamble[target] for target in self.targets]

    def _worst_in_source(self, gamble: Sequence[int]) -> Weights:
        return scaled(self.source.worst_belief(list(map(Fraction, gamble))))[0]

    @cached_property
    def _likeliest(self) -> Weights:
        return self._worst_in_source(self._called_off([-1] * self.size))

    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector:
        """This needs only the source's previsions, which may be far cheaper than its generators."""
        gains, chances = map(self._called_off, (scaled(gamble)[0], [1] * self.size))
        belief, _, _ = _least_ratio(gains, chances, self._likeliest, self._worst_in_source)
        return normalised(gathered(belief, self.targets, self.size))

    def least(self, gamble: Sequence[Fraction]) -> Least:
        """The same search among the weights on the source's generators, as a certificate needs."""
        (payoffs, denominator), C = scaled(gamble), self.source.constraints
        rows = [self._called_off(payoffs), self._called_off([1] * self.size)]
        (gains, chances), scale = self.source.expectations(rows)
        start = C.worst_weights([-chance for chance in chances])
        weights, net, factor = _least_ratio(gains, chances, start, C.worst_weights)
        return Least(C.least(net)._replace(belief=weights), scale * denominator * factor)

    def belief(self, end: Least) -> Vector:
        masses, _ = scaled(self.source.mixture(end.solution.belief))
        return normalised(gathered(masses, self.targets, self.size))

    @cached_property
    def _merged(self) -> tuple[Kind, Targets]:
        return merged(self.source, self.targets, self.size)

    @cached_property
    def explicit(self) -> Kind:
        return explicit_image(*self._merged, self.size)

    def listed_vertices(self) -> Sequence[Vector]:
        M, targets = self._merged
        images = (gathered(scaled(vertex)[0], targets, self.size) for vertex in M.vertices)
        return Hull(Matrix.of([normalised(image) for image in images if any(image)])).vertices

    def permuted(self, order: Sequence[int]) -> Kind:
        return self.marginal([[j] for j in order])

    def printout(self) -> Printout:
        by_points = isinstance(self.source, Hull) and not self.source.constraints
        return self.explicit.printout() if by_points else super().printout()


def _least_ratio(
    gains: Sequence[int],
    chances: Sequence[int],
    weights: Weights,
    worst: Callable[[Sequence[int]], Weights],
) -> tuple[Weights, list[int], int]:
    """Weights with the least ratio v of gain to chance, then k (gains - v chances), and k.

    Dinkelbach's method, from weights that have a chance. If `worst` gives gains - v chances a
    negative expectation, its weights have a chance too, and a smaller ratio.
    """
    programs = 0
    while True:
        checkpoint("programs", programs := programs + 1)
        top, bottom = Fraction(dot(gains, weights), dot(chances, weights)).as_integer_ratio()
        net = [bottom * gain - top * chance for gain, chance in zip(gains, chances)]
        if dot(net, better := worst(net)) >= 0:
            return weights, net, bottom
        weights = better
