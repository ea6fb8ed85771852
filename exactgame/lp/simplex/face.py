"""Faces of a polyhedron for a search by cases, each reached by a few pivots from the one before.

The polyhedron is where some numbered linear forms are at least 0, and the form `unit` is 1.
docs/certificates/all_equilibria.md says how a `Refutation` is checked.
"""

from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.lp.simplex.tableau import Tableau
from exactgame.numbers import numerals


class Refutation(NamedTuple):
    """The forms, times their multipliers, sum to zero; in the case at hand they could not."""

    forms: list[int]
    multipliers: list[int]

    def to_json(self) -> Json:
        divisor = gcd(*self.multipliers)
        terms = sorted((k, c // divisor) for k, c in zip(self.forms, self.multipliers) if c)
        return {"forms": [k for k, _ in terms], "multipliers": numerals(c for _, c in terms)}


class Face:
    """The points at which the forms `zero` vanish, with one of its vertices at hand.

    The tableau has no objective. Its variables are the forms, and its last column is `unit`.
    """

    __slots__ = ("tableau", "unit", "zero")

    def __init__(
        self,
        rows: list[list[int]],
        basic: list[int],
        nonbasic: list[int],
        unit: int,
        denominator: int = 1,
        zero: frozenset[int] = frozenset(),
    ) -> None:
        """The rows are a `Tableau`'s equations at a vertex, so none ends in a negative number."""
        self.tableau = tableau = Tableau(rows)
        tableau.basic, tableau.nonbasic, tableau.denominator = basic, nonbasic, denominator
        self.unit, self.zero = unit, zero

    def values(self) -> dict[int, int]:
        """The forms that are positive at the vertex, times the tableau's denominator."""
        return {k: row[-1] for k, row in zip(self.tableau.basic, self.tableau.rows) if row[-1]}

    def is_pinned(self) -> bool:
        """Whether the forms `zero` alone determine the vertex."""
        return self.zero.issuperset(self.tableau.nonbasic)

    def with_zero(self, form: int) -> "Face | Refutation":
        """The part of this face on which the form vanishes, or why there is none."""
        old = self.tableau
        rows = [row[:] for row in old.rows]
        face = Face(rows, old.basic[:], old.nonbasic[:], self.unit, old.denominator, self.zero)
        face.zero |= {form}
        return face._lower(form) or face

    def refute_positive(self, forms: Iterable[int]) -> Refutation | None:
        """Why one of these forms, none of them in `zero`, is 0 all over."""
        tableau = self.tableau
        if all(row[-1] or k in self.zero for k, row in zip(tableau.basic, tableau.rows)):
            return None  # every edge from the vertex has some length
        doubtful = sorted(set(forms).difference(self.values()))
        return next(filter(None, map(self._raise, doubtful)), None)

    def _free(self) -> list[int]:
        return [j for j, k in enumerate(self.tableau.nonbasic) if k not in self.zero]

    def _lower(self, form: int) -> Refutation | None:
        """Bring the form down to 0, and out of the basis so that it stays there."""
        tableau, stalled, pivots = self.tableau, False, 0
        while form in tableau.basic:
            row, free = tableau.rows[i := tableau.basic.index(form)], self._free()
            if not row[-1]:
                # With no such column, the form is a combination of others that stay at 0.
                if moving := [j for j in free if row[j]]:
                    tableau.pivot(tableau.nonbasic[moving[0]], form)
                break
            if not (lowering := [j for j in free if row[j] > 0]):
                return self._equation(i, -1)
            # Bland's rule, while the vertex stays put, rules out cycles.
            if stalled:
                j = min(lowering, key=tableau.nonbasic.__getitem__)
            else:
                j = max(lowering, key=row.__getitem__)
            leaving = self._first_to_vanish(j, i)
            stalled = not tableau.rows[leaving][-1]
            tableau.pivot(tableau.nonbasic[j], tableau.basic[leaving])
            checkpoint("pivots", pivots := pivots + 1)
        return None

    def _first_to_vanish(self, j: int, candidate: int) -> int:
        """The row that blocks column j. The candidate does, and wins ties; then the least form."""
        rows, basic, best = self.tableau.rows, self.tableau.basic, candidate
        for i, row in enumerate(rows):
            if row[j] > 0:
                lead = rows[best][-1] * row[j] - row[-1] * rows[best][j]
                if lead > 0 or (not lead and best != candidate and basic[i] < basic[best]):
                    best = i
        return best

    def _raise(self, form: int) -> Refutation | None:
        """Pivot at this vertex, by Bland's rule, until the form grows along an edge."""
        tableau, pivots = self.tableau, 0
        while True:
            if form in tableau.basic:
                i = tableau.basic.index(form)
                if not (raising := [j for j in self._free() if tableau.rows[i][j] < 0]):
                    return self._equation(i, 1)
                j = min(raising, key=tableau.nonbasic.__getitem__)
            else:
                j = tableau.nonbasic.index(form)
            stuck = [k for k, row in zip(tableau.basic, tableau.rows) if row[j] > 0 and not row[-1]]
            if not stuck:
                return None
            tableau.pivot(tableau.nonbasic[j], min(stuck))
            checkpoint("pivots", pivots := pivots + 1)

    def _equation(self, i: int, sign: int) -> Refutation:
        tableau = self.tableau
        *entries, constant = tableau.rows[i]
        multipliers = [sign * c for c in (tableau.denominator, *entries, -constant)]
        return Refutation([tableau.basic[i], *tableau.nonbasic, self.unit], multipliers)
