"""`exactgame decide`."""

from dataclasses import replace
from typing import Any

import click

from exactgame.beliefs.criteria.decide import CRITERIA, criterion_named, decide
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.beliefs import after_counts, stated_beliefs
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.arguments.observations import after_observations, observation_options
from exactgame.cli.output.pictures import require_plot, saved_plot
from exactgame.cli.output.report import deliver, time_limited
from exactgame.cli.reports.decision import decision_report
from exactgame.errors import InputError
from exactgame.formats.observed.request import Request
from exactgame.formats.text.names import Names
from exactgame.games.game import Game


@click.command("decide")
@click.argument("table")
@click.option(
    "--interval",
    "intervals",
    multiple=True,
    metavar="OUTCOME=LOW..HIGH",
    help="Bounds on a probability, such as Heads=0.28..0.7. Repeat for other outcomes.",
)
@click.option("--tighten", is_flag=True, help="Accept an interval whose end is out of reach.")
@click.option(
    "--point",
    "points",
    multiple=True,
    metavar="P1,P2,...",
    help="A distribution, such as 1/4,3/4. Repeat it for the hull of several.",
)
@click.option("--beliefs", "belief_file", metavar="FILE", help="A credal set in a TOML file.")
@click.option(
    "--counts", multiple=True, metavar="N1,N2,...", help="Observations: 3,1 or Heads=3,Tails=1."
)
@click.option("--observations", metavar="FILE", help="Or a file with an observed outcome a line.")
@observation_options
@click.option(
    "--strength",
    metavar="S",
    help="The weight of the prior against the counts. With --observations the default is 2.",
)
@click.option(
    "--criterion",
    "criteria",
    multiple=True,
    metavar="NAME",
    help=f"Show only this one; may be repeated. One of {', '.join(CRITERIA)}.",
)
@click.option(
    "--optimism", metavar="WEIGHT", help="Hurwicz's weight on the upper expectation. Default: 1/2."
)
@click.option("--mixed", is_flag=True, help="Allow mixtures of the options.")
@click.option(
    "--explain", multiple=True, metavar="OPTION", help="Say why this option is in or out."
)
@options.output_file(
    "--plot", help="Draw the expectations, with the choice of the first --criterion or maximality."
)
@inputs.game_options
@options.proving
def command(
    table: str,
    intervals: tuple[str, ...],
    tighten: bool,
    points: tuple[str, ...],
    belief_file: str | None,
    counts: tuple[str, ...],
    observations: str | None,
    column: str | None,
    header: bool | None,
    sheet: str | None,
    strength: str | None,
    criteria: tuple[str, ...],
    optimism: str | None,
    mixed: bool,
    explain: tuple[str, ...],
    plot: str | None,
    as_json: bool,
    certificate_file: str | None,
    **_: object,
) -> None:
    """Compare decision criteria on TABLE: a row of payoffs for each option, a column an outcome.

    State beliefs with --interval, --point or --beliefs; with none, every distribution is possible.
    With --counts or --observations they are the prior of an imprecise Dirichlet model.
    """
    outputs = {"--certificate": certificate_file, "--plot": plot}
    require_destinations(outputs, filter(None, [table, belief_file, observations]))
    require_plot(plot)
    request = Request(column=column, header=header, sheet=sheet)
    if observations is None and request != Request():
        raise InputError(
            "--column, --header and --sheet describe observations", "add --observations"
        )
    if observations is not None and counts:
        raise InputError("--counts and --observations each state the data", "use only one")
    with time_limited(as_json, "criteria"):
        game = inputs.read_game(table)
        outcomes = Names(game.column_labels, "outcome")
        prior = stated_beliefs(outcomes, intervals, tighten, points, belief_file)
        if observations is None:
            seen, beliefs = None, after_counts(prior, outcomes, counts, strength)
        else:
            seen = after_observations(prior, outcomes.names, observations, request, strength)
            beliefs = seen.beliefs
        report = decision_report(game, beliefs, criteria, mixed, optimism, explain)
    saving = saved_plot(plot, lambda: _picture(game, beliefs, criteria, mixed, optimism))
    deliver(seen.added_to(report) if seen else report, as_json, certificate_file, saving=saving)


def _picture(
    game: Game, beliefs: CredalSet, criteria: tuple[str, ...], mixed: bool, optimism: str | None
) -> Any:
    from exactgame.plots.intervals import plot_intervals

    name = criterion_named(criteria[0]) if criteria else "maximality"
    weight = (optimism or "1/2") if name == "hurwicz" else None
    choice = decide(game.A, beliefs, name, mixed=mixed, optimism=weight)
    return plot_intervals(replace(choice, options=game.row_labels))
