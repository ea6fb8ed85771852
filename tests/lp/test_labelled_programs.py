"""Labelled and typed arguments state the same program as the plain lists do."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import exactgame as eg
import proofs_checks
from exactgame.errors import InputError
from exactgame.lp.linprog import array_program

# Minimise -3 x - 2 y with 2 x + y <= 10, x + 3 y <= 15 and x <= 2. So x = 2 and y = 13/3.
C = pd.Series({"x": -3, "y": -2})
A = pd.DataFrame([[2, 1], [1, 3]], ["wood", "labour"], ["x", "y"])
B = pd.Series({"wood": 10, "labour": 15})
BOUNDS = pd.DataFrame({"lower": [0, 0], "upper": [2, np.inf]}, ["x", "y"])
GIVEN = {"c": C, "A_ub": A, "b_ub": B, "bounds": BOUNDS}
BEST = {"x": 2, "y": Fraction(13, 3)}


@pytest.mark.parametrize(
    "change",
    [
        {"c": C[::-1]},
        {"c": {"y": -2, "x": -3}},
        {"c": C[::-1].to_frame()},
        {"c": C[::-1].to_frame().T},
        {"c": [-3, -2]},
        {"c": pd.Series([-3, -2])},
        {"A_ub": A.iloc[::-1, ::-1]},
        {"A_ub": A.to_numpy()},
        {"A_ub": sparse.csr_matrix(A.to_numpy())},
        {"A_ub": [{"y": 1, "x": 2}, A.loc["labour"][::-1]]},
        {"b_ub": B[::-1]},
        {"b_ub": B[::-1].to_frame()},
        {"b_ub": {"labour": 15, "wood": 10}},
        {"b_ub": [10, 15]},
        {"bounds": BOUNDS.iloc[::-1, ::-1]},
        {"bounds": BOUNDS[::-1].T},
        {"bounds": {"x": (0, 2)}},
        {"bounds": {"x": {"max": 2, "min": 0}}},
        {"bounds": pd.Series({"y": (0, None), "x": (0, 2)})},
    ],
)
def test_labels_are_matched(change):
    result = eg.linprog(**GIVEN | change)
    assert dict(zip(result.program.column_names, result.x)) == BEST
    duals = dict(zip(result.program.row_names, result.duals))
    assert duals == {"wood": 0, "labour": Fraction(-2, 3)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"c": C.rename({"y": "z"})}, "A_ub: .*'z'.* do not include 'y'"),
        ({"c": C.rename({"y": "x"})}, "c: 'x' names 2"),
        ({"c": [1, 2, 3]}, "c: has length 3"),
        ({"A_ub": A[["x"]]}, "A_ub: has no entry for 'y'"),
        ({"A_ub": A.to_dict()}, "rows or columns"),
        ({"A_eq": [{"z": 1}], "b_eq": [1]}, r"A_eq\[0\]: .*'z'"),
        ({"b_ub": B.rename({"wood": "oak"})}, "b_ub: .*'oak'"),
        ({"b_ub": {"wood": 1}}, "b_ub: has no entry for 'labour'"),
        ({"A_ub": [[1, 1]]}, "b_ub: has length 2"),
        ({"bounds": {"z": (0, 1)}}, "bounds: .*'z'"),
        ({"bounds": pd.Series({"x": 0, "y": 5})}, r"bounds\['x'\]: expected a list"),
        ({"bounds": (BOUNDS["lower"], BOUNDS["upper"])}, "use 'lower' and 'upper'"),
        ({"bounds": [(0, pd.NA), (0, 1)]}, r"bounds\[0\]\[1\]"),
    ],
)
def test_labels_that_differ_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        eg.linprog(**GIVEN | change)


def test_numbers_as_labels():
    frame, sides = pd.DataFrame([[2, 1], [1, 3]]), pd.Series([10, 15])
    for rows, limits in (
        (frame, sides[::-1]),
        (frame[::-1], sides),
        (frame, {1: 15, 0: 10}),
        (frame.set_axis([7, 7]), sides.set_axis([7, 7])),
    ):
        assert eg.linprog({1: -2, 0: -3}, rows, limits, bounds={0: (0, 2)}).x == (2, BEST["y"])


def test_results_and_exports_show_the_names(tmp_path):
    result = eg.linprog(**GIVEN)
    assert repr(result) == "<optimal: objective -44/3 at (x = 2, y = 13/3)>"
    assert "y = " in result._repr_html_() and "labour" in eg.to_latex(result.program)
    assert "wood = " in repr(eg.linprog(C, A, -B))
    assert "bounds of y cross" in repr(eg.linprog(C, bounds={"y": (1, 0)}))
    assert "along (x = 0, y = 1)" in repr(eg.linprog(C, bounds=BOUNDS))
    eg.write_lp(result.program, tmp_path / "plan.lp")
    assert eg.read_lp(tmp_path / "plan.lp").row_names == ("wood", "labour")


def test_a_program_matches_labels():
    rows = {"wood": {"y": 1, "x": 2}, "labour": A.loc["labour"][::-1]}
    parts = C, rows, [None, None], B[::-1], [0, 0], {"y": None, "x": 2}
    for names in (None, ["y", "x"]):
        program = eg.Program(*parts, column_names=names)
        assert dict(zip(program.column_names, eg.solve_lp(program).x)) == BEST
        assert program.row_names == ("wood", "labour")
    with pytest.raises(InputError, match=r"objective: .*'y'"):
        eg.Program(*parts, column_names=["x", "z"])
    shuffled = eg.Program(pd.Series([5, 7], [1, 0]), [{0: 1}], [0], [1], [0, 0], [1, 1])
    assert [shuffled.objective[j] for j in shuffled.rows[0]] == [7]


@pytest.mark.parametrize("number", [np.int64, lambda n: Fraction(np.int64(n))])
def test_a_program_takes_numpy_integers(number):
    big = number(2**62)
    program = eg.Program([big], [{np.int64(0): number(1)}], [big], [None], np.zeros(1, int), [None])
    result = eg.solve_lp(program)
    assert result.objective == 2**124
    assert proofs_checks.verify(result.certificate).claim["status"] == "optimal"


@pytest.mark.parametrize("narrow", ["float32", "Float32"])
@pytest.mark.parametrize("truth", ["bool", "boolean"])
def test_columns_keep_their_types(narrow, truth):
    tenth = pd.Series([0.1], dtype=narrow)
    frame = pd.DataFrame({"a": tenth, "b": [2**53 + 1], "c": pd.Series([True], dtype=truth)})
    program = array_program([1, 1, 1], frame, tenth, floats="decimal")
    assert program.rows == ({0: Fraction(1, 10), 1: 2**53 + 1, 2: 1},)
    assert program.row_upper == (Fraction(1, 10),)
    bounds = pd.DataFrame({"lower": tenth, "upper": [7]})
    assert eg.linprog(tenth, bounds=bounds, floats="decimal").objective == Fraction(1, 100)
