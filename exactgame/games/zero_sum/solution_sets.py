"""All optimal strategies of a constant-sum game."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress
from typing import Any

from exactgame import budget
from exactgame.certificates import Json, certificate
from exactgame.games.game import Game
from exactgame.games.labelled import LabelledResult
from exactgame.games.zero_sum.minimax import minimax
from exactgame.games.zero_sum.optimal_face import optimal_face
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, numeral, numerals, scaled


@dataclass(frozen=True, repr=False)
class OptimalStrategies(LabelledResult):
    """The optimal strategies of each player are the mixtures of these sorted vertices.

    `certificate` proves that they are optimal, and whether the solution is unique.
    `complete_certificate` proves that they are exactly the vertices.
    """

    value: Fraction
    row_vertices: tuple[Vector, ...]
    column_vertices: tuple[Vector, ...]
    payoffs: Matrix = field(repr=False)
    _game: Game | None = field(default=None, repr=False, compare=False)

    _labelled_by = "_game"

    @property
    def unique(self) -> bool:
        """Whether each player has just one optimal strategy."""
        return len(self.row_vertices) == len(self.column_vertices) == 1

    @property
    def certificate(self) -> Json:
        claim = {
            "value": numeral(self.value),
            "rows": list(map(numerals, self.row_vertices)),
            "columns": list(map(numerals, self.column_vertices)),
            "unique": self.unique,
        }
        evidence = {"modulus": numeral(self._modulus())} if self.unique else {}
        return certificate("optimal_strategies", {"A": self.payoffs.to_json()}, claim, evidence)

    @property
    def complete_certificate(self) -> Json:
        from exactgame.polytopes.completeness import (
            mixtures_proof,
            points_json,
            vertices_certificate,
        )

        A, (top, bottom) = self.payoffs, (self.value * self.payoffs.scale).as_integer_ratio()
        savings = [[top - bottom * payoff for payoff in row] for row in A.integers]
        gains = [[-saving for saving in column] for column in zip(*savings)]
        sides = {"rows": (gains, self.row_vertices), "columns": (savings, self.column_vertices)}
        claim: Json = {"value": numeral(self.value)}
        evidence = {}
        for key, (cuts, vertices) in sides.items():
            evidence[key] = mixtures_proof(cuts, [scaled(p)[0] for p in vertices])
            claim[key] = points_json(vertices)
        return vertices_certificate("optimal_strategies", {"A": A.to_json()}, claim, evidence)

    def _modulus(self) -> int:
        """A prime that does not divide the determinant of the bordered kernel, which is not 0."""
        from exactgame.polytopes.completeness import modulus_for

        (p,), (q,) = self.row_vertices, self.column_vertices
        rows = (self.payoffs[a] for a, weight in enumerate(p) if weight)
        kernel = [scaled([*compress(row, q), Fraction(1)])[0] for row in rows]
        kernel.append([1] * len(kernel) + [0])
        return modulus_for(kernel, len(kernel))


def optimal_strategies(game: Game, *, time_limit: Any = None) -> OptimalStrategies:
    """The value of a constant-sum game, and every vertex of both players' optimal sets.

    Raises `Undecided` if `time_limit` seconds do not suffice.

    >>> optimal_strategies(Game([[1, 2], [1, 0]]))
    OptimalStrategies(value=1, row_vertices=((1/2, 1/2), (1, 0)), column_vertices=((1, 0),))
    """
    with budget.time_limit(time_limit):
        one = minimax(game)
        rows = optimal_face(game.A.integers, scaled(one.column)[0])
        columns = optimal_face((-game.A).transposed().integers, scaled(one.row)[0])
    return OptimalStrategies(one.value, rows, columns, game.A, game)
