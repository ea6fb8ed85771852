"""SciPy's arguments, in each of their shapes."""

import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.lp.linprog import linprog
from exactgame.lp.solve import solve_lp
from tests.support import cases, verified

# The example in SciPy's manual, whose optimum is -22 at (10, -3).
MANUAL = {
    "c": [-1, 4],
    "A_ub": [[-3, 1], [1, 2]],
    "b_ub": [6, 4],
    "bounds": [(None, None), (-3, None)],
}


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize(("arguments", "expected"), cases("pitfalls", "lp"))
def test_pitfalls(arguments, expected, hints, monkeypatch):
    monkeypatch.setattr("exactgame.lp.solve.COLD_VARIABLES", 0 if hints else math.inf)
    result = linprog(**arguments)
    objective = expected["objective"] and Fraction(expected["objective"])
    for outcome in result, solve_lp(result.program, start="cold"):
        assert (outcome.status, outcome.objective) == (expected["status"], objective)
        assert verified(outcome).claim["status"] == expected["status"]


@st.composite
def programs(draw):
    def several(strategy, count):
        return draw(st.lists(strategy, min_size=count, max_size=count))

    number = st.integers(-6, 6).map(lambda k: k / 2)
    n, m, k = draw(st.integers(1, 3)), draw(st.integers(0, 3)), draw(st.integers(0, 1))
    A_ub, A_eq = ([several(number, n) for _ in range(rows)] for rows in (m, k))
    bounds = several(st.tuples(st.sampled_from([None, -3, 0]), st.sampled_from([None, 0, 3])), n)
    return several(number, n), A_ub, several(number, m), A_eq, several(number, k), bounds


@given(programs(), st.sampled_from([list, np.array, lambda a: np.array(a, np.float32)]))
def test_the_certificate_proves_the_given_program(arguments, container):
    c, A_ub, b_ub, A_eq, b_eq, bounds = arguments
    result = linprog(*map(container, arguments[:5]), bounds)
    assert verified(result).claim["status"] == result.status

    def texts(numbers):
        return [None if q is None else str(Fraction(q)) for q in numbers]

    assert result.certificate["problem"] == {
        "kind": "lp",
        "direction": "minimise",
        "objective": texts(c),
        "constant": "0",
        "rows": [
            {"columns": [j for j, a in enumerate(row) if a], "entries": texts(filter(None, row))}
            for row in A_ub + A_eq
        ],
        "row_lower": texts([None] * len(b_ub) + b_eq),
        "row_upper": texts(b_ub + b_eq),
        "lower": texts(low for low, _ in bounds),
        "upper": texts(high for _, high in bounds),
    }


@pytest.mark.parametrize(
    "change",
    [
        {"c": np.array([[-1], [4]])},
        {"c": [["-1", Fraction(4)]]},
        {"c": sympy.Matrix([-1, 4]), "A_ub": sympy.Matrix(MANUAL["A_ub"])},
        {"A_ub": [np.array([-3, 1]), (1, 2)], "b_ub": [[6], [4]]},
        {"A_ub": np.array(MANUAL["A_ub"], object)},
        {"A_ub": [[1, 2]], "b_ub": 4},
        {"A_ub": [[1, 2]], "b_ub": np.float64(4)},
        {"A_eq": [[]], "b_eq": []},
        {"A_eq": np.zeros((0, 2)), "b_eq": np.zeros(0)},
        {"bounds": np.array([[-np.inf, np.inf], [-3, np.inf]])},
        {"bounds": zip([-sympy.oo, -3], [sympy.oo, None])},
        {"bounds": (-3, None)},
        {"bounds": [(-3, math.inf)]},
        {"bounds": [[-3], [None]]},
        {"method": "highs-ds", "options": {"disp": True}, "x0": [0, 0], "integrality": [0, 0]},
    ],
)
def test_shapes(change):
    result = linprog(**MANUAL | change)
    assert (result.objective, result.x) == (-22, (10, -3))


@pytest.mark.parametrize("bounds", [None, [], [[]], np.array([])])
def test_no_bounds_given_means_not_negative(bounds):
    assert linprog([1, 1], bounds=bounds).x == (0, 0)


@pytest.mark.parametrize("kind", [float, np.float32])
def test_floats_mean_what_the_caller_says(kind):
    arguments = np.array([-1], kind), np.array([[0.1]], kind), [1]
    assert linprog(*arguments, floats="decimal").x == (10,)
    assert linprog(*arguments, floats="binary").x == (1 / Fraction(float(kind(0.1))),)
    assert linprog([1], bounds=np.array([0.1, 1], kind), floats="decimal").x == (Fraction(1, 10),)
    with pytest.raises(InputError, match=r"A_ub\[0\]\[0\]: the float .* is ambiguous"):
        linprog(*arguments)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"c": []}, "c: is empty"),
        ({"c": [[1, 2], [3, 4]]}, "c: expected a list of numbers"),
        ({"c": [1, math.nan]}, r"c\[1\]: nan"),
        ({"A_ub": [[1, 2], [3]]}, r"A_ub\[1\]: has length 1"),
        ({"A_ub": [1, 2]}, r"A_ub\[0\]: expected a list"),
        ({"A_ub": np.ones((2, 3))}, r"A_ub: has the shape \(2, 3\)"),
        ({"A_ub": np.array([[1, 0], [0, np.inf]])}, r"A_ub\[1\]\[1\]: inf"),
        ({"A_ub": np.ma.masked_equal([[1, 2], [3, 4]], 3)}, "masked"),
        ({"b_ub": None}, "b_ub: has length 0 but A_ub has 2 rows"),
        ({"b_eq": [1]}, "b_eq: has length 1 but A_eq has 0 rows"),
        ({"bounds": [(0, 1)] * 3}, "bounds: got 3 pairs"),
        ({"bounds": [(0, 1), None]}, r"bounds\[1\]: expected a list"),
        ({"bounds": (math.inf, None)}, r"bounds\[0\]: inf is no bound"),
        ({"bounds": [(0, 1), (0, math.nan)]}, r"bounds\[1\]\[1\]: nan is no bound"),
        ({"integrality": 1}, "only continuous"),
        ({"integrality": np.array([0, 1])}, "only continuous"),
        ({"method": "milp"}, "method"),
        ({"callback": print}, "callback"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(InputError, match=message):
        linprog(**MANUAL | change)


def test_crossed_bounds_are_infeasible():
    assert verified(linprog([1], bounds=(1, 0))).claim["status"] == "infeasible"


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"options": {"time_limit": 0.0}}])
def test_time_limit(limit):
    assert linprog(**MANUAL | limit).status == "undecided"


def test_a_small_program_loads_no_floating_point_solver():
    script = (
        "import sys; from exactgame.lp.linprog import linprog; linprog([1], [[-1]], [-1]);"
        "sys.exit(bool({'highspy', 'scipy', 'sympy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("layout", ["coo", "csr", "csc", "lil", "dok", "dia", "bsr"])
def test_sparse_layouts(layout, kind):
    build = getattr(pytest.importorskip("scipy.sparse"), f"{layout}_{kind}")
    assert linprog(**MANUAL | {"A_ub": build(np.array(MANUAL["A_ub"]))}).x == (10, -3)


@pytest.mark.parametrize(
    ("entries", "total"),
    [([0.1, 0.2], Fraction(3, 10)), (np.array([100, 100], np.int8), 200), ([2**62] * 2, 2**63)],
)
def test_repeated_cells_are_added_exactly(entries, total):
    A = pytest.importorskip("scipy.sparse").coo_array((entries, ([1, 1], [0, 0])), shape=(3, 1))
    assert linprog([-1], A, [0, total, 0], floats="decimal").x == (1,)
    assert A.nnz == 2


def test_duals_are_scipys_marginals():
    optimize = pytest.importorskip("scipy.optimize")
    chance = np.random.default_rng(0)
    for _ in range(5):
        c, A = chance.normal(size=8), chance.normal(size=(5, 8))
        arguments = c, A[:3], chance.random(3), A[3:], chance.random(2)
        peer = optimize.linprog(*arguments, (-1, 2))
        result = linprog(*arguments, optimize.Bounds(-1, 2), floats="binary")
        duals = [*peer.ineqlin.marginals, *peer.eqlin.marginals]
        assert list(map(float, result.duals)) == pytest.approx(duals)
        reduced = peer.lower.marginals + peer.upper.marginals
        assert list(map(float, result.reduced_costs)) == pytest.approx(reduced)


def test_success_and_fun_are_as_in_scipy():
    results = [
        linprog([1], [[-1]], [-2]),
        linprog([1], [[1]], [-1]),
        linprog([-1]),
        linprog([1], time_limit=0),
    ]
    assert [(r.success, r.fun) for r in results] == [(True, 2), *[(False, None)] * 3]
