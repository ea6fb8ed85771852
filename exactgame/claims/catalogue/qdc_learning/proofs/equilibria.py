"""Section 5.1 for all payoffs. A size is rows x columns."""

from itertools import product
from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_learning.proofs.terms import (
    SHAPES,
    every,
    lead,
    some,
    unit,
)
from exactgame.claims.catalogue.qdc_models.terms import equal
from exactgame.symbolic.proving.sized import theorem


def _profile(m: int, n: int, row: str = "p", column: str = "q") -> tuple[Any, Any]:
    return sym.unknowns(row, m), sym.unknowns(column, n)


@theorem(sizes=SHAPES, duality=False)
def no_deviation_iff_best_replies(m: int, n: int) -> list[Any]:
    """No mixed deviation pays iff each strategy is a best reply, iff it is an `equilibrium`."""
    G, (p, q), (r, s) = sym.game(m, n), _profile(m, n), _profile(m, n, "r", "s")
    A, B = G.A, G.own_payoffs("column")
    row_stays, column_stays = (
        sym.payoff(U, other, opposing) <= sym.payoff(U, own, opposing)
        for U, own, other, opposing in ((A, p, r, q), (B, q, s, p))
    )
    replies = sym.best_reply(A, p, [q]) & sym.best_reply(B, q, [p])
    stable = [
        sym.forall(r, sym.mixture(r) >> row_stays),
        sym.forall(s, sym.mixture(s) >> column_stays),
    ]
    pure = [unit(move, moves) for moves in (m, n) for move in range(moves)]
    return [
        sym.hinted(row_stays & column_stays, given=[replies, sym.mixture(r), sym.mixture(s)]),
        sym.hinted(replies, given=[sym.mixture(p), sym.mixture(q), *stable], witnesses=pure),
        sym.hinted(replies, given=[sym.equilibrium(G, p, q)]),
        sym.hinted(sym.equilibrium(G, p, q), given=[replies]),
    ]


@theorem(sizes=SHAPES, duality=False)
def only_best_reply_is_pure(m: int, n: int) -> Any:
    """A strategy that is the only best reply to the opponent's is pure. U is either player's."""
    U, (p, q), r = sym.unknowns("U", m, n), _profile(m, n), sym.unknowns("r", m)
    alone = sym.forall(r, sym.best_reply(U, r, [q]) >> equal(r, p))
    pure = [unit(move, m) for move in range(m)]
    return sym.hinted(
        some(equal(p, move) for move in pure),
        given=[sym.best_reply(U, p, [q]), alone],
        witnesses=pure,
    )


@theorem(sizes=SHAPES, duality=False)
def strict_saddle_is_alone(m: int, n: int) -> Any:
    """In a zero-sum game with a strict equilibrium, every equilibrium is that one.

    Every payoff is unknown, so the first profile stands for any.
    """
    G, (p, q) = sym.game(m, n, zero_sum=True), _profile(m, n)
    return sym.hinted(
        equal(p, unit(0, m)) & equal(q, unit(0, n)),
        given=[sym.strict_equilibrium(G, (0, 0)), sym.equilibrium(G, p, q)],
    )


@theorem(sizes=SHAPES, duality=False)
def several_equilibria_exist(m: int, n: int) -> list[Any]:
    """Some game has two strict equilibria, and some zero-sum game has two equilibria."""
    G, Z = sym.game(m, n), sym.game(m, n, zero_sum=True)
    matching = [x for a in range(m) for x in unit(a, n)]
    strict = every(sym.strict_equilibrium(G, (a, a)) for a in (0, 1))
    weak = every(sym.equilibrium(Z, a, a) for a in (0, 1))
    return [
        sym.hinted(sym.exists([G.A, G.B], strict), witnesses=[matching * 2]),
        sym.hinted(sym.exists(Z.A, weak), witnesses=[[0] * m * n]),
    ]


@theorem(sizes=SHAPES, duality=False)
def inadmissible_equilibrium_exists(m: int, n: int) -> Any:
    """In some zero-sum game, the first row is inadmissible and yet part of an equilibrium."""
    G = sym.game(m, n, zero_sum=True)
    unplayable = sym.equilibrium(G, 0, 0) & ~sym.admissible(G.A, 0)
    return sym.hinted(sym.exists(G.A, unplayable), witnesses=[unit(m * n - 1, m * n)])


@theorem(sizes=[(2, 2)])
def admissible_equilibrium_exists(m: int, n: int) -> list[Any]:
    """Every 2x2 game has an equilibrium of admissible strategies.

    It is pure, unless each player's best move turns on the other's. Then indifference gives one.
    """
    G = sym.game(m, n)
    A, B = G.A, G.own_payoffs("column")
    (x, y), (u, v) = ((U[0, 0] - U[1, 0], U[1, 1] - U[0, 1]) for U in (A, B))

    def undominated(U: Any, move: int) -> Any:
        leads = lead(U, move, 1 - move)
        return some(z > 0 for z in leads) | every(z >= 0 for z in leads)

    torn = every(((s > 0) & (t > 0)) | ((s < 0) & (t < 0)) for s, t in ((x, y), (u, v)))
    pure = some(
        sym.equilibrium(G, a, j) & undominated(A, a) & undominated(B, j)
        for a, j in product(range(m), range(n))
    )
    p, q = [v / (u + v), u / (u + v)], [y / (x + y), x / (x + y)]
    mixed = sym.equilibrium(G, p, q) & sym.admissible(A, p) & sym.admissible(B, q)
    return [
        sym.hinted(pure, given=[~torn]),
        *(
            sym.hinted(sym.admissible(U, move), given=[undominated(U, move)])
            for U, move in product((A, B), (0, 1))
        ),
        sym.hinted(mixed, given=[torn], witnesses=[p, q]),
    ]


@theorem(sizes=SHAPES, duality=False)
def limit_of_trembles_is_admissible(m: int, n: int) -> Any:
    """A mixture is admissible if each move that it uses is a best reply to one positive belief."""
    U, (p, q) = sym.unknowns("U", m, n), _profile(m, n)
    used = every((p[a] > 0) >> sym.best_reply(U, a, [q]) for a in range(m))
    positive = every(x > 0 for x in q)
    return sym.hinted(
        sym.admissible(U, p),
        given=[sym.mixture(p), sym.mixture(q), positive, used],
        lemmas=[*weighted_leads(U, p, q), sym.best_reply(U, p, [q])],
    )


def weighted_leads(U: Any, p: Any, q: Any) -> list[Any]:
    """The steps from "each move that p uses is best against q" to "p is"."""
    earned = [sym.payoff(U, a, q) for a in range(len(p))]
    return [every(x * (own - rival) >= 0 for rival in earned) for x, own in zip(p, earned)]
