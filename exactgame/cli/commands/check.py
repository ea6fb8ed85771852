"""`exactgame check`."""

from collections.abc import Iterator

import click

from exactgame.certificates import bundle
from exactgame.cli import options, wording
from exactgame.cli.findings import Finding
from exactgame.cli.properties import RUNNERS
from exactgame.cli.report import Report, deliver
from exactgame.cli.status import Status
from exactgame.errors import InputError
from exactgame.formats.checks import Check, Fact
from exactgame.formats.study import Study, read_study
from exactgame.numbers import show


@click.command("check")
@click.argument("file", metavar="STUDY")
@options.as_json
@options.certificate
def command(file: str, as_json: bool, certificate_file: str | None) -> None:
    """Check the properties listed in STUDY, a TOML file with a game, learners and a history.

    Exits 0 if every check comes out as the study expects, or holds where the study expects
    nothing; 1 if one does not; and otherwise 3 if a premise is not met.
    """
    study = read_study(file)
    if not study.checks:
        raise InputError(f"{file}: nothing to check; add a [[check]], or run `exactgame play`")
    results = [
        (check, RUNNERS[check.property](study.game, **check.arguments)) for check in study.checks
    ]
    passed = all(_passes(*result) for result in results)
    data = {
        "title": study.title,
        "passed": passed,
        "row_labels": study.game.row_labels,
        "column_labels": study.game.column_labels,
        "checks": [
            {
                "property": check.property,
                "passed": _passes(check, finding),
                "expected": check.expected,
                **finding.facts,
                **finding.details,
            }
            for check, finding in results
        ],
    }
    proofs = [finding.certificate for _, finding in results if finding.certificate is not None]
    if certificate_file is not None and not proofs:
        raise InputError("--certificate: no check of this study has one; leave the option out")
    statuses = {_status(*result) for result in results} - {Status.OK}
    status = Status.REFUTED if Status.REFUTED in statuses else max(statuses, default=Status.OK)
    report = Report(_lines(study, results), data, bundle(proofs) if proofs else None, status)
    deliver(report, as_json, certificate_file, study.files)


def _passes(check: Check, finding: Finding) -> bool:
    if check.expected:
        return check.expected.items() <= finding.facts.items()
    return bool(finding.facts.get("holds", True))


def _status(check: Check, finding: Finding) -> Status:
    if _passes(check, finding):
        return Status.OK
    unanswered = finding.facts.get("holds", True) is None and "premise_met" not in check.expected
    return Status.UNDECIDED if unanswered else Status.REFUTED


def _lines(study: Study, results: list[tuple[Check, Finding]]) -> Iterator[str]:
    yield from wording.heading(study.title, study.game)
    for number, (check, finding) in enumerate(results, 1):
        marks = {Status.REFUTED: "  [FAILED]", Status.UNDECIDED: "  [NO VERDICT]"}
        mark = marks.get(_status(check, finding), "  [as expected]" if check.expected else "")
        yield ""
        yield f"{number}. {finding.headline}{mark}"
        yield from (f"   {line}" for line in finding.lines)
        for key, expected in check.expected.items():
            if expected != (found := finding.facts[key]):
                yield f"   Expected {key} = {_typed(expected)}, but found {_typed(found)}."
    yield ""
    yield f"Checks passed: {sum(_passes(*result) for result in results)} of {len(results)}."


def _typed(fact: Fact) -> str:
    if fact is None or isinstance(fact, bool):
        return str(fact).lower()
    return f"[{', '.join(fact)}]" if isinstance(fact, tuple) else show(fact)
