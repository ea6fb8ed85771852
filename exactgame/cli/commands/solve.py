"""`exactgame solve`. Only the side that the file needs is loaded: games, or linear programs."""

import atexit
import gc

import click

from exactgame import budget
from exactgame.cli import options
from exactgame.cli.report import Report, deliver
from exactgame.cli.status import Status
from exactgame.errors import OutOfTime

_PROGRAM_SUFFIXES = (".mps", ".lp", ".gz")
_PACKED_GAMES = (".csv.gz", ".tsv.gz", ".json.gz", ".nfg.gz")


@click.command("solve")
@click.argument("file")
@click.option(
    "--format",
    "program_format",
    type=click.Choice(["mps", "fixed-mps", "free-mps", "lp"], case_sensitive=False),
    help="Read FILE as a linear program in this format, whatever its name.",
)
@options.as_json
@options.certificate
@options.time_limit
def command(
    file: str,
    program_format: str | None,
    as_json: bool,
    certificate_file: str | None,
    time_limit: str | None,
) -> None:
    """Solve the game or the linear program in FILE.

    A game is a CSV, TSV, JSON or Gambit .nfg file. A general-sum game has no value, so each
    player's security level is given instead.

    A linear program is an .mps or CPLEX .lp file, which may be gzipped (.gz).
    """
    # The collector need not search a solved problem for cycles while the process is ending.
    atexit.register(gc.freeze)
    is_program = program_format is not None or _names_program(file.lower())
    try:
        with budget.time_limit(time_limit):
            report = _solved(file, is_program, program_format)
    except OutOfTime as reason:
        unknown = ("objective", "x") if is_program else ("value", "row", "column")
        data = {"status": "undecided", **dict.fromkeys(unknown), "reason": str(reason)}
        report = Report([str(reason)], data, status=Status.UNDECIDED)
    deliver(report, as_json, certificate_file, [file])


def _names_program(name: str) -> bool:
    return name.endswith(_PROGRAM_SUFFIXES) and not name.endswith(_PACKED_GAMES)


def _solved(file: str, is_program: bool, program_format: str | None) -> Report:
    if is_program:
        from exactgame.cli.solved_program import program_report

        return program_report(file, program_format)
    from exactgame.cli.solved_game import game_report

    return game_report(file)
