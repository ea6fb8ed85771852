"""The parts of a bundle are numbered from 1."""

import pytest

from exactgame.certificates import bundle
from proofs_checks import Rejected, TooCostly, load, verify
from tests.checker.paths import STORED


def parts():
    return [load(STORED / "lp.json"), load(STORED / "minimax.json")]


def test_each_statement_has_its_number():
    first, second = map(verify, parts())
    assert verify(bundle(parts())).statement == f"Part 1: {first}\nPart 2: {second}"


def test_a_rejection_names_its_part():
    true, false = parts()
    false["claim"]["value"] = "1000"
    with pytest.raises(Rejected, match=r"^part 2: the row strategy earns less"):
        verify(bundle([true, false]))


def test_a_part_that_costs_too_much_leaves_the_bundle_undecided(monkeypatch):
    def stopped(*_):
        raise TooCostly("out of time")

    monkeypatch.setattr("proofs_checks.lp.check", stopped)
    with pytest.raises(TooCostly):
        verify(bundle(parts()))
