"""Events and partitions as users give them."""

from collections.abc import Mapping, Set
from typing import Any

from exactgame.errors import InputError
from exactgame.labels import Labels, are_indices, distinct_labels, listed, positions
from exactgame.numbers import describe, sequence


def members_of(event: Any, place: str) -> list[Any]:
    """A set of outcomes, or one label, or a list of labels. A list of numbers may be a gamble."""
    if isinstance(event, str):
        return [event]
    if isinstance(event, Set | range):
        return sorted(event, key=str)
    if isinstance(event, list | tuple) and all(isinstance(label, str) for label in event):
        return list(event)
    raise InputError.at(
        place,
        f"expected an event, got {describe(event)}",
        "give a set of labels or indices, such as {'red', 'blue'} or {0, 2}",
    )


def event_of(event: Any, labels: Labels | None, count: int, place: str) -> list[int]:
    """The outcomes of an event that is not empty, in ascending order."""
    if not (members := members_of(event, place)):
        raise InputError.at(place, "it is empty", "name at least one outcome")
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


def partition_of(
    blocks: Any, labels: Labels | None, count: int
) -> tuple[list[list[int]], Labels | None]:
    """The outcomes in each block, and the names that a mapping gives the blocks."""
    named = isinstance(blocks, Mapping)
    given = dict(blocks if named else enumerate(sequence(blocks, "blocks")))
    events = {
        key: event_of(block, labels, count, f"blocks[{describe(key)}]")
        for key, block in given.items()
    }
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
