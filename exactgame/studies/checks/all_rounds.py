"""The check of where play ends up."""

from typing import Any

from exactgame.formats import wording
from exactgame.formats.text.documents import boolean
from exactgame.games.game import Game
from exactgame.learning.all_rounds.long_runs import long_run
from exactgame.learning.all_rounds.results import LongRun
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import count_text, natural, show
from exactgame.records import abridged
from exactgame.studies.checks.keys import Given, keys, order
from exactgame.studies.checks.kinds import Fact, Finding, check
from exactgame.studies.context import StudyContext
from exactgame.studies.play_settings import read_ties_for_all_rounds

_OUTCOMES = {"absorbed": "is absorbed in", "periodic": "repeats", "confined": "is confined to"}


@keys(optional=("ties",))
def _learners(setting: StudyContext, given: Given, place: str) -> Given:
    return {
        "row": setting.learner("row", place),
        "column": setting.learner("column", place),
        "ties": read_ties_for_all_rounds(given.get("ties", "all"), f"{place}, ties"),
    }


def long_run_finding(found: LongRun, game: Game) -> Finding:
    """A fact is None unless it is proved: confined play may yet be absorbed."""
    headline, lines = wording.sentence(str(found.reason)), []
    if found.after is not None:
        joint = " or " if found.outcome == "absorbed" else ", "
        named = (wording.profile(profile, game) for profile in found.profiles)
        listed = abridged(named, len(found.profiles), joint)
        first = count_text(found.after + 1)
        headline = f"From round {first} on, play {_OUTCOMES[found.outcome]} {listed}."
    if found.gap is not None and found.gap_after is not None:
        gap, late = show(found.gap), count_text(found.gap_after)
        lines.append(f"It never converges: from round {late} on, the gap is at least {gap}.")
    settles = {"absorbed": True, "periodic": False}.get(found.outcome)
    facts: dict[str, Fact] = {
        "holds": True if found.after is not None else None,
        "absorbed": settles,
        "periodic": None if settles is None else not settles,
        "diverges": True if found.gap else None,
        "after": found.after,
    }
    profiles = [[game.row_labels[a], game.column_labels[b]] for a, b in found.profiles]
    details = {name: getattr(found, name) for name in ("after", "gap", "gap_after", "reason")}
    return Finding(headline, lines, facts, found.certificate, {"profiles": profiles, **details})


@check(
    "long_run",
    _learners,
    order,
    holds=boolean,
    absorbed=boolean,
    periodic=boolean,
    diverges=boolean,
    after=natural,
)
def _long_run(
    game: Game, row: LearningRule, column: LearningRule, ties: Any, order: Order
) -> Finding:
    return long_run_finding(long_run(game, row, column, ties, order=order), game)
