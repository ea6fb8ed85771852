"""What `exactgame play` and `exactgame explore` share: a game or a study, and its learners."""

from pathlib import Path

import click

from exactgame.cli.arguments import inputs, options
from exactgame.learning.histories.history import History
from exactgame.learning.rules.codec import RULE_NAMES
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.studies.reading import read_study
from exactgame.studies.study import Study

LEARNERS = (
    f"One of {', '.join(RULE_NAMES)}; with details as scripted:MOVE,MOVE*3, regret:plus or "
    "fictitious:opening=any:weights=1,2:memory=3:discount=9/10. Default: fictitious."
)

prior_options = options.together(
    click.option("--row-beta", metavar="S", help="The strength of the row's prior. Default: 1."),
    click.option("--column-beta", metavar="S", help="The same for the column player."),
    click.option(
        "--row-prior",
        multiple=True,
        metavar="BELIEF",
        help="About the columns: vacuous, uniform or P1,P2,...; repeat it for the hull of several.",
    ),
    click.option(
        "--column-prior", multiple=True, metavar="BELIEF", help="The same, about the rows."
    ),
    click.option("--opening", metavar="ROW,COLUMN", help="The first round of fictitious play."),
)


def study_in(file: str) -> Study:
    """A game alone stands for the study of classical fictitious play in it."""
    if file.lower().endswith(".toml"):
        inputs.refuse_game_options("to a study, which states it beside its game's file")
        return read_study(file)
    game, learner = inputs.read_game(file), FictitiousPlayer()
    return Study(game, learner, learner, History(), game.title, (), (Path(file),), {})
