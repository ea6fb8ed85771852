"""The options of a question about all rounds."""

from collections.abc import Sequence
from typing import Any

from exactgame.cli.arguments.learners import stated_learners
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.learning.histories.history import History
from exactgame.learning.rules.rule import LearningRule
from exactgame.studies.context import StudyContext
from exactgame.studies.play_settings import read_order_name, read_ties_for_all_rounds
from exactgame.studies.study import Study


def stated_question(
    study: Study, given: dict[str, Any]
) -> tuple[StudyContext, Sequence[LearningRule], dict[str, Any]]:
    """The setting, the learners, and the keywords of `long_run`."""
    setting = StudyContext(study.game, study.row, study.column, History())
    order = study.play.get("order", "simultaneous") if given["order"] is None else given["order"]
    ties = "all" if given.get("ties") is None else given["ties"]
    arguments = {
        "order": read_order_name(order, "--order"),
        "ties": read_ties_for_all_rounds(ties, "--ties"),
        "time_limit": seconds_for_the_job(),
    }
    return setting, stated_learners(setting, given), arguments
