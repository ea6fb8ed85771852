"""A proof, without duality, that every mixture does no better than some admissible one.

Take the faces of the simplex from the smallest up, and move to a dominating mixture y of the face
if there is one. Nothing in that face then dominates y: the ray from y through such a rival would
leave the face by a smaller one, at a mixture that dominates those that came before y.
"""

from functools import partial
from itertools import combinations

from exactgame.claims.catalogue.qdc_decisions.scripts import (
    Rows,
    Terms,
    attain_value,
    dot,
    last_case,
    minus,
    no_rival,
    refute,
)
from exactgame.prover.goals import Goal
from exactgame.prover.theorems import Script, Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Exists, ForAll, Sign, Some

Face = frozenset[int]


def _mixture(p: Terms) -> Syntax:
    return ["mixture", ["vector", *p]]


def _names(stem: str, size: int) -> list[str]:
    return [f"{stem}_{i}" for i in range(size)]


def _as_good(U: Rows, y: Terms, x: Terms) -> Syntax:
    return ["and", _mixture(y), *(["<=", dot(x, column), dot(y, column)] for column in zip(*U))]


def _within(face: Face, y: Terms) -> Syntax:
    return ["<=", ["+", "0", *(weight for i, weight in enumerate(y) if i not in face)], "0"]


def _ray(y: Terms, through: Terms, step: Syntax) -> list[Syntax]:
    return [["+", a, ["*", step, minus(b, a)]] for a, b in zip(y, through)]


def _ratio_test(size: int) -> Syntax:
    """The ray from one mixture through another reaches the boundary, where a weight falls to 0."""
    y, r = _names("start", size), _names("through", size)
    end = _ray(y, r, "step")
    falls = (["and", ["<", b, a], ["<=", z, "0"]] for a, b, z in zip(y, r, end))
    leaves = ["and", ["<=", "0", "step"], *(["<=", "0", z] for z in end), ["or", *falls]]
    same = ["and", *(["=", a, b] for a, b in zip(y, r))]
    body = ["or", ["not", _mixture(y)], ["not", _mixture(r)], same, ["exists", ["step"], leaves]]
    return ["forall", [*y, *r], body]


def _least_ratio(goal: Goal) -> None:
    names, facts = goal.obtain(goal.the(Exists))
    y, r = names[: len(names) // 2], names[len(names) // 2 :]
    general = goal.the(ForAll, facts)

    def choose(goal: Goal, row: int, ratios: list[str]) -> None:
        if row < len(y):
            falls, stays = goal.split(["<", r[row], y[row]])
            ratio, _ = falls.let(["/", y[row], minus(y[row], r[row])])
            choose(falls, row + 1, [*ratios, ratio])
            choose(stays, row + 1, ratios)
            return
        if ratios:
            goal.apply(general, [goal.let(["min", *ratios])[0]])
        goal.finish(using=[fact for fact in goal.facts if fact is not general])

    choose(goal, 0, [])


def improve(goal: Goal, U: Rows, p: Terms, known: list[Fact]) -> tuple[Terms, list[Fact]]:
    """From the known signs of a mixture p, an admissible x that pays as much in every column.

    The facts that are returned say so: signs, and last that no mixture dominates x.
    """
    size, totals = len(U), [["+", *row] for row in U]
    [ratio_test] = goal.have(_ratio_test(size), Script(_least_ratio), using=[])
    settled: dict[Face, Fact] = {}

    def settle(face: Face, p: Terms, known: list[Fact], goal: Goal) -> None:
        unsettled = goal.the(ForAll, goal.added)
        goal = last_case(goal, unsettled, p, known)
        y, about_y = goal.obtain(goal.the(Exists, goal.added))
        goal = last_case(goal, unsettled, y, [*known, *about_y])
        r, about_r = goal.obtain(goal.the(Exists, goal.added))
        both = [*about_y, *about_r]
        goal = last_case(goal, ratio_test, [*y, *r], both)
        [step], about_step = goal.obtain(goal.the(Exists, goal.added))
        end, signs = _ray(y, r, step), [*both, *goal.every(Sign, about_step)]
        signs += goal.have(["and", _as_good(U, end, y), _within(face, end)], using=signs)
        for row, case in enumerate(goal.cases(goal.the(Some, about_step))):
            smaller = settled.get(face - {row})
            undominated = case.apply(smaller, end) if smaller else []
            case.finish(using=[*known, *signs, *case.added, *undominated])

    x, y = _names("better", size), _names("rival", size)
    for face in (Face(rows) for k in range(size) for rows in combinations(range(size), k + 1)):
        beats = ["and", _within(face, y), _as_good(U, y, x), ["<", dot(x, totals), dot(y, totals)]]
        lemma = ["exists", x, ["and", _as_good(U, x, p), ["not", ["exists", y, beats]]]]
        steps = Script(partial(settle, face, p, known))
        [found] = goal.have(lemma, steps, using=[*known, ratio_test, *settled.values()])
        p, facts = goal.obtain(found)
        known, settled[face] = [*known, *goal.every(Sign, facts)], goal.the(ForAll, facts)
    return p, [*known, settled[Face(range(size))]]


def improve_a_maximin_strategy(U: Rows, table: Rows, goal: Goal) -> None:
    """Refute that no admissible strategy secures the most in the table, which averages U."""
    none, given = goal.the(ForAll), goal.every(Sign)
    value, p, secures, no_more = attain_value(goal, table)
    x, [*known, undominated] = improve(goal, U, p, secures)
    as_good = goal.have(_as_good(U, x, p), using=known)
    secured = ["and", *(["<=", value, dot(x, column)] for column in zip(*table))]
    as_good = as_good + goal.have(secured, using=[*given, *secures, *as_good])

    known = [*given, *as_good]
    admissible, maximin = partial(no_rival, undominated, []), partial(no_rival, no_more, as_good)
    refute(goal, goal.apply(none, x)[0], known, admissible=admissible, maximin=maximin)
