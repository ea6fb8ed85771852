"""Steps for the proofs about one decision. They use each condition by its definition alone.

U is a table of payoffs, and T their expectations at the points of M. A goal's last facts deny its
conclusion.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from exactgame.claims.catalogue.alternative import by_ville
from exactgame.prover.goals import Goal
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Condition, Exists, ForAll, Sign, Some

Terms = Sequence[Syntax]
Rows = Sequence[Terms]
Steps = Callable[[Goal, Fact], object]


def names(symbols: Iterable[Any]) -> list[str]:
    return [symbol.name for symbol in symbols]


def dot(x: Terms, y: Terms) -> Syntax:
    return ["+", *(["*", a, b] for a, b in zip(x, y, strict=True))]


def minus(x: Syntax, y: Syntax) -> Syntax:
    return ["+", x, ["*", "-1", y]]


def tables(U: Any, M: Sequence[Any]) -> tuple[Rows, Rows]:
    """U and T. Without points, M is the whole simplex."""
    rows = [names(row) for row in U.tolist()]
    return rows, [[dot(row, names(q)) for q in M] for row in rows] if M else rows


def refute(goal: Goal, denial: Fact, known: Sequence[Fact], **conditions: Steps) -> None:
    """Refute each case of a denial: a condition by the steps of its name, a sign by the known."""
    if isinstance(denial.formula, Some):
        for case in goal.cases(denial):
            refute(case, case.added[0], known, **conditions)
    elif isinstance(denial.formula, Condition):
        conditions[denial.formula.name](goal, *goal.unfold(denial))
    else:
        goal.finish(using=[*known, denial])


def last_case(goal: Goal, general: Fact, terms: Terms, known: Sequence[Fact]) -> Goal:
    """Apply a general disjunction, and refute all its parts but the last by what is known."""
    *others, last = goal.cases(goal.the(Some, goal.apply(general, terms)))
    for other in others:
        refute(other, other.added[-1], [*known, *other.added[:-1]])
    return last


def no_rival(general: Fact, known: Sequence[Fact], goal: Goal, rival: Fact) -> None:
    """A rival is said to exist, and the general fact rules it out."""
    assert isinstance(general.formula, ForAll)
    r, facts = goal.obtain(rival)
    goal.finish(using=[*known, *facts, *goal.apply(general, r[: general.formula.count])])


def no_witness(terms: Terms, known: Sequence[Fact], goal: Goal, none: Fact) -> None:
    refute(goal, goal.apply(none, terms)[0], known)


def plainly(known: Sequence[Fact], goal: Goal, rival: Fact) -> None:
    goal.finish(using=[*known, rival])


def definition(goal: Goal, name: str) -> Fact:
    [condition] = (f for f in goal.facts if getattr(f.formula, "name", None) == name)
    return goal.unfold(condition)[0]


def attain_value(goal: Goal, T: Rows) -> tuple[str, Terms, list[Fact], Fact]:
    """The value, a mixture and the signs by which it secures it, and that none secures more."""
    value, facts = goal.let(["value", ["matrix", *(["vector", *row] for row in T)]])
    [no_more] = goal.unfold(goal.the(Condition, facts))
    return value, *goal.obtain(goal.the(Exists, facts)), no_more


def _leads(U: Rows, T: Rows, a: int) -> list[tuple[Syntax, Syntax]]:
    """What row a has over each row: at the first point, and in the sum of its payoffs."""
    return [(minus(T[a][0], t[0]), minus(["+", *U[a]], ["+", *u])) for u, t in zip(U, T)]


def _comes_first(U: Rows, T: Rows, a: int) -> Syntax:
    leads = _leads(U, T, a)
    ties = (["or", ["<", "0", lead], ["<=", "0", more]] for lead, more in leads)
    return ["and", *(["<=", "0", lead] for lead, _ in leads), *ties]


def _first_row_serves(
    goal: Goal, U: Rows, T: Rows, a: int, denial: Fact, first: list[Fact]
) -> None:
    known = goal.every(Sign)
    best, leads = goal.every(Sign, first), _leads(U, T, a)

    def undominated(goal: Goal, rival: Fact) -> None:
        """A dominating mixture uses best rows only, so its sum is no greater."""
        r, facts = goal.obtain(rival)
        signs, facts = goal.every(Sign, facts), list(facts)
        ties = goal.have(["<=", dot(r, [x for x, _ in leads]), "0"], using=[*known, *signs])
        for weight, (_, more), tie in zip(r, leads, goal.every(Some, first)):
            unused = ["or", ["=", weight, "0"], ["<=", "0", more]]
            either = goal.have(unused, using=[*ties, *best, *signs[: len(r)], tie])
            facts += goal.have(["<=", "0", ["*", weight, more]], using=[*either, *signs[: len(r)]])
        goal.finish(using=facts)

    at_first_point = partial(no_witness, ["1", *["0"] * (len(T[0]) - 1)], best)
    unbeaten = partial(plainly, best)
    refute(
        goal, denial, known, admissible=undominated, best_reply=at_first_point, unbeaten=unbeaten
    )


def take_given_row(U: Rows, T: Rows, a: int, goal: Goal) -> None:
    """Row a is given to be a best row with the greatest sum."""
    *given, denial = goal.facts
    _first_row_serves(goal, U, T, a, denial, goal.have(_comes_first(U, T, a), using=given))


def take_first_row(U: Rows, T: Rows, order: Sequence[int], goal: Goal) -> None:
    """Take a best row at the first point with the greatest sum. `order` is that of the denials."""
    denials = goal.facts[-len(U) :]
    [some] = goal.have(["or", *(_comes_first(U, T, a) for a in order)], using=[])
    for a, denial, case in zip(order, denials, goal.cases(some)):
        _first_row_serves(case, U, T, a, denial, case.added)


def _belief_caps(
    goal: Goal, T: Rows, caps: Terms, unbeaten: Callable[[Goal, Terms, list[Fact]], object]
) -> tuple[Goal, Terms, list[Fact]]:
    """By Ville's theorem, weights on the points at which no row pays more than the caps do."""
    leads = [[minus(x, cap) for x, cap in zip(row, caps)] for row in T]
    beaten, capped = goal.cases(by_ville(goal, leads))
    unbeaten(beaten, *beaten.obtain(beaten.added[0]))
    return capped, *capped.obtain(capped.added[0])


def take_worst_belief(T: Rows, goal: Goal) -> None:
    """A belief holds every row to the value, which every maximin strategy secures."""
    given, none = goal.every(Sign), goal.the(ForAll)
    value, optimum, secures, no_more = attain_value(goal, T)
    goal, w, caps = _belief_caps(
        goal,
        T,
        [value] * len(T[0]),
        lambda case, r, facts: case.finish(using=[*facts, *case.apply(no_more, r)]),
    )
    goal = last_case(goal, none, w, caps)
    p, facts = goal.obtain(goal.added[0])
    secured = ["and", *(["<=", value, dot(p, column)] for column in zip(*T))]
    as_much = goal.apply(definition(goal, "maximin"), [*optimum, value])
    known = goal.have(secured, using=[*secures, *as_much])
    refute(goal, facts[-1], [*given, *caps, *known, *goal.every(Sign, facts)])


def take_favouring_belief(T: Rows, p: Terms, goal: Goal) -> None:
    """No mixture beats the maximal p throughout M, so p is best at some belief in it."""
    given, denial = goal.every(Sign), goal.facts[-1]
    undominated, unbeaten = definition(goal, "admissible"), definition(goal, "unbeaten")
    own = [dot(p, column) for column in zip(*T)]

    def by_least_lead(case: Goal, r: Terms, facts: list[Fact]) -> None:
        leads = [minus(dot(r, column), ours) for column, ours in zip(zip(*T), own)]
        positive = case.have(["and", *(["<", "0", x] for x in leads)], using=facts)
        least, defined = case.let(["min", *leads])
        signs = facts[: len(r) + 1]
        case.finish(using=[*signs, *positive, *defined, *case.apply(unbeaten, [*r, least])])

    goal, w, caps = _belief_caps(goal, T, own, by_least_lead)
    best = goal.have(["and", *(["<=", dot(row, w), dot(own, w)] for row in T)], using=caps)
    known = [*given, *caps[: len(w) + 1], *best]
    if isinstance(denial.formula, ForAll):
        [denial] = goal.apply(denial, w)
    admissible, best_reply = partial(no_rival, undominated, []), partial(no_witness, w, known)
    refute(goal, denial, known, admissible=admissible, best_reply=best_reply)


def weigh_rivals(goal: Goal) -> None:
    """A rival that beats the admissible p at each point beats it where p is given to be best."""
    denial, undominated = goal.facts[-1], definition(goal, "admissible")
    for condition in goal.every(Condition):
        goal.obtain(goal.unfold(condition)[0])
    known = goal.every(Sign)
    admissible, unbeaten = partial(no_rival, undominated, []), partial(plainly, known)
    refute(goal, denial, known, admissible=admissible, unbeaten=unbeaten)


def try_pure_rivals(size: int, goal: Goal) -> None:
    """The admissible p is as good as every mixture, and so as every row."""
    known, general, denial = goal.every(Sign), goal.the(ForAll), goal.facts[-1]
    rows = [[str(int(a == b)) for b in range(size)] for a in range(size)]
    for row in rows:
        known += goal.apply(general, row)
    refute(goal, denial, known, admissible=partial(no_rival, definition(goal, "admissible"), []))


def _secures_no_more(T: Rows, maximin: Fact, known: list[Fact], goal: Goal, rival: Fact) -> None:
    """The rival's least payoff is at most that of the maximin strategy."""
    witnesses, facts = goal.obtain(rival)
    r = witnesses[: len(T)]
    least, defined = goal.let(["min", *(dot(r, column) for column in zip(*T))])
    goal.finish(using=[*known, *facts, *defined, *goal.apply(maximin, [*r, least])])


def compare_least_payoffs(T: Rows, goal: Goal) -> None:
    """An admissible maximin strategy is maximal: a rival that beat it would secure more."""
    known, denial = goal.every(Sign), goal.facts[-1]
    admissible = partial(no_rival, definition(goal, "admissible"), [])
    unbeaten = partial(_secures_no_more, T, definition(goal, "maximin"), [])
    refute(goal, denial, known, admissible=admissible, unbeaten=unbeaten)


def compare_with_optimum(T: Rows, goal: Goal) -> None:
    """A maximin strategy secures as much as the mixture that attains the value."""
    known = [*goal.every(Sign), *goal.every(Some)]
    _secures_no_more(T, definition(goal, "maximin"), known, goal, goal.the(Exists))


def cap_rivals_by_value(goal: Goal) -> None:
    """What secures the value is maximin, since no rival secures more."""
    known, denial = goal.every(Sign), goal.facts[-1]
    refute(goal, denial, known, maximin=partial(no_rival, definition(goal, "value"), known))
