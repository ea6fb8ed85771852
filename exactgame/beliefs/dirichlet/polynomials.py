"""Polynomial gambles on the unknown chances, and their expectation as a polynomial in the mean."""

from collections.abc import Iterable
from fractions import Fraction
from math import comb, lcm, prod
from typing import Any, NamedTuple

import sympy
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from exactgame import limits
from exactgame.beliefs.sets.outcomes import by_outcome, keys_of
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.labels import Labels
from exactgame.lp.scaled import to_fmpq
from exactgame.numbers import Floats, Vector, describe, rational


class Gamble(NamedTuple):
    """A polynomial in the chances of some `outcomes`. The rest do not occur in it."""

    outcomes: list[int]
    terms: dict[tuple[int, ...], Fraction]

    @property
    def degree(self) -> int:
        return max(map(sum, self.terms), default=0)

    def expectation(self, beta: Fraction, mean: Vector) -> Fraction:
        masses = [mean[j] for j in self.outcomes]
        require_room(len(masses) * self.degree, 0, self.length(beta, masses))
        return rational(self.moments(beta, list(map(to_fmpq, masses)), fmpq(1)))

    def length(self, beta: Fraction, masses: Iterable[Any] = ()) -> int:
        """About how many bits a coefficient of the moments takes, at means made of these masses."""
        factor = _length([beta + self.degree]) + _length(masses)
        return _length(self.terms.values()) + self.degree * factor

    def moments(self, beta: Fraction, means: list[Any], one: Any) -> Any:
        """The expectation, for means that are numbers or linear forms.

        A monomial with powers k has prod(rise(beta mean[j], k[j])) / rise(beta, sum(k)). Written
        with `one` for the sum of all means, the result is homogeneous.
        """
        strength, degree = to_fmpq(beta), self.degree
        rises = []
        for place, mean in enumerate(means):
            rises.append(rising := [one**0])
            for i in range(max((powers[place] for powers in self.terms), default=0)):
                rising.append(rising[-1] * (strength * mean + i * one))
        by_degree = [0 * one for _ in range(degree + 1)]
        for done, (powers, coefficient) in enumerate(self.terms.items()):
            checkpoint("terms", done)
            factors = (rising[power] for rising, power in zip(rises, powers) if power)
            by_degree[sum(powers)] += prod(factors, start=to_fmpq(coefficient))
        total, divisor = 0 * one, fmpq(1)
        for order, part in enumerate(by_degree):
            total = total * one + part / divisor
            divisor *= strength + order
        return total


def read_gamble(
    polynomial: Any, variables: Any, labels: Labels | None, outcomes: int, floats: Floats
) -> Gamble:
    """Walk the expression. SymPy never parses or expands it, so its size is checked as it grows."""
    symbols = by_outcome(variables, labels, outcomes, "variables")
    if not all(isinstance(x, sympy.Symbol) for x in symbols) or len(set(symbols)) < outcomes:
        raise InputError.at(
            "variables",
            "expected a different SymPy symbol for each outcome, as from sympy.symbols('q:"
            f"{outcomes}')",
        )
    by_name = {symbol.name: symbol for symbol in symbols}
    if labels and keys_of(variables) is None and by_name.keys() == set(labels):
        symbols = [by_name[label] for label in labels]
    if isinstance(polynomial, sympy.Poly):
        polynomial = polynomial.as_expr()
    if isinstance(polynomial, int | Fraction | float):
        return Gamble([], {(): rational(polynomial, "polynomial", floats)})
    if not isinstance(polynomial, sympy.Expr):
        raise InputError.at(
            "polynomial",
            f"expected a SymPy expression in the variables, got {describe(polynomial)}",
        )
    try:
        occurring = polynomial.free_symbols
        used = [j for j, symbol in enumerate(symbols) if symbol in occurring]
        require_room(len(used), len(used), 0)
        ring = fmpq_mpoly_ctx.get(("q", len(used)), "lex")
        generators = dict(zip((symbols[j] for j in used), ring.gens()))
        expanded = _expand(polynomial, generators, ring, floats)
    except RecursionError:
        raise InputError.at("polynomial", "it is nested too deeply", "expand it first") from None
    return Gamble(used, {tuple(map(int, powers)): rational(c) for powers, c in expanded.terms()})


def _expand(
    node: Any, generators: dict[Any, fmpq_mpoly], ring: fmpq_mpoly_ctx, floats: Floats
) -> fmpq_mpoly:
    if node.is_Rational or node.is_Float:
        return ring.constant(to_fmpq(rational(node, "polynomial", floats)))
    if node in generators:
        return generators[node]
    if node.is_Symbol:
        raise InputError.at(
            "polynomial", f"the symbol {describe(node.name)} is not among the variables"
        )
    if node.is_Add:
        total, common, longest = ring.constant(0), 1, 0
        for term in node.args:
            part = _expand(term, generators, ring, floats)
            common, longest = _extent(part.coeffs(), common, longest)
            require_room(len(total) + len(part), len(generators), common.bit_length() + longest)
            total += part
            require_size(0, len(total))
        return total
    if node.is_Mul:
        factors: Iterable[fmpq_mpoly] = (_expand(x, generators, ring, floats) for x in node.args)
    elif node.is_Pow and node.exp.is_Integer and node.exp >= 0:
        require_size(power := int(node.exp), 0)
        base = _expand(node.base, generators, ring, floats)
        # Judged as a whole, since the products on the way to a refusal would take minutes.
        degree = power * max(int(base.total_degree()), 0)
        choices = comb(max(len(base), 1) + power - 1, power)
        terms = min(choices, comb(degree + len(generators), degree))
        require_size(degree, 0)
        require_room(min(terms, limits.TERMS), len(generators), power * _length(base.coeffs()))
        factors = [base] * power
    else:
        raise InputError.at(
            "polynomial",
            f"{describe(node)} is not allowed",
            "use rational coefficients, sums, products and whole powers from 0 up",
        )
    product, bits = ring.constant(1), 0
    for factor in factors:
        degree = max(int(product.total_degree()), 0) + max(int(factor.total_degree()), 0)
        require_size(degree, 0)
        pairs, monomials = len(product) * len(factor), comb(degree + len(generators), degree)
        if pairs > limits.CELLS:
            require_size(degree, monomials)
        bits += _length(factor.coeffs()) + len(factor).bit_length()
        require_room(min(pairs, monomials), len(generators), bits)
        product *= factor
        require_size(degree, len(product))
    return product


def _extent(numbers: Iterable[Any], common: int = 1, longest: int = 0) -> tuple[int, int]:
    """The common denominator and the bits of the longest numerator, once these are added."""
    for number in numbers:
        common = lcm(common, int(number.denominator))
        longest = max(longest, number.numerator.bit_length())
    return common, longest


def _length(numbers: Iterable[Any]) -> int:
    """A bound on their bits over a common denominator, which is how FLINT holds coefficients."""
    common, longest = _extent(numbers)
    return common.bit_length() + longest


def require_room(terms: int, variables: int, bits: int) -> None:
    """Ask before the work: FLINT ends the process if memory runs out."""
    if bits > limits.COEFFICIENT_BITS:
        raise InputError.at(
            "polynomial",
            f"the work needs numbers beyond the limit of {limits.COEFFICIENT_BITS:,} bits",
            "use a lower degree, or shorter numbers in it and in the model",
        )
    # A term holds a word for the power of each variable, and its coefficient.
    if terms * (8 * variables + bits // 8) > limits.POLYNOMIAL_BYTES:
        raise InputError.at(
            "polynomial",
            f"the work needs more than the limit of {limits.POLYNOMIAL_BYTES >> 20} MiB",
            "use a lower degree, fewer variables, or shorter numbers in it and in the model",
        )


def require_size(degree: int, terms: int) -> None:
    if degree > limits.DEGREE:
        raise InputError.at("polynomial", f"its degree is beyond the limit of {limits.DEGREE}")
    if terms > limits.TERMS:
        raise InputError.at(
            "polynomial",
            f"the work needs more than the limit of {limits.TERMS:,} terms",
            "use a lower degree or fewer variables",
        )
