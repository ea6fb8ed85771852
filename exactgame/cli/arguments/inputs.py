"""How a file is read: as a game or a linear program, and in which layout."""

from typing import TYPE_CHECKING, Any

import click

from exactgame.cli.arguments.options import together
from exactgame.errors import InputError
from exactgame.formats.text.files import format_suffix

if TYPE_CHECKING:
    from exactgame.games.game import Game

PROGRAM_FORMATS = ("mps", "lp")
_GAME_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".nfg", ".gam", ".md", ".efg")
_STATED = "exactgame.reading"

program_format = click.option(
    "--from",
    "program_format",
    type=click.Choice([*PROGRAM_FORMATS, "fixed-mps", "free-mps"], case_sensitive=False),
    help="Read the file as a linear program in this format, whatever its name.",
)


def _keep(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value is not None and value is not False:
        context.meta.setdefault(_STATED, {})[option.name] = value


def _reading_option(name: str, **settings: Any) -> Any:
    return click.option(name, expose_value=False, callback=_keep, **settings)


# These reach `read_game` below through click's context, so a command takes no arguments for them.
game_options = together(
    _reading_option(
        "--layout",
        metavar="WORDS",
        help="How to read an ambiguous table, such as bare, header, index, labelled, stacked or "
        "profiles. The message about the file lists its choices.",
    ),
    _reading_option("--symmetric", is_flag=True, help="B is the transpose of the table."),
    _reading_option("--diagonal", metavar="VALUE", help="The payoff of an empty diagonal."),
)


def stated() -> dict[str, Any]:
    """Those of the `game_options` that were given, as keyword arguments."""
    return dict(click.get_current_context().meta.get(_STATED, {}))


def read_game(file: str) -> "Game":
    """The game in the file, read as the `game_options` say."""
    from exactgame.formats.games import files as games

    return games.read_game(file, **stated())


def refuse_game_options(where: str, *, but: str | None = None) -> None:
    for name in stated():
        if name != but:
            raise InputError.at(f"--{name}", f"it does not apply {where}", "leave it out")


def is_program(file: str, program_format: str | None) -> bool:
    suffix = format_suffix(file)
    # Collections of programs come with names such as afiro.gz.
    just_packed = file.lower().endswith(".gz") and suffix not in _GAME_SUFFIXES
    return program_format is not None or suffix[1:] in PROGRAM_FORMATS or just_packed
