"""What `exactgame check` says."""

from collections.abc import Iterator

from exactgame.certificates import bundle
from exactgame.cli.output.report import Report
from exactgame.cli.status import Status
from exactgame.formats import wording
from exactgame.formats.text.json_output import labels_data
from exactgame.numbers import show
from exactgame.studies.checks.arguments import Check, Fact
from exactgame.studies.checks.findings import CheckResult
from exactgame.studies.reading import Study


def study_report(study: Study, results: list[tuple[Check, CheckResult]]) -> Report:
    passed = all(_passes(*result) for result in results)
    data = {
        "status": "complete",
        "title": study.title,
        "passed": passed,
        **labels_data(study.stated_game),
        "checks": [
            {
                "property": check.property,
                "passed": _passes(check, finding),
                "expected": check.expected,
                **({} if check.game is study.stated_game else labels_data(check.game)),
                **finding.facts,
                **finding.details,
            }
            for check, finding in results
        ],
    }
    proofs = [finding.certificate for _, finding in results if finding.certificate is not None]
    statuses = {_status(*result) for result in results} - {Status.OK}
    status = Status.REFUTED if Status.REFUTED in statuses else max(statuses, default=Status.OK)
    return Report(_lines(study, results), data, bundle(proofs) if proofs else None, status)


def _passes(check: Check, finding: CheckResult) -> bool:
    if check.expected:
        return check.expected.items() <= finding.facts.items()
    return bool(finding.facts.get("holds", True))


def _status(check: Check, finding: CheckResult) -> Status:
    if _passes(check, finding):
        return Status.OK
    unanswered = finding.facts.get("holds", True) is None and "premise_met" not in check.expected
    return Status.UNDECIDED if unanswered else Status.REFUTED


def _lines(study: Study, results: list[tuple[Check, CheckResult]]) -> Iterator[str]:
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
