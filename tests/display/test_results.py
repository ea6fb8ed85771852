"""What every result promises."""

import dataclasses
import inspect
import pickle
from collections.abc import Mapping
from functools import cache, cached_property

import pytest
import sympy

import exactgame as eg
from exactgame.records import Record
from tests.display.samples import samples

HOSTILE = ("<b>\x1b[2J", "$\\input{x}%", "a\u202e&b", "x\n|y")
INPUTS = {"plain": {}, "long": {"big": 10**4400}, "hostile": {"labels": HOSTILE}}
SAMPLES = {kind: samples(**options) for kind, options in INPUTS.items()}

# These act, draw, give a bare certificate, or hand over claims with their code.
NO_RESULT = {
    "strengths_certificate",
    "claim",
    "entries",
    "load_claims",
    "progress",
    "symbolic",
    "theorem",
    "time_limit",
}
ACTIONS = ("plot_", "save_", "to_", "write_")

every_result = pytest.mark.parametrize("name", SAMPLES["plain"])


@cache
def result(name, kind="plain"):
    return SAMPLES[kind][name]()


def reachable(value):
    """The value, and all that its public fields hold."""
    yield value
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
        parts = [getattr(value, name) for name in names]
    elif isinstance(value, Mapping):
        parts = value.values()
    else:
        parts = value if isinstance(value, tuple | list | frozenset) else ()
    for part in parts:
        yield from reachable(part)


def computed(value):
    """What the public properties of a result give."""
    for name, member in inspect.getmembers(type(value)):
        if name[0] != "_" and isinstance(member, property | cached_property):
            try:
                yield getattr(value, name)
            except (eg.Undecided, eg.InputError):
                continue


def test_every_public_function_has_a_sample():
    functions = {name for name in eg.__all__ if name.islower() and not name.startswith(ACTIONS)}
    assert functions - NO_RESULT - {name.split()[0] for name in SAMPLES["plain"]} == set()


@every_result
def test_a_result_is_frozen_and_equal_after_pickling(name):
    value = result(name)
    assert pickle.loads(pickle.dumps(value)) == value
    for part in reachable(value):
        if isinstance(part, Record) or dataclasses.is_dataclass(part):
            with pytest.raises(AttributeError):
                part.anything = 0


@every_result
def test_a_result_holds_no_flint_or_numpy_value(name):
    value = result(name)
    given = (value, *computed(value)) if isinstance(value, Record) else value
    assert {type(part).__module__.split(".")[0] for part in reachable(given)}.isdisjoint(
        {"flint", "numpy"}
    )


@every_result
@pytest.mark.parametrize("kind", INPUTS)
def test_a_result_prints_displays_and_exports(name, kind):
    value = result(name, kind)
    if isinstance(value, int | sympy.Set):
        assert value == result(name)
        return
    for part in value if type(value) is tuple else [value]:
        if type(part) is tuple:  # plain numbers, which print as Python prints them
            continue
        assert repr(part).isprintable() and " at 0x" not in repr(part)
        assert "Fraction(" not in repr(part)
        assert str(part).replace("\n", "").isprintable()
        page = part._repr_html_()
        assert page.isprintable() and "<b>" not in page and len(page) < 30_000
    assert "\\input" not in eg.to_latex(value)
    for exported in eg.to_numpy(value), eg.to_sympy(value):
        assert not any(isinstance(part, Record) for part in reachable(exported))


@every_result
def test_a_verdict_prints_as_a_sentence(name):
    value = result(name)
    assert not hasattr(value, "holds") or repr(value)[0] + repr(value)[-1] == "<>"
