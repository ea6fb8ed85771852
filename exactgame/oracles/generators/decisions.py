"""Cases about one player's table: admissibility, dominance, best replies and maximin."""

from exactgame.beliefs.replies.best_replies import replies_among
from exactgame.beliefs.replies.decision_problem import DecisionProblem, UpdatedProblem
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.replies.rowwise import best_somewhere
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.hulls import Hull
from exactgame.certificates import Json, bundle
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.dominance.dominated import check_dominated
from exactgame.matrices import Matrix
from exactgame.numbers import numeral, numerals
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import (
    PayoffRows,
    credal_points,
    decision_table,
    probabilities,
    table_json,
    unit_vectors,
)


def pose_admissibility(request: Request, draws: CaseRandom) -> tuple[Json, PayoffRows]:
    U, marked = decision_table(request, draws)
    strategy = unit_vectors(len(U))[marked]
    if len(U) > 1 and draws.integer(0, 1):
        other = draws.choice([a for a in range(len(U)) if a != marked])
        strategy[marked], strategy[other] = probabilities(request, draws, 2, positive=True)
    return {"U": table_json(U), "strategy": numerals(strategy)}, U


def answer_admissibility(given: Json, U: PayoffRows) -> tuple[Json, Json]:
    check = check_admissible(U, given["strategy"])
    return {"admissible": check.holds, "slack": numeral(check.slack)}, check.certificate


def pose_dominance(request: Request, draws: CaseRandom) -> tuple[Json, PayoffRows]:
    A, row = decision_table(request, draws)
    return {"A": table_json(A), "row": row}, A


def answer_dominance(given: Json, A: PayoffRows) -> tuple[Json, Json]:
    check = check_dominated(A, given["row"])
    assert check.margin is not None
    expected = {
        "strictly_dominated": check.holds,
        "best_margin": numeral(check.margin),
        "mixture": None if check.dominating is None else numerals(check.dominating),
    }
    return expected, check.certificate


def pose_best_reply(
    request: Request, draws: CaseRandom
) -> tuple[Json, tuple[PayoffRows, CredalSet]]:
    U = decision_table(request, draws)[0]
    M = credal_points(request, draws, len(U[0]))
    return {"U": table_json(U), "M": table_json(M)}, (U, CredalSet.of_kind(Hull(Matrix.of(M))))


def answer_best_reply(given: Json, decision: tuple[PayoffRows, CredalSet]) -> tuple[Json, Json]:
    expected: Json = {}
    proofs = []
    problem = UpdatedProblem(DecisionProblem(Matrix.of(decision[0]), decision[1]))
    found = best_somewhere(problem)
    for prefix in ("", "admissible_"):
        replies = replies_among(problem, found, admissible=bool(prefix))
        proofs.append(replies.supports_certificate)  # first, so that one search gives both
        expected[f"{prefix}pure"] = list(replies.pure)
        expected[f"{prefix}maximal_supports"] = list(map(list, replies.supports))
    return expected, bundle(proofs)


pose_maximin = pose_best_reply


def answer_maximin(given: Json, decision: tuple[PayoffRows, CredalSet]) -> tuple[Json, Json]:
    result = maximin(*decision)
    checks = [check_admissible(decision[0], vertex) for vertex in result.vertices]
    expected = {
        "value": numeral(result.value),
        "vertices": list(map(numerals, result.vertices)),
        "admissible": [check.holds for check in checks],
        "unique": len(checks) == 1,
        "strategy": numerals(result.strategy),
    }
    return expected, bundle([result.certificate, *(check.certificate for check in checks)])
