"""The lecture's statements, for all real payoffs. A is the row player's, and the sum is zero."""

from collections.abc import Sequence
from typing import Any

from exactgame import symbolic as sym
from exactgame.symbolic.proving.sized import theorem

_GAMES = "2x2,2x3,3x2,3x3,4x4"
_EXPERTS = range(2, 5)


def _unknowns(m: int, n: int) -> tuple[Any, Any, Any]:
    return sym.unknowns("A", m, n), sym.unknowns("p", m), sym.unknowns("q", n)


def _dot(left: Sequence[Any], right: Sequence[Any]) -> Any:
    return sum(x * y for x, y in zip(left, right, strict=True))


def _earnings(A: Any, q: Sequence[Any]) -> list[Any]:
    """What each row earns against q."""
    return [_dot(row, q) for row in A.tolist()]


def _secures(A: Any, p: Sequence[Any], z: Any) -> Any:
    """(p, z) is feasible in the row player's program."""
    from sympy import And

    return And(sym.mixture(p), *(payoff >= z for payoff in _earnings(A.T, p)))


def _solves(A: Any, p: Sequence[Any], z: Any) -> Any:
    """(p, z) is optimal in the row player's program. The column player's is that of -A.T."""
    from sympy import Implies

    r, y = sym.unknowns("r", len(p)), sym.unknowns("y")
    return _secures(A, p, z) & sym.forall([r, y], Implies(_secures(A, r, y), y <= z))


@theorem(sizes=_GAMES)
def rescaling_keeps_solutions(m: int, n: int) -> Any:
    """In m x n games, equilibria stay for any positive factor, shift and sum of the payoffs."""
    A, p, q = _unknowns(m, n)
    factor, shift, total = map(sym.unknowns, ("factor", "shift", "total"))
    scaled = A.applyfunc(lambda x: factor * x + shift)
    rescaled = sym.Game(scaled, scaled.applyfunc(lambda x: total - x))
    solved = sym.equilibrium(sym.Game(A, -A), p, q)
    return sym.hinted(sym.equilibrium(rescaled, p, q), given=[solved, factor > 0])


@theorem(sizes=_GAMES)
def payoff_is_an_expectation(m: int, n: int) -> Any:
    """In m x n games, the weights p_i q_j are a mixture, and the sum may be taken either way."""
    from sympy import And, Eq

    A, p, q = _unknowns(m, n)
    weights = [x * y for x in p for y in q]
    means = _dot(p, _earnings(A, q)), _dot(q, _earnings(A.T, p))
    alike = [Eq(_dot(weights, list(A)), mean, evaluate=False) for mean in means]
    return sym.hinted(And(sym.mixture(weights), *alike), given=[sym.mixture(p), sym.mixture(q)])


@theorem(sizes=_GAMES, duality=False)
def going_first_is_no_better(m: int, n: int) -> Any:
    """In m x n games, min(pA) <= max(Aq)."""
    from sympy import Max, Min

    A, p, q = _unknowns(m, n)
    ordered = Min(*_earnings(A.T, p)) <= Max(*_earnings(A, q))
    return sym.hinted(ordered, given=[sym.mixture(p), sym.mixture(q)])


@theorem(sizes=_GAMES, duality=False)
def only_the_first_mover_must_mix(m: int, n: int) -> Any:
    """In m x n games, min(pA) <= pAq <= max(Aq); in some, a mixture secures more than any row."""
    from sympy import And, Max, Min, Or, Rational

    A, p, q = _unknowns(m, n)
    z, half = sym.unknowns("z"), Rational(1, 2)
    payoff, mixtures = sym.payoff(A, p, q), [sym.mixture(p), sym.mixture(q)]
    rows_fall_short = [Or(*(x < z for x in row)) for row in A.tolist()]
    pennies = [(i + j) % 2 for i in range(m) for j in range(n)]
    return [
        sym.hinted(payoff <= Max(*_earnings(A, q)), given=mixtures),
        sym.hinted(payoff >= Min(*_earnings(A.T, p)), given=mixtures),
        sym.hinted(
            sym.exists([A, p, z], And(_secures(A, p, z), *rows_fall_short)),
            witnesses=[[*pennies, half, half, *[0] * (m - 2), half]],
        ),
    ]


@theorem(sizes=_GAMES, duality=False)
def minimax_theorem(m: int, n: int) -> Any:
    """In m x n games, some p and q secure and concede one number against every mixture."""
    from sympy import And, Implies

    from exactgame.claims.catalogue.alternative import minimax

    A, p, q = _unknowns(m, n)
    r, s, v = sym.unknowns("r", m), sym.unknowns("s", n), sym.unknowns("v")
    first = sym.forall(s, Implies(sym.mixture(s), sym.payoff(A, p, s) >= v))
    second = sym.forall(r, Implies(sym.mixture(r), sym.payoff(A, r, q) <= v))
    saddle = And(sym.mixture(p), sym.mixture(q), first, second)
    return sym.hinted(sym.exists([p, q, v], saddle), lemmas=[minimax(A)])


@theorem(sizes=_GAMES, duality=False)
def programs_solve_the_game(m: int, n: int) -> Any:
    """In m x n games, both programs have optima, and every optimum is the game's value."""
    from sympy import And, Eq, Implies

    from exactgame.claims.catalogue.alternative import by_minimax
    from exactgame.prover.goals import Goal
    from exactgame.prover.theorems import Script
    from proofs_checks.theorems.formulas import Condition, ForAll, Some

    def compare_with_a_saddle_point(goal: Goal) -> None:
        [no_more] = goal.unfold(goal.the(Condition))
        denied = goal.the(Some)
        saddle, _ = goal.obtain(by_minimax(goal, [[x.name for x in row] for row in A.tolist()]))
        rows, columns, v = saddle[:m], saddle[m:-1], saddle[-1]
        goal.apply(no_more, rows)
        for case in goal.cases(denied):
            general, facts = case.the(ForAll, case.added), case.facts
            for terms in (saddle, [*rows, v], [*columns, ["*", "-1", v]]):
                if isinstance(general.formula, ForAll) and general.formula.count == len(terms):
                    facts = facts + case.apply(general, terms)
            case.finish(using=[fact for fact in facts if fact not in (general, no_more)])

    A, p, q = _unknowns(m, n)
    a, b, value = sym.unknowns("a"), sym.unknowns("b"), sym.value(A)
    row, column = _solves(A, p, a), _solves(-A.T, q, -b)
    solvable = sym.exists([p, q, a], And(row, _solves(-A.T, q, -a)))
    exact = Implies(row, Eq(a, value)), Implies(column, Eq(b, value))
    return sym.hinted(And(solvable, *exact), hints=[Script(compare_with_a_saddle_point)])


@theorem(sizes=_GAMES)
def solutions_are_the_equilibria(m: int, n: int) -> Any:
    """In m x n games, in both directions. One uses Theorem 3.1, as the lecture does."""
    A, p, q = _unknowns(m, n)
    optimal = [sym.optimal_strategy(A, p), sym.optimal_strategy(-A.T, q)]
    stable = sym.equilibrium(sym.Game(A, -A), p, q)
    return [sym.hinted(stable, given=optimal), *(sym.hinted(x, given=[stable]) for x in optimal)]


@theorem(sizes=_GAMES)
def relaxing_keeps_a_nonnegative_value(m: int, n: int) -> Any:
    """In m x n games, weights that sum to at most 1 secure at most the value."""
    from sympy import And

    A, p, _ = _unknowns(m, n)
    z, value = sym.unknowns("z"), sym.value(A)
    secured = And(*(x >= 0 for x in p), *(payoff >= z for payoff in _earnings(A.T, p)))
    return sym.hinted(z <= value, given=[value >= 0, sum(p) <= 1, secured])


@theorem(sizes=_GAMES, duality=False)
def best_row_earns_the_value(m: int, n: int) -> Any:
    """In m x n games, over T rounds whose mixed strategies add up to any weights c."""
    from sympy import And, Eq, Max

    A, c, T = sym.unknowns("A", m, n), sym.unknowns("c", n), sym.unknowns("T")
    given = [And(*(x >= 0 for x in c)), Eq(sum(c), T)]
    return sym.hinted(Max(*_earnings(A, c)) >= T * sym.value(A), given=given)


@theorem(sizes=_EXPERTS)
def linear_round(n: int) -> Any:
    """With n experts, weights stay positive and their sum is multiplied by 1 + eps E/g_max."""
    from sympy import And, Eq

    w, g = sym.unknowns("w", n), sym.unknowns("g", n)
    eps, g_max, E = map(sym.unknowns, ("eps", "g_max", "E"))
    updated = [weight * (1 + eps * gain / g_max) for weight, gain in zip(w, g)]
    given = [g_max > 0, eps > 0, And(*(x > 0 for x in w)), And(*(x >= 0 for x in g))]
    grown = Eq(sum(updated), sum(w) * (1 + eps * E / g_max))
    return [
        sym.hinted(grown, given=[*given, Eq(E * sum(w), _dot(w, g))]),
        *(sym.hinted(weight > 0, given=given) for weight in updated),
    ]


@theorem(sizes=_EXPERTS)
def shifted_round(n: int) -> Any:
    """With n experts, shifted gains lie in [0, g_max], and the expected gain shifts with them."""
    from sympy import And, Eq

    p, g = sym.unknowns("p", n), sym.unknowns("g", n)
    low, high = sym.unknowns("low"), sym.unknowns("high")
    shifted = [gain - low for gain in g]
    in_range = And(*((x >= 0) & (x <= high - low) for x in shifted))
    given = [sym.mixture(p), And(*((x >= low) & (x <= high) for x in g))]
    return sym.hinted(in_range & Eq(_dot(p, shifted), _dot(p, g) - low), given=given)


@theorem
def regret_bounds_the_mean_gain() -> Any:
    """The regret bound and G >= T v give the bound on E/T. The cost is g_max ln(n) / eps."""
    E, G, T, v, eps, cost = map(sym.unknowns, ("E", "G", "T", "v", "eps", "cost"))
    bound = G * (1 - eps / 2) - cost <= E
    given = [T * v <= G, bound, T > 0, eps > 0, E >= 0, v >= 0, cost >= 0]
    return sym.hinted(v * (1 - eps / 2) - cost / T <= E / T, given=given, splits=[eps <= 2])
