"""Proofs by cases about the extreme rays of a cone. See docs/certificates/all_equilibria.md."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from proofs_checks.reading import Field, over_common_denominator


class Case(NamedTuple):
    """The points at which some forms are zero and some are positive."""

    zero: frozenset[int] = frozenset()
    positive: frozenset[int] = frozenset()


def leaves(tree: Field, forms: int, root: Case) -> Iterator[tuple[Case, Field]]:
    """Cases that together cover the root, each with the leaf that must settle it."""
    # Each open case is a start of `path` and one more step, so a deep tree needs little memory.
    path: list[tuple[int, bool]] = []
    waiting: list[tuple[int, list[tuple[int, bool]]]] = [(0, [])]
    for node in tree.each():
        node.require(waiting, "every case is settled already")
        depth, step = waiting.pop()
        path[depth:] = step
        if isinstance(node.value, dict):
            zero = root.zero.union(k for k, vanishes in path if vanishes)
            positive = root.positive.union(k for k, vanishes in path if not vanishes)
            yield Case(zero, positive), node
        else:
            form = node.index(forms)
            waiting += [(len(path), [(form, False)]), (len(path), [(form, True)])]
    tree.require(not waiting, "a case is left open")


class Cone:
    """The points at which each linear form is at least 0."""

    def __init__(self, forms: list[dict[int, int]], dimension: int) -> None:
        """A form maps some coordinates to their coefficients."""
        self.forms = [{j: a for j, a in form.items() if a} for form in forms]
        self.dimension = dimension

    def extreme_support(self, ray: Sequence[int], place: Field) -> frozenset[int]:
        """The forms that are positive on an extreme ray. They tell it from every other."""
        values = [sum(a * ray[j] for j, a in form.items()) for form in self.forms]
        place.require(min(values) >= 0, "the point violates a constraint")
        tight = [k for k, value in enumerate(values) if value == 0]
        place.require(any(values) and self.freedom(tight) == 1, "the point is not extreme")
        return frozenset(range(len(values))).difference(tight)

    def refute(self, case: Case, leaf: Field) -> None:
        """The case is empty: a sum of forms is identically 0, yet would be positive there."""
        listed, multipliers = leaf.fields("forms", "multipliers")
        used = listed.indices(len(self.forms))
        weights = over_common_denominator(multipliers.ratios(len(used)))[0]
        signed = all(weight >= 0 or k in case.zero for k, weight in zip(used, weights))
        leaf.require(signed, "a form that need not be zero has a negative multiplier")
        strict = any(weight > 0 and k in case.positive for k, weight in zip(used, weights))
        leaf.require(strict, "no positive form has a positive multiplier")
        total = [0] * self.dimension
        for k, weight in zip(used, weights):
            for j, a in self.forms[k].items():
                total[j] += weight * a
        leaf.require(not any(total), "the forms do not cancel")

    def covers(self, case: Case, support: frozenset[int]) -> bool:
        """Whether the case has no extreme ray but the one with this `extreme_support`."""
        # If so, the forms that vanish on any extreme ray of the case vanish on this one too.
        if support <= case.positive:
            return True
        return support.isdisjoint(case.zero) and self.freedom(case.zero) == 1

    def freedom(self, zero: Iterable[int]) -> int:
        """The dimension of the space on which these forms vanish."""
        forms = [self.forms[k] for k in zero]
        # A form with one term just says that its coordinate is 0.
        gone = {j for form in forms if len(form) == 1 for j in form}
        left = [j for j in range(self.dimension) if j not in gone]
        rows = [[form.get(j, 0) for j in left] for form in forms if len(form) > 1]
        return len(left) - _rank(rows)


def _rank(rows: list[list[int]]) -> int:
    """By Bareiss's elimination, whose divisions are exact."""
    rank, previous = 0, 1
    while rows := [row for row in rows if any(row)]:
        top = rows.pop()
        j, pivot = next((j, a) for j, a in enumerate(top) if a)
        rows = [[(pivot * a - row[j] * b) // previous for a, b in zip(row, top)] for row in rows]
        rank, previous = rank + 1, pivot
    return rank
