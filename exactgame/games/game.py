"""Two-player games in strategic form."""

import re
from collections.abc import Sequence
from dataclasses import FrozenInstanceError
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from exactgame.errors import InputError
from exactgame.games.constant_sum import common_sum, rounding_remark
from exactgame.games.foreign import foreign_parts
from exactgame.games.labelled import default_labels
from exactgame.games.tables import LabelledTable, read_table, reordered
from exactgame.labels import (
    AxisKeys,
    aligned,
    axis_labels,
    distinct_labels,
    is_plain_table,
    positions,
)
from exactgame.matrices import SHOWN_CELLS, Matrix
from exactgame.matrix_input.dense import read_cells
from exactgame.numbers import (
    ZERO,
    Floats,
    Vector,
    describe,
    distribution,
    flag,
    natural,
    rational,
    require_floats,
    sequence,
)
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels, Grid

Player: TypeAlias = Literal["row", "column"]
PLAYERS: tuple[Player, Player] = ("row", "column")


class Game(Record):
    """`A[r][c]` is the row player's payoff and `B[r][c]` the column player's, by default -A[r][c].

    `A` may instead be a whole game of Nashpy, QuantEcon or Gambit. With `symmetric`, B is the
    transpose of A. `diagonal` is the payoff for the empty cells on the diagonal.

    >>> game = Game([[1, 0], [0, 1]], [[0, 1], [1, 0]], row_labels=["heads", "tails"])
    >>> game.constant_sum, game.row_labels, game.column_labels
    (Fraction(1, 1), ('heads', 'tails'), ('c1', 'c2'))
    """

    A: Matrix
    title: str

    def __init__(
        self,
        A: Any,
        B: Any = None,
        *,
        row_labels: Any = None,
        column_labels: Any = None,
        title: str = "",
        floats: Floats = None,
        symmetric: bool = False,
        diagonal: Any = None,
    ) -> None:
        if not isinstance(title, str):
            raise InputError.at("title", f"expected text, got {describe(title)}")
        # What is stored here takes the place of the cached property of the same name.
        given = self.__dict__
        given["title"] = title
        bare = row_labels is column_labels is diagonal is None and symmetric is False
        if bare and is_plain_table(A) and (B is None or is_plain_table(B)):
            # The steps for labels would change nothing, and take longer than reading a small game.
            require_floats(floats)
            given["A"] = Matrix(*read_cells(A, "A", floats))
            if B is None:
                given["constant_sum"] = ZERO
            else:
                given["B"] = Matrix(*read_cells(B, "B", floats))
                _require_one_shape(self.A, self.B)
            return
        if type(A) is not list and not hasattr(A, "iloc") and (parts := foreign_parts(A)):
            if B is not None:
                raise InputError.at(
                    "B", "A is a whole game, with both players' payoffs", "leave B out"
                )
            table = LabelledTable(
                Matrix.of(parts.A, "A", floats), parts.row_labels, parts.column_labels
            )
            B, given["title"] = parts.B, title or parts.title
        else:
            diagonal = None if diagonal is None else rational(diagonal, "diagonal", floats)
            table = read_table(A, "A", floats, diagonal)
        other = None
        if flag(symmetric, "symmetric"):
            table = _square(table, B)
            row_labels = column_labels = _shared_labels(
                row_labels, column_labels, len(table.payoffs)
            )
        elif B is not None:
            other = read_table(B, "B", floats, diagonal)
            _require_one_shape(table.payoffs, other.payoffs)
            other = other.matched(table.rows, table.columns, "B")
            table = LabelledTable(table.payoffs, other.rows, other.columns)
        rows = columns = row_order = column_order = None
        if isinstance(A, Matrix) and (B is None or isinstance(B, Matrix)):
            # Another game's payoffs are taken without its labels.
            table = LabelledTable(table.payoffs)
        if row_labels is not None or column_labels is not None or table.rows or table.columns:
            height, width = table.payoffs.shape
            rows, row_order = _named(row_labels, table.rows, "row", height)
            columns, column_order = _named(column_labels, table.columns, "column", width)
        given["A"] = reordered(table.payoffs, row_order, column_order).with_labels(rows, columns)
        if symmetric:
            given["B"] = self.A.transposed().with_labels(rows, columns)
        elif other is None:
            given["constant_sum"] = ZERO
        else:
            B = reordered(other.payoffs, row_order, column_order)
            given["B"] = B.with_labels(rows, columns)

    @property
    def shape(self) -> tuple[int, int]:
        return self.A.shape

    @cached_property
    def B(self) -> Matrix:
        return -self.A

    @cached_property
    def constant_sum(self) -> Fraction | None:
        """The sum of the two payoffs if it is the same in every cell, and otherwise None."""
        return common_sum(self.A, self.B)

    @cached_property
    def row_labels(self) -> tuple[str, ...]:
        return self.labels("row") or default_labels("row", self.shape[0])

    @cached_property
    def column_labels(self) -> tuple[str, ...]:
        return self.labels("column") or default_labels("column", self.shape[1])

    @cached_property
    def _column_payoffs(self) -> Matrix:
        return self.B.transposed()

    def own_payoffs(self, player: Player) -> Matrix:
        """U[a][j]: the player's payoff for own strategy a against opposing strategy j."""
        return self.A if require_player(player) == "row" else self._column_payoffs

    def labels(self, player: Player) -> tuple[str, ...] | None:
        """The player's labels, or None if they are only the default ones."""
        rows, columns = self.A.labels
        return rows if require_player(player) == "row" else columns

    def aligned(self, player: Player, values: Any, place: str) -> Sequence[Any]:
        """An entry for each of the player's strategies, from a list, a mapping or a Series.

        >>> Game([[1, 0], [0, 1]], row_labels=["up", "down"]).aligned("row", {"down": 3}, "counts")
        [0, 3]
        """
        count = self.shape[require_player(player) == "column"]
        if type(values) is list or type(values) is tuple:
            return sequence(values, place, count)
        labels = self.labels(player)
        if labels is None and hasattr(values, "keys"):
            named = any(isinstance(key, str) for key in values.keys())  # noqa: SIM118
            labels = self.names(player) if named else None
        return aligned(values, labels, count, place, f"{player}s", absent=0)

    def mixture(self, player: Player, values: Any, place: str, floats: Floats = None) -> Vector:
        """A mixed strategy of the player. A weight that labelled input leaves out is 0."""
        return distribution(self.aligned(player, values, place), place, floats=floats)

    def strategy(self, player: Player, label_or_index: Any, place: str) -> int:
        """The index of a pure strategy. Text is a label, and a number is an index from 0."""
        names = self.names(player)
        if isinstance(label_or_index, str):
            return positions([label_or_index], names, len(names), place, f"{player}s")[0]
        return natural(label_or_index, place, len(names))

    def names(self, player: Player) -> tuple[str, ...]:
        """The player's labels, or else the default ones."""
        return self.row_labels if require_player(player) == "row" else self.column_labels

    def to_json(self) -> dict[str, Any]:
        """The payoffs as certificates state them: "B" is left out of a zero-sum game."""
        if self.constant_sum == 0:
            return {"A": self.A.to_json()}
        return {"A": self.A.to_json(), "B": self.B.to_json()}

    def _identity(self) -> tuple[object, ...]:
        other_payoffs = None if self.constant_sum == 0 else self.B
        return self.A, other_payoffs, self.row_labels, self.column_labels, self.title

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    def _sentence(self) -> str:
        total = self.constant_sum
        kind = "general" if total is None else "constant" if total else "zero"
        title = f" {self.title!r}" if self.title else ""
        return f"Game{title}: {_size(self.A)}, {kind}-sum{rounding_remark(self)}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis and IPython show a game by its payoffs."""
        printer.text(game_text(self))

    def _parts(self) -> dict[str, Any]:
        return {"A": self.A, "B": self.B}

    def _labels(self) -> "AxisLabels":
        return self.row_labels, self.column_labels

    def _grid(self) -> "Grid":
        """A zero-sum game is shown by the row player's payoffs alone."""
        from exactgame.display.grid import Grid, PayoffPair

        def row(r: int) -> Sequence[object]:
            return (
                self.A[r] if self.constant_sum == 0 else list(map(PayoffPair, self.A[r], self.B[r]))
            )

        return Grid(len(self.A), row, self.row_labels.__getitem__, self.column_labels)


def game_text(game: Game) -> str:
    """The call that makes the game again, unless that is too long to read."""
    if game.shape[0] * game.shape[1] > SHOWN_CELLS:
        return repr(game)
    arguments = [re.sub(r"'(-?\d+)'", r"\1", repr(rows)) for rows in game.to_json().values()]
    plain = Game(game.A)
    for name in ("row_labels", "column_labels", "title"):
        if getattr(game, name) != getattr(plain, name):
            arguments.append(f"{name}={getattr(game, name)!r}")
    return f"Game({', '.join(arguments)})"


def require_game(game: object) -> Game:
    """The argument, if it is a game."""
    if not isinstance(game, Game):
        raise InputError.at(
            "game", f"expected a Game, got {describe(game)}", "use Game(A) or Game(A, B)"
        )
    return game


def require_player(player: object) -> Player:
    if not isinstance(player, str) or player not in PLAYERS:
        raise InputError.at("player", f"{describe(player)} is unknown", 'use "row" or "column"')
    return "row" if player == "row" else "column"


def _require_one_shape(A: Matrix, B: Matrix) -> None:
    if A.shape != B.shape:
        raise InputError.at(
            "B", f"is {_size(B)} but A is {_size(A)}", "index both as [row][column]"
        )


def _square(table: LabelledTable, B: Any) -> LabelledTable:
    """The table of a symmetric game, with its columns in the order of its rows."""
    if B is not None:
        raise InputError.at("symmetric", "B is then the transpose of A", "leave B or symmetric out")
    height, width = table.payoffs.shape
    if height != width:
        raise InputError.at("symmetric", f"A is {_size(table.payoffs)}, but must be square")
    payoffs, _, shared = table.matched(None, table.rows, "symmetric")
    return LabelledTable(payoffs, shared, shared)


def _shared_labels(rows: Any, columns: Any, count: int) -> tuple[str, ...] | None:
    sides = (rows, "row_labels"), (columns, "column_labels")
    stated = {_labels(given, place, count) for given, place in sides if given is not None}
    if len(stated) > 1:
        raise InputError.at(
            "column_labels", "a symmetric game has its row labels", "leave them out"
        )
    return next(iter(stated), None)


def _named(
    given: Any, axis: AxisKeys, player: Player, count: int
) -> tuple[tuple[str, ...] | None, list[int] | None]:
    """One side's labels unless they are the default, and where each stands if not in order.

    Given labels rename those of the table, unless one of them is the table's for another place.
    """
    carried, place, order = axis_labels(axis) if axis else None, f"{player}_labels", None
    if given is None and carried is None:
        return None, None
    labels, own = _labels(carried if given is None else given, place, count), set(carried or ())
    if any(new != old and new in own for new, old in zip(labels, carried or ())):
        order = positions(labels, carried, count, place, "table's labels")
    return None if labels == default_labels(player, count) else labels, order


def _size(matrix: Matrix) -> str:
    return "{}x{}".format(*matrix.shape)


def _labels(given: Any, place: str, count: int) -> tuple[str, ...]:
    labels = sequence(given, place, count)
    for index, label in enumerate(labels):
        if not isinstance(label, str) or not label.strip():
            raise InputError.at(
                f"{place}[{index}]", f"expected a name as text, got {describe(label)}"
            )
    return distinct_labels(labels, place, "strategies")
