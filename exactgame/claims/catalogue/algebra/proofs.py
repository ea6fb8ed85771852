"""The symbolic proofs of the catalogue. Each is made when called, and only then loads SymPy."""

from collections.abc import Callable
from typing import Final

from exactgame.symbolic.proving.prover import prove
from exactgame.symbolic.proving.statements import Statement
from exactgame.verdicts.verdict import Verdict

DIMENSIONS: Final = range(2, 6)
SPAN: Final = f"{DIMENSIONS[0]} to {DIMENSIONS[-1]}"
ANY_DATA: Final = f"for every strength, prior mean and counts, on {SPAN} outcomes"


def _each_dimension(statements: Callable[[int], list[Statement]]) -> list[Statement]:
    return [statement for size in DIMENSIONS for statement in statements(size)]


def empirical_distance() -> Verdict:
    """A mean's distance from the frequencies is b/(b+t) times its prior's, and tends to zero."""
    from exactgame.claims.catalogue.algebra import dirichlet

    scope = f"d(v_t, n/t) = b/(b+t) d(v, n/t) <= b/(b+t) once t > 0, {ANY_DATA}"
    return prove(*_each_dimension(dirichlet.empirical_distance), scope=scope)


def lock_in_inequality() -> Verdict:
    """Row a beats row c after k more plays of j iff k (U_a - U_c) e_j > (b + t) (U_c - U_a) v."""
    from exactgame.claims.catalogue.algebra import dirichlet

    scope = f"the lock-in inequality, for all payoffs, beliefs, b, t and k, on {SPAN} outcomes"
    return prove(*_each_dimension(dirichlet.lock_in_inequality), scope=scope)


def power_inequality() -> Verdict:
    """(1 + epsilon)^x <= 1 + epsilon x on [0, 1]."""
    import sympy

    from exactgame.claims.catalogue.algebra import experts

    bound = experts.power_bound(*sympy.symbols("epsilon x", nonnegative=True))
    return prove(bound, scope="(1+epsilon)^x <= 1 + epsilon x, for all epsilon >= 0, 0 <= x <= 1")


def logarithm_inequality() -> Verdict:
    """x - x^2/2 <= ln(1 + x) <= x for x >= 0."""
    import sympy

    from exactgame.claims.catalogue.algebra import experts

    bounds = experts.logarithm_bounds(sympy.Symbol("x", nonnegative=True))
    return prove(*bounds, scope="x - x^2/2 <= ln(1+x) <= x, for all x >= 0")


def regret_chain() -> Verdict:
    """Every link from one round of weighted majority, with gains g/g_max, to its regret bound."""
    from exactgame.claims.catalogue.algebra import experts

    scope = (
        "each link of the induction that gives E >= G(1 - epsilon/2) - g_max ln(n)/epsilon, for "
        f"all epsilon > 0, gains in [0, g_max] and numbers of rounds, with {SPAN} experts"
    )
    links = [*_each_dimension(experts.one_round), *experts.induction(), experts.regret_bound()]
    return prove(*links, scope=scope)
