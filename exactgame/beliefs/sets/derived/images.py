"""Conditional and marginal credal sets: outcomes are ruled out or merged, and beliefs rescaled.

The rules are those of Walley, "Statistical Reasoning with Imprecise Probabilities": the
generalised Bayes rule, natural extension, and the regular extension of appendix J.
"""

from collections.abc import Sequence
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
    """Conditioning. Natural extension depends on the event's `lower` probability."""

    event: Sequence[int]
    lower: Least | None

    def to_json(self) -> Json:
        return {"given": list(self.event), "rule": "regular" if self.lower is None else "natural"}


class Blocks(NamedTuple):
    """Taking the marginal."""

    blocks: Sequence[Sequence[int]]

    def to_json(self) -> Json:
        return {"blocks": list(map(list, self.blocks))}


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
        source, targets, lower = self.source, self.targets, None
        if rule == "natural":
            lower = self.least(list(map(Fraction, indicator)))
            if not any(map(self.belief(lower).__getitem__, event)):
                source, targets = Bounded((), self.size), tuple(range(self.size))
        left = tuple([target if target in inside else None for target in targets])
        return Image(self.origin, (*self.steps, Given(event, lower)), source, left, self.size)

    def marginal(self, blocks: Sequence[Sequence[int]]) -> "Image":
        block_of = {j: b for b, block in enumerate(blocks) for j in block}
        targets = tuple([None if j is None else block_of[j] for j in self.targets])
        return replace(self, steps=(*self.steps, Blocks(blocks)), targets=targets, size=len(blocks))

    @property
    def outcomes(self) -> int:
        return self.size

    @property
    def greedy(self) -> bool:
        return self.source.constraints.greedy

    def _at_generators(self, gamble: Sequence[int]) -> tuple[Sequence[int], int]:
        """The expectations of the gamble, called off where the outcome is ruled out."""
        (row,), scale = self.source.expectations(
            [[0 if target is None else gamble[target] for target in self.targets]]
        )
        return row, scale

    @cached_property
    def _chances(self) -> tuple[Sequence[int], Weights]:
        """Each generator's chance of not being ruled out, and weights that make the most of it."""
        chances, _ = self._at_generators([1] * self.size)
        return chances, self.source.constraints.worst_weights([-x for x in chances])

    def least(self, gamble: Sequence[Fraction]) -> Least:
        """The least ratio v of gain to chance is the one where gain - v chance is at least 0.

        Each program gives that proof, or a vertex with a smaller ratio: Dinkelbach's method.
        """
        payoffs, denominator = scaled(gamble)
        gains, scale = self._at_generators(payoffs)
        chances, belief = self._chances
        programs = 0
        while True:
            checkpoint("programs", programs := programs + 1)
            top, bottom = Fraction(dot(gains, belief), dot(chances, belief)).as_integer_ratio()
            net = [bottom * gain - top * chance for gain, chance in zip(gains, chances)]
            found = self.source.constraints.least(net)
            if found.value >= 0:
                return Least(found._replace(belief=belief), scale * denominator * bottom)
            belief = found.belief

    def belief(self, end: Least) -> Vector:
        masses, _ = scaled(self.source.mixture(end.solution.belief))
        return normalised(gathered(masses, self.targets, self.size))

    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector:
        return self.belief(self.least(gamble))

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
        by_points = self.source.generators is not None and not self.source.constraints
        return self.explicit.printout() if by_points else super().printout()
