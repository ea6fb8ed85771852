"""The strategies of a symmetric table, ranked by their payoff against the even optimal strategy.

This is Nash averaging (Balduzzi, Tuyls, Pérolat and Graepel, "Re-evaluating Evaluation"), with the
most even strategy, which is rational, in the place of the one of greatest entropy.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from math import gcd
from typing import Any, NamedTuple

from exactgame.certificates import Json
from exactgame.display import frames
from exactgame.display.grid import Grid
from exactgame.errors import InputError
from exactgame.games.constant_sum import ROUNDING, require_constant_sum, rounding_remark
from exactgame.games.game import Game, require_game
from exactgame.games.zero_sum.minimax import Minimax, minimax
from exactgame.labels import positions
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import brief, describe, dot, flag, scaled, show
from exactgame.records import Record, abridged


class Standing(NamedTuple):
    """Strategies with equal payoffs share a rank. `weight` is that in the even strategy."""

    rank: int
    strategy: str
    payoff: Fraction
    weight: Fraction


@dataclass(frozen=True, repr=False)
class Ranking(Record):
    """The `standings` go by falling payoff, and then by falling weight.

    `adjustment` is the most that an entry was moved to make the table symmetric. `solution` and
    `certificate` are of the table so adjusted.
    """

    standings: tuple[Standing, ...]
    adjustment: Fraction
    solution: Minimax = field(repr=False)

    @property
    def certificate(self) -> Json:
        return self.solution.certificate

    def to_pandas(self, dtype: Any = object) -> Any:
        """A frame of rank, payoff and weight by strategy: fractions, or `dtype=float`."""
        ranks, names, payoffs, weights = zip(*self.standings)
        index = frames.index(names, "strategy")
        table = frames.frame(zip(payoffs, weights), index, ["payoff", "weight"], dtype)
        table.insert(0, "rank", ranks)
        return table

    def _caption(self) -> str:
        moved = f", after moving entries by up to {brief(self.adjustment)} for symmetry"
        return f"Ranking by payoff against the even strategy{moved if self.adjustment else ''}"

    def _sentence(self) -> str:
        places = (
            f"{rank}. {name} {brief(payoff)}" + (f" (weight {brief(weight)})" if weight else "")
            for rank, name, payoff, weight in self.standings
        )
        return f"{self._caption()}: {abridged(places, len(self.standings))}"

    def _grid(self) -> Grid:
        return Grid(len(self.standings), self.standings.__getitem__, None, Standing._fields)


def rank_strategies(game: Game, *, symmetrize: bool = False) -> Ranking:
    """Rank the strategies of a table in which A[i][j] + A[j][i] is constant, such as win rates.

    If the sums differ by rounding alone (a millionth of the largest entry), or with `symmetrize`,
    the two entries of each pair are moved equally so that they have the median sum.

    >>> rank_strategies(Game([[50, 70], [30, 50]], row_labels=["new", "old"]))
    <Ranking by payoff against the even strategy: 1. new 50 (weight 1), 2. old 30>
    """
    require_game(game)
    if game.constant_sum is None and not rounding_remark(game) and game.A.transposed() != game.B:
        require_constant_sum(game, "its strategies cannot be ranked")
    names, table = _square_table(game)
    payoffs, adjustment = _symmetric(table, game.A.scale, names, flag(symmetrize, "symmetrize"))
    solution = minimax(Game(payoffs, row_labels=names, column_labels=names), select="even")
    weights, total = scaled(solution.column)
    earnings = [dot(row, weights) for row in payoffs.integers]
    ranks: dict[int, int] = {}
    standings = []
    order = sorted(range(len(names)), key=lambda a: (-earnings[a], -weights[a], names[a]))
    for place, a in enumerate(order, 1):
        rank, payoff = ranks.setdefault(earnings[a], place), Fraction(earnings[a], total)
        standings.append(Standing(rank, names[a], payoff / payoffs.scale, solution.row[a]))
    return Ranking(tuple(standings), adjustment, solution)


def _square_table(game: Game) -> tuple[tuple[str, ...], Rows]:
    """The strategies, and the scaled payoffs with the columns in the order of the rows."""
    height, width = game.shape
    if height != width:
        remedy = "a ranking needs the same strategies on both sides"
        raise InputError.at("game", f"the table is {height}x{width}", remedy)
    rows, columns = game.labels("row"), game.labels("column")
    if not rows or not columns or set(rows).isdisjoint(columns):
        return rows or columns or game.row_labels, game.A.integers
    order = positions(rows, columns, width, "game", "columns")
    return rows, [[row[j] for j in order] for row in game.A.integers]


def _symmetric(
    table: Rows, scale: int, names: tuple[str, ...], symmetrize: bool
) -> tuple[Matrix, Fraction]:
    """The nearest table whose pairs all have the median sum, and the largest change of an entry."""
    size = len(table)
    sums = {(i, j): table[i][j] + table[j][i] for i in range(size) for j in range(i + 1)}
    # A diagonal is often filled with zeros, so it has no say.
    ordered = sorted(total for (i, j), total in sums.items() if i != j or size == 1)
    usual = ordered[len(ordered) // 2]
    rounding = ROUNDING * max(max(map(abs, row)) for row in table)
    whole = round(Fraction(usual, scale)) * scale
    if len(set(sums.values())) > 1 and abs(whole - usual) <= rounding:
        usual = whole
    i, j = max(sums, key=lambda pair: abs(sums[pair] - usual))
    if (gap := abs(sums[i, j] - usual)) > rounding and not symmetrize:
        found, expected = Fraction(sums[i, j], scale), Fraction(usual, scale)
        problem = (
            f"the payoffs of {describe(names[j])} and {describe(names[i])} against each other "
            f"add up to {show(found)}, not to the usual {show(expected)}"
        )
        if i == j:
            problem = f"{describe(names[i])} earns {show(found / 2)} against itself, "
            problem += f"not {show(expected / 2)}"
        raise InputError.at("game", problem, "correct the table, or use symmetrize to even it out")
    doubled = [[table[a][b] - table[b][a] + usual for b in range(size)] for a in range(size)]
    common = gcd(2 * scale, *chain(*doubled))
    rows = tuple(tuple([entry // common for entry in row]) for row in doubled)
    return Matrix(rows, 2 * scale // common), Fraction(gap, 2 * scale)
