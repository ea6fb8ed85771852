"""The limit theorems as checks of a study, in words."""

from collections.abc import Callable
from dataclasses import asdict
from fractions import Fraction
from functools import partial
from typing import Any

from exactgame.formats import wording
from exactgame.games.game import Game
from exactgame.learning.theorems.assessments import check_adaptive_beliefs, check_empirical_beliefs
from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
from exactgame.learning.theorems.myopia import check_near_best_replies
from exactgame.learning.theorems.repetition import check_repetition_limit
from exactgame.learning.theorems.results import BoundCheck, Reading
from exactgame.numbers import approximate, show
from exactgame.studies.checks.findings import CheckResult, Runner

_VERDICTS = {
    "holds": "holds",
    "refuted": "is refuted",
    "premise not met": "does not apply: its premise is not met",
    "undecided": "is undecided",
}
# A fraction with a longer denominator is read more easily as a decimal; JSON has it in full.
_READABLE = 10**12


def _finding(
    check: Callable[..., BoundCheck], quantity: str, game: Game, **given: Any
) -> CheckResult:
    result = check(game, **given)
    lines = [f"The {_told(reading)}." for reading in result.readings]
    if result.reason is not None:
        lines.append(wording.sentence(result.reason))
    if result.worst is not None:
        lines.append(f"Tightest of all rounds: the {_told(result.worst)}.")
    if not result.exact:
        lines.append("The sum in the bound was enclosed run by run; the lower end is shown.")
    lines.append("This check has no certificate.")
    return CheckResult(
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
        f"{_short(reading.actual)}, against a bound of {_short(reading.bound)}"
    )


def _short(value: Fraction) -> str:
    return show(value) if value.denominator < _READABLE else f"~{approximate(value)}"


RUNNERS: dict[str, Runner] = {
    name: partial(_finding, check, quantity)
    for name, check, quantity in (
        ("empirical_beliefs", check_empirical_beliefs, "the distance from beliefs to frequencies"),
        ("adaptive_beliefs", check_adaptive_beliefs, "the probability of a move no longer seen"),
        ("near_best_replies", check_near_best_replies, "the loss of a playable move"),
        ("repetition_limit", check_repetition_limit, "repeats of a profile out of equilibrium"),
        ("frequency_equilibrium", check_frequency_equilibrium, "the gain at the frequencies"),
    )
}
