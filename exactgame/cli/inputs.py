"""Which of the two, a game or a linear program, a file is taken for."""

import click

from exactgame.formats.files import format_suffix

PROGRAM_FORMATS = ("mps", "lp")
_GAME_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".nfg")

program_format = click.option(
    "--from",
    "program_format",
    type=click.Choice([*PROGRAM_FORMATS, "fixed-mps", "free-mps"], case_sensitive=False),
    help="Read the file as a linear program in this format, whatever its name.",
)


def is_program(file: str, program_format: str | None) -> bool:
    suffix = format_suffix(file)
    # Collections of programs come with names such as afiro.gz.
    just_packed = file.lower().endswith(".gz") and suffix not in _GAME_SUFFIXES
    return program_format is not None or suffix[1:] in PROGRAM_FORMATS or just_packed
