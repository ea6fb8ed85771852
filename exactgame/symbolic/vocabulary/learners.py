"""Learners whose strength and prior may be unknown, and their form inside a condition."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

import sympy
from sympy.core.symbol import Str

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.learning.histories.moves import opponent
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.learner import Learner as NumericLearner
from exactgame.numbers import Vector, describe, flag
from exactgame.records import Record
from exactgame.symbolic.vocabulary.arguments import Hull, Moves, against, is_mixture, read_hull
from exactgame.symbolic.vocabulary.decisions import Maximin, at_points, value_of
from exactgame.symbolic.vocabulary.unknowns import exact_term

RULES = ("maximality", "maximin", "pdm")


@dataclass(frozen=True, repr=False, init=False)
class Learner(Record):
    """Like `eg.Learner`, with a strength and the points M of a prior that may be unknown.

    The rule "pdm" takes one point. A condition on it includes that the point is positive.

    >>> Learner(sympy.Symbol("b", real=True), [[1, 0], [0, 1]]).beliefs([1, 0])
    ((1, 0), (1/(b + 1), b/(b + 1)))
    """

    strength: Any
    _hull: Hull
    rule: str
    admissible: bool

    def __init__(
        self, strength: Any, M: Any, rule: str = "maximality", admissible: bool = True
    ) -> None:
        if not isinstance(rule, str) or rule not in RULES:
            raise InputError.at(
                "rule", f"{describe(rule)} is unknown", 'use "maximality", "maximin" or "pdm"'
            )
        hull = read_hull(M, "M")
        if rule == "pdm" and len(hull.points) > 1:
            raise InputError.at(
                "M", 'the rule "pdm" takes one point', 'use the rule "maximality" or "maximin"'
            )
        vars(self).update(
            strength=exact_term(strength, "strength"),
            _hull=hull,
            rule=rule,
            admissible=flag(admissible, "admissible"),
        )

    @property
    def prior(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(map(tuple, self._hull.points))

    @property
    def free_symbols(self) -> set[Any]:
        return set(self.strength.free_symbols | self._hull.points.free_symbols)

    def beliefs(self, counts: Any) -> tuple[Any, ...]:
        """The points (bv + n) / (b + t) after the counts n, keyed as the prior's were."""
        n = against(counts, self._hull, "counts", absent=0)
        b, outcomes = self.strength, self._hull.outcomes
        points = [tuple((b * x + k) / (b + sum(n)) for x, k in zip(v, n)) for v in self.prior]
        return tuple(points if outcomes is None else (dict(zip(outcomes, v)) for v in points))

    def subs(self, *substitution: Any) -> "Learner":
        """The learner after a substitution, which is given as to SymPy's `subs`."""
        strength, points = (x.subs(*substitution) for x in (self.strength, self._hull.points))
        made = Learner(strength, points, self.rule, self.admissible)
        vars(made)["_hull"] = self._hull._replace(points=made._hull.points)
        return made

    def numeric(self, *substitution: Any) -> NumericLearner:
        """The `eg.Learner`, after a substitution that leaves no symbol."""
        known = self.subs(*substitution) if substitution else self
        if left := sorted(map(str, known.free_symbols)):
            raise InputError.at("learner", f"depends on {', '.join(left)}", "give each a value")
        outcomes = self._hull.outcomes
        M = known.prior if outcomes is None else [dict(zip(outcomes, v)) for v in known.prior]
        if self.rule == "pdm":
            return NumericLearner(PDM(known.strength, M[0]), admissible=self.admissible)
        rule: Any = self.rule
        return NumericLearner(IDM(known.strength, M), rule, self.admissible)

    def _parts(self) -> dict[str, Any]:
        parts = {"strength": self.strength, "M": self.prior, "rule": self.rule}
        return parts if self.admissible else {**parts, "admissible": False}


def learner_argument(learner: Any, own: Moves, place: str) -> Any:
    """The learner as a certificate states it, with its prior in the order of the opposing moves."""
    opposing = Moves(own.outline, opponent(own.player))
    if type(learner) is FictitiousPlayer and learner.classical:
        return sympy.Tuple(Str("fictitious"), own.move(learner.opening, f"{place}, opening"))
    if type(learner) is NumericLearner:
        model = learner.in_game(own.outline, own.player).model
        rule = "pdm" if isinstance(model, PDM) else learner.rule
        learner = Learner(model.beta, model.credal_set.points, rule, learner.admissible)
    if not isinstance(learner, Learner):
        raise InputError.at(
            place,
            f"no condition describes a {type(learner).__name__} here",
            "use a sym.Learner, an eg.Learner or an eg.FictitiousPlayer with only an opening; "
            "sym.compatible also takes weights, memory, discount, opening=None and a RegretMatcher",
        )
    points = opposing.points(learner._hull, f"{place}, M")
    unfiltered = () if learner.admissible else (Str("unfiltered"),)
    return sympy.Tuple(Str(learner.rule), learner.strength, points, *unfiltered)


class Seat(NamedTuple):
    """A rational learner with its own payoffs U, after the opposing counts."""

    U: Any
    stated: tuple[Any, ...]  # as `learner_argument` gives it, in fractions and text
    counts: Vector

    @property
    def is_fictitious(self) -> bool:
        return bool(self.stated[0] == "fictitious")

    @property
    def mixes(self) -> bool:
        return self.stated[0] == "maximin" and len(self.stated[2]) > 1

    @property
    def opening(self) -> int | None:
        """The move of a fictitious player who has seen nothing."""
        return int(self.stated[1]) if self.is_fictitious and not any(self.counts) else None

    @property
    def is_well_formed(self) -> bool:
        if min(self.counts) < 0 or self.is_fictitious:
            return min(self.counts) >= 0
        rule, strength, points = self.stated[:3]
        return strength > 0 and all(map(is_mixture, points)) and (rule != "pdm" or all(points[0]))

    def rule(self, scale: int = 1) -> NumericLearner | FictitiousPlayer:
        """The learner before any counts, with its strength times the scale."""
        if self.is_fictitious:
            return FictitiousPlayer(int(self.stated[1]))
        rule, strength, points, *unfiltered = self.stated
        if rule == "pdm":
            return NumericLearner(PDM(strength * scale, points[0]), admissible=not unfiltered)
        return NumericLearner(IDM(strength * scale, points), rule, not unfiltered)

    def whole_counts(self) -> tuple[NumericLearner | FictitiousPlayer, tuple[int, ...]]:
        """A learner and whole counts with the same beliefs, which depend on ratios alone."""
        scale = math.lcm(*(n.denominator for n in self.counts))
        return self.rule(scale), tuple(int(n * scale) for n in self.counts)

    def updated(self) -> NumericLearner:
        """The learner whose prior is the present beliefs. There is none before an opening."""
        rule, counts = self.whole_counts()
        if isinstance(rule, FictitiousPlayer):
            frequencies = [Fraction(n, sum(counts)) for n in counts]
            return NumericLearner(IDM(sum(counts), CredalSet([frequencies])), admissible=False)
        return replace(rule, model=rule.model.update(counts))

    def playable(self) -> tuple[Any, ...]:
        rule, counts = self.whole_counts()
        return tuple(rule.playable(self.U, counts))

    def is_optimal(self, p: Vector) -> bool:
        if self.opening is not None:
            return p[self.opening] == 1
        learner = self.updated()
        M = learner.model.credal_set
        best = Maximin.check(self.U, p, M) if self.mixes else p in best_replies(self.U, M)
        return bool(best and (not learner.admissible or check_admissible(self.U, p)))

    def leads_by(self, move: int, margin: Fraction) -> bool:
        """Whether the move is worth at least the margin more than the others are."""
        if self.opening is not None or len(self.U) == 1:
            return True
        table = at_points(self.U, self.updated().model.credal_set.points)
        rivals = table[:move] + table[move + 1 :]
        if self.mixes:
            return value_of(table) - value_of(rivals) >= margin
        return -value_of([[x - y for x, y in zip(row, table[move])] for row in rivals]) >= margin
