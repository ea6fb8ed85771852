"""Floats and decimals read in bulk are what `Fraction` makes of them one by one."""

import math
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from exactgame import Game, InputError, Matrix

SHAPE = 9, 13
EXTREMES = [5e-324, -2.5e-310, 2.2250738585072014e-308, 1.7976931348623157e308, -1e300, 1e22, -0.0]
DRAWS = {
    "uniform": lambda r: r.random(SHAPE),
    "normal": lambda r: r.normal(size=SHAPE),
    "wide": lambda r: np.ldexp(r.normal(size=SHAPE), r.integers(-90, 90, SHAPE)),
    "any exponent": lambda r: np.ldexp(r.uniform(-1, 1, SHAPE), r.integers(-1080, 1024, SHAPE)),
    "huge": lambda r: np.ldexp(r.uniform(-1, 1, SHAPE), r.integers(-9, 1024, SHAPE)),
    "extremes": lambda r: r.choice([*r.choice(EXTREMES, 2), 0.5], SHAPE),
    "edge of a word": lambda r: r.choice([0.5, -1, 1], SHAPE) * r.choice([1, 2.0**60], SHAPE) * 2,
    "past a word": lambda r: r.choice([0.5, -(2.0 ** r.integers(60, 64))], SHAPE),
    "rounded": lambda r: np.round(r.normal(size=SHAPE) * 10.0 ** r.integers(4), r.integers(18)),
    "rounded at first": lambda r: np.vstack([np.round(r.random((8, 13)), 1), r.random(13)]),
    "eighths": lambda r: r.integers(-99, 99, SHAPE) / 8,
    "fifths": lambda r: r.integers(-9, 9, SHAPE) / 5,
    "zeros": lambda r: -np.zeros(SHAPE),
}


def assert_holds(matrix, expected):
    assert [list(row) for row in matrix] == expected
    assert matrix.scale == math.lcm(*(x.denominator for row in expected for x in row))
    assert matrix.to_json() == [list(map(str, row)) for row in expected]
    assert [list(row) for row in -matrix.transposed()] == [[-x for x in c] for c in zip(*expected)]
    assert matrix == Matrix.of(expected)
    assert hash(matrix) == hash(Matrix.of(expected))


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16])
@pytest.mark.parametrize("name", DRAWS)
def test_each_reading(name, dtype):
    for seed in range(4 if dtype is np.float64 else 1):
        with np.errstate(all="ignore"):
            array = np.nan_to_num(DRAWS[name](np.random.default_rng(seed)).astype(dtype))
        binary = [[Fraction(float(x)) for x in row] for row in array]
        decimal = [[Fraction(str(x)) for x in row] for row in array]
        forms = [array, np.asfortranarray(array), pd.DataFrame(array), list(map(list, array))]
        data = array.tolist() if seed == 3 and name == "normal" else forms[seed]
        with np.errstate(all="raise"):
            assert_holds(Matrix.of(data, floats="binary"), binary)
            assert_holds(Matrix.of(data, floats="decimal"), decimal)
            if binary == decimal:
                assert_holds(Matrix.of(data), binary)
            else:
                with pytest.raises(InputError, match="ambiguous"):
                    Matrix.of(data)


@pytest.mark.parametrize("floats", ["binary", "decimal", None])
@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_a_bad_cell_is_named(bad, floats):
    array = np.full(SHAPE, 0.5)
    array[7, 11] = bad
    for data in (array, array.tolist(), array.astype(np.float32), pd.DataFrame(array)):
        with pytest.raises(InputError, match=r"A\[7\]\[11\].*not a finite number"):
            Game(data, floats=floats)


@pytest.mark.parametrize("other", [3, 2**53 + 1, -(10**400), Fraction(1, 3), "0.1"])
def test_other_entries_among_floats_are_not_rounded(other):
    rows = DRAWS["normal"](np.random.default_rng(0)).tolist()
    rows[5][5] = other
    assert_holds(Matrix.of(rows, floats="binary"), [list(map(Fraction, row)) for row in rows])


def test_a_truth_value_among_floats_is_refused():
    rows = np.full(SHAPE, 0.5).tolist()
    rows[2][3] = True
    with pytest.raises(InputError, match=r"A\[2\]\[3\]"):
        Matrix.of(rows)


@pytest.mark.parametrize("name", ["uniform", "normal"])
def test_the_array_is_copied(name):
    array = DRAWS[name](np.random.default_rng(0))
    matrix, first = Matrix.of(array, floats="binary"), Fraction(array[0, 0])
    array[0, 0] = 7
    assert matrix[0][0] == first


def test_numerals_of_any_shape():
    draw = random.Random(0)
    for _ in range(3000):
        text = "".join(draw.choices("0011259..eE+-,_", k=draw.randint(0, 5)))
        rows = [["0.5", text, "-12e-1"]]
        try:
            expected = Fraction(text.replace("_", "?"))
        except ValueError:
            with pytest.raises(InputError, match=r"A\[0\]\[1\]"):
                Matrix.of(rows)
        else:
            assert Matrix.of(rows) == Matrix.of([[Fraction(1, 2), expected, Fraction(-6, 5)]])
