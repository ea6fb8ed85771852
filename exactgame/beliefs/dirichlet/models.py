"""The precise and the imprecise Dirichlet model.

Both are parametrised by a strength and a mean, as in Quaeghebeur and de Cooman, "Game-Theoretic
Learning Using the Imprecise Dirichlet Model".
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from exactgame.beliefs.chances.observations import Observations
from exactgame.beliefs.sets.credal import CredalSet, credal_set
from exactgame.beliefs.sets.outcomes import by_outcome, keys_of, labelled_point, outcome_labels
from exactgame.enclosures import Enclosure, read_width
from exactgame.errors import InputError
from exactgame.labels import Labels
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, describe, natural, positive, require_floats, unscaled
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.beliefs.chances.inference import Chance
    from exactgame.beliefs.dirichlet.likelihood import Likelihood
    from exactgame.beliefs.sets.previsions import Prevision

BUDGET = 1_000_000  # Bernstein coefficients: a few seconds' work
_LISTED_CATEGORIES = 100  # the vertices for more take quadratic room, so bounds state the same set


@dataclass(frozen=True, init=False, repr=False)
class IDM(Record):
    """The Dirichlet distributions of strength `beta` whose means lie in a credal set.

    >>> model = IDM(1, CredalSet.vacuous(2)).update([1, 5])
    >>> model.lower([1, 0]), model.upper([1, 0])
    (Fraction(1, 7), Fraction(2, 7))
    """

    beta: Fraction
    credal_set: CredalSet

    def __init__(self, beta: Any, M: Any, *, labels: Any = None, floats: Floats = None) -> None:
        strength, names = positive(beta, "beta", floats), outcome_labels(labels, (), "labels")
        self.__dict__.update(beta=strength, credal_set=credal_set(M, floats, names).named(names))

    @staticmethod
    def from_observations(
        beta: Any, observations: Any, *, categories: Any = None, floats: Floats = None
    ) -> "IDM":
        """The vacuous model of strength `beta` after a list or Series of observed categories, or
        after `Observations`. `categories` declares them all, so that some may be unseen.

        >>> IDM.from_observations(2, ["red"] + 5 * ["blue"]).upper({"red"})
        Fraction(3, 8)
        """
        seen = _observed(observations, categories)
        if len(seen.categories) == 1 and categories is None:
            raise InputError.at(
                "observations",
                f"only {describe(seen.categories[0])} was observed, which would make it certain",
                "list what else is possible with categories=",
            )
        prior = IDM(beta, CredalSet.vacuous(seen.categories), floats=floats)
        if len(seen.categories) <= _LISTED_CATEGORIES:
            return prior.update(seen.counts)
        strength = prior.beta + seen.total
        lower = [count / strength for count in seen.counts]
        return IDM(strength, CredalSet.from_intervals(lower, labels=seen.categories))

    @property
    def labels(self) -> Labels | None:
        """The labels of the outcomes, if they have any."""
        return self.credal_set.labels

    def in_order(self, labels: Iterable[Any] | None, place: str = "labels") -> Self:
        """The same model with its outcomes in that order, as `CredalSet.in_order` gives it."""
        means = self.credal_set.in_order(labels, place)
        return self if means is self.credal_set else self._with(self.beta, means)

    def _with(self, beta: Fraction, means: CredalSet) -> Self:
        model = object.__new__(type(self))
        model.__dict__.update(beta=beta, credal_set=means)
        return model

    def update(self, counts: Any) -> Self:
        """The model after counts n that sum to t: a mean v moves to (beta v + n) / (beta + t).

        Means under which the counts have probability zero move too; none is dropped.
        """
        if isinstance(counts, Observations):
            return self.observe(counts)
        prior = self.credal_set.meeting_labels(counts, "counts")
        seen = _counts(counts, prior)
        if prior.labels is None and 0 < len(keys_of(counts) or ()) < prior.outcomes:
            # The keys were read as indices, but may be categories such as 1, 2, 3 with one unseen.
            # As labels, the indices refuse a later table or gamble that shows this to be so.
            prior = prior.named(tuple(map(str, range(prior.outcomes))))
        beta = self.beta + sum(seen)
        means = prior.contracted(self.beta / beta, [count / beta for count in seen])
        return self._with(beta, means)

    def observe(self, observations: Any) -> Self:
        """The model after a list or Series of observed outcomes, or after `Observations`."""
        if isinstance(observations, Observations) and observations.rows and self.labels:
            from exactgame.beliefs.sets.derived.products import pair_labels

            sides = observations.rows, observations.columns
            pairs = pair_labels(*sides, (len(sides[0]), len(sides[1]))) or ()
            if set(pairs) <= set(self.labels):  # the prior is a strong product
                return self.update(dict(zip(pairs, observations.counts)))
        counts = _observed(observations, self.labels).to_dict()
        indices = {str(index): index for index in range(self.credal_set.outcomes)}
        if self.labels is None and counts.keys() <= indices.keys():
            return self.update({indices[label]: count for label, count in counts.items()})
        return self.update(counts)

    def lower(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The lower prevision of a gamble on the next outcome."""
        return self.credal_set.lower(gamble, floats=floats)

    def upper(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The upper prevision of a gamble on the next outcome."""
        return self.credal_set.upper(gamble, floats=floats)

    def prevision(self, gamble: Any, counts: Any = None, *, floats: Floats = None) -> "Prevision":
        """Both previsions of a gamble on the next outcome, with a certificate.

        With `counts` they are those of `update(counts)`, and the certificate covers the update.
        """
        if counts is None:
            return self.credal_set.prevision(gamble, floats=floats)
        from exactgame.beliefs.sets.previsions import Observed, prevision

        M = self.credal_set.meeting_labels(counts, "counts").meeting_labels(gamble, "gamble")
        seen = Observed(self.beta, _counts(counts, M))
        return prevision(M.kind, M.labels, unscaled(*M._gamble(gamble, floats)), seen)

    def credible_interval(
        self, event: Any, level: Any = "0.95", *, width: Any = None
    ) -> tuple[Enclosure, Enclosure]:
        """The least lower and the greatest upper equal-tailed limit of an event's chance, over all
        priors. An event is an outcome or a set of them. Each limit is enclosed within `width`.

        >>> model = IDM(2, CredalSet.vacuous(2)).update([1, 5])
        >>> [round(float(limit), 4) for limit in model.credible_interval({0}, "0.95")]
        [0.0036, 0.7096]
        """
        from exactgame.beliefs.chances.inference import read_level

        return self._chance(event).interval(read_level(level), width)

    def lower_cdf(
        self, event: Any, x: Any, *, width: Any = None, floats: Floats = None
    ) -> Enclosure:
        """The lower probability that an event's chance is at most x."""
        return self._chance(event).cdf(x, False, width, floats)

    def upper_cdf(
        self, event: Any, x: Any, *, width: Any = None, floats: Floats = None
    ) -> Enclosure:
        """The upper probability that an event's chance is at most x."""
        return self._chance(event).cdf(x, True, width, floats)

    def lower_exceedance(
        self, event: Any, than: Any, its_event: Any = None, *, width: Any = None
    ) -> Enclosure:
        """The lower probability that an event's chance is greater `than` that of another event.

        If `than` is an independent model, the other chance is its own for the same event, or for
        `its_event`.
        """
        return self._exceedance(event, than, its_event, False, width)

    def upper_exceedance(
        self, event: Any, than: Any, its_event: Any = None, *, width: Any = None
    ) -> Enclosure:
        """The upper probability, as `lower_exceedance` gives the lower."""
        return self._exceedance(event, than, its_event, True, width)

    def _exceedance(
        self, event: Any, than: Any, its_event: Any, upper: bool, width: Any
    ) -> Enclosure:
        from exactgame.beliefs.chances.inference import exceeds_within

        if isinstance(than, IDM):
            other = than._chance(event if its_event is None else its_event, "than")
            return self._chance(event).exceeds(other, upper, width)
        if its_event is not None:
            raise InputError.at("its_event", "it goes with a second model", "leave it out")
        return exceeds_within(self.beta, self.credal_set, event, than, upper, width)

    def _chance(self, event: Any, place: str = "event") -> "Chance":
        from exactgame.beliefs.chances.inference import Chance

        return Chance.of(self.beta, self.credal_set, event, place)

    def lower_likelihood(self, counts: Any) -> Fraction:
        """The least probability that the next observations, in any order, have these counts."""
        return self._likelihood(counts).least(self.credal_set)

    def upper_likelihood(self, counts: Any, *, width: Any = None) -> Enclosure:
        """The greatest such probability, which may be irrational: to 15 digits, or that width.

        >>> print(IDM(1, CredalSet.vacuous(2)).upper_likelihood([1, 1]))
        exactly 1/4
        """
        return self._likelihood(counts).greatest(self.credal_set, _width(width))

    def lower_expectation(
        self,
        polynomial: Any,
        variables: Any,
        *,
        width: Any = None,
        budget: Any = BUDGET,
        floats: Floats = None,
    ) -> Enclosure:
        """The least expectation of a SymPy polynomial in the chances, one variable an outcome.

        The search stops after `budget` Bernstein coefficients, however wide the enclosure still is.
        If a `width` was asked for and is not reached, it raises `TooWide`.
        """
        return self._expectation_bound(polynomial, variables, 1, width, budget, floats)

    def upper_expectation(
        self,
        polynomial: Any,
        variables: Any,
        *,
        width: Any = None,
        budget: Any = BUDGET,
        floats: Floats = None,
    ) -> Enclosure:
        """The greatest expectation, as `lower_expectation` gives the least."""
        return self._expectation_bound(polynomial, variables, -1, width, budget, floats)

    def _expectation_bound(
        self, polynomial: Any, variables: Any, sign: int, width: Any, budget: Any, floats: Floats
    ) -> Enclosure:
        from exactgame.beliefs.dirichlet.bernstein import expectation_bound
        from exactgame.beliefs.dirichlet.polynomials import read_gamble

        require_floats(floats)
        M = self.credal_set.meeting_labels(variables, "variables")
        gamble = read_gamble(polynomial, variables, M.labels, M.outcomes, floats)
        allowed = natural(budget, "budget")
        return expectation_bound(gamble, self.beta, self.credal_set, sign, allowed, _width(width))

    def _likelihood(self, counts: Any) -> "Likelihood":
        from exactgame.beliefs.dirichlet.likelihood import Likelihood

        M = self.credal_set.meeting_labels(counts, "counts")
        return Likelihood(self.beta, _counts(counts, M))


def _observed(observations: Any, categories: Any) -> Observations:
    if not isinstance(observations, Observations):
        return Observations(observations, categories=categories)
    if categories is None or (type(categories) is tuple and categories == observations.categories):
        return observations
    seen = {label: count for label, count in observations.to_dict().items() if count}
    return Observations.from_counts(seen, categories=categories)


def _counts(counts: Any, M: CredalSet) -> list[int]:
    listed = by_outcome(counts, M.labels, M.outcomes, "counts", absent=0)
    names = M.labels or range(M.outcomes)
    return [natural(count, f"counts[{name!r}]") for name, count in zip(names, listed)]


def _width(width: Any) -> Fraction | None:
    return None if width is None else read_width(width)


@dataclass(frozen=True, init=False, repr=False)
class PDM(IDM):
    """One Dirichlet distribution, of strength `beta` and strictly positive mean `rho`.

    >>> PDM(2, ["1/2", "1/2"]).update([1, 0])
    PDM(beta=3, rho=(2/3, 1/3))
    """

    def __init__(self, beta: Any, rho: Any, *, labels: Any = None, floats: Floats = None) -> None:
        mean, names = labelled_point(rho, labels, "rho", floats)
        if 0 in mean:
            outcome = (names or range(len(mean)))[mean.index(0)]
            raise InputError.at(
                f"rho[{describe(outcome)}]",
                "a Dirichlet mean must be positive everywhere",
                "for a point on the boundary use IDM(beta, [rho])",
            )
        only = CredalSet.trusted(len(mean), Matrix.of([mean]), ())
        super().__init__(beta, only, labels=names, floats=floats)

    @property
    def rho(self) -> Vector:
        return self.credal_set.points[0]

    def _parts(self) -> dict[str, Any]:
        from exactgame.display.labelling import named

        return {"beta": self.beta, "rho": named(self.rho, self.labels)}

    def _exported(self) -> object:
        labels = {"labels": self.labels} if self.labels else {}
        return {"beta": self.beta, "rho": self.rho, **labels}

    def likelihood(self, counts: Any) -> Fraction:
        """The probability that the next observations, in any order, have these counts."""
        return self._likelihood(counts).at(self.rho)

    def expectation(self, polynomial: Any, variables: Any, *, floats: Floats = None) -> Fraction:
        """The expectation of a SymPy polynomial in the chances, one variable an outcome."""
        return self.lower_expectation(polynomial, variables, floats=floats).value
