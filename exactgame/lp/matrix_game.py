"""Optimal strategies of a matrix game in integers, by the route that suits its size."""

from collections.abc import Sequence
from typing import NamedTuple

from exactgame.lp.simplex import improve
from exactgame.lp.tableau import Tableau


class Saddle(NamedTuple):
    """The value and optimal strategies, as numerators over one positive denominator."""

    value: int
    row: list[int]
    column: list[int]
    denominator: int


def solve_matrix_game(rows: Sequence[Sequence[int]]) -> Saddle:
    """Solve the game in which the row player maximises."""
    shift = 1 - min(map(min, rows))
    equations = [[entry + shift for entry in row] + [1] for row in rows]
    equations.append([-1] * len(rows[0]) + [0])
    tableau = Tableau(equations, feasible=True)
    improve(tableau)
    column, row = tableau.solution()
    total = tableau.rows[-1][-1]
    return Saddle(tableau.denominator - shift * total, row, column, total)
