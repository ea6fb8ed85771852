"""Optimal strategies of a matrix game in integers, by the route that suits its size.

Shifted to have a positive value, a game P is the program: maximise sum(x) with P x <= 1 and
x >= 0. The optimum is 1 / value, and the primal and dual solutions are multiples of strategies.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import floordiv, mul

from exactgame.lp.matrix_games.packed import solve_packed
from exactgame.lp.matrix_games.saddle import Saddle
from exactgame.lp.simplex.pivoting import improve
from exactgame.lp.simplex.tableau import Tableau
from exactgame.matrix_input import Rows

# A tableau's work is about cells * pivots. Up to this (13x13, 3x250) it is always used, so that no
# float chooses among the answers, as oracle files require.
TABLEAU_WORK = 2400
# With short payoffs it beats floating point up to about this many times more (16x16, a byte each).
SHORT_REACH = 3
# Pivots beyond the number of strategies on the shorter side, and the bits that double their cost.
EXTRA_PIVOTS, LONG_BITS = 4, 20


def solve_matrix_game(rows: Rows, scales: Sequence[int] | None = None) -> Saddle:
    """Solve the game in which the row player maximises `rows[i][j]`, over `scales[i]` if given.

    >>> solve_matrix_game([[2, -1], [-1, 1]])
    Saddle(value=1, row=[2, 3], column=[2, 3], denominator=5)
    """
    if is_small(len(rows), len(rows[0]), rows):
        return solve_on_tableau(rows, scales)
    from exactgame.lp.matrix_games.large_game import solve_large_game

    return solve_large_game(rows, scales)


def is_small(height: int, width: int, rows: Iterable[Sequence[int]]) -> bool:
    """Whether a game is solved without floating point. Only a middling one's rows are read."""
    cells, size = height * width, height if height < width else width
    if cells * size <= TABLEAU_WORK:
        return True
    work, most = cells * (size + EXTRA_PIVOTS), SHORT_REACH * TABLEAU_WORK
    if work > most:
        return False
    bits = max(map(abs, chain.from_iterable(rows))).bit_length()
    return work * (1 + bits / LONG_BITS) <= most


def solve_on_tableau(rows: Rows, scales: Sequence[int] | None = None) -> Saddle:
    """The same, with no floating point."""
    m, n = len(rows), len(rows[0])
    if scales:
        shift = 1 - max(map(floordiv, map(min, rows), scales))
        equations = [[a + shift * s for a in row] + [s] for row, s in zip(rows, scales)]
    else:
        floors, ceilings = list(map(min, rows)), list(map(max, zip(*rows)))
        lower, upper = max(floors), min(ceilings)
        if lower == upper:
            row, column = [0] * m, [0] * n
            row[floors.index(lower)] = column[ceilings.index(upper)] = 1
            return Saddle(lower, row, column, 1)
        # The safest pure column is a far better first vertex than the pivoting rule would pick.
        shift, safest = 1 - lower, ceilings.index(upper)
        if saddle := solve_packed(rows, shift, max(ceilings) - min(floors) + 1, safest):
            return saddle
        equations = [[a + shift for a in row] + [1] for row in rows]
    equations.append([-1] * n + [0])
    tableau = Tableau(equations, feasible=True)
    if not scales:
        tableau.pivot(safest, n + [row[safest] for row in rows].index(upper))
    improve(tableau)
    column, row = tableau.solution()
    total = equations[-1][-1]
    if scales:
        row = list(map(mul, row, scales))
    return Saddle(tableau.denominator - shift * total, row, column, total)
