"""The symbolic statements of the refuted claims, which the checker evaluates at a counterexample.

Each takes unknowns in place of the instance's numbers, and states its own premises. SymPy is
imported late, since listing the catalogue does not need it.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import ceil, factorial, log
from typing import Any

from exactgame import symbolic as sym
from exactgame.learning.histories.history import History
from exactgame.learning.rules.general import GeneralLearner
from exactgame.verdicts.instances import Instance

Moves = tuple[int, int]


def _dot(first: Any, second: Any) -> Any:
    return sum(x * y for x, y in zip(first, second, strict=True))


def _blend(p: Any, r: Any, weight: Any) -> list[Any]:
    return [weight * x + (1 - weight) * y for x, y in zip(p, r)]


def argmax_is_bayes(U: Any, q: Any, p: Any) -> Any:
    return sym.hinted(sym.maximal(U, p, [q]), given=[sym.best_reply(U, p, [q])])


def pure_rivals_suffice(U: Any, M: Any) -> Any:
    import sympy

    rows = U.tolist()

    def unbeaten(own: Any) -> Iterator[Any]:
        return (sympy.Or(*(_dot(rival, v) <= _dot(own, v) for v in M)) for rival in rows)

    each = (
        sympy.Implies(sympy.And(sym.admissible(U, a), *unbeaten(own)), sym.maximal(U, a, M))
        for a, own in enumerate(rows)
    )
    return sym.hinted(sympy.And(*each), given=list(map(sym.mixture, M)))


def replies_are_convex(U: Any, M: Any, p: Any, r: Any, weight: Any) -> Any:
    given = [sym.best_reply(U, p, M), sym.best_reply(U, r, M), weight >= 0, weight <= 1]
    return sym.hinted(sym.best_reply(U, _blend(p, r, weight), M), given=given)


def admissible_is_convex(U: Any, p: Any, r: Any, weight: Any) -> Any:
    given = [sym.admissible(U, p), sym.admissible(U, r), weight >= 0, weight <= 1]
    return sym.hinted(sym.admissible(U, _blend(p, r, weight)), given=given)


def two_strict_equilibria(strictly_competitive: bool) -> Any:
    """Some 2x2 game has two. If it is competitive, what one prefers the other likes less."""
    import sympy

    G, cells = sym.game(2, 2), list(product(range(2), repeat=2))
    opposed = [
        sympy.Equivalent(G.A[s] > G.A[t], G.B[s] < G.B[t]) for s in cells for t in cells if s != t
    ]
    two = (
        sym.strict_equilibrium(G, s) & sym.strict_equilibrium(G, t)
        for s, t in combinations(cells, 2)
    )
    return sym.exists([G.A, G.B], sympy.And(sympy.Or(*two), *opposed * strictly_competitive))


def fixed_beliefs_lose_nothing(game: Any, beliefs: Any) -> Any:
    import sympy

    best_throughout = (
        sympy.And(*(sym.best_reply(game.A, move, [belief]) for belief in beliefs))
        for move in range(game.shape[0])
    )
    return sym.hinted(sympy.Or(*best_throughout), given=list(map(sym.mixture, beliefs)))


def _both(condition: Any, game: Any, learners: Any, past: list[Moves], profile: Moves) -> Any:
    """The condition on each player's move, after the past."""
    import sympy

    parts = []
    for side, (player, learner) in enumerate(zip(("row", "column"), learners)):
        seen = [moves[1 - side] for moves in past]
        if isinstance(learner, GeneralLearner):  # it decides as if its beliefs were a prior
            beliefs = learner.assess(seen).points
            learner, seen = sym.Learner(1, beliefs, learner.rule, learner.admissible), []
        counts = [seen.count(move) for move in range(game.shape[1 - side])]
        parts.append(condition(game.own_payoffs(player), learner, counts, profile[side]))
    return sympy.And(*parts)


def _kept(game: Any, learners: Any, history: History, profile: Moves, *conditions: Any) -> Any:
    """After a history that can be played, a strict equilibrium is forced in the next rounds."""
    import sympy

    if not all(isinstance(learner, sym.Learner | GeneralLearner) for learner in learners):
        return None
    past = _rounds(history)
    given = [
        sym.strict_equilibrium(game, profile),
        *(_both(sym.playable, game, learners, past[:t], moves) for t, moves in enumerate(past)),
        *(_both(condition, game, learners, past, profile) for condition in conditions),
    ]
    forced = (
        _both(sym.forced, game, learners, past + [profile] * repeats, profile)
        for repeats in (0, 1, 2, 1000)
    )
    return sym.hinted(sympy.And(*forced), given=given)


def _rounds(history: History) -> list[Any]:
    return [profile for profile, rounds in history.runs for _ in range(rounds)]


def strict_equilibrium_is_kept(game: Any, row: Any, column: Any, history: History) -> Any:
    return _kept(game, (row, column), history, _rounds(history)[-1])


def selected_equilibrium_is_kept(game: Any, row: Any, column: Any, history: History) -> Any:
    """Each prior also gives every move some chance."""
    if not all(isinstance(learner, sym.Learner) for learner in (row, column)):
        return None
    possible = [sum(chances) > 0 for learner in (row, column) for chances in zip(*learner.prior)]
    return sym.hinted(strict_equilibrium_is_kept(game, row, column, history), given=possible)


def selected_equilibrium_is_left(game: Any, row: Any, column: Any, history: History) -> Any:
    """The denial, as a claim of existence."""
    kept = selected_equilibrium_is_kept(game, row, column, history)
    return None if kept is None else sym.hinted(~kept.statement, given=kept.given)


def forced_equilibrium_is_kept(
    game: Any, row: Any, column: Any, history: History, profile: Moves
) -> Any:
    return _kept(game, (row, column), history, profile, sym.forced)


def maximin_equilibrium_is_kept(
    game: Any, row: Any, column: Any, history: History, profile: Moves
) -> Any:
    return _kept(game, (row, column), history, profile, sym.optimal_mixture)


def rescaling_keeps_solutions(
    U: Any, factor: Any, shift: Any, total: Any, instance: Instance
) -> Any:
    """Of the solution that `minimax` finds. The premise says that it is one."""
    import sympy

    from exactgame.games.game import Game
    from exactgame.games.zero_sum.minimax import minimax

    solution, ones = minimax(Game(instance["U"])), sympy.ones(*U.shape)
    p, q, A = solution.row, solution.column, factor * U + shift * ones
    kept = sym.equilibrium(sym.Game(A, total * ones - A), p, q)
    return sym.hinted(kept, given=[sym.equilibrium(sym.Game(U), p, q)])


def relaxing_changes_nothing(U: Any) -> Any:
    """Weights that sum to at most 1 are a mixture of the rows and of a row of zeros."""
    import sympy

    return sympy.Eq(sym.value(U.col_join(sympy.zeros(1, U.cols))), sym.value(U))


def _weighted_majority(
    gains: Any, divisors: Any, epsilon: Any, exponents: Sequence[Sequence[Fraction]]
) -> tuple[Any, list[Any]] | None:
    """The expected gain, and the premises that each gain over its divisor is its exponent.

    None unless the exponents that matter are whole, for other powers are irrational.
    """
    import sympy

    if len(gains[0]) == 1:
        return sum(row[0] for row in gains), [epsilon > 0]
    weights, earned, given = [sympy.S.One] * len(gains[0]), 0, [epsilon > 0]
    for row, divisor, powers in zip(gains[:-1], divisors, exponents):
        if any(power.denominator != 1 for power in powers):
            return None
        earned += _dot(weights, row) / sum(weights)
        weights = [weight * (1 + epsilon) ** int(k) for weight, k in zip(weights, powers)]
        given += [divisor > 0, *(sympy.Eq(g, int(k) * divisor) for g, k in zip(row, powers))]
    return earned + _dot(weights, gains[-1]) / sum(weights), given


def _above_logarithm(n: int) -> tuple[Any, Any]:
    """A number L, and the premise that puts it above ln(n): the series of exp(L) passes n."""
    import sympy

    L = sympy.Rational(ceil(log(n) * 1000 + 0.1) if n > 1 else 0, 1000)
    series = (
        sympy.Mul(sympy.Rational(1, factorial(k)), sympy.Pow(L, k, evaluate=False), evaluate=False)
        for k in range(1, 8 + 4 * ceil(L))
    )
    return L, sympy.Ge(sympy.Add(1, *series, evaluate=False), n, evaluate=False)


def _regret_bound(gains: Any, epsilon: Any, g_max: Any, run: Any, premises: list[Any]) -> Any:
    """The bound with a little more than ln(n). It is weaker, so the printed one fails with it."""
    import sympy

    if run is None:
        return None
    (earned, given), (L, above) = run, _above_logarithm(len(gains[0]))
    best = sympy.Max(*map(sum, zip(*gains)), evaluate=False)
    bound = sympy.Ge(earned, best * (1 - epsilon / 2) - g_max * L / epsilon, evaluate=False)
    return sym.hinted(bound, given=[*premises, *given, *[above] * bool(L)])


def bound_as_printed(gains: Any, epsilon: Any, g_max: Any, instance: Instance) -> Any:
    exponents = [[Fraction(g, sum(row) or 1) for g in row] for row in instance["gains"]]
    run = _weighted_majority(gains, map(sum, gains), epsilon, exponents)
    within = [(g >= 0) & (g <= g_max) for row in gains for g in row]
    return _regret_bound(gains, epsilon, g_max, run, within)


def _greatest_size(rows: Any) -> Any:
    import sympy

    return sympy.Max(*(abs(g) for row in rows for g in row), evaluate=False)


def bound_for_either_sign(gains: Any, epsilon: Any, instance: Instance) -> Any:
    if not (most := max(abs(g) for row in instance["gains"] for g in row)):
        return None
    exponents = [[Fraction(g, most) for g in row] for row in instance["gains"]]
    g_max = _greatest_size(gains)
    run = _weighted_majority(gains, [g_max] * len(gains), epsilon, exponents)
    return _regret_bound(gains, epsilon, g_max, run, [])


def cycle_reaches_the_value(U: Any, columns: Any, epsilon: Any, instance: Instance) -> Any:
    """Over a cycle in which every row gains alike, so that the weights are equal again."""
    import sympy

    most = max(map(max, instance["U"])) or 1
    exponents = [[_dot(row, q) / most for row in instance["U"]] for q in instance["columns"]]
    gains, g_max = [[_dot(row, q) for row in U.tolist()] for q in columns], _greatest_size([U])
    if (run := _weighted_majority(gains, [g_max] * len(gains), epsilon, exponents)) is None:
        return None
    (earned, given), (first, *others) = run, map(sum, zip(*gains))
    given += [*map(sym.mixture, columns), *(sympy.Eq(first, other) for other in others)]
    return sym.hinted(earned >= len(columns) * sym.value(U), given=given)
