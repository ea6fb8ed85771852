"""The catalogue's theorems: proved at their first size, and false without a hypothesis."""

import json
import pkgutil
from importlib import import_module

import pytest
import sympy

import exactgame as eg
import proofs_checks
from exactgame.symbolic.proving.sized import SizedTheorem
from tests.claims.catalogue import needed


def theorems(entry):
    return [proof for proof in entry.proofs if isinstance(proof, SizedTheorem)]


PROVED = [entry for entry in eg.entries() if theorems(entry)]
FIRST_USER = {theorem: entry.id for entry in reversed(PROVED) for theorem in theorems(entry)}
NEIGHBOURS = [
    pytest.param(id, each, id=f"{id}-{each.theorem.name}")
    for module in pkgutil.iter_modules(needed.__path__)
    for id, listed in import_module(f"{needed.__name__}.{module.name}").NEEDED.items()
    for each in (listed if isinstance(listed, list) else [listed])
]


@pytest.mark.parametrize("theorem", FIRST_USER, ids=lambda each: f"{FIRST_USER[each]}-{each.name}")
def test_the_first_size_is_proved_with_a_certificate(theorem):
    verdict = theorem.vary(sizes=theorem.sizes[:1])()
    assert verdict.outcome == "proved", verdict.scope
    proofs_checks.verify(json.loads(json.dumps(verdict.certificate)))


@pytest.mark.parametrize(("id", "neighbour"), NEIGHBOURS)
def test_a_false_neighbour_has_a_counterexample_that_numbers_confirm(id, neighbour):
    assert neighbour.theorem in eg.find_entry(id).proofs
    claim = neighbour.statement()
    verdict = eg.prove(claim)
    assert verdict.outcome == "refuted", verdict.scope
    point = verdict.counterexample.instance
    if neighbour.confirm:
        assert neighbour.confirm(point)
        return
    values = {symbol: sympy.Rational(point[symbol.name]) for symbol in claim.free_symbols}
    assert all(premise.subs(values) is sympy.true for premise in claim.given)
    assert claim.statement.subs(values) is sympy.false


def test_every_entry_with_a_theorem_has_a_false_neighbour():
    tested = {each.values[1].theorem for each in NEIGHBOURS}
    assert [entry.id for entry in PROVED if tested.isdisjoint(theorems(entry))] == []


def test_theorems_suffice_or_say_what_is_left():
    assert [entry.id for entry in PROVED if not (entry.proofs_suffice or entry.left)] == []
