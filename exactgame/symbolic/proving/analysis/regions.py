"""The signs that an expression can take, decided by polynomial arithmetic.

An expression becomes a quotient of polynomials in its symbols and its *atoms*: logarithms, powers
with symbolic exponents and gamma values. Atoms count as further unknowns, which can lose a proof
but cannot make a false one. The conversion also proves the expression defined everywhere: no
denominator vanishes, and what stands under an atom is positive.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import sympy
from flint import fmpq, fmpq_mpoly_ctx

from exactgame.limits import (
    COEFFICIENT_BITS,
    POLYNOMIAL_BYTES,
    PROOF_DEGREE,
    PROOF_TERMS,
    PROOF_UNKNOWNS,
)
from exactgame.symbolic.proving.statements import (
    ANY,
    NEGATIVE,
    POSITIVE,
    ZERO,
    Expression,
    Signs,
    Statement,
    declared_signs,
    text,
)


class Unproved(Exception):
    """A step that the prover cannot make. The statement may still be true."""


def product(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


def total(first: Signs, second: Signs) -> Signs:
    if -1 in product(first, second):
        return ANY
    return frozenset(a or b for a in first for b in second)


def _power(signs: Signs, exponent: int) -> Signs:
    return frozenset(sign**exponent for sign in signs)


def _times(first: Any, second: Any) -> Any:
    if len(first) * len(second) > PROOF_TERMS:
        raise Unproved(f"a product has more than {PROOF_TERMS:,} terms")
    if first.total_degree() + second.total_degree() > PROOF_DEGREE:
        raise Unproved(f"a product has degree above {PROOF_DEGREE}")
    bits = sum(max((c.height_bits() for c in p.coeffs()), default=0) for p in (first, second))
    if bits > COEFFICIENT_BITS or len(first) * len(second) * bits > 8 * POLYNOMIAL_BYTES:
        raise Unproved("a product has coefficients beyond the limit on their length")
    return first * second


class Quotient(NamedTuple):
    """Two polynomials without a common factor. The second vanishes at no allowed point."""

    top: Any
    bottom: Any

    def plus(self, other: "Quotient") -> "Quotient":
        top = _times(self.top, other.bottom) + _times(other.top, self.bottom)
        return _reduced(top, _times(self.bottom, other.bottom))

    def times(self, other: "Quotient") -> "Quotient":
        return _reduced(_times(self.top, other.top), _times(self.bottom, other.bottom))


def _reduced(top: Any, bottom: Any) -> Quotient:
    common = top.gcd(bottom)
    return Quotient(top / common, bottom / common)


class Region:
    """The points at which every symbol has its declared sign and some inequalities hold."""

    def __init__(self, hypotheses: Iterable[Statement]) -> None:
        self._ring = fmpq_mpoly_ctx.get(("x", PROOF_UNKNOWNS), "lex")
        self._one = self._constant(sympy.S.One)
        self._unknown_signs: list[Signs] = []
        self._unknowns: dict[Any, Quotient] = {}
        self._converted: dict[Expression, Quotient] = {}
        self._facts: list[tuple[Any, Signs]] = []
        for hypothesis in hypotheses:
            top, bottom = self._gap(hypothesis)
            if not top.is_constant():
                self._facts.append((top, product(hypothesis.allowed, self._signs(bottom) - ZERO)))

    def signs(self, expression: Expression) -> Signs:
        """A set that holds the expression's sign at every point."""
        return self._quotient_signs(self._convert(expression))

    def gap_signs(self, statement: Statement) -> Signs:
        return self._quotient_signs(self._gap(statement))

    def _gap(self, statement: Statement) -> Quotient:
        # Side by side, since SymPy's subtraction would cancel a term that is undefined.
        top, bottom = self._convert(statement.left)
        return self._convert(statement.right).plus(Quotient(-top, bottom))

    def _quotient_signs(self, quotient: Quotient) -> Signs:
        return product(self._signs(quotient.top), self._signs(quotient.bottom) - ZERO)

    def _signs(self, polynomial: Any) -> Signs:
        """By the coefficients, or failing that factor by factor."""
        signs = self._signs_by_facts(polynomial)
        if len(signs) == 1:
            return signs
        content, factors = polynomial.factor()
        each = (_power(self._signs_by_facts(factor), int(k)) for factor, k in factors)
        by_factors = reduce(product, each, POSITIVE if content > 0 else NEGATIVE)
        return signs & by_factors

    def _signs_by_facts(self, polynomial: Any) -> Signs:
        """Every way of writing it as multiple * fact + rest bounds the sign; these are tried."""
        signs = self._signs_by_terms(polynomial)
        one = self._one.top
        for fact, known in self._facts:
            for multiple in (one, -one, polynomial // fact):
                first = product(self._signs_by_terms(multiple), known)
                signs &= total(first, self._signs_by_terms(polynomial - multiple * fact))
        return signs

    def _signs_by_terms(self, polynomial: Any) -> Signs:
        signs = ZERO
        for exponents, coefficient in polynomial.terms():
            each = (_power(s, int(k)) for s, k in zip(self._unknown_signs, exponents) if k)
            signs = total(signs, reduce(product, each, POSITIVE if coefficient > 0 else NEGATIVE))
            if signs == ANY:
                break
        return signs

    def _convert(self, expression: Expression) -> Quotient:
        if expression not in self._converted:
            self._converted[expression] = self._convert_anew(expression)
        return self._converted[expression]

    def _convert_anew(self, e: Expression) -> Quotient:
        if e.is_Rational:
            return self._constant(e)
        if e.is_Symbol:
            return self._unknown(e, declared_signs(e))
        if e.is_Add or e.is_Mul:
            return reduce(Quotient.plus if e.is_Add else Quotient.times, map(self._convert, e.args))
        if e is sympy.E:
            return self._unknown((e, sympy.S.One), POSITIVE)
        if e.is_Pow and e.exp.is_Integer:
            return self._raised(self._convert(e.base), int(e.exp), e.base)
        if e.is_Pow or isinstance(e, sympy.exp):
            return self._real_power(e.base, e.exp)
        if isinstance(e, sympy.log) and len(e.args) == 1:
            return self._logarithm(e.args[0])
        if isinstance(e, sympy.gamma):
            return self._gamma(e.args[0])
        raise Unproved(f"the prover has no rule for {type(e).__name__}")

    def _constant(self, number: Expression) -> Quotient:
        return Quotient(self._ring.constant(fmpq(number.p, number.q)), self._ring.constant(1))

    def _unknown(self, key: Any, signs: Signs) -> Quotient:
        if key not in self._unknowns:
            if len(self._unknowns) == PROOF_UNKNOWNS:
                raise Unproved(f"there are more than {PROOF_UNKNOWNS} symbols and atoms")
            self._unknowns[key] = Quotient(self._ring.gen(len(self._unknowns)), self._one.top)
            self._unknown_signs.append(signs)
        return self._unknowns[key]

    def _raised(self, base: Quotient, exponent: int, name: Expression) -> Quotient:
        if abs(exponent) > PROOF_DEGREE:
            raise Unproved(f"an exponent is above {PROOF_DEGREE}")
        if exponent < 0:
            if 0 in self._signs(base.top):
                raise Unproved(f"the denominator {text(name)} may be zero")
            base = Quotient(base.bottom, base.top)
        return reduce(Quotient.times, [base] * abs(exponent), self._one)

    def _require_positive(self, argument: Expression) -> None:
        if self.signs(argument) != POSITIVE:
            raise Unproved(f"{text(argument)} is not shown to be positive")

    def _real_power(self, base: Expression, exponent: Expression) -> Quotient:
        """A product with one atom for each term of the exponent: a^(2x+1) = (a^x)^2 a."""
        self._require_positive(base)
        self._convert(exponent)
        result = self._one
        for term in sympy.Add.make_args(sympy.expand(exponent)):
            multiple, rest = term.as_coeff_Mul()
            root = rest / multiple.q
            key = sympy.expand(base), root
            atom = self._convert(base) if root == 1 else self._unknown(key, POSITIVE)
            result = result.times(self._raised(atom, multiple.p, base))
        return result

    def _logarithm(self, argument: Expression) -> Quotient:
        self._require_positive(argument)
        if argument.is_Mul and all(self.signs(factor) == POSITIVE for factor in argument.args):
            return reduce(Quotient.plus, map(self._logarithm, argument.args))
        base, exponent = argument.as_base_exp()
        if exponent != 1 and self.signs(base) == POSITIVE:
            return self._convert(exponent).times(self._convert(sympy.log(base)))
        return self._unknown(("log", sympy.expand(argument)), self.signs(argument - 1))

    def _gamma(self, argument: Expression) -> Quotient:
        """Whole steps come off by the recurrence: Gamma(a + 1) = a Gamma(a)."""
        self._require_positive(argument)
        whole = sympy.expand(argument)
        steps, rest = whole.as_coeff_Add()
        if steps.is_Integer and 0 < steps <= PROOF_DEGREE and self.signs(rest) == POSITIVE:
            rising = (self._convert(rest + k) for k in range(steps))
            return reduce(Quotient.times, rising, self._gamma(rest))
        return self._unknown(("gamma", whole), POSITIVE)
