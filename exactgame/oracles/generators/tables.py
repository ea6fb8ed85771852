"""Payoff tables with a difficulty built in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from exactgame.numbers import numerals
from exactgame.oracles.generators.draws import Draws
from exactgame.oracles.generators.families import family_game
from exactgame.oracles.generators.request import Request

Number: TypeAlias = int | Fraction
Table: TypeAlias = list[list[Number]]

LARGEST_ENTRY = 9
EXTENSIONS = ("duplicates", "dominated", "near_ties")


def table_json(table: Table) -> list[list[str]]:
    return list(map(numerals, table))


def transposed(table: Table) -> Table:
    return list(map(list, zip(*table)))


def negated(table: Table) -> Table:
    return [[-entry for entry in row] for row in table]


def rearranged(table: Table, rows: Sequence[int], columns: Sequence[int]) -> Table:
    return [[table[i][j] for j in columns] for i in rows]


def unit(request: Request, draws: Draws) -> Number:
    """What the entries are multiples of."""
    return 1 if request.doubles else Fraction(1, draws.choice((3, 7, 10)))


def entries(request: Request, draws: Draws, m: int, n: int) -> Table:
    """Small multiples of a unit or, for bad conditioning, a table of rank one plus tiny ones."""
    most = 1 if request.difficulty == "ties" else LARGEST_ENTRY
    table: Table = [[*draws.integers(n, -most, most)] for _ in range(m)]
    if request.difficulty == "ill_conditioned":
        left, right = ([draws.choice((-3, -2, -1, 1, 2, 3)) for _ in range(k)] for k in (m, n))
        gap = request.gap
        table = [[u * w + gap * x for w, x in zip(right, row)] for u, row in zip(left, table)]
    factor = unit(request, draws)
    return table if factor == 1 else [[factor * entry for entry in row] for row in table]


def extra_row(
    request: Request, draws: Draws, table: Table, model: int, exact: bool
) -> list[Number]:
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


def extend(request: Request, draws: Draws, A: Table, B: Table, model: int, exact: bool) -> None:
    """Give the player whose payoffs are A one more row; the other's payoffs B follow the model."""
    A.append(extra_row(request, draws, A, model, exact))
    B.append(B[model].copy())


def tie_best_replies(draws: Draws, table: Table) -> int:
    """Make another row share the greatest entry of some column, and return that row."""
    j = draws.integer(0, len(table[0]) - 1)
    best = max(range(len(table)), key=lambda i: table[i][j])
    other = draws.choice([i for i in range(len(table)) if i != best])
    table[other][j] = table[best][j]
    return other


def decision_table(request: Request, draws: Draws) -> tuple[Table, int]:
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


def game_tables(request: Request, draws: Draws) -> tuple[Table, Table]:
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
    request: Request, draws: Draws, size: int, positive: bool = False
) -> list[Number]:
    """A probability vector, of binary fractions unless any rationals are allowed."""
    total = max(8, 2 ** size.bit_length()) - (not request.doubles)
    shares = draws.shares(size, total - positive * size)
    return [Fraction(share + positive, total) for share in shares]


def unit_vectors(size: int) -> Table:
    return [[int(i == j) for j in range(size)] for i in range(size)]


def credal_points(request: Request, draws: Draws, size: int) -> Table:
    """Near-ignorance one time in four, and otherwise a few points."""
    if draws.integer(0, 3) == 0:
        return unit_vectors(size)
    return [probabilities(request, draws, size) for _ in range(draws.integer(1, 4))]
