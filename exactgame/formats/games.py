"""Games in and out of files."""

import re

from exactgame.errors import InputError
from exactgame.formats.files import (
    FilePath,
    check_path,
    format_suffix,
    is_workbook,
    located,
    read_text,
    reading,
    write_readable,
)
from exactgame.formats.json_game import parse_json_game
from exactgame.formats.nfg import parse_nfg
from exactgame.formats.table import game_from_grid, parse_table
from exactgame.games.game import Game, require_game
from exactgame.numbers import describe

GAME_FORMATS = ("csv", "tsv", "json", "nfg")
_PARSERS = {".csv": parse_table, ".tsv": parse_table, ".json": parse_json_game, ".nfg": parse_nfg}


def read_game(path: FilePath, *, sheet: str | None = None) -> Game:
    """The game in a table (CSV, TSV, plain text or .xlsx), a JSON file or a Gambit .nfg file.

    The suffix names the format. With any other suffix, the opening characters do. `sheet` chooses
    among the sheets of a workbook.
    """
    with reading(path):
        if is_workbook(path, sheet):
            from exactgame.formats.workbook import read_sheet

            return game_from_grid(read_sheet(path, sheet))
        suffix = format_suffix(path)
        if suffix == ".toml":
            raise InputError("this is a study, not a game; run `exactgame check` on it")
        if suffix in (".lp", ".mps"):
            raise InputError("this is a linear program, not a game; run `exactgame solve` on it")
        text = read_text(path)
        if suffix in _PARSERS:
            return _PARSERS[suffix](text)
        if re.match(r"\s*NFG\s+1\s", text, re.IGNORECASE):
            return parse_nfg(text)
        return parse_json_game(text) if re.match(r"\s*[\[{]", text) else parse_table(text)


def write_game(game: Game, path: FilePath, format: str | None = None) -> None:
    """Save a game exactly, with its labels and title, so that `read_game` gives it back.

    `format` is "csv", "tsv", "json" or "nfg"; by default the suffix names it. A name that ends in
    .gz is gzipped. Nothing is written if the format cannot hold a number or a label.
    """
    from exactgame.formats.game_writers import format_json, format_nfg, format_table

    require_game(game)
    check_path(path)
    if format not in (None, *GAME_FORMATS):
        raise InputError(
            f'format: {describe(format)} is unknown; use "csv", "tsv", "json" or "nfg"'
        )
    named = format_suffix(path)[1:]
    with located(path):
        if named in GAME_FORMATS and format not in (None, named):
            raise InputError(f"this name would be read as {named}; end it with .{format}")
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
