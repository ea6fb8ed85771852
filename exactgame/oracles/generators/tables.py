"""Payoff tables with a difficulty built in, and those of classic games."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import TypeAlias

from exactgame.numbers import numerals
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import KINDS, Request

Payoff: TypeAlias = int | Fraction
PayoffRows: TypeAlias = list[list[Payoff]]

LARGEST_ENTRY = 9
BATTLEFIELDS = 3
EXTENSIONS = ("duplicates", "dominated", "near_ties")


def table_json(table: PayoffRows) -> list[list[str]]:
    return list(map(numerals, table))


def transposed(table: PayoffRows) -> PayoffRows:
    return list(map(list, zip(*table)))


def negated(table: PayoffRows) -> PayoffRows:
    return [[-entry for entry in row] for row in table]


def rearranged(table: PayoffRows, rows: Sequence[int], columns: Sequence[int]) -> PayoffRows:
    return [[table[i][j] for j in columns] for i in rows]


def unit(request: Request, draws: CaseRandom) -> Payoff:
    """What the entries are multiples of."""
    return 1 if request.doubles else Fraction(1, draws.choice((3, 7, 10)))


def entries(request: Request, draws: CaseRandom, m: int, n: int) -> PayoffRows:
    """Small multiples of a unit or, for bad conditioning, a table of rank one plus tiny ones."""
    most = 1 if request.difficulty == "ties" else LARGEST_ENTRY
    table: PayoffRows = [[*draws.integers(n, -most, most)] for _ in range(m)]
    if request.difficulty == "ill_conditioned":
        left, right = ([draws.choice((-3, -2, -1, 1, 2, 3)) for _ in range(k)] for k in (m, n))
        gap = request.gap
        table = [[u * w + gap * x for w, x in zip(right, row)] for u, row in zip(left, table)]
    factor = unit(request, draws)
    return table if factor == 1 else [[factor * entry for entry in row] for row in table]


def extra_row(
    request: Request, draws: CaseRandom, table: PayoffRows, model: int, exact: bool
) -> list[Payoff]:
    """A row that copies the row `model`, nearly copies it, or is dominated by a mixture with it.

    If `exact`, a near copy falls short in every column, and so changes no solution.
    """
    row = table[model]
    if request.difficulty == "duplicates":
        return row.copy()
    if request.difficulty == "near_ties":
        signs = [-1] * len(row) if exact else [draws.choice((-1, 1)) for _ in row]
        return [entry + sign * request.gap for entry, sign in zip(row, signs)]
    return [Fraction(x + y - 1, 2) for x, y in zip(row, draws.choice(table))]


def extend(
    request: Request, draws: CaseRandom, A: PayoffRows, B: PayoffRows, model: int, exact: bool
) -> None:
    """Give the player whose payoffs are A one more row; the other's payoffs B follow the model."""
    A.append(extra_row(request, draws, A, model, exact))
    B.append(B[model].copy())


def tie_best_replies(draws: CaseRandom, table: PayoffRows) -> int:
    """Make another row share the greatest entry of some column, and return that row."""
    j = draws.integer(0, len(table[0]) - 1)
    best = max(range(len(table)), key=lambda i: table[i][j])
    other = draws.choice([i for i in range(len(table)) if i != best])
    table[other][j] = table[best][j]
    return other


def decision_table(request: Request, draws: CaseRandom) -> tuple[PayoffRows, int]:
    """One player's payoffs, and the row that has the difficulty, or else any row."""
    if request.family is not None:
        table = family_game(request, draws)[0]
        return table, draws.integer(0, len(table) - 1)
    m, n = request.shape(draws)
    extended = request.difficulty in (*EXTENSIONS, "face")
    table = entries(request, draws, m - extended, n)
    marked = m - 1
    if request.difficulty == "face":
        table.append(draws.choice(table).copy())
    elif extended:
        table.append(extra_row(request, draws, table, draws.integer(0, m - 2), exact=False))
    elif request.difficulty == "ties":
        marked = tie_best_replies(draws, table)
    order = draws.order(m)
    return [table[i] for i in order], order.index(marked)


def game_tables(request: Request, draws: CaseRandom) -> tuple[PayoffRows, PayoffRows]:
    """Both players' payoffs, with nothing planted."""
    if request.family is not None:
        return family_game(request, draws)
    m, n = request.shape(draws)
    extended = request.difficulty in EXTENSIONS
    A, B = (entries(request, draws, m - extended, n - extended) for _ in range(2))
    if request.difficulty == "ties":
        tie_best_replies(draws, A)
    if not extended:
        return A, B
    extend(request, draws, A, B, draws.integer(0, m - 2), exact=False)
    A, B = transposed(A), transposed(B)
    extend(request, draws, B, A, draws.integer(0, n - 2), exact=False)
    rows, columns = draws.order(m), draws.order(n)
    return rearranged(transposed(A), rows, columns), rearranged(transposed(B), rows, columns)


def probabilities(
    request: Request, draws: CaseRandom, size: int, positive: bool = False
) -> list[Payoff]:
    """A probability vector, of binary fractions unless any rationals are allowed."""
    total = max(8, 2 ** size.bit_length()) - (not request.doubles)
    shares = draws.shares(size, total - positive * size)
    return [Fraction(share + positive, total) for share in shares]


def unit_vectors(size: int) -> PayoffRows:
    return [[int(i == j) for j in range(size)] for i in range(size)]


def credal_points(request: Request, draws: CaseRandom, size: int) -> PayoffRows:
    """Near-ignorance one time in four, and otherwise a few points."""
    if draws.integer(0, 3) == 0:
        return unit_vectors(size)
    return [probabilities(request, draws, size) for _ in range(draws.integer(1, 4))]


def family_game(request: Request, draws: CaseRandom) -> tuple[PayoffRows, PayoffRows]:
    """Case 0 has the usual order of strategies, and later cases shuffle them."""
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
    B = transposed(A) if request.family == "shapley" else negated(A)
    return rearranged(A, rows, columns), rearranged(B, rows, columns)


def _blotto(*soldiers: int) -> PayoffRows:
    """Each side splits its soldiers. The payoff is the battlefields won less those lost."""
    ours, theirs = (
        [split for split in product(range(k + 1), repeat=BATTLEFIELDS) if sum(split) == k]
        for k in soldiers
    )
    return [[sum((x > y) - (x < y) for x, y in zip(a, b)) for b in theirs] for a in ours]


def _tournament(draws: CaseRandom, size: int) -> PayoffRows:
    """Of any two strategies, one beats the other."""
    A: PayoffRows = [[0] * size for _ in range(size)]
    for i, j in combinations(range(size), 2):
        A[i][j] = draws.choice((-1, 1))
        A[j][i] = -A[i][j]
    return A


def _cycle(size: int) -> PayoffRows:
    """Each strategy beats those that are an odd number of steps behind it."""
    return [
        [0 if i == j else 1 if (i - j) % size % 2 else -1 for j in range(size)] for i in range(size)
    ]
