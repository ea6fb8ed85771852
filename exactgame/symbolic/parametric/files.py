"""Game files whose payoffs have a parameter."""

from collections.abc import Mapping
from typing import Any

import sympy

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.games.files import read_disguised
from exactgame.formats.games.formula_cells import FormulaCells
from exactgame.formats.games.table import TOTALS
from exactgame.formats.tables.spreadsheet import names_total
from exactgame.formats.text.files import FilePath, reading
from exactgame.formats.text.formulas import NAME
from exactgame.numbers import describe, rational
from exactgame.symbolic.vocabulary.game import Game


def read_game(
    path: FilePath,
    parameter: Any,
    *,
    values: Mapping[Any, Any] | None = None,
    sheet: str | None = None,
    layout: str | None = None,
    symmetric: bool = False,
    diagonal: Any = None,
) -> Game:
    """Like `eg.read_game`, for payoffs such as (v - c)/2.

    `parameter` is a SymPy symbol, or the name for a real one. `values` gives a number for each
    other name in the file.
    """
    name = _name(parameter, "parameter")
    symbol = sympy.Symbol(name, real=True) if isinstance(parameter, str) else parameter
    if not isinstance(values, Mapping | None):
        raise InputError.at("values", f"expected a dict of numbers, got {describe(values)}")
    numbers = {
        _name(key, "values"): sympy.Rational(rational(value, f"the value of {key}"))
        for key, value in (values or {}).items()
    }
    if name in numbers:
        raise InputError(f"{name} is the parameter, but also has a value", "choose one")
    cells = FormulaCells({name: symbol, **numbers})
    with reading(path), cells.explaining():
        read = read_disguised(path, cells, sheet, layout, symmetric, diagonal)
        if read.shape[0] * read.shape[1] > limits.PARAMETRIC_VALUE:
            raise InputError(
                f"a game with a parameter may have at most {limits.PARAMETRIC_VALUE:,} cells"
            )
        # A B that the file does not give would be the negatives of the numerals, not of formulas.
        tables = [read.A, read.B] if "B" in vars(read) else [read.A]
        game = Game(
            *([list(map(cells.payoff, row)) for row in table] for table in tables),
            row_labels=list(map(cells.label, read.row_labels)),
            column_labels=list(map(cells.label, read.column_labels)),
            title=read.title,
        )
        _refuse_totals(game)
        if symbol not in game.free_symbols:
            raise InputError(f"no payoff depends on {name}", "check the parameter's name")
    return game


def _refuse_totals(game: Game) -> None:
    """The numeric reader cannot see these, since it adds up what stands for the formulas."""
    for label, table in (game.row_labels[-1], game.A.T), (game.column_labels[-1], game.A):
        if names_total(label) and all(
            sympy.cancel(sum(line[:-1]) - line[-1]) == 0 for line in table.tolist()
        ):
            raise InputError.at(describe(label), *TOTALS)


def _name(given: Any, place: str) -> str:
    name = given.name if isinstance(given, sympy.Symbol) else given
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise InputError.at(place, f"{describe(given)} is not a name", "use one such as c or fine")
    return name
