"""A statement holds for all real values of its unknowns, or fails at given ones."""

import re
from typing import Any

from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case, refute
from proofs_checks.theorems.formulas import negation
from proofs_checks.theorems.polynomials import constant, unknown
from proofs_checks.theorems.statements import defined, formula
from proofs_checks.theorems.terms import new_names

_INFIX = {"+", "*", "/", "^", "<", "<=", "=", "and", "or", "implies", "iff"}
_SIGN_OR_BAR = re.compile(r"-|[0-9]+/")


def check(problem: Field, claim: Field, evidence: Field) -> str:
    counterexample, duality = claim.fields("counterexample", "duality")
    try:
        used = refute(opposite(problem, counterexample), evidence.fields("proof")[0])
        statement = _in_words(problem.value, counterexample.value)
    except RecursionError:
        raise evidence.reject("too large to check: it is nested too deeply") from None
    duality.require(duality.boolean() == bool(used), "the proof says otherwise")
    return statement + (f" The proof uses {' and '.join(sorted(used))}." if used else "")


def opposite(problem: Field, counterexample: Field) -> Case:
    """What must be impossible: that the statement fails, or holds at the counterexample."""
    unknowns, where, statement = problem.fields("unknowns", "where", "statement")
    names = new_names(unknowns.items(), {})
    if counterexample.value is None:
        case = Case({name: unknown(name) for name in names})
    else:
        values = counterexample.fields(*names)
        case = Case({name: constant(value.rational()) for name, value in zip(names, values)})
    for definition in where.items():
        name, fact = defined(definition, case.scope)
        case = case.assuming(fact, {**case.scope, **name})
    stated = formula(statement, case.scope)
    return case.assuming(negation(stated) if counterexample.value is None else stated)


def _in_words(problem: Any, counterexample: Any) -> str:
    """Every part was read as a name, a numeral or an operator, so it is safe to print."""
    where = ", ".join(f"{name} = {written(meaning)}" for name, meaning in problem["where"])
    stated = written(problem["statement"]) + (f", where {where}" if where else "")
    if any(meaning[0] == "/" for _, meaning in problem["where"]):
        stated += ", and a quotient is 0 if its divisor is"
    if counterexample is None:
        unknowns = ", ".join(problem["unknowns"])
        return f"For all real {unknowns}: {stated}." if unknowns else f"It holds that {stated}."
    point = ", ".join(f"{name} = {value}" for name, value in counterexample.items())
    return f"It is false{f' at {point}' if point else ''} that {stated}."


def written(expression: Any, nested: bool = False) -> str:
    if not isinstance(expression, list):
        return str(expression)
    operator, *arguments = expression
    if operator in ("exists", "forall"):
        return f"({operator} {', '.join(arguments[0])}: {written(arguments[1])})"
    if operator in _INFIX and len(arguments) > 1:
        parts = [written(argument, nested=True) for argument in arguments]
        if operator in ("^", "/"):  # or -2 ^ 2 and 1 / 2/3 would read as other numbers
            parts = [f"({part})" if _SIGN_OR_BAR.match(part) else part for part in parts]
        text = f" {operator} ".join(parts)
        return f"({text})" if nested else text
    listed = ", ".join(map(written, arguments))
    return f"[{listed}]" if operator in ("vector", "matrix") else f"{operator}({listed})"
