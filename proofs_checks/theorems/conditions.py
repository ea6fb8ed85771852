"""Reading the arguments of the conditions that docs/certificates/conditions.md lists."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from proofs_checks.reading import Field
from proofs_checks.theorems import decisions, games, learning
from proofs_checks.theorems.formulas import Formula, both, every
from proofs_checks.theorems.learning import Learner, Run, well_formed
from proofs_checks.theorems.polynomials import ZERO, Polynomial
from proofs_checks.theorems.terms import (
    Matrix,
    Scope,
    Vector,
    exactly,
    matrix,
    operation,
    term,
    vector,
)

# Under maximin with several points, every support and every round has a formula of its own.
MAX_MAXIMIN_MOVES = 8
MAX_MAXIMIN_ROUNDS = 200

Arguments: TypeAlias = list[Field]


def _mixture(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    return decisions.mixture(vector(exactly(1, arguments, whole)[0], scope))


def _in_hull(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    point, points = exactly(2, arguments, whole)
    x = vector(point, scope)
    return decisions.in_hull(x, matrix(points, scope, width=len(x)))


def _of_strategy(
    meaning: Callable[[Matrix, Vector], Formula], arguments: Arguments, whole: Field, scope: Scope
) -> Formula:
    payoffs, strategy = exactly(2, arguments, whole)
    U = matrix(payoffs, scope)
    return meaning(U, vector(strategy, scope, len(U)))


def _of_decision(
    meaning: Callable[[Matrix, Vector, Matrix], Formula],
    arguments: Arguments,
    whole: Field,
    scope: Scope,
) -> Formula:
    payoffs, strategy, points = exactly(3, arguments, whole)
    U = matrix(payoffs, scope)
    return meaning(U, vector(strategy, scope, len(U)), matrix(points, scope, width=len(U[0])))


def _equilibrium(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    first, second, p, q = exactly(4, arguments, whole)
    A, B = _game(first, second, scope)
    return games.equilibrium(A, B, vector(p, scope, len(A)), vector(q, scope, len(A[0])))


def _strict_equilibrium(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    (first, second, a, j), margin = _with_margin(4, arguments, whole, scope)
    A, B = _game(first, second, scope)
    return games.strict_equilibrium(A, B, _move(a, len(A)), _move(j, len(A[0])), margin)


def _playable(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    (payoffs, rule, counts, move), margin = _with_margin(4, arguments, whole, scope)
    learner = _learner(matrix(payoffs, scope), rule, counts, scope)
    meaning = learning.playable(learner, _move(move, len(learner.U)), margin)
    return both(well_formed(learner), meaning)


def _forced(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    payoffs, rule, counts, move = exactly(4, arguments, whole)
    learner = _learner(matrix(payoffs, scope), rule, counts, scope)
    return both(well_formed(learner), learning.forced(learner, _move(move, len(learner.U))))


def _optimal_mixture(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    payoffs, rule, counts, strategy = exactly(4, arguments, whole)
    learner = _learner(matrix(payoffs, scope), rule, counts, scope)
    p = vector(strategy, scope, len(learner.U))
    return both(well_formed(learner), learning.optimal_mixture(learner, p))


def _compatible(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    (first, second, row, column, history), margin = _with_margin(5, arguments, whole, scope)
    A, B = _game(first, second, scope)
    runs = [_run(run, A) for run in operation(history, "history")[1]]
    mirrored = [Run(j, a, length) for a, j, length in runs]
    parts = []
    for U, rule, own_runs in (A, row, runs), (games.transposed(B), column, mirrored):
        if rule.value != ["scripted"]:
            learner = _learner(U, rule, None, scope)
            too_long = learner.mixes and sum(run.length for run in runs) > MAX_MAXIMIN_ROUNDS
            history.require(not too_long, "too large to check: too many rounds under maximin")
            parts.append(learning.compatible(learner, own_runs, margin))
    return every(parts)


def _absorbed(arguments: Arguments, whole: Field, scope: Scope) -> Formula:
    first, second, row, column, rows_seen, columns_seen, a, j = exactly(8, arguments, whole)
    A, B = _game(first, second, scope)
    return learning.absorbed(
        _learner(A, row, columns_seen, scope),
        _learner(games.transposed(B), column, rows_seen, scope),
        _move(a, len(A)),
        _move(j, len(A[0])),
    )


def _game(first: Field, second: Field, scope: Scope) -> tuple[Matrix, Matrix]:
    A = matrix(first, scope)
    return A, matrix(second, scope, len(A), len(A[0]))


def _move(field: Field, moves: int) -> int:
    field.require(field.count() < moves, f"expected a move from 0 to {moves - 1}")
    return field.count()


def _run(field: Field, A: Matrix) -> Run:
    a, j, length = exactly(3, operation(field, "run")[1], field)
    length.require(length.count(), "expected at least one round")
    return Run(_move(a, len(A)), _move(j, len(A[0])), length.count())


def _with_margin(
    count: int, arguments: Arguments, whole: Field, scope: Scope
) -> tuple[Arguments, Polynomial | None]:
    if len(arguments) == count + 1:
        return arguments[:count], term(arguments[count], scope)
    return exactly(count, arguments, whole), None


def _learner(U: Matrix, field: Field, seen: Field | None, scope: Scope) -> Learner:
    nothing = [ZERO] * len(U[0])
    counts = nothing if seen is None else vector(seen, scope, len(nothing))
    rule, arguments = operation(field, "pdm", "maximality", "maximin", "fictitious")
    if rule == "fictitious":
        opening = _move(exactly(1, arguments, field)[0], len(U))
        return Learner(U, counts, rule, ZERO, [nothing], False, opening)
    filtered = [extra.value for extra in arguments[2:]] != ["unfiltered"]
    strength, points = exactly(2, arguments if filtered else arguments[:2], field)
    prior = matrix(points, scope, 1 if rule == "pdm" else None, len(nothing))
    learner = Learner(U, counts, rule, term(strength, scope), prior, filtered)
    too_many = learner.mixes and len(U) > MAX_MAXIMIN_MOVES
    field.require(not too_many, "too large to check: too many moves under maximin")
    return learner


CONDITIONS: dict[str, Callable[[Arguments, Field, Scope], Formula]] = {
    "mixture": _mixture,
    "in_hull": _in_hull,
    "admissible": partial(_of_strategy, decisions.admissible),
    "weakly_dominated": partial(_of_strategy, decisions.weakly_dominated),
    "strictly_dominated": partial(_of_strategy, decisions.strictly_dominated),
    "optimal_strategy": partial(_of_strategy, decisions.optimal_strategy),
    "best_reply": partial(_of_decision, decisions.best_reply),
    "maximal": partial(_of_decision, decisions.maximal),
    "maximin": partial(_of_decision, decisions.maximin),
    "equilibrium": _equilibrium,
    "strict_equilibrium": _strict_equilibrium,
    "playable": _playable,
    "forced": _forced,
    "optimal_mixture": _optimal_mixture,
    "compatible": _compatible,
    "absorbed": _absorbed,
}
