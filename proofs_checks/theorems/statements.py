"""Reading formulas, and the definitions of names.

The vocabulary of games is loaded on demand: a theorem that does not use it does not rest on it.
"""

from proofs_checks.reading import Field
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
from proofs_checks.theorems.polynomials import ZERO, product, unknown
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
MAX_NESTED_IFFS = 10  # each doubles what it encloses


def formula(field: Field, scope: Scope, iffs: int = 0) -> Formula:
    """The meaning of a formula that stands inside so many `iff`."""
    logical = (*RELATIONS, *CONNECTIVES, *QUANTIFIERS)
    if isinstance(field.value, list) and field.value and field.value[0] not in logical:
        from proofs_checks.theorems.conditions import CONDITIONS

        operator, arguments = operation(field, *logical, *CONDITIONS)
        return CONDITIONS[operator](arguments, field, scope)
    operator, arguments = operation(field, *logical)
    if operator in RELATIONS:
        left, right = (term(side, scope) for side in exactly(2, arguments, field))
        return RELATIONS[operator](left, right)
    if operator in QUANTIFIERS:
        return _quantified(operator, *exactly(2, arguments, field), scope=scope, iffs=iffs)
    if operator == "not":
        return negation(formula(exactly(1, arguments, field)[0], scope, iffs))
    if operator in ("and", "or"):
        parts = [formula(part, scope, iffs) for part in arguments]
        return every(parts) if operator == "and" else some(parts)
    iffs += operator == "iff"
    field.require(iffs <= MAX_NESTED_IFFS, "too large to check: iff is nested too deeply")
    first, second = (formula(part, scope, iffs) for part in exactly(2, arguments, field))
    if operator == "implies":
        return implies(first, second)
    return both(implies(first, second), implies(second, first))


def _quantified(quantifier: str, bound: Field, body: Field, *, scope: Scope, iffs: int) -> Formula:
    names, outer = new_names(bound.items(), scope), dict(scope)  # as it is now: the scope may grow

    def instance(values: Vector) -> Formula:
        return formula(body, {**outer, **dict(zip(names, values))}, iffs)

    instance(list(map(unknown, names)))  # a body must be well formed, even if no step opens it
    return Exists(len(names), instance) if quantifier == "exists" else ForAll(len(names), instance)


def defined(field: Field, scope: Scope) -> tuple[Scope, Formula]:
    """For `[name, definition]`: what the new name stands for, and what is known about it.

    Whatever the other names stand for, exactly one value meets the definition.
    """
    named, definition = field.items(2)
    [name] = new_names([named], scope)
    operator, arguments = operation(
        definition, "vector", "matrix", "max", "min", "if", "/", "value"
    )
    if operator == "vector":
        return {name: vector(definition, scope)}, both()
    if operator == "matrix":
        return {name: matrix(definition, scope)}, both()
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
        quotient = both(negation(vanishes), equal(product([divisor, x]), numerator))
        fact = either(quotient, both(vanishes, equal(x, ZERO)))
    else:
        from proofs_checks.theorems.games import has_value

        fact = has_value(matrix(exactly(1, arguments, definition)[0], scope), x)
    return {name: x}, fact
