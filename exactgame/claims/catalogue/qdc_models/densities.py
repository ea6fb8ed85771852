"""The Dirichlet densities, for any positive strength and any counts that are not negative."""

import sympy

from exactgame.claims.catalogue.qdc_models.terms import Terms, updated
from exactgame.symbolic.proving.statements import Expression, Statement, equal, less


def kernel(b: Expression, mean: Terms, q: Terms) -> Expression:
    """The paper's f, which does not integrate to one."""
    return sympy.prod(x ** (b * rho - 1) for x, rho in zip(q, mean))


def normaliser(b: Expression, mean: Terms) -> Expression:
    """The paper's B, the integral of f."""
    return sympy.prod(sympy.gamma(b * rho) for rho in mean) / sympy.gamma(b)


def density(b: Expression, mean: Terms, q: Terms) -> Expression:
    return kernel(b, mean, q) / normaliser(b, mean)


def conjugacy(outcomes: int) -> list[Statement]:
    """Bayes' rule takes the density f/B to the one with the updated parameters."""
    b, n = sympy.Symbol("b", positive=True), sympy.symbols(f"n:{outcomes}", nonnegative=True)
    weights = sympy.symbols(f"r:{outcomes}", positive=True)
    rho, t = [r / sum(weights) for r in weights], sum(n)
    q = sympy.symbols(f"q:{outcomes}", positive=True)
    orders = sympy.gamma(t + 1) / sympy.prod(sympy.gamma(k + 1) for k in n)
    likelihood = orders * sympy.prod(x**k for x, k in zip(q, n))
    rising = sympy.prod(sympy.gamma(b * r + k) / sympy.gamma(b * r) for r, k in zip(rho, n))
    evidence = orders * rising * sympy.gamma(b) / sympy.gamma(b + t)
    posterior = density(b + t, updated(b, rho, n), q)
    return [less(0, evidence), equal(density(b, rho, q) * likelihood / evidence, posterior)]
