"""For which games a rule may play a move: a union of polyhedra."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.learning.rules.rule import BoundRule
from exactgame.learning.rules.scripted import Scripted
from exactgame.symbolic.vocabulary.rounds import Seen, regret_spans, weighed
from exactgame.symbolic.worst_cases.corners import Form, combined, difference, inequality

Cases: TypeAlias = list[list[Form]]  # the rows of one of them must hold


class LinearPlayer:
    """A rule whose choices are linear in its own payoffs U."""

    def __init__(self, bound: BoundRule, U: list[list[Form]]) -> None:
        self.bound, self.U = bound, U
        self.rule: Any = bound.rule
        if type(self.rule) is Learner:
            self.rule = _as_fictitious(self.rule, bound.name)
        if type(self.rule) not in (FictitiousPlayer, RegretMatcher, Scripted):
            raise InputError.at(
                f"{bound.name} learner",
                f"the choices of a {type(self.rule).__name__} are not known to be linear",
                "use fictitious play, regret matching, a PDM or a script, "
                "or eg.worst_case in one game",
            )
        fictitious, self.strict = (type(self.rule) is x for x in (FictitiousPlayer, RegretMatcher))
        self.weights = self.rule.weights if fictitious else None
        forgets = fictitious and (self.rule.memory or self.rule.discount)
        self.by_counts = not self.strict and not forgets

    def prescribed(self, played: int) -> int | None:
        if type(self.rule) is Scripted:
            return self.rule.at(played)[0]
        return None if played or self.strict else self.rule.opening

    def after_counts(self, counts: Sequence[int], move: int) -> Cases:
        """Only if it plays `by_counts`, and no move is prescribed."""
        weights = self.weights or [0] * len(counts)
        return self._replies([n + w for n, w in zip(counts, weights)], move)

    def after(self, seen: Seen, move: int) -> Cases:
        """Only if no move is prescribed."""
        if not self.strict:
            return self._replies(weighed(self.rule, seen, len(self.U[0])), move)

        def regrets(rival: int, sign: int) -> list[Form]:
            U = self.U
            return [
                combined([sign] * len(span), [difference(U[rival][j], U[a][j]) for a, j in span])
                for span in regret_spans(self.rule, seen)
            ]

        # The cases are disjoint, or the search would visit a game again in each.
        cases: Cases = []
        earlier: list[Form] = []
        for gain, loss in dict(zip(regrets(move, 1), regrets(move, -1))).items():
            if any(gain):
                cases.append([*earlier, inequality(gain, strict=True)])
                earlier.append(inequality(loss))
        none = [inequality(form) for rival in range(len(self.U)) for form in regrets(rival, -1)]
        return [*cases, none]

    def _replies(self, counts: Sequence[Fraction | int], move: int) -> Cases:
        scale = lcm(*(n.denominator for n in counts))
        whole = [int(n * scale) for n in counts]
        totals = [combined(whole, payoffs) for payoffs in self.U]
        return [[inequality(difference(totals[move], total)) for total in totals]]


def _as_fictitious(learner: Learner, name: str) -> FictitiousPlayer:
    """A best reply to a positive belief is admissible."""
    prior = learner.model.credal_set.lower_probabilities
    if sum(prior) < 1 or (learner.admissible and not all(prior)):
        raise InputError.at(
            f"{name} learner",
            "the choices of a Learner are linear only if its prior is one point, "
            "which is positive unless admissible=False",
            "use sym.maximize with sym.compatible, one history at a time",
        )
    return FictitiousPlayer(None, [learner.model.beta * p for p in prior])
