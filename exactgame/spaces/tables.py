"""Spaces of payoff matrices, games and linear programs."""

from functools import partial
from itertools import permutations, product
from typing import TYPE_CHECKING, Any

from exactgame import limits
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, flag
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.settings import (
    Span,
    draw_size,
    kept,
    numbers_text,
    palette,
    read_numbers,
    read_span,
)
from exactgame.spaces.space import Known, Source, Space, box, space_of

if TYPE_CHECKING:
    from exactgame.lp.program import Program

SIDE = box(2, (1, 4))
_DRAWN_VALUES = (*range(-4, 10), "1/2", "-1/2", "1/3")
VALUES = box(range(3), _DRAWN_VALUES)
ZERO_SUM = box(True, None)
_PROGRAM_ROWS, _PROGRAM_COLUMNS = box(1, (0, 4)), box((1, 2), (1, 4))
_PROGRAM_VALUES = box((-1, 0, 1), _DRAWN_VALUES)

_COPIED_LINE = 5  # one drawn table in so many repeats a row or a column


def payoffs(
    rows: Any = SIDE,
    columns: Any = SIDE,
    values: Any = VALUES,
    *,
    up_to_relabelling: bool = False,
) -> Space:
    """One player's payoff matrices, with a row for each own strategy."""
    return space_of(
        _payoffs, rows=rows, columns=columns, values=values, reduced=box(up_to_relabelling, False)
    )


def games(
    rows: Any = SIDE,
    columns: Any = SIDE,
    values: Any = None,
    *,
    zero_sum: Any = ZERO_SUM,
    up_to_relabelling: bool = False,
) -> Space:
    """Games with payoffs among `values`. With `zero_sum=False` both players' payoffs range over
    them freely, and with None there are games of both kinds.

    By default the listed payoffs are 0, 1, 2 in zero-sum games and 0, 1 otherwise.
    """
    return space_of(
        _games,
        rows=rows,
        columns=columns,
        values=VALUES if values is None else values,
        general_values=box(range(2), _DRAWN_VALUES) if values is None else values,
        zero_sum=zero_sum,
        reduced=box(up_to_relabelling, False),
    )


class Tables:
    """Tables of one shape, in layers: one for each player whose payoffs are free."""

    def __init__(self, rows: Any, columns: Any, reduced: Any, least_rows: int = 1) -> None:
        self.rows, self.columns = read_span(rows, "rows", least_rows), read_span(columns, "columns")
        self.reduced = flag(reduced, "up_to_relabelling")
        if reduced and self.columns.most > limits.RELABELLED_COLUMNS:
            raise InputError.at(
                "up_to_relabelling",
                f"it takes at most {limits.RELABELLED_COLUMNS} columns",
                "use fewer, or leave it out",
            )
        heights, widths = (range(span.least, span.most + 1) for span in (self.rows, self.columns))
        shapes = product(heights, widths)
        self.shapes = sorted(shapes, key=lambda shape: (shape[0] * shape[1], shape))

    def text(self, what: str, entries: str) -> str:
        size = "x".join(_side_text(span) for span in (self.rows, self.columns))
        return f"{size} {what} {entries}" + ", up to relabelling" * self.reduced

    def shape(self, choose: Chooser) -> tuple[int, int]:
        if not choose.drawing:
            return choose.among(self.shapes)
        return draw_size(choose, self.rows), draw_size(choose, self.columns)

    def lines(self, choose: Chooser, shape: tuple[int, int]) -> tuple[list[int], list[int]]:
        return kept(choose, shape[0], self.rows.least), kept(choose, shape[1], self.columns.least)

    def fill(
        self, choose: Chooser, shape: tuple[int, int], layers: int, values: Vector
    ) -> list[list[Vector]]:
        height, width = shape
        rows, columns = self.lines(choose, shape)
        used = palette(choose, len(values))
        # The layers of a cell lie side by side, so that a row needs one draw.
        table: list[list[int]] = []
        for _ in range(height):
            table.append(choose.many(width * layers, used))
            if self.reduced and len(table) > 1:
                choose.listed_only_if(table[-2] <= table[-1])
        choose.listed_only_if(any(used - 1 in row for row in table))
        if self.reduced:
            choose.listed_only_if(_is_least_relabelling(table, layers))
        if choose.sometimes(_COPIED_LINE):
            _copy_line(choose, table, layers)
        return [
            [tuple([values[table[r][c * layers + layer]] for c in columns]) for r in rows]
            for layer in range(layers)
        ]


def _side_text(span: Span) -> str:
    return str(span) if span.least == span.most else f"({span})"


def _copy_line(choose: Chooser, table: list[list[int]], layers: int) -> None:
    if choose.below(2):
        table[-1] = table[choose.below(max(len(table) - 1, 1))]
        return
    start = layers * choose.below(max(len(table[0]) // layers - 1, 1))
    for row in table:
        row[-layers:] = row[start : start + layers]


def _is_least_relabelling(table: list[list[int]], layers: int) -> bool:
    """Whether no order of the rows and the columns reads smaller, row by row."""
    cells = [list(zip(*[iter(row)] * layers)) for row in table]
    rows = list(map(tuple, cells))
    return all(rows <= sorted(zip(*columns)) for columns in permutations(zip(*cells)))


def _payoffs(rows: Any, columns: Any, values: Any, reduced: Any) -> Source:
    tables, numbers = Tables(rows, columns, reduced), read_numbers(values, "values")
    text = tables.text("matrices", f"with entries in {numbers_text(numbers)}")
    return Source(partial(_build_payoffs, tables, numbers), text, reduced=reduced)


def _build_payoffs(tables: Tables, values: Vector, choose: Chooser, known: Known) -> Matrix:
    return Matrix.of(tables.fill(choose, tables.shape(choose), 1, values)[0])


def _games(
    rows: Any, columns: Any, values: Any, general_values: Any, zero_sum: Any, reduced: Any
) -> Source:
    tables = Tables(rows, columns, reduced)
    kinds = []
    if zero_sum is None or flag(zero_sum, "zero_sum"):
        kinds.append((1, read_numbers(values, "values")))
    if not zero_sum:
        kinds.append((2, read_numbers(general_values, "values")))
    names = " and ".join("zero-sum" if layers == 1 else "general-sum" for layers, _ in kinds)
    sets = " and ".join(dict.fromkeys(numbers_text(numbers) for _, numbers in kinds))
    text = tables.text(f"{names} games", f"with payoffs in {sets}")
    return Source(partial(_build_game, tables, kinds), text, reduced=reduced)


def _build_game(
    tables: Tables, kinds: list[tuple[int, Vector]], choose: Chooser, known: Known
) -> Game:
    shape = tables.shape(choose)
    layers, values = choose.among(kinds)
    # Both kinds draw alike, so that a game can shrink to zero-sum and keep the row's payoffs.
    filled = kinds[-1][0] if choose.drawing else layers
    game = Game(*tables.fill(choose, shape, filled, values)[:layers])
    if layers == len(kinds) == 2 and not choose.drawing:
        choose.listed_only_if(game.constant_sum != 0)
    return game


def programs(
    rows: Any = _PROGRAM_ROWS, columns: Any = _PROGRAM_COLUMNS, values: Any = _PROGRAM_VALUES
) -> Space:
    """Linear programs whose costs, entries and right-hand sides are among `values`.

    A listed program minimises over x >= 0, and each row is <=, >= or =. A drawn one may also
    maximise, and have free, negative, boxed and fixed variables.
    """
    return space_of(_programs, rows=rows, columns=columns, values=values, general=box(False, True))


_BOUNDS = ((0, None), (0, None), (0, None), (0, 1), (-2, 3), (None, None), (None, 0), (1, 1))
_SENSES = ("<=", ">=", "=")


def _programs(rows: Any, columns: Any, values: Any, general: bool) -> Source:
    tables, numbers = Tables(rows, columns, False, least_rows=0), read_numbers(values, "values")
    what = "linear programs" if general else "linear programs that minimise over x >= 0,"
    text = tables.text(what, f"with numbers in {numbers_text(numbers)}")
    return Source(partial(_build_program, tables, numbers, general), text)


def _build_program(
    tables: Tables, values: Vector, general: bool, choose: Chooser, known: Known
) -> "Program":
    from exactgame.lp.program import Program

    height, width = shape = tables.shape(choose)
    rows, columns = tables.lines(choose, shape)
    used = palette(choose, len(values))
    objective = choose.many(width, used)
    table = [choose.many(width + 1, used) for _ in range(height)]  # the right-hand side is first
    choose.listed_only_if(any(used - 1 in row for row in (objective, *table)))
    if table and choose.sometimes(_COPIED_LINE):
        _copy_line(choose, table, 1)
    senses = [_SENSES[index] for index in choose.many(height, len(_SENSES))]
    bounds = [_BOUNDS[index] for index in choose.many(width, len(_BOUNDS) if general else 1)]
    entries = [[values[table[r][c + 1]] for c in columns] for r in rows]
    return Program(
        objective=tuple(values[objective[c]] for c in columns),
        rows=tuple({c: entry for c, entry in enumerate(row) if entry} for row in entries),
        row_lower=tuple(None if senses[r] == "<=" else values[table[r][0]] for r in rows),
        row_upper=tuple(None if senses[r] == ">=" else values[table[r][0]] for r in rows),
        lower=tuple(bounds[c][0] for c in columns),
        upper=tuple(bounds[c][1] for c in columns),
        maximise=general and bool(choose.below(2)),
    )
