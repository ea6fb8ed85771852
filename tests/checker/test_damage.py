"""Whatever is done to a certificate, the checker accepts it or raises `Rejected`."""

import contextlib
import json
import random
from fractions import Fraction

import pytest

from proofs_checks import KINDS, Rejected, verify
from tests.checker.samples import SAMPLES

JUNK = [
    *(None, True, False, 0, 1, -1, 10**30, 1.0, float("nan")),
    *("", "0", "1", "-1", "1/2", "1/0", "9" * 30, "row"),
    *([], [[]], [None], [0], ["1"], [["1"]], {}, {"kind": "bundle"}),
]
# Each node gets a few of these, which keeps the test quick.
JUNK_PER_NODE = 3

each_sample = pytest.mark.parametrize("name", SAMPLES)


def sample(name):
    """After a trip through JSON no two places share a node."""
    return json.loads(json.dumps(SAMPLES[name]()))


def places(node):
    """Every (container, key) below the node."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


@contextlib.contextmanager
def restored(container):
    original = container.copy()
    yield
    container.clear()
    (container.update if isinstance(container, dict) else container.extend)(original)


def others(leaf):
    """Other values, of the same type where there is one."""
    if isinstance(leaf, bool):
        return [not leaf, int(leaf)]
    if isinstance(leaf, int):
        return [leaf + 1, leaf - 1, float(leaf)]
    if leaf is None:
        return ["0", "1", []]
    if leaf[0].isalpha():
        return {"row", "column", "optimal", "infeasible", "unbounded"} - {leaf}
    return [str(Fraction(leaf) + step) for step in (1, -1, Fraction(1, 10**20))]


def test_every_kind_has_a_sample():
    assert {verify(sample(name)).kind for name in SAMPLES} == {*KINDS, "bundle"}


@each_sample
def test_damage_raises_nothing_but_rejected(name):
    certificate, rng = sample(name), random.Random(name)
    for container, key in list(places(certificate)):
        for junk in [*rng.sample(JUNK, JUNK_PER_NODE), [container[key]]]:
            with restored(container), contextlib.suppress(Rejected):
                container[key] = junk
                verify(certificate)
        with restored(container), contextlib.suppress(Rejected):
            del container[key]
            verify(certificate)
    assert certificate == sample(name)


@each_sample
def test_every_leaf_of_a_claim_is_tied_down(name):
    certificate = sample(name)
    for container, key in list(places(certificate["claim"])):
        if not isinstance(container[key], dict | list):
            for other in others(container[key]):
                with restored(container), pytest.raises(Rejected):
                    container[key] = other
                    verify(certificate)


@each_sample
def test_every_list_of_a_claim_is_tied_down(name):
    certificate = sample(name)
    for container, key in list(places(certificate["claim"])):
        if isinstance(listed := container[key], list):
            changed = [listed[:k] + listed[k + 1 :] for k in range(len(listed))]
            if key != "statements" and name != "invariant":  # these may say a true thing twice
                changed += [[*listed, item] for item in listed]
            for other in changed:
                with restored(container), pytest.raises(Rejected):
                    container[key] = other
                    verify(certificate)


@each_sample
def test_an_unknown_key_is_rejected_anywhere(name):
    certificate = sample(name)
    for container, key in list(places([certificate])):
        if isinstance(node := container[key], dict):
            with restored(node), pytest.raises(Rejected, match="exactly the keys"):
                node["remark"] = "1"
                verify(certificate)
