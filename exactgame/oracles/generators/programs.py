"""Linear programs in `linprog`'s terms, solved with no floating-point hint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from operator import mul

from exactgame.certificates import Json
from exactgame.lp.program import Bound, Program
from exactgame.lp.results import Optimal
from exactgame.lp.solve import solve_lp
from exactgame.numbers import numeral, numerals, rational
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import Payoff, PayoffRows, entries, table_json


@dataclass
class _Draft:
    """Minimise c x with A x = b in the first `equalities` rows, and A x <= b in the rest."""

    c: list[Payoff]
    A: PayoffRows
    b: list[Payoff]
    equalities: int
    bounds: list[tuple[int | None, int | None]]

    def add(self, row: list[Payoff], limit: Payoff) -> None:
        self.A.append(row)
        self.b.append(limit)


def _product(left: Sequence[Payoff], right: Sequence[Payoff]) -> Payoff:
    total: Payoff = sum(map(mul, left, right))
    return total


def pose_lp(request: Request, draws: CaseRandom) -> tuple[Json, Program]:
    m, n = request.shape(draws)
    if request.difficulty in ("random", "infeasible", "unbounded"):
        draft = _with_status(request, draws, m, n)
    else:
        draft = _with_optimum(request, draws, m, n)
    split, across = draft.equalities, draws.order(n)
    down = [split + i for i in draws.order(m - split)] + list(range(split))
    A, b = [[draft.A[i][j] for j in across] for i in down], [draft.b[i] for i in down]
    c, bounds = [draft.c[j] for j in across], [draft.bounds[j] for j in across]
    inequalities = m - split
    given = {
        "c": numerals(c),
        "A_ub": table_json(A[:inequalities]),
        "b_ub": numerals(b[:inequalities]),
        "A_eq": table_json(A[inequalities:]),
        "b_eq": numerals(b[inequalities:]),
        "bounds": [[None if end is None else numeral(end) for end in ends] for ends in bounds],
    }
    rows = [{j: entry for j, entry in enumerate(row) if entry} for row in A]
    floors: list[Bound] = [*[None] * inequalities, *b[inequalities:]]
    return given, Program(c, rows, floors, b, [low for low, _ in bounds], [up for _, up in bounds])


def _with_status(request: Request, draws: CaseRandom, m: int, n: int) -> _Draft:
    """A feasible program, then spoilt as asked; a random one is spoilt one time in five."""
    status = request.difficulty
    if status == "random":
        status = draws.choice(["infeasible" if m > 1 else "", "unbounded", *[""] * 8])
    A = entries(request, draws, m - (status == "infeasible"), n)
    x, c = draws.integers(n, 0, 3), entries(request, draws, 1, n)[0]
    bounds = [draws.choice([(0, None), (0, None), (0, 5), (-2, 4), (None, 3)]) for _ in range(n)]
    equalities = draws.integer(0, min(len(A), n) // 2)
    if status == "unbounded":
        ray = [1, *draws.integers(n - 1, 0, 2)]
        bounds = [(low, None if step else high) for (low, high), step in zip(bounds, ray)]
        for i, row in enumerate(A):
            row[0] -= _product(row, ray) + (0 if i < equalities else draws.integer(0, 3))
        c[0] -= _product(c, ray) + draws.integer(1, 3)
    b = [_product(row, x) + (i >= equalities) * draws.integer(0, 9) for i, row in enumerate(A)]
    draft = _Draft(c, A, b, equalities, bounds)
    if status == "infeasible":
        weights = [1, *draws.integers(len(A) - 1, 0, 2)]
        # The rows that are combined bind at x, so the shortfall is all that x misses by.
        b[:] = [_product(row, x) if w else limit for row, limit, w in zip(A, b, weights)]
        shortfall = 1 if request.bits is None else request.gap
        draft.add([-_product(weights, a) for a in zip(*A)], -_product(weights, b) - shortfall)
    return draft


def _with_optimum(request: Request, draws: CaseRandom, m: int, n: int) -> _Draft:
    """The first k rows bind at x, and all but the first k variables rest at a bound.

    The costs combine these constraints with multipliers of the right signs, so x is optimal.
    """
    difficulty, extra = request.difficulty, request.value is not None
    m, n = m - request.spare - extra, n - extra
    k = request.support[0] if request.support else draws.integer(request.least_support, min(m, n))
    A, x = entries(request, draws, m, n), [*draws.integers(k, 1, 4), *[0] * (n - k)]
    equalities = draws.integer(0, k // 2)
    bounds = [draws.choice([(0, None), (0, None), (-1, 6), (None, None)]) for _ in range(k)]
    bounds += [draws.choice([(0, None), (0, None), (0, 3), (None, 0)]) for _ in range(n - k)]
    b = [_product(row, x) + (i >= k) * draws.integer(1, 9) for i, row in enumerate(A)]
    duals = [*draws.integers(k, -3, -1), *[0] * (m - k)]
    reduced: list[Payoff] = [0] * k
    reduced += [draws.integer(1, 5) * (-1 if low is None else 1) for low, _ in bounds[k:]]
    if difficulty == "face":
        duals[k - 1] = 0
    elif difficulty == "near_ties":
        reduced[-1] *= request.gap
    c = [_product(duals, column) + cost for column, cost in zip(zip(*A), reduced)]
    draft = _Draft(c, A, b, equalities, bounds)

    if difficulty in ("duplicates", "near_ties"):
        draft.add(A[k - 1].copy(), b[k - 1] + (request.gap if difficulty == "near_ties" else 0))
    elif difficulty == "dominated":
        draft.add([u + w for u, w in zip(A[k - 1], A[-1])], b[k - 1] + b[-1] + 1)
    elif difficulty == "ties":
        (row,) = entries(request, draws, 1, n)
        draft.add(row, _product(row, x))
    if request.value is not None:
        _raise_objective(draft, draws, request.value - _product(c, x))
    return draft


def _raise_objective(draft: _Draft, draws: CaseRandom, amount: Fraction) -> None:
    """Add a free variable t = g x + amount, and cost it in place of g x."""
    g, (numerator, denominator) = draws.integers(len(draft.c), -2, 2), amount.as_integer_ratio()
    draft.c = [*(cost - share for cost, share in zip(draft.c, g)), 1]
    equation: list[Payoff] = [*(-denominator * share for share in g), denominator]
    draft.A = [equation, *([*row, 0] for row in draft.A)]
    draft.b.insert(0, numerator)
    draft.equalities += 1
    draft.bounds.append((None, None))


def answer_lp(given: Json, program: Program) -> tuple[Json, Json]:
    outcome = solve_lp(program, start="cold")
    expected: Json = {"status": outcome.status, "objective": None, "unique": None, "x": None}
    if isinstance(outcome, Optimal):
        expected["objective"], expected["x"] = numeral(outcome.objective), numerals(outcome.x)
        expected["unique"] = _is_unique(outcome)
    return expected, outcome.certificate


def _is_unique(optimum: Optimal) -> bool:
    """Whether no optimal point differs from this one in a variable that is not basic.

    The variables are the columns and then the rows. Those outside the basis determine the rest,
    and one with a multiplier is at its bound in every optimum.
    """
    program, basic = optimum.program, set(optimum.basis.basic)
    n = len(program.objective)
    lower, upper = [*program.lower, *program.row_lower], [*program.upper, *program.row_upper]
    multipliers = optimum.reduced_costs + optimum.duals
    fixed = {v for v, low in enumerate(lower) if low is not None and low == upper[v]}
    loose = [v for v, y in enumerate(multipliers) if not (y or v in basic or v in fixed)]
    if not loose:
        return True
    forms = [{j: Fraction(1)} for j in range(n)]
    forms += ({j: rational(entry) for j, entry in row.items()} for row in program.rows)
    levels = [sum((a * optimum.x[j] for j, a in form.items()), Fraction(0)) for form in forms]
    for v, multiplier in enumerate(multipliers):
        if multiplier:
            lower[v] = upper[v] = levels[v]
    face = replace(
        program, lower=lower[:n], upper=upper[:n], row_lower=lower[n:], row_upper=upper[n:]
    )

    for v, maximise in product(loose, (True, False)):
        objective = tuple(forms[v].get(j, Fraction(0)) for j in range(n))
        moved = replace(face, objective=objective, maximise=maximise)
        if solve_lp(moved, start="cold").objective != levels[v]:
            return False
    return True
