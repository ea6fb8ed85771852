"""`exactgame worst-case`."""

from contextlib import nullcontext
from functools import partial
from typing import Any

import click

from exactgame.cli.arguments import options
from exactgame.cli.arguments.exploring import exploring_options, stated_search
from exactgame.cli.arguments.playing import study_in
from exactgame.cli.output.report import time_limited
from exactgame.cli.reports.play_outputs import PlayOutputs, PlayReport
from exactgame.cli.reports.worst_case import worst_case_report
from exactgame.errors import InputError
from exactgame.formats.text.names import Names
from exactgame.learning.worst_cases.objectives import MEASURES
from exactgame.learning.worst_cases.search import worst_case
from exactgame.plots.gap import plot_gap


@click.command("worst-case")
@click.argument("file")
@exploring_options
@click.option(
    "--of", default="gap", metavar="MEASURE", help=f"One of {', '.join(MEASURES)}. Default: gap."
)
@options.output_file("--plot", help="Draw the worst gap by round in a .png, .pdf or .svg file.")
@options.proving
def command(
    file: str, of: str, plot: str | None, as_json: bool, certificate_file: str | None, **given: Any
) -> None:
    """Find the largest gap or regret that two learners can reach in FILE, over every tie-break.

    FILE is a game, or a study (.toml), whose learners the options override. Fictitious play opens
    with the first move, unless it is given as fictitious:opening=any. At a budget, the rounds so
    far are reported and the status is 3.
    """
    measure = Names(MEASURES, "measure").choose(of.replace("-", "_"), "--of")
    if plot is not None and measure != "gap":
        raise InputError.at("--plot", "it draws only the gap", "leave out --of, or use --json")
    outputs = PlayOutputs(as_json, False, None, certificate_file, plot)
    study = study_in(file)
    outputs.require_apart_from(study.files)
    _, learners, arguments = stated_search(study, given)
    row, column = learners
    result = worst_case(study.game, row, column, of=measure, **arguments)
    picture = partial(plot_gap, study.game, result.witness, worst=result)
    with time_limited(as_json) if result.reason is None else nullcontext():
        report = worst_case_report(study, learners, result, certificate_file is not None)
    outputs.deliver(PlayReport(report, picture=picture if result.by_round[1:] else None))
