"""First-order formulas about real numbers, with every negation pushed down to the signs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from proofs_checks.theorems.polynomials import Polynomial

Formula: TypeAlias = "Sign | All | Some | Exists | ForAll | Condition"

DUALITY = "linear programming duality"


@dataclass(frozen=True)
class Sign:
    """The polynomial is positive, non-negative or zero."""

    polynomial: Polynomial
    relation: Literal[">", ">=", "="]


@dataclass(frozen=True)
class All:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Some:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Exists:
    """The body holds of some `count` real numbers."""

    count: int
    body: Callable[[list[Polynomial]], Formula]


@dataclass(frozen=True)
class ForAll:
    count: int
    body: Callable[[list[Polynomial]], Formula]


@dataclass(frozen=True)
class Condition:
    """A definition, and a dual form that a known theorem makes equivalent to it.

    That theorem may assume the conjuncts beside the condition. If one of them fails, a negated
    conjunction already holds by that part, and its case has to be refuted too.
    """

    name: str
    definition: Formula
    dual: Formula
    theorem: str = DUALITY
    plain: bool = True  # false if even the definition is stated by way of the theorem

    def theorems_behind(self, form: str) -> set[str]:
        return set() if form == "definition" and self.plain else {self.theorem}


def negation(formula: Formula) -> Formula:
    match formula:
        case Sign(polynomial, "="):
            return Some((Sign(polynomial, ">"), Sign(-polynomial, ">")))
        case Sign(polynomial, relation):
            return Sign(-polynomial, ">=" if relation == ">" else ">")
        case All(parts):
            return some(map(negation, parts))
        case Some(parts):
            return every(map(negation, parts))
        case Exists(count, body):
            return ForAll(count, lambda values: negation(body(values)))
        case ForAll(count, body):
            return Exists(count, lambda values: negation(body(values)))
        case Condition(_, definition, dual):
            return replace(formula, definition=negation(definition), dual=negation(dual))


def every(parts: Iterable[Formula]) -> Formula:
    return All(tuple(parts))


def some(parts: Iterable[Formula]) -> Formula:
    return Some(tuple(parts))


def both(*parts: Formula) -> Formula:
    return All(parts)


def either(*parts: Formula) -> Formula:
    return Some(parts)


def implies(premise: Formula, conclusion: Formula) -> Formula:
    return either(negation(premise), conclusion)


def less(left: Polynomial, right: Polynomial) -> Formula:
    return Sign(right - left, ">")


def at_most(left: Polynomial, right: Polynomial) -> Formula:
    return Sign(right - left, ">=")


def equal(left: Polynomial, right: Polynomial) -> Formula:
    return Sign(right - left, "=")
