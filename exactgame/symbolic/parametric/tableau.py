"""Pivoting on a best-reply polyhedron whose coefficients are polynomials in the parameter.

For payoffs U[a][j], the polyhedron holds the mixtures y and the numbers v with (U y)_a <= v for
each a. Pivots are fraction-free, so a tableau's entries are minors: polynomials that depend on the
basis alone. Only their signs depend on the parameter, and so the same code works at a rational
number and in a number field.

Degeneracy is resolved by relaxing constraint a by epsilon^(a + 1), which makes the polyhedron
simple. Variables are numbered with the weights y_j first, and then the slacks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from flint import fmpz_poly

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.symbolic.parametric.reals import INFINITY, MINUS_INFINITY, Polynomial, Real
from exactgame.symbolic.parametric.spans import Span, around

Payoffs: TypeAlias = Sequence[Sequence[Polynomial]]

ZERO, ONE = fmpz_poly(), fmpz_poly([1])
_LEVEL, _CONSTANT = -1, -2  # the variable v, and the right-hand side
_REMEMBERED = 200_000  # entries of tableaux; nearby numbers visit nearly the same bases


@dataclass(frozen=True, eq=False)
class Tableau:
    """Row r says: determinant x_r + the sum of rows[r][k] x_k over non-basic k = its constant."""

    determinant: Polynomial
    rows: dict[int, dict[int, Polynomial]]
    slacks: range

    @cached_property
    def basis(self) -> frozenset[int]:
        return frozenset(self.rows) - {_LEVEL}

    @cached_property
    def nonbasic(self) -> list[int]:
        return sorted(k for k in self.rows[_LEVEL] if k != _CONSTANT)

    def value(self, variable: int) -> Polynomial:
        """At the vertex, and times the determinant."""
        return self.rows[variable][_CONSTANT] if variable in self.rows else ZERO

    def gain(self, variable: int) -> Polynomial:
        """How fast v falls as the variable rises, times the determinant."""
        return self.rows[_LEVEL].get(variable, ZERO)

    def relaxed(self, variable: int) -> Iterator[Polynomial]:
        """The coefficients of 1, epsilon, epsilon^2, ... in the value of a basic variable."""
        row = self.rows[variable]
        yield row[_CONSTANT]
        for slack in self.slacks:
            yield self.determinant if slack == variable else row.get(slack, ZERO)

    @cached_property
    def conditions(self) -> list[Polynomial]:
        """As long as these keep their signs, the basis stays a vertex of the relaxed polyhedron."""
        return [self.determinant, *(next(filter(None, self.relaxed(r))) for r in self.basis)]

    def pivoted(self, entering: int, leaving: int) -> "Tableau":
        top = self.rows[leaving]
        pivot, old = top[entering], self.determinant
        others = [k for k in top if k != entering]
        rows = {entering: {k: top[k] for k in others} | {leaving: old}}
        for r, row in self.rows.items():
            if r != leaving:
                factor = row[entering]
                rows[r] = {k: (row[k] * pivot - factor * top[k]) // old for k in others}
                rows[r][leaving] = -factor
        return Tableau(pivot, rows, self.slacks)


class BasicVertex:
    """A basis that is a vertex at some number, and stays one between `low` and `high`.

    Those two are the number itself if a condition is 0 there. `positive` has a bit for each
    variable that is not 0, and `ends` the basis to which each entering variable leads.
    """

    def __init__(self, tableau: Tableau, at: Real) -> None:
        self.tableau = tableau
        span = around(at, Span.open(MINUS_INFINITY, INFINITY), tableau.conditions)
        self.low, self.high = span.start.number, span.end.number
        self.positive = sum(1 << v for v in tableau.basis if at.sign(tableau.value(v)))
        self.ends: dict[int, frozenset[int]] = {}


class Polyhedron:
    def __init__(self, U: Payoffs) -> None:
        self.U = U
        self.weights = range(len(U[0]))
        self.slacks = range(len(U[0]), len(U[0]) + len(U))
        self._known: dict[frozenset[int], Tableau] = {}
        self._last: dict[frozenset[int], BasicVertex] = {}

    def lowest(self, at: Real) -> Tableau:
        """A vertex with the least v, by the simplex method."""
        tableau = self._corner(at)
        while True:
            sign = at.sign(tableau.determinant)
            gaining = [k for k in tableau.nonbasic if at.sign(tableau.gain(k)) == sign]
            if not gaining:
                return tableau
            # Any of them would do. The steepest, roughly, saves pivots.
            entering = max(gaining, key=lambda k: abs(tableau.gain(k)(at.ball()).mid()))
            leaving = self._leaving(tableau, entering, at)
            assert leaving is not None  # v is bounded below
            tableau = self._pivoted(tableau, entering, leaving)

    def vertices(self, at: Real) -> list[BasicVertex]:
        """Every vertex of the relaxed polyhedron, found along its edges.

        The list stays complete wherever all its `conditions` keep their signs: each bounded edge
        still has both its ends in the list, the unbounded ones (where only v moves) do not depend
        on the payoffs, and a polyhedron's graph is connected. So the last list needs mending only
        along the edges that have lost an end.
        """
        found, bordering = {}, set[frozenset[int]]()
        for basis, vertex in self._last.items():
            if vertex.low < at < vertex.high:
                found[basis] = vertex
            else:
                bordering.update(vertex.ends.values())
        waiting = [vertex for basis, vertex in found.items() if basis in bordering]
        if not found:
            waiting = [BasicVertex(self._corner(at), at)]
            found[waiting[0].tableau.basis] = waiting[0]
        for vertex in waiting:
            tableau, ends = vertex.tableau, vertex.ends
            if len(found) > limits.PARAMETRIC_BASES:
                raise Undecided.because(
                    f"a best-reply polyhedron has more than {limits.PARAMETRIC_BASES:,} bases"
                )
            for entering in tableau.nonbasic:
                if ends.get(entering) in found:
                    continue
                if (leaving := self._leaving(tableau, entering, at)) is not None:
                    ends[entering] = basis = tableau.basis ^ {entering, leaving}
                    if basis not in found:
                        found[basis] = BasicVertex(self._pivoted(tableau, entering, leaving), at)
                        waiting.append(found[basis])
                    found[basis].ends[leaving] = tableau.basis
        self._last = found
        return list(found.values())

    def _corner(self, at: Real) -> Tableau:
        """The vertex above the first pure strategy. Of tied replies, the last is relaxed least."""
        U, rest = self.U, self.weights[1:]
        best = 0
        for a in range(len(U)):
            if at.sign(U[a][0] - U[best][0]) >= 0:
                best = a
        tight = self.slacks[best]
        level = {j: U[best][0] - U[best][j] for j in rest} | {tight: -ONE, _CONSTANT: U[best][0]}
        rows = {0: dict.fromkeys(rest, ONE) | {tight: ZERO, _CONSTANT: ONE}, _LEVEL: level}
        for own, slack in zip(U, self.slacks):
            if slack != tight:
                rows[slack] = {j: level[j] - own[0] + own[j] for j in rest}
                rows[slack] |= {tight: -ONE, _CONSTANT: U[best][0] - own[0]}
        return Tableau(ONE, rows, self.slacks)

    def _leaving(self, tableau: Tableau, entering: int, at: Real) -> int | None:
        """The lexicographic ratio test. None is for an unbounded edge."""
        rows, sign = tableau.rows, at.sign(tableau.determinant)
        falling = [r for r in tableau.basis if at.sign(rows[r][entering]) == sign]
        if not falling:
            return None
        first, *others = falling
        for r in others:
            pairs = zip(tableau.relaxed(r), tableau.relaxed(first))
            gaps = (a * rows[first][entering] - b * rows[r][entering] for a, b in pairs)
            if next(filter(None, map(at.sign, gaps))) < 0:
                first = r
        return first

    def _pivoted(self, tableau: Tableau, entering: int, leaving: int) -> Tableau:
        basis = tableau.basis ^ {entering, leaving}
        if basis not in self._known:
            checkpoint("pivots", len(self._known))
            if len(self._known) * len(self.weights) * len(self.slacks) > _REMEMBERED:
                self._known.clear()
            self._known[basis] = tableau.pivoted(entering, leaving)
        return self._known[basis]
