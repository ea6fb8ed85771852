"""What `exactgame check` says."""

from collections.abc import Iterator

from exactgame.cli.output.report import Report
from exactgame.cli.status import Status
from exactgame.formats import wording
from exactgame.formats.text.json_output import labels_data
from exactgame.numbers import show
from exactgame.studies.checks.kinds import Fact
from exactgame.studies.study import Study, StudyResult

_STATUSES = {"passed": Status.OK, "failed": Status.REFUTED, "no verdict": Status.UNDECIDED}
_MARKS = {"failed": "  [FAILED]", "no verdict": "  [NO VERDICT]"}


def study_report(study: Study, result: StudyResult) -> Report:
    data = {
        "status": "complete",
        "title": study.title,
        "passed": bool(result),
        **labels_data(study.stated_game),
        "checks": [
            {
                "property": check.property,
                "passed": bool(found),
                "expected": check.expected,
                **({} if check.game is study.stated_game else labels_data(check.game)),
                **found.facts,
                **found.details,
            }
            for check, found in zip(study.checks, result.checks)
        ],
    }
    return Report(_lines(study, result), data, result.certificate, _STATUSES[result.outcome])


def _lines(study: Study, result: StudyResult) -> Iterator[str]:
    if study.stated_game is None:
        yield study.title or "A study with no game."
    else:
        yield from wording.heading(study.title, study.game)
    yield from study.note.splitlines()
    for number, (check, found) in enumerate(zip(study.checks, result.checks), 1):
        mark = _MARKS.get(found.outcome, "  [as expected]" if check.expected else "")
        yield ""
        yield f"{number}. {found.headline}{mark}"
        if check.game is not None and check.game is not study.stated_game:
            yield "   This check has a game of its own."
        yield from (f"   {line}" for line in found.lines)
        for key, expected in check.expected.items():
            if expected != (fact := found.facts[key]):
                yield f"   Expected {key} = {_typed(expected)}, but found {_typed(fact)}."
    yield ""
    yield f"Checks passed: {sum(map(bool, result.checks))} of {len(result.checks)}."


def _typed(fact: Fact) -> str:
    if fact is None or isinstance(fact, bool):
        return str(fact).lower()
    return f"[{', '.join(fact)}]" if isinstance(fact, tuple) else show(fact)
