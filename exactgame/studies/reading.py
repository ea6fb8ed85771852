"""A study: a game, learners, a history, properties to check and how to play on, in TOML."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.games.files import read_game
from exactgame.formats.games.json_game import game_from_fields
from exactgame.formats.tables.history import history_from_lists, read_history
from exactgame.formats.text.documents import boolean, fields, mapping, member, parse_toml, string
from exactgame.formats.text.files import FilePath, format_suffix, located, read_text, reading
from exactgame.formats.text.names import folded
from exactgame.frozen import FrozenDict
from exactgame.games.game import Game
from exactgame.learning.histories.history import History
from exactgame.numbers import natural, rational
from exactgame.studies.checks.kinds import CheckKind, Fact, kind_named
from exactgame.studies.context import StudyContext
from exactgame.studies.learners import learner
from exactgame.studies.play_settings import from_table
from exactgame.studies.study import Check, Study, StudyResult

VERSION = 1
# What the checks share. A check may also state any of them for itself.
PARTS = ("game", "row", "column", "history")

_NOTHING = StudyContext(None, None, None, History([]))


class _Files:
    """The files that a study names. Many checks may name one, which is read only once."""

    def __init__(self, study: FilePath) -> None:
        self.paths = [Path(study)]
        self.game, self.history = cache(read_game), cache(read_history)

    def find(self, given: dict[str, Any], place: str) -> tuple[Path, str | None]:
        """The path and the sheet."""
        self.paths.append(self.paths[0].parent / string(given["file"], f"{place}.file"))
        sheet = string(given["sheet"], f"{place}.sheet") if "sheet" in given else None
        return self.paths[-1], sheet


def read_study(path: FilePath) -> Study:
    """The study in a TOML file. Files that it names are found from its own folder."""
    with reading(path):
        files = _Files(path)
        if format_suffix(path) in (".csv", ".tsv", ".json", ".nfg", ".xlsx"):
            raise InputError(
                "a study is a TOML file",
                "run `exactgame solve` on a game, or `exactgame verify` on a certificate",
            )
        optional = ["version", "title", "note", *PARTS, "play", "check"]
        given = fields(parse_toml(read_text(path)), "the study", optional=optional)
        if natural(given.get("version", VERSION), "version") != VERSION:
            raise InputError.at(
                "version", f"only version {VERSION} can be read", "upgrade exactgame"
            )
        play = from_table(given.get("play", {}), "play")
        setting = _setting(given, replace(_NOTHING, order=play.get("order", _NOTHING.order)), files)
        if not isinstance(listed := given.get("check", []), list):
            raise InputError.at("check", "begin each check with [[check]], in double brackets")
        checks = [
            _check(check, setting, files, f"check {number}")
            for number, check in enumerate(listed, 1)
        ]
        game = setting.stated_game
        return Study(
            **vars(setting),
            title=string(given.get("title", game.title if game else ""), "title"),
            note=string(given.get("note", ""), "note"),
            checks=tuple(checks),
            files=tuple(files.paths),
            play=FrozenDict(play),
        )


def run_study(study: Study | FilePath) -> StudyResult:
    """Run the checks of a study, or of its file. The result is true if all are as expected."""
    return (study if isinstance(study, Study) else read_study(study)).run()


def _setting(given: dict[str, Any], base: StudyContext, files: _Files) -> StudyContext:
    """The base with the given parts in place of its own. A new game keeps only its order."""
    setting = base
    if "game" in given:
        game = _game(_spelt_out(given["game"]), files)
        setting = replace(_NOTHING, stated_game=game, order=base.order)
    if "row" in given or "column" in given:
        rows, columns = setting.strategies("row"), setting.strategies("column")
        if "row" in given:
            setting = replace(setting, row=learner(given["row"], rows, columns, "row"))
        if "column" in given:
            setting = replace(setting, column=learner(given["column"], columns, rows, "column"))
    if "history" in given:
        history = _history(_spelt_out(given["history"]), setting.game, files)
        setting = replace(setting, history=history)
    return setting


def _spelt_out(value: Any) -> Any:
    """Text in the place of a game or a history is the name of its file."""
    return {"file": value} if isinstance(value, str) else value


def _check(value: Any, shared: StudyContext, files: _Files, place: str) -> Check:
    own = {key: part for key, part in mapping(value, place).items() if folded(key) in PARTS}
    parts = fields(own, place, optional=PARTS)
    with located(place):
        setting = _setting(parts, shared, files)
    kind = kind_named(member(value, "property", place, "add it"), place)
    required = [name for keys in kind.keys for name in keys.required]
    optional = [name for keys in kind.keys for name in keys.optional]
    rest = {key: item for key, item in value.items() if key not in own}
    given = fields(rest, place, ["property", *required], [*optional, "expect"])
    with located(place):
        game = setting.game if kind.needs_game else None
    arguments: dict[str, Any] = {}
    for keys in kind.keys:
        arguments |= keys.read(setting, given, place)
    expected = _expected(given.get("expect", {}), kind, setting, arguments, f"{place}, expect")
    return Check(kind.name, FrozenDict(arguments), FrozenDict(expected), game)


def _expected(
    value: Any, kind: CheckKind, setting: StudyContext, arguments: dict[str, Any], place: str
) -> dict[str, Fact]:
    table = value if isinstance(value, dict) else {next(iter(kind.facts)): value}
    expected = {}
    for key, typed in fields(table, place, optional=kind.facts).items():
        fact = kind.facts[key](typed, place)
        if isinstance(fact, tuple):  # a set of the player's own strategies, in the game's order
            own = setting.strategies(arguments["player"])
            fact = tuple(own.names[i] for i in sorted({own.index(label, place) for label in fact}))
        expected[key] = fact
    return expected


def _game(value: Any, files: _Files) -> Game:
    if "file" not in map(folded, mapping(value, "game")):
        return game_from_fields(value)
    given = fields(value, "game", ["file"], ["sheet", "layout", "symmetric", "diagonal"])
    path, sheet = files.find(given, "game")
    return files.game(
        path,
        sheet=sheet,
        layout=string(given["layout"], "game.layout") if "layout" in given else None,
        symmetric=boolean(given.get("symmetric", False), "game.symmetric"),
        diagonal=rational(given["diagonal"], "game.diagonal") if "diagonal" in given else None,
    )


def _history(value: Any, game: Game, files: _Files) -> History:
    given = fields(value, "history", optional=["rounds", "file", "sheet"])
    if set(given) not in ({"rounds"}, {"file"}, {"file", "sheet"}):
        raise InputError.at("history", "give either 'rounds' or 'file'")
    if "file" in given:
        path, sheet = files.find(given, "history")
        return files.history(path, game, sheet=sheet)
    return history_from_lists(given["rounds"], game, "history.rounds")
