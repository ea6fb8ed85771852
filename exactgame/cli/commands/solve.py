"""`exactgame solve`. Only the side that the file needs is loaded: games, or linear programs."""

from fractions import Fraction

import click

from exactgame import budget
from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import Report, deliver, undecided
from exactgame.errors import OutOfTime


@click.command("solve")
@click.argument("file")
@inputs.program_format
@inputs.game_options
@options.proving
def command(
    file: str,
    program_format: str | None,
    as_json: bool,
    certificate_file: str | None,
    time_limit: Fraction | None,
) -> None:
    """Solve the game or the linear program in FILE.

    A game is a table, JSON or a Gambit .nfg file. A general-sum game has no value, so each
    player's security level is given instead.

    A linear program is an .mps or CPLEX .lp file, which may be gzipped (.gz).
    """
    require_destinations({"--certificate": certificate_file}, [file])
    is_program = inputs.is_program(file, program_format)
    try:
        with budget.time_limit(time_limit):
            report = _solved(file, is_program, program_format)
    except OutOfTime as reason:
        unknown = ("objective", "x") if is_program else ("value", "row", "column")
        report = undecided(reason, *unknown)
    deliver(report, as_json, certificate_file)


def _solved(file: str, is_program: bool, program_format: str | None) -> Report:
    if is_program:
        from exactgame.cli.reports.program import program_report

        inputs.refuse_game_options("to a linear program")
        return program_report(file, program_format)
    from exactgame.cli.reports.game import game_report

    return game_report(file)
