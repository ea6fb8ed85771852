"""`exactgame audit`."""

import sys
from fractions import Fraction

import click

from exactgame.cli import options
from exactgame.cli.reports.audit import write_audit
from exactgame.oracles.audits.files import audit_files
from exactgame.oracles.audits.judging import read_tolerance


@click.command("audit")
@click.argument("cases")
@click.argument("answers")
@click.option("--tolerance", metavar="NUMBER", help="The largest error that passes. Default: 0.")
@click.option("--exact", is_flag=True, help="Also give the solution that each answer approximates.")
@options.seconds("Leave a case undecided after this long.")
@options.as_json
def command(
    cases: str,
    answers: str,
    tolerance: str | None,
    exact: bool,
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
    findings = audit_files(cases, answers, bound, exact=exact, time_limit=time_limit)
    sys.exit(write_audit(findings, bound, exact, as_json))
