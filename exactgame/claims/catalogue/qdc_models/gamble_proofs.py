"""Theorems on payoffs and previsions: Sections 1 to 3 of Quaeghebeur and de Cooman."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Final

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_models.terms import (
    HULLS,
    OUTCOMES,
    dot,
    equal,
    mixed,
    points,
)
from exactgame.symbolic.proving.sized import theorem

GAMES: Final = "2x2,2x3,3x2,3x3,4x4"
GAMES_AND_POINTS: Final = [f"{game}x{count}" for game in GAMES.split(",") for count in (2, 3)]


@theorem(sizes=GAMES, duality=False)
def bilinear_payoff(m: int, n: int) -> Any:
    """Independent draws from p and q are a lottery over the cells, whose expectation is pUq.

    A size is rows x columns.
    """
    U, p, q = sym.game(m, n).A, sym.unknowns("p", m), sym.unknowns("q", n)
    chances = list(sym.unknowns("chance", m, n))
    independent = equal(chances, [x * y for x in p for y in q])
    return sym.hinted(
        sym.mixture(chances) & equal([dot(chances, list(U))], [sym.payoff(U, p, q)]),
        given=[sym.mixture(p), sym.mixture(q), independent],
    )


@theorem(sizes=GAMES, duality=False)
def evaluation_coefficients(m: int, n: int) -> Any:
    """q -> pUq combines the gambles q -> q_j with the coefficients pU. A size is rows x columns."""
    U, p, q = sym.game(m, n).A, sym.unknowns("p", m), sym.unknowns("q", n)
    combined = dot(mixed(U.tolist(), p), q)
    return sym.hinted(
        equal([sym.payoff(U, p, q)], [combined]), given=[sym.mixture(p), sym.mixture(q)]
    )


@theorem(sizes=GAMES_AND_POINTS, duality=False)
def payoff_at_the_mean(m: int, n: int, count: int) -> Any:
    """A lottery over opposing strategies has a strategy as its mean, and values p as that does.

    A size is rows x columns x strategies in the lottery.
    """
    U, p, M = sym.game(m, n).A, sym.unknowns("p", m), points(n, count)
    weights = sym.unknowns("weight", count)
    mean, prevision = mixed(M, weights), dot(weights, [sym.payoff(U, p, q) for q in M])
    return sym.hinted(
        sym.mixture(mean) & equal([prevision], [sym.payoff(U, p, mean)]),
        given=[sym.mixture(weights), sym.mixture(p), *map(sym.mixture, M)],
    )


@theorem(sizes=OUTCOMES, duality=False)
def simplex_and_its_norms(size: int) -> Any:
    """The simplex is the hull of its N corners. On it d <= 1 and 2 d <= the 1-norm <= N d.

    d is the distance in the sup-norm, and a size is N.
    """
    from sympy import Equivalent, Max, eye

    q, r = points(size, 2)
    gaps = [abs(x - y) for x, y in zip(q, r)]
    distance, one_norm = Max(*gaps, evaluate=False), sum(gaps)
    bounds = (distance <= 1) & (2 * distance <= one_norm) & (one_norm <= size * distance)
    return [
        sym.hinted(bounds, given=[sym.mixture(q), sym.mixture(r)]),
        sym.hinted(Equivalent(sym.mixture(q), sym.in_hull(q, eye(size).tolist())), witnesses=[q]),
    ]


@theorem(sizes=GAMES, duality=False)
def hull_of_the_rows(m: int, n: int) -> Any:
    """Strategy gambles lie in the hull of the rows, and mix as their strategies do.

    A size is rows x columns.
    """
    rows, (p, r) = sym.game(m, n).A.tolist(), points(m, 2)
    weights = sym.unknowns("weight", 2)
    both, gambles = mixed([p, r], weights), [mixed(rows, p), mixed(rows, r)]
    return [
        sym.hinted(
            sym.mixture(both) & equal(mixed(rows, both), mixed(gambles, weights)),
            given=[sym.mixture(weights), sym.mixture(p), sym.mixture(r)],
        ),
        sym.hinted(sym.in_hull(gambles[0], rows), given=[sym.mixture(p)], witnesses=[p]),
    ]


@theorem(sizes=HULLS, duality=False)
def least_at_a_vertex(size: int, count: int) -> Any:
    """No mean in the hull values a linear gamble, such as pU, below the least of the points.

    A PDM values such a gamble at its mean. A size is outcomes x points.
    """
    from sympy import Eq, Or

    gamble, rho, M = sym.unknowns("gamble", size), sym.unknowns("rho", size), points(size, count)
    lower = sym.lower_prevision(gamble, M)
    attained = Or(*(Eq(dot(gamble, v), lower, evaluate=False) for v in M))
    return sym.hinted(
        (dot(gamble, rho) >= lower) & attained, given=[sym.in_hull(rho, M), *map(sym.mixture, M)]
    )


def _dominates(q: Sequence[Any], M: Sequence[Sequence[Any]]) -> Any:
    """q values every linear gamble at least as highly as some point of M does."""
    from sympy import Or

    gamble = sym.unknowns("gamble", len(q))
    return sym.forall(gamble, Or(*(dot(gamble, q) >= dot(gamble, v) for v in M)))


@theorem(sizes=HULLS, duality=False)
def hull_dominates(size: int, count: int) -> Any:
    """Every mean in the hull dominates the IDM on linear gambles. A size is outcomes x points."""
    q, M = sym.unknowns("q", size), points(size, count)
    return sym.hinted(_dominates(q, M), given=[sym.in_hull(q, M), *map(sym.mixture, M)])


@theorem(sizes=HULLS, duality=False)
def dominating_means_are_in_the_hull(size: int, count: int) -> Any:
    """No other mean dominates the IDM, even on linear gambles. A size is outcomes x points."""
    from exactgame.claims.catalogue.qdc_models.separation import separate
    from exactgame.prover.theorems import Script

    q, M = sym.unknowns("q", size), points(size, count)
    steps = partial(separate, list(map(str, q)), [list(map(str, v)) for v in M])
    return sym.hinted(sym.in_hull(q, M), given=[_dominates(q, M)], hints=[Script(steps)])
