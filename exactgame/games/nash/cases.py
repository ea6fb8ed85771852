"""A search by cases that meets every extreme equilibrium once, and remembers only its path.

The rows and then the columns are the labels. Each label has a linear form on each player's side:
its weight on its own side, and on the other its shortfall from the best reply. In equilibrium one
of the two is 0. A case is split on whether a form is zero or positive, and the second makes its
partner zero. docs/certificates/all_equilibria.md has the details.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import gcd
from operator import sub
from typing import NamedTuple, TypeAlias

from exactgame.budget import checkpoint
from exactgame.games.nash.vertex_pairs import VertexWeights, sole_tie, spread
from exactgame.lp.simplex.face import Face, Refutation
from exactgame.matrix_input import Rows
from exactgame.numbers import dot

# The equilibria of a degenerate game share their strategies.
_REMEMBERED_VERTICES = 4096


class Split(NamedTuple):
    """The steps where this form is zero follow, and then those where it is positive."""

    side: int
    label: int


class Empty(NamedTuple):
    side: int
    refutation: Refutation


class Met(NamedTuple):
    """An extreme equilibrium, and its case has no other. Each is `inside` just one case."""

    row: VertexWeights
    column: VertexWeights
    inside: bool


class Case(NamedTuple):
    """For each side, a face and the labels whose forms are positive. It can be searched alone."""

    faces: tuple[Face, ...]
    positive: tuple[frozenset[int], ...]


Step: TypeAlias = Split | Empty | Met
Labels: TypeAlias = Sequence[frozenset[int]]  # a set for each side
Values: TypeAlias = dict[int, int]  # the positive forms at a vertex, up to a common factor


class CaseSearch:
    """Side 0 is the row player's. U and V are the players' own payoffs."""

    def __init__(self, U: Rows, V: Rows) -> None:
        m, n = len(U), len(V)
        self.own = range(m), range(m, m + n)
        self._unit = m + n  # the form that sums the weights
        self._tables = V, U
        self._spans = [max(map(max, T)) - min(map(min, T)) or 1 for T in self._tables]
        self._vertex = lru_cache(_REMEMBERED_VERTICES)(self._solve_vertex)
        self.done = 0

    def count(self, cases: int) -> None:
        self.done += cases
        checkpoint("cases", self.done)

    def steps(self) -> Iterator[Step]:
        """The whole tree, in preorder."""
        steps, case = self.opening()
        yield from steps
        yield from self.steps_below(case)

    def opening(self) -> tuple[list[Step], Case]:
        """The first steps, and the one case that they leave open."""
        steps: list[Step] = []
        return steps, self._without_poor_replies(self._without_beaten_strategies(steps), steps)

    def case(self, zero: Labels, positive: Labels) -> Case | Empty:
        """The case with these signs, reached from scratch."""
        faces = []
        for side, own in enumerate(self.own):
            unused = zero[side].intersection(own)
            if len(unused) == len(own):
                return Empty(side, self.refutation(side, [0] * len(self.own[1 - side]), unused))
            face: Face | Refutation = self._face(side, unused)
            for label in sorted(zero[side] - unused):
                face = face.with_zero(label) if isinstance(face, Face) else face
            if isinstance(face, Refutation):
                return Empty(side, face)
            if refutation := face.refute_positive(positive[side]):
                return Empty(side, refutation)
            faces.append(face)
        return Case(tuple(faces), tuple(positive))

    def met_at(self, nonbasic: Labels, zero: Labels, positive: Labels) -> Met | None:
        """The end of a case, if the vertices where the forms `nonbasic` vanish prove it."""
        values = [self._vertex(side, nonbasic[side]) for side in (0, 1)]
        for side, forms in enumerate(values):
            if not forms or not zero[side].isdisjoint(forms):
                return None
            if not (nonbasic[side] <= zero[side] or forms.keys() <= positive[side]):
                return None
        return None if self._worst_violation(values) else self._met(values, positive)

    def refutation(self, side: int, multipliers: list[int], zero: frozenset[int]) -> Refutation:
        """Complete multipliers of the replies' forms, which sum to 0, so that all cancels."""
        own = self.own[side]
        gains = [dot(multipliers, payoffs) for payoffs in zip(*self._tables[side])]
        least = min((gain for a, gain in zip(own, gains) if a not in zero), default=1)
        forms = [*self.own[1 - side], *own, self._unit]
        return Refutation(forms, [*multipliers, *(gain - least for gain in gains), least])

    def steps_below(self, start: Case | Empty) -> Iterator[Step]:
        waiting = [start]
        while waiting:
            self.count(1)
            case = waiting.pop()
            if isinstance(case, Empty):
                yield case
                continue
            values = [face.values() for face in case.faces]
            if split := self._worst_violation(values) or _undecided_form(case, values):
                yield split
                waiting += _where_positive(case, split), _where_zero(case, split)
            else:
                yield self._met(values, case.positive)

    def _met(self, values: list[Values], positive: Labels) -> Met:
        row, column = (_weights(forms, own) for forms, own in zip(values, self.own))
        return Met(row, column, all(p <= v.keys() for p, v in zip(positive, values)))

    def _solve_vertex(self, side: int, nonbasic: frozenset[int]) -> Values:
        """Nothing, unless the forms vanish at just one point, and no form is negative there."""
        table, own, replies = self._tables[side], self.own[side], self.own[1 - side]
        used = [a for a, label in enumerate(own) if label not in nonbasic]
        best = [b for b, label in enumerate(replies) if label in nonbasic]
        if not used or (tie := sole_tie(table, used, best)) is None:
            return {}
        weights = spread(tie, used, len(own))
        payoffs = [dot(row, weights) for row in table]
        shortfalls = [payoffs[best[0]] - payoff for payoff in payoffs]
        forms = dict(zip([*own, *replies], [*weights, *shortfalls]))
        return {k: value for k, value in forms.items() if value} if min(forms.values()) >= 0 else {}

    def _without_beaten_strategies(self, steps: list[Step]) -> Case:
        """Settle, again and again, those that a pure strategy beats. That takes no pivots."""
        beaten: list[frozenset[int]] = [frozenset(), frozenset()]  # each side's own strategies
        while True:
            before = beaten[:]
            for side in 0, 1:
                playable = [
                    a for a, label in enumerate(self.own[side]) if label not in beaten[side]
                ]
                for label in sorted(set(self.own[1 - side]) - beaten[1 - side]):
                    checkpoint("strategies", label)
                    if refutation := self._beaten(side, label, playable):
                        steps += Split(side, label), Empty(side, refutation)
                        beaten[1 - side] |= {label}
            if beaten == before:
                faces = self._face(0, beaten[0]), self._face(1, beaten[1])
                return Case(faces, (beaten[1], beaten[0]))

    def _beaten(self, side: int, reply: int, playable: list[int]) -> Refutation | None:
        table, replies = self._tables[side], self.own[1 - side]
        payoffs = table[reply - replies.start]
        for rival, better in zip(replies, table):
            if all(better[a] > payoffs[a] for a in playable):
                # The shortfalls differ by the leads, and each of those is at least 1.
                excesses = [lead - 1 for lead in map(sub, better, payoffs)]
                forms = [reply, rival, *self.own[side], self._unit]
                return Refutation(forms, [-1, 1, *excesses, 1])
        return None

    def _face(self, side: int, unused: frozenset[int]) -> Face:
        """A player's mixtures without some strategies, at a pure one and a best reply to it."""
        table, others, replies = self._tables[side], list(self.own[side]), self.own[1 - side]
        first = next(a for a, label in enumerate(others) if label not in unused)
        best = max(range(len(table)), key=lambda reply: table[reply][first])
        basic, rows = [others.pop(first)], [[1] * len(others) + [0, 1]]
        for reply, payoffs in enumerate(table):
            if reply != best:
                leads = list(map(sub, table[best], payoffs))
                lead = leads.pop(first)
                basic.append(replies[reply])
                rows.append([*(lead - other for other in leads), -1, lead])
        return Face(rows, basic, [*others, replies[best]], self._unit, zero=unused)

    def _without_poor_replies(self, case: Case, steps: list[Step]) -> Case:
        """Settle the strategies that are never best replies once, and not in every branch."""
        while True:
            before = case
            for side in 0, 1:
                for label in sorted(set(self.own[1 - side]) - case.positive[side]):
                    checkpoint("strategies", label)
                    split = Split(side, label)
                    if isinstance(empty := _where_zero(case, split), Empty):
                        steps += split, empty
                        rest = _where_positive(case, split)
                        assert isinstance(rest, Case), "every game has an equilibrium"
                        case = rest
            if case is before:
                return case

    def _worst_violation(self, values: list[Values]) -> Split | None:
        """The weight that has the greatest product with its shortfall, in units of the payoffs."""
        first, second = values
        if not (both := first.keys() & second.keys()):
            return None
        rows, spans = self.own[0], self._spans
        label = max(both, key=lambda k: first[k] * second[k] * spans[k not in rows])
        return Split(int(label not in rows), label)


def _weights(values: Values, own: range) -> VertexWeights:
    weights = [values.get(label, 0) for label in own]
    divisor = gcd(*weights)
    return tuple(weight // divisor for weight in weights)


def _undecided_form(case: Case, values: list[Values]) -> Split | None:
    """The vertices are an equilibrium. Any other vertex lacks one of their positive forms."""
    for side, face in enumerate(case.faces):
        if not face.is_pinned() and (undecided := values[side].keys() - case.positive[side]):
            return Split(side, min(undecided))
    return None


def _where_zero(case: Case, split: Split) -> Case | Empty:
    side, label = split
    face = case.faces[side].with_zero(label)
    if isinstance(face, Refutation):
        return Empty(side, face)
    if refutation := face.refute_positive(case.positive[side]):
        return Empty(side, refutation)
    return Case((case.faces[0], face) if side else (face, case.faces[1]), case.positive)


def _where_positive(case: Case, split: Split) -> Case | Empty:
    side, label = split
    positive = list(case.positive)
    positive[side] |= {label}
    return _where_zero(Case(case.faces, tuple(positive)), Split(1 - side, label))
