"""`exactgame explore`."""

from contextlib import nullcontext
from typing import Any

import click

from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.arguments.exploring import exploring_options, stated_search
from exactgame.cli.arguments.playing import study_in
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.output.report import Report, deliver, time_limited
from exactgame.cli.reports.exploration import exploration_report
from exactgame.errors import InputError
from exactgame.learning.exploration.properties import Property
from exactgame.learning.exploration.search import explore
from exactgame.studies.context import StudyContext
from exactgame.studies.events import FORMS, MODES, stated_event
from exactgame.studies.study import Study


@click.command("explore")
@click.argument("file")
@exploring_options
@click.option("--sometimes", multiple=True, metavar="EVENT", help=f"In some history: {FORMS}.")
@click.option("--never", multiple=True, metavar="EVENT", help="In no history.")
@click.option("--always", multiple=True, metavar="EVENT", help="In every round: play:ROW,COLUMN.")
@click.option("--no-count", is_flag=True, help="Do not count the histories, which is quicker.")
@options.proving
def command(file: str, as_json: bool, certificate_file: str | None, **given: Any) -> None:
    """Search every history that two learners can play in FILE, under every tie-break.

    FILE is a game, or a study (.toml), whose learners the options override. The status is 1 if a
    property fails. At a budget, the rounds so far are reported and the status is 3.
    With --rounds all, the properties are decided for ever.
    """
    study = study_in(file)
    require_destinations({"--certificate": certificate_file}, study.files)
    if given["rounds"] == "all":
        deliver(_for_all_rounds(study, given), as_json, certificate_file)
    setting, learners, arguments = stated_search(study, given)
    properties = _properties(setting, given)
    row, column = learners
    result = explore(
        study.game, row, column, properties=properties, count=not given["no_count"], **arguments
    )
    with time_limited(as_json) if result.reason is None else nullcontext():
        report = exploration_report(
            study, learners, arguments["order"], properties, result, certificate_file is not None
        )
    deliver(report, as_json, certificate_file)


def _properties(setting: StudyContext, given: dict[str, Any]) -> list[Property]:
    return [
        mode(stated_event(text, setting, f"--{name}"))
        for name, mode in MODES.items()
        for text in given[name]
    ]


def _for_all_rounds(study: Study, given: dict[str, Any]) -> Report:
    from exactgame.cli.arguments.all_rounds import stated_question
    from exactgame.cli.reports.all_rounds import properties_report
    from exactgame.learning.all_rounds.properties import check_property

    setting, (row, column), arguments = stated_question(study, given)
    if not (properties := _properties(setting, given)):
        advice = "add --sometimes, --never or --always, or use `exactgame long-run`"
        raise InputError("--rounds all needs a property", advice)
    findings = []
    for asked in properties:
        arguments["time_limit"] = seconds_for_the_job()
        findings.append((asked, check_property(study.game, row, column, None, asked, **arguments)))
    return properties_report(study, (row, column), arguments, findings)
