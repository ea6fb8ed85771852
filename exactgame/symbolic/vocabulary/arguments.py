"""Strategies, counts and beliefs as users give them, matched to the moves of a player."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.game import Game as NumericGame
from exactgame.games.game import Player
from exactgame.labels import aligned, are_indices, carried_labels, is_keyed
from exactgame.numbers import describe, entry_place, is_frame, sequence
from exactgame.symbolic.vocabulary.game import Game
from exactgame.symbolic.vocabulary.tables import as_rows, read_terms
from exactgame.symbolic.vocabulary.unknowns import exact_term


class Hull(NamedTuple):
    """Points as rows of terms. `outcomes` holds the keys of the columns, if they came with any."""

    points: Any
    outcomes: tuple[Any, ...] | None = None
    # A credal set goes by position where the moves have no labels.
    lenient: bool = False


class Moves(NamedTuple):
    """One player's moves in a game, whose payoffs play no part."""

    outline: NumericGame
    player: Player

    @property
    def size(self) -> int:
        return self.outline.shape[self.player == "column"]

    def move(self, given: Any, place: str) -> Any:
        """The index of a move, from an index or a label."""
        return sympy.Integer(self.outline.strategy(self.player, given, place))

    def weights(self, given: Any, place: str) -> Any:
        """A term for each move. One that labelled input leaves out is 0."""
        return terms(self.outline.aligned(self.player, given, place), place)

    def strategy(self, given: Any, place: str) -> Any:
        """The weights of a mixed strategy, or of the pure one that an index or a label names."""
        if not _is_scalar(given):
            return self.weights(given, place)
        move = self.move(given, place)
        return sympy.Tuple(*(int(move == other) for other in range(self.size)))

    def points(self, hull: Hull, place: str) -> Any:
        """The points of a hull, with their entries in the order of these moves."""
        points, outcomes, lenient = hull
        if outcomes is not None and not (lenient and self.outline.labels(self.player) is None):
            points = [dict(zip(outcomes, point)) for point in points]
        return as_rows(self.weights(point, f"{place}[{k}]") for k, point in enumerate(points))


def read_payoffs(U: Any) -> tuple[Any, Moves, Moves]:
    """A player's own payoffs as rows of terms, its moves, and the opposing moves."""
    if isinstance(U, Game | NumericGame):
        raise InputError.at("U", "is a whole game", 'give G.A or G.own_payoffs("column")')
    table = read_terms(U, "U")
    (height, width), (rows, columns) = table.shape, table.labels
    outline = NumericGame([[0] * width] * height, row_labels=rows, column_labels=columns)
    return table.cells, Moves(outline, "row"), Moves(outline, "column")


def terms(given: Any, place: str) -> Any:
    """A vector that is not empty."""
    if is_keyed(given):
        given = [value for _, value in given.items()]
    if not (entries := sequence(given, place)):
        raise InputError.at(place, "is empty", "give at least one entry")
    return sympy.Tuple(
        *(exact_term(x, entry_place(entries, place, i)) for i, x in enumerate(entries))
    )


def read_hull(M: Any, place: str) -> Hull:
    """A credal set, a model's means, or a list or a table of points."""
    if isinstance(M, IDM | CredalSet):
        beliefs = M.credal_set if isinstance(M, IDM) else M
        return Hull(read_terms(beliefs.points, place).cells, beliefs.labels, lenient=True)
    if not is_frame(M) and not isinstance(M, sympy.MatrixBase):
        M = [] if is_keyed(M) else sequence(M, place)
        if not len(M) or any(map(_is_scalar, M)):
            raise InputError.at(place, "expected a list of points", "for one point q give [q]")
        keys = [key for point in M if _has_keys(point) for key in point.keys()]  # noqa: SIM118
        if outcomes := tuple(dict.fromkeys(keys)):
            labels = tuple(map(str, outcomes))
            rows = (
                terms(aligned(point, labels, len(labels), f"{place}[{k}]", "outcomes", 0), place)
                for k, point in enumerate(M)
            )
            return Hull(as_rows(rows), outcomes)
        M = [list(point) if isinstance(point, sympy.MatrixBase) else point for point in M]
    table = read_terms(M, place)
    return Hull(table.cells, table.labels[1])


def against(x: Any, hull: Hull, place: str, absent: Any = ...) -> Any:
    """An entry for each column of the points, in their order, as `aligned` gives them."""
    outcomes, count = hull.outcomes, len(hull.points[0])
    if outcomes is not None and not is_keyed(x) and are_indices(outcomes, count):
        x = dict(enumerate(sequence(x, place, count)))
    labels = None if outcomes is None else tuple(map(str, outcomes))
    return terms(aligned(x, labels, count, place, "outcomes", absent), place)


def optional_margin(margin: Any) -> tuple[Any, ...]:
    if margin is not None and not _is_scalar(margin):
        raise InputError.at("margin", f"expected a term, got {describe(margin)}")
    return () if margin is None else (exact_term(margin, "margin"),)


def is_mixture(weights: Sequence[Fraction]) -> bool:
    return min(weights) >= 0 and sum(weights) == 1


def _is_scalar(given: Any) -> bool:
    return isinstance(given, str) or not (isinstance(given, Iterable) or hasattr(given, "cols"))


def _has_keys(point: Any) -> bool:
    return carried_labels(point) is not None
