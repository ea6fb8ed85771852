"""Proposals for the supremum of an unknown, over the points that meet a formula.

A linear formula is a union of convex cells. A point picks out its cell, an exact linear program
maximises over that, and the next point must do better. Any other formula is bisected.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.lp.linprog import linprog
from exactgame.lp.results import Optimal, Unbounded
from exactgame.numbers import numeral
from exactgame.prover.decide import satisfy
from exactgame.prover.search.algebra import value_at
from exactgame.prover.search.smt import Solver
from exactgame.prover.sizes import require_small
from exactgame.prover.theorems import Theorem
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import All, Condition, Exists, Formula, Sign, Some
from proofs_checks.theorems.polynomials import constant, unknown
from proofs_checks.theorems.theorem import opposite

Point: TypeAlias = dict[str, Fraction]

STEPS = 50_000_000  # of Z3, for one linear question
BISECTIONS = 40  # enough to single out a maximum whose denominator has five or six digits


@dataclass(frozen=True)
class Supremum:
    """`point` meets the formula, and `value` is None if there seems to be no bound.

    With a `direction`, point + t * direction meets it too, for t from 0 up to but excluding 1 or,
    if there is no bound, for ever. The objective then tends to the value.
    """

    value: Fraction | None
    point: Point
    direction: Point | None = None
    missed: Fraction | None = None  # a level that no point was found to reach


class _NotLinear(Exception):
    """The formula has a product of unknowns, or speaks of all numbers."""


def supremum(region: Theorem, objective: str) -> Supremum | None:
    """None if no point is found. Only the point is certain; the rest is still to be proved."""
    require_small([region.statement, region.where])
    denial = replace(region, statement=["not", region.statement])
    facts = opposite(Field(denial.problem(), "problem"), Field(None, "point")).hypotheses
    names = list(region.unknowns)
    names += (name for name, (kind, *_) in region.where if kind not in ("vector", "matrix"))
    try:
        linear = _opened(All(tuple(facts)), names)
    except _NotLinear:
        return _bisected(region, objective)
    return _by_cells(linear, names, objective)


def _by_cells(linear: Formula, names: list[str], objective: str) -> Supremum | None:
    solver = Solver(linear=True)
    solver.add(solver.formula(linear))

    def point_where(*more: Formula) -> Point | None:
        found = solver.satisfiable(list(map(solver.formula, more)), STEPS)
        return solver.values(names)[0] if found else None

    best, point = None, point_where()
    while point is not None:
        answer = _maximised(_cell(linear, point) or [], names, objective)
        if isinstance(answer, Unbounded):
            return Supremum(None, point, dict(zip(names, answer.ray)))
        limit = dict(zip(names, answer.x))
        excess = unknown(objective) - constant(limit[objective])
        if _cell(linear, limit) is not None:
            best = Supremum(limit[objective], limit)
        elif top := point_where(Sign(excess, "=")):
            best = Supremum(limit[objective], top)
        else:
            best = Supremum(limit[objective], point, {n: limit[n] - point[n] for n in names})
        point = point_where(Sign(excess, ">"))
    return best


def _maximised(cell: list[Sign], names: list[str], objective: str) -> Optimal | Unbounded:
    """Over the closure of a cell that is not empty."""
    polynomials = [sign.polynomial for sign in cell]
    polynomials += [-sign.polynomial for sign in cell if sign.relation == "="]
    answer = linprog(
        [-int(name == objective) for name in names],
        [[-p.terms.get((name,), 0) for name in names] for p in polynomials],
        [p.terms.get((), 0) for p in polynomials],
        bounds=(None, None),
    )
    assert isinstance(answer, (Optimal, Unbounded))
    return answer


def _bisected(region: Theorem, objective: str) -> Supremum | None:
    """The value is the simplest number between the best that was reached and the least missed."""
    if (point := satisfy(region)) is None:
        return None
    missed, step, beaten = None, Fraction(1), None
    for done in range(BISECTIONS):
        checkpoint("bisections", done)
        reached = point[objective]
        target = math.floor(reached) + step if missed is None else _middle(reached, missed)
        if better := _reaching(region, objective, "<=", target):
            point, step = better, 2 * step
            missed = None if missed is None or missed <= point[objective] else missed
            continue
        if reached != beaten and _reaching(region, objective, "<", reached) is None:
            return Supremum(reached, point, missed=target)
        missed, beaten = target, reached
    if missed is None:
        return Supremum(None, point)
    value = _simplest(point[objective], missed)
    return Supremum(value, _reaching(region, objective, "<=", value) or point, missed=missed)


def _middle(low: Fraction, high: Fraction) -> Fraction:
    return _simplest((3 * low + 2 * high) / 5, (2 * low + 3 * high) / 5)


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """A number of least denominator in the closed interval, by continued fractions."""
    whole = math.ceil(low)
    if whole <= high:
        return Fraction(whole)
    return whole - 1 + 1 / _simplest(1 / (high - whole + 1), 1 / (low - whole + 1))


def _reaching(region: Theorem, objective: str, relation: str, level: Fraction) -> Point | None:
    higher = ["and", region.statement, [relation, numeral(level), objective]]
    return satisfy(replace(region, statement=higher))


def _opened(fact: Formula, names: list[str]) -> Formula:
    """Without quantifiers: `names` gains an unknown for each number that is to exist."""
    match fact:
        case Sign(polynomial) if all(len(monomial) < 2 for monomial in polynomial.terms):
            return fact
        case All(parts) | Some(parts):
            return replace(fact, parts=tuple(_opened(part, names) for part in parts))
        case Exists(number, body):
            unused = (name for k in count(len(names)) if (name := f"y{k}") not in names)
            fresh = [next(unused) for _ in range(number)]
            names += fresh
            return _opened(body(list(map(unknown, fresh))), names)
        case Condition(_, definition, dual):
            try:
                return _opened(definition, names)
            except _NotLinear:
                return _opened(dual, names)
    raise _NotLinear


def _cell(fact: Formula, point: Point) -> list[Sign] | None:
    """Signs that hold at the point, and imply the formula. None if it fails there."""
    if isinstance(fact, Sign):
        value = value_at(fact.polynomial, point)
        return (
            [fact] if {">": value > 0, ">=": value >= 0, "=": value == 0}[fact.relation] else None
        )
    assert isinstance(fact, (All, Some))
    cells: Iterator[list[Sign] | None] = (_cell(part, point) for part in fact.parts)
    if isinstance(fact, Some):
        return next((cell for cell in cells if cell is not None), None)
    signs = []
    for cell in cells:
        if cell is None:
            return None
        signs += cell
    return signs
