"""Credal sets: non-empty polytopes of probability vectors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from exactgame import limits
from exactgame.beliefs.sets.assessments import bounded_by, intervals_of, linear_bounds, previsions
from exactgame.beliefs.sets.bounded import Bounded, Inequalities, inequalities_of
from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.intersection import intersection
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.outcomes import (
    by_outcome,
    gamble_of,
    keys_of,
    labelled_point,
    labelled_points,
    outcome_labels,
    parts_of,
    reordering,
)
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.labels import Labels
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import (
    Floats,
    Vector,
    distribution,
    flag,
    natural,
    rational,
    scaled,
    show,
    unscaled,
    vector,
)
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.beliefs.sets.previsions import Prevision
    from exactgame.display.grid import Grid


@dataclass(frozen=True, init=False, repr=False, eq=False)
class CredalSet(Record):
    """The convex hull of some probability vectors, which may repeat or be redundant.

    The class methods state a set by bounds instead, and such a set is used without its vertices.
    The outcomes have the `labels` given, or else those that the arguments carry, if any.

    >>> M = CredalSet([["1/4", "3/4"], ["1/2", "1/2"], ["1/3", "2/3"]])
    >>> len(M.vertices), M.lower([4, 0]), M.upper([4, 0])
    (2, Fraction(1, 1), Fraction(2, 1))
    """

    # See `Kind`, which does the mathematics. This class reads arguments and matches labels.
    outcomes: int
    kind: Kind
    labels: Labels | None = None

    _tabulates = False

    def __init__(self, points: Any, *, labels: Any = None, floats: Floats = None) -> None:
        rows, names = labelled_points(points, labels, floats)
        self._hold(Hull(Matrix.of(rows)), names)

    def _hold(self, kind: Kind, labels: Labels | None) -> None:
        self.__dict__.update(kind=kind, labels=labels, outcomes=kind.outcomes)

    @cached_property
    def generators(self) -> Matrix | None:
        return self.kind.generators

    @cached_property
    def constraints(self) -> Constraints:
        return self.kind.constraints

    @classmethod
    def of_kind(cls, kind: Kind, labels: Labels | None = None) -> "CredalSet":
        made = cls.__new__(cls)
        made._hold(kind, labels)
        return made

    @classmethod
    def trusted(cls, outcomes: int, generators: Matrix | None, constraints: Rows) -> "CredalSet":
        """The set with these fields, which are not checked. Rows that are a kind stay that kind."""
        if generators is not None:
            return cls.of_kind(Hull(generators, constraints))
        kind = constraints if isinstance(constraints, Kind) else Bounded(constraints, outcomes)
        return cls.of_kind(kind)

    @classmethod
    def vacuous(cls, outcomes: Any = None, *, labels: Any = None) -> "CredalSet":
        """All probability vectors over that many outcomes, or over those labels: near-ignorance."""
        if labels is None and isinstance(outcomes, Iterable) and not isinstance(outcomes, str):
            outcomes, labels = None, outcomes
        names = outcome_labels(labels, (), "labels")
        count = natural(
            len(names) if outcomes is None and names is not None else outcomes, "outcomes"
        )
        if not 1 <= count <= limits.STRATEGIES:
            raise InputError.at("outcomes", f"a credal set has 1 to {limits.STRATEGIES:,} outcomes")
        return cls.of_kind(Bounded((), count)).named(names)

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
        """The distributions with lower[j] <= q[j] <= upper[j].

        A bound that the others put out of reach is refused, unless `tighten` is true. None, a lower
        bound of 0 and an upper bound of 1 state nothing, and are never refused.

        >>> CredalSet.from_intervals(["0.28", None], ["0.7", None]).upper([0, 1])
        Fraction(18, 25)
        """
        names = outcome_labels(labels, (lower, upper), "bounds")
        kind = intervals_of(lower, upper, names, flag(tighten, "tighten"), floats)
        return cls.of_kind(kind, names)

    @classmethod
    def from_previsions(
        cls,
        gambles: Any,
        lower: Any = None,
        upper: Any = None,
        *,
        tighten: bool = False,
        labels: Any = None,
        floats: Floats = None,
    ) -> "CredalSet":
        """The distributions under which each gamble's expectation lies within its bounds.

        None is no bound. `tighten` is as in `from_intervals`.
        """
        stated, names = previsions(gambles, lower, upper, labels, floats)
        return cls.of_kind(bounded_by(stated, flag(tighten, "tighten"))).named(names)

    @classmethod
    def from_inequalities(
        cls,
        A_ub: Any = None,
        b_ub: Any = None,
        A_eq: Any = None,
        b_eq: Any = None,
        *,
        labels: Any = None,
        floats: Floats = None,
    ) -> "CredalSet":
        """The distributions q with A_ub q <= b_ub and A_eq q = b_eq. Rows may be redundant."""
        stated, names = linear_bounds(A_ub, b_ub, A_eq, b_eq, labels, floats)
        return cls.of_kind(bounded_by(stated, tighten=True)).named(names)

    @classmethod
    def contaminated(
        cls, distribution: Any, epsilon: Any, *, labels: Any = None, floats: Floats = None
    ) -> "CredalSet":
        """The mixtures (1 - epsilon) p + epsilon q of the distribution p with any other."""
        centre, names = labelled_point(distribution, labels, "distribution", floats)
        share = rational(epsilon, "epsilon", floats)
        if not 0 <= share <= 1:
            raise InputError.at("epsilon", f"must be from 0 to 1, got {show(share)}")
        if not share:
            return cls([centre], labels=names)
        anything = cls.vacuous(len(centre), labels=names)
        return anything.contracted(share, [(1 - share) * mass for mass in centre])

    @classmethod
    def from_masses(cls, masses: Any, *, labels: Any = None, floats: Floats = None) -> "CredalSet":
        """The distributions that give each event at least its belief, the sum of the masses in it.

        `masses` maps events (frozensets, tuples or single outcomes) to numbers, or lists pairs.

        >>> CredalSet.from_masses({"a": "1/4", ("a", "b"): "1/4", ("b", "c"): "1/2"}).upper({"b"})
        Fraction(3, 4)
        """
        from exactgame.beliefs.sets.derived.masses import masses_of

        return cls.of_kind(*masses_of(masses, labels, floats))

    @classmethod
    def from_conditionals(
        cls, bounds: Any, *, labels: Any = None, floats: Floats = None
    ) -> "CredalSet":
        """The distributions with lower <= P(event | given) <= upper wherever P(given) > 0.

        `bounds` lists (event, given, lower, upper). A gamble may replace the event, and None is no
        condition or no bound. Bounds may be redundant, but must leave each condition possible.

        >>> M = CredalSet.from_conditionals([({"a"}, {"a", "b"}, "3/4", None)], labels=[*"abc"])
        >>> M.upper({"b"})
        Fraction(1, 4)
        """
        from exactgame.beliefs.sets.derived import conditionals

        stated, names = conditionals.conditionals_of(bounds, labels, floats)
        return cls.of_kind(conditionals.conditionally_bounded(stated), names)

    def condition(self, event: Any, rule: str = "regular") -> "CredalSet":
        """The beliefs once the event is known, over the same outcomes.

        The "regular" rule applies Bayes' rule to each belief that gives the event a chance. The
        "natural" rule differs only if some belief gives it none: then it is vacuous on the event.

        >>> CredalSet.from_intervals(["1/5"] * 3).condition({0, 1}).upper({0})
        Fraction(3, 4)
        """
        from exactgame.beliefs.sets.derived import events, images

        inside = events.event_of(event, self.labels, self.outcomes, "event")
        return self.of_kind(images.Image.of(self.kind).given(inside, rule), self.labels)

    def marginal(self, blocks: Any) -> "CredalSet":
        """The beliefs about which block of a partition happens. A dict names the blocks."""
        from exactgame.beliefs.sets.derived import events, images

        parts, names = events.partition_of(blocks, self.labels, self.outcomes)
        return self.of_kind(images.Image.of(self.kind).marginal(parts), names)

    def strong_product(self, other: Any, *, floats: Floats = None) -> "CredalSet":
        """The hull of the independent products of beliefs, which lists both sets' vertices.

        The outcomes are pairs, with the other's varying fastest. If either set has labels, tuples
        such as ("heads", 6) name them, in which a label that is a whole number is an int.
        """
        from exactgame.beliefs.sets.derived import products

        N = credal_set(other, floats)
        joint = products.strong_product(self.kind, N.kind)
        sizes = self.outcomes, N.outcomes
        return self.of_kind(joint, products.pair_labels(self.labels, N.labels, sizes))

    def in_order(self, labels: Iterable[Any] | None, place: str = "labels") -> "CredalSet":
        """The same set with its outcomes in the order of these labels, which must be its own.

        Where either side has no labels, outcomes go by position and the set stays as it is.
        """
        if self.labels is None or labels is None or (wanted := tuple(labels)) == self.labels:
            return self
        order = reordering(self.labels, wanted, place)
        names = tuple([self.labels[j] for j in order])
        return self.of_kind(self.kind.permuted(order), names)

    def named(self, labels: Labels | None, place: str = "labels") -> "CredalSet":
        """As `in_order`, but a set without labels takes these."""
        if self.labels is not None or labels is None:
            return self.in_order(labels, place)
        if len(labels) != self.outcomes:
            raise InputError.at(place, f"expected {self.outcomes} entries, got {len(labels)}")
        return self.of_kind(self.kind, labels)

    def meeting_labels(self, values: Any, place: str) -> "CredalSet":
        """The set to match these values to. A vacuous one has no order, so it can take theirs."""
        if self.labels is not None or len(keys_of(values) or ()) != self.outcomes:
            return self
        names = outcome_labels(None, [values], place)
        return self.named(names) if names and min(self.upper_probabilities) == 1 else self

    @property
    def points(self) -> tuple[Vector, ...]:
        """Points whose hull this is: those given or, for a set stated by bounds, its vertices."""
        return self.kind.points

    @property
    def vertices(self) -> tuple[Vector, ...]:
        """The extreme points: in the order given or, for a set stated by bounds, sorted."""
        return self.kind.vertices

    @property
    def complete_certificate(self) -> Json:
        """Proves that `vertices` are exactly those of the set."""
        from exactgame.beliefs.sets.vertex_proof import complete_certificate

        return complete_certificate(self.kind)

    @cached_property
    def inequalities(self) -> Inequalities:
        """Arguments with which `from_inequalities` gives this set."""
        return inequalities_of(self.kind)

    def lower(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The lower prevision: the least expectation of the gamble over the set."""
        payoffs, denominator = self._gamble(gamble, floats)
        return self.kind.lower(payoffs, denominator)

    def upper(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The upper prevision: the greatest expectation of the gamble over the set."""
        payoffs, denominator = self._gamble(gamble, floats)
        return -self.kind.lower([-payoff for payoff in payoffs], denominator)

    def prevision(self, gamble: Any, *, floats: Floats = None) -> "Prevision":
        """Both previsions, with beliefs that attain them and a certificate.

        >>> CredalSet.from_intervals(["1/4", "1/2"]).prevision([4, 0])
        Prevision(lower=1, upper=2, lower_belief=(1/4, 3/4), upper_belief=(1/2, 1/2))
        """
        from exactgame.beliefs.sets.previsions import prevision

        M = self.meeting_labels(gamble, "gamble")
        return prevision(M.kind, M.labels, unscaled(*M._gamble(gamble, floats)))

    def _gamble(self, gamble: Any, floats: Floats) -> tuple[list[int], int]:
        if type(gamble) not in (list, tuple):
            labels = self.meeting_labels(gamble, "gamble").labels
            gamble = gamble_of(gamble, labels, self.outcomes, "gamble")
        return scaled(vector(gamble, "gamble", self.outcomes, floats))

    @property
    def lower_probabilities(self) -> Vector:
        """The least probability of each outcome."""
        return self.kind.lower_probabilities

    @property
    def upper_probabilities(self) -> Vector:
        """The greatest probability of each outcome."""
        return self.kind.upper_probabilities

    def contracted(self, factor: Fraction, shift: Sequence[Fraction]) -> "CredalSet":
        """The image under q -> factor q + shift, where the shift sums to 1 - factor."""
        return self.of_kind(self.kind.contracted(factor, shift), self.labels)

    def to_json(self) -> Json:
        """The set as a certificate states it."""
        return self.kind.to_json()

    def __contains__(self, belief: Any) -> bool:
        labels = self.meeting_labels(belief, "belief").labels
        masses = by_outcome(belief, labels, self.outcomes, "belief", absent=0)
        return self.kind.contains(scaled(distribution(masses, "belief"))[0])

    def __le__(self, other: "CredalSet") -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return self is other or self._matched(other).kind.includes(self.kind)

    def __lt__(self, other: "CredalSet") -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        return self <= other and not other <= self

    def __and__(self, other: "CredalSet") -> "CredalSet":
        if not isinstance(other, CredalSet):
            return NotImplemented
        shared = intersection(self.kind, self._matched(other).kind)
        return self.of_kind(shared, self.labels or other.labels)

    def _matched(self, other: "CredalSet") -> "CredalSet":
        other = other.in_order(self.labels, "credal sets")
        if other.outcomes != self.outcomes:
            raise InputError.at(
                "credal sets",
                f"one has {self.outcomes} outcomes and the other {other.outcomes}",
                "they must be about the same outcomes",
            )
        return other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CredalSet):
            return NotImplemented
        if self.labels and other.labels and set(self.labels) != set(other.labels):
            return False
        return self.outcomes == other.outcomes and self <= other <= self

    def __hash__(self) -> int:
        # Equal sets may list their outcomes in different orders.
        return hash(frozenset(self.lower_probabilities))

    def _parts(self) -> dict[str, Any]:
        return self.kind.printout().parts | ({"labels": self.labels} if self.labels else {})

    def _caption(self) -> str:
        return f"CredalSet: {self.kind.printout().caption}"

    def _grid(self) -> "Grid | None":
        """Points or intervals under the labels of the outcomes."""
        from exactgame.display.grid import Grid

        if self.labels is None or not (stated := self.kind.printout()).table:
            return None
        names = stated.row_names.__getitem__ if stated.row_names else None
        return Grid(len(stated.table), stated.table.__getitem__, names, self.labels)

    def _written(self, write: Callable[[object], str]) -> str:
        stated = self.kind.printout()
        labels = "" if self.labels is None else f", labels={write(self.labels)}"
        return stated.code.format(*map(write, stated.parts.values()), labels=labels)


def credal_set(value: Any, floats: Floats = None, labels: Labels | None = None) -> CredalSet:
    """A credal set as it is, that of a Dirichlet model, or the hull of a list of points.

    Points with labels of their own are read as being about the outcomes `labels`, if given.
    """
    if isinstance(given := getattr(value, "credal_set", value), CredalSet):
        return given
    points, parts = parts_of(value, "credal set")
    return CredalSet(points, labels=labels if any(map(keys_of, parts)) else None, floats=floats)
