"""What the commands that search all histories share: the learners, the horizon and the budgets."""

from collections.abc import Sequence
from typing import Any

import click

from exactgame import limits
from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.learners import stated_learners
from exactgame.cli.arguments.playing import LEARNERS, prior_options
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import ORDERS
from exactgame.learning.rules.rule import LearningRule
from exactgame.studies.context import StudyContext
from exactgame.studies.study import Study

_MEGABYTE = 2**20
_DEFAULT_MEGABYTES = str(limits.EXPLORATION_BYTES // _MEGABYTE)


exploring_options = options.together(
    inputs.game_options,
    click.option(
        "--rounds", metavar="N", help="The horizon. Default: the rounds of a study's [play]."
    ),
    click.option("--row", metavar="LEARNER", help=LEARNERS),
    click.option("--column", metavar="LEARNER", help="As --row."),
    prior_options,
    click.option(
        "--order",
        type=click.Choice(ORDERS, case_sensitive=False),
        help="If alternating, the row player moves first. Default: the study's, or simultaneous.",
    ),
    options.whole_number(
        "--max-memory",
        f"Give up as undecided (exit 3) rather than use more. Default: {_DEFAULT_MEGABYTES}.",
        metavar="MB",
        default=_DEFAULT_MEGABYTES,
    ),
)


def stated_search(
    study: Study, given: dict[str, Any]
) -> tuple[StudyContext, Sequence[LearningRule], dict[str, Any]]:
    """The setting, the learners, and the search's further arguments by name."""
    setting = StudyContext(study.game, study.row, study.column, History())
    learners = stated_learners(setting, given)
    rounds = study.play.get("rounds") if given["rounds"] is None else given["rounds"]
    if rounds is None:
        raise InputError("--rounds is missing", "say how far to search, such as --rounds 20")
    order = given["order"] or study.play.get("order", "simultaneous")
    return (
        setting,
        learners,
        {
            "rounds": count(rounds, "--rounds"),
            "order": order,
            "time_limit": seconds_for_the_job(),
            "max_memory": given["max_memory"] * _MEGABYTE,
        },
    )
