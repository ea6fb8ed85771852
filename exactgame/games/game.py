"""Two-player games in strategic form."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import FrozenInstanceError
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from exactgame.errors import InputError
from exactgame.games.foreign import foreign_parts
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Floats, describe, is_frame, sequence
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import Grid, Labels

Player: TypeAlias = Literal["row", "column"]

_SHOWN_CELLS = 400  # a screenful


class Game(Record):
    """`A[r][c]` is the row player's payoff and `B[r][c]` the column player's, by default -A[r][c].

    `A` may instead be a whole game of Nashpy, QuantEcon or Gambit.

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
    ) -> None:
        if is_frame(A):
            if is_frame(B) and not (A.index.equals(B.index) and A.columns.equals(B.columns)):
                raise InputError("B: its labels differ from those of A; use B.reindex_like(A)")
            row_labels = _axis_labels(A.index) if row_labels is None else row_labels
            column_labels = _axis_labels(A.columns) if column_labels is None else column_labels
        elif type(A) is not list and (parts := foreign_parts(A)):
            if B is not None:
                raise InputError("B: A is a whole game, with both players' payoffs; leave B out")
            A, B, title = parts.A, parts.B, title or parts.title
            row_labels = parts.row_labels if row_labels is None else row_labels
            column_labels = parts.column_labels if column_labels is None else column_labels
        # What is stored here takes the place of the cached property of the same name.
        given = self.__dict__
        given["A"] = Matrix.of(_cells(A), "A", floats)
        if B is None:
            given["constant_sum"] = ZERO
        else:
            given["B"] = Matrix.of(_cells(B), "B", floats)
            if self.B.shape != self.shape:
                raise InputError(
                    f"B: is {_size(self.B)} but A is {_size(self.A)}; index both as [row][column]"
                )
        if row_labels is not None:
            given["row_labels"] = _labels(row_labels, "row_labels", self.shape[0])
        if column_labels is not None:
            given["column_labels"] = _labels(column_labels, "column_labels", self.shape[1])
        if not isinstance(title, str):
            raise InputError(f"title: expected text, got {describe(title)}")
        given["title"] = title

    @property
    def shape(self) -> tuple[int, int]:
        return self.A.shape

    @cached_property
    def B(self) -> Matrix:
        return -self.A

    @cached_property
    def constant_sum(self) -> Fraction | None:
        """The sum of the two payoffs if it is the same in every cell, and otherwise None."""
        totals: set[Fraction] = set()
        for r in range(len(self.A)):
            (a, a_scale), (b, b_scale) = self.A.scaled_row(r), self.B.scaled_row(r)
            sums = {x * b_scale + y * a_scale for x, y in zip(a, b)}
            totals.add(Fraction(sums.pop(), a_scale * b_scale))
            if sums or len(totals) > 1:
                return None
        return totals.pop()

    @cached_property
    def row_labels(self) -> tuple[str, ...]:
        return tuple(f"r{r + 1}" for r in range(self.shape[0]))

    @cached_property
    def column_labels(self) -> tuple[str, ...]:
        return tuple(f"c{c + 1}" for c in range(self.shape[1]))

    @cached_property
    def _column_payoffs(self) -> Matrix:
        return self.B.transposed()

    def own_payoffs(self, player: Player) -> Matrix:
        """U[a][j]: the player's payoff for own strategy a against opposing strategy j."""
        if not isinstance(player, str) or player not in ("row", "column"):
            raise InputError(f'player: {describe(player)} is unknown; use "row" or "column"')
        return self.A if player == "row" else self._column_payoffs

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
        return f"Game{title}: {_size(self.A)}, {kind}-sum"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis and IPython show a game by its payoffs."""
        printer.text(game_text(self))

    def _parts(self) -> dict[str, Any]:
        return {"A": self.A, "B": self.B}

    def _labels(self) -> "Labels":
        return self.row_labels, self.column_labels

    def _grid(self) -> "Grid":
        """A zero-sum game is shown by the row player's payoffs alone."""
        from exactgame.display.grid import Grid, Payoffs

        def row(r: int) -> Sequence[object]:
            return self.A[r] if self.constant_sum == 0 else list(map(Payoffs, self.A[r], self.B[r]))

        return Grid(len(self.A), row, self.row_labels.__getitem__, self.column_labels)


def game_text(game: Game) -> str:
    """The call that makes the game again, unless that is too long to read."""
    if game.shape[0] * game.shape[1] > _SHOWN_CELLS:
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
        raise InputError(f"game: expected a Game, got {describe(game)}; use Game(A) or Game(A, B)")
    return game


def _cells(data: Any) -> Any:
    if not is_frame(data):
        return data
    if len(set(data.dtypes)) <= 1:
        return data.to_numpy()
    # A common type would round long integers, or give narrow floats other decimals.
    columns = (column for _, column in data.items())
    return list(zip(*(c.to_numpy() if c.dtype.kind == "f" else c.tolist() for c in columns)))


def _axis_labels(axis: Any) -> list[str] | None:
    """None for the numbering that pandas gives by default."""
    labels = list(axis)
    return None if labels == list(range(len(labels))) else list(map(str, labels))


def _size(matrix: Matrix) -> str:
    return "{}x{}".format(*matrix.shape)


def _labels(given: Any, place: str, count: int) -> tuple[str, ...]:
    labels = sequence(given, place, count)
    for index, label in enumerate(labels):
        if not isinstance(label, str) or not label.strip():
            raise InputError(f"{place}[{index}]: expected a name as text, got {describe(label)}")
    label, uses = Counter(labels).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{place}: {describe(label)} names {uses} strategies; rename all but one")
    return tuple(map(str, labels))
