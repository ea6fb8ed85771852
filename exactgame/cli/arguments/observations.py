"""How a file of observations is read, and the model that they update."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import click

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.cli.arguments.options import together
from exactgame.cli.output.report import Report
from exactgame.formats.observed.files import observations_in
from exactgame.formats.observed.request import OptionNames, Request
from exactgame.formats.wording import plural
from exactgame.numbers import brief, positive
from exactgame.records import abridged

observation_options = together(
    click.option("--column", metavar="NAME", help="The heading of the column of observations."),
    click.option(
        "--header/--no-header",
        default=None,
        help="Is the first line of observations a header? Without one, columns count from 1.",
    ),
    click.option("--sheet", metavar="NAME", help="The workbook's sheet of observations."),
)
OPTION_NAMES = OptionNames("--column", "--header", "--no-header", "--categories", "--crosstab")


class Updated(NamedTuple):
    """Beliefs after observations, with what a report says about those."""

    beliefs: CredalSet
    lines: list[str]
    data: Json

    def added_to(self, report: Report) -> Report:
        return replace(report, lines=[*self.lines, *report.lines], data=report.data | self.data)


def after_observations(
    prior: CredalSet, outcomes: tuple[str, ...], file: str, request: Request, strength: str | None
) -> Updated:
    """The columns of the table of payoffs declare the categories."""
    weight, words = read_strength(strength), OPTION_NAMES._replace(categories="", crosstab="")
    seen, notes = observations_in(file, request._replace(categories=outcomes, words=words))
    counts = (f"{label} {count:,}" for label, count in seen.to_dict().items())
    lines = [f"{sample_size(seen.total, weight)} Counts: {abridged(counts, len(outcomes))}."]
    data = {"counts": seen.counts, "strength": weight, "notes": notes}
    return Updated(IDM(weight, prior).update(seen.counts).credal_set, lines + notes, data)


def read_strength(text: str | None) -> Fraction:
    """Walley suggests 2 as cautious enough."""
    return Fraction(2) if text is None else positive(text, "--strength")


def sample_size(total: int, strength: Fraction) -> str:
    return f"{plural(total, 'observation')}, with a prior of strength {brief(strength)}."
