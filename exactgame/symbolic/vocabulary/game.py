"""Two-player games whose payoffs may be unknown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import sympy

from exactgame.errors import InputError
from exactgame.games.game import Game as NumericGame
from exactgame.games.game import Player
from exactgame.labels import Labels
from exactgame.numbers import Floats, flag, sequence
from exactgame.records import Record
from exactgame.symbolic.vocabulary.tables import Table, as_rows, read_terms
from exactgame.symbolic.vocabulary.unknowns import name_of, unknowns

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels


@dataclass(frozen=True, repr=False, init=False)
class Game(Record):
    """Like `eg.Game`, with payoffs that are numbers or rational functions of symbols.

    `A` may be a whole `eg.Game`. Without `B` the game is zero-sum. The attributes `A` and `B` are
    SymPy matrices.

    >>> c = unknowns("c")
    >>> Game([[1 - c, 2], [0, 1]], symmetric=True).B
    Matrix([
    [1 - c, 0],
    [    2, 1]])
    """

    _row_cells: Any
    _column_cells: Any
    # The zero game with the same labels and title. It reads moves and mixtures.
    outline: NumericGame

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
    ) -> None:
        if isinstance(A, Game | NumericGame):
            if B is not None:
                raise InputError.at(
                    "B", "A is a whole game, with both players' payoffs", "leave B out"
                )
            A, B, title = A.A, A.B, title or A.title
        own = read_terms(A, "A", floats)
        if flag(symmetric, "symmetric"):
            own, other = _symmetric(own, B)
            row_labels = column_labels = column_labels if row_labels is None else row_labels
        elif B is None:
            other = own._replace(cells=as_rows((-cell for cell in row) for row in own.cells))
        else:
            other = read_terms(B, "B", floats)
            if other.shape != own.shape:
                raise InputError.at(
                    "B",
                    "is {}x{} but A is {}x{}".format(*other.shape, *own.shape),
                    "index both as [row][column]",
                )
            other = other.matched(own.rows, own.columns, "B")
            own = Table(own.cells, other.rows, other.columns)
        (height, width), (rows, columns) = own.shape, own.labels
        outline = NumericGame(
            [[0] * width] * height,
            row_labels=rows if row_labels is None else row_labels,
            column_labels=columns if column_labels is None else column_labels,
            title=title,
        )
        order = _order(outline.row_labels, rows), _order(outline.column_labels, columns)
        vars(self).update(
            _row_cells=own.matched(*order, "labels").cells,
            _column_cells=other.matched(*order, "labels").cells,
            outline=outline,
        )

    def table(self, player: Player) -> Table:
        """The player's payoffs, indexed `[row][column]`."""
        self.outline.labels(player)  # refuses anything but the two players
        cells = self._row_cells if player == "row" else self._column_cells
        return Table(cells, *self.outline.A.labels)

    @property
    def A(self) -> Any:
        return self.table("row").matrix()

    @property
    def B(self) -> Any:
        return self.table("column").matrix()

    def own_payoffs(self, player: Player) -> Any:
        """U[a, j]: the player's payoff for own strategy a against opposing strategy j."""
        table = self.table(player)
        return (table if player == "row" else table.transposed()).matrix()

    @property
    def shape(self) -> tuple[int, int]:
        return self.outline.shape

    @property
    def row_labels(self) -> Labels:
        return self.outline.row_labels

    @property
    def column_labels(self) -> Labels:
        return self.outline.column_labels

    @property
    def title(self) -> str:
        return self.outline.title

    @property
    def free_symbols(self) -> set[Any]:
        return set(self._row_cells.free_symbols | self._column_cells.free_symbols)

    @property
    def constant_sum(self) -> Any:
        """The sum of the two payoffs if it is the same term in every cell, and otherwise None."""
        first, *others = self.A + self.B
        same = all(sympy.cancel(total - first) == 0 for total in others)
        return sympy.cancel(first) if same else None

    def subs(self, *substitution: Any) -> "Game":
        """The game after a substitution, which is given as to SymPy's `subs`."""
        A, B = (cells.subs(*substitution) for cells in (self._row_cells, self._column_cells))
        return Game(A, B, **self._naming())

    def numeric(self, *substitution: Any) -> NumericGame:
        """The `eg.Game`, after a substitution that leaves no symbol."""
        game = self.subs(*substitution) if substitution else self
        if left := sorted(map(str, game.free_symbols)):
            raise InputError.at("game", f"depends on {', '.join(left)}", "give each a value")
        return NumericGame(game.A, game.B, **self._naming())

    def _naming(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("row_labels", "column_labels", "title")}

    def _parts(self) -> dict[str, Any]:
        return {"A": self.A, "B": self.B}

    def _labels(self) -> "AxisLabels":
        return self.row_labels, self.column_labels

    def _sentence(self) -> str:
        sides = [self._row_cells] + ([] if self.constant_sum == 0 else [self._column_cells])
        payoffs = " and ".join(name_of(side) or str(list(map(list, side))) for side in sides)
        title = f" {self.title!r}" if self.title else ""
        kind = "zero-sum, " if len(sides) == 1 else ""
        return "Game{}: {}x{}, {}payoffs {}".format(title, *self.shape, kind, payoffs)


def game(
    rows: Any, columns: Any, zero_sum: bool = False, *, names: tuple[str, str] = ("A", "B")
) -> Game:
    """The game whose payoffs are all unknown. Each side is a size or a list of labels.

    >>> game(2, 3)
    <Game: 2x3, payoffs A and B>
    >>> game(["up"], 2, zero_sum=True).B
    Matrix([[-A_0_0, -A_0_1]])
    """
    first, second = sequence(names, "names", 2)
    (height, row_labels), (width, column_labels) = _side(rows), _side(columns)
    A = unknowns(first, height, width)
    B = None if flag(zero_sum, "zero_sum") else unknowns(second, height, width)
    return Game(A, B, row_labels=row_labels, column_labels=column_labels)


def as_game(given: Any) -> Game:
    """A symbolic game, from one or from an `eg.Game`."""
    if not isinstance(given, Game | NumericGame):
        raise InputError.at(
            "game", f"expected a Game, got a {type(given).__name__}", "use sym.Game(A, B)"
        )
    return given if isinstance(given, Game) else Game(given)


def _side(given: Any) -> tuple[Any, Any]:
    return (len(given), given) if isinstance(given, list | tuple) else (given, None)


def _order(labels: Labels, carried: Labels | None) -> Labels | None:
    """Given labels rename those of the table, unless one is the table's for another place."""
    moved = carried and any(new != old and new in carried for new, old in zip(labels, carried))
    return labels if moved else None


def _symmetric(table: Table, B: Any) -> tuple[Table, Table]:
    if B is not None:
        raise InputError.at("symmetric", "B is then the transpose of A", "leave B or symmetric out")
    if len(set(table.shape)) > 1:
        raise InputError.at("symmetric", "A is {}x{}, but must be square".format(*table.shape))
    cells, _, shared = table.matched(None, table.rows, "symmetric")
    return Table(cells, shared, shared), Table(cells, shared, shared).transposed()
