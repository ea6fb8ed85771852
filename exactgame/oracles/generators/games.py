"""Zero-sum and bimatrix cases, some built around a chosen solution.

Answers are sorted lists, whichever solution is found first.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from math import floor
from operator import mul
from typing import NamedTuple

from exactgame.certificates import Json
from exactgame.games.game import Game
from exactgame.games.nash.equilibria import equilibria
from exactgame.games.zero_sum.optimal_face import optimal_face
from exactgame.games.zero_sum.solution_sets import OptimalStrategies
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.matrices import Matrix
from exactgame.numbers import dot, numerals
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request, Shape
from exactgame.oracles.generators.tables import (
    EXTENSIONS,
    Payoff,
    PayoffRows,
    decision_table,
    entries,
    extend,
    extra_row,
    game_tables,
    negated,
    rearranged,
    table_json,
    transposed,
)

# The checker's proof of uniqueness is cubic in the support, so a larger one must be asked for.
USUAL_SUPPORT = 100


class Planted(NamedTuple):
    """An equilibrium, as weights. B is None in a zero-sum game."""

    A: PayoffRows
    B: PayoffRows | None
    row: list[int]
    column: list[int]


def plant(request: Request, draws: CaseRandom) -> Planted:
    m, n = request.shape(draws)
    value = draws.integer(-3, 3) if request.value is None else request.value
    # What cannot be added to every entry must come from the strategies' weights.
    shift = floor(value) if request.needs_mixing else value
    rest = Fraction(value - shift)
    rows, columns = _support(request, draws, m - request.spare, n - request.spare)
    extended = request.difficulty in EXTENSIONS
    p = _weights(draws, rows, m - extended, rest.denominator)
    q = _weights(draws, columns, n - extended, rest.denominator)

    A, B = _around(request, draws, p, q, rest), None
    if shift:
        added = int(shift) if shift.denominator == 1 else shift
        A = [[entry + added for entry in row] for row in A]
    if request.kind == "bimatrix":
        if request.uniqueness is None:
            B = negated(_around(request, draws, p, q, rest))
        else:
            # Neither a factor nor an amount for each row changes the column player's best replies.
            B = [[x - 2 * a for a in row] for row, x in zip(A, draws.integers(m, -5, 5))]
    if extended:
        A, B = _extended(request, draws, A, B, rows - 1, columns - 1)
        p, q = [*p, 0], [*q, 0]
    down, across = draws.order(m), draws.order(n)
    return Planted(
        rearranged(A, down, across),
        None if B is None else rearranged(B, down, across),
        [p[i] for i in down],
        [q[j] for j in across],
    )


def _support(request: Request, draws: CaseRandom, m: int, n: int) -> Shape:
    if request.support is not None:
        return request.support
    face, least = request.difficulty == "face", request.least_support
    most = min(m - face, n, USUAL_SUPPORT)
    size = draws.integer(max(least, min(2, most)), most)
    if not face:
        return size, size
    return (size, size + 1) if size < n and draws.integer(0, 1) else (size + 1, size)


def _weights(draws: CaseRandom, played: int, size: int, divisor: int) -> list[int]:
    """Positive weights on the first strategies. The first is 1, and `divisor` divides the sum."""
    weights = [1, *draws.integers(played - 1, 1, 3)]
    weights[-1] += -sum(weights) % divisor
    return weights + [0] * (size - played)


def _around(
    request: Request, draws: CaseRandom, p: list[int], q: list[int], value: Fraction
) -> PayoffRows:
    """A zero-sum game in which the weights p and q are optimal, and the other strategies worse.

    Row 0 and column 0 have the weight 1, so their entries can make up any difference with no
    division. Row 0 comes out right of itself, since p A q is the same summed either way.
    """
    table = entries(request, draws, len(p), len(q))
    tied = request.difficulty == "ties"

    def balance(line: list[Payoff], weights: list[int], excess: int) -> None:
        line[0] += int(value * sum(weights)) + excess - sum(map(mul, line, weights))

    def margins(weights: list[int]) -> list[int]:
        drawn = [0 if weight else draws.integer(1, 9) for weight in weights]
        return [*drawn[:-1], 0] if tied else drawn

    for row, margin in zip(table, margins(p)):
        balance(row, q, -margin)
    columns = transposed(table)
    for column, margin in zip(columns, margins(q)):
        balance(column, p, margin)
    return transposed(columns)


def _extended(
    request: Request, draws: CaseRandom, A: PayoffRows, B: PayoffRows | None, row: int, column: int
) -> tuple[PayoffRows, PayoffRows | None]:
    """One more strategy for each player, modelled on one that is played, and no better."""
    if B is None:
        own = negated(transposed([*A, extra_row(request, draws, A, row, exact=True)]))
        return negated(transposed([*own, extra_row(request, draws, own, column, exact=True)])), None
    extend(request, draws, A, B, row, exact=True)
    A, B = transposed(A), transposed(B)
    extend(request, draws, B, A, column, exact=True)
    return transposed(A), transposed(B)


def pose_zero_sum(request: Request, draws: CaseRandom) -> tuple[Json, Planted | PayoffRows]:
    if request.planted or request.difficulty not in ("random", "ties"):
        planted = plant(request, draws)
        return {"A": table_json(planted.A)}, planted
    A = decision_table(request, draws)[0]
    return {"A": table_json(A)}, A


def answer_zero_sum(given: Json, known: Planted | PayoffRows) -> tuple[Json, Json]:
    A = Matrix.of(known.A if isinstance(known, Planted) else known)
    payoffs = A.integers
    if isinstance(known, Planted):
        p, q = known.row, known.column
    else:
        _, p, q, _ = solve_matrix_game(payoffs)
    value = Fraction(dot(payoffs[p.index(max(p))], q), sum(q) * A.scale)
    rows = optimal_face(payoffs, q)
    columns = optimal_face([[-entry for entry in column] for column in zip(*payoffs)], p)
    proof = OptimalStrategies(value, rows, columns, A).certificate
    claim = proof["claim"]
    return {"value": claim["value"], **_listing(product(claim["rows"], claim["columns"]))}, proof


def pose_bimatrix(request: Request, draws: CaseRandom) -> tuple[Json, Game]:
    A, B = plant(request, draws)[:2] if request.planted else game_tables(request, draws)
    assert B is not None
    return {"A": table_json(A), "B": table_json(B)}, Game(A, B)


def answer_bimatrix(given: Json, game: Game) -> tuple[Json, Json]:
    found = equilibria(game)
    return _listing((numerals(e.row), numerals(e.column)) for e in found), found.certificate


def _listing(equilibria: Iterable[tuple[list[str], list[str]]]) -> Json:
    pairs = list(map(list, equilibria))
    row, column = pairs[0]
    return {"extreme_equilibria": pairs, "unique": len(pairs) == 1, "row": row, "column": column}
