"""`exactgame prove`."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from exactgame import budget
from exactgame.certificates import bundle
from exactgame.claims.entry import Entry, EntryResult
from exactgame.claims.loading import blaming, load_theorems
from exactgame.cli.arguments import options, searching
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.output.pages import as_lines
from exactgame.cli.output.report import Report, deliver
from exactgame.cli.reports import catalogue, findings, verdicts
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names
from exactgame.symbolic.proving.sized import SizedTheorem


@click.command("prove")
@click.argument("file", metavar="FILE.py")
@click.argument("name", required=False)
@click.option("--sizes", metavar="2x2,3x3", help="Prove at these sizes, not those in the file.")
@searching.report_option
@options.proving
def command(file: str, name: str | None, sizes: str | None, **given: Any) -> None:
    """Run FILE.py, and prove each of its theorems, or just NAME, for all real values.

    Exits 1 if a theorem is refuted, 3 if one is undecided or its premise is never met, and 0 if
    all are proved.
    """
    destination = given["certificate_file"]
    searching.require_files(given, [file])
    with redirect_stdout(sys.stderr):  # what the user's code prints is no part of the report
        theorems = load_theorems(file)
        if name is not None:
            theorems = (theorems[Names((t.name for t in theorems), "theorem").index(name, file)],)
        if sizes is not None:
            with options.as_options("sizes"):
                theorems = tuple(each.vary(sizes=sizes) for each in theorems)
        with budget.time_limit(seconds_for_the_job()), located(file):
            results = [_proved(each, file) for each in theorems]
    lines = as_lines(catalogue.details(results))
    data = [
        {"name": t.name, "statement": t.statement, "sizes": t.sizes}
        | verdicts.verdict_data(result.verdict)
        for t, result in zip(theorems, results)
    ]
    proofs = [proof for result in results if (proof := result.verdict.certificate)]
    whole = bundle(proofs) if proofs[1:] else next(iter(proofs), None)
    status = verdicts.status(result.verdict for result in results)
    notes = []
    if whole is None and destination:
        notes = ["", f"There is no certificate, so {destination} was not written."]
    elif whole is not None:
        uncovered = (r.entry.id for r in results if not r.verdict.certificate)
        notes = [f"It does not cover {each}." for each in uncovered]
    notes += findings.save_report(results, given, file)
    report = Report(lines, {"theorems": data}, whole, status)
    deliver(report, given["as_json"], destination, saving=notes)


def _proved(theorem: SizedTheorem, file: str) -> EntryResult:
    with blaming(file):
        verdict = theorem()
    entry = Entry(theorem.name, theorem.statement, proofs=(theorem,))
    return EntryResult(entry, ((theorem.name, verdict),))
