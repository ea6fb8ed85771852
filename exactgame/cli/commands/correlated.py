"""`exactgame correlated`."""

import os
from fractions import Fraction

import click

from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import deliver, time_limited
from exactgame.cli.reports.correlated import check_report, optimum_report, vertices_report
from exactgame.errors import InputError
from exactgame.formats.games.files import read_game
from exactgame.games.correlated.optimum import OBJECTIVES, read_goal
from exactgame.games.correlated.profiles import read_distribution
from exactgame.matrices import Matrix
from exactgame.numbers import describe


@click.command("correlated")
@click.argument("file", metavar="GAME")
@click.option("--coarse", is_flag=True, help="Players commit before they are told a strategy.")
@click.option(
    "--maximize",
    metavar="OBJECTIVE",
    help="welfare (the default), row, column, or a file with a table of coefficients.",
)
@click.option("--minimize", metavar="OBJECTIVE", help="Find the worst one for this objective.")
@click.option("--check", metavar="FILE", help="Check the distribution in this table.")
@click.option("--vertices", is_flag=True, help="List all extreme ones.")
@inputs.game_options
@options.proving
def command(
    file: str,
    coarse: bool,
    maximize: str | None,
    minimize: str | None,
    check: str | None,
    vertices: bool,
    as_json: bool,
    certificate_file: str | None,
    time_limit: Fraction | None,
) -> None:
    """Find the best correlated equilibrium of GAME, check one, or list the extreme ones.

    GAME is a table, JSON or Gambit .nfg file of a two-player game. A table of coefficients or
    weights is written as a zero-sum game is, and is matched to GAME by its labels.
    """
    asked = {"--maximize": maximize, "--minimize": minimize, "--check": check}
    questions = [name for name, text in asked.items() if text is not None]
    if len(questions := questions + ["--vertices"] * vertices) > 1:
        raise InputError(f"{' and '.join(questions)} ask different questions", "give one")
    require_destinations({"--certificate": certificate_file}, [file, *filter(None, asked.values())])
    with time_limited(as_json):
        game = inputs.read_game(file)
        if vertices:
            report = vertices_report(game, coarse, certificate_file is not None)
        elif check is not None:
            joint = read_distribution(game, _table(check), check, None)
            report = check_report(game, joint, coarse)
        else:
            most, least = _objective(maximize, "--maximize"), _objective(minimize, "--minimize")
            with options.as_options("maximize", "minimize"):
                goal = read_goal(game, most, least, None)
            report = optimum_report(game, goal, coarse)
    deliver(report, as_json, certificate_file)


def _objective(text: str | None, option: str) -> str | Matrix | None:
    if text is None or text in OBJECTIVES:
        return text
    if not os.path.exists(text):
        remedy = f"use {', '.join(OBJECTIVES)}, or the name of a table"
        raise InputError.at(option, f"{describe(text)} is no objective and no file", remedy)
    return _table(text)


def _table(file: str) -> Matrix:
    try:
        table = read_game(file)
    except InputError as error:
        if "layout" in (error.remedy or ""):  # that option is for the game's file
            raise InputError(error.problem, "label its rows and columns", error.place) from None
        raise
    if table.constant_sum != 0:
        raise InputError.at(file, "has two numbers for each profile", "give one")
    return table.A
