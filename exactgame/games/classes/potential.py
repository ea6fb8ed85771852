"""Exact and ordinal potentials (Monderer and Shapley, "Potential Games")."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.games.game import Game, require_game
from exactgame.games.labelled import TrueIfHolds
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, flag, show
from exactgame.records import abridged

Cell: TypeAlias = tuple[int, int]
Graph: TypeAlias = dict[Cell, list[Cell]]


@dataclass(frozen=True, repr=False)
class PotentialCheck(TrueIfHolds):
    """A `potential`, or else a `cycle` of profiles that rules one out.

    In each step of the cycle, and from its end to its start, one player changes move and has one
    of the `gains`. Their sum is positive and, if `ordinal`, none is negative.
    """

    holds: bool
    ordinal: bool
    potential: Matrix | None
    cycle: tuple[Cell, ...] | None
    game: Game = field(repr=False)

    _labelled_by = "game"

    @property
    def gains(self) -> Vector | None:
        if self.cycle is None:
            return None
        steps = pairwise(self.cycle + self.cycle[:1])
        return tuple(_gain(self.game, here, there) for here, there in steps)

    def _sentence(self) -> str:
        kind = "ordinal" if self.ordinal else "exact"
        if self.cycle is None:
            return f"the game has an {kind} potential"
        rows, columns, length = self.game.row_labels, self.game.column_labels, len(self.cycle)
        cells = (f"({rows[a]}, {columns[b]})" for a, b in self.cycle)
        return (
            f"no {kind} potential: round the cycle {abridged(cells, length, ' -> ')} "
            f"the movers gain {abridged(map(show, self.gains or ()), length)}"
        )


def check_potential(game: Game, *, ordinal: bool = False) -> PotentialCheck:
    """Whether one table changes as the mover's payoff does, whenever one player changes move.

    An exact potential changes by the same amount, and an `ordinal` one with the same sign.

    >>> check_potential(Game([[3, 0], [5, 1]], symmetric=True)).potential.integers
    ((0, 2), (2, 3))
    """
    ordinal = flag(ordinal, "ordinal")
    found = (_ordinal_potential if ordinal else _exact_potential)(require_game(game))
    if isinstance(found, Matrix):
        return PotentialCheck(True, ordinal, found.with_labels(*game.A.labels), None, game)
    return PotentialCheck(False, ordinal, None, found, game)


def _gain(game: Game, here: Cell, there: Cell) -> Fraction:
    payoffs = game.A if here[1] == there[1] else game.B
    return payoffs[there[0]][there[1]] - payoffs[here[0]][here[1]]


def _exact_potential(game: Game) -> Matrix | tuple[Cell, ...]:
    """There are two ways to each cell from the first, and they must gain alike."""
    A, B = (
        [[u * other.scale for u in row] for row in own.integers]
        for own, other in ((game.A, game.B), (game.B, game.A))
    )
    potential = []
    for a in range(len(A)):
        checkpoint("rows", a)
        row_first = [A[a][0] - A[0][0] + u - B[a][0] for u in B[a]]
        for b, gain in enumerate(row_first):
            if excess := gain - (B[0][b] - B[0][0] + A[a][b] - A[0][b]):
                way = (a, 0), (a, b), (0, b)
                return ((0, 0), *(way if excess > 0 else reversed(way)))
        potential.append(row_first)
    scale = game.A.scale * game.B.scale
    return Matrix.of([[Fraction(entry, scale) for entry in row] for row in potential])


def _ordinal_potential(game: Game) -> Matrix | tuple[Cell, ...]:
    """The most strict improvements on a way to each cell, on which no mover loses.

    See Voorneveld and Norde, "A Characterization of Ordinal Potential Games".
    """
    ties, rises = _steps(game)
    m, n = game.shape
    # Cells that ties connect have one potential. The first of them stands for all.
    first: dict[Cell, Cell] = {}
    for cell in product(range(m), range(n)):
        if cell not in first:
            first.update(dict.fromkeys(_reached(cell, ties), cell))
    below: dict[Cell, dict[Cell, tuple[Cell, Cell]]] = {cell: {} for cell in first.values()}
    for low, highs in rises.items():
        for high in highs:
            below[first[high]][first[low]] = low, high
    try:
        order = list(TopologicalSorter(below).static_order())
    except CycleError as error:
        lower, higher = error.args[1][:2]
        return _cycle_through(*below[higher][lower], ties, rises)
    level: dict[Cell, int] = {}
    for cell in order:
        level[cell] = max((level[lower] + 1 for lower in below[cell]), default=0)
    return Matrix.of([[level[first[a, b]] for b in range(n)] for a in range(m)])


def _steps(game: Game) -> tuple[Graph, Graph]:
    """The steps between equal payoffs, and up to better ones. Neighbours in rank suffice."""
    ties: Graph = defaultdict(list)
    rises: Graph = defaultdict(list)
    for by_row, lines in ((True, game.A.transposed().integers), (False, game.B.integers)):
        for fixed, payoffs in enumerate(lines):
            checkpoint("lines", fixed)
            ranked = sorted(
                (u, (k, fixed) if by_row else (fixed, k)) for k, u in enumerate(payoffs)
            )
            for (u, low), (v, high) in pairwise(ranked):
                if u == v:
                    ties[low].append(high)
                    ties[high].append(low)
                else:
                    rises[low].append(high)
    return ties, rises


def _reached(start: Cell, *graphs: Graph) -> dict[Cell, Cell]:
    """Each cell that can be reached, with the one before it on a shortest way."""
    before, queue = {start: start}, [start]
    for cell in queue:
        for graph in graphs:
            for following in graph.get(cell, ()):
                if following not in before:
                    before[following] = cell
                    queue.append(following)
    return before


def _cycle_through(low: Cell, high: Cell, ties: Graph, rises: Graph) -> tuple[Cell, ...]:
    before, way = _reached(high, ties, rises), [low]
    while way[-1] != high:
        way.append(before[way[-1]])
    way.reverse()
    # Successive steps of one player make one step, so only the corners stay.
    neighbours = zip(way[-1:] + way, way, way[1:] + way[:1])
    corners = [
        cell for last, cell, then in neighbours if (last[0] == cell[0]) != (cell[0] == then[0])
    ]
    start = corners.index(min(corners))
    return tuple(corners[start:] + corners[:start])
