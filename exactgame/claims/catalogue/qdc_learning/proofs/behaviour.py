"""Sections 5.3 and 5.4 for all payoffs, strengths, priors and real counts.

Every payoff is unknown, so the first move stands for any, and the second for any rival.
"""

from itertools import permutations, product
from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_learning.proofs.equilibria import weighted_leads
from exactgame.claims.catalogue.qdc_learning.proofs.terms import (
    SHAPES,
    SHAPES_AND_POINTS,
    Player,
    every,
    lead,
    some,
)
from exactgame.claims.catalogue.qdc_models.terms import dot
from exactgame.symbolic.proving.sized import theorem

_LEARNERS = (*SHAPES_AND_POINTS, *((m, n, 1) for m, n in SHAPES))


def _by_same_beliefs(statement: Any) -> Any:
    from exactgame.claims.catalogue.qdc_learning.proofs.slackness import same_beliefs_serve
    from exactgame.prover.theorems import Script

    return sym.hinted(statement, hints=[Script(same_beliefs_serve)])


def _as_maximality(player: Player, rule: str) -> list[Any]:
    """The lemma that a maximin learner's move is best at some belief."""
    if rule != "maximin":
        return []
    return [_by_same_beliefs(player.can_play("maximality", 0, admissible=False))]


def _varies_within(f: list[Any], M: list[Any], D: Any) -> Any:
    """The lead f differs by at most D between two points of M. D(M) is such a bound for every f."""
    return every(dot(f, v) - dot(f, w) <= D for v, w in product(M, M))


@theorem(sizes=_LEARNERS)
def mixtures_reply_to_a_belief(m: int, n: int, points: int) -> list[Any]:
    """Under each rule, an optimal mixture is a best reply to some current belief.

    A size is own moves x opposing moves x points of the prior. One point is the PDM.
    """
    player, p = Player.unknown(m, n, points), sym.unknowns("p", m)
    return [
        sym.hinted(
            sym.best_reply(player.U, p, player.beliefs),
            given=[*player.well_formed, sym.optimal_mixture(player.U, learner, player.n, p)],
        )
        for learner in map(player.learner, player.rules)
    ]


@theorem(sizes=_LEARNERS)
def moves_reply_to_a_belief(m: int, n: int, points: int) -> list[Any]:
    """Under each rule, a playable move is a best reply to some current belief.

    A size is own moves x opposing moves x points of the prior. One point is the PDM.
    """
    player = Player.unknown(m, n, points)
    return [
        sym.hinted(
            sym.best_reply(player.U, 0, player.beliefs),
            given=[*player.well_formed, player.can_play(rule, 0)],
            lemmas=_as_maximality(player, rule),
        )
        for rule in player.rules
    ]


@theorem(sizes=SHAPES_AND_POINTS)
def maximin_moves_are_maximal(m: int, n: int, points: int) -> Any:
    """A move that is playable under maximin is playable under maximality.

    A size is own moves x opposing moves x points of the prior.
    """
    player = Player.unknown(m, n, points)
    maximal = _by_same_beliefs(player.can_play("maximality", 0))
    return sym.hinted(maximal, given=[*player.well_formed, player.can_play("maximin", 0)])


@theorem(sizes=SHAPES_AND_POINTS)
def best_reply_loses_the_spread(m: int, n: int, points: int) -> Any:
    """A move that is best at some belief of M loses at most D(M) at each of its points.

    A size is own moves x opposing moves x points of M.
    """
    player, D = Player.unknown(m, n, points), sym.unknowns("D")
    U, M, f = player.U, player.prior, lead(player.U, 1, 0)
    return sym.hinted(
        every(dot(f, v) <= D for v in M),
        given=[_varies_within(f, M, D), sym.best_reply(U, 0, M)],
    )


@theorem(sizes=_LEARNERS)
def playable_move_loses_little(m: int, n: int, points: int) -> list[Any]:
    """A playable move loses at most D b / (b + t) to a rival, at each point of the beliefs.

    A size is own moves x opposing moves x points of the prior. One point is the PDM.
    """
    player, D = Player.unknown(m, n, points), sym.unknowns("D")
    b, f = player.b, lead(player.U, 1, 0)
    scaled = every(b * (dot(f, v) - dot(f, w)) <= b * D for v, w in permutations(player.prior, 2))
    return [
        sym.hinted(
            every(dot(f, q) <= D * b / (b + sum(player.n)) for q in player.beliefs),
            given=[
                *player.well_formed,
                _varies_within(f, player.prior, D),
                player.can_play(rule, 0),
            ],
            lemmas=[scaled, *_as_maximality(player, rule)],
        )
        for rule in player.rules
    ]


@theorem(sizes=[(n, points) for n in (2, 3, 4) for points in (2, 3)])
def loss_is_greatest_at_a_point(n: int, points: int) -> Any:
    """A bound on a rival's lead f at the points of M holds throughout M.

    A size is opposing moves x points of M.
    """
    f, q, bound = sym.unknowns("f", n), sym.unknowns("q", n), sym.unknowns("bound")
    M = [sym.unknowns(f"v{k}", n) for k in range(points)]
    at_points = every(dot(f, v) <= bound for v in M)
    return sym.hinted(dot(f, q) <= bound, given=[sym.in_hull(q, M), at_points])


@theorem
def bound_on_loss_vanishes() -> Any:
    """Beyond D b / epsilon rounds, D b / (b + t) is below epsilon."""
    b, t, D, epsilon = map(sym.unknowns, ("b", "t", "D", "epsilon"))
    return sym.hinted(
        D * b / (b + t) < epsilon, given=[b > 0, t >= 0, epsilon > 0, t * epsilon > D * b]
    )


@theorem(sizes=SHAPES)
def near_beliefs_lose_little(m: int, n: int) -> Any:
    """A move that loses at most epsilon at q loses at most epsilon + n R d at any r within d of q.

    R bounds its rivals' leads, and n is the number of opposing moves.
    """
    U, q, r = sym.unknowns("U", m, n), sym.unknowns("q", n), sym.unknowns("r", n)
    R, d, epsilon = map(sym.unknowns, ("R", "d", "epsilon"))
    leads = [lead(U, c, 0) for c in range(1, m)]
    return sym.hinted(
        every(dot(f, r) <= epsilon + n * R * d for f in leads),
        given=[
            sym.mixture(q),
            sym.mixture(r),
            every(abs(x) <= R for f in leads for x in f),
            every(dot(f, q) <= epsilon for f in leads),
            every(abs(x - y) <= d for x, y in zip(q, r)),
        ],
    )


@theorem(sizes=_LEARNERS)
def bad_reply_is_given_up(m: int, n: int, points: int) -> list[Any]:
    """A move a is playable after k repeats of j only if k (U_c - U_a) e_j <= (U_a - U_c)(b v + n).

    That is at some point v of the prior. So if c is better against j, then k is bounded.
    A size is own moves x opposing moves x points of the prior. One point is the PDM.
    """
    start, k = Player.unknown(m, n, points), sym.unknowns("k")
    later = Player(start.U, start.b, start.prior, [start.n[0] + k, *start.n[1:]])
    f = lead(start.U, 1, 0)
    bounded = some(k * f[0] <= -start.b * dot(f, v) - dot(f, start.n) for v in start.prior)
    return [
        sym.hinted(
            bounded,
            given=[*start.well_formed, k >= 0, later.can_play(rule, 0)],
            lemmas=_as_maximality(later, rule),
        )
        for rule in start.rules
    ]


@theorem(sizes=SHAPES, duality=False)
def best_support_makes_best_reply(m: int, n: int) -> Any:
    """A mixture is a best reply if each move that it uses is."""
    U, p, q = sym.unknowns("U", m, n), sym.unknowns("p", m), sym.unknowns("q", n)
    used = every((p[a] > 0) >> sym.best_reply(U, a, [q]) for a in range(m))
    return sym.hinted(
        sym.best_reply(U, p, [q]),
        given=[sym.mixture(p), sym.mixture(q), used],
        lemmas=weighted_leads(U, p, q),
    )
