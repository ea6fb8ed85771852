"""A square system and its transpose, with sides of any length."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from exactgame.lp.basis import Basis
from exactgame.lp.linear import lifted_block, lifting
from exactgame.lp.linear.reconstruction import convergent_denominator
from exactgame.lp.linear.words import integers, product, product_is_nonnegative, wrapped
from exactgame.lp.program import Program
from exactgame.lp.simplex import revised
from exactgame.lp.solve import solve_lp
from proofs_checks import verify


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


@pytest.mark.parametrize("bits", [60, 64, 65, 100, 390, 600])
def test_doubles_count_as_the_integers_that_they_are(bits):
    random = Random(bits)
    edges = [0, -1, 2**63, -(2**63), 2**64, 3 * 2**63]
    rows = [
        [random.randint(-(2**53), 2**53) << random.randint(0, bits - 53) for _ in edges]
        for _ in range(5)
    ] + [edges]
    doubles, vector = np.array(rows, float), [random.randint(-(9**99), 9**99) for _ in edges]
    assert product(doubles, vector) == list(np.array(rows, object) @ np.array(vector, object))
    assert wrapped(doubles).tolist() == [[(x + 2**63) % 2**64 - 2**63 for x in r] for r in rows]


@pytest.mark.parametrize("entry", [1, 2**53 - 1, 2**80 - 1])
@pytest.mark.parametrize("miss", [-1, 0, 1])
def test_the_last_digit_of_a_long_vector_decides_a_sign(entry, miss):
    # Cut to their leading digits, the parts add up to less than the whole.
    parts = [2**3000 - 1 - k for k in range(20)]
    matrix = integers([[-entry] * 20 + [entry], [1] * 21])
    assert product_is_nonnegative(matrix, [*parts, sum(parts) + miss]) == (miss >= 0)
    assert product_is_nonnegative(-matrix[:1], [*parts, sum(parts) + miss]) == (miss <= 0)


@pytest.mark.parametrize("bits", [5, 200, 700, 3000])
def test_a_fraction_is_found_from_its_digits(bits):
    random = Random(bits)
    for _ in range(30):
        x = Fraction(random.getrandbits(random.randint(1, bits + 9)), random.getrandbits(bits) + 1)
        digits = int(x * 2 ** (2 * bits + 100)) + random.randint(-99, 99)
        assert convergent_denominator(digits, 2 * bits + 100, 256) == x.denominator


@pytest.mark.parametrize("lift", [lifting.lift_sides, lambda _, b, c: (b, c, 1), lambda *_: None])
@pytest.mark.parametrize("status", ["optimal", "infeasible", "unbounded"])
def test_exact_pivots_on_a_lifted_block(status, lift, monkeypatch):
    """A wrong or a failed lifting leaves the work to the factors."""
    lifts = []
    monkeypatch.setattr(lifted_block, "lift_sides", lambda *a: lifts.append(a) or lift(*a))
    monkeypatch.setattr(revised, "is_worth_lifting", lambda factors, _: bool(factors.rows))
    A = np.random.default_rng(0).integers(1, 99, (8, 8))
    b = [7**k % 5 + 9 for k in range(8)]
    lower = {"optimal": [None] * 8, "infeasible": [1] * 7 + [10**4], "unbounded": b}[status]
    upper = {"optimal": b, "infeasible": [1] * 7 + [None], "unbounded": [None] * 8}[status]
    rows = [dict(enumerate(row)) for row in A.tolist()]
    program = Program([-1] * 8, rows, lower, upper, [0] * 8, [None] * 8)
    outcome = solve_lp(program, start=Basis(tuple(range(8))))
    assert verify(outcome.certificate).claim["status"] == status
    assert lifts
