"""The limit theorems as checks of a study."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from exactgame.formats import wording
from exactgame.formats.text.documents import boolean
from exactgame.games.game import Game
from exactgame.learning.theorems.assessments import check_adaptive_beliefs, check_empirical_beliefs
from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
from exactgame.learning.theorems.myopia import check_near_best_replies
from exactgame.learning.theorems.repetition import check_repetition_limit
from exactgame.learning.theorems.results import BoundCheck, Reading
from exactgame.numbers import rational, readable
from exactgame.studies.checks.keys import (
    Given,
    Keys,
    history_in,
    key,
    keys,
    optional,
    play,
    player,
    pure_profile,
    simultaneous,
)
from exactgame.studies.checks.kinds import CheckKind, Finding, check
from exactgame.studies.context import StudyContext

_VERDICTS = {
    "holds": "holds",
    "refuted": "is refuted",
    "premise not met": "does not apply: its premise is not met",
    "undecided": "is undecided",
}


def _finding(
    theorem: Callable[..., BoundCheck], quantity: str, game: Game, **given: Any
) -> Finding:
    result = theorem(game, **given)
    lines = [f"The {_told(reading)}." for reading in result.readings]
    if result.reason is not None:
        lines.append(wording.sentence(result.reason))
    if result.worst is not None:
        lines.append(f"Tightest of all rounds: the {_told(result.worst)}.")
    if not result.exact:
        lines.append("The sum in the bound was enclosed run by run; the lower end is shown.")
    lines.append("This check has no certificate.")
    return Finding(
        f"The bound on {quantity} {_VERDICTS[result.verdict]}.",
        lines,
        {
            "holds": {"holds": True, "refuted": False}.get(result.verdict),
            "premise_met": result.premise_met,
            "actual": result.actual,
            "bound": result.bound,
        },
        None,
        {
            "verdict": result.verdict,
            "reason": result.reason,
            "exact": result.exact,
            "readings": list(map(asdict, result.readings)),
            "worst": None if result.worst is None else asdict(result.worst),
        },
    )


def _told(reading: Reading) -> str:
    return (
        f"{reading.player} player, after {wording.rounds(reading.round)}: "
        f"{readable(reading.actual)}, against a bound of {readable(reading.bound)}"
    )


def _bound(name: str, theorem: Callable[..., BoundCheck], quantity: str, *more: Keys) -> CheckKind:
    """A theorem speaks of both players, unless one is named."""
    define = check(
        name,
        play,
        simultaneous,
        optional(player),
        *more,
        holds=boolean,
        premise_met=boolean,
        actual=rational,
        bound=rational,
    )
    return define(partial(_finding, theorem, quantity))


@keys("since")
def _since(setting: StudyContext, given: Given, place: str) -> Given:
    history = history_in(setting, given, place)
    return {"since": history.read_round(given["since"], f"{place}, since")}


_empirical_beliefs = _bound(
    "empirical_beliefs", check_empirical_beliefs, "the distance from beliefs to frequencies"
)
_adaptive_beliefs = _bound(
    "adaptive_beliefs", check_adaptive_beliefs, "the probability of a move no longer seen", _since
)
_near_best_replies = _bound(
    "near_best_replies", check_near_best_replies, "the loss of a playable move"
)
_repetition_limit = _bound(
    "repetition_limit",
    check_repetition_limit,
    "repeats of a profile out of equilibrium",
    optional(pure_profile),
    optional(key("closed_form", boolean)),
)
_frequency_equilibrium = _bound(
    "frequency_equilibrium", check_frequency_equilibrium, "the gain at the frequencies"
)
