"""The options that `exactgame falsify` and `exactgame claims` share."""

from collections.abc import Sequence
from typing import Any

import click

from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.formats.text.files import FilePath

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
