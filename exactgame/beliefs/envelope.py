"""Which rows are best together at some belief, by programs or from the upper envelope.

The envelope is the graph of the best payoff over the beliefs. Rows are best together exactly when
they meet at one of its vertices, and at a strictly positive belief exactly when the vertices where
they meet give weight, between them, to every generator.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from math import comb
from operator import and_
from typing import TypeAlias

from exactgame.beliefs.restricted_game import Rows
from exactgame.budget import checkpoint
from exactgame.numbers import dot
from exactgame.polytopes.cones import extreme_rays

Support: TypeAlias = tuple[int, ...]

# A program costs about as much as listing this many of the vertices that an envelope could have.
VERTICES_PER_PROGRAM = 200


class Together:
    """Tests sets of rows with `program` until those have cost as much as the envelope might.

    An envelope may have vastly more vertices than a search asks questions, or vastly fewer.
    """

    def __init__(
        self,
        rows: dict[int, Sequence[int]],
        constraints: Rows,
        program: Callable[[Support], bool],
        positive: bool,
    ) -> None:
        self._rows, self._constraints = rows, constraints
        self._program, self._positive = program, positive
        self._size = len(next(iter(rows.values())))
        facets = len(rows) + self._size + len(constraints)
        self._affordable = _most_vertices(facets, self._size) // VERTICES_PER_PROGRAM
        self._verdicts: dict[Support, bool] = {}
        # Sets of vertices, as bits: those where a row is best, and where a generator has weight.
        self._best_at: dict[int, int] = {}
        self._weighted_at: list[int] = []

    def allows(self, rows: Support) -> bool:
        if not self._best_at and len(self._verdicts) >= self._affordable:
            self._list_vertices()
        if self._best_at:
            return self._serve(reduce(and_, map(self._best_at.__getitem__, rows)))
        if rows not in self._verdicts:
            checkpoint("sets of rows", len(self._verdicts))
            self._verdicts[rows] = self._program(rows)
        return self._verdicts[rows]

    def companions(self, held: Support, candidates: Sequence[int]) -> list[int]:
        """The candidates that can each join the held rows."""
        if held and self._best_at:
            best_at = self._best_at
            common = reduce(and_, map(best_at.__getitem__, held))
            return [a for a in candidates if (met := common & best_at[a]) and self._serve(met)]
        # One refused pair settles many sets.
        return [
            a
            for a in candidates
            if all(self.allows((b, a)) for b in held) and self.allows((*held, a))
        ]

    def _serve(self, vertices: int) -> bool:
        return bool(vertices) and all(map(vertices.__and__, self._weighted_at))

    def _list_vertices(self) -> None:
        """The rays of {(w, v): w is an allowed weighting, and v is at least each row's payoff}."""
        size = self._size
        walls = [[int(j == k) for j in range(size + 1)] for k in range(size)]
        walls += [[*constraint, 0] for constraint in self._constraints]
        roofs = {a: [-payoff for payoff in row] + [1] for a, row in self._rows.items()}
        # Rows that are good on average cut first, so that fewer passing vertices arise.
        rays = extreme_rays([*walls, *sorted(roofs.values(), key=sum)], dimension=size + 1).rays
        best_at: dict[int, int] = {}
        for a, roof in roofs.items():
            checkpoint("rows", len(best_at))
            best_at[a] = sum(1 << k for k, ray in enumerate(rays) if not dot(roof, ray))
        self._best_at = best_at
        if self._positive:
            self._weighted_at = [
                sum(1 << k for k, ray in enumerate(rays) if ray[j]) for j in range(size)
            ]


def _most_vertices(facets: int, dimension: int) -> int:
    """McMullen, "The maximum numbers of faces of a convex polytope"."""
    half, rest = dimension // 2, (dimension + 1) // 2
    return comb(facets - rest, half) + comb(facets - half - 1, rest - 1)
