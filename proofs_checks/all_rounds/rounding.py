"""An equivalent formula, given that some unknowns are integers."""

from collections.abc import Set
from fractions import Fraction
from math import ceil, floor, gcd, lcm

from proofs_checks.theorems.formulas import All, Formula, Sign, Some
from proofs_checks.theorems.polynomials import Polynomial

TRUE, FALSE = All(()), Some(())


def rounded(formula: Formula, integers: Set[str]) -> Formula:
    """Constants are evaluated, and bounds on integers are made integers."""
    if isinstance(formula, Sign):
        return _rounded_sign(formula, integers)
    if not isinstance(formula, All | Some):
        return formula
    kind, decisive = (All, FALSE) if isinstance(formula, All) else (Some, TRUE)
    parts: list[Formula] = []
    for given in formula.parts:
        if (part := rounded(given, integers)) == decisive:
            return decisive
        parts += part.parts if isinstance(part, kind) else [part]
    return parts[0] if len(parts) == 1 else kind(tuple(parts))


def _rounded_sign(sign: Sign, integers: Set[str]) -> Formula:
    terms = dict(sign.polynomial.terms)
    c = terms.pop((), Fraction(0))
    if not terms:
        return TRUE if {">": c > 0, ">=": c >= 0, "=": c == 0}[sign.relation] else FALSE
    if not all(name in integers for monomial in terms for name in monomial):
        return sign
    # In this unit the terms add up to an integer, which is compared with the bound.
    ratios = [value.as_integer_ratio() for value in terms.values()]
    unit = Fraction(gcd(*(p for p, _ in ratios)), lcm(*(q for _, q in ratios)))
    bound = -c / unit
    if sign.relation == "=":
        return sign if bound.denominator == 1 else FALSE
    least = floor(bound) + 1 if sign.relation == ">" else ceil(bound)
    whole = [(monomial, value / unit) for monomial, value in terms.items()]
    return Sign(Polynomial([*whole, ((), Fraction(-least))]), ">=")
