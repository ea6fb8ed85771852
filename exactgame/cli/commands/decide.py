"""`exactgame decide`."""

import click

from exactgame.beliefs.criteria.decide import CRITERIA
from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.beliefs import after_counts, stated_beliefs
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.report import deliver, time_limited
from exactgame.cli.reports.decision import decision_report
from exactgame.formats.text.names import Names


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
@click.option("--strength", metavar="S", help="The weight of the prior against the counts.")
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
@inputs.game_options
@options.proving
def command(
    table: str,
    intervals: tuple[str, ...],
    tighten: bool,
    points: tuple[str, ...],
    belief_file: str | None,
    counts: tuple[str, ...],
    strength: str | None,
    criteria: tuple[str, ...],
    optimism: str | None,
    mixed: bool,
    explain: tuple[str, ...],
    as_json: bool,
    certificate_file: str | None,
    **_: object,
) -> None:
    """Compare decision criteria on TABLE: a row of payoffs for each option, a column an outcome.

    State beliefs with --interval, --point or --beliefs; with none, every distribution is possible.
    With --counts and --strength they are the prior of an imprecise Dirichlet model.
    """
    require_destinations({"--certificate": certificate_file}, filter(None, [table, belief_file]))
    with time_limited(as_json, "criteria"):
        game = inputs.read_game(table)
        outcomes = Names(game.column_labels, "outcome")
        prior = stated_beliefs(outcomes, intervals, tighten, points, belief_file)
        beliefs = after_counts(prior, outcomes, counts, strength)
        report = decision_report(game, beliefs, criteria, mixed, optimism, explain)
    deliver(report, as_json, certificate_file)
