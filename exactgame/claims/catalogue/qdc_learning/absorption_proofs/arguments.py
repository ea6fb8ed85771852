"""The arguments for absorption, as scripts. They are hints: the checker reads what they write.

The row player repeats row 0 against column 0. The names are those of `statements`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from exactgame.claims.catalogue.qdc_learning.absorption_proofs.lemmas import (
    Lemmas,
    as_syntax,
    belief_not_negative,
    mean_at_least,
    mean_positive,
    only_best_is_undominated,
    product_not_negative,
    product_positive,
    used_is_best,
)
from exactgame.prover.goals import Goal
from exactgame.prover.search.algebra import as_term
from exactgame.prover.trees import Fact
from proofs_checks.theorems.decisions import at_points, mix, mixture, pure
from proofs_checks.theorems.formulas import (
    All,
    Condition,
    Exists,
    ForAll,
    Formula,
    Sign,
    Some,
    at_most,
    both,
    less,
)
from proofs_checks.theorems.polynomials import ONE, ZERO, Polynomial, dot, product, unknown
from proofs_checks.theorems.terms import Matrix, Vector


class Reply(NamedTuple):
    """In this case a move is best at the points weighted by w and, if filtered, at a positive q."""

    case: Goal
    w: Vector
    q: Vector


class Argument:
    """Each public method is a script for one statement."""

    def __init__(self, moves: int, opposing: int, points: int) -> None:
        self.U = [[unknown(f"A_{c}_{j}") for j in range(opposing)] for c in range(moves)]
        self.prior = [[unknown(f"v_{i}_{j}") for j in range(opposing)] for i in range(points)]
        self.b, self.k = unknown("b"), unknown("k")
        self.counts = counts = [unknown(f"n_{j}") for j in range(opposing)]
        self.points = [[product([self.b, x]) + n for x, n in zip(v, counts)] for v in self.prior]
        self.T = at_points(self.U, self.points)
        self.rivals = range(1, moves)
        self.units = [pure(i, points) for i in range(points)]
        self._use = Lemmas().use

    def leads_everywhere(self, goal: Goal) -> None:
        """Row 0 comes to lead at every point, and so at whichever belief would favour a rival."""
        later = self._later(self.k)
        for c, playable in self._rivals_playable(goal):
            for case, w, _ in self._replies(playable, c, later):
                self._use(case, product_not_negative, self.k, self._loss(c))
                self._use(case, product_positive, self.k, self._loss(c))
                self._use(case, mean_positive, w, _minus(later[0], later[c]))
                _settle(case)

    def no_point_favours_a_rival(self, goal: Goal) -> None:
        """At a point where row 0 does not lead, some rival is best."""
        for excluded in _general(goal.facts):
            (goal, unfavoured), *_ = _branches(goal, excluded)
            _deny(goal, unfavoured, *self.units)
        _settle(goal)

    def no_new_best_reply(self, goal: Goal) -> None:
        """A rival that is best later matches row 0 now. So it is best now, or a third row alone."""
        excluded = dict(zip(self.rivals, _general(goal.facts[:-1])))
        for c, playable in self._rivals_playable(goal):
            for reply in self._replies(playable, c, self._later(self.k)):
                self._use(reply.case, product_not_negative, self.k, self._loss(c))
                lost = product([self.k, self._loss(c)])
                self._use(reply.case, mean_at_least, reply.w, [lost] * len(reply.w), ZERO)
                if c not in excluded:
                    _settle(reply.case)
                    continue
                for case, reason in _branches(reply.case, excluded[c]):
                    dominated = _name(reason) == "admissible"
                    if dominated and not reply.q:  # a PDM's own belief is positive
                        for x in self.prior[0]:
                            self._use(case, product_positive, self.b, x)
                    _deny(case, reason, (reply.q or self.points[0]) if dominated else reply.w)
                    if dominated or len(excluded) == 1:
                        _settle(case)
                    else:
                        [third] = excluded.keys() - {c}
                        self._is_playable(case, third, reply.w, excluded[third])

    def no_new_maximin(self, goal: Goal) -> None:
        """What is maximin later secures now what row 0 does, and loses nothing by the repeats."""
        *w, z = _witnesses(goal, _named(goal.facts, "maximin"))[0]
        excluded = dict(zip(self.rivals, _general(goal.every(Some)[:-1])))
        added = [product([self.k, row[0]]) for row in self.U]
        for c, playable in self._rivals_playable(goal):
            p, facts = _witnesses(playable, _named(playable.added, "playable"))
            _deny(playable, _named(facts, "maximin"), [*pure(0, len(p)), z + added[0]])
            for rival in self.rivals:
                self._use(playable, product_not_negative, self.k, self._loss(rival))
            self._use(playable, mean_at_least, p, [-x for x in added], -added[0])
            if c in excluded:
                q, _ = _witnesses(playable, _named(facts, "admissible"))
                for unused, condition in _branches(playable, excluded[c]):
                    [fault] = _deny(unused, condition, p)
                    for case, reason in _branches(unused, fault):
                        _deny(case, reason, q if _name(reason) == "admissible" else [*w, z])
                        _settle(case)
            else:
                secured = z + added[0] - dot(p, added)
                self._use(playable, mean_at_least, w, mix(p, self.T), secured)
                self._use(playable, mean_at_least, p, [-dot(row, w) for row in self.T], -z)
                self._use(playable, product_positive, self.k, self._loss(c))
                self._use(playable, used_is_best, p, added)
                _settle(playable)

    def a_better_reply_takes_over(self, goal: Goal) -> None:
        """A row that gains against column 0 leads at every point, after enough repeats."""
        for_ever = goal.the(ForAll)
        for c, case in zip(self.rivals, _parts(goal, goal.facts[-1])):
            gain = -self._loss(c)
            lead, _ = case.let(["max", "0", *map(as_term, _minus(self.T[0], self.T[c]))])
            k = unknown(case.let(["/", as_term(unknown(lead) + ONE), as_term(gain)])[0])
            self._use(case, product_not_negative, -k, gain)
            negative, playable = case.cases(case.the(Some, case.apply(for_ever, [as_term(k)])))
            _settle(negative)
            later = self._later(k)
            for reply in self._replies(playable, 0, later):
                self._use(reply.case, mean_positive, reply.w, _minus(later[c], later[0]))
                _settle(reply.case)

    def _loss(self, rival: int) -> Polynomial:
        return self.U[0][0] - self.U[rival][0]

    def _later(self, k: Polynomial) -> Matrix:
        return [[x + product([k, row[0]]) for x in now] for row, now in zip(self.U, self.T)]

    def _rivals_playable(self, goal: Goal) -> Iterator[tuple[int, Goal]]:
        """The cases in which the conclusion, that row 0 is forced, fails."""
        malformed, unforced = goal.cases(goal.every(Some)[-1])
        _settle(malformed)
        return zip(self.rivals, unforced.cases(unforced.the(Some, unforced.added)))

    def _replies(self, goal: Goal, move: int, T: Matrix) -> Iterator[Reply]:
        """Under every rule, a playable move replies best to some belief of the hull."""
        if mixed := _named(goal.added, "playable"):
            before = [fact for fact in goal.facts if fact is not mixed]
            p, facts = _witnesses(goal, mixed)
            *w, z = _witnesses(goal, _named(facts, "maximin"))[0]
            q, _ = _witnesses(goal, _named(facts, "admissible"))
            self._use(goal, mean_at_least, w, mix(p, T), z)
            gist = [mixture(w), *(less(ZERO, x) for x in q)]
            for payoffs in ([dot(row, w) for row in T], [dot(row, q) for row in self.U]):
                self._use(goal, used_is_best, p, payoffs)
                gist += [at_most(x, payoffs[move]) for x in payoffs]
            # The cases that follow are quicker without the mixture.
            goal.facts = before + goal.have(as_syntax(both(*gist)), using=_plain(goal))
            yield Reply(goal, w, q)
            return
        filtered = _named(goal.added, "admissible")
        q = _witnesses(goal, filtered)[0] if filtered else []
        if best := _named(goal.added, "best_reply"):
            yield Reply(goal, _witnesses(goal, best)[0], q)
        elif len(self.units) == 1:
            yield Reply(goal, [ONE], q)
        else:  # against one rival, a point serves
            for case, w in zip(goal.cases(goal.the(Some, goal.added)), self.units):
                yield Reply(case, w, q)

    def _is_playable(self, goal: Goal, move: int, w: Vector, excluded: Fact) -> None:
        """The move is the only best reply at w, which also makes it admissible."""
        for case, reason in _branches(goal, excluded):
            if _name(reason) != "admissible":
                _deny(case, reason, w)
            else:
                r, _ = _witnesses(case, reason)
                for prior, n in zip(zip(*self.prior), self.counts):
                    self._use(case, belief_not_negative, w, self.b, list(prior), n)
                order = [move, *(c for c in range(len(r)) if c != move)]
                U, r = [self.U[c] for c in order], [r[c] for c in order]
                self._use(case, only_best_is_undominated, U, r, mix(w, self.points))
            _settle(case)


def _minus(left: Vector, right: Vector) -> Vector:
    return [x - y for x, y in zip(left, right)]


def _is_plain(meaning: Formula) -> bool:
    if isinstance(meaning, All | Some):
        return all(map(_is_plain, meaning.parts))
    return isinstance(meaning, Sign)


def _plain(goal: Goal) -> list[Fact]:
    return [fact for fact in goal.facts if _is_plain(fact.formula)]


def _general(facts: list[Fact]) -> list[Fact]:
    """The disjunctions that hold a condition."""
    return [f for f in facts if isinstance(f.formula, Some) and not _is_plain(f.formula)]


def _name(fact: Fact | None) -> str:
    return fact.formula.name if fact and isinstance(fact.formula, Condition) else ""


def _named(facts: list[Fact], name: str) -> Fact | None:
    return next((fact for fact in facts if _name(fact) == name), None)


def _parts(goal: Goal, fact: Fact) -> list[Goal]:
    return goal.cases(fact) if isinstance(fact.formula, Some) else [goal]


def _branches(goal: Goal, fact: Fact) -> Iterator[tuple[Goal, Fact | None]]:
    """The cases of a disjunction, each with its condition if it has one."""
    if isinstance(fact.formula, Condition):
        yield goal, fact
        return
    for case in goal.cases(fact):
        if unopened := [f for f in case.added if not _is_plain(f.formula)]:
            yield from _branches(case, *unopened)
        else:
            yield case, None


def _unfolded(goal: Goal, condition: Fact | None, kind: type) -> Fact:
    assert condition is not None and isinstance(condition.formula, Condition)
    form = "definition" if isinstance(condition.formula.definition, kind) else "duality"
    return goal.the(kind, goal.unfold(condition, form))


def _witnesses(goal: Goal, condition: Fact | None) -> tuple[Vector, list[Fact]]:
    names, facts = goal.obtain(_unfolded(goal, condition, Exists))
    return list(map(unknown, names)), facts


def _deny(goal: Goal, condition: Fact | None, *candidates: Vector) -> list[Fact]:
    """What the condition, read as "there is no witness", says of these candidates."""
    if condition is None:
        return []
    general = _unfolded(goal, condition, ForAll)
    return [f for x in candidates for f in goal.apply(general, list(map(as_term, x)))]


def _settle(goal: Goal) -> None:
    goal.finish(using=_plain(goal))
