"""All extreme equilibria as functions of a parameter.

They are the pairs of vertices of the two best-reply polyhedra in which each strategy is unused or a
best reply. Each polyhedron is followed through the range on its own, with a list of vertices that
is proved complete on each cell, and the lists are matched on the cells that they have in common.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeAlias

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.symbolic.parametric.family import Family, Table, family
from exactgame.symbolic.parametric.pieces import EquilibriumPiece, Pieces, Profile
from exactgame.symbolic.parametric.quotients import Quotients
from exactgame.symbolic.parametric.reals import Polynomial, Real, roots
from exactgame.symbolic.parametric.spans import Span, merged, overlay, sweep
from exactgame.symbolic.parametric.tableau import Polyhedron, Tableau

_Pairs: TypeAlias = frozenset[tuple[Quotients, Quotients]]
_Vertices: TypeAlias = dict[int, Tableau]


def equilibria(game: Any, over: Any = None) -> Pieces[EquilibriumPiece]:
    """All extreme Nash equilibria, for each value of the symbol in `over`.

    `over` is a SymPy interval, a number or a union. By default it is what the symbol's sign allows.
    """
    games = family(game, over, limits.PARAMETRIC_EQUILIBRIA)
    pieces = [
        _piece(games, cell, pairs)
        for span in games.spans
        for cell, pairs in merged(_cells(games, span), _serves)
    ]
    return Pieces(games.symbol, tuple(pieces), games.game.row_labels, games.game.column_labels)


def _cells(games: Family, span: Span) -> Iterator[tuple[Span, _Pairs]]:
    """A vertex is known by its positive variables, as bits: its weights, then the worse replies."""
    m, n = games.game.shape
    sides = (_vertices(table.on(span), span) for table in (games.column, games.row))

    @lru_cache(limits.PARAMETRIC_BASES)
    def mixture(tableau: Tableau) -> Quotients:
        return Quotients.of(map(tableau.value, range(tableau.slacks.start)), tableau.determinant)

    def clashes(positive: int, size: int, other_size: int) -> int:
        """The variables that must be 0 in the other half of an equilibrium."""
        return positive >> size | positive % (1 << size) << other_size

    matches: set[tuple[int, int]] = set()
    earlier: tuple[_Vertices, _Vertices] = {}, {}
    for done, (cell, rows, columns) in enumerate(overlay(*sides)):
        checkpoint("cells matched", done)
        matches = {(p, q) for p, q in matches if p in rows and q in columns}
        for p in rows.keys() - earlier[0].keys():
            zero = clashes(p, m, n)
            matches.update([(p, q) for q in columns if not q & zero])
        for q in columns.keys() - earlier[1].keys():
            zero = clashes(q, n, m)
            matches.update([(p, q) for p in rows if not p & zero])
        earlier = rows, columns
        yield cell, frozenset((mixture(rows[p]), mixture(columns[q])) for p, q in matches)


def _vertices(table: Table, span: Span) -> Iterator[tuple[Span, _Vertices]]:
    """The vertices of a player's best-reply polyhedron."""
    polyhedron, first = Polyhedron(table.rows), [span]

    def solve(at: Real) -> tuple[_Vertices, list[Polynomial]]:
        found = polyhedron.vertices(at)
        if first:
            _require_affordable([vertex.tableau for vertex in found], first.pop())
        # These two are the first to change, on either side.
        nearest = max(found, key=attrgetter("low")), min(found, key=attrgetter("high"))
        conditions = [condition for vertex in nearest for condition in vertex.tableau.conditions]
        # Of the bases of one vertex, the last is kept: that with the shortest formulas.
        found.sort(key=lambda vertex: -vertex.tableau.determinant.degree())
        return {vertex.positive: vertex.tableau for vertex in found}, conditions

    return sweep(span, solve)


def _require_affordable(found: list[Tableau], span: Span) -> None:
    """Each root of a condition is likely to end a cell, where all bases are visited again."""
    conditions = (c for tableau in found for c in tableau.conditions)
    distinct = {tuple(map(abs, c.coeffs())): c for c in conditions}
    cells = 0
    for condition in distinct.values():
        cells += sum(span.start.number < root < span.end.number for root in roots(condition))
        if cells * len(found) > limits.PARAMETRIC_VISITS:
            raise Undecided.because(
                f"a best-reply polyhedron has {len(found):,} bases, and may change {cells:,} times "
                "or more; try a shorter range"
            )


def _serves(formulas: _Pairs, at: Real, pairs: _Pairs) -> bool:
    """Whether the formulas give each of the pairs once, and nothing else."""
    if formulas == pairs:
        return True
    if len(formulas) != len(pairs):
        return False
    offered = [(p.at(at), q.at(at)) for p, q in formulas - pairs]
    return all((p.at(at), q.at(at)) in offered for p, q in pairs - formulas)


def _piece(games: Family, span: Span, pairs: _Pairs) -> EquilibriumPiece:
    def order(pair: tuple[Quotients, Quotients]) -> Any:
        """Small supports first."""
        sign = span.point.sign if span.point else bool
        supports = [[k for k, weight in enumerate(x.numerators) if sign(weight)] for x in pair]
        return sum(map(len, supports)), supports, pair

    profiles = (
        Profile(span, p, q, (games.row.payoff(p, q), games.column.payoff(q, p)))
        for p, q in sorted(pairs, key=order)
    )
    return EquilibriumPiece(games.symbol, span, tuple(profiles))
