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
@click.option(
    "--select",
    type=click.Choice(["any", "even"]),
    help="Which optimal strategies to give. The even ones make the least weight greatest, then "
    "the next least, and so on. Default: any.",
)
@click.option(
    "--rank",
    is_flag=True,
    help="Rank the strategies of a symmetric table, such as win rates, by their payoff against "
    "the even optimal strategy.",
)
@click.option(
    "--symmetrize",
    is_flag=True,
    help="With --rank, first move the two entries of each pair equally, to the median sum.",
)
@inputs.program_format
@inputs.game_options
@parameter.options
@options.proving
def command(
    file: str,
    vertices: bool,
    select: str | None,
    rank: bool,
    symmetrize: bool,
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
    of_a_game = {"--vertices": vertices, "--select": select, "--rank": rank}
    _refuse_conflicts(of_a_game, symmetrize, is_program)
    if question := parameter.question(
        file, given, {"--certificate": certificate_file, **of_a_game}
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

        inputs.refuse_game_options("to a linear program")
        with time_limited(as_json, "objective", "x"):
            report = program_report(file, program_format)
    elif vertices:
        from exactgame.cli.reports.game import optimal_sets_report

        with time_limited(as_json, "value", "row_vertices", "column_vertices"):
            report = optimal_sets_report(file, certificate_file is not None)
    elif rank:
        from exactgame.cli.reports.game import ranking_report

        with time_limited(as_json, "value", "ranking"):
            report = ranking_report(file, symmetrize)
    else:
        from exactgame.cli.reports.game import game_report

        with time_limited(as_json, "value", "row", "column"):
            report = game_report(file, select == "even")
    deliver(report, as_json, certificate_file)


def _refuse_conflicts(of_a_game: dict[str, Any], symmetrize: bool, is_program: bool) -> None:
    asked = [name for name, value in of_a_game.items() if value]
    if symmetrize and "--rank" not in asked:
        raise InputError.at("--symmetrize", "it applies only to a ranking", "add --rank")
    if asked and is_program:
        raise InputError.at(asked[0], "it does not apply to a linear program", "leave it out")
    if len(asked) > 1 and (of_a_game["--vertices"] or of_a_game["--select"] == "any"):
        raise InputError.at(asked[1], f"it does not go with {asked[0]}", "leave one out")
