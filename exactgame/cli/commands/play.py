"""`exactgame play`."""

from typing import Any

import click

from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.playing import LEARNERS, prior_options, study_in
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.reports.play_outputs import PlayOutputs
from exactgame.errors import InputError
from exactgame.formats.tables.history import read_history
from exactgame.formats.text.names import folded
from exactgame.studies.context import StudyContext

_EXPERTS = ("epsilon", "update")
_LEARNERS = ("opening", "history", "order", "ties", "seed", "max_runs", "picture")
_PRIORS = ("row_beta", "column_beta", "row_prior", "column_prior")


@click.command("play")
@click.argument("file")
@inputs.game_options
@click.option("--rounds", metavar="N", help="Rounds to play, such as 1000, 1e100 or 10^100.")
@click.option(
    "--row",
    metavar="LEARNER",
    help=f"{LEARNERS} Or weighted-majority.",
)
@click.option(
    "--column",
    metavar="LEARNER",
    help="As --row. Against weighted majority: best (the default), mixed:P1,P2,... or a script.",
)
@prior_options
@click.option("--history", metavar="FILE", help="Continue the history in this table.")
@click.option("--order", metavar="ORDER", help="simultaneous (the default) or alternating.")
@click.option(
    "--ties",
    metavar="RULE",
    help="lowest (the default), highest, keep or random. For each player its own: ROW,COLUMN.",
)
@click.option("--seed", metavar="N", help="For random ties. Default: a fresh one, reported.")
@click.option("--max-runs", metavar="N", help="Stop as undecided after N runs. Default: 1e6.")
@click.option("--gains", is_flag=True, help="FILE holds gains: a row a round, a column an expert.")
@click.option("--epsilon", metavar="E", help="The learning rate of weighted majority.")
@click.option("--g-max", metavar="G", help="The bound on the gains in FILE. Default: 1.")
@click.option("--update", metavar="RULE", help="Of the weights: power (the default) or linear.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the runs as CSV instead of a report.")
@options.output_file("--output", help="Save the CSV, or the JSON if FILE ends in .json.")
@options.output_file("--plot", help="Draw the play in a .png, .pdf or .svg file.")
@click.option(
    "--picture",
    type=click.Choice(["overview", "gap", "regret"], case_sensitive=False),
    help="What --plot draws of two learners. Default: overview.",
)
@options.proving
def command(
    file: str,
    as_json: bool,
    as_csv: bool,
    output: str | None,
    certificate_file: str | None,
    plot: str | None,
    **given: Any,
) -> None:
    """Let two learners play the game in FILE, exactly and for any number of rounds.

    FILE is a game, or a study (.toml), whose history is continued and whose learners and [play]
    table the options override. At a budget, the rounds so far are reported and the status is 3.
    It is 1 if the learners could not have produced the given history.
    """
    outputs = PlayOutputs(as_json, as_csv, output, certificate_file, plot)
    if plot is None:
        _refuse(given, ("picture",), "without --plot")
    if given["gains"]:
        _refuse(given, ("rounds", "row", "column", *_LEARNERS, *_PRIORS), "to a table of gains")
        inputs.refuse_game_options("to a table of gains", but="layout")
        from exactgame.cli.reports.experts import gains_report

        outputs.require_apart_from([file])
        outputs.deliver(gains_report(file, given))
    _refuse(given, ("g_max",), "without --gains")
    study = study_in(file)
    outputs.require_apart_from([*study.files, *filter(None, [given["history"]])])
    given["time_limit"] = seconds_for_the_job()
    if folded(given["row"] or "").replace("-", " ") == "weighted majority":
        _refuse(given, (*_LEARNERS, *_PRIORS), "to weighted majority")
        from exactgame.cli.reports.experts import repeated_game_report

        outputs.deliver(repeated_game_report(study, given))
    _refuse(given, _EXPERTS, "without --row weighted-majority or --gains")
    from exactgame.cli.reports.play import play_report

    history = study.history
    if given["history"] is not None:
        history = read_history(given["history"], study.game)
        given["time_limit"] = seconds_for_the_job()
    setting = StudyContext(study.game, study.row, study.column, history)
    outputs.deliver(play_report(study.title, setting, study.play, given, outputs.need_data))


def _refuse(given: dict[str, Any], keys: tuple[str, ...], where: str) -> None:
    for key in keys:
        if given[key] not in (None, ()):
            raise InputError.at(
                f"--{key.replace('_', '-')}", f"it does not apply {where}", "leave it out"
            )
