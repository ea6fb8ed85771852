"""The linear program of the best equilibrium. Its duals are the certificate's prices."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Literal

from exactgame.games.correlated.incentives import Form, Side, require_size, sides
from exactgame.games.game import Game
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Vector, unscaled

Prices = tuple[Vector, ...]
Start = Literal["auto", "cold"]

# Up to this many profiles, a tableau is done before the sparse route has been loaded.
_FEW_PROFILES = 16


def require_program(game: Game, coarse: bool) -> None:
    m, n = game.shape
    require_size(game, m * n * (7 if coarse else m + n - 1))


def best_distribution(
    game: Game, objective: Matrix, coarse: bool, start: Start
) -> tuple[Vector, Prices, Prices]:
    """The weights that maximise the objective, row by row, and the prices of both players."""
    size = game.shape[0] * game.shape[1]
    players, width = sides(game), size
    equations: list[Form] = [dict.fromkeys(range(size), 1)]
    gains: list[Form] = []
    for side in players:
        if coarse:
            definitions, commitments = _through_marginals(side, width)
            equations += definitions
            gains += commitments
            width += len(definitions)
        else:
            gains += side.swaps()
    costs = [*chain(*objective.integers), *[0] * (width - size)]
    x, duals = _solve(costs, equations, gains, start, size <= _FEW_PROFILES)
    remaining = iter(duals[len(equations) :])
    row, column = (_prices(side, remaining, objective.scale, coarse) for side in players)
    return x[:size], row, column


def _through_marginals(side: Side, first: int) -> tuple[list[Form], list[Form]]:
    """Equations for new variables from `first` on, and the gains of commitments in their terms.

    They are the chance of each opposing strategy, and the payoff above its least. So a gain has a
    term for each opposing strategy, where it would have one for each profile.
    """
    least = min(map(min, side.payoffs))
    U = [[payoff - least for payoff in row] for row in side.payoffs]
    earned = first + len(U[0])
    equations = [
        {**dict.fromkeys(cells, 1), chance: -1}
        for chance, cells in enumerate(zip(*side.cells), first)
    ]
    equations.append({**dict(zip(chain(*side.cells), chain(*U))), earned: -1})
    return equations, [{**dict(enumerate(row, first)), earned: -1} for row in U]


def _solve(
    costs: list[int], equations: list[Form], gains: list[Form], start: Start, small: bool
) -> tuple[Vector, Sequence[Fraction]]:
    """The first equation's form is 1, the others' are 0, and no gain is positive.

    There is an optimum, because a Nash equilibrium is feasible and the weights are bounded.
    """
    rows, width = equations + gains, len(costs)
    bounds = [1] + [0] * (len(rows) - 1)
    if small and start == "auto":
        dense = [[row.get(j, 0) for j in range(width)] for row in rows]
        found = maximize(costs, dense, bounds, len(equations))
        assert isinstance(found, Optimum)
        return unscaled(found.primal, found.denominator), unscaled(found.dual, found.denominator)
    from exactgame.lp.program import Program
    from exactgame.lp.results import Optimal
    from exactgame.lp.solve import solve_lp

    lower = [*bounds[: len(equations)], *[None] * len(gains)]
    program = Program(costs, rows, lower, bounds, [0] * width, [None] * width, maximise=True)
    outcome = solve_lp(program, start=start)
    assert isinstance(outcome, Optimal)
    return outcome.x, outcome.duals


def _prices(side: Side, duals: Iterator[Fraction], objective_scale: int, coarse: bool) -> Prices:
    """The player's share of the duals, in the units of the game."""
    own, unit = range(len(side.payoffs)), Fraction(side.scale, objective_scale)
    return tuple(
        tuple(ZERO if b == told else next(duals) * unit for b in own)
        for told in ([None] if coarse else own)
    )
