"""Beliefs as a command line states them: in options, or in a TOML file."""

from collections.abc import Iterable, Sequence
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.assessments import LooseBounds
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.formats.text.documents import fields, parse_toml
from exactgame.formats.text.files import FilePath, read_text, reading
from exactgame.formats.text.names import Names, printable
from exactgame.numbers import describe, distribution, natural, positive, rational
from exactgame.studies.beliefs import credal_set


def stated_beliefs(
    outcomes: Names,
    intervals: Sequence[str],
    tighten: bool,
    points: Sequence[str],
    file: FilePath | None,
) -> CredalSet:
    """The set that one of the three ways states, or else the vacuous one."""
    if bool(intervals) + bool(points) + (file is not None) > 1:
        raise InputError("--interval, --point and --beliefs each state the beliefs", "use only one")
    if tighten and not intervals:
        raise InputError.at(
            "--tighten", "it goes with --interval", "in a file, write tighten = true"
        )
    if file is not None:
        return read_beliefs(file, outcomes)
    if intervals:
        return _intervals(intervals, outcomes, tighten)
    if points:
        places = [f"--point {describe(text)}" for text in points]
        pairs = zip(points, places)
        return CredalSet(
            [distribution(listed_numbers(text, outcomes, at), at) for text, at in pairs]
        )
    return CredalSet.vacuous(len(outcomes.names))


def read_beliefs(path: FilePath, outcomes: Names) -> CredalSet:
    """A TOML file whose one key, `beliefs`, has the form of a learner's prior."""
    with reading(path):
        document = fields(parse_toml(read_text(path)), "top level", ["beliefs"])
        return credal_set(document["beliefs"], outcomes, "beliefs")


def after_counts(
    prior: CredalSet, outcomes: Names, counts: Sequence[str], strength: str | None
) -> CredalSet:
    if not counts and strength is None:
        return prior
    if not counts or strength is None:
        raise InputError(
            "--counts and --strength go together",
            "the strength is the number of observations that the prior is worth, often 1 or 2",
        )
    listed = zip(outcomes.names, listed_numbers(",".join(counts), outcomes, "--counts"))
    seen = [natural(count, f"--counts, {name}") for name, count in listed]
    return IDM(positive(strength, "--strength"), prior).update(seen).credal_set


def _intervals(texts: Sequence[str], outcomes: Names, tighten: bool) -> CredalSet:
    lower: list[Any] = [None] * len(outcomes.names)
    upper = lower.copy()
    for j, text in _labelled(texts, outcomes, "--interval").items():
        place = f"--interval {printable(outcomes.names[j])}"
        ends = text.split("..") if ".." in text else [text, text]
        if len(ends) != 2 or "..." in text or not "".join(ends).strip():
            raise InputError.at(place, f"write {describe(text)} as LOW..HIGH, such as 0.2..0.7")
        lower[j], upper[j] = (rational(end, place) if end.strip() else None for end in ends)
    try:
        return CredalSet.from_intervals(lower, upper, tighten=tighten, labels=outcomes.names)
    except LooseBounds as loose:
        raise LooseBounds(loose.implied, "--tighten").within("--interval") from None
    except InputError as error:
        raise error.within("--interval") from None


def listed_numbers(text: str, outcomes: Names, place: str) -> list[Any]:
    """A number for each outcome in order, or some by label and 0 for the others."""
    items, count = text.split(","), len(outcomes.names)
    if "=" in text:
        given = _labelled(items, outcomes, place)
        items = [given.get(j, "0") for j in range(count)]
    if len(items) != count:
        raise InputError.at(
            place,
            f"the table has {count} outcomes, but this lists {len(items)}",
            "separate the numbers with commas, and write decimals with a point",
        )
    names = map(printable, outcomes.names)
    return [rational(item, f"{place}, {name}") for name, item in zip(names, items)]


def _labelled(items: Iterable[str], outcomes: Names, place: str) -> dict[int, str]:
    given: dict[int, str] = {}
    for item in items:
        label, equals, value = item.rpartition("=")
        if not equals:
            raise InputError.at(
                place, f"{describe(item)} names no outcome", "begin it with OUTCOME="
            )
        if (j := outcomes.index(label.strip(), place)) in given:
            raise InputError.at(place, f"{describe(label)} is given twice", "keep one")
        given[j] = value
    return given
