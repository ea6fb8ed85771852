"""`exactgame falsify`."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from exactgame import budget
from exactgame.claims.claim import Claim, ClaimError
from exactgame.claims.entry import Entry, EntryResult
from exactgame.claims.loading import in_file, load_claims
from exactgame.claims.running import run_entries
from exactgame.claims.search.falsifier import falsify
from exactgame.cli.arguments import options, searching
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.failures import fail
from exactgame.cli.output.pages import as_lines
from exactgame.cli.output.report import Report, deliver
from exactgame.cli.reports import catalogue, findings, verdicts
from exactgame.cli.status import Status
from exactgame.formats.text.names import Names


@click.command("falsify")
@click.argument("file", metavar="FILE.py")
@click.argument("name", required=False)
@searching.search_options
def command(file: str, name: str | None, **given: Any) -> None:
    """Run FILE.py, and search for a counterexample to each of its claims, or just to NAME.

    Exits 1 if a claim is refuted, 2 if one raises an exception, 3 if one is undecided or its
    premise is never met, and otherwise 0. The report says how far each was tried.
    """
    arguments = searching.search_arguments(given, [file])
    with redirect_stdout(sys.stderr):  # what the user's code prints is no part of the report
        claims = load_claims(file)
        if name is not None:
            claims = (claims[Names((c.name for c in claims), "claim").index(name, file)],)
        try:
            with (
                budget.time_limit(seconds_for_the_job()),
                options.as_options("jobs", "samples", "scheduler"),
            ):
                results = _search(claims, arguments)
        except ClaimError as error:
            fail(Status.BAD_INPUT, *in_file(error, file).split("\n"))
    findings.confirm_all(results)
    lines = as_lines(catalogue.details(results))
    data = [
        {"name": r.entry.id, "statement": r.entry.statement, **verdicts.verdict_data(r.verdict)}
        for r in results
    ]
    status = verdicts.status(result.verdict for result in results)
    saved = [*findings.save_findings(results, given), *findings.save_report(results, given, file)]
    report = Report(lines, {"claims": data}, status=status)
    deliver(report, given["as_json"], saving=["", *saved] if saved else [])


def _search(claims: Sequence[Claim], arguments: dict[str, Any]) -> Sequence[EntryResult]:
    entries = [Entry(claim.name, claim.statement, claims=(claim,)) for claim in claims]
    if len(claims) > 1 and arguments["checkpoint"] is not None:
        return run_entries(entries, **arguments)  # one file for all, and a worker for each
    return [
        EntryResult(entry, ((claim.name, falsify(claim, **arguments)),))
        for entry, claim in zip(entries, claims)
    ]
