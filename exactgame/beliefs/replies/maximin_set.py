"""The set of maximin strategies: its admissible members, and the rows that they use."""

from collections.abc import Sequence
from typing import NamedTuple

from exactgame.beliefs.replies.decision_problem import UpdatedProblem, Witness
from exactgame.beliefs.sets.constraints import Plan
from exactgame.games.dominance.admissibility import Dominated, Supported
from exactgame.lp.simplex.dense import Optimum, maximize


class Unused(NamedTuple):
    """The case split, in preorder, which shows that no admissible optimum uses some row.

    A dominated mixture splits on which of its other rows an admissible strategy omits. A belief
    closes a case: no remaining row earns more than `secure` does there, and the row earns less.
    """

    secure: Plan
    cases: list[Dominated | Sequence[int]]


def _best_optimum(problem: UpdatedProblem, worth: dict[int, int]) -> Plan | Sequence[int]:
    """The optimal mixture of the given rows of greatest worth, if that is positive.

    Otherwise the dual solution: a belief at which each row falls short by at least its worth.
    The optimal strategies span a cone, so the program may start from zero.
    """
    value, denominator, _, _ = problem.solution
    shortfalls = [[value - denominator * payoff for payoff in problem.rows[row]] for row in worth]
    columns = [*shortfalls, *problem.constraints]
    padding = [0] * len(problem.constraints)
    program = [*zip(*columns), [1] * len(worth) + padding]
    optimum = maximize([*worth.values(), *padding], program, [0] * (len(program) - 1) + [1])
    assert isinstance(optimum, Optimum)
    if not optimum.value:
        return optimum.dual[:-1]
    weights = [0] * len(problem.rows)
    for row, weight in zip(worth, optimum.primal):
        weights[row] = weight * denominator
    return Plan(weights, optimum.primal[len(worth) :])


def tight_rows(problem: UpdatedProblem) -> list[int]:
    """The rows that are best at the capping belief. No optimum uses another."""
    payoffs = problem.payoffs(problem.solution.belief)
    best = max(payoffs)
    return [row for row, payoff in enumerate(payoffs) if payoff == best]


def admissible_optimum(problem: UpdatedProblem) -> Plan:
    """Whatever dominates an optimum is one too, so the optimum of largest total is admissible."""
    plan = problem.solution.plan
    if isinstance(problem.decision.admissibility(plan.support), Supported):
        return plan
    totals = {row: sum(problem.decision.U.integers[row]) for row in tight_rows(problem)}
    lift = 1 - min(totals.values())
    best = _best_optimum(problem, {row: total + lift for row, total in totals.items()})
    assert isinstance(best, Plan)
    return best


def optimum_using(problem: UpdatedProblem, move: int) -> Witness | Unused:
    """An admissible maximin strategy that gives the move weight, or the proof that none does.

    Each split omits one more row, so the search ends.
    """
    _, _, first, belief = problem.solution
    if not first.weights[move] and move not in tight_rows(problem):
        return Unused(first, [belief])
    cases: list[Dominated | Sequence[int]] = []
    pending: list[frozenset[int]] = [frozenset()]
    while pending:
        omitted = pending.pop()
        found: Plan | Sequence[int] = first
        if omitted or not first.weights[move]:
            rows = (row for row in range(len(first.weights)) if row not in omitted)
            found = _best_optimum(problem, {row: int(row == move) for row in rows})
        if not isinstance(found, Plan):
            cases.append(found)
            continue
        if isinstance(problem.decision.admissibility(found.support), Supported):
            return Witness(found, belief)
        dominated = _smallest_dominated(problem, found.support, move)
        cases.append(dominated)
        others = [row for row in Plan(dominated.mixture).support if row != move]
        pending += [omitted | {row} for row in reversed(others)]
    return Unused(first, cases)


def _smallest_dominated(problem: UpdatedProblem, support: tuple[int, ...], move: int) -> Dominated:
    """A minimal inadmissible part of the support, since each of its rows costs a case."""
    admissibility = problem.decision.admissibility
    if isinstance(alone := admissibility((move,)), Dominated):
        return alone
    for row in support:
        smaller = tuple(other for other in support if other != row)
        if smaller and row != move and isinstance(admissibility(smaller), Dominated):
            support = smaller
    verdict = admissibility(support)
    assert isinstance(verdict, Dominated)
    return verdict
