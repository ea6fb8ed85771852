"""A study: a game, learners, a history, properties to check and how to play on, in TOML."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.checks import Check, Setting, read_check
from exactgame.formats.documents import fields, mapping, parse_toml, string
from exactgame.formats.files import FilePath, check_path, located, read_text
from exactgame.formats.games import read_game
from exactgame.formats.history import history_from_lists, read_history
from exactgame.formats.json_game import game_from_fields
from exactgame.formats.labels import Names, folded
from exactgame.formats.learners import learner
from exactgame.formats.play_settings import from_table
from exactgame.games.game import Game
from exactgame.learning.history import History
from exactgame.numbers import natural

VERSION = 1


@dataclass(frozen=True)
class Study(Setting):
    """The `game`, the `row` and `column` learners (or None), the `history`, and the `checks`.

    `files` are the study's own file and those that it names. `play` holds the arguments of `play`
    that its [play] table gives.
    """

    title: str
    checks: tuple[Check, ...]
    files: tuple[Path, ...]
    play: dict[str, Any] = field(hash=False)


def read_study(path: FilePath) -> Study:
    """The study in a TOML file. Files that it names are found from its own folder."""
    check_path(path)
    files = [Path(path)]

    def find(name: Any, place: str) -> Path:
        files.append(Path(path).parent / string(name, place))
        return files[-1]

    with located(path):
        if files[0].suffix.lower() in (".csv", ".tsv", ".json", ".nfg"):
            raise InputError(
                "a study is a TOML file; run `exactgame solve` on a game, "
                "or `exactgame verify` on a certificate"
            )
        optional = ["version", "title", "row", "column", "history", "play", "check"]
        given = fields(parse_toml(read_text(path)), "the study", ["game"], optional)
        if natural(given.get("version", VERSION), "version") != VERSION:
            raise InputError(f"version: only version {VERSION} can be read; upgrade exactgame")
        game = _game(given["game"], find)
        rows, columns = Names(game.row_labels, "row"), Names(game.column_labels, "column")
        setting = Setting(
            game,
            learner(given["row"], rows, columns, "row") if "row" in given else None,
            learner(given["column"], columns, rows, "column") if "column" in given else None,
            _history(given["history"], game, find) if "history" in given else History([]),
        )
        if not isinstance(listed := given.get("check", []), list):
            raise InputError("check: begin each check with [[check]], in double brackets")
        checks = [
            read_check(check, setting, f"check {number}") for number, check in enumerate(listed, 1)
        ]
        title = string(given.get("title", game.title), "title")
        play = from_table(given.get("play", {}), "play")
        return Study(
            **vars(setting), title=title, checks=tuple(checks), files=tuple(files), play=play
        )


def _game(value: Any, find: Callable[[Any, str], Path]) -> Game:
    if "file" not in map(folded, mapping(value, "game")):
        return game_from_fields(value)
    return read_game(find(fields(value, "game", ["file"])["file"], "game.file"))


def _history(value: Any, game: Game, find: Callable[[Any, str], Path]) -> History:
    given = fields(value, "history", optional=["rounds", "file"])
    if len(given) != 1:
        raise InputError("history: give either 'rounds' or 'file'")
    if "file" in given:
        return read_history(find(given["file"], "history.file"), game)
    return history_from_lists(given["rounds"], game, "history.rounds")
