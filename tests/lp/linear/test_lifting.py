"""A square system and its transpose, with sides of any length."""

from random import Random

import numpy as np
import pytest

from exactgame.lp.linear import lifting
from exactgame.lp.linear.words import integers, product


@pytest.mark.parametrize("entry_bits", [3, 53, 90])
@pytest.mark.parametrize(("right_bits", "left_bits"), [(1, 1), (0, 60), (300, 0), (70, 200)])
def test_lifting_solves_both_systems(entry_bits, right_bits, left_bits, monkeypatch):
    monkeypatch.setattr(lifting, "_solve_with_flint", lambda *_: None)
    random = Random(entry_bits)

    def line(bits):
        return [random.randint(1 - 2**bits, 2**bits - 1) for _ in range(41)]

    rows, right, left = [line(entry_bits) for _ in range(41)], line(right_bits), line(left_bits)
    x, y, d = lifting.solve_sides(integers(rows), right, left)
    matrix = np.array(rows, object)
    assert d > 0
    assert list(matrix @ np.array(x, object)) == [d * b for b in right]
    assert list(np.array(y, object) @ matrix) == [d * c for c in left]
    assert product(integers(rows), x) == [d * b for b in right]
