"""The credal sets that are stated by linear bounds on the probabilities."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import NamedTuple

from exactgame import limits
from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.hulls import contracted_hull
from exactgame.beliefs.sets.kinds import Kind, Printout
from exactgame.beliefs.sets.weights import Weights, generator_weights, negated
from exactgame.errors import InputError
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, dot, scaled, unscaled
from exactgame.polytopes.simplex_slices import slice_vertices


class Bounded(Kind, Constraints):
    """The distributions q with C q >= 0. Without rows, this is the vacuous set."""

    @property
    def outcomes(self) -> int:
        return self.size

    @property
    def constraints(self) -> Constraints:
        return self

    def expectations(self, gambles: Rows) -> tuple[Rows, int]:
        return gambles, 1

    def mixture(self, weights: Weights) -> Vector:
        return unscaled(weights, sum(weights))

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        if self:
            return self._constrained_vertices()
        if self.size**2 > limits.CELLS:
            raise InputError.at("credal set", f"{self.size:,} points are too many to list")
        return tuple(unscaled(generator_weights(k, self.size), 1) for k in range(self.size))

    def _constrained_vertices(self) -> tuple[Vector, ...]:
        return tuple(slice_vertices(self, dimension=self.size))

    def description(self) -> tuple[Rows, Rows]:
        return self, ()

    def contains(self, ray: Weights) -> bool:
        return all(dot(row, ray) >= 0 for row in self)

    def interval_bounds(self) -> tuple[Vector, Vector] | None:
        return None if self else (self.lower_probabilities, self.upper_probabilities)

    def permuted(self, order: Sequence[int]) -> Kind:
        return Bounded(([row[j] for j in order] for row in self), self.size)

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> Kind:
        if not self:
            return contracted_hull(self.vertices, (), factor, shift)
        # Now q - shift must be what the old rows allowed, and not negative.
        offsets, scale = scaled(shift)
        floors = [generator_weights(j, self.size) for j, offset in enumerate(offsets) if offset]
        bars = ((row, dot(row, offsets)) for row in [*self, *floors])
        return Bounded(([scale * entry - bar for entry in row] for row, bar in bars), self.size)

    def printout(self) -> Printout:
        if not self:
            code = "CredalSet.vacuous({}{labels})"
            return Printout({"outcomes": self.size}, code, "every distribution")
        return Printout(
            dict(zip(("A_ub", "b_ub"), inequalities_of(self))),
            "CredalSet.from_inequalities({}, {}{labels})",
            "the distributions q with A_ub q <= b_ub",
        )


class Inequalities(NamedTuple):
    """The distributions q with A_ub q <= b_ub and A_eq q = b_eq."""

    A_ub: tuple[Vector, ...]
    b_ub: Vector
    A_eq: tuple[Vector, ...]
    b_eq: Vector


def inequalities_of(kind: Kind) -> Inequalities:
    """A set stated by bounds keeps them all. A hull has its facets, and no others."""
    inequalities, equalities = kind.description()
    A_ub, b_ub = zip(*map(_plain, negated(inequalities or [[0] * kind.outcomes])))
    A_eq, b_eq = zip(*map(_plain, equalities)) if equalities else ((), ())
    return Inequalities(A_ub, b_ub, A_eq, b_eq)


def _plain(row: Sequence[int]) -> tuple[Vector, Fraction]:
    """`row . q` against 0 as `a . q` against b, with the commonest entry moved to the right."""
    ((common, _),) = Counter(row).most_common(1)
    divisor = gcd(*(entry - common for entry in row)) or 1
    return unscaled([entry - common for entry in row], divisor), Fraction(-common, divisor)
