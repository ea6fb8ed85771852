"""Credal sets: non-empty polytopes of probability vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame import limits, numbers
from exactgame.beliefs.assessments import (
    Assessment,
    constraints_of,
    intervals_of,
    linear_bounds,
    previsions,
)
from exactgame.beliefs.geometry import (
    Inequalities,
    contains,
    contraction,
    inequalities_of,
    is_subset,
    meeting,
    vertices_of,
)
from exactgame.beliefs.intervals import Intervals
from exactgame.beliefs.restricted_game import Rows, solve_restricted_game
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.numbers import (
    Floats,
    Vector,
    distribution,
    dot,
    flag,
    natural,
    numerals,
    rational,
    scaled,
    sequence,
    show,
    unscaled,
    vector,
)
from exactgame.records import Record

# From this size on, products with a table repay loading NumPy.
MANY_CELLS = 2000

# By the first part that states a set: its repr, and its caption.
_FORMS = {
    "points": ("CredalSet({})", "the hull of these points"),
    "outcomes": ("CredalSet.vacuous({})", "every distribution"),
    "lower": ("CredalSet.from_intervals({}, {})", "the distributions within these bounds"),
    "A_ub": ("CredalSet.from_inequalities({}, {})", "the distributions q with A_ub q <= b_ub"),
    "generators": (
        "<CredalSet of the mixtures w of {} with {} w >= 0>",
        "the mixtures w of the generators with constraints w >= 0",
    ),
}


@dataclass(frozen=True, init=False, repr=False, eq=False)
class CredalSet(Record):
    """The convex hull of some probability vectors, which may repeat or be redundant.

    The class methods state a set by bounds instead, and such a set is used without its vertices.

    >>> M = CredalSet([["1/4", "3/4"], ["1/2", "1/2"], ["1/3", "2/3"]])
    >>> len(M.vertices), M.lower([4, 0]), M.upper([4, 0])
    (2, Fraction(1, 1), Fraction(2, 1))
    """

    # The set is {w V : w a probability vector with C w >= 0}. The rows of V are `generators`,
    # None standing for the unit vectors, and those of C are `constraints`, which may be `Intervals`
    # if V is the identity.
    outcomes: int
    generators: Matrix | None
    constraints: tuple[tuple[int, ...], ...]

    _tabulates = False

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
    def trusted(cls, outcomes: int, generators: Matrix | None, constraints: Rows) -> "CredalSet":
        """The set with these fields, which are not checked."""
        made = cls.__new__(cls)
        rows = constraints if isinstance(constraints, Intervals) else tuple(map(tuple, constraints))
        made.__dict__.update(outcomes=outcomes, generators=generators, constraints=rows)
        return made

    @classmethod
    def vacuous(cls, outcomes: int) -> "CredalSet":
        """All probability vectors over that many outcomes: near-ignorance."""
        count = natural(outcomes, "outcomes")
        if not 1 <= count <= limits.STRATEGIES:
            raise InputError(f"outcomes: a credal set has 1 to {limits.STRATEGIES:,} outcomes")
        return cls.trusted(count, None, ())

    @classmethod
    def from_intervals(
        cls,
        lower: Any = None,
        upper: Any = None,
        *,
        tighten: bool = False,
        labels: Any = None,
        floats: Floats = None,
    ) -> "CredalSet":
        """The distributions with lower[j] <= q[j] <= upper[j]. `labels` name outcomes in errors.

        A bound that the others put out of reach is refused, unless `tighten` is true. None, a lower
        bound of 0 and an upper bound of 1 state nothing, and are never refused.

        >>> CredalSet.from_intervals(["0.28", None], ["0.7", None]).upper([0, 1])
        Fraction(18, 25)
        """
        intervals = intervals_of(lower, upper, labels, flag(tighten, "tighten"), floats)
        return cls.trusted(len(intervals.lower), None, intervals)

    @classmethod
    def from_previsions(
        cls,
        gambles: Any,
        lower: Any = None,
        upper: Any = None,
        *,
        tighten: bool = False,
        floats: Floats = None,
    ) -> "CredalSet":
        """The distributions under which each gamble's expectation lies within its bounds.

        None is no bound. `tighten` is as in `from_intervals`.
        """
        return cls._assessed(previsions(gambles, lower, upper, floats), flag(tighten, "tighten"))

    @classmethod
    def from_inequalities(
        cls,
        A_ub: Any = None,
        b_ub: Any = None,
        A_eq: Any = None,
        b_eq: Any = None,
        *,
        floats: Floats = None,
    ) -> "CredalSet":
        """The distributions q with A_ub q <= b_ub and A_eq q = b_eq. Rows may be redundant."""
        return cls._assessed(linear_bounds(A_ub, b_ub, A_eq, b_eq, floats), tighten=True)

    @classmethod
    def _assessed(cls, assessments: Sequence[Assessment], tighten: bool) -> "CredalSet":
        return cls.trusted(len(assessments[0].gamble), None, constraints_of(assessments, tighten))

    @classmethod
    def contaminated(cls, distribution: Any, epsilon: Any, *, floats: Floats = None) -> "CredalSet":
        """The mixtures (1 - epsilon) p + epsilon q of the distribution p with any other."""
        centre = numbers.distribution(distribution, "distribution", floats=floats)
        share = rational(epsilon, "epsilon", floats)
        if not 0 <= share <= 1:
            raise InputError(f"epsilon: must be from 0 to 1, got {show(share)}")
        if not share:
            return cls([centre])
        return cls.vacuous(len(centre)).contracted(share, [(1 - share) * mass for mass in centre])

    @property
    def points(self) -> tuple[Vector, ...]:
        """Points whose hull this is: those given or, for a set stated by bounds, its vertices."""
        return self.vertices if self.constraints else self.generating_points

    @cached_property
    def generating_points(self) -> tuple[Vector, ...]:
        """The rows of V. Their hull holds the set, and is larger if there are constraints."""
        if self.generators is not None:
            return tuple(self.generators)
        size = self.outcomes
        if size * size > limits.CELLS:
            raise InputError(f"credal set: {size:,} points are too many to list")
        return tuple(unscaled([j == k for j in range(size)], 1) for k in range(size))

    @cached_property
    def vertices(self) -> tuple[Vector, ...]:
        """The extreme points: in the order given or, for a set stated by bounds, sorted."""
        return vertices_of(self)

    @cached_property
    def inequalities(self) -> Inequalities:
        """Arguments with which `from_inequalities` gives this set."""
        return inequalities_of(self)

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
        if isinstance(self.constraints, Intervals):
            return self.constraints.reached()[0]
        if self.generators is not None and not self.constraints:
            return unscaled(map(min, zip(*self.generators.integers)), self.generators.scale)
        return tuple(self._least(self._indicator(j, 1), 1) for j in range(self.outcomes))

    @cached_property
    def upper_probabilities(self) -> Vector:
        """The greatest probability of each outcome."""
        if isinstance(self.constraints, Intervals):
            return self.constraints.reached()[1]
        if self.generators is not None and not self.constraints:
            return unscaled(map(max, zip(*self.generators.integers)), self.generators.scale)
        return tuple(-self._least(self._indicator(j, -1), 1) for j in range(self.outcomes))

    def _indicator(self, outcome: int, height: int) -> list[int]:
        return [0] * outcome + [height] + [0] * (self.outcomes - outcome - 1)

    def _least(self, gamble: Sequence[int], denominator: int) -> Fraction:
        (row,), scale = self.expectations([gamble])
        if not self.constraints:
            return Fraction(min(row), scale * denominator)
        solution = solve_restricted_game([row], self.constraints)
        return Fraction(solution.value, solution.denominator * scale * denominator)

    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector:
        """A belief at which the gamble, which is not checked, has its least expectation."""
        (row,), _ = self.expectations([scaled(gamble)[0]])
        if self.constraints:
            return self.mixture(solve_restricted_game([row], self.constraints).belief)
        worst = row.index(min(row))
        return self.mixture([int(k == worst) for k in range(len(row))])

    def expectations(self, gambles: Rows) -> tuple[Rows, int]:
        """Each integer gamble's expectation at each generator, over a common denominator."""
        if self.generators is None:
            return gambles, 1
        points, scale = self.generators.integers, self.generators.scale
        if len(gambles) > 1 and len(gambles) * len(points) >= MANY_CELLS:
            from exactgame.lp.words import integers

            words = integers(gambles)
            if (int(abs(words).max()) + 1) * scale < 2**63:  # then no sum can overflow
                return (words @ integers(points).T).tolist(), scale
        return [[dot(gamble, point) for point in points] for gamble in gambles], scale

    def mixture(self, weights: Sequence[int]) -> Vector:
        """The probability vector with these unnormalised weights on the generators."""
        if self.generators is None:
            return unscaled(weights, sum(weights))
        sums = [dot(weights, column) for column in zip(*self.generators.integers)]
        return unscaled(sums, sum(weights) * self.generators.scale)

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> "CredalSet":
        """The image under q -> factor q + shift, where the shift sums to 1 - factor."""
        return self.trusted(self.outcomes, *contraction(self, factor, shift))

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

    def __contains__(self, belief: Any) -> bool:
        return contains(self, distribution(belief, "belief", self.outcomes))

    def __le__(self, other: "CredalSet") -> bool:
        return is_subset(self, other) if self._comparable(other) else NotImplemented

    def __lt__(self, other: "CredalSet") -> bool:
        if not self._comparable(other):
            return NotImplemented
        return is_subset(self, other) and not is_subset(other, self)

    def __and__(self, other: "CredalSet") -> "CredalSet":
        if not self._comparable(other):
            return NotImplemented
        return self.trusted(self.outcomes, *meeting(self, other))

    def _comparable(self, other: object) -> bool:
        if isinstance(other, CredalSet) and other.outcomes != self.outcomes:
            raise InputError(
                f"credal sets: one has {self.outcomes} outcomes and the other {other.outcomes}; "
                "they must be about the same outcomes"
            )
        return isinstance(other, CredalSet)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return self.outcomes == other.outcomes and is_subset(self, other) and is_subset(other, self)

    def __hash__(self) -> int:
        return hash(self.lower_probabilities)

    def _parts(self) -> dict[str, Any]:
        """The set as it was stated, since its vertices may be far too many."""
        if isinstance(self.constraints, Intervals):
            return dict(zip(("lower", "upper"), self.constraints.reached()))
        if self.generators is None and self.constraints:
            return dict(zip(("A_ub", "b_ub"), self.inequalities))
        if self.generators is None:
            return {"outcomes": self.outcomes}
        if self.constraints:
            return {"generators": self.generating_points, "constraints": self.constraints}
        return {"points": self.points}

    def _caption(self) -> str:
        return f"CredalSet: {self._form[1]}"

    def _written(self, write: Callable[[object], str]) -> str:
        return self._form[0].format(*map(write, self._parts().values()))

    @property
    def _form(self) -> tuple[str, str]:
        return _FORMS[next(iter(self._parts()))]


def credal_set(value: Any, floats: Floats = None) -> CredalSet:
    """A credal set as it is, that of a Dirichlet model, or the hull of a list of points."""
    value = getattr(value, "credal_set", value)
    return value if isinstance(value, CredalSet) else CredalSet(value, floats=floats)
