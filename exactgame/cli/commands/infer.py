"""`exactgame infer`."""

import csv

import click

from exactgame.beliefs.chances.inference import read_level
from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.arguments.observations import OPTION_NAMES, observation_options, read_strength
from exactgame.cli.output.pictures import require_plot, saved_plot
from exactgame.cli.output.report import deliver, time_limited
from exactgame.cli.reports.inference import Inference
from exactgame.errors import InputError
from exactgame.formats.observed.files import observations_in
from exactgame.formats.observed.request import Request
from exactgame.formats.text.names import Names


@click.command("infer")
@click.argument("file")
@observation_options
@click.option("--by", metavar="NAME", help="A column of groups, each with a model of its own.")
@click.option("--crosstab", is_flag=True, help="FILE is a table of counts; its rows are groups.")
@click.option("--joint", is_flag=True, help="One model for all cells, instead of one a group.")
@click.option("--categories", metavar="A,B,...", help="All the categories, seen or not.")
@click.option(
    "--event",
    "events",
    multiple=True,
    metavar="A,B,...",
    help="Report on this set of categories instead of on each; may be repeated.",
)
@click.option(
    "--compare",
    "comparisons",
    nargs=2,
    multiple=True,
    metavar="ONE OTHER",
    help="How probable is it that ONE has the greater chance? Two events, or two groups.",
)
@click.option("--strength", metavar="S", help="The weight of the prior. Default: 2.")
@click.option("--beliefs", "belief_file", metavar="FILE", help="The prior, as `decide` takes it.")
@click.option("--level", default="0.95", metavar="P", help="Of the intervals. Default: 0.95.")
@options.output_file("--plot", help="Draw the intervals in a PNG, PDF or SVG file.")
@options.exact
@options.digits
@options.time_limit
@options.as_json
def command(
    file: str,
    column: str | None,
    header: bool | None,
    sheet: str | None,
    by: str | None,
    crosstab: bool,
    joint: bool,
    categories: str | None,
    events: tuple[str, ...],
    comparisons: tuple[tuple[str, str], ...],
    strength: str | None,
    belief_file: str | None,
    level: str,
    plot: str | None,
    as_json: bool,
    **_: object,
) -> None:
    """Bound the chance of each category in FILE, a CSV or .xlsx file with an observation a line.

    The imprecise Dirichlet model gives its lower and upper probability, and an equal-tailed
    interval that is credible under every prior.
    """
    require_destinations({"--plot": plot}, filter(None, [file, belief_file]))
    require_plot(plot)
    weight, credibility = read_strength(strength), read_level(level, "--level")
    declared = None if categories is None else _items(categories)
    request = Request(column, by, header, declared, crosstab, sheet, OPTION_NAMES)
    with time_limited(as_json, "estimates"):
        seen, notes = observations_in(file, request)
        if joint and seen.rows is None:
            raise InputError.at("--joint", "it needs a two-way table", "add --by or --crosstab")
        inference = Inference.of(seen, joint, weight, belief_file)
        names = Names(inference.categories, "category")

        def event(text: str, place: str) -> frozenset[str]:
            if names.find(text) is not None:
                return frozenset([names.choose(text, place)])
            parts = _items(text) or [text]
            return frozenset().union(*(inference.event(part, names, place) for part in parts))

        asked = {text: event(text, "--event") for text in events}
        chances = inference.chances(asked)
        compared = [row for pair in comparisons for row in inference.compare(*pair, asked, event)]
        report = inference.report(chances, compared, credibility, notes)
    saving = saved_plot(plot, lambda: inference.picture(chances, credibility))
    deliver(report, as_json, saving=saving)


def _items(text: str) -> list[str]:
    """Quotes keep a comma inside a category."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]
