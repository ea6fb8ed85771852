"""Options that several commands share."""

import click


def file_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name == "-":
        raise click.BadParameter("standard output carries the report; name a file, as proof.json")
    return name


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a report.")
certificate = click.option(
    "--certificate",
    "certificate_file",
    metavar="FILE",
    callback=file_name,
    help="Save the proof in FILE.",
)
time_limit = click.option(
    "--time-limit", metavar="SECONDS", help="Give up as undecided (exit 3) after this long."
)
