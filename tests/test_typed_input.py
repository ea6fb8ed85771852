"""Each column of a pandas object is read in its own type, and sparse matrices like dense ones."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.numbers import sequence, vector

TENTHS = Fraction(1, 10), Fraction(7, 10)
LONG = 2**53 + 1
narrow = pytest.mark.parametrize("dtype", ["float16", "float32", "Float32", "Sparse[float32]"])


@narrow
def test_narrow_floats_keep_their_decimals(dtype):
    column = pd.Series([0.1, 0.7], dtype=dtype)
    assert vector(column, "v", floats="decimal") == TENTHS
    for other in (column, [0.5, 0.3], [LONG, 1], pd.array([LONG, 1], "Int64")):
        frame = pd.DataFrame({"a": column, "b": other})
        assert Matrix.of(frame, floats="decimal").transposed()[0] == TENTHS
        assert (
            tuple(vector(row, "v", floats="decimal")[0] for row in sequence(frame, "A")) == TENTHS
        )


def test_an_index_and_categories_of_narrow_floats():
    tenths = np.float32([0.1, 0.7])
    for values in (pd.Index(tenths), pd.Series(tenths).astype("category")):
        assert vector(values, "v", floats="decimal") == TENTHS


@pytest.mark.parametrize("dtype", ["int64", "uint64", "Int64"])
def test_long_integers_beside_floats(dtype):
    frame = pd.DataFrame({"a": pd.Series([LONG], dtype=dtype), "b": [0.5]})
    assert Matrix.of(frame)[0] == (LONG, Fraction(1, 2))


@pytest.mark.parametrize("dtype", ["Int64", "Float32", "float64"])
def test_a_missing_entry_is_named(dtype):
    with pytest.raises(InputError, match=r"A\[1\]\[0\]"):
        Matrix.of(pd.DataFrame({"a": pd.Series([1, None], dtype=dtype)}))


@pytest.mark.parametrize(
    "kind", [sparse.csr_matrix, sparse.csr_array, sparse.coo_matrix, sparse.dok_matrix]
)
def test_sparse_matrices(kind):
    rows = [[1, 0], [0, 3]]
    given = kind(np.array(rows))
    assert Matrix.of(given) == Matrix.of(rows)
    for form in (given, given.todense()):
        assert [list(vector(row, "row")) for row in sequence(form, "A")] == rows


def test_a_huge_sparse_matrix_is_refused_before_it_is_filled():
    for read in (Matrix.of, sequence):
        with pytest.raises(InputError, match="limit"):
            read(sparse.coo_matrix((10**6, 10**6)), "A")
