"""`exactgame audit`."""

import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import click

from exactgame.cli import options
from exactgame.cli.report import json_text
from exactgame.cli.status import Status
from exactgame.cli.terminal import write
from exactgame.cli.wording import brief
from exactgame.oracles.audits.files import Finding, audit_files
from exactgame.oracles.audits.judging import read_tolerance
from exactgame.records import render

_OUTCOMES = {
    "passed": "passed",
    "failed": "failed",
    "missing": "unanswered",
    "undecided": "undecided",
    "bad_case": "unusable",
}


@click.command("audit")
@click.argument("cases")
@click.argument("answers")
@click.option("--tolerance", metavar="NUMBER", help="The largest error that passes; by default 0.")
@click.option("--exact", is_flag=True, help="Also give the solution that each answer approximates.")
@click.option("--time-limit", metavar="SECONDS", help="Leave a case undecided after this long.")
@options.as_json
def command(
    cases: str,
    answers: str,
    tolerance: str | None,
    exact: bool,
    time_limit: str | None,
    as_json: bool,
) -> None:
    """Judge another solver's ANSWERS to the CASES that `exactgame oracle` wrote.

    Both are JSON Lines. An answer has its case's "id" and any of the keys of "expected", such as
    {"id": "a", "row": [0.4, 0.6], "column": [0.4, 0.6], "value": 0.2}. Floats count at their binary
    value. Exits 0 only if every case passes and no line is left over.
    """
    bound = read_tolerance(tolerance)
    counts: Counter[str] = Counter()
    largest: dict[str, Fraction] = {}
    for finding in audit_files(cases, answers, bound, exact=exact, time_limit=time_limit):
        if as_json:  # one object, written as the findings come
            opening = "," if counts else '{"results": ['
            write([opening + json_text(vars(finding))], sys.stdout)
        elif finding.faults or exact:
            write(_described(finding), sys.stdout)
        counts[finding.outcome] += 1
        for name, size in finding.measures.items():
            if isinstance(size, Fraction):
                largest[name] = max(size, largest.get(name, size))
    status = _status(counts)
    if as_json:
        totals: dict[str, Any] = {outcome: counts[outcome] for outcome in (*_OUTCOMES, "stray")}
        summary = {"holds": not status, "tolerance": bound, "counts": totals, "largest": largest}
        write(["], " + json_text(summary).removeprefix("{")], sys.stdout)
    else:
        write(_summary(counts, largest, bound), sys.stdout)
    sys.exit(status)


def _described(finding: Finding) -> Iterator[str]:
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
    yield f"{total:,} case{'s' * (total != 1)}: {', '.join(parts)}."
    if strays:
        yield f"{strays:,} line{'s' * (strays != 1)} of answers could not be used."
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
