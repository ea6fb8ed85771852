"""Nothing that a result hands out can change it."""

import copy
import dataclasses
import inspect
from collections.abc import Mapping, MutableMapping, MutableSequence, MutableSet
from functools import cached_property

import pytest

import exactgame as eg
from exactgame.frozen import FrozenDict, FrozenList
from exactgame.records import Record
from tests.display.samples import samples

SAMPLES = samples()


def is_mutable(value):
    if dataclasses.is_dataclass(value):
        return not type(value).__dataclass_params__.frozen
    mutable = isinstance(value, MutableMapping | MutableSequence | MutableSet)
    return mutable and not isinstance(value, FrozenDict | FrozenList)


def attributes(value):
    """The public fields and properties, with what they give."""
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    members = inspect.getmembers(type(value), lambda m: isinstance(m, property | cached_property))
    for name in [*(field.name for field in fields), *dict(members)]:
        if name[0] != "_":
            try:
                yield name, getattr(value, name)
            except (eg.Undecided, eg.InputError):
                continue


def ruin(value):
    """Empty every list and dict in a certificate."""
    if isinstance(value, dict | list):
        for part in list(value.values() if isinstance(value, dict) else value):
            ruin(part)
        value.clear()


def faults(value, place, within=()):
    """The places at which the value can be changed. A type is not entered again inside itself."""
    if is_mutable(value):
        yield f"{place} holds a {type(value).__name__}"
    elif isinstance(value, Record) or dataclasses.is_dataclass(value):
        if type(value) in within:
            return
        for name, part in attributes(value):
            inner = f"{type(value).__name__}.{name}"
            if name.endswith("certificate"):
                before = copy.deepcopy(part)
                ruin(part)
                if getattr(value, name) != before:
                    yield f"{inner} is shared with the result"
            else:
                yield from faults(part, inner, (*within, type(value)))
    elif isinstance(value, Mapping | tuple | frozenset | FrozenList):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from faults(part, place, within)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_result_has_no_mutable_part(name):
    assert sorted(set(faults(SAMPLES[name](), name))) == []


def test_the_walk_finds_each_kind_of_fault():
    @dataclasses.dataclass(frozen=True)
    class Leaky:
        rows: tuple

        @cached_property
        def certificate(self):
            return {"claim": [1]}

    assert list(faults(Leaky((FrozenDict(a=[]),)), "leaky")) == [
        "Leaky.rows holds a list",
        "Leaky.certificate is shared with the result",
    ]
