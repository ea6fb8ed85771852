"""`exactgame solve`. Only the side that the file needs is loaded: games, or linear programs."""

from typing import Any

import click

from exactgame.cli.arguments import inputs, options, parameter
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import deliver, time_limited
from exactgame.errors import InputError


@click.command("solve")
@click.argument("file")
@click.option("--vertices", is_flag=True, help="List the vertices of both optimal sets of a game.")
@inputs.program_format
@inputs.game_options
@parameter.options
@options.proving
def command(
    file: str,
    vertices: bool,
    program_format: str | None,
    as_json: bool,
    certificate_file: str | None,
    **given: Any,
) -> None:
    """Solve the game or the linear program in FILE.

    A game is a table, JSON or a Gambit .nfg file. A general-sum game has no value, so each
    player's security level is given instead.

    A linear program is an .mps or CPLEX .lp file, which may be gzipped (.gz).
    """
    require_destinations({"--certificate": certificate_file}, [file])
    is_program = inputs.is_program(file, program_format)
    if question := parameter.question(
        file, given, {"--certificate": certificate_file, "--vertices": vertices}
    ):
        from exactgame.cli.reports.pieces import value_report

        if is_program:
            raise InputError.at(
                "--parameter", "it does not apply to a linear program", "leave it out"
            )
        with time_limited(as_json, "pieces"):
            report, saving = value_report(question)
        deliver(report, as_json, saving=saving)
    if is_program:
        from exactgame.cli.reports.program import program_report

        if vertices:
            raise InputError.at(
                "--vertices", "it does not apply to a linear program", "leave it out"
            )
        inputs.refuse_game_options("to a linear program")
        with time_limited(as_json, "objective", "x"):
            report = program_report(file, program_format)
    elif vertices:
        from exactgame.cli.reports.game import optimal_sets_report

        with time_limited(as_json, "value", "row_vertices", "column_vertices"):
            report = optimal_sets_report(file, certificate_file is not None)
    else:
        from exactgame.cli.reports.game import game_report

        with time_limited(as_json, "value", "row", "column"):
            report = game_report(file)
    deliver(report, as_json, certificate_file)
