"""All admissible strategies, as maximal supports."""

from dataclasses import dataclass, field
from typing import Any

from exactgame import budget
from exactgame.beliefs.replies.best_replies import maximal_strategies
from exactgame.beliefs.replies.decision_problem import DecisionProblem, UpdatedProblem
from exactgame.beliefs.replies.labelled import Labelled
from exactgame.beliefs.replies.supports import SupportSearch
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.games.labelled import labels_on
from exactgame.games.tables import read_payoffs
from exactgame.labels import Labels
from exactgame.matrices import Matrix
from exactgame.numbers import Floats


@dataclass(frozen=True, repr=False)
class AdmissibleSupports(Labelled):
    """A strategy is admissible exactly when its rows lie within one of the sorted `supports`."""

    supports: tuple[tuple[int, ...], ...]
    payoffs: Matrix = field(repr=False)
    options: Labels | None = field(default=None, repr=False, compare=False)
    outcomes: Labels | None = field(default=None, repr=False, compare=False)

    @property
    def certificate(self) -> Json:
        """Proves that these are the supports of the admissible best replies to all beliefs."""
        vacuous = CredalSet.vacuous(self.payoffs.shape[1])
        return maximal_strategies(self.payoffs, vacuous).supports_certificate


def admissible_supports(
    U: Any, *, floats: Floats = None, time_limit: Any = None
) -> AdmissibleSupports:
    """The maximal sets of rows whose mixtures no strategy weakly dominates.

    >>> admissible_supports([[3, 0], [0, 3], [2, 2], [3, -1]])
    AdmissibleSupports(supports=((0, 2), (1, 2)))
    """
    payoffs = read_payoffs(U, "U", floats)
    options, outcomes = labels_on(payoffs)
    decision = DecisionProblem(
        payoffs, CredalSet.vacuous(payoffs.shape[1], labels=outcomes), 1, options
    )
    with budget.time_limit(time_limit):
        search = SupportSearch(UpdatedProblem(decision), range(len(decision.U)), admissible=True)
    return AdmissibleSupports(search.supports, decision.U, *decision.labels)
