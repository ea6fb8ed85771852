"""What the prover is asked and what it answers, in the terms of docs/certificates/theorem.md."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from exactgame.certificates import Json

# A term, formula, definition or step, as a certificate holds it: a string or a nested list.
Syntax: TypeAlias = Any

# A hasty search tries only what is cheap, and seeks no point. A brief one omits the last resorts.
Effort: TypeAlias = Literal["hasty", "brief", "full"]


@dataclass(frozen=True)
class Theorem:
    """For all real values of the unknowns, the statement holds."""

    unknowns: tuple[str, ...]
    statement: Syntax
    where: tuple[tuple[str, Syntax], ...] = ()

    def problem(self) -> Json:
        where = [list(definition) for definition in self.where]
        return {"unknowns": list(self.unknowns), "where": where, "statement": self.statement}


@dataclass(frozen=True)
class Lemma:
    """A hint: prove this formula first, with hints of its own, and then use it."""

    formula: Syntax
    hints: tuple["Hint", ...] = ()


@dataclass(frozen=True)
class Split:
    """A hint: treat the cases in which this formula holds and fails apart."""

    formula: Syntax


@dataclass(frozen=True)
class Witness:
    """A hint: try these terms for the numbers that are to exist, or in a general hypothesis."""

    terms: tuple[Syntax, ...]


@dataclass(frozen=True)
class Square:
    """A hint: the square of this term may be a factor in an identity."""

    root: Syntax


@dataclass(frozen=True)
class Script:
    """A hint: this function takes the `Goal` and makes the next steps. The search does the rest."""

    steps: Callable[[Any], object]


Hint: TypeAlias = Lemma | Split | Witness | Square | Script


@dataclass(frozen=True)
class Proof:
    """The theorem holds."""

    certificate: Json


@dataclass(frozen=True)
class Refutation:
    """The statement is false at the point, and the certificate proves that."""

    point: dict[str, Fraction]
    certificate: Json


@dataclass(frozen=True)
class OpenCase:
    """Neither: the case that stayed open or the limit that was met, and what might close it."""

    case: str
    advice: str
