"""`exactgame explore`."""

from typing import Any

import click

from exactgame import limits
from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.arguments.events import FORMS, stated_event
from exactgame.cli.arguments.learners import stated_learners
from exactgame.cli.arguments.playing import LEARNERS, prior_options, study_in
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.output.report import deliver
from exactgame.cli.reports.exploration import exploration_report
from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.learning.exploration.properties import Always, Never, Sometimes
from exactgame.learning.exploration.search import explore
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import ORDERS
from exactgame.studies.context import StudyContext

_MEGABYTE = 2**20
_DEFAULT_MEGABYTES = str(limits.EXPLORATION_BYTES // _MEGABYTE)


@click.command("explore")
@click.argument("file")
@inputs.game_options
@click.option("--rounds", metavar="N", help="The horizon. Default: the rounds of a study's [play].")
@click.option("--row", metavar="LEARNER", help=LEARNERS)
@click.option("--column", metavar="LEARNER", help="As --row.")
@prior_options
@click.option(
    "--order",
    type=click.Choice(ORDERS, case_sensitive=False),
    help="If alternating, the row player moves first. Default: the study's, or simultaneous.",
)
@click.option("--sometimes", multiple=True, metavar="EVENT", help=f"In some history: {FORMS}.")
@click.option("--never", multiple=True, metavar="EVENT", help="In no history.")
@click.option("--always", multiple=True, metavar="EVENT", help="In every round: play:ROW,COLUMN.")
@click.option("--no-count", is_flag=True, help="Do not count the histories, which is quicker.")
@options.whole_number(
    "--max-memory",
    f"Give up as undecided (exit 3) rather than use more. Default: {_DEFAULT_MEGABYTES}.",
    metavar="MB",
    default=_DEFAULT_MEGABYTES,
)
@options.proving
def command(file: str, as_json: bool, certificate_file: str | None, **given: Any) -> None:
    """Search every history that two learners can play in FILE, under every tie-break.

    FILE is a game, or a study (.toml), whose learners the options override. The status is 1 if a
    property fails. At a budget, the rounds so far are reported and the status is 3.
    """
    study = study_in(file)
    require_destinations({"--certificate": certificate_file}, study.files)
    setting = StudyContext(study.game, study.row, study.column, History())
    learners = stated_learners(setting, given)
    rounds = study.play.get("rounds") if given["rounds"] is None else given["rounds"]
    if rounds is None:
        raise InputError("--rounds is missing", "say how far to search, such as --rounds 20")
    order = given["order"] or study.play.get("order", "simultaneous")
    properties = [
        mode(stated_event(text, setting, f"--{name}"))
        for name, mode in (("sometimes", Sometimes), ("never", Never), ("always", Always))
        for text in given[name]
    ]
    result = explore(
        study.game,
        *learners,
        count(rounds, "--rounds"),
        properties,
        count=not given["no_count"],
        order=order,
        time_limit=seconds_for_the_job(),
        max_memory=given["max_memory"] * _MEGABYTE,
    )
    report = exploration_report(
        study, learners, order, properties, result, certificate_file is not None
    )
    deliver(report, as_json, certificate_file)
