"""Classic games. Case 0 has the usual order of strategies, and later cases shuffle them."""

from fractions import Fraction
from itertools import combinations, product

from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import KINDS, Request

_Table = list[list[int | Fraction]]

BATTLEFIELDS = 3


def family_game(request: Request, draws: CaseRandom) -> tuple[_Table, _Table]:
    size, largest = request.size, KINDS[request.kind].largest
    if request.family == "blotto":
        A = _blotto(*(size or draws.integers(2, 2, 4)))
    elif request.family == "tournament":
        A = _tournament(draws, size[0] if size else draws.integer(3, min(7, largest)))
    elif request.family == "rock_paper_scissors":
        A = _cycle(size[0] if size else 3)
    else:
        # Shapley, "Some topics in two-person games": rock-paper-scissors where a loss pays 0.
        A = [[max(entry, 0) for entry in row] for row in _cycle(3)]
    m, n = len(A), len(A[0])
    rows, columns = (draws.order(k) if draws.number else range(k) for k in (m, n))
    if request.family == "tournament":
        columns = rows  # the game stays symmetric
    return (
        [[A[i][j] for j in columns] for i in rows],
        [[A[j][i] if request.family == "shapley" else -A[i][j] for j in columns] for i in rows],
    )


def _blotto(*soldiers: int) -> _Table:
    """Each side splits its soldiers. The payoff is the battlefields won less those lost."""
    ours, theirs = (
        [split for split in product(range(k + 1), repeat=BATTLEFIELDS) if sum(split) == k]
        for k in soldiers
    )
    return [[sum((x > y) - (x < y) for x, y in zip(a, b)) for b in theirs] for a in ours]


def _tournament(draws: CaseRandom, size: int) -> _Table:
    """Of any two strategies, one beats the other."""
    A: _Table = [[0] * size for _ in range(size)]
    for i, j in combinations(range(size), 2):
        A[i][j] = draws.choice((-1, 1))
        A[j][i] = -A[i][j]
    return A


def _cycle(size: int) -> _Table:
    """Each strategy beats those that are an odd number of steps behind it."""
    return [
        [0 if i == j else 1 if (i - j) % size % 2 else -1 for j in range(size)] for i in range(size)
    ]
