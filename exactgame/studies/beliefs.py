"""Mixtures and beliefs as a study gives them, in labels."""

from typing import Any

from exactgame import limits
from exactgame.beliefs.sets.assessments import Assessment, bounded_by
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.beliefs.sets.derived.conditionals import conditionally_bounded, conditionals_of
from exactgame.errors import InputError
from exactgame.formats.text.documents import boolean, fields
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names, folded
from exactgame.formats.text.sizes import check_count
from exactgame.numbers import (
    Vector,
    distribution,
    normalised,
    rational,
    sequence,
    vector,
)

_NAMED_BELIEFS = Names(["vacuous", "uniform"], "belief")


def mixture(value: Any, strategies: Names, place: str) -> Vector:
    """One label, a table of weights by label, or a list of all the weights in order."""
    return distribution(by_label(value, strategies, place), place)


def by_label(value: Any, strategies: Names, place: str, default: int = 0) -> Vector:
    """A number for each strategy, given as a mixture is."""
    if isinstance(value, str):
        value = {value: 1}
    if isinstance(value, dict):
        numbers = {}
        for label, number in value.items():
            if (index := strategies.index(label, place)) in numbers:
                raise InputError.at(place, f"{label!r} is given twice", "keep one")
            numbers[index] = rational(number, f"{place}.{label}")
        value = [numbers.get(index, default) for index in range(len(strategies.names))]
    return vector(value, place, len(strategies.names))


def credal_set(value: Any, opposing: Names, place: str) -> CredalSet:
    """Beliefs in any of the forms of docs/studies.md."""
    if isinstance(value, str):
        if _NAMED_BELIEFS.choose(value, place) == "vacuous":
            return CredalSet.vacuous(len(opposing.names))
        return CredalSet([_uniform(opposing)])
    if isinstance(value, dict):
        if form := _form(value, opposing):
            return _FORMS[form](value, opposing, place)
        return CredalSet([mixture(value, opposing, place)])
    if not sequence(value, place):
        raise InputError.at(place, "the list is empty", 'give at least one belief, or "vacuous"')
    if not any(isinstance(point, list | dict) for point in value):
        return CredalSet([mixture(value, opposing, place)])
    _check_entries(value, opposing, place)
    numbered = enumerate(value, 1)
    return CredalSet([mixture(point, opposing, f"{place}, belief {n}") for n, point in numbered])


def _check_entries(listed: Any, opposing: Names, place: str) -> None:
    """An item that names one strategy still has a number for each."""
    with located(place):
        check_count(len(listed) * len(opposing.names), limits.CELLS, "entries")


def _uniform(opposing: Names) -> Vector:
    return normalised([1] * len(opposing.names))


def _form(table: dict[str, Any], opposing: Names) -> str | None:
    """The key that shows a table to be no mixture. Strategies may be called "lower" or "upper"."""
    if all(opposing.find(key) is not None and not _is_table(table[key]) for key in table):
        return None
    return next((folded(key) for key in table if folded(key) in _FORMS), None)


def _is_table(value: Any) -> bool:
    return isinstance(value, list | dict)


def _tighten(given: dict[str, Any], place: str) -> bool:
    return boolean(given.get("tighten", False), f"{place}.tighten")


def _intervals(value: Any, opposing: Names, place: str) -> CredalSet:
    given = fields(value, place, optional=["lower", "upper", "tighten"])
    lower, upper = (
        by_label(bound, opposing, f"{place}.{side}", default)
        if _is_table(bound := given.get(side, {}))
        else [rational(bound, f"{place}.{side}")] * len(opposing.names)
        for side, default in (("lower", 0), ("upper", 1))
    )
    tighten = _tighten(given, place)
    with located(place):
        return CredalSet.from_intervals(lower, upper, tighten=tighten, labels=opposing.names)


def _contaminated(value: Any, opposing: Names, place: str) -> CredalSet:
    given = fields(value, place, ["contaminated", "epsilon"])
    centre = given["contaminated"]
    if isinstance(centre, str) and opposing.find(centre) is None and folded(centre) == "uniform":
        centre = _uniform(opposing)
    centre = mixture(centre, opposing, f"{place}.contaminated")
    with located(place):
        return CredalSet.contaminated(centre, given["epsilon"])


def _previsions(value: Any, opposing: Names, place: str) -> CredalSet:
    given = fields(value, place, ["previsions"], ["tighten"])
    stated = _assessments(given["previsions"], opposing, place, "prevision", "gamble")
    tighten = _tighten(given, place)
    with located(place):
        return CredalSet.of_kind(bounded_by(stated, tighten))


def _inequalities(value: Any, opposing: Names, place: str) -> CredalSet:
    given = fields(value, place, ["inequalities"])
    stated = _assessments(given["inequalities"], opposing, place, "inequality", "coefficients")
    with located(place):
        return CredalSet.of_kind(bounded_by(stated, tighten=True))


def _conditionals(value: Any, opposing: Names, place: str) -> CredalSet:
    listed = sequence(fields(value, place, ["conditionals"])["conditionals"], place)
    _check_entries(listed, opposing, place)
    bounds = []
    for number, item in enumerate(listed, 1):
        where = f"{place}, conditional {number}"
        given = fields(item, where, ["event"], ["given", "lower", "upper"])
        events = (
            _event(given[key], opposing, f"{where}.{key}") if key in given else None
            for key in ("event", "given")
        )
        ends = (
            rational(given[side], f"{where}.{side}") if side in given else None
            for side in ("lower", "upper")
        )
        bounds.append((*events, *ends))
    with located(place):
        outcomes = range(len(opposing.names))
        stated, _ = conditionals_of(bounds, outcomes, None, "conditional {}", first=1)
        return CredalSet.of_kind(conditionally_bounded(stated))


def _assessments(value: Any, opposing: Names, place: str, noun: str, key: str) -> list[Assessment]:
    if not sequence(value, place):
        raise InputError.at(place, "the list is empty", f'give at least one {noun}, or "vacuous"')
    _check_entries(value, opposing, place)
    stated = []
    for number, item in enumerate(value, 1):
        where = f"{place}, {noun} {number}"
        given = fields(item, where, [key], ["lower", "upper", "equals"])
        gamble = by_label(given.pop(key), opposing, f"{where}.{key}")
        if not given or ("equals" in given and len(given) > 1):
            raise InputError.at(where, "give 'lower', 'upper' or both, or else 'equals'")
        sides = {side: rational(bound, f"{where}.{side}") for side, bound in given.items()}
        lower, upper = (sides.get(side, sides.get("equals")) for side in ("lower", "upper"))
        stated.append(Assessment(f"{noun} {number}", gamble, lower, upper))
    return stated


def _event(value: Any, opposing: Names, place: str) -> set[int]:
    labels = [value] if isinstance(value, str) else sequence(value, place)
    if not labels:
        raise InputError.at(place, "the list is empty", "name at least one outcome")
    return {opposing.index(label, place) for label in labels}


def _masses(value: Any, opposing: Names, place: str) -> CredalSet:
    listed = sequence(fields(value, place, ["masses"])["masses"], f"{place}.masses")
    _check_entries(listed, opposing, place)
    pairs = []
    for number, item in enumerate(listed, 1):
        given = fields(item, where := f"{place}, mass {number}", ["event", "mass"])
        event = {opposing.names[j] for j in _event(given["event"], opposing, f"{where}.event")}
        pairs.append((event, rational(given["mass"], f"{where}.mass")))
    with located(place):
        return CredalSet.from_masses(pairs, labels=opposing.names)


def _conditioned(value: Any, opposing: Names, place: str) -> CredalSet:
    given = fields(value, place, ["condition", "given"], ["rule"])
    prior = credal_set(given["condition"], opposing, f"{place}.condition")
    event = _event(given["given"], opposing, f"{place}.given")
    with located(place):
        named = {opposing.names[j] for j in event} if prior.labels else event
        return prior.condition(named, given.get("rule", "regular"))


_FORMS = {
    "masses": _masses,
    "conditionals": _conditionals,
    "condition": _conditioned,
    "given": _conditioned,
    "lower": _intervals,
    "upper": _intervals,
    "contaminated": _contaminated,
    "epsilon": _contaminated,
    "previsions": _previsions,
    "inequalities": _inequalities,
}
