"""Notions of one decision as their definitions state them, by sums and general linear programs.

The catalogue holds these against the specialised solvers, which share none of this code.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from operator import mul
from typing import Literal, TypeAlias

from exactgame.beliefs.sets.credal import CredalSet
from exactgame.lp.linprog import linprog
from exactgame.lp.results import Optimal, ProgramOutcome
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Vector, normalised

RationalRows: TypeAlias = Iterable[Sequence[Fraction]]


def expectation(gamble: Sequence[Fraction], q: Sequence[Fraction]) -> Fraction:
    return sum(map(mul, gamble, q), ZERO)


def mixture(rows: RationalRows, p: Sequence[Fraction]) -> Vector:
    """pU: the rows, weighted by p."""
    return tuple(expectation(column, p) for column in zip(*rows))


def earnings(rows: RationalRows, q: Sequence[Fraction]) -> Vector:
    """Uq: what each row earns against q."""
    return tuple(expectation(row, q) for row in rows)


def pure(row: int, size: int) -> Vector:
    return normalised([int(other == row) for other in range(size)])


def support(p: Vector) -> list[int]:
    return [row for row, weight in enumerate(p) if weight]


def centre(points: Sequence[Vector] | Matrix) -> Vector:
    return mixture(points, normalised([1] * len(points)))


def at_points(U: Matrix, M: CredalSet) -> list[Vector]:
    """What each row earns at each of the points that span M."""
    return [earnings(M.points, row) for row in U]


def is_best_reply(U: Matrix, p: Vector, q: Vector) -> bool:
    earned = earnings(U, q)
    return expectation(earned, p) == max(earned)


def is_admissible(U: Matrix, p: Vector) -> bool:
    """Whether no mixture r with rU >= pU has a greater total than p."""
    paid = mixture(U, p)
    best = linprog(
        [-sum(row) for row in U], -U.transposed(), [-x for x in paid], [[1] * len(U)], [1]
    )
    return -_solved(best).objective == sum(paid)


def is_maximal(U: Matrix, M: CredalSet, p: Vector) -> bool:
    """Whether p is admissible, and its lead over every mixture has an upper prevision >= 0."""
    table = at_points(U, M)
    paid = mixture(table, p)
    leads = [[x - y for x, y in zip(row, paid)] for row in table]
    return secured(leads) <= 0 and is_admissible(U, p)


def maximin_rows(table: Sequence[Vector], rows: Sequence[int], value: Fraction) -> set[int]:
    """Those of the rows that have weight in some mixture of them that secures the value."""
    guarantees = [[-x for x in column] for column in zip(*(table[row] for row in rows))]
    used: set[int] = set()
    for row in rows:
        if row not in used:
            cost = [-(other == row) for other in rows]
            most = linprog(cost, guarantees, [-value] * len(guarantees), [[1] * len(rows)], [1])
            if not isinstance(most, Optimal):
                break
            used.update(other for other, weight in zip(rows, most.x) if weight)
    return used


def admissible_maximin_rows(U: Matrix, M: CredalSet) -> set[int]:
    """The rows that have weight in some admissible M-maximin strategy.

    Admissibility depends on the support alone, and subsets of an admissible support inherit it.
    """
    table = at_points(U, M)
    value = secured(table)
    candidates = sorted(maximin_rows(table, range(len(U)), value))
    used: set[int] = set()
    for size in range(len(candidates), 0, -1):
        for rows in combinations(candidates, size):
            uniform = normalised([int(row in rows) for row in range(len(U))])
            if not used.issuperset(rows) and is_admissible(U, uniform):
                used |= maximin_rows(table, rows, value)
    return used


def first_mover(rows: RationalRows, total: Literal["= 1", "<= 1"] = "= 1") -> Optimal:
    """Maximise A over weights p >= 0 with pU >= A. Then x is (p, A), and the objective is -A.

    total: the constraint on the sum of p.
    """
    table = list(rows)
    size = len(table)
    cost, bounds = [0] * size + [-1], [(0, None)] * size + [(None, None)]
    guarantees = [[*(-x for x in column), 1] for column in zip(*table)]
    zeros, ones = [0] * len(guarantees), [1] * size + [0]
    if total == "<= 1":
        return _solved(linprog(cost, [*guarantees, ones], [*zeros, 1], bounds=bounds))
    return _solved(linprog(cost, guarantees, zeros, [ones], [1], bounds))


def secured(rows: RationalRows) -> Fraction:
    """The most that a mixture of the rows earns in its worst column."""
    return -first_mover(rows).objective


def _solved(outcome: ProgramOutcome) -> Optimal:
    if not isinstance(outcome, Optimal):
        raise ArithmeticError(f"a bounded, feasible program is {outcome.status}")
    return outcome
