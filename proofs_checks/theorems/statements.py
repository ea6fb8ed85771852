"""Reading formulas, and the definitions of names."""

from proofs_checks.reading import Field
from proofs_checks.theorems.conditions import CONDITIONS
from proofs_checks.theorems.formulas import (
    Exists,
    ForAll,
    Formula,
    at_most,
    both,
    either,
    equal,
    every,
    implies,
    less,
    negation,
    some,
)
from proofs_checks.theorems.games import has_value
from proofs_checks.theorems.polynomials import ZERO, unknown
from proofs_checks.theorems.terms import (
    Scope,
    Vector,
    exactly,
    matrix,
    new_names,
    operation,
    term,
    vector,
)

RELATIONS = {"<": less, "<=": at_most, "=": equal}
CONNECTIVES = ("and", "or", "not", "implies", "iff")
QUANTIFIERS = ("exists", "forall")


def formula(field: Field, scope: Scope) -> Formula:
    operator, arguments = operation(field, *RELATIONS, *CONNECTIVES, *QUANTIFIERS, *CONDITIONS)
    if operator in CONDITIONS:
        return CONDITIONS[operator](arguments, field, scope)
    if operator in RELATIONS:
        left, right = (term(side, scope) for side in exactly(2, arguments, field))
        return RELATIONS[operator](left, right)
    if operator in QUANTIFIERS:
        return _quantified(operator, *exactly(2, arguments, field), scope=scope)
    if operator == "not":
        return negation(formula(exactly(1, arguments, field)[0], scope))
    if operator in ("and", "or"):
        parts = [formula(part, scope) for part in arguments]
        return every(parts) if operator == "and" else some(parts)
    first, second = (formula(part, scope) for part in exactly(2, arguments, field))
    if operator == "implies":
        return implies(first, second)
    return both(implies(first, second), implies(second, first))


def _quantified(quantifier: str, bound: Field, body: Field, *, scope: Scope) -> Formula:
    names = new_names(bound.items(), scope)

    def instance(values: Vector) -> Formula:
        return formula(body, {**scope, **dict(zip(names, values))})

    instance(list(map(unknown, names)))  # a body must be well formed, even if no step opens it
    return Exists(len(names), instance) if quantifier == "exists" else ForAll(len(names), instance)


def defined(field: Field, scope: Scope) -> tuple[Scope, Formula]:
    """For `[name, definition]`: the scope with that name, and what is known about it.

    Whatever the other names stand for, exactly one value meets the definition.
    """
    named, definition = field.items(2)
    [name] = new_names([named], scope)
    operator, arguments = operation(
        definition, "vector", "matrix", "max", "min", "if", "/", "value"
    )
    if operator == "vector":
        return {**scope, name: vector(definition, scope)}, both()
    if operator == "matrix":
        return {**scope, name: matrix(definition, scope)}, both()
    x = unknown(name)
    if operator in ("max", "min"):
        terms = [term(argument, scope) for argument in arguments]
        definition.require(terms, "expected a term")
        bounds = (at_most(t, x) if operator == "max" else at_most(x, t) for t in terms)
        fact = both(*bounds, some(equal(x, t) for t in terms))
    elif operator == "if":
        test, *branches = exactly(3, arguments, definition)
        holds = formula(test, scope)
        then, otherwise = (equal(x, term(branch, scope)) for branch in branches)
        fact = either(both(holds, then), both(negation(holds), otherwise))
    elif operator == "/":
        numerator, divisor = (term(part, scope) for part in exactly(2, arguments, definition))
        vanishes = equal(divisor, ZERO)
        quotient = both(negation(vanishes), equal(divisor * x, numerator))
        fact = either(quotient, both(vanishes, equal(x, ZERO)))
    else:
        fact = has_value(matrix(exactly(1, arguments, definition)[0], scope), x)
    return {**scope, name: x}, fact
