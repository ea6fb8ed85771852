"""Options that several commands share."""

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a report.")
certificate = click.option(
    "--certificate", "certificate_file", metavar="FILE", help="Save the proof in FILE."
)
time_limit = click.option(
    "--time-limit", metavar="SECONDS", help="Give up as undecided (exit 3) after this long."
)
