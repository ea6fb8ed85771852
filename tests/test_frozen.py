import copy
import json
import operator
import pickle
from fractions import Fraction

import pytest

from exactgame.frozen import FrozenDict
from exactgame.records import render, sketch

CHANGES = [
    lambda mapping: operator.setitem(mapping, "a", 2),
    lambda mapping: operator.delitem(mapping, "a"),
    lambda mapping: operator.ior(mapping, {"b": 2}),
    lambda mapping: mapping.clear(),
    lambda mapping: mapping.pop("a"),
    lambda mapping: mapping.popitem(),
    lambda mapping: mapping.setdefault("b", 2),
    lambda mapping: mapping.update(b=2),
]


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_is_refused(change):
    mapping = FrozenDict(a=1)
    with pytest.raises(TypeError, match="read-only"):
        change(mapping)
    assert mapping == {"a": 1}


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_copies_stay_frozen(clone):
    cloned = clone(FrozenDict(a=1))
    assert (type(cloned), cloned) == (FrozenDict, {"a": 1})


def test_it_serves_as_a_dict():
    assert hash(FrozenDict(a=1, b=2)) == hash(FrozenDict(b=2, a=1))
    assert json.dumps(FrozenDict(a=1)) == '{"a": 1}'
    assert {**FrozenDict(a=1)} == {"a": 1}
    assert render(FrozenDict(a=Fraction(1, 2))) == sketch({"a": Fraction(1, 2)}) == "{'a': 1/2}"
