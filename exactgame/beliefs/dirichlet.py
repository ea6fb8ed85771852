"""The precise and the imprecise Dirichlet model.

Both are parametrised by a strength and a mean, as in Quaeghebeur and de Cooman, "Game-Theoretic
Learning Using the Imprecise Dirichlet Model".
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from exactgame.beliefs.credal import CredalSet, credal_set
from exactgame.errors import InputError
from exactgame.numbers import Floats, Vector, distribution, natural, positive, sequence
from exactgame.records import Record, render


@dataclass(frozen=True, init=False, repr=False)
class IDM(Record):
    """The Dirichlet distributions of strength `beta` whose means lie in a credal set.

    >>> model = IDM(1, CredalSet.vacuous(2)).update([1, 5])
    >>> model.lower([1, 0]), model.upper([1, 0])
    (Fraction(1, 7), Fraction(2, 7))
    """

    beta: Fraction
    credal_set: CredalSet

    def __init__(self, beta: Any, M: Any, *, floats: Floats = None) -> None:
        self.__dict__.update(beta=positive(beta, "beta", floats), credal_set=credal_set(M, floats))

    def update(self, counts: Any) -> Self:
        """The model after counts n that sum to t: a mean v moves to (beta v + n) / (beta + t).

        Means under which the counts have probability zero move too; none is dropped.
        """
        listed = sequence(counts, "counts", self.credal_set.outcomes)
        seen = [natural(count, f"counts[{j}]") for j, count in enumerate(listed)]
        beta = self.beta + sum(seen)
        means = self.credal_set.contracted(self.beta / beta, [count / beta for count in seen])
        posterior = object.__new__(type(self))
        posterior.__dict__.update(beta=beta, credal_set=means)
        return posterior

    def lower(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The lower prevision of a gamble on the next outcome."""
        return self.credal_set.lower(gamble, floats=floats)

    def upper(self, gamble: Any, *, floats: Floats = None) -> Fraction:
        """The upper prevision of a gamble on the next outcome."""
        return self.credal_set.upper(gamble, floats=floats)


@dataclass(frozen=True, init=False, repr=False)
class PDM(IDM):
    """One Dirichlet distribution, of strength `beta` and strictly positive mean `rho`.

    >>> PDM(2, ["1/2", "1/2"]).update([1, 0])
    PDM(beta=3, rho=(2/3, 1/3))
    """

    def __init__(self, beta: Any, rho: Any, *, floats: Floats = None) -> None:
        mean = distribution(rho, "rho", floats=floats)
        if 0 in mean:
            raise InputError(
                f"rho[{mean.index(0)}]: a Dirichlet mean must be positive everywhere; "
                "for a point on the boundary use IDM(beta, [rho])"
            )
        super().__init__(beta, [mean], floats=floats)

    @property
    def rho(self) -> Vector:
        return self.credal_set.points[0]

    def __repr__(self) -> str:
        return f"PDM(beta={render(self.beta)}, rho={render(self.rho)})"
