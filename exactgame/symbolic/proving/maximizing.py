"""The greatest value of a term under a condition, with a witness and a proof of the bound."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

import sympy

from exactgame.certificates import Json, bundle
from exactgame.errors import InputError, OutOfTime, Undecided
from exactgame.frozen import FrozenDict
from exactgame.numbers import flag, numeral, show
from exactgame.prover.optima import Supremum, supremum
from exactgame.prover.theorems import Proof, Syntax
from exactgame.records import Record, sketch
from exactgame.symbolic.proving.algebra import Question, false_at, settle
from exactgame.symbolic.proving.finding import Point, find
from exactgame.symbolic.proving.hints import Hinted, conditions
from exactgame.symbolic.proving.names import safe_name
from exactgame.symbolic.proving.premises import require_defined
from exactgame.symbolic.proving.statements import Expression, expression, fits


@dataclass(frozen=True, repr=False)
class Maximum(Record):
    """True exactly if the supremum is attained.

    value: the supremum, if it is attained or unattained.
    witness: a point that meets the condition; an optimal one if there is one.
    lower, upper: the term at the witness, and a proved bound on it, where these are known.
    """

    outcome: Literal["attained", "unattained", "unbounded", "none", "undecided"]
    value: Fraction | None = None
    witness: Point | None = None
    lower: Fraction | None = None
    upper: Fraction | None = None
    reason: str = ""
    _certificate: Json | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.outcome == "attained"

    @property
    def certificate(self) -> Json | None:
        """Of the witness, the bound, and the path towards a supremum that is not attained."""
        return deepcopy(self._certificate)

    def _sentence(self) -> str:
        if self.value is not None:
            where = f" at {sketch(self.witness)}" if self else " is approached, but not reached"
            return f"{self.outcome}: {show(self.value)}{where}"
        known = (("at least", self.lower), ("at most", self.upper))
        bounds = " and ".join(f"{words} {show(x)}" for words, x in known if x is not None)
        return {
            "none": "none: no point meets the condition",
            "unbounded": "unbounded: the term exceeds every number",
        }.get(self.outcome, f"undecided: {self.reason}" + f"; it is {bounds}" * bool(bounds))


def maximize(term: Any, condition: Any = True, *, duality: bool = True) -> Maximum:
    """The supremum of the term, over the points that meet the condition, or all of a list of them.

    >>> x = sympy.Symbol("x", real=True)
    >>> maximize(sympy.Min(x, 1 - 2 * x)), maximize(x, (x < 0) | (2 * x < 1))
    (<attained: 1/3 at {x: 1/3}>, <unattained: 1/2 is approached, but not reached>)
    """
    objective, premises = expression(term, "term"), conditions(condition)
    try:
        return _Maximising(objective, premises, flag(duality, "duality")).result()
    except OutOfTime:
        raise
    except Undecided as stop:
        return Maximum("undecided", reason=stop.reason)


class _Maximising:
    def __init__(self, objective: Expression, premises: tuple[Any, ...], duality: bool) -> None:
        claim = Hinted(sympy.Le(objective, 0, evaluate=False), premises)
        self.question, self.premises, self.duality = Question(claim), premises, duality
        require_defined(claim)
        self.term = self.question.writer.term(objective)
        self.condition = ["and", *self.question.given]
        # One more unknown serves as the term's value, and later as the step along a path.
        self.extra = safe_name("t", self.question.writer.taken)

    def result(self) -> Maximum:
        region = self.question.about(["and", self.condition, ["=", self.extra, self.term]])
        best = supremum(replace(region, unknowns=(*region.unknowns, self.extra)), self.extra)
        if best is None:
            found = find(self.premises, duality=self.duality)
            if found.outcome == "none":
                return Maximum("none", _certificate=found.certificate)
            return Maximum("undecided", reason="no rational point was found")
        witness, lower = self._witness(best), best.point[self.extra]
        reached = ["and", self.condition, ["=", self.term, numeral(lower)]]
        if (met := false_at(self.question.about(["not", reached]), best.point)) is None:
            return Maximum("undecided", reason="the best point that was found is not confirmed")
        known = Maximum("undecided", None, witness, lower, None, "no bound is proved", met)
        if best.value is not None:
            below = ["<=" if lower == best.value else "<", self.term, numeral(best.value)]
            if (bound := self._proof(["implies", self.condition, below])) is None:
                return self._bounded(known, met, best.missed)
            met = bundle([met, bound])
            if lower == best.value:
                return Maximum("attained", lower, witness, lower, lower, _certificate=met)
            reason = "the bound is not shown to be the least"
            known = replace(known, upper=best.value, reason=reason, _certificate=met)
        if (path := self._path(best)) is None:
            return known
        outcome: Any = "unbounded" if best.value is None else "unattained"
        whole = bundle([met, path])
        return replace(known, outcome=outcome, value=best.value, reason="", _certificate=whole)

    def _bounded(self, known: Maximum, met: Json, level: Fraction | None) -> Maximum:
        """What is known, with this bound if it is proved."""
        below = None if level is None else ["<=", self.term, numeral(level)]
        if not (bound := below and self._proof(["implies", self.condition, below])):
            return known
        reason = "the supremum may be irrational"
        return replace(known, upper=level, reason=reason, _certificate=bundle([met, bound]))

    def _witness(self, best: Supremum) -> Point:
        values = self.question.writer.values(best.point)
        for symbol, value in values.items():
            if not fits(value, symbol) or (symbol.is_integer and best.direction):
                raise InputError.at(
                    symbol.name, "the supremum is taken over all real values", "declare it real"
                )
        return FrozenDict(values)

    def _path(self, best: Supremum) -> Json | None:
        """That the condition holds along a line, on which the term tends to its supremum."""
        if (direction := best.direction) is None:
            return None
        t = self.extra

        def moving(name: str) -> Syntax:
            return ["+", numeral(best.point[name]), ["*", numeral(direction[name]), t]]

        steps = [["<=", "0", t]] + [["<", t, "1"]] * (best.value is not None)
        line = (["=", name, moving(name)] for name in self.question.theorem.unknowns)
        holds = ["and", self.condition, ["=", self.term, moving(t)]]
        return self._proof(["implies", ["and", *steps, *line], holds], t)

    def _proof(self, statement: Syntax, *more: str) -> Json | None:
        theorem = self.question.about(statement)
        answer = settle(replace(theorem, unknowns=theorem.unknowns + more), (), self.duality)
        return answer.certificate if isinstance(answer, Proof) else None
