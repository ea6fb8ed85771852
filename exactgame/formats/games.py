"""Read a game from a file of any supported format."""

import re
from pathlib import Path

from exactgame.errors import InputError
from exactgame.formats.files import FilePath, check_path, located, read_text
from exactgame.formats.json_game import parse_json_game
from exactgame.formats.nfg import parse_nfg
from exactgame.formats.table import parse_table
from exactgame.games.game import Game

_PARSERS = {".csv": parse_table, ".tsv": parse_table, ".json": parse_json_game, ".nfg": parse_nfg}


def read_game(path: FilePath) -> Game:
    """The game in a table (CSV, TSV or plain text), a JSON file or a Gambit .nfg file.

    The suffix names the format. With any other suffix, the opening characters do.
    """
    check_path(path)
    suffix = Path(path).suffix.lower()
    with located(path):
        if suffix in (".xls", ".xlsx", ".ods"):
            raise InputError('workbooks cannot be read; save the sheet as "CSV UTF-8"')
        if suffix == ".toml":
            raise InputError("this is a study, not a game; run `exactgame check` on it")
        text = read_text(path)
        if suffix in _PARSERS:
            return _PARSERS[suffix](text)
        if re.match(r"\s*NFG\s+1\s", text):
            return parse_nfg(text)
        return parse_json_game(text) if re.match(r"\s*[\[{]", text) else parse_table(text)
