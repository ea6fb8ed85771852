"""The inequalities behind weighted majority, from Karlin, "Algorithms for single shot and repeated
0-sum games". Logarithms are natural.
"""

import sympy
from sympy import log

from exactgame.symbolic.proving.statements import Expression, Statement, at_most, equal

RATE = sympy.Symbol("epsilon", positive=True)


def power_bound(epsilon: Expression, x: Expression) -> Statement:
    """Claim 3.1. The gap and its slope vanish at epsilon = 0, and it is convex in epsilon."""
    return at_most((1 + epsilon) ** x, 1 + epsilon * x).given(at_most(x, 1)).along(epsilon, 0)


def logarithm_bounds(x: Expression) -> tuple[Statement, Statement]:
    """Claim 3.2: the lower bound and the upper."""
    return at_most(x - x**2 / 2, log(1 + x)).along(x, 0), at_most(log(1 + x), x).along(x, 0)


def one_round(experts: int) -> list[Statement]:
    """A round multiplies the total weight by at most 1 + epsilon e, for expected scaled gain e."""
    weights = sympy.symbols(f"w:{experts}", positive=True)
    gains = sympy.symbols(f"g:{experts}", nonnegative=True)
    expected = sum(w * g for w, g in zip(weights, gains)) / sum(weights)
    after = sum(w * (1 + RATE) ** g for w, g in zip(weights, gains))
    growth = at_most(after, sum(weights) * (1 + RATE * expected))
    for w, g in zip(weights, gains):
        growth = growth.given(at_most(g, 1)).using(power_bound(RATE, g), w)
    return [growth, at_most(0, expected), *(at_most(w, sum(weights)) for w in weights)]


def induction() -> list[Statement]:
    """Invariants: an expert of scaled total G weighs (1 + epsilon)^G; ln W <= ln n + epsilon E.

    W is the total weight, and E the expected scaled gain so far. Both hold at the start, where
    W = n and G = E = 0, and these statements carry them through a round.
    """
    n, before, after = sympy.symbols("n W W_next", positive=True)
    G, g, E, e = sympy.symbols("G g E e", nonnegative=True)
    invariant = at_most(log(before), log(n) + RATE * E)
    ceiling = before * (1 + RATE * e)
    growth = at_most(after, ceiling)
    return [
        equal((1 + RATE) ** G * (1 + RATE) ** g, (1 + RATE) ** (G + g)),
        at_most(log(after), log(n) + RATE * (E + e))
        .given(invariant, growth)
        .using(invariant)
        .using(at_most(log(after), log(ceiling)).along(after, ceiling))
        .using(at_most(log(1 + RATE * e), RATE * e).along(e, 0)),
    ]


def regret_bound() -> Statement:
    """Theorem 3.3 from the invariants, in the units of the gains: g_max times the scaled totals."""
    n, total, g_max = sympy.symbols("n W g_max", positive=True)
    G, E = sympy.symbols("G E", nonnegative=True)
    best = (1 + RATE) ** G
    invariant = at_most(log(total), log(n) + RATE * E)
    return (
        at_most(g_max * G * (1 - RATE / 2) - g_max * log(n) / RATE, g_max * E)
        .given(at_most(best, total), invariant)
        .using(invariant, g_max / RATE)
        .using(at_most(G * log(1 + RATE), log(total)).along(total, best), g_max / RATE)
        .using(logarithm_bounds(RATE)[0], g_max * G / RATE)
    )
