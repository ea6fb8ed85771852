"""Credal sets: non-empty polytopes of probability vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame import limits
from exactgame.beliefs.restricted_game import Rows, solve_restricted_game
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.lp.dense import maximize
from exactgame.matrices import Matrix
from exactgame.numbers import (
    Floats,
    Vector,
    distribution,
    dot,
    natural,
    numerals,
    scaled,
    sequence,
    unscaled,
    vector,
)
from exactgame.records import render


@dataclass(frozen=True, init=False, repr=False, eq=False)
class CredalSet:
    """The convex hull of some probability vectors, which may repeat or be redundant.

    >>> M = CredalSet([["1/4", "3/4"], ["1/2", "1/2"], ["1/3", "2/3"]])
    >>> len(M.vertices), M.lower([4, 0]), M.upper([4, 0])
    (2, Fraction(1, 1), Fraction(2, 1))
    """

    # The set is {w V : w a probability vector with C w >= 0}. The rows of V are `generators`,
    # None standing for the unit vectors, and those of C are `constraints`.
    outcomes: int
    generators: Matrix | None
    constraints: tuple[tuple[int, ...], ...]

    def __init__(self, points: Any, *, floats: Floats = None) -> None:
        if hasattr(points, "tolist") and not hasattr(points, "dtype"):
            points = points.tolist()  # SymPy's and FLINT's matrices iterate over cells, not rows
        rows = sequence(points, "credal set")
        listed = [sequence(point, f"credal set[{index}]") for index, point in enumerate(rows)]
        if not listed:
            raise InputError("credal set: it is empty; give a point, or use CredalSet.vacuous(n)")
        outcomes = len(listed[0])
        checked = [
            distribution(point, f"credal set[{index}]", outcomes, floats)
            for index, point in enumerate(listed)
        ]
        self.__dict__.update(outcomes=outcomes, generators=Matrix.of(checked), constraints=())

    @classmethod
    def _of(cls, outcomes: int, generators: Matrix | None, constraints: Rows) -> "CredalSet":
        made = cls.__new__(cls)
        rows = tuple(map(tuple, constraints))
        made.__dict__.update(outcomes=outcomes, generators=generators, constraints=rows)
        return made

    @classmethod
    def vacuous(cls, outcomes: int) -> "CredalSet":
        """All probability vectors over that many outcomes: near-ignorance."""
        count = natural(outcomes, "outcomes")
        if not 1 <= count <= limits.STRATEGIES:
            raise InputError(f"outcomes: a credal set has 1 to {limits.STRATEGIES:,} outcomes")
        return cls._of(count, None, ())

    @cached_property
    def points(self) -> tuple[Vector, ...]:
        """The points whose hull this is, as they were given."""
        if self.generators is not None:
            return tuple(self.generators)
        size = self.outcomes
        if size * size > limits.CELLS:
            raise InputError(f"credal set: {size:,} points are too many to list")
        return tuple(unscaled([j == k for j in range(size)], 1) for k in range(size))

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        """The extreme points, in the order in which they were given."""
        if self.generators is None:
            return self.points
        kept = dict(zip(self.generators.integers, self.points))
        for point in list(kept):
            others = [other for other in kept if other != point]
            if others and _in_cone(point, others):
                del kept[point]
        return tuple(kept.values())

    def lower(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The lower prevision: the least expectation of the gamble over the set."""
        return self._least(*scaled(vector(gamble, "gamble", self.outcomes, floats)))

    def upper(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The upper prevision: the greatest expectation of the gamble over the set."""
        payoffs, denominator = scaled(vector(gamble, "gamble", self.outcomes, floats))
        return -self._least([-payoff for payoff in payoffs], denominator)

    @cached_property
    def lower_probabilities(self) -> Vector:
        """The least probability of each outcome."""
        return tuple(self._least(self._indicator(j, 1), 1) for j in range(self.outcomes))

    @cached_property
    def upper_probabilities(self) -> Vector:
        """The greatest probability of each outcome."""
        return tuple(-self._least(self._indicator(j, -1), 1) for j in range(self.outcomes))

    def _indicator(self, outcome: int, height: int) -> list[int]:
        return [0] * outcome + [height] + [0] * (self.outcomes - outcome - 1)

    def _least(self, gamble: Sequence[int], denominator: int) -> Fraction:
        (row,), scale = self.expectations([gamble])
        if not self.constraints:
            return Fraction(min(row), scale * denominator)
        solution = solve_restricted_game([row], self.constraints)
        return Fraction(solution.value, solution.denominator * scale * denominator)

    def expectations(self, gambles: Rows) -> tuple[Rows, int]:
        """Each integer gamble's expectation at each generator, over a common denominator."""
        if self.generators is None:
            return gambles, 1
        points = self.generators.integers
        table = [[dot(gamble, point) for point in points] for gamble in gambles]
        return table, self.generators.scale

    def mixture(self, weights: Sequence[int]) -> Vector:
        """The probability vector with these unnormalised weights on the generators."""
        if self.generators is None:
            return unscaled(weights, sum(weights))
        sums = [dot(weights, column) for column in zip(*self.generators.integers)]
        return unscaled(sums, sum(weights) * self.generators.scale)

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> "CredalSet":
        """The image under q -> factor q + shift, where the shift sums to 1 - factor."""
        moved = [[factor * mass + add for mass, add in zip(point, shift)] for point in self.points]
        return self._of(self.outcomes, Matrix.of(moved), self.constraints)

    def to_json(self) -> Json:
        """The set as a certificate states it."""
        stated: Json = (
            {"outcomes": self.outcomes}
            if self.generators is None
            else {"points": self.generators.to_json()}
        )
        if self.constraints:
            stated["constraints"] = [numerals(row) for row in self.constraints]
        return stated

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return self is other or set(self.vertices) == set(other.vertices)

    def __hash__(self) -> int:
        return hash(self.lower_probabilities)

    def __repr__(self) -> str:
        if self.generators is None:
            return f"CredalSet.vacuous({self.outcomes})"
        return f"CredalSet({render(self.points)})"


def _in_cone(point: Sequence[int], others: Rows) -> bool:
    """Vectors with equal sums are in each other's cone exactly when they are in the hull."""
    return maximize([0] * len(others), list(zip(*others)), point, len(point)) != "infeasible"


def credal_set(value: Any, floats: Floats = None) -> CredalSet:
    """A credal set as it is, that of a Dirichlet model, or the hull of a list of points."""
    value = getattr(value, "credal_set", value)
    return value if isinstance(value, CredalSet) else CredalSet(value, floats=floats)
