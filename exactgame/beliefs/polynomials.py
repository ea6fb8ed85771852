"""Polynomial gambles on the unknown chances, and their expectation as a polynomial in the mean."""

from fractions import Fraction
from math import comb, prod
from typing import Any, NamedTuple

import sympy
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.lp.scaled import to_fmpq
from exactgame.numbers import Floats, Vector, describe, rational, sequence


class Gamble(NamedTuple):
    """A polynomial in the chances of some `outcomes`. The rest do not occur in it."""

    outcomes: list[int]
    terms: dict[tuple[int, ...], Fraction]

    @property
    def degree(self) -> int:
        return max(map(sum, self.terms), default=0)

    def expectation(self, beta: Fraction, mean: Vector) -> Fraction:
        return rational(self.moments(beta, [to_fmpq(mean[j]) for j in self.outcomes], fmpq(1)))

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


def read_gamble(polynomial: Any, variables: Any, outcomes: int, floats: Floats) -> Gamble:
    """Walk the expression. SymPy never parses or expands it, so its size is checked as it grows."""
    symbols = sequence(variables, "variables", outcomes)
    if not all(isinstance(x, sympy.Symbol) for x in symbols) or len(set(symbols)) < outcomes:
        raise InputError(
            "variables: expected a different SymPy symbol for each outcome, as from "
            f"sympy.symbols('q:{outcomes}')"
        )
    if isinstance(polynomial, sympy.Poly):
        polynomial = polynomial.as_expr()
    if isinstance(polynomial, int | Fraction | float):
        return Gamble([], {(): rational(polynomial, "polynomial", floats)})
    if not isinstance(polynomial, sympy.Expr):
        raise InputError(
            f"polynomial: expected a SymPy expression in the variables, got {describe(polynomial)}"
        )
    try:
        occurring = polynomial.free_symbols
        used = [j for j, symbol in enumerate(symbols) if symbol in occurring]
        ring = fmpq_mpoly_ctx.get(("q", len(used)), "lex")
        generators = dict(zip((symbols[j] for j in used), ring.gens()))
        expanded = _expand(polynomial, generators, ring, floats)
    except RecursionError:
        raise InputError("polynomial: it is nested too deeply; expand it first") from None
    return Gamble(used, {tuple(map(int, powers)): rational(c) for powers, c in expanded.terms()})


def _expand(
    node: Any, generators: dict[Any, fmpq_mpoly], ring: fmpq_mpoly_ctx, floats: Floats
) -> fmpq_mpoly:
    if node.is_Rational or node.is_Float:
        return ring.constant(to_fmpq(rational(node, "polynomial", floats)))
    if node in generators:
        return generators[node]
    if node.is_Symbol:
        raise InputError(f"polynomial: the symbol {describe(node.name)} is not among the variables")
    if node.is_Add:
        total = ring.constant(0)
        for term in node.args:
            total += _expand(term, generators, ring, floats)
            require_size(0, len(total))
        return total
    if node.is_Mul:
        factors = [_expand(factor, generators, ring, floats) for factor in node.args]
    elif node.is_Pow and node.exp.is_Integer and node.exp >= 0:
        require_size(int(node.exp), 0)
        factors = [_expand(node.base, generators, ring, floats)] * int(node.exp)
    else:
        raise InputError(
            f"polynomial: {describe(node)} is not allowed; use rational coefficients, sums, "
            "products and whole powers from 0 up"
        )
    product = ring.constant(1)
    for factor in factors:
        degree = max(int(product.total_degree()), 0) + max(int(factor.total_degree()), 0)
        require_size(degree, 0)
        if len(product) * len(factor) > limits.CELLS:
            require_size(degree, comb(degree + len(generators), degree))
        product *= factor
        require_size(degree, len(product))
    return product


def require_size(degree: int, terms: int) -> None:
    if degree > limits.DEGREE:
        raise InputError(f"polynomial: its degree is beyond the limit of {limits.DEGREE}")
    if terms > limits.TERMS:
        raise InputError(
            f"polynomial: the work needs more than the limit of {limits.TERMS:,} terms; use a "
            "lower degree or fewer variables"
        )
