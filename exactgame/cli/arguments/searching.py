"""The options that `exactgame falsify`, `claims` and `prove` share."""

from collections.abc import Sequence
from typing import Any

import click

from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.pages import page_format
from exactgame.formats.text.files import FilePath

report_option = options.output_file(
    "--report", help="Write a report for a referee in FILE, which ends in .html or .md."
)

search_options = options.together(
    options.whole_number(
        "--samples", "Draw until N instances meet each premise. Default: each claim's own number."
    ),
    options.whole_number("--seed", "Seed the draws. Default: 0.", default="0"),
    options.whole_number("--jobs", "Use N processes. Default: every core, for a long search."),
    click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster."),
    options.output_file("--checkpoint", help="Keep finished work in FILE, and resume from it."),
    options.output_file("--output", help="Save the first counterexample in FILE, as a study."),
    report_option,
    options.proving,
)


def require_files(given: dict[str, Any], inputs: Sequence[FilePath]) -> None:
    files = {f"--{key}": given.get(key) for key in ("output", "checkpoint", "report")}
    require_destinations({"--certificate": given["certificate_file"], **files}, inputs)
    if given["report"] is not None:
        page_format(given["report"], "--report")


def search_arguments(given: dict[str, Any], inputs: Sequence[FilePath] = ()) -> dict[str, Any]:
    """The options that the search itself takes, once the files to be written are found usable."""
    require_files(given, inputs)
    return {key: given[key] for key in ("samples", "seed", "jobs", "scheduler", "checkpoint")}
