"""Learners as a study gives them, in labels."""

from typing import Any

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.errors import InputError
from exactgame.formats.text.documents import boolean, fields, mapping
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names, folded
from exactgame.formats.text.sizes import check_running_totals
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.rule import LearningRule
from exactgame.learning.rules.scripted import Scripted
from exactgame.numbers import (
    natural,
    positive,
    sequence,
)
from exactgame.studies.beliefs import credal_set

_RULES = Names(["pdm", "maximality", "maximin", "fictitious", "scripted"], "rule")
_BEHAVIOURS = Names(["maximality", "maximin"], "rule for a table of assessments")


def learner(value: Any, own: Names, opposing: Names, place: str) -> LearningRule:
    """A learner of any kind. Its moves are among `own`, and its prior is about `opposing`."""
    named = [item for key, item in mapping(value, place).items() if folded(key) == "rule"]
    if not named:
        choices = ", ".join(map(repr, _RULES.names))
        raise InputError.at(place, "the key 'rule' is missing", f"set it to one of {choices}")
    rule = _RULES.choose(named[0], f"{place}.rule")
    if rule == "fictitious":
        given = fields(value, place, ["rule"], ["opening"])
        return FictitiousPlayer(own.index(given.get("opening", own.names[0]), f"{place}.opening"))
    if rule == "scripted":
        return _script(fields(value, place, ["rule", "moves"], ["repeat"]), own, place)
    if any(folded(key) in ("assessments", "default") for key in value):
        return _general(value, opposing, place)
    return _modelled(value, opposing, place)


def _general(value: Any, opposing: Names, place: str) -> GeneralLearner:
    given = fields(value, place, ["rule"], ["assessments", "default", "admissible"])
    rule: Any = _BEHAVIOURS.choose(given["rule"], f"{place}.rule")
    table = {}
    for number, item in enumerate(
        sequence(given.get("assessments", []), f"{place}.assessments"), 1
    ):
        where = f"{place}, assessment {number}"
        entry = fields(item, where, ["after", "beliefs"])
        labels = sequence(entry["after"], f"{where}.after")
        if (seen := tuple(opposing.index(label, f"{where}.after") for label in labels)) in table:
            raise InputError.at(where, "an earlier one follows the same moves", "keep one")
        table[seen] = credal_set(entry["beliefs"], opposing, f"{where}.beliefs")
    default = None
    if "default" in given:
        default = credal_set(given["default"], opposing, f"{place}.default")
    return GeneralLearner(table, rule, _admissible(given, place), default=default)


def _admissible(given: dict[str, Any], place: str) -> bool:
    return boolean(given.get("admissible", True), f"{place}.admissible")


def _script(given: dict[str, Any], own: Names, place: str) -> Scripted:
    runs = []
    for number, item in enumerate(sequence(given["moves"], f"{place}.moves"), 1):
        where = f"{place}.moves, entry {number}"
        label, rounds = sequence(item, where, 2) if isinstance(item, list) else (item, 1)
        runs.append((own.index(label, where), natural(rounds, where)))
    repeat = boolean(given.get("repeat", True), f"{place}.repeat")
    with located(place):
        check_running_totals(len(runs), max((rounds for _, rounds in runs), default=0))
        return Scripted([run for run in runs if run[1]], repeat)


def _modelled(value: Any, opposing: Names, place: str) -> Learner:
    given = fields(value, place, ["rule", "beta", "prior"], ["admissible"])
    admissible = _admissible(given, place)
    rule: Any = _RULES.choose(given["rule"], f"{place}.rule")
    beta = positive(given["beta"], f"{place}.beta")
    prior = credal_set(given["prior"], opposing, f"{place}.prior")
    if rule != "pdm":
        return Learner(IDM(beta, prior), rule, admissible)
    if sum(prior.lower_probabilities) < 1:
        raise InputError.at(
            f"{place}.prior",
            'the rule "pdm" takes one belief',
            'for a set of beliefs use the rule "maximality" or "maximin"',
        )
    with located(f"{place}.prior"):
        return Learner(PDM(beta, prior.lower_probabilities), admissible=admissible)
