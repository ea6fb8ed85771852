"""`exactgame claims`."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from exactgame import budget
from exactgame.claims.catalogue import index
from exactgame.claims.claim import ClaimError
from exactgame.claims.entry import Entry, EntryResult
from exactgame.claims.loading import blaming, in_file, load_entries
from exactgame.claims.running import run_entries
from exactgame.cli.arguments import options, searching
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.failures import fail
from exactgame.cli.output.pages import as_lines
from exactgame.cli.output.report import Report, deliver
from exactgame.cli.reports import catalogue, findings, verdicts
from exactgame.cli.status import Status
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names


@click.command("claims")
@click.argument("ids", metavar="[FILE.py] [ID]...", nargs=-1)
@searching.search_options
@click.option("--small", is_flag=True, help="Prove each theorem at its smallest size only.")
def command(ids: tuple[str, ...], small: bool, **given: Any) -> None:
    """Check the catalogue of statements from the literature, or those with these IDs in detail.

    With FILE.py, run it, and check its entries, claims and theorems in place of the catalogue.
    It exits 1 if one is refuted.

    The table exits 0 when every entry was decided, refuted ones included, and otherwise 3.

    With an ID, the certificate of a proof or a refutation is saved, in ID.certificate.json unless
    --certificate names a file. A refuted claim exits 1. One that is undecided, or whose premise is
    never met, exits 3.

    A verdict that contradicts the recorded one is a fault in exactgame, and exits 3.
    """
    file, ids = (ids[0], ids[1:]) if ids and ids[0].endswith(".py") else ("", ids)
    arguments = {"small": small, **searching.search_arguments(given, [file] * bool(file))}
    try:
        with redirect_stdout(sys.stderr):  # what the user's code prints is no part of the report
            results = _run_file(file, ids, arguments) if file else _run_catalogue(ids, arguments)
    except ClaimError as error:
        if file:
            fail(Status.BAD_INPUT, *in_file(error, file).split("\n"))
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
    saved += findings.save_report(results, given, file)

    outcomes = [result.verdict for result in results]
    if ids:
        blocks = catalogue.details(results)
        status = verdicts.status(outcomes)
    else:
        blocks = catalogue.summary(results)
        status = verdicts.status(v for v in outcomes if file or v.outcome != "refuted")
    if any(result.unexpected for result in results):
        status = Status.UNDECIDED
    told = Report(as_lines(blocks), {"claims": data}, status=status)
    deliver(told, given["as_json"], saving=["", *saved] if saved else [])


def _run_catalogue(ids: Sequence[str], arguments: dict[str, Any]) -> Sequence[EntryResult]:
    return _run(list(map(index.find_entry, ids)) or index.entries(), arguments)


def _run_file(file: str, ids: Sequence[str], arguments: dict[str, Any]) -> Sequence[EntryResult]:
    entries = load_entries(file)
    names = Names((entry.id for entry in entries), "claim")
    chosen = [entries[names.index(id, file)] for id in ids]
    with located(file), blaming(file):
        return _run(chosen or entries, arguments)


def _run(entries: Iterable[Entry], arguments: dict[str, Any]) -> Sequence[EntryResult]:
    with (
        budget.time_limit(seconds_for_the_job()),
        options.as_options("jobs", "samples", "scheduler"),
    ):
        return run_entries(list({entry.id: entry for entry in entries}.values()), **arguments)
