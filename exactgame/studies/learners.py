"""Learners as a study gives them, in labels. The rules' codec says which keys each one has."""

from typing import Any

from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.formats.text.documents import boolean, fields, member
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names, folded
from exactgame.formats.text.sizes import check_running_totals
from exactgame.learning.rules.codec import RULE_NAMES, ValueKind, form_for
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import natural, positive, rational, sequence
from exactgame.studies.beliefs import by_label, credal_set

RULES = Names(RULE_NAMES, "rule")


def learner(value: Any, own: Names, opposing: Names, place: str) -> LearningRule:
    """A learner of any kind. Its moves are among `own`, and its beliefs are about `opposing`."""
    typed = member(value, "rule", place, f"set it to one of {', '.join(map(repr, RULE_NAMES))}")
    form = form_for(RULES.choose(typed, f"{place}.rule"), set(map(folded, value)))
    given = fields(value, place, ["rule", *form.required], form.optional)
    values = {
        key: read_value(kind, given[key], own, opposing, f"{place}.{key}")
        for key, kind in {**form.required, **form.optional}.items()
        if key in given
    }
    try:
        rule: LearningRule = form.build(**values)
    except InputError as error:
        raise error.within(place, ".") from None
    return rule


def read_value(kind: ValueKind, value: Any, own: Names, opposing: Names, place: str) -> Any:
    match kind:
        case "opening":
            anything = value == "any" and own.find(value) is None
            return None if anything or value is False else own.index(value, place)
        case "weights":
            return by_label(value, opposing, place)
        case "number":
            return rational(value, place)
        case "positive":
            return positive(value, place)
        case "flag":
            return boolean(value, place)
        case "beliefs":
            return credal_set(value, opposing, place)
        case "runs":
            return _runs(value, own, place)
        case "assessments":
            return _assessments(value, opposing, place)


def _runs(value: Any, own: Names, place: str) -> list[tuple[int, int]]:
    runs = []
    for number, item in enumerate(sequence(value, place), 1):
        where = f"{place}, entry {number}"
        label, rounds = sequence(item, where, 2) if isinstance(item, list) else (item, 1)
        runs.append((own.index(label, where), natural(rounds, where)))
    with located(place):
        check_running_totals(len(runs), max((rounds for _, rounds in runs), default=0))
    return [run for run in runs if run[1]]


def _assessments(value: Any, opposing: Names, place: str) -> dict[tuple[int, ...], CredalSet]:
    table = {}
    for number, item in enumerate(sequence(value, place), 1):
        where = f"{place}, assessment {number}"
        entry = fields(item, where, ["after", "beliefs"])
        labels = sequence(entry["after"], f"{where}.after")
        if (seen := tuple(opposing.index(label, f"{where}.after") for label in labels)) in table:
            raise InputError.at(where, "an earlier one follows the same moves", "keep one")
        table[seen] = credal_set(entry["beliefs"], opposing, f"{where}.beliefs")
    return table
