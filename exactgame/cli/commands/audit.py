"""`exactgame audit`."""

import sys
from collections.abc import Iterator
from fractions import Fraction

import click

from exactgame import budget
from exactgame.cli import deadline
from exactgame.cli.arguments import options
from exactgame.cli.reports.audit import write_audit
from exactgame.oracles.audits.cases import CaseResult, audit_files
from exactgame.oracles.audits.judging import read_tolerance


@click.command("audit")
@click.argument("cases")
@click.argument("answers")
@click.option("--tolerance", metavar="NUMBER", help="The largest error that passes. Default: 0.")
@click.option("--exact", is_flag=True, help="Also give the solution that each answer approximates.")
@options.seconds("Leave a case undecided after this long.", "--case-time-limit")
@options.digits
@options.time_limit
@options.as_json
def command(
    cases: str,
    answers: str,
    tolerance: str | None,
    exact: bool,
    case_time_limit: Fraction | None,
    time_limit: Fraction | None,
    as_json: bool,
) -> None:
    """Judge another solver's ANSWERS to the CASES that `exactgame oracle` wrote.

    Both are JSON Lines. An answer has its case's "id" and any of the keys of "expected", such as
    {"id": "a", "row": [0.4, 0.6], "column": [0.4, 0.6], "value": 0.2}. Floats count at their binary
    value. Exits 0 only if every case passes and no line is left over.
    """
    with options.as_options("tolerance"):
        bound = read_tolerance(tolerance)
    findings = audit_files(cases, answers, bound, exact=exact, time_limit=case_time_limit)
    sys.exit(write_audit(_in_time(findings), cases, bound, exact, as_json))


def _in_time(findings: Iterator[CaseResult]) -> Iterator[CaseResult]:
    """The limit holds while a finding is sought, and not while it is written."""
    while True:
        with budget.time_limit(deadline.seconds_for_the_job()):
            finding = next(findings, None)
        if finding is None:
            return
        yield finding
