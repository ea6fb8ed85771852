"""The inequalities that the equilibria satisfy, and the polytope that they bound."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exactgame import budget, limits
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.correlated.profiles import profile_name
from exactgame.games.game import Game, require_game
from exactgame.matrix_input import Rows
from exactgame.numbers import flag, scaled

if TYPE_CHECKING:
    from exactgame.polytopes.polytope import Polytope

# A linear form in the weights of the profiles, which are numbered row by row.
Form: TypeAlias = dict[int, int]


class Side(NamedTuple):
    """A player's payoffs times `scale`, and the numbers of the profiles, both [own][opposing]."""

    payoffs: Rows
    scale: int
    cells: list[range]

    def swaps(self) -> Iterator[Form]:
        """For a and b in the order of `permutations`, the gain from playing b when told a."""
        U = self.payoffs
        for done, (a, b) in enumerate(permutations(range(len(U)), 2)):
            budget.checkpoint("inequalities", done)
            yield {cell: new - old for cell, new, old in zip(self.cells[a], U[b], U[a])}

    def commitments(self) -> Iterator[Form]:
        """For each strategy, the gain from always playing it."""
        for fixed in self.payoffs:
            yield {
                cell: new - old
                for cells, told in zip(self.cells, self.payoffs)
                for cell, new, old in zip(cells, fixed, told)
            }


def sides(game: Game) -> tuple[Side, Side]:
    (m, n), A, B = game.shape, game.A, game.own_payoffs("column")
    return (
        Side(A.integers, A.scale, [range(r * n, (r + 1) * n) for r in range(m)]),
        Side(B.integers, B.scale, [range(c, m * n, n) for c in range(n)]),
    )


def require_size(game: Game, entries: int) -> None:
    if entries > limits.CORRELATED_ENTRIES:
        raise InputError.at(
            "game",
            "at {}x{}, its inequalities have ".format(*game.shape)
            + f"{entries:,} entries, and the limit is {limits.CORRELATED_ENTRIES:,}",
            "remove strictly dominated strategies, or check a given distribution",
        )


def correlated_polytope(game: Game, coarse: bool = False, *, time_limit: Any = None) -> "Polytope":
    """All correlated equilibria, or all coarse ones. The coordinates are the profiles, row by row.

    >>> correlated_polytope(Game([[1, 0], [0, 1]])).vertices
    ((Fraction(1, 4), Fraction(1, 4), Fraction(1, 4), Fraction(1, 4)),)
    """
    from exactgame.polytopes.polytope import Polytope

    m, n = require_game(game).shape
    cells = range(m * n)
    incentives = m + n if flag(coarse, "coarse") else m * (m - 1) + n * (n - 1)
    require_size(game, (incentives + m * n) * m * n)
    labels = [profile_name(game, cell) for cell in cells]
    if len(set(labels)) < len(labels):  # commas in the labels can make two names alike
        labels = list(map(repr, product(game.row_labels, game.column_labels)))
    with budget.time_limit(time_limit):
        forms = [*({cell: -1} for cell in cells), *_gains(game, coarse)]
        inequalities = [([form.get(cell, 0) for cell in cells], 0) for form in forms]
        found = Polytope.from_inequalities(inequalities, [([1] * (m * n), 1)], labels=labels)
    return found._stated_by(partial(_proof, game, bool(coarse)))


def _gains(game: Game, coarse: bool) -> Iterator[Form]:
    for side in sides(game):
        yield from side.commitments() if coarse else side.swaps()


def _proof(game: Game, coarse: bool, polytope: "Polytope") -> Json:
    from exactgame.polytopes.completeness import mixtures_proof, points_json, vertices_certificate

    cells, vertices = range(polytope.coordinates), polytope.vertices
    losses = [[-gain.get(cell, 0) for cell in cells] for gain in _gains(game, coarse)]
    evidence = mixtures_proof(losses, [scaled(vertex)[0] for vertex in vertices])
    problem = {"game": game.to_json(), "coarse": coarse}
    return vertices_certificate(
        "correlated", problem, {"vertices": points_json(vertices)}, evidence
    )
