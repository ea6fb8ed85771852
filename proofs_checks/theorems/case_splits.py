"""A proof that some formulas cannot all hold: a tree of cases, each closed by an identity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import (
    All,
    Condition,
    Exists,
    ForAll,
    Formula,
    Sign,
    Some,
    both,
    negation,
)
from proofs_checks.theorems.polynomials import product, total, unknown
from proofs_checks.theorems.statements import defined, formula
from proofs_checks.theorems.terms import Meaning, Scope, exactly, new_names, operation, term

Kind = TypeVar("Kind")
_ARGUMENTS = {"unfold": 2, "obtain": 2, "apply": 2, "let": 1, "have": 2}


@dataclass(frozen=True)
class Case:
    """Hypotheses, numbered from 0. Every unknown in them is a name in the scope."""

    scope: Scope
    hypotheses: Sequence[Formula] = ()

    def assuming(self, fact: Formula, scope: Scope | None = None) -> "Case":
        """With the fact as the next hypothesis; a conjunction gives one for each of its parts."""
        return Case(self.scope if scope is None else scope, (*self.hypotheses, *conjuncts(fact)))

    def hypothesis(self, number: Field, kind: type[Kind]) -> Kind:
        found = self.hypotheses[number.index(len(self.hypotheses))]
        if not isinstance(found, kind):
            raise number.reject(f"expected a hypothesis of the kind {kind.__name__}")
        return found


def conjuncts(fact: Formula) -> list[Formula]:
    if isinstance(fact, All):
        return [each for part in fact.parts for each in conjuncts(part)]
    return [fact]


def refute(case: Case, proof: Field) -> set[str]:
    """Check that no real numbers meet the hypotheses. Return the theorems that this rests on."""
    return _refute(dict(case.scope), list(case.hypotheses), both(), proof)


def _refute(
    scope: dict[str, Meaning], facts: list[Formula], assumed: Formula, proof: Field
) -> set[str]:
    """The scope and the facts grow in place, since copies take quadratic time, and are restored."""
    names_before, facts_before = len(scope), len(facts)
    facts += conjuncts(assumed)
    case, steps, used = Case(scope, facts), proof.items(), set[str]()
    proof.require(steps, "expected a step that closes the case")
    *inferences, last = steps
    for step in inferences:
        rule, arguments = operation(step, *_ARGUMENTS)
        exactly(_ARGUMENTS[rule], arguments, step)
        if rule == "have":
            fact = formula(arguments[0], scope)
            used |= _refute(scope, facts, negation(fact), arguments[1])
        else:
            names, fact = _consequence(case, rule, arguments)
            scope.update(names)
        if rule == "unfold":
            used |= case.hypothesis(arguments[0], Condition).theorems_behind(
                str(arguments[1].value)
            )
        facts += conjuncts(fact)
    rule, arguments = operation(last, "cases", "identity")
    if rule == "identity":
        check_identity(case, arguments, last)
    else:
        number, proofs = exactly(2, arguments, last)
        parts = case.hypothesis(number, Some).parts
        for part, each in zip(parts, proofs.items(len(parts))):
            used |= _refute(scope, facts, part, each)
    del facts[facts_before:]
    while len(scope) > names_before:
        scope.popitem()  # the newest name
    return used


def inferred(case: Case, rule: str, arguments: list[Field]) -> Case:
    """After a step that needs no proof. If numbers meet the old case, some meet the new."""
    names, fact = _consequence(case, rule, arguments)
    return case.assuming(fact, {**case.scope, **names})


def _consequence(case: Case, rule: str, arguments: list[Field]) -> tuple[Scope, Formula]:
    """The names that such a step introduces, and the fact that it adds."""
    if rule == "let":
        return defined(arguments[0], case.scope)
    number, given = arguments
    if rule == "unfold":
        condition = case.hypothesis(number, Condition)
        by_duality = given.choice("definition", "duality") == "duality"
        return {}, condition.dual if by_duality else condition.definition
    if rule == "obtain":
        exists = case.hypothesis(number, Exists)
        witnesses = {n: unknown(n) for n in new_names(given.items(exists.count), case.scope)}
        return witnesses, exists.body(list(witnesses.values()))
    general = case.hypothesis(number, ForAll)
    return {}, general.body([term(t, case.scope) for t in given.items(general.count)])


def check_identity(case: Case, summands: list[Field], whole: Field) -> None:
    """Each summand is non-negative and one is positive, yet they add up to the zero polynomial.

    A summand is a multiple, times a product of hypotheses, and perhaps times a square.
    """
    polynomials, positive = [], False
    for summand in summands:
        parts = summand.items()
        summand.require(len(parts) in (2, 3), "expected a multiple, hypotheses and perhaps a root")
        multiple = term(parts[0], case.scope)
        factors = [case.hypothesis(number, Sign) for number in parts[1].items()]
        roots = [term(root, case.scope) for root in parts[2:]]
        relations = {factor.relation for factor in factors}
        if "=" not in relations:
            parts[0].require(parts[0].rational() > 0, "expected a positive number")
            positive |= ">=" not in relations and not roots
        polynomials.append(product([multiple, *(f.polynomial for f in factors), *roots, *roots]))
    whole.require(positive, "no summand is certainly positive")
    whole.require(not total(polynomials).terms, "the summands do not add up to zero")
