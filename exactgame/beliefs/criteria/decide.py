"""Decisions under a credal set, by the criteria that Troffaes compares in "Decision making under
uncertainty using imprecise probabilities", and by Hurwicz's and Savage's.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactgame.beliefs.criteria.dominance import e_admissibility, maximality
from exactgame.beliefs.criteria.options import BeliefList, CriterionResult, Options
from exactgame.beliefs.criteria.ranges import Hurwicz, IntervalDominance, MixedHurwicz
from exactgame.beliefs.criteria.regret import MinimaxRegret, MixedMinimaxRegret
from exactgame.beliefs.replies.decision_problem import DecisionProblem
from exactgame.beliefs.replies.labelled import Labelled
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.numbers import (
    Floats,
    Vector,
    describe,
    flag,
    normalised,
    numeral,
    numerals,
    rational,
    show,
)

CRITERIA = (
    "maximin",
    "maximax",
    "hurwicz",
    "minimax_regret",
    "interval_dominance",
    "maximality",
    "e_admissibility",
)


@dataclass(frozen=True, repr=False)
class Grounds(Labelled):
    """Why an option is in or out. `rival` is a mixture, and None for a chosen option."""

    chosen: bool
    beliefs: tuple[Vector, ...]
    rival: Vector | None


@dataclass(frozen=True, repr=False)
class Choice(Labelled):
    """The options that a criterion chooses.

    `value` is the best score or, for interval dominance, the lower expectation to be reached. Over
    mixtures `strategy` attains it, and a criterion with a score chooses the options that it plays.
    """

    criterion: str
    chosen: tuple[int, ...]
    value: Fraction | None
    strategy: Vector | None
    mixed: bool
    optimism: Fraction | None
    _options: Options = field(repr=False, compare=False)
    _result: CriterionResult = field(repr=False, compare=False)

    @property
    def scores(self) -> Vector | None:
        """Each option's score, if the criterion has one and does not mix."""
        return self._result.scores

    @property
    def lower(self) -> Vector:
        """Each option's lower expectation."""
        return tuple([end.value for end in self._options.lower])

    @property
    def upper(self) -> Vector:
        """Each option's upper expectation."""
        return tuple([end.value for end in self._options.upper])

    def to_pandas(self, dtype: Any = object) -> Any:
        """A frame by option: whether it is `chosen`, its `lower` and `upper` expectation, and any
        `score` or `weight`. It holds fractions, or `dtype=float`."""
        from exactgame.display import frames

        weights = self.strategy if self.mixed else None
        parts = {"lower": self.lower, "upper": self.upper, "score": self.scores, "weight": weights}
        columns = {name: part for name, part in parts.items() if part is not None}
        rows, chosen = range(self._options.size), set(self.chosen)
        index = frames.index(self.options or rows, "option")
        table = frames.frame(zip(*columns.values()), index, list(columns), dtype)
        table.insert(0, "chosen", [row in chosen for row in rows])
        return table

    def witness(self, option: int | str) -> Grounds:
        """The beliefs and the rival that put an option in or out."""
        row = self._option(option, self._options.size, "option")
        beliefs = tuple(map(self._options.decision.M.kind.mixture, self._result.beliefs(row)))
        rival = None if row in self.chosen else normalised(self._result.rival(row))
        return Grounds(self.options, self.outcomes, rival is None, beliefs, rival)

    @property
    def certificate(self) -> Json:
        """Proves `chosen`, `value`, `strategy` and, except for minimax regret, `scores`."""
        return self._certificate(all_scores=False)

    @property
    def scores_certificate(self) -> Json:
        """Proves the `scores` of minimax regret too, with evidence for every pair of options."""
        return self._certificate(all_scores=True)

    def _certificate(self, all_scores: bool) -> Json:
        decision = self._options.decision
        listed = BeliefList(decision)
        claim, evidence = self._result.proof(listed, all_scores)
        question: Json = {"criterion": self.criterion, "mixed": self.mixed}
        if self.optimism is not None:
            question["optimism"] = numeral(self.optimism)
        if self.value is not None:
            claim["value"] = numeral(self.value)
        if self.strategy is not None:
            claim["strategy"] = numerals(self.strategy)
        claim = {"chosen": list(self.chosen), **claim}
        evidence["beliefs"] = listed.to_json()
        return decision.certificate("decision", claim, evidence, **question)


def decide(
    U: Any,
    M: Any,
    criterion: str,
    *,
    mixed: bool = False,
    optimism: Any = None,
    floats: Floats = None,
) -> Choice:
    """The options, rows of U, that one of the `CRITERIA` chooses under the beliefs in M.

    Hurwicz's criterion needs `optimism`, the weight of the upper expectation.

    >>> U, M = [[3, 0], [0, 3], [1, 1]], [[1, 0], [0, 1]]
    >>> decide(U, M, "maximality").chosen, decide(U, M, "e_admissibility").chosen
    ((0, 1, 2), (0, 1))
    >>> decide(U, M, "maximin").value, decide(U, M, "maximin", mixed=True).value
    (Fraction(1, 1), Fraction(3, 2))
    """
    name = criterion_named(criterion)
    flag(mixed, "mixed")
    if (name == "hurwicz") != (optimism is not None):
        raise InputError.at(
            "optimism",
            'give it with the criterion "hurwicz", and only then',
            "it is the weight of the upper expectation, from 0 (maximin) to 1 (maximax)",
        )
    weight = None if optimism is None else degree_of_optimism(optimism, "optimism", floats)
    return choose(Options(DecisionProblem.of(U, M, floats)), name, mixed, weight)


def criterion_named(name: Any, place: str = "criterion") -> str:
    """Case does not matter, and a hyphen or a space may stand for the underscore."""
    key = "_".join(name.lower().replace("-", " ").split()) if isinstance(name, str) else None
    if key is None or key not in CRITERIA:
        raise InputError.at(
            place, f"{describe(name)} is unknown", f"use one of {', '.join(CRITERIA)}"
        )
    return key


def degree_of_optimism(value: Any, place: str, floats: Floats = None) -> Fraction:
    optimism = rational(value, place, floats)
    if not 0 <= optimism <= 1:
        raise InputError.at(place, f"must be from 0 (maximin) to 1 (maximax), got {show(optimism)}")
    return optimism


def choose(options: Options, criterion: str, mixed: bool, optimism: Fraction | None) -> Choice:
    """`decide` for checked arguments. Criteria that share `options` share their work."""
    result: CriterionResult
    if criterion == "maximality" and not mixed:
        result = maximality(options)
    elif criterion in ("maximality", "e_admissibility"):
        result = e_admissibility(options)
    elif criterion == "interval_dominance":
        result = IntervalDominance(options, mixed)
    elif criterion == "minimax_regret":
        result = MixedMinimaxRegret(options) if mixed else MinimaxRegret(options)
    else:
        weight = Fraction(criterion == "maximax") if optimism is None else optimism
        result = MixedHurwicz(options, weight) if mixed else Hurwicz(options, weight)
    strategy = None if result.strategy is None else normalised(result.strategy)
    labels = options.decision.labels
    return Choice(
        *labels, criterion, result.chosen, result.value, strategy, mixed, optimism, options, result
    )
