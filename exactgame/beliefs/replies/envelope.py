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

from exactgame.budget import checkpoint
from exactgame.matrix_input import Rows
from exactgame.polytopes.bitsets import holders
from exactgame.polytopes.cones import incidence

Support: TypeAlias = tuple[int, ...]

# For each payoff, a program costs about as much as listing this many of the vertices that an
# envelope could have. Most envelopes have far fewer.
VERTICES_PER_PAYOFF = 12
# Even the smallest envelope costs as much as this many programs.
FEWEST_PROGRAMS = 4


class JointlyBest:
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
        self._affordable = _affordable_programs(len(rows) + len(constraints), self._size)
        self._verdicts: dict[Support, bool] = {}
        # Sets of vertices, as bits: those where a row is best, and where a generator has weight.
        self._best_at: dict[int, int] = {}
        self._weighted_at: list[int] = []

    def allows(self, rows: Support) -> bool:
        if rows in self._verdicts:
            return self._verdicts[rows]
        if not self._best_at and len(self._verdicts) >= self._affordable:
            self._list_vertices()
        if self._best_at:
            return self._serve(reduce(and_, map(self._best_at.__getitem__, rows)))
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
        # Rows that are good on average cut first, so that fewer passing vertices arise.
        size, order = self._size, sorted(self._rows, key=lambda a: -sum(self._rows[a]))
        walls, roofs = envelope_cuts([self._rows[a] for a in order], self._constraints)
        labels = incidence([*walls, *roofs], dimension=size + 1).labels
        vertices_on = holders(labels, len(walls) + len(roofs))
        self._best_at = dict(zip(order, vertices_on[len(walls) :]))
        if self._positive:
            self._weighted_at = [(1 << len(labels)) - 1 - wall for wall in vertices_on[:size]]


def envelope_cuts(rows: Rows, constraints: Rows) -> tuple[Rows, Rows]:
    """Those on (w, v) that make w an allowed weighting, and v at least each row's payoff."""
    size = len(rows[0])
    walls = [[int(j == k) for j in range(size + 1)] for k in range(size)]
    walls += [[*constraint, 0] for constraint in constraints]
    return walls, [[-payoff for payoff in row] + [1] for row in rows]


def _affordable_programs(rows: int, size: int) -> int:
    """The bound is from McMullen, "The maximum numbers of faces of a convex polytope"."""
    facets, half, rest = rows + size, size // 2, (size + 1) // 2
    most_vertices = comb(facets - rest, half) + comb(facets - half - 1, rest - 1)
    return max(FEWEST_PROGRAMS, most_vertices // (VERTICES_PER_PAYOFF * rows * size))
