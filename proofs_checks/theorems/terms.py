"""Reading names, terms, vectors and matrices."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from proofs_checks.reading import Field
from proofs_checks.theorems.polynomials import Polynomial, constant, product, total

Vector: TypeAlias = list[Polynomial]
Matrix: TypeAlias = list[Vector]
# What each name stands for: a polynomial, or the entries of a vector or the rows of a matrix.
Meaning: TypeAlias = "Polynomial | Vector | Matrix"
Scope: TypeAlias = Mapping[str, Meaning]

MAX_EXPONENT = 1_000
MAX_SIDE = 100  # named rows let a short text state a large matrix
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")  # so a statement is safe to print


def new_names(fields: list[Field], scope: Scope) -> list[str]:
    """Distinct names that stand for nothing yet."""
    names: dict[str, None] = {}
    for field in fields:
        name = field.value
        if not isinstance(name, str) or not NAME.fullmatch(name):
            raise field.reject("expected a name of ASCII letters, digits and underscores")
        field.require(name not in scope and name not in names, "the name is in use")
        names[name] = None
    return list(names)


def operation(field: Field, *operators: str) -> tuple[str, list[Field]]:
    """A list that holds one of the operators, then its arguments."""
    items = field.items()
    field.require(items, "expected an operator")
    return items[0].choice(*operators), items[1:]


def exactly(count: int, arguments: list[Field], whole: Field) -> list[Field]:
    whole.require(len(arguments) == count, f"expected {count} arguments")
    return arguments


def term(field: Field, scope: Scope) -> Polynomial:
    if isinstance(field.value, str):
        if field.value not in scope:
            field.require(not NAME.fullmatch(field.value), "the name stands for nothing")
            return constant(field.rational())
        meaning = scope[field.value]
        if not isinstance(meaning, Polynomial):
            raise field.reject("expected a number, not a vector or a matrix")
        return meaning
    operator, arguments = operation(field, "+", "*", "^")
    if operator == "^":
        base, exponent = exactly(2, arguments, field)
        return product([term(base, scope)] * exponent.index(MAX_EXPONENT + 1))
    operands = [term(argument, scope) for argument in arguments]
    return total(operands) if operator == "+" else product(operands)


def vector(field: Field, scope: Scope, length: int | None = None) -> Vector:
    """`["vector", term, ...]`, or a name for one."""
    if isinstance(field.value, str):
        meaning = scope.get(field.value)
        listed = meaning if isinstance(meaning, list) else []
        entries = [entry for entry in listed if isinstance(entry, Polynomial)]
    else:
        entries = [term(entry, scope) for entry in operation(field, "vector")[1]]
    field.require(entries, "expected a vector that is not empty")
    field.require(length in (None, len(entries)), f"expected {length} entries")
    return entries


def matrix(
    field: Field, scope: Scope, height: int | None = None, width: int | None = None
) -> Matrix:
    """`["matrix", vector, ...]`, or a name for one."""
    if isinstance(field.value, str):
        meaning = scope.get(field.value)
        listed = meaning if isinstance(meaning, list) else []
        rows = [row for row in listed if isinstance(row, list)]
    else:
        rows = [vector(row, scope) for row in operation(field, "matrix")[1]]
    field.require(len(set(map(len, rows))) == 1, "expected a matrix with rows of one length")
    small = max(len(rows), len(rows[0])) <= MAX_SIDE
    field.require(small, "too large to check: a matrix has too many rows or columns")
    field.require(height in (None, len(rows)), f"expected {height} rows")
    field.require(width in (None, len(rows[0])), f"expected {width} columns")
    return rows
