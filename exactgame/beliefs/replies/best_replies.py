"""Best replies to a credal set; Bayes, maximal and admissible strategies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from exactgame import budget
from exactgame.beliefs.dirichlet.models import PDM
from exactgame.beliefs.replies.decision_problem import (
    Beaten,
    DecisionProblem,
    UpdatedProblem,
    Witness,
)
from exactgame.beliefs.replies.evidence import belief_json, positive_belief_json, refusal_json
from exactgame.beliefs.replies.labelled import Labelled
from exactgame.beliefs.replies.rowwise import best_somewhere
from exactgame.beliefs.replies.supports import SupportSearch
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.outcomes import keys_of
from exactgame.beliefs.sets.weights import Weights
from exactgame.certificates import Json
from exactgame.games.dominance.admissibility import Dominated
from exactgame.games.tables import read_payoffs
from exactgame.labels import aligned
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, distribution, flag


@dataclass(frozen=True, repr=False, eq=False)
class BestReplies(Labelled):
    """The mixed strategies that are best at some belief of the set.

    They do not form a convex set: they are the mixtures within one of the `supports`.
    """

    pure: tuple[int, ...]
    admissible: bool
    _problem: UpdatedProblem = field(repr=False)
    _verdicts: tuple[Witness | Beaten | Dominated, ...] = field(repr=False)

    @cached_property
    def _search(self) -> SupportSearch:
        return SupportSearch(self._problem, self.pure, self.admissible)

    @property
    def supports(self) -> tuple[tuple[int, ...], ...]:
        """The maximal supports, in lexicographic order."""
        return self._search.supports

    def belief(self, row: int | str) -> Vector | None:
        """A belief of the set to which the row is a best reply, if the row is in `pure`."""
        verdict = self._verdicts[self._option(row, len(self._verdicts), "row")]
        if isinstance(verdict, Witness):
            return self._problem.decision.M.kind.mixture(verdict.belief)
        return None

    def __eq__(self, other: object) -> bool:
        """Whether both hold the same strategies, which `pure` alone does not settle."""
        if not isinstance(other, BestReplies):
            return NotImplemented
        alike = (self.pure, self.admissible) == (other.pure, other.admissible)
        return self is other or (alike and self.supports == other.supports)

    def __hash__(self) -> int:
        return hash((self.pure, self.admissible))

    def __contains__(self, strategy: Any) -> bool:
        """Whether a mixed strategy is one of these replies."""
        given = aligned(strategy, self.options, len(self._verdicts), "strategy", "options", 0)
        weights = distribution(given, "strategy")
        support = tuple(row for row, weight in enumerate(weights) if weight)
        return isinstance(self._problem.reply(support, self.admissible), Witness)

    @property
    def certificate(self) -> Json:
        """Proves `pure`, and that no row is missing from it."""
        return self._certificate({}, {})

    @property
    def supports_certificate(self) -> Json:
        """Proves `supports` as well, and that none is missing."""
        search = self._search.proof()
        proof = {
            "witnesses": [self._evidence(witness) for witness in search.witnesses],
            "refusals": [self._evidence(refusal) for refusal in search.refusals],
            "cases": [{step: number} for step, number in search.steps],
        }
        return self._certificate({"supports": list(map(list, self.supports))}, {"supports": proof})

    def _certificate(self, claim: Json, evidence: Json) -> Json:
        return self._problem.decision.certificate(
            "best_reply",
            {"pure": list(self.pure), **claim},
            {"pure": [self._evidence(verdict) for verdict in self._verdicts], **evidence},
            admissible=self.admissible,
        )

    def _evidence(self, verdict: Witness | Beaten | Dominated) -> Json:
        decision = self._problem.decision
        if not isinstance(verdict, Witness):
            return refusal_json(decision, verdict)
        evidence = {"belief": belief_json(verdict.belief)}
        if self.admissible:
            evidence["positive_belief"] = positive_belief_json(decision, verdict.plan.support)
        return evidence


def best_replies(U: Any, M: Any, admissible: bool = False, *, floats: Floats = None) -> BestReplies:
    """The best replies to the beliefs in M; with `admissible`, only the admissible ones.

    >>> replies = best_replies([[3, 0], [0, 3], [2, 2]], [[1, 0], [0, 1]])
    >>> replies.pure, replies.supports, ["1/2", "1/2", 0] in replies
    ((0, 1, 2), ((0, 2), (1, 2)), False)
    """
    flag(admissible, "admissible")
    problem = UpdatedProblem(DecisionProblem.of(U, M, floats))
    return replies_among(problem, best_somewhere(problem), admissible)


def replies_among(
    problem: UpdatedProblem, found: Sequence[Weights | Beaten], admissible: bool
) -> BestReplies:
    """The replies, given what `best_somewhere` finds."""
    verdicts = tuple(problem.judged((row,), belief, admissible) for row, belief in enumerate(found))
    pure = tuple(row for row, verdict in enumerate(verdicts) if isinstance(verdict, Witness))
    return BestReplies(*problem.decision.labels, pure, admissible, problem, verdicts)


def maximal_strategies(U: Any, M: Any, *, floats: Floats = None) -> BestReplies:
    """The admissible strategies that no mixture beats throughout M: its admissible best replies."""
    return best_replies(U, M, admissible=True, floats=floats)


def bayes_strategies(U: Any, belief: Any, *, floats: Floats = None) -> BestReplies:
    """The admissible best replies to one belief: a probability vector, or a PDM's mean."""
    if isinstance(belief, PDM):
        return maximal_strategies(U, belief, floats=floats)
    # One with labels is read against the columns of U, since it may leave some out.
    point = belief if keys_of(belief) else distribution(belief, "belief", floats=floats)
    return maximal_strategies(U, [point], floats=floats)


@dataclass(frozen=True, repr=False)
class AdmissibleSupports(Labelled):
    """A strategy is admissible exactly when its rows lie within one of the sorted `supports`."""

    supports: tuple[tuple[int, ...], ...]
    payoffs: Matrix = field(repr=False)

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
    decision = DecisionProblem(payoffs, CredalSet.vacuous(payoffs.shape[1]))
    with budget.time_limit(time_limit):
        search = SupportSearch(UpdatedProblem(decision), range(len(payoffs)), admissible=True)
        return AdmissibleSupports(*payoffs.labels, search.supports, payoffs)
