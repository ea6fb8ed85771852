"""One equilibrium, by Lemke and Howson, "Equilibrium Points of Bimatrix Games".

With positive payoffs, the players' polytopes are {x >= 0: x B <= 1} and {y >= 0: A y <= 1}. The
rows and then the columns are the labels; a vertex has those that are unplayed or best replies. A
path starts at (0, 0), drops one label, and pivots in the two polytopes by turns until it is back.
The lexicographic rule makes every step unique and reversible, so no path repeats a basis.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgame import budget
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, require_game
from exactgame.games.labelled import LabelledResult
from exactgame.games.nash.equilibrium import EquilibriumCheck, check_equilibrium
from exactgame.lp.simplex.tableau import Tableau
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, describe, natural, normalised

if TYPE_CHECKING:
    from exactgame.lp.array_types import Doubles
    from exactgame.lp.hints.float_tableau import FloatTableau

Pivoting: TypeAlias = "Tableau | FloatTableau"

# Up to this many cells, a whole exact path costs less than loading NumPy.
FEW_CELLS = 400
# Pivots that the chosen label has to itself. Few paths of a random 50x50 game are longer.
HEAD_START = 5000
# Then each label gets this many, and twice as many each round: lengths differ by powers of ten.
FIRST_TURN = 32
# Exact pivots are this much fewer, so that they take a small share of the time.
EXACT_SHARE = 16


@dataclass(frozen=True, repr=False)
class OneEquilibrium(LabelledResult):
    """An equilibrium, found by dropping `label`. The game may have others."""

    row: Vector
    column: Vector
    label: int
    _check: EquilibriumCheck = field(repr=False)

    _labelled_by = "_check"

    @property
    def certificate(self) -> Json:
        return self._check.certificate


def one_equilibrium(game: Game, *, label: int | str = 0, time_limit: Any = None) -> OneEquilibrium:
    """An equilibrium at the end of a Lemke-Howson path. The game may be degenerate.

    Labels count the rows from 0, and then the columns; a strategy's name also serves. If the path
    from `label` is very long, the other labels take turns with it. Raises `Undecided` if
    `time_limit` seconds do not suffice.

    >>> one_equilibrium(Game([[2, 0], [0, 1]], [[1, 0], [0, 2]]), label=1)
    OneEquilibrium(row=(0, 1), column=(0, 1), label=1)
    """
    label = _label(require_game(game), label)
    with budget.time_limit(time_limit):
        for dropped, (x, y) in _Paths(game).ends(label):
            if check := check_equilibrium(game, normalised(x), normalised(y)):
                return OneEquilibrium(check.row, check.column, dropped, check)
    raise AssertionError("an exact path ends at an equilibrium")


def _label(game: Game, label: int | str) -> int:
    rows, columns = game.shape
    if not isinstance(label, str):
        return natural(label, "label", rows + columns)
    if label not in game.column_labels:
        return game.strategy("row", label, "label")
    column = rows + game.strategy("column", label, "label")
    if label in game.row_labels:
        raise InputError.at(
            "label",
            f"both players have {describe(label)}",
            f"use {game.row_labels.index(label)} for the row, or {column} for the column",
        )
    return column


class _Paths:
    """Side 0 is the row player's polytope, and side 1 the column player's."""

    def __init__(self, game: Game) -> None:
        self.m, self.n = game.shape
        self.sides = [_positive(game.own_payoffs("column")), _positive(game.A)]
        self.pivots = 0

    def ends(self, label: int) -> Iterator[tuple[int, list[list[int]]]]:
        """Labels with weights for both players. The last comes from exact pivots, and is right."""
        labels = self.m + self.n
        large = self.m * self.n > FEW_CELLS
        # The labels that are followed in exact arithmetic, since floats have failed on them.
        exact = set() if large else set(range(labels))
        share = EXACT_SHARE if large else 1
        everyone = [(label + k) % labels for k in range(labels)]
        turns, allowed = [label], HEAD_START
        for rounds in count():
            for dropped in turns:
                if dropped not in exact:
                    if (end := self._proposed_end(dropped, allowed)) is None:
                        continue
                    if end:
                        yield dropped, end
                    exact.add(dropped)
                if end := self._exact_end(dropped, allowed // share):
                    yield dropped, end
                    return
            # Floats may stray for ever, so one exact path goes further each round in any case.
            if rounds and label not in exact and (end := self._exact_end(label, allowed // share)):
                yield label, end
                return
            turns, allowed = everyone, FIRST_TURN << rounds

    def _follow(self, tableaux: Sequence[Pivoting], label: int, allowed: int) -> bool:
        """Whether the path ends within so many pivots."""
        labels = self.m + self.n
        # A tableau numbers its own strategies first, so side 1 has the labels rotated.
        offsets = (0, self.m)
        side, entering = int(label >= self.m), label
        for _ in range(allowed):
            budget.checkpoint("pivots", self.pivots)
            self.pivots += 1
            variable = (entering - offsets[side]) % labels
            leaving = tableaux[side].lexicographic_leaving(variable)
            tableaux[side].pivot(variable, leaving)
            side, entering = 1 - side, (leaving + offsets[side]) % labels
            if entering == label:
                return True
        return False

    def _exact_end(self, label: int, allowed: int) -> list[list[int]] | None:
        tableaux = [Tableau([*map(list, rows), [0] * len(rows[0])]) for rows in self.sides]
        if not self._follow(tableaux, label, allowed):
            return None
        return [tableau.solution()[0] for tableau in tableaux]

    @cached_property
    def _float_sides(self) -> "list[Doubles]":
        import numpy as np

        tops = [max(row[k] for row in rows for k in range(len(row) - 1)) for rows in self.sides]
        # Dividing the payoffs by a constant only rescales the polytope.
        return [
            np.array([[x / top for x in row[:-1]] + [1.0] for row in rows])
            for rows, top in zip(self.sides, tops)
        ]

    def _proposed_end(self, label: int, allowed: int) -> list[list[int]] | None:
        """None if the path goes on, and no weights if floats lead nowhere."""
        from exactgame.lp.hints.float_tableau import FloatTableau
        from exactgame.lp.hints.guessing import guessing

        with guessing():
            tableaux = list(map(FloatTableau, self._float_sides))
            if not self._follow(tableaux, label, allowed):
                return None
            return [_vertex(rows, tableau.nonbasic) for rows, tableau in zip(self.sides, tableaux)]
        return []


def _positive(U: Matrix) -> list[list[int]]:
    """The inequalities U y <= 1, for payoffs scaled and shifted to be whole and at least 1."""
    rows = U.integers
    lift = 1 - min(map(min, rows))
    return [[payoff + lift for payoff in row] + [1] for row in rows]


def _vertex(rows: list[list[int]], nonbasic: list[int]) -> list[int]:
    """A positive multiple of a basis's point. Raises some error if it is no strategy."""
    from exactgame.lp.linear.squares import solve_square

    size = len(nonbasic)
    played = sorted(set(range(size)).difference(nonbasic))
    tight = [rows[variable - size] for variable in nonbasic if variable >= size]
    point = solve_square([[row[j] for j in played] for row in tight], [1] * len(played))
    if point is None or min(point[0], default=-1) < 0:
        raise FloatingPointError
    weights = dict(zip(played, point[0]))
    return [weights.get(j, 0) for j in range(size)]
