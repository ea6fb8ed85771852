"""Inverse questions: a point that meets a condition, or a proof that there is none."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import sympy

from exactgame.certificates import Json
from exactgame.errors import OutOfTime, Undecided
from exactgame.frozen import FrozenDict
from exactgame.prover.theorems import OpenCase, Proof
from exactgame.records import Record, sketch
from exactgame.symbolic.proving.algebra import Question
from exactgame.symbolic.proving.hints import Hinted, conditions
from exactgame.symbolic.proving.premises import require_defined
from exactgame.symbolic.proving.statements import Expression

Point: TypeAlias = FrozenDict[Expression, Fraction]


@dataclass(frozen=True, repr=False)
class Finding(Record):
    """True exactly if a point was found. `witness` maps each symbol to a rational, for `.subs`."""

    outcome: Literal["found", "none", "undecided"]
    witness: Point | None = None
    reason: str = ""
    _certificate: Json | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.outcome == "found"

    @property
    def certificate(self) -> Json | None:
        """That the witness meets the condition, or that no point does."""
        return deepcopy(self._certificate)

    def _sentence(self) -> str:
        if self.witness is not None:
            return f"found: {sketch(self.witness)}"
        return f"undecided: {self.reason}" if self.reason else "none: no point meets the condition"


def find(condition: Any, *, duality: bool = True) -> Finding:
    """A rational point that meets the condition, or all of a list of them.

    >>> x, y = sympy.symbols("x y", real=True)
    >>> find([sympy.Eq(x + y, 1), sympy.Eq(x, 2 * y)]), find([x < y, y < x - 1])
    (<found: {x: 2/3, y: 1/3}>, <none: no point meets the condition>)
    """
    claim = Hinted(sympy.false, conditions(condition))
    try:
        question = Question(claim)
        require_defined(claim)
        question.theorem = replace(question.theorem, statement=["not", ["and", *question.given]])
        answer = question.answer(duality)
    except OutOfTime:
        raise
    except Undecided as stop:
        return Finding("undecided", reason=stop.reason)
    if isinstance(answer, OpenCase):
        reason = f"no rational point was found, and no proof that there is none ({answer.case})"
        return Finding("undecided", reason=reason)
    if isinstance(answer, Proof):
        return Finding("none", _certificate=answer.certificate)
    witness = FrozenDict(question.writer.values(answer.point))
    return Finding("found", witness, _certificate=answer.certificate)
