"""`exactgame check`."""

import click

from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import deliver, time_limited
from exactgame.cli.reports.study import study_report
from exactgame.errors import InputError
from exactgame.studies.reading import read_study


@click.command("check")
@click.argument("file", metavar="STUDY")
@options.proving
def command(file: str, as_json: bool, certificate_file: str | None, **_: object) -> None:
    """Check the properties listed in STUDY, a TOML file with a game, learners and a history.

    Exits 0 if every check comes out as the study expects, or holds where the study expects
    nothing; 1 if one does not; and otherwise 3 if a premise is not met or time runs out.
    """
    study = read_study(file)
    require_destinations({"--certificate": certificate_file}, study.files)
    with time_limited(as_json, "passed", "checks"):
        result = study.run(complete=certificate_file is not None)
    report = study_report(study, result)
    if certificate_file is not None and report.certificate is None:
        raise InputError.at(
            "--certificate", "no check of this study has one", "leave the option out"
        )
    deliver(report, as_json, certificate_file)
