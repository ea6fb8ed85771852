"""Events and partitions as users give them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from exactgame.beliefs.sets.outcomes import by_outcome
from exactgame.errors import InputError
from exactgame.labels import (
    Labels,
    are_indices,
    distinct_labels,
    is_keyed,
    label_of,
    listed,
    positions,
)
from exactgame.numbers import describe, sequence

_REMEDY = "give a set of labels or indices, such as {'red', 'blue'} or {0, 2}"


def members_of(event: Any, labels: Labels | None, place: str) -> list[Any]:
    """The items of a collection, unless the event is one outcome. A tuple may name one."""
    is_pair = isinstance(event, tuple) and label_of(event, labels or ()) in (labels or ())
    if is_pair or isinstance(event, str) or not isinstance(event, Iterable):
        return [event]
    return sorted(event, key=str) if isinstance(event, Set) else list(sequence(event, place))


def outcomes_in(event: Any, labels: Labels | None, count: int, place: str) -> list[int]:
    """In ascending order, from one outcome, a set of them, a list of labels, or an indicator.

    A list of numbers is a gamble, as everywhere. It is an event if it pays only 0 or 1.
    """
    members = members_of(
        list(event.values()) if isinstance(event, Mapping) else event, labels, place
    )
    is_one = len(members) == 1 and members[0] is event
    are_labels = not isinstance(event, Mapping) and all(isinstance(x, str | tuple) for x in members)
    if is_one or are_labels or isinstance(event, Set | range):
        return _positions(members, labels, count, place)
    if not all(map(_is_bit, members)) or not (is_keyed(event) or len(members) == count):
        raise InputError.at(place, f"{describe(event)} is no event", _REMEDY)
    if not is_keyed(event) and set(map(str, members)) == set(labels or map(str, range(count))):
        raise InputError.at(place, f"{describe(event)} may list outcomes or payoffs", _REMEDY)
    paid = by_outcome(event if is_keyed(event) else members, labels, count, place)
    return [j for j in range(count) if paid[j]]


def _is_bit(value: Any) -> bool:
    return str(value) in ("0", "1", "0.0", "1.0", "False", "True") and not isinstance(value, str)


def _positions(members: list[Any], labels: Labels | None, count: int, place: str) -> list[int]:
    if labels is None and (odd := [j for j in members if not are_indices([j], count)]):
        raise InputError.at(
            place,
            f"the outcomes are numbered 0 to {count - 1}, which does not include {listed(odd)}",
            "use those indices, or name the outcomes with labels= where the set is made",
        )
    try:
        return sorted(positions(members, labels, count, place, "outcomes"))
    except InputError as error:
        raise InputError(error.problem, error.remedy or "use those labels", place) from None


def event_of(event: Any, labels: Labels | None, count: int, place: str) -> list[int]:
    """The outcomes of an event that is not empty."""
    return _not_empty(outcomes_in(event, labels, count, place), place)


def listed_event(members: list[Any], labels: Labels | None, count: int, place: str) -> list[int]:
    """The same where no gamble could be meant, so that a list of numbers names outcomes."""
    return _not_empty(_positions(members, labels, count, place), place)


def _not_empty(inside: list[int], place: str) -> list[int]:
    if not inside:
        raise InputError.at(place, "it is empty", "name at least one outcome")
    return inside


def partition_of(
    blocks: Any, labels: Labels | None, count: int
) -> tuple[list[list[int]], Labels | None]:
    """The outcomes in each block, and the names that a mapping gives the blocks."""
    named = is_keyed(blocks)
    given = dict(blocks.items() if named else enumerate(sequence(blocks, "blocks")))
    events = {}
    for key, block in given.items():
        place = f"blocks[{describe(key)}]"
        events[key] = listed_event(members_of(block, labels, place), labels, count, place)
    outcomes, holder = labels or range(count), dict[int, Any]()
    for key, event in events.items():
        for j in event:
            if j in holder:
                both = f"{describe(holder[j])} and {describe(key)}"
                problem = f"the outcome {describe(outcomes[j])} is in the blocks {both}"
                raise InputError.at("blocks", problem, "put each outcome in exactly one")
            holder[j] = key
    if missing := [outcomes[j] for j in range(count) if j not in holder]:
        problem = f"no block holds {listed(missing)}"
        raise InputError.at("blocks", problem, "put each outcome in exactly one")
    return list(events.values()), distinct_labels(given, "blocks", "blocks") if named else None
