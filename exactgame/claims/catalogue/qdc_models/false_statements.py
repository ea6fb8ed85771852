"""The symbolic statements of the refuted claims on updating, for the checker to evaluate."""

from collections.abc import Sequence
from math import prod
from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_models.terms import updated


def conjugate_kernels(exponents: Sequence[int], n: Sequence[int], q: Any) -> Any:
    """f L = P(L) f', without the multinomial coefficient that L and P(L) share."""
    import sympy

    alphas = [exponent + 1 for exponent in exponents]
    chance = prod(map(sympy.rf, alphas, n)) / sympy.rf(sum(alphas), sum(n))
    f, likelihood = prod(map(pow, q, exponents)), prod(map(pow, q, n))
    after = prod(x ** (alpha + k - 1) for x, alpha, k in zip(q, alphas, n))
    equation = sympy.Eq(f * likelihood, chance * after, evaluate=False)
    return sym.hinted(equation, given=[sym.mixture(q)])


def ever_closer(rho: Any, sigma: Any, b: Any, c: Any, n: Sequence[int]) -> Any:
    import sympy

    def apart(first: Any, second: Any) -> Any:
        return sympy.Max(*(abs(x - y) for x, y in zip(first, second)), evaluate=False)

    after = apart(updated(b, rho, n), updated(c, sigma, n))
    closer = sympy.Le(after, apart(rho, sigma), evaluate=False)
    return sym.hinted(closer, given=[sym.mixture(rho), sym.mixture(sigma), b > 0, c > 0])
