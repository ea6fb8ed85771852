"""Zero-sum and bimatrix cases. Answers are sorted lists, whichever solution is found first."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from exactgame.certificates import Json
from exactgame.games.game import Game
from exactgame.games.nash.equilibria import equilibria
from exactgame.games.zero_sum.optimal_face import optimal_face
from exactgame.games.zero_sum.solution_sets import OptimalStrategies
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.matrices import Matrix
from exactgame.numbers import dot, numerals
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.planting import Planted, plant
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import PayoffRows, decision_table, game_tables, table_json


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
