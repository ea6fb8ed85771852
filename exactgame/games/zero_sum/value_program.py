"""A zero-sum game as a linear program."""

from collections.abc import Sequence

from exactgame.games.constant_sum import require_constant_sum
from exactgame.games.game import Game, require_game
from exactgame.lp.program import Exact, Program


def value_program(game: Game) -> Program:
    """Maximise v over mixtures p1, p2, ... of the rows that earn at least v against each column.

    Where the game has labels, they name the weights and the constraints.

    >>> from exactgame import solve_lp
    >>> solve_lp(value_program(Game([[3, 0], [0, 1]]))).x
    (Fraction(1, 4), Fraction(3, 4), Fraction(3, 4))
    """
    require_constant_sum(
        require_game(game), "no linear program stands for it: a general-sum game has no value"
    )
    m, n = game.shape
    earnings: list[dict[int, Exact]] = [
        {**{r: payoff for r, payoff in enumerate(column) if payoff}, m: -1}
        for column in game.A.transposed()
    ]
    return Program(
        objective=[0] * m + [1],
        rows=[*earnings, dict.fromkeys(range(m), 1)],
        row_lower=[0] * n + [1],
        row_upper=[*[None] * n, 1],
        lower=[*[0] * m, None],
        upper=[None] * (m + 1),
        maximise=True,
        column_names=_and_one(game.labels("row") or [f"p{r + 1}" for r in range(m)], "v"),
        row_names=_and_one(game.labels("column") or [f"c{c + 1}" for c in range(n)], "total"),
    )


def _and_one(names: Sequence[str], last: str) -> list[str]:
    while last in names:
        last += "_"
    return [*names, last]
