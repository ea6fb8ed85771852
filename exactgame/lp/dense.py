"""Dense linear programs in integers, with little overhead on small ones."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from exactgame.lp.simplex import improve
from exactgame.lp.tableau import Tableau
from exactgame.numbers import scaled

# A tableau's work is about cells * pivots. Past this (18x18), a hint from HiGHS pays.
TABLEAU_WORK = 6000


class Optimum(NamedTuple):
    """Numerators over one positive denominator. The dual is at least 0 on inequality rows."""

    value: int
    primal: list[int]
    dual: list[int]
    denominator: int


Outcome = Optimum | Literal["infeasible", "unbounded"]


def maximize(
    c: Sequence[int], A: Sequence[Sequence[int]], b: Sequence[int], equalities: int = 0
) -> Outcome:
    """Maximise c x over x >= 0, with A x = b in the first `equalities` rows and A x <= b after.

    >>> maximize([1, 1], [[2, 1], [1, 2]], [1, 1])
    Optimum(value=2, primal=[1, 1], dual=[1, 1], denominator=3)
    """
    m, n = len(A), len(c)
    if m * n * min(m, n) > TABLEAU_WORK:
        return _maximize_from_hint(c, A, b, equalities)
    rows = [[*row, bound] for row, bound in zip(A, b)]
    rows.append([-gain for gain in c] + [0])
    tableau = Tableau(rows, equalities)
    if improve(tableau) is not None:
        return "unbounded"
    if not tableau.feasible:
        return "infeasible"
    return Optimum(tableau.rows[-1][-1], *tableau.solution(), tableau.denominator)


def _maximize_from_hint(
    c: Sequence[int], A: Sequence[Sequence[int]], b: Sequence[int], equalities: int
) -> Outcome:
    from exactgame.lp.results import Infeasible, Optimal
    from exactgame.lp.solve import solve_inequalities

    outcome = solve_inequalities(c, A, b, equalities)
    if not isinstance(outcome, Optimal):
        return "infeasible" if isinstance(outcome, Infeasible) else "unbounded"
    (value, *rest), denominator = scaled([outcome.objective, *outcome.x, *outcome.duals])
    return Optimum(value, rest[: len(c)], rest[len(c) :], denominator)
