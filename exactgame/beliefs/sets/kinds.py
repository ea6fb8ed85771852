"""What a kind of credal set must offer, and what it gets from that.

Every set is {w V : w a probability vector with C w >= 0}. The rows of V are its `generators`, and
those of C its `constraints`. A new kind is one subclass: of `Bounded` if V is the identity.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.weights import Weights, generator_weights, negated
from exactgame.certificates import Json
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, numerals, scaled


class Printout(NamedTuple):
    """A set as it was stated, for printing: its vertices may be far too many.

    `code` has a blank for each of the `parts`. `table` holds rows over the outcomes, if it can.
    """

    parts: dict[str, Any]
    code: str
    caption: str
    table: Sequence[Vector] = ()
    row_names: Sequence[str] = ()


class Kind(ABC):
    """A credal set without labels. Nothing here checks its arguments."""

    generators: Matrix | None = None  # None stands for the unit vectors

    @property
    @abstractmethod
    def outcomes(self) -> int: ...

    @property
    @abstractmethod
    def constraints(self) -> Constraints: ...

    @abstractmethod
    def expectations(self, gambles: Rows) -> tuple[Rows, int]:
        """Each gamble's expectation at each generator, over a common denominator."""

    @abstractmethod
    def mixture(self, weights: Weights) -> Vector:
        """The probability vector with these unnormalised weights on the generators."""

    @cached_property
    @abstractmethod
    def vertices(self) -> tuple[Vector, ...]: ...

    @abstractmethod
    def description(self) -> tuple[Rows, Rows]:
        """Gambles whose expectations are at least 0, and others whose are 0, exactly on the set."""

    @abstractmethod
    def contains(self, ray: Weights) -> bool:
        """Whether the set holds the belief that is proportional to these weights on outcomes."""

    @abstractmethod
    def permuted(self, order: Sequence[int]) -> "Kind":
        """The set whose outcome k is this one's `order[k]`."""

    @abstractmethod
    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> "Kind":
        """The image under q -> factor q + shift, where the shift sums to 1 - factor."""

    @abstractmethod
    def printout(self) -> Printout: ...

    @property
    def points(self) -> tuple[Vector, ...]:
        """Points whose hull this is."""
        return self.vertices

    def interval_bounds(self) -> tuple[Vector, Vector] | None:
        """Probability intervals that give just this set, if some are known."""
        return None

    def lower(self, gamble: Sequence[int], denominator: int = 1) -> Fraction:
        (row,), scale = self.expectations([gamble])
        value, weight = self.constraints.least_ratio(row)
        return Fraction(value, weight * scale * denominator)

    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector:
        """A belief at which the gamble has its least expectation."""
        (row,), _ = self.expectations([scaled(gamble)[0]])
        return self.mixture(self.constraints.worst_weights(row))

    @cached_property
    def lower_probabilities(self) -> Vector:
        return tuple(self.lower(generator_weights(j, self.outcomes)) for j in range(self.outcomes))

    @cached_property
    def upper_probabilities(self) -> Vector:
        losses = ([-int(k == j) for k in range(self.outcomes)] for j in range(self.outcomes))
        return tuple(-self.lower(loss) for loss in losses)

    def to_json(self) -> Json:
        V = self.generators
        stated: Json = {"outcomes": self.outcomes} if V is None else {"points": V.to_json()}
        if self.constraints:
            stated["constraints"] = [numerals(row) for row in self.constraints]
        return stated

    def cuts(self) -> Rows:
        """Gambles whose expectations are all at least 0 exactly on the set."""
        inequalities, equalities = self.description()
        return [*inequalities, *equalities, *negated(equalities)]

    def includes(self, part: "Kind") -> bool:
        """This lists the vertices of no set that is stated by bounds."""
        if self.generators == part.generators and set(self.constraints) <= set(part.constraints):
            return True
        return all(part.lower(row) >= 0 for row in self.cuts())
