"""`exactgame claims`."""

from typing import Any

import click

from exactgame import budget
from exactgame.claims.catalogue import index
from exactgame.claims.claim import ClaimError
from exactgame.claims.running import run_entries
from exactgame.cli.arguments import options, searching
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.failures import fail
from exactgame.cli.output.pages import as_lines, page_format
from exactgame.cli.output.report import Report, deliver
from exactgame.cli.reports import catalogue, findings, verdicts
from exactgame.cli.status import Status
from exactgame.formats.text.files import write_text


@click.command("claims")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@searching.search_options
@click.option("--small", is_flag=True, help="Prove each theorem at its smallest size only.")
@options.output_file("--report", help="Write every detail in FILE, which ends in .md or .html.")
def command(ids: tuple[str, ...], small: bool, report: str | None, **given: Any) -> None:
    """Check the catalogue of statements from the literature, or those with these IDs in detail.

    The table exits 0 when every entry was decided, refuted ones included, and otherwise 3.

    With an ID, the certificate of a proof or a refutation is saved, in ID.certificate.json unless
    --certificate names a file. A refuted claim exits 1. One that is undecided, or whose premise is
    never met, exits 3.

    A verdict that contradicts the recorded one is a fault in exactgame, and exits 3.
    """
    arguments = searching.search_arguments(given, report=report)
    page = None if report is None else page_format(report, "--report")
    entries = list({e.id: e for e in map(index.find_entry, ids)}.values() or index.entries())
    with (
        budget.time_limit(seconds_for_the_job()),
        options.as_options("jobs", "samples", "scheduler"),
    ):
        try:
            results = run_entries(entries, small=small, **arguments)
        except ClaimError as error:
            fail(Status.UNDECIDED, *str(error).split("\n"), verdicts.BLAME)
    findings.confirm_all(results)

    saved = list(findings.save_findings(results, given))
    data = [catalogue.entry_data(result) for result in results]
    if ids and given["certificate_file"] is None:
        saved += findings.save_by_id(results, data)
    if restarted := [result.entry.id for result in results if result.restarted]:
        saved.append(
            "The checkpoint holds searches of another version or seed, so these began again: "
            f"{', '.join(restarted)}. Whatever else it holds was resumed."
        )
    if report is not None and page is not None:
        text = page(catalogue.referee_page(results, given["samples"], given["seed"]))
        write_text(report, text.encode(errors="backslashreplace").decode())
        saved.append(f"The report was saved in {report}.")

    outcomes = [result.verdict for result in results]
    if ids:
        blocks = [block for result in results for block in verdicts.detail(result)]
        status = verdicts.status(outcomes)
    else:
        blocks = catalogue.summary(results)
        status = verdicts.status(v for v in outcomes if v.outcome != "refuted")
    if any(result.unexpected for result in results):
        status = Status.UNDECIDED
    told = Report(as_lines(blocks), {"claims": data}, status=status)
    deliver(told, given["as_json"], saving=["", *saved] if saved else [])
