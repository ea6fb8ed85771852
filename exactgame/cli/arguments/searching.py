"""What `exactgame falsify` and `exactgame claims` share: options, and the files that they save."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from exactgame.certificates import bundle
from exactgame.claims.entry import EntryResult
from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import certificate_text, confirm
from exactgame.cli.reports.verdicts import shown
from exactgame.formats.text.files import FilePath, write_text

search_options = options.together(
    options.whole_number(
        "--samples", "Draw until N instances meet each premise. Default: each claim's own number."
    ),
    options.whole_number("--seed", "Seed the draws. Default: 0.", default="0"),
    options.whole_number("--jobs", "Use N processes. Default: every core, for a long search."),
    click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster."),
    options.output_file("--checkpoint", help="Keep finished work in FILE, and resume from it."),
    options.output_file("--output", help="Save the first counterexample in FILE, as a study."),
    options.proving,
)


def search_arguments(
    given: dict[str, Any], inputs: Sequence[FilePath] = (), report: str | None = None
) -> dict[str, Any]:
    """The options that the search itself takes, once the files to be written are found usable."""
    files = {
        "--certificate": given["certificate_file"],
        "--output": given["output"],
        "--checkpoint": given["checkpoint"],
        "--report": report,
    }
    require_destinations(files, inputs)
    return {key: given[key] for key in ("samples", "seed", "jobs", "scheduler", "checkpoint")}


def confirm_all(results: Sequence[EntryResult]) -> None:
    for result in results:
        for _, part in result.parts:
            if part.certificate is not None:
                confirm(part.certificate)


def save_findings(results: Sequence[EntryResult], given: dict[str, Any]) -> Iterator[str]:
    """Write what `--certificate` and `--output` ask for, and say what became of each."""
    if (path := given["certificate_file"]) is not None:
        if proofs := [proof for result in results if (proof := result.verdict.certificate)]:
            write_text(path, certificate_text(bundle(proofs) if proofs[1:] else proofs[0]))
            yield f"The certificate was checked, and saved in {path}."
        else:
            yield f"There is no certificate, so {path} was not written."
    if (path := given["output"]) is not None:
        for result in sorted(results, key=lambda result: not result.verdict.counterexample):
            if (found := shown(result.verdict)) and (study := found.study):
                write_text(path, study)
                yield f"The study for {result.entry.id} was saved in {path}."
                return
        yield f"There is no study, so {path} was not written."
