"""Sets whose previsions need no generators or constraints, which are built only when asked for."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from exactgame import limits
from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.kinds import Kind, Printout
from exactgame.beliefs.sets.weights import Weights
from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector

# A printout has two previsions for each outcome, and each may take linear programs.
_PRINTED_OUTCOMES = 12


class Implicit(Kind):
    """A subclass finds its own previsions and vertices. All else is left to `explicit`."""

    @cached_property
    @abstractmethod
    def explicit(self) -> Kind:
        """The same set, by generators and constraints."""

    @abstractmethod
    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector: ...

    @abstractmethod
    def listed_vertices(self) -> Sequence[Vector]:
        """The vertices. Those of the weights in `explicit` may be far more."""

    @property
    @abstractmethod
    def greedy(self) -> bool:
        """Whether a prevision is found without a linear program."""

    @cached_property
    def generators(self) -> Matrix | None:  # type: ignore[override]
        return self.explicit.generators

    @property
    def constraints(self) -> Constraints:
        return self.explicit.constraints

    @property
    def _is_cut_hull(self) -> bool:
        return self.generators is not None and bool(self.constraints)

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        if self._is_cut_hull:
            return tuple(sorted(self.listed_vertices()))
        return self.explicit.vertices

    @property
    def points(self) -> tuple[Vector, ...]:
        return self.vertices if self._is_cut_hull else self.explicit.points

    def lower(self, gamble: Sequence[int], denominator: int = 1) -> Fraction:
        belief = self.worst_belief(list(map(Fraction, gamble)))
        return sum((q * g for q, g in zip(belief, gamble) if g), Fraction(0)) / denominator

    def expectations(self, gambles: Rows) -> tuple[Rows, int]:
        return self.explicit.expectations(gambles)

    def mixture(self, weights: Weights) -> Vector:
        return self.explicit.mixture(weights)

    def description(self) -> tuple[Rows, Rows]:
        return (Hull(Matrix.of(self.points)) if self._is_cut_hull else self.explicit).description()

    def contains(self, ray: Weights) -> bool:
        return self.explicit.contains(ray)

    def includes(self, part: Kind) -> bool:
        if self._is_cut_hull and part.constraints:
            return super().includes(part)
        return self.explicit.includes(part)

    def interval_bounds(self) -> tuple[Vector, Vector] | None:
        return self.explicit.interval_bounds()

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> Kind:
        return Contracted(self, factor, tuple(shift))

    def printout(self) -> Printout:
        if not self.greedy and self.outcomes > _PRINTED_OUTCOMES:
            code = "<CredalSet on {} outcomes{labels}>"
            return Printout({"outcomes": self.outcomes}, code, "derived from another set")
        parts = {"lower": self.lower_probabilities, "upper": self.upper_probabilities}
        code = "<CredalSet with probabilities from {} to {}{labels}>"
        caption = "its least and greatest probabilities, which need not determine it"
        return Printout(parts, code, caption, list(parts.values()), list(parts))


class Contracted(Implicit):
    """The image of a set under q -> factor q + shift, for a positive factor."""

    def __init__(self, prior: Implicit, factor: Fraction, shift: Vector) -> None:
        self.prior, self.factor, self.shift = prior, factor, shift

    @property
    def outcomes(self) -> int:
        return len(self.shift)

    @property
    def greedy(self) -> bool:
        return self.prior.greedy

    @cached_property
    def explicit(self) -> Kind:
        return self.prior.explicit.contracted(self.factor, self.shift)

    def _moved(self, belief: Sequence[Fraction]) -> Vector:
        return tuple([self.factor * q + x for q, x in zip(belief, self.shift)])

    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector:
        return self._moved(self.prior.worst_belief(gamble))

    def listed_vertices(self) -> Sequence[Vector]:
        return list(map(self._moved, self.prior.vertices))

    def permuted(self, order: Sequence[int]) -> Kind:
        return self.prior.permuted(order).contracted(self.factor, [self.shift[j] for j in order])

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> Kind:
        moved = tuple([factor * own + x for own, x in zip(self.shift, shift)])
        return Contracted(self.prior, factor * self.factor, moved)


def require_room(rows: int, columns: int, what: str, remedy: str) -> None:
    if rows * columns > limits.CELLS:
        problem = f"{what} would take {rows * columns:,} numbers, more than {limits.CELLS:,}"
        raise InputError.at("credal set", problem, remedy)
