"""`exactgame equilibria`."""

from fractions import Fraction
from typing import Any

import click

from exactgame import budget
from exactgame.cli.arguments import inputs, options, parameter
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import deliver, time_limited
from exactgame.cli.reports.equilibria import all_report, one_report, unfinished_report
from exactgame.errors import Undecided


@click.command("equilibria")
@click.argument("file", metavar="GAME")
@click.option("--one", is_flag=True, help="Find just one equilibrium, for a large game.")
@options.whole_number("--jobs", "Use N processes for a long search. Default: 1.")
@inputs.game_options
@parameter.options
@options.proving
def command(
    file: str,
    one: bool,
    jobs: int | None,
    as_json: bool,
    certificate_file: str | None,
    time_limit: Fraction | None,
    **given: Any,
) -> None:
    """List all extreme Nash equilibria of GAME, with their convex sets and components.

    GAME is a table, JSON or Gambit .nfg file of a two-player game, which may be degenerate.
    With --certificate, a second search also proves that none is missing.
    """
    require_destinations({"--certificate": certificate_file}, [file])
    if question := parameter.question(
        file, given, {"--certificate": certificate_file, "--one": one}
    ):
        from exactgame.cli.reports.pieces import equilibria_report

        with time_limited(as_json, "pieces"):
            report, saving = equilibria_report(question)
        deliver(report, as_json, saving=saving)
    try:
        with budget.time_limit(time_limit):
            game = inputs.read_game(file)
            proving = certificate_file is not None
            report = one_report(game) if one else all_report(game, proving, jobs)
    except Undecided as reason:
        report = unfinished_report(reason, one)
    deliver(report, as_json, certificate_file)
