"""Games in and out of files."""

import re
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.games.blocks import columns_in_order
from exactgame.formats.games.disguise import UNDISGUISED, Disguise, suggesting_a_parameter
from exactgame.formats.games.json_game import parse_json_game
from exactgame.formats.games.nfg import parse_nfg
from exactgame.formats.games.sized import gametracer_table
from exactgame.formats.games.table_game import game_in, is_gamut, parse_gamut, parse_table
from exactgame.formats.tables.grid import parse_grid
from exactgame.formats.tables.layout import UNSTATED, Layout
from exactgame.formats.text.files import (
    FilePath,
    check_path,
    format_suffix,
    is_workbook,
    located,
    read_text,
    reading,
    write_readable,
)
from exactgame.formats.text.unread import refuse_by_contents, refuse_by_suffix
from exactgame.games.game import Game, require_game
from exactgame.numbers import describe, numeral, rational

GAME_FORMATS = ("csv", "tsv", "json", "nfg")


def read_game(
    path: FilePath,
    *,
    sheet: str | None = None,
    layout: str | None = None,
    symmetric: bool = False,
    diagonal: Any = None,
) -> Game:
    """The game in a table (text or .xlsx), or in a JSON, Gambit, lrsnash, GAMUT or .gam file.

    The suffix names the format. With any other suffix, the contents do. `sheet` chooses among the
    sheets of a workbook, and `layout` among the readings of an ambiguous file. With `symmetric`,
    B is the transpose of A. `diagonal` is the payoff of the empty cells on the diagonal.
    """
    with reading(path), suggesting_a_parameter():
        return read_disguised(path, UNDISGUISED, sheet, layout, symmetric, diagonal)


def read_disguised(
    path: FilePath,
    disguise: Disguise,
    sheet: str | None,
    layout: str | None,
    symmetric: bool,
    diagonal: Any,
) -> Game:
    """Like `read_game`, with the file's contents passed through the disguise."""
    if not isinstance(symmetric, bool):
        raise InputError.at("symmetric", f"expected True or False, got {describe(symmetric)}")
    filling = None if diagonal is None else numeral(rational(diagonal, "diagonal"))
    game = _game(path, disguise, sheet, Layout.of(layout), filling)
    return _symmetric(game) if symmetric else game


def _game(
    path: FilePath, disguise: Disguise, sheet: str | None, layout: Layout, diagonal: str | None
) -> Game:
    if is_workbook(path, sheet):
        from exactgame.formats.tables.workbook import read_sheet

        return game_in(disguise.grid(read_sheet(path, sheet), layout), layout, diagonal)
    suffix = format_suffix(path)
    refuse_by_suffix(suffix)
    text = read_text(path)
    is_named = suffix[1:] in GAME_FORMATS
    if is_gamut(text):
        _refuse_options(layout, diagonal)
        return parse_gamut(text)
    if suffix == ".json" or (not is_named and re.match(r"\s*[\[{]", text)):
        return parse_json_game(text, layout, diagonal, disguise)
    is_nfg = bool(re.match(r"\s*NFG\s+1\s", text, re.IGNORECASE))
    if not is_nfg:
        refuse_by_contents(text)
    if suffix not in (".nfg", ".gam") and (is_named or not is_nfg):
        return parse_table(text, layout, diagonal, disguise)
    _refuse_options(layout, diagonal)
    if suffix == ".gam":
        return gametracer_table(parse_grid(text).lines, layout).game()
    return parse_nfg(disguise.nfg(text))


def _refuse_options(layout: Layout, diagonal: str | None) -> None:
    if layout != UNSTATED or diagonal is not None:
        raise InputError("this format has one layout and no empty cells", "leave out both options")


def _symmetric(game: Game) -> Game:
    """Both players have the strategies of the rows. Columns with those labels are put in order."""
    A, rows, columns = game.A, game.row_labels, game.column_labels
    if len(rows) != len(columns):
        raise InputError.at("symmetric", f"the payoffs are {len(rows)}x{len(columns)}, not square")
    plain = Game(A)
    has_rows, has_columns = rows != plain.row_labels, columns != plain.column_labels
    B = game.B if "B" in vars(game) else None  # read, not derived
    if has_rows and has_columns and rows != columns:
        if differing := sorted(set(rows) ^ set(columns)):
            raise InputError.at(
                "symmetric", f"{describe(differing[0])} labels a strategy of only one player"
            )
        A = columns_in_order(A, columns, rows)
        B = None if B is None else columns_in_order(B, columns, rows)
    if B is not None and A.transposed() != B:
        raise InputError.at("symmetric", "the file gives a B that is not the transpose of A")
    labels = rows if has_rows else columns if has_columns else None
    return Game(A, A.transposed(), row_labels=labels, column_labels=labels, title=game.title)


def write_game(
    game: Game, path: FilePath, format: str | None = None, *, names: bool = True
) -> None:
    """Save a game exactly, with its labels and title, so that `read_game` gives it back.

    `format` is "csv", "tsv", "json" or "nfg"; by default the suffix names it. A name that ends in
    .gz is gzipped. Nothing is written if the format cannot hold a number or a label. With
    `names=False`, the labels are the default ones and there is no title.
    """
    from exactgame.formats.games.writers import format_json, format_nfg, format_table

    require_game(game)
    check_path(path)
    if not names:
        game = Game(game.A, game.B)
    if format not in (None, *GAME_FORMATS):
        raise InputError.at(
            "format", f"{describe(format)} is unknown", 'use "csv", "tsv", "json" or "nfg"'
        )
    named = format_suffix(path)[1:]
    with located(path):
        if named in GAME_FORMATS and format not in (None, named):
            raise InputError(f"this name would be read as {named}", f"end it with .{format}")
        match format or named:
            case "csv":
                text = format_table(game, ",")
            case "tsv":
                text = format_table(game, "\t")
            case "json":
                text = format_json(game)
            case "nfg":
                text = format_nfg(game)
            case _:
                raise InputError("end the name with .csv, .tsv, .json or .nfg, or name the format")
    write_readable(path, text)
