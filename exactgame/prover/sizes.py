"""Bounds on what a statement expands to, taken before anything is expanded."""

from collections.abc import Iterable
from math import comb
from typing import NamedTuple

from exactgame.errors import Undecided
from exactgame.limits import PROOF_CASES, PROOF_DEGREE, PROOF_TERMS
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.polynomials import MAX_PRODUCT_COST
from proofs_checks.theorems.terms import NAME


class _Size(NamedTuple):
    names: frozenset[str] = frozenset()
    degree: int = 0
    terms: int = 1


def require_small(pieces: Iterable[Syntax]) -> None:
    """Raise `Undecided` if a term, formula or definition among these is past a limit."""
    for piece in pieces:
        if _signs(piece) > PROOF_CASES:
            raise Undecided.because(f"the statement has more than {PROOF_CASES:,} inequalities")


def _signs(syntax: Syntax) -> int:
    """How many it expands to. Its terms are measured on the way."""
    if not isinstance(syntax, list | tuple) or not syntax:
        return 0
    if syntax[0] in ("+", "*", "^"):
        _size(syntax)
        return 0
    inside = sum(map(_signs, syntax))
    return 2 * inside if syntax[0] == "iff" else inside + (syntax[0] in ("<", "<=", "="))


def _size(term: Syntax) -> _Size:
    match term:
        case str() if NAME.fullmatch(term):
            return _Size(frozenset([term]), 1)
        case ["+", *summands]:
            sizes = list(map(_size, summands))
            names = frozenset[str]().union(*(size.names for size in sizes))
            degree = max((size.degree for size in sizes), default=0)
            return _bounded(names, degree, sum(size.terms for size in sizes))
        case ["*", *factors]:
            result = _Size()
            for size in map(_size, factors):
                result = _product(result, size)
            return result
        case ["^", base, int(exponent)]:
            size, result, cost = _size(base), _Size(), 0
            for power in range(1, exponent + 1 if size.degree else 0):
                cost += result.terms * result.degree * size.terms * size.degree
                if cost > MAX_PRODUCT_COST:
                    raise Undecided.because("it is too large to check: a power is too long")
                result = _product(result, size)
                result = result._replace(
                    terms=min(result.terms, comb(size.terms + power - 1, power))
                )
            return result
    return _Size()


def _product(left: _Size, right: _Size) -> _Size:
    return _bounded(left.names | right.names, left.degree + right.degree, left.terms * right.terms)


def _bounded(names: frozenset[str], degree: int, terms: int) -> _Size:
    if degree > PROOF_DEGREE:
        raise Undecided.because(f"a product has degree above {PROOF_DEGREE}")
    if terms > PROOF_TERMS:
        raise Undecided.because(f"a product has more than {PROOF_TERMS:,} terms")
    return _Size(names, degree, min(terms, comb(len(names) + degree, degree)))
