"""What `exactgame audit` says. It is written as the findings come, and none is kept."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from exactgame.cli.deadline import stop_the_clock
from exactgame.cli.output.terminal import write
from exactgame.cli.status import Status
from exactgame.errors import OutOfTime, Overdue
from exactgame.formats.text.json_output import json_text
from exactgame.formats.wording import plural
from exactgame.numbers import brief
from exactgame.oracles.audits.cases import CaseResult
from exactgame.records import render

_OPENING = '{"results": ['
_OUTCOMES = {
    "passed": "passed",
    "failed": "failed",
    "missing": "unanswered",
    "undecided": "undecided",
    "bad_case": "unusable",
}


def write_audit(
    findings: Iterable[CaseResult], cases: str, bound: Fraction, exact: bool, as_json: bool
) -> Status:
    counts: Counter[str] = Counter()
    largest: dict[str, Fraction] = {}

    def record(finding: CaseResult) -> None:
        if as_json:
            opening = "," if counts else _OPENING
            write([opening + json_text(vars(finding))], sys.stdout)
        elif finding.faults or exact:
            write(_described(finding), sys.stdout)
        counts[finding.outcome] += 1
        for name, size in finding.measures.items():
            if isinstance(size, Fraction):
                largest[name] = max(size, largest.get(name, size))

    try:
        for finding in findings:
            record(finding)
        stop_the_clock()
    except (OutOfTime, Overdue):
        stop_the_clock()
        reason = "the time limit passed; later cases are neither judged nor counted"
        record(CaseResult("undecided", None, cases, (reason,)))
    status = _status(counts)
    if as_json:
        totals: dict[str, Any] = {outcome: counts[outcome] for outcome in (*_OUTCOMES, "stray")}
        summary = {"holds": not status, "tolerance": bound, "counts": totals, "largest": largest}
        write(
            [("" if counts else _OPENING) + "], " + json_text(summary).removeprefix("{")],
            sys.stdout,
        )
    else:
        write(_summary(counts, largest, bound), sys.stdout)
    return status


def _described(finding: CaseResult) -> Iterator[str]:
    name = "" if finding.id is None else f"{finding.id}: "
    for fault in finding.faults:
        yield f"{finding.place}: {name}{fault}"
    if "exact" in finding.measures:
        found = finding.measures["exact"]
        near = "no solution" if found is None else render(tuple(found))
        yield f"{finding.place}: {name}approximates {near}"


def _summary(counts: Counter[str], largest: dict[str, Fraction], bound: Fraction) -> Iterator[str]:
    total, strays = counts.total() - counts["stray"], counts["stray"]
    parts = [f"{counts[o]:,} {word}" for o, word in _OUTCOMES.items() if counts[o] or o == "passed"]
    yield f"{plural(total, 'case')}: {', '.join(parts)}."
    if strays:
        yield f"{plural(strays, 'line')} of answers could not be used."
    for name, size in largest.items():
        yield f"Largest {name.replace('_', ' ')}: {brief(size)}"
    if bound:
        yield f"Tolerance: {brief(bound)}"
    elif counts["failed"]:
        yield "Only exact answers pass; state an allowance such as --tolerance 1e-9."


def _status(counts: Counter[str]) -> Status:
    if counts["bad_case"]:
        return Status.BAD_INPUT
    if counts["failed"] or counts["missing"] or counts["stray"]:
        return Status.REFUTED
    return Status.UNDECIDED if counts["undecided"] else Status.OK
