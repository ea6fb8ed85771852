"""The extreme equilibria of a bimatrix game: by matching vertices if they are few, else by cases.

The shape of a game does not tell how many vertices it has, so a short listing is tried first.
"""

from operator import gt
from typing import TYPE_CHECKING

from exactgame.budget import checkpoint
from exactgame.games.nash.vertex_pairs import Pairs, VertexWeights, part, spread, vertex_pairs
from exactgame.matrix_input import Rows

if TYPE_CHECKING:
    from exactgame.workers import Workers

# To list so many takes about as long as the smallest searches by cases.
_FEW_VERTICES = 16_000
# With so many strategies each, a list is nearly always very short or too long: give up sooner.
_MANY_STRATEGIES = 15
# Games full of equilibria, or of near ties, send the cases to exact arithmetic. One step there
# takes as long as so many cases in floats, or listed vertices; and a refutation takes some pivots.
_EXACT_STEP, _PIVOTS = 30, 5
# Longer lists are not worth their memory.
_MOST_VERTICES = 256_000


def extreme_pairs(U: Rows, V: Rows, workers: "Workers | None") -> Pairs:
    """Every extreme equilibrium once, as integer weights. U and V are the players' own payoffs."""
    rows, columns = _undominated(U, V)
    m, n = len(U), len(V)
    U, V = part(U, rows, columns), part(V, columns, rows)
    few = _FEW_VERTICES // 4 if min(len(U), len(V)) >= _MANY_STRATEGIES else _FEW_VERTICES
    # The cases of a lopsided game are many, and have large tableaux.
    few = min(max(few, 4 * (len(U) - len(V)) ** 2), _MOST_VERTICES)
    pairs = vertex_pairs(U, V, few) or _pairs_by_cases(U, V, few, workers)
    if (len(rows), len(columns)) == (m, n):
        return pairs
    return ((spread(x, rows, m), spread(y, columns, n)) for x, y in pairs)


def _pairs_by_cases(U: Rows, V: Rows, tried: int, workers: "Workers | None") -> Pairs:
    """While exact steps take most of the time, ever longer listings get as much time as they."""
    from exactgame.games.nash.batched_cases import BatchedSearch
    from exactgame.games.nash.cases import Empty, Met

    search = BatchedSearch(U, V, proving=False)
    met: set[tuple[VertexWeights, VertexWeights]] = set()
    spent = 0
    for _, step in search.steps(workers):
        spent += _EXACT_STEP * (_PIVOTS if isinstance(step, Empty) else 1)
        if isinstance(step, Met) and step.inside:
            met.add((step.row, step.column))
            yield step.row, step.column
        if spent > max(tried, search.done) and tried < _MOST_VERTICES:
            tried = min(4 * tried, _MOST_VERTICES)
            if pairs := vertex_pairs(U, V, tried):
                yield from (pair for pair in pairs if pair not in met)
                return


def _undominated(U: Rows, V: Rows) -> tuple[list[int], list[int]]:
    """What is left when strategies that a pure one beats everywhere are removed, repeatedly."""
    rows, columns = list(range(len(U))), list(range(len(V)))
    while True:
        before = len(columns)
        rows = _unbeaten(U, rows, columns)
        columns = _unbeaten(V, columns, rows)
        if len(columns) == before:
            return rows, columns


def _unbeaten(U: Rows, own: list[int], opposing: list[int]) -> list[int]:
    kept: dict[int, list[int]] = {}
    # Whatever beats a row comes before it in this order.
    for row, strategy in sorted(zip(part(U, own, opposing), own), reverse=True):
        checkpoint("strategies", len(kept))
        if not any(all(map(gt, rival, row)) for rival in kept.values()):
            kept[strategy] = row
    return sorted(kept)
