"""Dense linear programs in integers, with little overhead on small ones."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Literal, NamedTuple

from exactgame.lp.simplex.pivoting import improve
from exactgame.lp.simplex.tableau import Tableau
from exactgame.matrix_input import Rows
from exactgame.numbers import scaled

# A tableau's work is about cells * pivots. A hint from HiGHS costs as much as this (16x16), and
# as so many pivots more, since it too handles every cell.
TABLEAU_WORK, HINT_PIVOTS = 3000, 6
# A tableau is given up once it has taken this many times the pivots that it could afford.
OVERRUN = 3
# Entries of this many bits make a pivot twice as dear as short ones do.
LONG_BITS = 32
# Up to this many cells, choosing a route would cost more than it could save.
FEW_CELLS = 100


class Optimum(NamedTuple):
    """Numerators over one positive denominator. The dual is at least 0 on inequality rows."""

    value: int
    primal: list[int]
    dual: list[int]
    denominator: int


DenseOutcome = Optimum | Literal["infeasible", "unbounded"]


def maximize(c: Sequence[int], A: Rows, b: Sequence[int], equalities: int = 0) -> DenseOutcome:
    """Maximise c x over x >= 0, with A x = b in the first `equalities` rows and A x <= b after.

    >>> maximize([1, 1], [[2, 1], [1, 2]], [1, 1])
    Optimum(value=2, primal=[1, 1], dual=[1, 1], denominator=3)
    """
    m, n = len(A), len(c)
    if m * n <= FEW_CELLS:
        return _maximize_on(Tableau(_equations(c, A, b), equalities))
    bits = max(map(abs, chain(*A[:2], *A[-2:]))).bit_length()
    affordable = (TABLEAU_WORK // (m * n) + HINT_PIVOTS) // (1 + bits // LONG_BITS)
    if min(m, n) <= affordable:
        # Most programs take about min(m, n) pivots, but a degenerate one may take far more.
        with suppress(_TooManyPivots):
            return _maximize_on(_Rationed(_equations(c, A, b), equalities, OVERRUN * affordable))
    return _maximize_from_hint(c, A, b, equalities)


class _TooManyPivots(Exception):
    pass


class _Rationed(Tableau):
    """A tableau that gives up after so many pivots."""

    def __init__(self, rows: list[list[int]], equalities: int, pivots: int) -> None:
        super().__init__(rows, equalities)
        self.pivots_left = pivots

    def pivot(self, entering: int, leaving: int) -> None:
        if not self.pivots_left:
            raise _TooManyPivots
        self.pivots_left -= 1
        super().pivot(entering, leaving)


def _equations(c: Sequence[int], A: Rows, b: Sequence[int]) -> list[list[int]]:
    rows = [[*row, bound] for row, bound in zip(A, b)]
    rows.append([-gain for gain in c] + [0])
    return rows


def _maximize_on(tableau: Tableau) -> DenseOutcome:
    if improve(tableau) is not None:
        return "unbounded"
    if not tableau.feasible:
        return "infeasible"
    return Optimum(tableau.rows[-1][-1], *tableau.solution(), tableau.denominator)


def _maximize_from_hint(
    c: Sequence[int], A: Rows, b: Sequence[int], equalities: int
) -> DenseOutcome:
    from exactgame.lp.program import inequality_program
    from exactgame.lp.results import Infeasible, Optimal
    from exactgame.lp.simplex.sparse import solve_sparse

    outcome = solve_sparse(inequality_program(c, A, b, equalities), None, hints=True)
    if not isinstance(outcome, Optimal):
        return "infeasible" if isinstance(outcome, Infeasible) else "unbounded"
    (value, *rest), denominator = scaled([outcome.objective, *outcome.x, *outcome.duals])
    return Optimum(value, rest[: len(c)], rest[len(c) :], denominator)
