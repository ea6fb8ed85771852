"""Between SymPy's expressions, numbers and sets, and polynomials, `Real`s and `Span`s."""

import numbers
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy
from flint import fmpz_poly

from exactgame import limits
from exactgame.errors import InputError
from exactgame.numbers import describe, rational
from exactgame.symbolic.parametric.quotients import Quotients
from exactgame.symbolic.parametric.reals import INFINITY, MINUS_INFINITY, Polynomial, Real, roots
from exactgame.symbolic.parametric.spans import AFTER, BEFORE, Cut, Span

_X = sympy.Symbol("x")
_ONE = fmpz_poly([1])


def rational_function(term: Any, place: str, divisors: list[Polynomial]) -> Quotients:
    """The term, which has at most one symbol. Whatever it divides by is added to `divisors`."""

    def parts(term: Any) -> tuple[Polynomial, Polynomial]:
        if term.is_Symbol:
            return fmpz_poly([0, 1]), _ONE
        if term.is_Rational:
            return fmpz_poly([term.p]), fmpz_poly([term.q])
        if term.is_Pow and term.exp.is_Integer:
            (top, bottom), power = parts(term.base), int(term.exp)
            if power < 0:
                if not top:
                    raise InputError.at(place, "the payoff divides by zero")
                divisors.append(top)
                top, bottom, power = bottom, top, -power
            require_small(top, bottom, place=place, power=power)
            return top**power, bottom**power
        if term.is_Add or term.is_Mul:
            top, bottom = parts(term.args[0])
            for a, b in map(parts, term.args[1:]):
                top, bottom = top * b + a * bottom if term.is_Add else top * a, bottom * b
                common = top.gcd(bottom)
                top, bottom = top // common, bottom // common
                require_small(top, bottom, place=place)
            return top, bottom
        if term.is_Float:
            raise InputError.at(place, f"{term} is a float", "use sympy.Rational")
        raise InputError.at(
            place,
            f"{describe(str(term))} is not a rational function",
            "use only + - * / and whole powers of the symbol and rational numbers",
        )

    top, bottom = parts(term)
    return Quotients.of([top], bottom)


def require_small(*polynomials: Polynomial, place: str, power: int = 1) -> None:
    for polynomial in polynomials:
        if polynomial.degree() * power > limits.PARAMETRIC_DEGREE:
            raise InputError.at(
                place, f"the degree is past the limit of {limits.PARAMETRIC_DEGREE}"
            )
        if polynomial.height_bits() * power > limits.PARAMETRIC_BITS:
            raise InputError.at(
                place, f"a coefficient is past the limit of {limits.PARAMETRIC_BITS:,} bits"
            )


def real(value: Any, place: str) -> Real:
    """A number in any exact form, which may be algebraic or infinite."""
    if isinstance(value, float | sympy.Float):
        raise InputError.at(place, f"{value} is a float", "use sympy.Rational or sympy.oo")
    if not isinstance(value, sympy.Expr) or value.is_Rational:
        return Real.of(rational(value, place))
    if value in (sympy.oo, -sympy.oo):
        return INFINITY if value > 0 else MINUS_INFINITY
    if value.free_symbols or not (value.is_algebraic and value.is_real):
        raise InputError.at(
            place, f"{describe(str(value))} is not a real algebraic number", "use a rational one"
        )
    if value.has(sympy.Float):
        raise InputError.at(place, f"{value} holds a float", "use sympy.Rational")
    minimal = sympy.minimal_polynomial(value, _X, polys=True)
    found = roots(fmpz_poly([int(c) for c in reversed(minimal.clear_denoms()[1].all_coeffs())]))
    return next(root for root in found if len(found) == 1 or minimal.same_root(number(root), value))


def spans(over: Any) -> list[Span]:
    """The connected parts of a set, from left to right."""
    connected: list[Span] = []
    for span in sorted(_parts(over)):
        if not span.start < span.end:
            continue
        if connected and not connected[-1].end < span.start:
            connected[-1] = Span(connected[-1].start, max(connected[-1].end, span.end))
        else:
            connected.append(span)
    if not connected:
        raise InputError.at("over", "the set is empty", "give the lower end first")
    return connected


def _parts(over: Any) -> list[Span]:
    if isinstance(over, sympy.Interval):
        start = Cut(real(over.start, "over"), AFTER if over.left_open else BEFORE)
        return [Span(start, Cut(real(over.end, "over"), BEFORE if over.right_open else AFTER))]
    if isinstance(over, sympy.Union | sympy.FiniteSet) or over is sympy.S.EmptySet:
        return [span for part in over.args for span in _parts(part)]
    if not isinstance(over, sympy.Expr | numbers.Number) or over in (sympy.oo, -sympy.oo):
        raise InputError.at(
            "over",
            f"expected an interval, a number or a union of them, got {describe(over)}",
            "write it as sympy.Interval(0, 4) or sympy.Interval.open(0, sympy.oo)",
        )
    return [Span.at(real(over, "over"))]


@lru_cache(1024)
def number(value: Real) -> Any:
    """A rational, a quadratic surd, or else a `CRootOf`."""
    if not value.is_finite:
        return value.index * sympy.oo
    if value.degree == 1:
        return sympy.Rational(value.fraction)
    if value.degree == 2:
        c, b, a = value.coefficients
        return (-b + (2 * value.index - 1) * sympy.sqrt(b * b - 4 * a * c)) / (2 * a)
    return sympy.CRootOf(sympy.Poly(value.coefficients[::-1], _X), value.index)


def exact_text(value: Real) -> str:
    """What SymPy prints for the `number`, without its slow isolation of roots."""
    if value.degree <= 2:
        return str(number(value))
    return f"CRootOf({expanded(value.coefficients)}, {value.index})"


def as_set(span: Span) -> Any:
    if span.point:
        return sympy.FiniteSet(number(span.point))
    (low, left), (high, right) = span
    # The constructor would compare the ends in floating point, which is slow and may be wrong.
    flags = sympy.S(left == AFTER), sympy.S(right == BEFORE)
    return sympy.Basic.__new__(sympy.Interval, number(low), number(high), *flags)


def formulas(vector: Quotients, symbol: Any, at: Real | None = None) -> tuple[Any, ...]:
    """The functions, factored. `at` a number, those with a short value give that instead."""
    values = vector.at(at) if at else None
    written = []
    for k, numerator in enumerate(vector.numerators):
        if at and values and (at.degree <= 2 or values[k].degree() < 1):
            a, b = (sympy.Rational(int(values[k][i].p), int(values[k][i].q)) for i in (0, 1))
            written.append(a + b * number(at) if b else a)
        else:
            written.append(_factored(numerator, vector.denominator, symbol))
    return tuple(written)


def _factored(numerator: Polynomial, denominator: Polynomial, symbol: Any) -> Any:
    common = numerator.gcd(denominator)
    (top, above), (bottom, below) = (numerator // common).factor(), (denominator // common).factor()
    scale = Fraction(int(top), int(bottom))
    factors = [(factor, power) for factor, power in above] + [(f, -power) for f, power in below]
    for k, (factor, power) in enumerate(factors):
        if scale < 0 and power % 2 and factor[0] < 0:  # 1 - c reads better than -(c - 1)
            scale, factors[k] = -scale, (-factor, power)
    powers = (expanded(factor.coeffs(), symbol) ** power for factor, power in factors)
    return sympy.Mul(sympy.Rational(scale), *powers)


def expanded(coefficients: Any, symbol: Any = _X) -> Any:
    return sympy.Add(*(int(c) * symbol**k for k, c in enumerate(coefficients)))
