"""`exactgame check`."""

from collections.abc import Iterator

import click

from exactgame.certificates import bundle
from exactgame.cli import options, wording
from exactgame.cli.properties import RUNNERS, Finding
from exactgame.cli.report import Report, deliver
from exactgame.cli.status import Status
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
    nothing, and 1 otherwise.
    """
    study = read_study(file)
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
    proof = bundle(finding.certificate for _, finding in results)
    report = Report(_lines(study, results), data, proof, Status.OK if passed else Status.REFUTED)
    deliver(report, as_json, certificate_file, study.files)


def _passes(check: Check, finding: Finding) -> bool:
    if check.expected:
        return check.expected.items() <= finding.facts.items()
    return bool(finding.facts.get("holds", True))


def _lines(study: Study, results: list[tuple[Check, Finding]]) -> Iterator[str]:
    yield from wording.heading(study.title, study.game)
    for number, (check, finding) in enumerate(results, 1):
        passed = _passes(check, finding)
        mark = ("  [as expected]" if check.expected else "") if passed else "  [FAILED]"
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
