"""The registry of built-in rules. A format supplies one reader for each kind of value."""

from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import Any

from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.forms import RuleForm as RuleForm
from exactgame.learning.rules.forms import ValueKind as ValueKind
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.learning.rules.scripted import Scripted
from exactgame.matrices import Matrix
from exactgame.numbers import describe, rational

BUILT_IN = (Learner, GeneralLearner, FictitiousPlayer, RegretMatcher, Scripted)

_FORMS = [form for rule in BUILT_IN for form in rule.forms]
RULE_NAMES = tuple(dict.fromkeys(form.name for form in _FORMS))


def form_for(name: Any, keys: Collection[str] = ()) -> RuleForm:
    """The form of the rule of this name that is stated with these keys."""
    if not (named := [form for form in _FORMS if form.name == name]):
        raise InputError.at("rule", f"{describe(name)} is unknown", f"use {', '.join(RULE_NAMES)}")
    return next((form for form in named if any(key in keys for key in form.marks)), named[0])


def form_and_values(
    stated: Json, opposing: Iterable[int] = (), second: bool = False
) -> tuple[RuleForm, dict[str, Any]]:
    """What builds the rule of this JSON, which is a rule's `to_json` or part of a certificate.

    A certificate lists assessments by round, so those need the opposing moves of its history.
    If the player moves `second`, each follows the opposing move of its own round.
    """
    given = dict(stated)
    # Certificates name neither a script nor classical fictitious play.
    if "script" in given:
        given |= {"rule": "scripted", "moves": given.pop("script")}
    form = form_for(given.pop("rule", "fictitious"), given)
    # The rules' constructors take the other kinds as JSON holds them.
    readers: dict[ValueKind, Callable[[Any], Any]] = {
        "beliefs": credal_set_of,
        "runs": lambda runs: [(move, int(rational(rounds, "moves"))) for move, rounds in runs],
        "assessments": lambda listed: _assessments(listed, opposing, second),
    }
    for key, kind in {**form.required, **form.optional}.items():
        if key in given and kind in readers:
            given[key] = readers[kind](given[key])
    return form, given


def credal_set_of(stated: Json) -> CredalSet:
    """The inverse of `to_json`. It checks nothing."""
    points = Matrix.of(stated["points"]) if "points" in stated else None
    outcomes = stated["outcomes"] if points is None else points.shape[1]
    constraints = Matrix.of(stated["constraints"]).integers if "constraints" in stated else ()
    return CredalSet.trusted(outcomes, points, constraints)


def _assessments(
    listed: list[Json], opposing: Iterable[int], second: bool
) -> dict[tuple[int, ...], CredalSet]:
    if all("after" in entry for entry in listed):
        return {tuple(entry["after"]): credal_set_of(entry["beliefs"]) for entry in listed}
    moves = tuple(islice(opposing, len(listed)))
    return {moves[:t]: credal_set_of(beliefs) for t, beliefs in enumerate(listed, second)}
