"""Proofs about one decision, for all real payoffs U and all points that span M."""

from functools import partial
from itertools import product
from typing import Any

from exactgame import symbolic as sym
from exactgame.prover.theorems import Script
from exactgame.symbolic.proving.sized import theorem

GAMES = (*product((2, 3), repeat=2), (4, 4))
# Three points cover two, since they may coincide.
HULLS = ((2, 2, 2), (3, 3, 2), *((*game, 3) for game in GAMES))


def decision(m: int, n: int, k: int) -> tuple[Any, Any, list[Any]]:
    """Payoffs U, a strategy p, and the points of M."""
    return sym.unknowns("U", m, n), sym.unknowns("p", m), [sym.unknowns(x, n) for x in "uvw"[:k]]


def mixed(weights: Any, rows: Any) -> list[Any]:
    return [sum(w * x for w, x in zip(weights, column)) for column in zip(*rows)]


def _best_of_greatest_sum(U: Any, q: Any, a: int) -> Any:
    from sympy import And

    leads = [sym.payoff(U, a, q) - sym.payoff(U, b, q) for b in range(U.rows)]
    sums = [sum(row) for row in U.tolist()]
    return And(*((lead >= 0) & ((lead > 0) | (sums[a] >= s)) for lead, s in zip(leads, sums)))


def _some_row(U: Any, M: list[Any], condition: Any) -> Any:
    """Some row meets the condition, since a best row at a point of M with the greatest sum does."""
    from sympy import Or

    from exactgame.claims.catalogue.qdc_decisions.scripts import tables, take_first_row

    rows = {condition(a): a for a in range(U.rows)}
    script = Script(partial(take_first_row, *tables(U, M), [rows[x] for x in Or(*rows).args]))
    return sym.hinted(Or(*rows), given=map(sym.mixture, M), hints=[script])


def _admissible_reply(U: Any, M: list[Any], a: Any) -> Any:
    return sym.admissible(U, a) & sym.best_reply(U, a, M)


@theorem(sizes=GAMES, duality=False)
def belief_has_admissible_reply(m: int, n: int) -> Any:
    """Some row is an admissible best reply to a belief. Any best row of greatest sum is."""
    from exactgame.claims.catalogue.qdc_decisions.scripts import tables, take_given_row

    U, _, [q] = decision(m, n, 1)
    each_is_one = (
        sym.hinted(
            _admissible_reply(U, [q], a),
            given=[sym.mixture(q), _best_of_greatest_sum(U, q, a)],
            hints=[Script(partial(take_given_row, *tables(U, [q]), a))],
        )
        for a in range(m)
    )
    return [_some_row(U, [q], partial(_admissible_reply, U, [q])), *each_is_one]


@theorem(sizes=HULLS, duality=False)
def set_has_admissible_reply(m: int, n: int, k: int) -> Any:
    """Some row is an admissible best reply to a belief in M.

    A size is rows x columns x points, which may coincide.
    """
    U, _, M = decision(m, n, k)
    return _some_row(U, M, partial(_admissible_reply, U, M))


@theorem(sizes=HULLS, duality=False)
def some_row_is_maximal(m: int, n: int, k: int) -> Any:
    """Some row is admissible, and no mixture earns more throughout M.

    A size is rows x columns x points, which may coincide.
    """
    U, _, M = decision(m, n, k)
    return _some_row(U, M, lambda a: sym.maximal(U, a, M))


@theorem(sizes=GAMES, duality=False)
def replies_mix_best_rows(m: int, n: int) -> Any:
    """The best replies to a belief are the face of the simplex that its best rows span."""
    from sympy import And, Eq

    U, p, M = decision(m, n, 1)
    r, t = sym.unknowns("r", m), sym.unknowns("t")
    best = partial(sym.best_reply, U, M=M)
    uses_best_rows = And(*(Eq(p[a], 0) | best(a) for a in range(m)))
    return [
        sym.hinted(uses_best_rows, given=[best(p)]),
        sym.hinted(best(p), given=[sym.mixture(p), uses_best_rows]),
        sym.hinted(best(mixed([t, 1 - t], [p, r])), given=[best(p), best(r), t >= 0, t <= 1]),
    ]


@theorem(sizes=GAMES, duality=False)
def reply_to_positive_mean_is_bayes(m: int, n: int) -> Any:
    """A best reply to a positive belief is a Bayes strategy, and so admissible."""
    from sympy import And

    U, p, [q] = decision(m, n, 1)
    positive = And(*(x > 0 for x in q))
    return sym.hinted(sym.maximal(U, p, [q]), given=[positive, sym.best_reply(U, p, [q])])


def _bayes(U: Any, p: Any, weights: Any, beliefs: list[Any]) -> Any:
    """p is admissible, and no mixture's payoff has a greater prevision under the lottery."""
    r = sym.unknowns("r", U.rows)
    lead = sum(w * (sym.payoff(U, p, q) - sym.payoff(U, r, q)) for w, q in zip(weights, beliefs))
    return sym.admissible(U, p) & sym.forall(r, sym.mixture(r) >> (lead >= 0))


def _bayes_exactly_if(U: Any, bayes: Any, condition: Any, given: list[Any]) -> Any:
    from exactgame.claims.catalogue.qdc_decisions.scripts import try_pure_rivals

    script = Script(partial(try_pure_rivals, U.rows))
    return [
        sym.hinted(condition, given=[*given, bayes], hints=[script]),
        sym.hinted(bayes, given=[*given, condition]),
    ]


@theorem(sizes=HULLS, duality=False)
def bayes_is_admissible_reply_to_mean(m: int, n: int, k: int) -> Any:
    """Under a lottery over beliefs, the Bayes strategies are the admissible replies to its mean.

    A size is rows x columns x points, which may coincide.
    """
    U, p, M = decision(m, n, k)
    chances = sym.unknowns("c", k)
    bayes, reply = _bayes(U, p, chances, M), _admissible_reply(U, [mixed(chances, M)], p)
    return _bayes_exactly_if(U, bayes, reply, [*map(sym.mixture, [chances, *M])])


@theorem(sizes=GAMES, duality=False)
def maximal_is_bayes_at_one_mean(m: int, n: int) -> Any:
    """Under a linear prevision, given by its mean, maximal and Bayes strategies are the same."""
    U, p, [q] = decision(m, n, 1)
    return _bayes_exactly_if(U, _bayes(U, p, [1], [q]), sym.maximal(U, p, [q]), [sym.mixture(q)])


@theorem(sizes=GAMES[:-1])
def support_inherits_admissibility(m: int, n: int) -> Any:
    """A mixture that uses only rows that an admissible strategy uses is admissible."""
    from sympy import And

    U, p, _ = decision(m, n, 0)
    r = sym.unknowns("r", m)
    within = And(*((x > 0) | (y <= 0) for x, y in zip(p, r)))
    return sym.hinted(sym.admissible(U, r), given=[sym.admissible(U, p), sym.mixture(r), within])


def _admissible_optimum(U: Any, p: Any, optimal: Any, M: list[Any]) -> Any:
    """Some admissible p is optimal over the points of M or, without any, over the columns."""
    from exactgame.claims.catalogue.qdc_decisions.improving import improve_a_maximin_strategy
    from exactgame.claims.catalogue.qdc_decisions.scripts import tables

    script = Script(partial(improve_a_maximin_strategy, *tables(U, M)))
    one_exists = sym.exists(p, sym.admissible(U, p) & optimal)
    return sym.hinted(one_exists, given=map(sym.mixture, M), hints=[script])


@theorem(sizes=HULLS[:-1], duality=False)
def some_maximin_is_admissible(m: int, n: int, k: int) -> Any:
    """Some strategy is admissible, and no mixture has a greater least payoff over M.

    A size is rows x columns x points, which may coincide.
    """
    U, p, M = decision(m, n, k)
    return _admissible_optimum(U, p, sym.maximin(U, p, M), M)


@theorem(sizes=GAMES[:-1], duality=False)
def some_optimal_strategy_is_admissible(m: int, n: int) -> Any:
    """Some strategy is admissible, and no mixture guarantees more."""
    U, p, _ = decision(m, n, 0)
    return _admissible_optimum(U, p, sym.optimal_strategy(U, p), [])


@theorem(sizes=HULLS, duality=False)
def admissible_maximin_is_maximal(m: int, n: int, k: int) -> Any:
    """Maximin strategies are those of greatest lower prevision. Admissible ones are maximal.

    A size is rows x columns x points, which may coincide.
    """
    from exactgame.claims.catalogue.qdc_decisions import scripts

    U, p, M = decision(m, n, k)
    maximin, (_, T) = sym.maximin(U, p, M), scripts.tables(U, M)
    greatest = sym.lower_prevision(mixed(p, U.tolist()), M) >= sym.maximin_value(U, M)
    parts: list[tuple[Any, Any, Any]] = [
        (
            [sym.admissible(U, p), maximin],
            sym.maximal(U, p, M),
            partial(scripts.compare_least_payoffs, T),
        ),
        ([maximin], greatest, partial(scripts.compare_with_optimum, T)),
        ([*map(sym.mixture, [p, *M]), greatest], maximin, scripts.cap_rivals_by_value),
    ]
    return [sym.hinted(then, given=given, hints=[Script(steps)]) for given, then, steps in parts]


@theorem(sizes=HULLS, duality=False)
def one_belief_serves_every_maximin(m: int, n: int, k: int) -> Any:
    """There is a belief in M to which every M-maximin strategy is a best reply.

    A size is rows x columns x points, which may coincide.
    """
    from exactgame.claims.catalogue.qdc_decisions.scripts import tables, take_worst_belief

    U, p, M = decision(m, n, k)
    c = sym.unknowns("c", k)
    serves = sym.forall(p, sym.maximin(U, p, M) >> sym.best_reply(U, p, [mixed(c, M)]))
    script = Script(partial(take_worst_belief, tables(U, M)[1]))
    return sym.hinted(
        sym.exists(c, sym.mixture(c) & serves), given=map(sym.mixture, M), hints=[script]
    )


def _maximal_exactly_if(U: Any, p: Any, M: list[Any], necessary: Any, sufficient: list[Any]) -> Any:
    from exactgame.claims.catalogue.qdc_decisions import scripts

    maximal = sym.maximal(U, p, M)
    separate = partial(scripts.take_favouring_belief, scripts.tables(U, M)[1], scripts.names(p))
    return [
        sym.hinted(necessary, given=[maximal], hints=[Script(separate)]),
        sym.hinted(maximal, given=sufficient, hints=[Script(scripts.weigh_rivals)]),
    ]


@theorem(sizes=HULLS, duality=False)
def maximal_is_admissible_reply_to_set(m: int, n: int, k: int) -> Any:
    """The maximal strategies are the admissible best replies to beliefs in M.

    A size is rows x columns x points, which may coincide.
    """
    U, p, M = decision(m, n, k)
    parts = [sym.admissible(U, p), sym.best_reply(U, p, M)]
    return _maximal_exactly_if(U, p, M, _admissible_reply(U, M, p), parts)


@theorem(sizes=HULLS, duality=False)
def maximal_is_bayes_at_some_mean(m: int, n: int, k: int) -> Any:
    """The maximal strategies are those that are Bayes strategies for some mean in M.

    A size is rows x columns x points, which may coincide.
    """
    U, p, M = decision(m, n, k)
    c = sym.unknowns("c", k)
    bayes = sym.maximal(U, p, [mixed(c, M)])
    somewhere = sym.exists(c, sym.mixture(c) & bayes)
    return _maximal_exactly_if(U, p, M, somewhere, [bayes, *map(sym.mixture, [c, *M])])
