"""`exactgame check`."""

from collections.abc import Iterator

import click

from exactgame.certificates import Json, bundle
from exactgame.cli import options, wording
from exactgame.cli.findings import Finding
from exactgame.cli.properties import RUNNERS
from exactgame.cli.report import Report, deliver
from exactgame.cli.status import Status
from exactgame.errors import InputError
from exactgame.formats.checks import Check, Fact
from exactgame.formats.files import located
from exactgame.formats.study import Study, read_study
from exactgame.games.game import Game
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
    results = []
    for number, check in enumerate(study.checks, 1):
        with located(f"{file}: check {number}"):
            results.append((check, RUNNERS[check.property](check.game, **check.arguments)))
    passed = all(_passes(*result) for result in results)
    data = {
        "title": study.title,
        "passed": passed,
        **_labels(study.stated_game),
        "checks": [
            {
                "property": check.property,
                "passed": _passes(check, finding),
                "expected": check.expected,
                **({} if check.game is study.stated_game else _labels(check.game)),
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


def _labels(game: Game | None) -> Json:
    if game is None:
        return {}
    return {"row_labels": game.row_labels, "column_labels": game.column_labels}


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
    if study.stated_game is None:
        yield study.title or "A study with no game."
    else:
        yield from wording.heading(study.title, study.game)
    yield from study.note.splitlines()
    for number, (check, finding) in enumerate(results, 1):
        marks = {Status.REFUTED: "  [FAILED]", Status.UNDECIDED: "  [NO VERDICT]"}
        mark = marks.get(_status(check, finding), "  [as expected]" if check.expected else "")
        yield ""
        yield f"{number}. {finding.headline}{mark}"
        if check.game is not None and check.game is not study.stated_game:
            yield "   This check has a game of its own."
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
