"""Learners as a command line states them."""

import csv
from collections.abc import Mapping
from typing import Any

from exactgame import limits
from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.cli.arguments.beliefs import listed_numbers
from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names, folded
from exactgame.games.game import Player
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.rule import LearningRule
from exactgame.learning.rules.scripted import Scripted
from exactgame.numbers import Vector, describe, distribution, positive, unscaled
from exactgame.studies.beliefs import credal_set
from exactgame.studies.context import StudyContext

_RULES = Names(["fictitious", "pdm", "maximality", "maximin", "scripted"], "learner")
_OPPONENTS = Names(["best", "mixed", "scripted"], "opponent of weighted majority")


def stated_learners(
    setting: StudyContext, options: Mapping[str, Any]
) -> tuple[LearningRule, LearningRule]:
    """The learners that the options name, and otherwise those of the setting."""
    pair = [_learner(setting, "row", options), _learner(setting, "column", options)]
    if options["opening"] is not None:
        if setting.history.runs or not any(isinstance(one, FictitiousPlayer) for one in pair):
            raise InputError.at(
                "--opening", "only fictitious play from round 1 has one", "leave it out"
            )
        if len(labels := split_items(options["opening"], "--opening")) != 2:
            raise InputError.at("--opening", "expected two labels, as ROW,COLUMN")
        for side, player in enumerate(_PLAYERS):
            move = setting.strategies(player).index(labels[side], "--opening")
            if isinstance(pair[side], FictitiousPlayer):
                pair[side] = FictitiousPlayer(move)
    return pair[0], pair[1]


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
    runs, size = _script(detail, columns, "--column").runs, len(columns.names)
    if sum(length for _, length in runs) > limits.STRATEGIES:
        raise InputError.at(
            "--column", f"this script may have at most {limits.STRATEGIES:,} rounds"
        )
    pure = {move: unscaled([j == move for j in range(size)], 1) for move, _ in runs}
    return [pure[move] for move, length in runs for _ in range(length)]


_PLAYERS: tuple[Player, Player] = ("row", "column")


def _learner(setting: StudyContext, player: Player, options: Mapping[str, Any]) -> LearningRule:
    place, text = f"--{player}", options[player]
    beta, points = options[f"{player}_beta"], options[f"{player}_prior"]
    name, colon, detail = (text or "").partition(":")
    rule: Any = None if text is None else _RULES.choose(name, place)
    if rule in (None, "fictitious", "scripted") and (beta is not None or points):
        raise InputError(
            f"{place}-beta and {place}-prior need a learner with a prior",
            f"add {place} pdm, maximality or maximin",
        )
    if (rule == "scripted") != bool(colon):
        raise InputError.at(place, "a script, and nothing else, lists moves: scripted:MOVE,MOVE*3")
    if rule is None:
        return setting.learner(player, "play")
    if rule == "fictitious":
        return FictitiousPlayer()
    if rule == "scripted":
        return _script(detail, setting.strategies(player), place)

    opposing = setting.strategies("column" if player == "row" else "row")
    strength, place = positive(1 if beta is None else beta, f"{place}-beta"), f"{place}-prior"
    points = points or ["uniform" if rule == "pdm" else "vacuous"]
    if len(points) == 1 and folded(points[0]) in ("uniform", "vacuous"):
        prior = credal_set(points[0], opposing, place)
    else:
        prior = CredalSet([_point(point, opposing, place) for point in points])
    if rule != "pdm":
        return Learner(IDM(strength, prior), rule)
    if sum(prior.lower_probabilities) < 1:
        raise InputError.at(place, "pdm takes one belief", "for a set, use maximality or maximin")
    with located(place):
        return Learner(PDM(strength, prior.lower_probabilities))


def _point(text: str, strategies: Names, place: str) -> Vector:
    return distribution(listed_numbers(text, strategies, place), place)


def _script(text: str, own: Names, place: str) -> Scripted:
    runs = []
    for item in split_items(text, place):
        label, star, times = item.partition("*")
        if not star or own.find(item) is not None:
            label, times = item, "1"
        runs.append((own.index(label, place), count(times, place)))
    with located(place):
        return Scripted([run for run in runs if run[1]])


def split_items(text: str, place: str) -> list[str]:
    """Labels between commas. One that holds a comma goes in double quotes."""
    try:
        return next(csv.reader([text], skipinitialspace=True))
    except csv.Error:
        raise InputError.at(place, f"separate the labels in {describe(text)} by commas") from None
