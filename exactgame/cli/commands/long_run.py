"""`exactgame long-run`."""

from typing import Any

import click

from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.all_rounds import stated_question
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.arguments.playing import LEARNERS, prior_options, study_in
from exactgame.cli.output.report import deliver
from exactgame.cli.reports.all_rounds import long_run_report
from exactgame.learning.all_rounds.long_runs import long_run


@click.command("long-run")
@click.argument("file")
@inputs.game_options
@click.option("--row", metavar="LEARNER", help=LEARNERS)
@click.option("--column", metavar="LEARNER", help="As --row.")
@prior_options
@click.option("--order", metavar="ORDER", help="simultaneous (the default) or alternating.")
@click.option("--ties", metavar="RULE", help="all (the default), lowest, highest or keep; or two.")
@options.proving
def command(file: str, as_json: bool, certificate_file: str | None, **given: Any) -> None:
    """Prove that play in FILE is absorbed, periodic or confined to some profiles, for ever.

    FILE is a game, or a study (.toml), whose learners the options override. The status is 3 if no
    proof is found.
    """
    study = study_in(file)
    require_destinations({"--certificate": certificate_file}, study.files)
    _, (row, column), arguments = stated_question(study, given)
    found = long_run(study.game, row, column, **arguments)
    deliver(long_run_report(study, (row, column), arguments, found), as_json, certificate_file)
