import pickle
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from math import lcm

import flint
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactgame as eg
from exactgame import limits
from exactgame.errors import InputError
from exactgame.matrices import Matrix
from tests.games.strategies import tables

WHOLE = [[1, -2, 0], [4, 5, 6]]
ENTRIES = (
    st.integers() | st.fractions() | st.sampled_from([Fraction(1, 3**200), Fraction(2, 7**99)])
)


def entries(matrix):
    return [list(row) for row in matrix]


@given(tables(ENTRIES))
def test_every_view_gives_the_entries(rows):
    M = Matrix.of(rows)
    assert (len(M), M.shape) == (len(rows), (len(rows), len(rows[0])))
    assert entries(M) == rows
    assert M[-1] == tuple(rows[-1])
    assert M.scale == lcm(*(x.denominator for row in rows for x in row))
    assert M.integers == tuple(tuple(x * M.scale for x in row) for row in rows)
    assert M.to_json() == [[str(x) for x in row] for row in rows]
    assert M.transposed() == Matrix.of(list(zip(*rows)))
    assert entries(-M) == [[-x for x in row] for row in rows]
    unreduced = [[f"{6 * x.numerator}/{6 * x.denominator}" for x in row] for row in rows]
    for same in (Matrix.of(unreduced), pickle.loads(pickle.dumps(M))):
        assert (same, hash(same)) == (M, hash(M))
    assert Matrix.of([[x + 1 for x in row] for row in rows]) != M


@pytest.mark.parametrize(
    "data",
    [
        tuple(map(tuple, WHOLE)),
        [["1", " -2", "0/5"], [4.0, Decimal("5.0"), np.int8(6)]],
        [np.array(row) for row in WHOLE],
        *(
            np.array(WHOLE, dtype)
            for dtype in ("i1", ">i4", "i8", "f2", "f4", "f8", "g", "O", "U2")
        ),
        np.asfortranarray(WHOLE),
        np.ma.array(WHOLE),
        sympy.Matrix(WHOLE),
        flint.fmpz_mat(WHOLE),
        flint.fmpq_mat(WHOLE),
    ],
)
def test_every_kind_of_input_gives_the_same_matrix(data):
    M, plain = Matrix.of(data), Matrix.of(WHOLE)
    assert (M, hash(M), -M.transposed()) == (plain, hash(plain), (-plain).transposed())
    assert {type(x) for row in M.integers for x in row} == {int}
    assert {type(x.numerator) for row in M for x in row} == {int}
    assert pickle.loads(pickle.dumps(M)) == plain


@pytest.mark.parametrize("data", [[[1, 2]], np.array([[1, 2]])])
def test_later_changes_to_the_input_do_not_show(data):
    M = Matrix.of(data)
    data[0][0] = 9
    assert M.integers == ((1, 2),)
    with pytest.raises(AttributeError):
        M.shape = (2, 1)


@pytest.mark.parametrize(("entry", "dtype"), [(-(2**63), np.int64), (2**64 - 1, np.uint64)])
def test_extreme_array_entries_do_not_wrap(entry, dtype):
    assert (-Matrix.of(np.array([[entry]], dtype))).integers == ((-entry,),)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_floats_in_arrays_are_read_as_asked(dtype):
    array = np.array([[0.5, 0.1]], dtype)
    assert Matrix.of(array, floats="decimal")[0] == (Fraction(1, 2), Fraction(1, 10))
    assert Matrix.of(array, floats="binary")[0][1] == Fraction(float(dtype(0.1)))


def test_a_float_is_not_confused_with_an_equal_fraction():
    M = Matrix.of([[Fraction(0.1), 0.1]], floats="decimal")
    assert M[0] == (Fraction(0.1), Fraction(1, 10))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "U: the matrix is empty"),
        ([[], []], "U: the matrix is empty"),
        (np.zeros((0, 2)), "U: the matrix is empty"),
        ([[1, 2], [3]], r"U\[1\]: has 1 entries but U\[0\] has 2"),
        ([1, 2], r"U\[0\]: expected a list"),
        (["12", "34"], r"U\[0\]: expected a list"),
        ([[1, 2], {3, 4}], r"U\[1\]: expected a list"),
        (None, "U: expected a list"),
        (np.zeros(3), "U: expected rows and columns"),
        ([[1, [2]]], r"U\[0\]\[1\]"),
        ([[1, True]], r"U\[0\]\[1\]"),
        ([["1", "1"], ["1", "1/0"]], r"U\[1\]\[1\].*zero denominator"),
        ([[1], [0.1]], r"U\[1\]\[0\].*ambiguous"),
        (np.array([[1, 1e23]]), r"U\[0\]\[1\].*ambiguous"),
        (np.array([[1, np.nan]]), r"U\[0\]\[1\].*not a finite"),
        (np.array([[1], [-np.inf]], np.float32), r"U\[1\]\[0\].*not a finite"),
        (np.array([[1j]]), r"U\[0\]\[0\]"),
        (np.array([[1]], "m8[ns]"), "U: expected numbers"),
        (np.ma.array([[1, 2]], mask=[[0, 1]]), r"U\[0\]\[1\]"),
        (sympy.Matrix([[1, sympy.sqrt(2)]]), r"U\[0\]\[1\]"),
        ([[0] * 10_000] * (limits.CELLS // 10_000 + 1), "beyond the limit"),
        (np.broadcast_to(0, (10**6, 10**6)), "beyond the limit"),
    ],
)
def test_bad_input_names_the_place(data, message):
    with pytest.raises(InputError, match=message):
        Matrix.of(data, "U")


def test_unrelated_denominators_take_little_memory():
    rows = [[f"1/{10**6 + 60 * r + c}" for c in range(60)] for r in range(60)]
    tracemalloc.start()
    M = -Matrix.of(rows).transposed()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert M[1][0] == Fraction(-1, 10**6 + 1)
    assert peak < 3600 * 1000  # over a common denominator, each cell would take 5,000 bytes


def test_a_common_denominator_too_long_for_memory_is_refused(monkeypatch):
    matrix = Matrix.of([[Fraction(1, 2**300), Fraction(1, 3**300)]])
    bits = (6**300).bit_length()
    monkeypatch.setattr(limits, "SCALED_BITS", 2 * bits)
    assert matrix.integers == ((3**300, 2**300),)
    monkeypatch.setattr(limits, "SCALED_BITS", 2 * bits - 1)
    with pytest.raises(InputError, match=r"too long.*fewer different denominators"):
        _ = matrix.integers


def test_a_matrix_keeps_the_labels_of_a_frame():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame([[1, 0], [0, 1]], ["umbrella", "hat"], ["rain", "sun"])
    matrix = Matrix.of(frame)
    assert matrix.labels == (-matrix).labels == (("umbrella", "hat"), ("rain", "sun"))
    assert matrix.transposed().labels == (("rain", "sun"), ("umbrella", "hat"))
    assert pickle.loads(pickle.dumps(matrix)).labels == matrix.labels
    assert matrix == Matrix.of([[1, 0], [0, 1]])
    # Rain is certain, though the set lists it second.
    certain = eg.CredalSet([[0, 1]], labels=["sun", "rain"])
    assert eg.maximin(matrix, certain).strategy == (1, 0)
    assert Matrix.of([{"a": 1, "b": 2}, {"b": 4, "a": 3}]).labels == (None, ("a", "b"))
    assert Matrix.of(pd.concat([frame, frame])).labels == (None, ("rain", "sun"))
