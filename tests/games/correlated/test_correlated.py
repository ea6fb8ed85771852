"""Correlated equilibria against the literature, the definition and SciPy."""

import pickle
import random
import subprocess
import sys
from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest
import sympy
from scipy.optimize import linprog

import exactgame as eg
from exactgame import limits
from proofs_checks import verify

MOVES = ["Yield", "Dare"]
# Aumann, "Subjectivity and correlation in randomized strategies"
CHICKEN = eg.Game([[6, 2], [7, 0]], symmetric=True, row_labels=MOVES)
# Moulin and Vial, "Strategically zero-sum games"
MOULIN_VIAL = eg.Game([[3, 1, 4], [1, 5, 0], [1, 0, 2]], [[3, 1, 1], [4, 2, 0], [1, 0, 5]])
WIDE = eg.Game([[1, 0, 2], [0, 3, 1]], row_labels=["Up", "Down"], column_labels=["L", "M", "R"])
JOINT = [[0, F(1, 4), 0], [F(3, 4), 0, 0]]
check = eg.check_correlated_equilibrium


def test_chicken():
    assert check(CHICKEN, [["1/3", "1/3"], ["1/3", 0]])
    best = eg.correlated_equilibrium(CHICKEN)
    assert list(best.distribution) == [(F(1, 2), F(1, 4)), (F(1, 4), 0)]
    assert (best.value, best.row_payoff, best.column_payoff) == (F(21, 2), F(21, 4), F(21, 4))
    assert best.distribution.labels == (tuple(MOVES), tuple(MOVES))
    assert eg.correlated_equilibrium(CHICKEN, "row").value == 7
    assert eg.correlated_equilibrium(CHICKEN, minimize="column").value == 2
    assert eg.correlated_equilibrium(CHICKEN, {("Dare", "Dare"): 1}).value == F(1, 5)


def test_commitment_improves_on_the_only_correlated_equilibrium():
    diagonal = {(k, k): "1/3" for k in range(3)}
    assert eg.correlated_polytope(MOULIN_VIAL).vertices == ((1, *[0] * 8),)
    assert check(MOULIN_VIAL, diagonal, coarse=True) and not check(MOULIN_VIAL, diagonal)
    assert eg.correlated_equilibrium(MOULIN_VIAL).value == 6
    assert eg.correlated_equilibrium(MOULIN_VIAL, coarse=True).value >= F(20, 3)


@pytest.mark.parametrize("coarse", [False, True])
def test_a_coordination_game_has_five_vertices(coarse):
    """Nau, Gomez Canovas and Hansen, "On the geometry of Nash and correlated equilibria"."""
    polytope = eg.correlated_polytope(eg.Game([[3, 0], [0, 2]], [[2, 0], [0, 3]]), coarse)
    shares = [(1, 0, 0, 0), (0, 0, 0, 1), (6, 9, 4, 6), (2, 3, 0, 2), (3, 0, 2, 3)]
    assert set(polytope.vertices) == {tuple(F(x, sum(v)) for x in v) for v in shares}
    assert polytope.labels == ("(r1, c1)", "(r1, c2)", "(r2, c1)", "(r2, c2)")


def drawn(seed, largest):
    rng = random.Random(seed)
    m, n, most = rng.randint(1, largest), rng.randint(1, largest), rng.choice([1, 9])
    return [
        np.array([[F(rng.randint(-most, most), below) for _ in range(n)] for _ in range(m)])
        for below in (2, 3, 5)
    ]


def gains(A, B, coarse, every_swap=False):
    """For each player, the gain at each profile from each map of told to played strategies."""

    def maps(k):
        if coarse:
            return [[b] * k for b in range(k)]
        if every_swap:
            return list(map(list, product(range(k), repeat=k)))
        return [[b if c == a else c for c in range(k)] for a in range(k) for b in range(k)]

    return [A[f] - A for f in maps(len(A))], [B[:, f] - B for f in maps(len(B.T))]


@pytest.mark.parametrize("coarse", [False, True])
def test_optima_agree_with_scipy(coarse):
    for seed in range(30):
        A, B, C = drawn(seed, 7)
        objective, table = [("welfare", A + B), ("row", A), ("column", B), (C, C)][seed % 4]
        sense, sign = [("maximize", -1), ("minimize", 1)][seed // 4 % 2]
        found = eg.correlated_equilibrium(eg.Game(A, B), coarse=coarse, **{sense: objective})
        rows = np.array([g.ravel() for own in gains(A, B, coarse) for g in own], float)
        peer = linprog(sign * table.ravel(), rows, np.zeros(len(rows)), [[1] * A.size], [1])
        assert float(found.value) == pytest.approx(sign * peer.fun, abs=1e-8)
        assert F(verify(found.certificate).claim["value"]) == found.value


@pytest.mark.parametrize("coarse", [False, True])
def test_regrets_are_the_largest_gains(coarse):
    for seed in range(40):
        A, B, C = drawn(seed, 3)
        x = abs(C) + (not C.any())
        x /= x.sum()
        found = check(eg.Game(A, B), x, coarse)
        regrets = [max((g * x).sum() for g in own) for own in gains(A, B, coarse, True)]
        assert [found.row_regret, found.column_regret] == regrets
        assert verify(found.certificate).claim["equilibrium"] == found.holds == (max(regrets) <= 0)
        assert found or found.deviation.gain == max(regrets)


@pytest.mark.parametrize("coarse", [False, True])
def test_the_best_vertex_is_the_optimum(coarse):
    for seed in range(12):
        A, B, C = drawn(seed, 3)
        game = eg.Game(A, B)
        vertices = eg.correlated_polytope(game, coarse).vertices
        assert all(check(game, vertex, coarse) for vertex in vertices[:5])
        best = max(C.ravel().dot(vertex) for vertex in vertices)
        assert eg.correlated_equilibrium(game, C, coarse).value == best


def test_joint_play_has_the_regrets_of_the_state():
    history = eg.History([(0, 1), (1, 2), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0)])
    state = eg.state_at(MOULIN_VIAL, history, 7)
    swap, fixed = check(MOULIN_VIAL, state), check(MOULIN_VIAL, state.joint, coarse=True)
    assert swap.row_regret * 7 == state.row_swap_regret
    assert fixed.column_regret * 7 == state.column_regret
    with pytest.raises(eg.InputError, match="no round"):
        check(MOULIN_VIAL, eg.state_at(MOULIN_VIAL, history, 0))


@pytest.mark.parametrize(
    "given",
    [
        JOINT,
        np.array(JOINT, float),
        np.array(JOINT, float).ravel(),
        sympy.Matrix(JOINT),
        pd.DataFrame(JOINT),
        pd.DataFrame([[0, 0.75], [0.25, 0]], ["Down", "Up"], ["M", "L"]),
        pd.crosstab(pd.Series(["Up", *["Down"] * 3]), pd.Series([*"MLLL"]), normalize=True),
        pd.Series({("Down", "L"): 0.75, ("Up", "M"): 0.25}),
        {("Up", "M"): "1/4", (1, 0): "3/4"},
        {"Down": {"L": "3/4"}, "Up": [0, "1/4", 0]},
        [{"M": "1/4"}, {"L": "3/4"}],
    ],
)
def test_forms_of_a_table(given):
    assert check(WIDE, given).distribution == eg.Matrix.of(JOINT)
    assert eg.correlated_equilibrium(WIDE, given).goal.objective == eg.Matrix.of(JOINT)


def test_numbers_that_are_labels_are_matched_as_labels():
    game = eg.Game(CHICKEN.A, row_labels=["1", "0"], column_labels=["1", "2"])
    assert check(game, {(1, 1): 1}).distribution[0] == (1, 0)
    assert check(game, pd.DataFrame([[1, 0], [0, 0]], columns=[1, 2])).distribution[1] == (1, 0)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([[1, 0], [0, 0], [0, 0]], "expected 2 rows, got 3"),
        ([1, 0], "expected 6 entries"),
        ({("Up", "L"): 2, ("Up", "R"): -1}, r"-1 of '\(Up, R\)' is negative"),
        ({("Up", "L"): 2}, "sum to 2"),
        ({("L", "Up"): 1}, "do not include 'L'"),
        ({("Up", "L"): 1, (0, 0): 0}, "twice"),
        ({("Up", "L"): 1, "Down": 0}, "no profile"),
        ({("Up", "L"): 0.1, ("Up", "R"): 0.9}, "floats"),
        (pd.DataFrame([[1]], ["L"], ["Up"]), "do not include 'L'"),
        (None, "expected a list"),
        (eg.History([(0, 0), (0, 1)]), "a history is no distribution"),
    ],
)
def test_a_bad_distribution(given, message):
    with pytest.raises(eg.InputError, match=message):
        check(WIDE, given)


def test_bad_requests(monkeypatch):
    for options in ({"maximize": "both"}, {"maximize": "row", "minimize": "row"}, {"coarse": "no"}):
        with pytest.raises(eg.InputError, match=list(options)[-1]):
            eg.correlated_equilibrium(CHICKEN, **options)
    with pytest.raises(eg.OutOfTime):
        eg.correlated_equilibrium(CHICKEN, time_limit=0)
    monkeypatch.setattr(limits, "CORRELATED_ENTRIES", 11)
    for job in (eg.correlated_equilibrium, eg.correlated_polytope):
        with pytest.raises(eg.InputError, match="the limit is 11"):
            job(CHICKEN)


def test_results_pickle_and_display():
    best = eg.correlated_equilibrium(CHICKEN, JOINT[0][:2] * 2)
    for result in (best, check(CHICKEN, [0, 0, 0, 1]), eg.audit_correlated(CHICKEN, best)):
        assert pickle.loads(pickle.dumps(result)).certificate == result.certificate
        assert "Dare" in result._repr_html_()


def test_a_small_game_loads_no_large_library():
    script = (
        "import sys, exactgame as eg; game = eg.Game([[6, 2], [7, 0]], symmetric=True);"
        "eg.check_correlated_equilibrium(game, eg.correlated_equilibrium(game));"
        "assert not {'numpy', 'flint'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
