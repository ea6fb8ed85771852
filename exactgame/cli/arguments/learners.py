"""Learners as a command line states them. The rules' codec says which keys each one has."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from exactgame import limits
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.cli.arguments.beliefs import listed_numbers
from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.formats.text.names import Names, folded, split_items
from exactgame.games.game import Player
from exactgame.learning.histories.moves import PLAYERS
from exactgame.learning.rules.codec import RULE_NAMES, RuleForm, form_for
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import Vector, describe, distribution, positive, unscaled
from exactgame.studies.beliefs import credal_set
from exactgame.studies.context import StudyContext
from exactgame.studies.learners import read_value

_RULES = Names(RULE_NAMES, "learner")
_OPPONENTS = Names(["best", "mixed", "scripted"], "opponent of weighted majority")
# These keys have options of their own. The value of another follows the rule's name and a colon.
_PRIOR_KEYS = ("beta", "prior")


def stated_learners(
    setting: StudyContext, options: Mapping[str, Any]
) -> tuple[LearningRule, LearningRule]:
    """The learners that the options name, and otherwise those of the setting."""
    row, column = (_learner(setting, player, options) for player in PLAYERS)
    if options["opening"] is None:
        return row, column
    if len(labels := split_items(options["opening"], "--opening")) != 2:
        raise InputError.at("--opening", "expected two labels, as ROW,COLUMN")
    opened = (
        row.with_opening(setting.strategies("row").index(labels[0], "--opening")),
        column.with_opening(setting.strategies("column").index(labels[1], "--opening")),
    )
    if setting.history.runs or not any(opened):
        raise InputError.at(
            "--opening", "only fictitious play from round 1 has one", "leave it out"
        )
    return opened[0] or row, opened[1] or column


def stated_opponent(text: str | None, columns: Names) -> str | list[Vector]:
    """Whom weighted majority faces: "best", or mixed strategies to be played in turn."""
    name, colon, detail = ("best" if text is None else text).partition(":")
    kind = _OPPONENTS.choose(name, "--column")
    if (kind == "best") == bool(colon):
        raise InputError.at("--column", "write best, mixed:P1,P2,... or scripted:MOVE,MOVE,...")
    if kind == "best":
        return kind
    if kind == "mixed":
        return [_point(part, columns, "--column") for part in detail.split(";")]
    runs, size = _runs(detail, columns, "--column"), len(columns.names)
    if sum(length for _, length in runs) > limits.STRATEGIES:
        raise InputError.at(
            "--column", f"this script may have at most {limits.STRATEGIES:,} rounds"
        )
    pure = {move: unscaled([j == move for j in range(size)], 1) for move, _ in runs}
    return [pure[move] for move, length in runs for _ in range(length)]


def _learner(setting: StudyContext, player: Player, options: Mapping[str, Any]) -> LearningRule:
    place, text = f"--{player}", options[player]
    beta, points = options[f"{player}_beta"], options[f"{player}_prior"]
    name, colon, detail = (text or "").partition(":")
    form = None if text is None else form_for(_RULES.choose(name, place))
    if (beta is not None or points) and not (form and "prior" in form.required):
        takers = (rule for rule in RULE_NAMES if "prior" in form_for(rule).required)
        raise InputError(
            f"{place}-beta and {place}-prior need a learner with a prior",
            f"add {place} with one of {', '.join(takers)}",
        )
    if form is None:
        return setting.learner(player, "play")
    others = {key: kind for key, kind in form.required.items() if key not in _PRIOR_KEYS}
    own, opposing = setting.strategies(player), setting.opposing(player)
    if colon and not form.required:
        return _built(form, _options(form, detail, own, opposing, place), place)
    if len(others) != len(colon):
        raise InputError.at(place, "a script, and nothing else, lists moves: scripted:MOVE,MOVE*3")
    values = {
        key: _runs(detail, own, place)
        if kind == "runs"
        else read_value(kind, detail, own, opposing, place)
        for key, kind in others.items()
    }
    if "prior" not in form.required:
        return _built(form, values, place)
    values["beta"] = positive(1 if beta is None else beta, f"{place}-beta")
    if not points:  # the default is the vacuous set, for a rule that takes a set
        with suppress(InputError):
            return _built(form, values | {"prior": _prior(["vacuous"], opposing, place)}, place)
    prior = _prior(points or ["uniform"], opposing, f"{place}-prior")
    return _built(form, values | {"prior": prior}, place)


def _options(form: RuleForm, text: str, own: Names, opposing: Names, place: str) -> dict[str, Any]:
    """KEY=VALUE, or a flag's key alone, with colons between. A label may hold a colon too."""
    values: dict[str, Any] = {}
    for item in re.split(rf":(?=\w+=|(?:{'|'.join(form.optional)})\b)", text):
        key, equals, value = item.partition("=")
        kind, where = form.optional.get(key), f"{place}, {key}"
        if kind is None or (kind == "flag") == bool(equals) or key in values:
            usage = (name + "=..." * (of != "flag") for name, of in form.optional.items())
            raise InputError.at(
                place,
                f"cannot read {describe(item)}",
                f"after {form.name}, give each of these at most once: :{' :'.join(usage)}",
            )
        if kind == "weights":
            values[key] = listed_numbers(value, opposing, where)
        else:
            values[key] = kind == "flag" or read_value(kind, value, own, opposing, where)
    return values


def _built(form: RuleForm, values: dict[str, Any], option: str) -> LearningRule:
    try:
        rule: LearningRule = form.build(**values)
    except InputError as error:
        raise error.within(option, "-" if error.place in _PRIOR_KEYS else ": ") from None
    return rule


def _prior(points: Sequence[str], opposing: Names, place: str) -> CredalSet:
    if len(points) == 1 and folded(points[0]) in ("uniform", "vacuous"):
        return credal_set(points[0], opposing, place)
    return CredalSet([_point(point, opposing, place) for point in points])


def _point(text: str, strategies: Names, place: str) -> Vector:
    return distribution(listed_numbers(text, strategies, place), place)


def _runs(text: str, own: Names, place: str) -> list[tuple[int, int]]:
    runs = []
    for item in split_items(text, place):
        label, star, times = item.partition("*")
        if not star or own.find(item) is not None:
            label, times = item, "1"
        runs.append((own.index(label, place), count(times, place)))
    if not any(length for _, length in runs):
        raise InputError.at(place, "the script is empty", "give at least one move")
    return [run for run in runs if run[1]]
