"""A study: a game, learners, a history, properties to check and how to play on, in TOML."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.checks import Check, Setting, read_check
from exactgame.formats.documents import fields, mapping, parse_toml, string
from exactgame.formats.files import FilePath, format_suffix, located, read_text, reading
from exactgame.formats.games import read_game
from exactgame.formats.history import history_from_lists, read_history
from exactgame.formats.json_game import game_from_fields
from exactgame.formats.labels import folded
from exactgame.formats.learners import learner
from exactgame.formats.play_settings import from_table
from exactgame.games.game import Game
from exactgame.learning.history import History
from exactgame.numbers import natural

Finder: TypeAlias = Callable[[Any, str], Path]

VERSION = 1
# What the checks share. A check may also state any of them for itself.
PARTS = ("game", "row", "column", "history")

_NOTHING = Setting(None, None, None, History([]))


@dataclass(frozen=True, repr=False)
class Study(Setting):
    """The `game`, the `row` and `column` learners (or None), the `history`, and the `checks`.

    `files` are the study's own file and those that it names. `play` holds the arguments of `play`
    that its [play] table gives.
    """

    title: str
    checks: tuple[Check, ...]
    files: tuple[Path, ...]
    play: dict[str, Any] = field(hash=False)
    note: str = ""


def read_study(path: FilePath) -> Study:
    """The study in a TOML file. Files that it names are found from its own folder."""
    files: list[Path] = []

    def find(name: Any, place: str) -> Path:
        files.append(Path(path).parent / string(name, place))
        return files[-1]

    with reading(path):
        files.append(Path(path))
        if format_suffix(path) in (".csv", ".tsv", ".json", ".nfg", ".xlsx"):
            raise InputError(
                "a study is a TOML file; run `exactgame solve` on a game, "
                "or `exactgame verify` on a certificate"
            )
        optional = ["version", "title", "note", *PARTS, "play", "check"]
        given = fields(parse_toml(read_text(path)), "the study", optional=optional)
        if natural(given.get("version", VERSION), "version") != VERSION:
            raise InputError(f"version: only version {VERSION} can be read; upgrade exactgame")
        setting = _setting(given, _NOTHING, find)
        if not isinstance(listed := given.get("check", []), list):
            raise InputError("check: begin each check with [[check]], in double brackets")
        checks = [
            _check(check, setting, find, f"check {number}")
            for number, check in enumerate(listed, 1)
        ]
        game = setting.stated_game
        return Study(
            **vars(setting),
            title=string(given.get("title", game.title if game else ""), "title"),
            note=string(given.get("note", ""), "note"),
            checks=tuple(checks),
            files=tuple(files),
            play=from_table(given.get("play", {}), "play"),
        )


def _setting(given: dict[str, Any], base: Setting, find: Finder) -> Setting:
    """The base with the given parts in place of its own. A new game keeps nothing of it."""
    setting = base
    if "game" in given:
        setting = replace(_NOTHING, stated_game=_game(given["game"], find))
    if "row" in given or "column" in given:
        rows, columns = setting.strategies("row"), setting.strategies("column")
        if "row" in given:
            setting = replace(setting, row=learner(given["row"], rows, columns, "row"))
        if "column" in given:
            setting = replace(setting, column=learner(given["column"], columns, rows, "column"))
    if "history" in given:
        setting = replace(setting, history=_history(given["history"], setting.game, find))
    return setting


def _check(value: Any, shared: Setting, find: Finder, place: str) -> Check:
    own = {key: part for key, part in mapping(value, place).items() if folded(key) in PARTS}
    parts = fields(own, place, optional=PARTS)
    with located(place):
        setting = _setting(parts, shared, find)
    return read_check({key: item for key, item in value.items() if key not in own}, setting, place)


def _game(value: Any, find: Finder) -> Game:
    if "file" not in map(folded, mapping(value, "game")):
        return game_from_fields(value)
    given = fields(value, "game", ["file"], ["sheet"])
    return read_game(find(given["file"], "game.file"), sheet=given.get("sheet"))


def _history(value: Any, game: Game, find: Finder) -> History:
    given = fields(value, "history", optional=["rounds", "file", "sheet"])
    if set(given) not in ({"rounds"}, {"file"}, {"file", "sheet"}):
        raise InputError("history: give either 'rounds' or 'file'")
    if "file" in given:
        return read_history(find(given["file"], "history.file"), game, sheet=given.get("sheet"))
    return history_from_lists(given["rounds"], game, "history.rounds")
